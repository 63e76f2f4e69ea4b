//! A module in the language of a graphics API, for people to read. wgpu does its own writing when it draws.

use std::error::Error;

use naga::back::{hlsl, msl, spv, wgsl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::stack;

/// A language that naga writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// WebGPU's.
    Wgsl,
    /// Vulkan's, in binary.
    Spirv,
    /// Metal's.
    Msl,
    /// Direct3D's.
    Hlsl,
}

impl Language {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Wgsl, Self::Spirv, Self::Msl, Self::Hlsl];

    /// The usual extension of its files.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Wgsl => "wgsl",
            Self::Spirv => "spv",
            Self::Msl => "metal",
            Self::Hlsl => "hlsl",
        }
    }
}

/// Why naga refused a module, with each cause in turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

impl WriteError {
    fn new(error: &(dyn Error + 'static)) -> Self {
        let causes = std::iter::successors(Some(error), |&error| error.source());
        Self(causes.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }
}

/// naga's text writers recurse with large frames.
const WRITER_STACK: usize = 16 << 20;

/// Validates a module and writes it. All but SPIR-V are UTF-8.
pub fn write(module: &naga::Module, language: Language) -> Result<Vec<u8>, WriteError> {
    let job = || validate_and_write(module, language).map_err(|error| WriteError::new(&*error));
    stack::on_new_stack(WRITER_STACK, job).map_err(|error| WriteError::new(&error))?
}

fn validate_and_write(module: &naga::Module, language: Language) -> Result<Vec<u8>, Box<dyn Error>> {
    let capabilities = Capabilities::default() | Capabilities::CLIP_DISTANCES | Capabilities::LINEAR_INTERPOLATION;
    let info = Validator::new(ValidationFlags::all(), capabilities).validate(module)?;
    Ok(match language {
        Language::Wgsl => wgsl::write_string(module, &info, wgsl::WriterFlags::empty())?.into(),
        Language::Spirv => {
            spv::write_vec(module, &info, &Default::default(), None)?.into_iter().flat_map(u32::to_le_bytes).collect()
        }
        Language::Msl => {
            // An invariant position needs 2.1.
            let options = msl::Options { lang_version: (2, 1), ..Default::default() };
            msl::write_string(module, &info, &options, &Default::default())?.0.into()
        }
        Language::Hlsl => {
            let mut text = String::new();
            hlsl::Writer::new(&mut text, &Default::default(), &Default::default()).write(module, &info, None)?;
            text.into()
        }
    })
}

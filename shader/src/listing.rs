//! Every form that a pair of programs takes on its way to the GPU, for people to read.

use crate::back::{self, Language};
use crate::ir::Program;
use crate::{LinkKey, Stage, link, lower};

/// A form of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The IR as its front end made it.
    Ir,
    /// The IR after lowering.
    Lowered,
    /// A GPU's language.
    Shader(Language),
}

impl Form {
    /// Every form, in the order of the pipeline.
    pub const ALL: [Self; 6] = [
        Self::Ir,
        Self::Lowered,
        Self::Shader(Language::Wgsl),
        Self::Shader(Language::Spirv),
        Self::Shader(Language::Msl),
        Self::Shader(Language::Hlsl),
    ];

    /// Its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ir => "ir",
            Self::Lowered => "lowered",
            Self::Shader(Language::Wgsl) => "wgsl",
            Self::Shader(Language::Spirv) => "spirv",
            Self::Shader(Language::Msl) => "msl",
            Self::Shader(Language::Hlsl) => "hlsl",
        }
    }

    /// The extension of a file that holds it.
    pub fn extension(self) -> &'static str {
        if let Self::Shader(language) = self { language.extension() } else { self.name() }
    }
}

/// Two programs, and the state under which they are linked.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Listing<'a> {
    /// The vertex program.
    pub vertex: &'a Program,
    /// The fragment program.
    pub fragment: &'a Program,
    /// The state.
    pub key: &'a LinkKey,
}

/// A [`Listing`] that has been serialised and read back.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct SavedListing {
    /// The vertex program.
    pub vertex: Program,
    /// The fragment program.
    pub fragment: Program,
    /// The state, with the default capabilities.
    pub key: LinkKey,
}

impl Listing<'_> {
    /// One stage in one form. All but SPIR-V are text.
    pub fn write(&self, stage: Stage, form: Form) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
        fn of<T>(stage: Stage, (vertex, fragment): (T, T)) -> T {
            if stage == Stage::Vertex { vertex } else { fragment }
        }
        Ok(match form {
            Form::Ir => of(stage, (self.vertex, self.fragment)).to_string().into(),
            Form::Lowered => of(stage, lower::stages(self.vertex, self.fragment, self.key)?).to_string().into(),
            Form::Shader(language) => {
                let linked = link(self.vertex, self.fragment, self.key)?;
                back::write(&of(stage, (linked.vertex, linked.fragment)), language)?
            }
        })
    }
}

//! OpenGL ES 1.1, Common profile: a subset of fixed function, with a few things of its own.
//!
//! [`Es`] is a view of an ordinary context. The entry points have already refused the commands and enumerants that the
//! profile lacks, so it holds only the commands that differ in some other way. Section numbers here are those of the
//! OpenGL ES 1.1.12 full specification.

mod array;
mod fixed;
mod get;
mod image;
mod paletted;

use std::ops::{Deref, DerefMut};

pub use array::{EsArray, EsComponentType};
pub use fixed::Fixed;
pub use get::is_enumerated;
pub use paletted::PalettedFormat;

use crate::consts::{CONSTANT, PREVIOUS, PRIMARY_COLOR, TEXTURE};
use crate::framebuffer::BufferMask;
use crate::state::{BlendFactor, Face, MaterialParam, TexEnvParam, TexEnvTarget, TextureUnit};
use crate::{AnyEnum, Context, Enumerant, Listed, Params, Result};

/// A context as OpenGL ES 1.1 presents it. A method here hides the context's of the same name.
pub struct Es<'a>(pub &'a mut Context);

impl Deref for Es<'_> {
    type Target = Context;

    fn deref(&self) -> &Context {
        self.0
    }
}

impl DerefMut for Es<'_> {
    fn deref_mut(&mut self) -> &mut Context {
        self.0
    }
}

impl Es<'_> {
    /// `glActiveTexture`. Every unit is one of fixed function's.
    pub fn active_texture(&mut self, unit: TextureUnit) -> Result<Listed> {
        self.0.active_texture(Enumerant::parse(unit.to_gl())?)
    }

    /// `glMaterial`. Both faces have the same material (section 2.12.2).
    pub fn material(&mut self, face: Face, name: MaterialParam, value: Params) -> Result<Listed> {
        if face != Face::FrontAndBack {
            return Err(invalid_enum!("OpenGL ES cannot set the material of {} alone", face.name()));
        }
        self.0.material(face, name, value)
    }

    /// `glTexEnv`. A unit cannot read another's texture (section 3.7.12).
    pub fn tex_env(&mut self, target: TexEnvTarget, name: TexEnvParam, value: Params) -> Result<Listed> {
        use TexEnvParam::{Source0Alpha, Source0Rgb, Source1Alpha, Source1Rgb, Source2Alpha, Source2Rgb};
        let source: AnyEnum = value.enumerant()?;
        if matches!(name, Source0Rgb | Source1Rgb | Source2Rgb | Source0Alpha | Source1Alpha | Source2Alpha)
            && !matches!(source.0, TEXTURE | CONSTANT | PRIMARY_COLOR | PREVIOUS)
        {
            return Err(invalid_enum!("{source} is not a combiner's source in OpenGL ES"));
        }
        self.0.tex_env(target, name, value)
    }

    /// `glBlendFunc`. A colour cannot be weighted by itself (section 4.1.7).
    pub fn blend_func(&mut self, source: BlendFactor, destination: BlendFactor) -> Result<Listed> {
        use BlendFactor::{DstColor, OneMinusDstColor, OneMinusSrcColor, SrcAlphaSaturate, SrcColor};
        if matches!(source, SrcColor | OneMinusSrcColor)
            || matches!(destination, DstColor | OneMinusDstColor | SrcAlphaSaturate)
        {
            return Err(invalid_enum!("OpenGL ES cannot blend with {} and {}", source.name(), destination.name()));
        }
        self.0.blend_func(source, destination)
    }

    /// `glClear`
    pub fn clear(&mut self, mask: BufferMask) -> Result<Listed> {
        if mask.contains(BufferMask::ACCUMULATION) {
            return Err(invalid_value!("OpenGL ES has no accumulation buffer"));
        }
        self.0.clear(mask)
    }
}

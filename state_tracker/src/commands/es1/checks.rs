//! The arguments that OpenGL takes and OpenGL ES refuses.

use crate::base::consts::{CONSTANT, PREVIOUS, PRIMARY_COLOR, TEXTURE};
use crate::base::{AnyEnum, Enumerant, Params, Result};
use crate::objects::framebuffer::BufferMask;
use crate::state::{BlendFactor, Face, TexEnvParam};

/// Both faces have the same material (section 2.12.2).
pub(crate) fn check_material(face: Face) -> Result {
    if face != Face::FrontAndBack {
        return Err(invalid_enum!("OpenGL ES cannot set the material of {} alone", face.name()));
    }
    Ok(())
}

/// A unit cannot read another's texture (section 3.7.12).
pub(crate) fn check_tex_env(name: TexEnvParam, value: Params) -> Result {
    use TexEnvParam::{Source0Alpha, Source0Rgb, Source1Alpha, Source1Rgb, Source2Alpha, Source2Rgb};
    let source: AnyEnum = value.enumerant()?;
    let is_source = matches!(name, Source0Rgb | Source1Rgb | Source2Rgb | Source0Alpha | Source1Alpha | Source2Alpha);
    if is_source && !matches!(source.0, TEXTURE | CONSTANT | PRIMARY_COLOR | PREVIOUS) {
        return Err(invalid_enum!("{source} is not a combiner's source in OpenGL ES"));
    }
    Ok(())
}

/// Neither the source nor the destination can have its own colour as its factor (section 4.1.7).
pub(crate) fn check_blend_func(source: BlendFactor, destination: BlendFactor) -> Result {
    use BlendFactor::{DstColor, OneMinusDstColor, OneMinusSrcColor, SrcAlphaSaturate, SrcColor};
    if matches!(source, SrcColor | OneMinusSrcColor)
        || matches!(destination, DstColor | OneMinusDstColor | SrcAlphaSaturate)
    {
        return Err(invalid_enum!("OpenGL ES cannot blend with {} and {}", source.name(), destination.name()));
    }
    Ok(())
}

pub(crate) fn check_clear(mask: BufferMask) -> Result {
    if mask.contains(BufferMask::ACCUMULATION) {
        return Err(invalid_value!("OpenGL ES has no accumulation buffer"));
    }
    Ok(())
}

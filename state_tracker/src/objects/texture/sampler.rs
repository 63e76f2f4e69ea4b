//! Sampler objects, whose parameters take the place of a texture's own (`ARB_sampler_objects`).

use std::sync::Arc;

use parking_lot::Mutex;

use super::{TexParam, TextureFilter, TextureParameters, TextureTarget, WrapMode};
use crate::base::{Enumerant, Names, Params, Result};

/// The samplers of a share group.
pub(crate) type SharedSamplers = Mutex<Names<Arc<SamplerObject>>>;

#[derive(Debug)]
pub(crate) struct SamplerObject {
    pub name: u32,
    /// Only those that [a sampler has](TexParam::require_of_sampler) ever change.
    parameters: Mutex<TextureParameters>,
}

impl TexParam {
    /// Fails unless it says how texels are looked up, and not which texels there are.
    pub(crate) fn require_of_sampler(self) -> Result {
        use TexParam::*;
        match self {
            WrapS | WrapT | WrapR | MinFilter | MagFilter | BorderColor | MinLod | MaxLod | LodBias | CompareMode
            | CompareFunc | MaxAnisotropy | SrgbDecode => Ok(()),
            _ => Err(invalid_enum!("{} is a texture's parameter, and not a sampler's", self.name())),
        }
    }
}

impl SamplerObject {
    pub fn new(name: u32) -> Arc<Self> {
        Arc::new(Self { name, parameters: TextureParameters::new(TextureTarget::D2).into() })
    }

    pub fn parameters(&self) -> TextureParameters {
        *self.parameters.lock()
    }

    pub fn set(&self, name: TexParam, value: Params) -> Result {
        name.require_of_sampler()?;
        self.parameters.lock().set(TextureTarget::D2, name, value)
    }

    /// The parameters that a texture of `target`, which has `own`, is looked up with.
    pub(super) fn applied_to(&self, target: TextureTarget, own: &TextureParameters) -> TextureParameters {
        let &TextureParameters { base_level, max_level, depth_mode, swizzle, .. } = own;
        let mut applied = TextureParameters { base_level, max_level, depth_mode, swizzle, ..self.parameters() };
        // A sampler starts out repeating, and with mipmaps. Drivers take what a rectangle can do that is nearest.
        if target == TextureTarget::Rectangle {
            let repeats = |mode| matches!(mode, WrapMode::Repeat | WrapMode::MirroredRepeat);
            applied.wrap = applied.wrap.map(|mode| if repeats(mode) { WrapMode::ClampToEdge } else { mode });
            applied.min_filter = match applied.min_filter {
                TextureFilter::NearestMipmapNearest | TextureFilter::NearestMipmapLinear => TextureFilter::Nearest,
                TextureFilter::LinearMipmapNearest | TextureFilter::LinearMipmapLinear => TextureFilter::Linear,
                plain => plain,
            };
        }
        applied
    }
}

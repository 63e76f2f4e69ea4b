//! How a program reads a texture.

use super::{Compare, Filter, Float, Wrap};
use crate::{Light, Texture};

/// Filtering and addressing. Any combination is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// For s, t and r.
    pub wrap: [Wrap; 3],
    /// The filter when magnifying.
    pub mag: Filter,
    /// The filter within a level when minifying.
    pub min: Filter,
    /// The filter between levels. To use no mipmaps, bind one level.
    pub mip: Filter,
    /// The least level of detail, counted from the first level bound.
    pub min_lod: Float,
    /// The greatest level of detail.
    pub max_lod: Float,
    /// 1 to 16. It has an effect only where `mag` and `min` are linear.
    pub anisotropy: u8,
    /// The test `reference OP texel`, used only if the shader makes shadow lookups.
    pub compare: Compare,
}

impl Sampler {
    /// The nearest texel, clamped to the edge.
    pub const NEAREST: Self = Self {
        wrap: [Wrap::ClampToEdge; 3],
        mag: Filter::Nearest,
        min: Filter::Nearest,
        mip: Filter::Nearest,
        min_lod: Float::new(0.0),
        max_lod: Float::new(32.0),
        anisotropy: 1,
        compare: Compare::LessEqual,
    };

    /// Whether its degree of anisotropy has an effect.
    pub fn is_anisotropic(&self) -> bool {
        self.anisotropy > 1 && self.mag == Filter::Linear && self.min == Filter::Linear
    }

    /// The sampler for a shader that blends two levels itself, and so has to reach those on both sides of a limit.
    #[must_use]
    pub(crate) fn reaching_whole_levels(self) -> Self {
        match self.mip {
            Filter::Nearest => self,
            Filter::Linear => {
                Self { min_lod: self.min_lod.get().floor().into(), max_lod: self.max_lod.get().ceil().into(), ..self }
            }
        }
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::NEAREST
    }
}

/// What one of a shader's samplers reads.
#[derive(Clone, Copy, Debug)]
pub struct TextureBinding<'a> {
    /// The texture. It may also be attached to the target: draws then read a copy.
    pub texture: &'a Texture,
    /// The level that the shader sees as level 0.
    pub base_level: u32,
    /// How many levels it sees.
    pub levels: u32,
    /// How it is filtered.
    pub sampler: Sampler,
    /// Whether an sRGB texture is decoded.
    pub light: Light,
}

impl<'a> TextureBinding<'a> {
    /// Every level of `texture`.
    pub fn new(texture: &'a Texture, sampler: Sampler) -> Self {
        Self { texture, base_level: 0, levels: texture.description().levels, sampler, light: Light::Linear }
    }
}

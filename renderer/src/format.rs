//! How texels are stored.

use serde::{Deserialize, Serialize};

/// How a texture's texels are stored. [`Device::nearest_format`](crate::Device::nearest_format) says which exist.
///
/// Channels lie in memory in the order of their names, each in the machine's byte order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Format {
    R8,
    Rg8,
    Rgba8,
    /// Decoded when a program samples it and when mipmaps are made. Transfers see the stored values, and so do draws and
    /// blits unless they ask for [`Light::Linear`](crate::Light::Linear).
    Rgba8Srgb,
    R16,
    Rg16,
    Rgba16,
    R16Float,
    Rg16Float,
    Rgba16Float,
    R32Float,
    Rg32Float,
    Rgba32Float,
    /// DXT1, always with its one bit of alpha. Level 0 of a block format is a multiple of 4 wide and high.
    Bc1,
    Bc1Srgb,
    /// DXT3.
    Bc2,
    Bc2Srgb,
    /// DXT5.
    Bc3,
    Bc3Srgb,
    /// RGTC1.
    Bc4,
    Bc4Signed,
    /// RGTC2.
    Bc5,
    Bc5Signed,
    Depth16,
    Depth24,
    Depth32Float,
    Depth24Stencil8,
    Depth32FloatStencil8,
    Stencil8,
    /// One 32-bit word, with red in its lowest ten bits.
    Rgb10A2,
}

/// One kind of data in a texture, and how it lies in the bytes of a transfer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    /// Texels or blocks, as the [`Format`] stores them.
    Color,
    /// An `f32` for each texel, whatever the format.
    Depth,
    /// A byte for each texel.
    Stencil,
}

/// How a device keeps depths of 24 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DepthStorage {
    /// As its adapter likes.
    Native,
    /// In floats, as AMD's and Apple's GPUs do. [A baseline device](crate::DeviceOptions::baseline) imitates them.
    Floats,
}

impl Format {
    /// In the order of their discriminants.
    pub(crate) const ALL: [Self; 30] = {
        use Format::*;
        [
            R8,
            Rg8,
            Rgba8,
            Rgba8Srgb,
            R16,
            Rg16,
            Rgba16,
            R16Float,
            Rg16Float,
            Rgba16Float,
            R32Float,
            Rg32Float,
            Rgba32Float,
            Bc1,
            Bc1Srgb,
            Bc2,
            Bc2Srgb,
            Bc3,
            Bc3Srgb,
            Bc4,
            Bc4Signed,
            Bc5,
            Bc5Signed,
            Depth16,
            Depth24,
            Depth32Float,
            Depth24Stencil8,
            Depth32FloatStencil8,
            Stencil8,
            Rgb10A2,
        ]
    };

    /// Whether the format holds this kind of data.
    pub fn has(self, aspect: Aspect) -> bool {
        let format = self.sampled();
        match aspect {
            Aspect::Color => format.has_color_aspect(),
            Aspect::Depth => format.has_depth_aspect(),
            Aspect::Stencil => format.has_stencil_aspect(),
        }
    }

    /// Whether texels come in blocks of 4×4. Such a texture cannot be drawn to.
    pub fn is_compressed(self) -> bool {
        self.sampled().is_compressed()
    }

    /// The texels along each side of a block, or 1.
    pub(crate) fn block_side(self) -> u32 {
        self.sampled().block_dimensions().0
    }

    /// Whether it holds colours as floating-point numbers.
    pub fn is_float(self) -> bool {
        use Format::*;
        matches!(self, R16Float | Rg16Float | Rgba16Float | R32Float | Rg32Float | Rgba32Float)
    }

    /// The bytes of a texel, or of a block, in a transfer.
    pub fn transfer_bytes(self, aspect: Aspect) -> u32 {
        match aspect {
            Aspect::Color => self.sampled().block_copy_size(None).unwrap_or(0),
            Aspect::Depth => 4,
            Aspect::Stencil => 1,
        }
    }

    pub(crate) fn aspects(self) -> impl Iterator<Item = Aspect> {
        [Aspect::Color, Aspect::Depth, Aspect::Stencil].into_iter().filter(move |&aspect| self.has(aspect))
    }

    /// The format with no sRGB conversion, which is the one that its textures are made with.
    pub(crate) fn stored(self) -> wgpu::TextureFormat {
        self.sampled().remove_srgb_suffix()
    }

    /// [`Self::stored`], on a device that keeps its depths in this way.
    pub(crate) fn stored_with(self, depths: DepthStorage) -> wgpu::TextureFormat {
        let has_float_depth = depths == DepthStorage::Floats;
        match self {
            Self::Depth24 if has_float_depth => wgpu::TextureFormat::Depth32Float,
            Self::Depth24Stencil8 if has_float_depth => wgpu::TextureFormat::Depth32FloatStencil8,
            other => other.stored(),
        }
    }

    pub(crate) fn sampled(self) -> wgpu::TextureFormat {
        use wgpu::TextureFormat as Wgpu;
        match self {
            Self::R8 => Wgpu::R8Unorm,
            Self::Rg8 => Wgpu::Rg8Unorm,
            Self::Rgba8 => Wgpu::Rgba8Unorm,
            Self::Rgba8Srgb => Wgpu::Rgba8UnormSrgb,
            Self::R16 => Wgpu::R16Unorm,
            Self::Rg16 => Wgpu::Rg16Unorm,
            Self::Rgba16 => Wgpu::Rgba16Unorm,
            Self::R16Float => Wgpu::R16Float,
            Self::Rg16Float => Wgpu::Rg16Float,
            Self::Rgba16Float => Wgpu::Rgba16Float,
            Self::R32Float => Wgpu::R32Float,
            Self::Rg32Float => Wgpu::Rg32Float,
            Self::Rgba32Float => Wgpu::Rgba32Float,
            Self::Bc1 => Wgpu::Bc1RgbaUnorm,
            Self::Bc1Srgb => Wgpu::Bc1RgbaUnormSrgb,
            Self::Bc2 => Wgpu::Bc2RgbaUnorm,
            Self::Bc2Srgb => Wgpu::Bc2RgbaUnormSrgb,
            Self::Bc3 => Wgpu::Bc3RgbaUnorm,
            Self::Bc3Srgb => Wgpu::Bc3RgbaUnormSrgb,
            Self::Bc4 => Wgpu::Bc4RUnorm,
            Self::Bc4Signed => Wgpu::Bc4RSnorm,
            Self::Bc5 => Wgpu::Bc5RgUnorm,
            Self::Bc5Signed => Wgpu::Bc5RgSnorm,
            Self::Depth16 => Wgpu::Depth16Unorm,
            Self::Depth24 => Wgpu::Depth24Plus,
            Self::Depth32Float => Wgpu::Depth32Float,
            Self::Depth24Stencil8 => Wgpu::Depth24PlusStencil8,
            Self::Depth32FloatStencil8 => Wgpu::Depth32FloatStencil8,
            Self::Stencil8 => Wgpu::Stencil8,
            Self::Rgb10A2 => Wgpu::Rgb10a2Unorm,
        }
    }

    /// The format with half floats in the place of 32-bit ones.
    pub(crate) fn halved(self) -> Self {
        match self {
            Self::R32Float => Self::R16Float,
            Self::Rg32Float => Self::Rg16Float,
            Self::Rgba32Float => Self::Rgba16Float,
            other => other,
        }
    }

    /// The format with a stencil index that comes nearest to this depth format.
    pub(crate) fn with_stencil(self) -> Self {
        if matches!(self, Self::Depth32Float | Self::Depth32FloatStencil8) {
            Self::Depth32FloatStencil8
        } else {
            Self::Depth24Stencil8
        }
    }

    /// A format that every device has, and that loses nothing of this one but the last 8 of 32 bits of depth.
    pub fn stand_in(self) -> Self {
        match self {
            Self::R16 => Self::R32Float,
            Self::Rg16 => Self::Rg32Float,
            Self::Rgba16 => Self::Rgba32Float,
            Self::Bc1 | Self::Bc2 | Self::Bc3 => Self::Rgba8,
            Self::Bc1Srgb | Self::Bc2Srgb | Self::Bc3Srgb => Self::Rgba8Srgb,
            Self::Bc4 => Self::R8,
            Self::Bc4Signed => Self::R16Float,
            Self::Bc5 => Self::Rg8,
            Self::Bc5Signed => Self::Rg16Float,
            Self::Depth32FloatStencil8 => Self::Depth24Stencil8,
            other => other,
        }
    }
}

impl From<Aspect> for wgpu::TextureAspect {
    fn from(aspect: Aspect) -> Self {
        match aspect {
            Aspect::Color => Self::All,
            Aspect::Depth => Self::DepthOnly,
            Aspect::Stencil => Self::StencilOnly,
        }
    }
}

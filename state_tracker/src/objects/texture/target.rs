//! Texture targets, and what each allows.

use afterglow_renderer::{Device, Dimension};

use crate::base::{Enumerant, Result, consts};
use crate::pixel::Extent;

pub use afterglow_shader::SamplerTarget as TextureTarget;

gl_enum! {
    impl TextureTarget {
        D1 = TEXTURE_1D,
        D2 = TEXTURE_2D,
        D3 = TEXTURE_3D,
        Cube = TEXTURE_CUBE_MAP,
        Rectangle = TEXTURE_RECTANGLE,
        D1Array = TEXTURE_1D_ARRAY,
        D2Array = TEXTURE_2D_ARRAY,
    }
}

/// Every target, in the order of their discriminants.
pub(super) const TARGETS: [TextureTarget; 7] = {
    use TextureTarget::*;
    [D1, D2, D3, Cube, Rectangle, D1Array, D2Array]
};

/// The proxy of each of [`TARGETS`].
const PROXIES: [u32; TARGETS.len()] = [
    consts::PROXY_TEXTURE_1D,
    consts::PROXY_TEXTURE_2D,
    consts::PROXY_TEXTURE_3D,
    consts::PROXY_TEXTURE_CUBE_MAP,
    consts::PROXY_TEXTURE_RECTANGLE,
    consts::PROXY_TEXTURE_1D_ARRAY,
    consts::PROXY_TEXTURE_2D_ARRAY,
];

/// Six faces of this size fit in a level's 1 GiB at up to 8 bytes a texel.
const MAX_CUBE_SIZE: u32 = 4096;

/// What the commands that take an image need to know of its target. A trait, because the shader crate owns the enum.
pub(crate) trait TargetRules: Copy {
    /// The n of the `glTexImagenD` that defines its images.
    fn dimensions(self) -> usize;

    /// How many of an image's axes have a border and shrink from level to level.
    fn spatial_axes(self) -> usize;

    /// How many images make a level.
    fn faces(self) -> u32;

    /// The longest side of level 0.
    fn max_size(self, device: &Device) -> u32;

    /// How many levels a texture can have.
    fn max_levels(self, device: &Device) -> u32;

    /// How the renderer stores it.
    fn storage_dimension(self) -> Dimension;

    /// A size or an offset as columns, rows and layers of the renderer's: the rows of a 1D array are layers.
    fn in_storage(self, xyz: [u32; 3]) -> [u32; 3];

    /// The size of the image `levels` below one of `extent`.
    fn minified(self, extent: Extent, levels: u32) -> Extent {
        let mut sides = <[u32; 3]>::from(extent);
        sides[..self.spatial_axes()].iter_mut().for_each(|side| *side = side.unbounded_shr(levels).max(1));
        sides.into()
    }

    /// How many levels lead from an image of `extent` down to one texel.
    fn mipmap_levels(self, extent: Extent) -> u32;
}

impl TargetRules for TextureTarget {
    fn dimensions(self) -> usize {
        self.spatial_axes() + usize::from(self.is_array())
    }

    fn spatial_axes(self) -> usize {
        if self == Self::Cube { 2 } else { self.axes().into() }
    }

    fn faces(self) -> u32 {
        if self == Self::Cube { 6 } else { 1 }
    }

    fn max_size(self, device: &Device) -> u32 {
        match self {
            Self::D3 => device.limits().texture_size_3d,
            Self::Cube => device.limits().texture_size.min(MAX_CUBE_SIZE),
            _ => device.limits().texture_size,
        }
    }

    fn max_levels(self, device: &Device) -> u32 {
        self.mipmap_levels(Extent::new(self.max_size(device), 1, 1))
    }

    fn storage_dimension(self) -> Dimension {
        match self {
            Self::D1 | Self::D2 | Self::Rectangle => Dimension::D2,
            Self::D1Array | Self::D2Array => Dimension::D2Array,
            Self::Cube => Dimension::Cube,
            Self::D3 => Dimension::D3,
        }
    }

    fn in_storage(self, [x, y, z]: [u32; 3]) -> [u32; 3] {
        if self == Self::D1Array { [x, z, y] } else { [x, y, z] }
    }

    fn mipmap_levels(self, extent: Extent) -> u32 {
        let longest = <[u32; 3]>::from(extent).into_iter().take(self.spatial_axes()).fold(1, u32::max);
        if self == Self::Rectangle { 1 } else { longest.ilog2() + 1 }
    }
}

/// The `target` of a command that names one image: a texture target, a cube map's face, or a proxy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageTarget {
    pub(crate) texture: TextureTarget,
    pub(crate) face: u32,
    pub(crate) proxy: bool,
}

impl ImageTarget {
    /// `GL_TEXTURE_2D`
    pub const D2: Self = Self { texture: TextureTarget::D2, face: 0, proxy: false };

    /// The kind of texture that the image belongs to.
    pub fn texture(self) -> TextureTarget {
        self.texture
    }

    /// The face of a cube map, from 0 for positive x; 0 for any other image.
    pub fn face(self) -> u32 {
        self.face
    }

    /// Whether it is a proxy, which has no texels.
    pub fn is_proxy(self) -> bool {
        self.proxy
    }

    /// Checks that a command for images of `dimensions` dimensions takes this target.
    pub(crate) fn require_dimensions(self, dimensions: usize) -> Result {
        if self.texture.dimensions() != dimensions {
            return Err(invalid_enum!("the images of {} are not {dimensions}-dimensional", self.name()));
        }
        Ok(())
    }

    pub(crate) fn require_texels(self) -> Result {
        if self.proxy { Err(invalid_enum!("{} has no texels", self.name())) } else { Ok(()) }
    }

    pub(crate) fn check_level(self, level: i32, device: &Device) -> Result<u32> {
        let levels = self.texture.max_levels(device);
        let valid = u32::try_from(level).ok().filter(|&level| level < levels);
        valid.ok_or_else(|| invalid_value!("{} has levels 0 to {}, not {level}", self.name(), levels - 1))
    }
}

impl Enumerant for ImageTarget {
    fn from_gl(value: u32) -> Option<Self> {
        let face = value.wrapping_sub(consts::TEXTURE_CUBE_MAP_POSITIVE_X);
        match TextureTarget::from_gl(value) {
            Some(TextureTarget::Cube) => None,
            Some(texture) => Some(Self { texture, face: 0, proxy: false }),
            None if face < 6 => Some(Self { texture: TextureTarget::Cube, face, proxy: false }),
            None => {
                let index = PROXIES.iter().position(|&proxy| proxy == value)?;
                Some(Self { texture: TARGETS[index], face: 0, proxy: true })
            }
        }
    }

    fn to_gl(self) -> u32 {
        match self.texture {
            texture if self.proxy => PROXIES[texture as usize],
            TextureTarget::Cube => consts::TEXTURE_CUBE_MAP_POSITIVE_X + self.face,
            texture => texture.to_gl(),
        }
    }
}

//! What an image is, apart from its texels, and the rules for defining one and for naming a part of it.

use afterglow_renderer::{Aspect, Device};

use super::{ImageTarget, TargetRules, TextureTarget};
use crate::base::{Enumerant, Result};
use crate::pixel::blocks::BLOCK_SIDE;
use crate::pixel::{Extent, InternalFormat, PixelClass, PixelFormat};

/// The most bytes in one level, all faces together. Programs probe for the limit, and must not exhaust memory.
const MAX_LEVEL_BYTES: usize = 1 << 30;

/// The most bytes in one level of a 3D texture. It is less, because each slice costs an upload or a pass of its own.
const MAX_VOLUME_BYTES: usize = 1 << 28;

/// An image's format and size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ImageShape {
    pub format: InternalFormat,
    /// The size inside the border.
    pub extent: Extent,
    /// The width of the border along each axis.
    pub border: [u32; 3],
}

/// The texels inside the border that a command's region covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    /// Where they start in the image.
    pub offset: [u32; 3],
    pub extent: Extent,
    /// Where they start in the command's pixels, which may begin with the border.
    pub skip: [u32; 3],
    /// Where the command's pixels start, counted from the outer corner of the border.
    pub corner: [u32; 3],
}

impl Region {
    /// All of a command's pixels, which have `extent`, in an image that holds the border as ordinary texels.
    pub fn with_border(self, extent: Extent) -> Self {
        Self { offset: self.corner, extent, skip: [0; 3], corner: self.corner }
    }

    /// Cuts it in two: between slices if it has several, and otherwise between rows, at the edge of a compressed block.
    /// `None` if it is a single row of blocks.
    pub fn halves(self) -> Option<[Self; 2]> {
        let size = <[u32; 3]>::from(self.extent);
        let (axis, cut) = match size {
            [_, _, depth] if depth > 1 => (2, depth / 2),
            [_, height, _] if height > BLOCK_SIDE => (1, (height / 2).next_multiple_of(BLOCK_SIDE)),
            _ => return None,
        };
        let part = |start: u32, end: u32| {
            let mut part = self;
            let mut size = size;
            size[axis] = end - start;
            part.extent = size.into();
            part.offset[axis] += start;
            part.skip[axis] += start;
            part
        };
        Some([part(0, cut), part(cut, size[axis])])
    }
}

impl ImageShape {
    /// Checks the arguments of a command that defines an image, whose `size` includes the border (section 3.8.1).
    pub fn new(target: ImageTarget, format: InternalFormat, size: Extent, border: i32) -> Result<Self> {
        use TextureTarget::{Cube, D2, D2Array, D3, Rectangle};
        let texture = target.texture;
        let widest_border = if texture == Rectangle { 0 } else { 1 };
        if !(0..=widest_border).contains(&border) {
            return Err(invalid_value!("{} cannot have a border of {border}", target.name()));
        }
        let border: [u32; 3] = std::array::from_fn(|axis| u32::from(border == 1 && axis < texture.spatial_axes()));
        let mut sides = <[u32; 3]>::from(size);
        for (side, border) in sides.iter_mut().zip(border) {
            *side =
                side.checked_sub(2 * border).ok_or_else(|| invalid_value!("the image is smaller than its border"))?;
        }
        if texture == Cube && size.width != size.height {
            return Err(invalid_value!("a cube map's face must be square, not {}x{}", size.width, size.height));
        }
        if format.base().class() == PixelClass::Stencil {
            return Err(invalid_value!("{} is a format of renderbuffers only", format.name()));
        }
        if format.base().has_depth() && texture == D3 {
            return Err(invalid_operation!("{} cannot hold depth", target.name()));
        }
        let compressible = matches!(texture, D2 | Cube | D2Array) && border == [0; 3];
        let format = if compressible { format.resolved() } else { format.uncompressed() };
        Ok(Self { format, extent: sides.into(), border })
    }

    /// Checks that the device can hold the image as `level` of a texture.
    pub fn require_room(&self, target: TextureTarget, level: u32, device: &Device) -> Result {
        for (axis, side) in <[u32; 3]>::from(self.extent).into_iter().enumerate() {
            let spatial = axis < target.spatial_axes();
            let limit = if spatial { target.max_size(device) >> level } else { device.limits().texture_layers };
            if side > limit {
                return Err(invalid_value!("a side of {side} exceeds {limit}, the limit for level {level}"));
            }
        }
        let aspect = if self.format.base().has_depth() { Aspect::Depth } else { Aspect::Color };
        let texel_bytes = self.format.gpu_format(device).transfer_bytes(aspect) * target.faces();
        let limit = if target == TextureTarget::D3 { MAX_VOLUME_BYTES } else { MAX_LEVEL_BYTES };
        if self.extent.pixels().saturating_mul(texel_bytes as usize) > limit {
            return Err(gl_error!(OutOfMemory, "a level of {} may take at most {} MiB", target.name(), limit >> 20));
        }
        Ok(())
    }

    /// Checks that pixels of `format` can be stored in the image.
    pub fn require_format(&self, format: PixelFormat) -> Result {
        let suits = match format.class() {
            _ if let Some(own) = self.format.own_pixel_format() => format == own,
            _ if format.is_for_texture_shaders() => false,
            PixelClass::Color | PixelClass::ColorIndex => !self.format.base().has_depth(),
            PixelClass::Depth | PixelClass::DepthStencil => self.format.base().has_depth(),
            PixelClass::Stencil => false,
        };
        if suits {
            Ok(())
        } else {
            Err(invalid_operation!("{} cannot hold {} data", self.format.name(), format.name()))
        }
    }

    /// The size as the program gave it.
    pub fn extent_with_border(&self) -> Extent {
        let sides = <[u32; 3]>::from(self.extent);
        std::array::from_fn(|axis| sides[axis] + 2 * self.border[axis]).into()
    }

    /// The shape that the image `levels` further down a mipmap must have.
    pub fn minified(self, target: TextureTarget, levels: u32) -> Self {
        Self { extent: target.minified(self.extent, levels), ..self }
    }

    /// Whether one image could stand in for the other in a complete texture.
    pub fn matches(&self, other: &Self) -> bool {
        self.format.matches(other.format) && self.extent == other.extent && self.border == other.border
    }

    /// All of the image.
    pub fn whole(&self) -> Region {
        Region { offset: [0; 3], extent: self.extent, skip: self.border, corner: [0; 3] }
    }

    /// Checks the region of a subimage command, whose offsets count from inside the border (section 3.8.2).
    pub fn region(&self, offset: [i32; 3], size: Extent) -> Result<Region> {
        let sides = <[u32; 3]>::from(self.extent);
        let size = <[u32; 3]>::from(size);
        let mut start = [0; 3];
        let mut extent = [0; 3];
        let mut skip = [0; 3];
        for axis in 0..3 {
            let side = i64::from(sides[axis]);
            let border = i64::from(self.border[axis]);
            let from = i64::from(offset[axis]);
            let to = from + i64::from(size[axis]);
            if from < -border || to > side + border {
                return Err(invalid_value!("{size:?} texels at {offset:?} do not lie inside an image of {sides:?}"));
            }
            start[axis] = from.clamp(0, side) as u32;
            extent[axis] = to.clamp(0, side) as u32 - start[axis];
            skip[axis] = u32::from(from < 0);
        }
        let corner = std::array::from_fn(|axis| self.border[axis].saturating_add_signed(offset[axis]));
        Ok(Region { offset: start, extent: extent.into(), skip, corner })
    }

    /// Checks that a region of a compressed image is whole blocks.
    pub fn require_blocks(&self, Region { offset, extent, .. }: Region) -> Result {
        let sides = <[u32; 3]>::from(self.extent);
        let size = <[u32; 3]>::from(extent);
        let on_blocks = |axis: usize| {
            let end = offset[axis] + size[axis];
            offset[axis].is_multiple_of(BLOCK_SIDE) && (end.is_multiple_of(BLOCK_SIDE) || end == sides[axis])
        };
        if self.format.block_format().is_some() && !(on_blocks(0) && on_blocks(1)) {
            return Err(invalid_operation!("{size:?} texels at {offset:?} are not whole blocks of a compressed image"));
        }
        Ok(())
    }
}

//! The texels around an image that was given with a border (section 3.8.1).
//!
//! They are few, so they stay in ordinary memory, and the GPU holds the inside of the image as it holds any other.
//! A draw whose wrap modes reach them reads them from a table.

use afterglow_renderer::{Aspect, Format, Recorder, Texture, TextureDescription};
use afterglow_shader::BORDER_TABLE_WIDTH;
use glam::{UVec3, Vec4};

use super::{ImageShape, Region};
use crate::base::{Result, heap};
use crate::pixel::{Conversion, Encoding, Extent, ImageMut, ImageRef};

/// Beyond this many entries, a shader's floats cannot count them.
const MAX_TABLE_ENTRIES: usize = 1 << 24;

/// The low and the high side of an image along each axis that has a border. Sides overlap where they meet.
#[derive(Debug, Default)]
pub(crate) struct Border(Vec<Side>);

/// One texel's thickness of an image. Positions count from the outer corner of the border.
#[derive(Debug)]
struct Side {
    axis: usize,
    start: UVec3,
    size: UVec3,
    encoding: Encoding,
    bytes: Vec<u8>,
}

impl Border {
    /// A border full of zeros. It has no sides if `shape` has no border.
    pub fn new(shape: ImageShape) -> Result<Self> {
        let encoding = Encoding::widest(shape.format.base().class());
        let whole = sides(shape.extent_with_border());
        let side = |axis: usize, at: u32| {
            let mut start = UVec3::ZERO;
            let mut size = whole;
            start[axis] = at;
            size[axis] = 1;
            let bytes = heap::zeroed(extent(size).pixels().saturating_mul(encoding.bits() / 8))?;
            Ok(Side { axis, start, size, encoding, bytes })
        };
        let axes = (0..3).filter(|&axis| shape.border[axis] > 0);
        axes.flat_map(|axis| [side(axis, 0), side(axis, whole[axis] - 1)]).collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Stores those of a command's `pixels` that lie in the border.
    pub fn write(&mut self, region: Region, pixels: ImageRef, conversion: &Conversion) {
        let corner = UVec3::from(region.corner);
        for side in &mut self.0 {
            let start = corner.max(side.start);
            let size = extent((corner + sides(pixels.extent())).min(side.start + side.size).saturating_sub(start));
            if !size.is_empty() {
                let texels = ImageMut::tight(&mut side.bytes, side.encoding, extent(side.size));
                let source = pixels.window((start - corner).into(), size);
                texels.window((start - side.start).into(), size).write(&source, conversion);
            }
        }
    }

    /// Converts the border into its place in a whole image.
    pub fn read(&self, destination: &mut ImageMut, conversion: &Conversion) {
        for side in &self.0 {
            destination.reborrow().window(side.start.into(), extent(side.size)).write(&side.image(), conversion);
        }
    }

    /// The border of the next level down, whose shape is `shape`: each side is box filtered by itself.
    pub fn reduced(&self, shape: ImageShape) -> Result<Self> {
        let mut border = Self::new(shape)?;
        for (side, above) in border.0.iter_mut().zip(&self.0) {
            let texels = above.texels();
            let parent = |at: UVec3, corner: UVec3| {
                above.index(UVec3::from_array(std::array::from_fn(|axis| match (at[axis], above.size[axis]) {
                    (at, size) if size == side.size[axis] => at,
                    (0, _) => 0,
                    (at, size) if at + 1 == side.size[axis] => size - 1,
                    (at, _) => 2 * at - 1 + corner[axis],
                })))
            };
            let mean = |at| positions(UVec3::splat(2)).map(|corner| texels[parent(at, corner)]).sum::<Vec4>() / 8.0;
            let means: Vec<Vec4> = positions(side.size).map(mean).collect();
            side.store(&means);
        }
        Ok(border)
    }

    /// The [table](BORDER_TABLE_WIDTH) of a mipmap whose base has `shape`. `borders` go by level, and then by face.
    pub fn table(shape: ImageShape, borders: &[&Self], recorder: &mut Recorder) -> Result<Texture> {
        let axes = shape.border.iter().sum::<u32>() as usize;
        let whole = <[u32; 3]>::from(shape.extent_with_border()).map(|side| side as usize);
        let span = whole[..axes].iter().fold(0, |a, &b| b.max(a));
        let layers = whole[axes..].iter().product::<usize>();
        let entries = (borders.len() * layers * axes * 2).saturating_mul(span.pow(axes as u32 - 1));
        if entries > MAX_TABLE_ENTRIES {
            return Err(gl_error!(OutOfMemory, "its borders have {entries} texels, and {MAX_TABLE_ENTRIES} fit"));
        }

        let mut table: Vec<Vec4> = heap::zeroed(entries.next_multiple_of(BORDER_TABLE_WIDTH as usize))?;
        for (image, border) in borders.iter().enumerate() {
            for (number, side) in border.0.iter().enumerate() {
                for (at, texel) in positions(side.size).zip(side.texels()) {
                    let at = at.to_array().map(|coordinate| coordinate as usize);
                    let first = (image * layers + at[axes..].iter().sum::<usize>()) * axes * 2 + number;
                    let across = (0..axes).filter(|&axis| axis != side.axis);
                    table[across.fold(first, |entry, axis| entry * span + at[axis])] = as_sampled(shape, texel);
                }
            }
        }
        let size = [BORDER_TABLE_WIDTH, table.len() as u32 / BORDER_TABLE_WIDTH];
        let image = recorder.device().create_texture(&TextureDescription::flat(Format::Rgba32Float, size))?.image(0, 0);
        recorder.write_texture(&image, Aspect::Color, image.rect(), bytemuck::cast_slice(&table));
        Ok(image.texture)
    }
}

impl Side {
    fn image(&self) -> ImageRef<'_> {
        ImageRef::tight(&self.bytes, self.encoding, extent(self.size))
    }

    fn index(&self, at: UVec3) -> usize {
        ((at.z * self.size.y + at.y) * self.size.x + at.x) as usize
    }

    /// The colours, or the depths in every component.
    fn texels(&self) -> Vec<Vec4> {
        if self.encoding == Encoding::RGBA_FLOAT {
            return bytemuck::pod_collect_to_vec(&self.bytes);
        }
        let image = self.image();
        let conversion = Conversion::new();
        let mut depths = vec![0.0; image.extent().pixels()];
        ImageMut::tight(bytemuck::cast_slice_mut(&mut depths), Encoding::DEPTH_FLOAT, image.extent())
            .write(&image, &conversion);
        depths.into_iter().map(Vec4::splat).collect()
    }

    /// The inverse of [`Self::texels`].
    fn store(&mut self, texels: &[Vec4]) {
        if self.encoding == Encoding::RGBA_FLOAT {
            return self.bytes.copy_from_slice(bytemuck::cast_slice(texels));
        }
        let depths: Vec<f32> = texels.iter().map(|texel| texel.x).collect();
        let size = extent(self.size);
        let depths = ImageRef::tight(bytemuck::cast_slice(&depths), Encoding::DEPTH_FLOAT, size);
        ImageMut::tight(&mut self.bytes, self.encoding, size).write(&depths, &Conversion::new());
    }
}

/// A stored texel as a lookup returns it. sRGB is decoded by equation 3.30.
fn as_sampled(shape: ImageShape, texel: Vec4) -> Vec4 {
    let texel = Vec4::from(shape.format.base().expansion().apply(texel.into()));
    let decode = |c: f32| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    if shape.format.is_srgb() { texel.truncate().map(decode).extend(texel.w) } else { texel }
}

/// Every position in a box, in the order of an image's texels.
fn positions(size: UVec3) -> impl Iterator<Item = UVec3> {
    let rows = (0..size.z).flat_map(move |z| (0..size.y).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (0..size.x).map(move |x| UVec3::new(x, y, z)))
}

fn sides(extent: Extent) -> UVec3 {
    UVec3::from_array(extent.into())
}

fn extent(sides: UVec3) -> Extent {
    sides.to_array().into()
}

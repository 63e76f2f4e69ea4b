//! The texels around an image that was given with a border (section 3.8.1).
//!
//! They are few, so they stay in ordinary memory, and the GPU holds the inside of the image as it holds any other.
//! Only a copy from the framebuffer moves them to the GPU, as a [`DrawnBorder`]. Either way, a draw whose wrap modes reach
//! them reads them from a table.

use afterglow_renderer::{Aspect, Format, Recorder, Texture, TextureDescription, TextureRole};
use afterglow_shader::BORDER_TABLE_WIDTH;
use glam::{UVec3, Vec4};

use super::{DrawnBorder, ImagePlace, ImageShape, Region, TableEntry, TextureImage, TextureTarget};
use crate::base::{Result, heap};
use crate::pixel::{Conversion, Encoding, Extent, ImageMut, ImageRef, PixelClass};

/// A shader works out an entry's index in floats, which hold every integer only up to this one.
const MAX_TABLE_ENTRIES: usize = 1 << 24;

#[derive(Debug, Default)]
pub(super) struct Border {
    /// One at the low end and one at the high end of each axis that has a border. They overlap where they meet.
    slabs: Vec<Slab>,
    /// If there is one, it has the texels, and the slabs only say where those lie.
    drawn: Option<Box<DrawnBorder>>,
}

/// One texel's thickness of an image. Positions count from the outer corner of the border.
#[derive(Debug)]
struct Slab {
    axis: usize,
    start: UVec3,
    size: UVec3,
    encoding: Encoding,
    bytes: Vec<u8>,
}

impl Border {
    /// A border full of zeros. It has no slabs if `shape` has no border.
    pub fn new(shape: ImageShape) -> Result<Self> {
        let encoding = Encoding::widest(shape.format.base().class());
        let whole = to_vector(shape.extent_with_border());
        let mut slabs = Vec::new();
        for axis in (0..3).filter(|&axis| shape.border[axis] > 0) {
            for at in [0, whole[axis] - 1] {
                let mut start = UVec3::ZERO;
                let mut size = whole;
                start[axis] = at;
                size[axis] = 1;
                let bytes = heap::zeroed(to_extent(size).pixels().saturating_mul(encoding.bits() / 8))?;
                slabs.push(Slab { axis, start, size, encoding, bytes });
            }
        }
        Ok(Self { slabs, drawn: None })
    }

    pub fn is_empty(&self) -> bool {
        self.slabs.is_empty()
    }

    /// Where the GPU has the texels, if it does.
    pub fn place(&self) -> Option<&ImagePlace> {
        self.drawn.as_ref()?.image.place()
    }

    /// An image whose outermost texels are the border from now on. The border is that of `shape`, in a `target`.
    pub fn move_to_gpu(
        &mut self,
        recorder: &mut Recorder,
        target: TextureTarget,
        shape: ImageShape,
    ) -> Result<&mut TextureImage> {
        let drawn = match self.drawn.take() {
            Some(drawn) => drawn,
            None => {
                let mut drawn = DrawnBorder::new(recorder, target, shape)?;
                let conversion = Conversion::new().store_as(shape.format.base());
                for slab in &self.slabs {
                    let region = drawn.image.shape.region(slab.start.as_ivec3().into(), to_extent(slab.size))?;
                    drawn.image.write_inside(recorder, region, slab.image(), &conversion)?;
                }
                Box::new(drawn)
            }
        };
        Ok(&mut self.drawn.insert(drawn).image)
    }

    /// Stores those of a command's `pixels` that lie in the border.
    pub fn write(
        &mut self,
        recorder: &mut Recorder,
        region: Region,
        pixels: ImageRef,
        conversion: &Conversion,
    ) -> Result {
        if let Some(drawn) = self.drawn.as_mut().filter(|_| !pixels.extent().is_empty()) {
            return drawn.image.write_inside(recorder, region.with_border(pixels.extent()), pixels, conversion);
        }
        let corner = UVec3::from(region.corner);
        for slab in &mut self.slabs {
            let start = corner.max(slab.start);
            let end = (corner + to_vector(pixels.extent())).min(slab.start + slab.size);
            let size = to_extent(end.saturating_sub(start));
            if !size.is_empty() {
                let texels = ImageMut::tight(&mut slab.bytes, slab.encoding, to_extent(slab.size));
                let source = pixels.sub_image((start - corner).into(), size);
                texels.sub_image((start - slab.start).into(), size).write(&source, conversion);
            }
        }
        Ok(())
    }

    /// Converts the border into its place in a whole image. It may write to the inside as well.
    pub fn read(
        &self,
        recorder: &mut Recorder,
        destination: &mut ImageMut,
        class: PixelClass,
        conversion: &Conversion,
    ) -> Result {
        if let Some(drawn) = &self.drawn {
            return drawn.image.read(recorder, destination, class);
        }
        for slab in &self.slabs {
            destination.reborrow().sub_image(slab.start.into(), to_extent(slab.size)).write(&slab.image(), conversion);
        }
        Ok(())
    }

    /// The border of the next level down, whose shape is `shape`: each slab is box filtered by itself.
    pub fn reduced(&self, recorder: &mut Recorder, target: TextureTarget, shape: ImageShape) -> Result<Self> {
        let mut border = Self::new(shape)?;
        if let Some(drawn) = &self.drawn {
            border.drawn = Some(Box::new(drawn.reduced(recorder, target, shape)?));
            return Ok(border);
        }
        for (slab, above) in border.slabs.iter_mut().zip(&self.slabs) {
            slab.store(&above.box_filtered(slab.size));
        }
        Ok(border)
    }

    /// The [table](BORDER_TABLE_WIDTH) of a mipmap whose base has `shape`. `borders` go by level, and then by face.
    pub fn table(
        target: TextureTarget,
        shape: ImageShape,
        borders: &[&Self],
        recorder: &mut Recorder,
    ) -> Result<Texture> {
        let axes = shape.border.iter().sum::<u32>() as usize;
        let whole = <[u32; 3]>::from(shape.extent_with_border()).map(|side| side as usize);
        let span = whole[..axes].iter().copied().max().unwrap_or(0);
        let layers = whole[axes..].iter().product::<usize>();
        let entries = (borders.len() * layers * axes * 2).saturating_mul(span.pow(axes as u32 - 1));
        if entries > MAX_TABLE_ENTRIES {
            return Err(gl_error!(OutOfMemory, "its borders have {entries} texels, and {MAX_TABLE_ENTRIES} fit"));
        }

        // The entry for the texel `at` a position within the slab `number` of the border of `image`.
        let entry = |image: usize, number: usize, at: UVec3| {
            let slab = &borders[image].slabs[number];
            let at = at.to_array().map(|coordinate| coordinate as usize);
            let layer: usize = at[axes..].iter().sum();
            let first = (image * layers + layer) * axes * 2 + number;
            (0..axes).filter(|&axis| axis != slab.axis).fold(first, |entry, axis| entry * span + at[axis])
        };

        let mut table: Vec<Vec4> = heap::zeroed(entries.next_multiple_of(BORDER_TABLE_WIDTH as usize))?;
        for (image, border) in borders.iter().enumerate() {
            for (number, slab) in border.slabs.iter().enumerate() {
                for (at, texel) in positions(slab.size).zip(slab.texels()) {
                    table[entry(image, number, at)] = as_sampled(shape, texel);
                }
            }
        }
        let size = [BORDER_TABLE_WIDTH, table.len() as u32 / BORDER_TABLE_WIDTH];
        let image = recorder.device().create_texture(&TextureDescription::flat(Format::Rgba32Float, size))?.image(0, 0);
        recorder.device().preserve(&image.texture, TextureRole::Texture)?;
        recorder.write_texture(&image, Aspect::Color, image.rect(), bytemuck::cast_slice(&table));

        for (nth, border) in borders.iter().enumerate() {
            let Some(drawn) = &border.drawn else { continue };
            let entries = border.slabs.iter().enumerate().flat_map(|(number, slab)| {
                positions(slab.size).map(move |at| TableEntry { texel: slab.start + at, index: entry(nth, number, at) })
            });
            drawn.fill_table(recorder, target, &image, entries);
        }
        Ok(image.texture)
    }
}

impl Slab {
    fn image(&self) -> ImageRef<'_> {
        ImageRef::tight(&self.bytes, self.encoding, to_extent(self.size))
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

    /// Its texels at the next level down, where it has `size`. Each is the mean of a box of 2 × 2 × 2.
    fn box_filtered(&self, size: UVec3) -> Vec<Vec4> {
        let texels = self.texels();
        let mut means = Vec::new();
        for at in positions(size) {
            let mut sum = Vec4::ZERO;
            for corner in positions(UVec3::splat(2)) {
                let source =
                    [0, 1, 2].map(|axis| source_coordinate(at[axis], corner[axis], size[axis], self.size[axis]));
                sum += texels[self.index(source.into())];
            }
            means.push(sum / 8.0);
        }
        means
    }

    /// The inverse of [`Self::texels`].
    fn store(&mut self, texels: &[Vec4]) {
        if self.encoding == Encoding::RGBA_FLOAT {
            return self.bytes.copy_from_slice(bytemuck::cast_slice(texels));
        }
        let depths: Vec<f32> = texels.iter().map(|texel| texel.x).collect();
        let size = to_extent(self.size);
        let depths = ImageRef::tight(bytemuck::cast_slice(&depths), Encoding::DEPTH_FLOAT, size);
        ImageMut::tight(&mut self.bytes, self.encoding, size).write(&depths, &Conversion::new());
    }
}

/// Along one axis, the first (`corner` 0) or second (1) of the texels that are averaged into the one `at`, when a slab
/// shrinks from `source_length` to `length`. Its two ends lie in that axis's own border, and come only from the ends.
pub(super) fn source_coordinate(at: u32, corner: u32, length: u32, source_length: u32) -> u32 {
    if length == source_length || at == 0 {
        at
    } else if at == length - 1 {
        source_length - 1
    } else {
        2 * at - 1 + corner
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

fn to_vector(extent: Extent) -> UVec3 {
    UVec3::from_array(extent.into())
}

fn to_extent(size: UVec3) -> Extent {
    size.to_array().into()
}

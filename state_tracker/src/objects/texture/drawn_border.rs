//! A border that a copy from the framebuffer has landed in. It lies on the GPU, so that the copy need not wait.

use std::collections::BTreeMap;
use std::ops::Range;

use afterglow_renderer::{Aspect, Blit, Channel, Filter, Image, Light, Recorder, Rect, TexelMove, Usage};
use afterglow_shader::BORDER_TABLE_WIDTH;
use glam::UVec3;

use super::{
    ImagePlace, ImageShape, StorageRequest, TargetRules, TextureImage, TextureStorage, TextureTarget, source_coordinate,
};
use crate::base::Result;

#[derive(Debug)]
pub(super) struct DrawnBorder {
    /// It has the size of the bordered image with its border. Only its outermost texels are ever used.
    pub image: TextureImage,
    place: ImagePlace,
}

/// Where a border's texel goes in the [table](BORDER_TABLE_WIDTH) that shaders read.
pub(super) struct TableEntry {
    /// Its position, from the outer corner of the border.
    pub texel: UVec3,
    pub index: usize,
}

impl DrawnBorder {
    /// Unspecified texels for the border of `shape`, in a texture of `target`.
    pub fn new(recorder: &Recorder, target: TextureTarget, shape: ImageShape) -> Result<Self> {
        let device = recorder.device();
        let extent = shape.extent_with_border();
        let format = shape.format.gpu_format(device);
        let request = StorageRequest { format, level: 0, levels: 1, extent, usage: Usage::Drawn };
        // Each face of a cube map has a border of its own.
        let target = if target == TextureTarget::Cube { TextureTarget::D2 } else { target };
        let place = TextureStorage::new(device, target, request)?.place(0, 0);
        let shape = ImageShape { extent, border: [0; 3], ..shape };
        Ok(Self { image: TextureImage::in_place(shape, place.clone()), place })
    }

    /// The border of the next level down, whose shape is `shape`. Each side and corner is reduced by itself. Of the two
    /// slices of a 3D image that lie over one, it takes the first.
    pub fn reduced(&self, recorder: &mut Recorder, target: TextureTarget, shape: ImageShape) -> Result<Self> {
        let below = Self::new(recorder, target, shape)?;
        let [_, has_rows, _] = target.in_storage(shape.border).map(|width| width > 0);
        let [_, _, layers_above] = target.in_storage(self.image.shape.extent.into());
        let [_, _, layers] = target.in_storage(below.image.shape.extent.into());
        for layer in 0..layers {
            let source = self.place.layer(source_coordinate(layer, 0, layers, layers_above));
            let destination = below.place.layer(layer);
            for (from, to) in parts(&source, has_rows).zip(parts(&destination, has_rows)) {
                for &aspect in shape.format.base().class().aspects() {
                    let blit = Blit::new(&source, from, &destination, to, aspect);
                    recorder.blit(&Blit { filter: Filter::Linear, light: Light::Linear, ..blit });
                }
            }
        }
        Ok(below)
    }

    /// Copies texels into `table`, as a lookup returns them.
    pub fn fill_table(
        &self,
        recorder: &mut Recorder,
        target: TextureTarget,
        table: &Image,
        entries: impl Iterator<Item = TableEntry>,
    ) {
        let mut moves_by_layer = BTreeMap::<u32, Vec<TexelMove>>::new();
        for TableEntry { texel, index } in entries {
            let [x, y, layer] = target.in_storage(texel.into());
            let to = [index as u32 % BORDER_TABLE_WIDTH, index as u32 / BORDER_TABLE_WIDTH];
            moves_by_layer.entry(layer).or_default().push(TexelMove { from: [x, y], to });
        }
        let swizzle = if self.image.shape.format.base().has_depth() { [Channel::Red; 4] } else { Channel::IDENTITY };
        for (layer, moves) in moves_by_layer {
            let source = self.place.layer(layer);
            let blit = Blit::new(&source, source.rect(), table, table.rect(), Aspect::Color);
            recorder.scatter(&Blit { swizzle, light: Light::Linear, ..blit }, &moves);
        }
    }
}

/// The corners, the sides and the inside of one layer. Unless the border `has_rows`, it lies only at the left and right.
fn parts(layer: &Image, has_rows: bool) -> impl Iterator<Item = Rect> {
    let thirds = |length: u32| [0..1, 1..length - 1, length - 1..length];
    let [width, height] = layer.size();
    let rows = thirds(height).into_iter().take(if has_rows { 3 } else { 1 });
    let rect = |x: Range<u32>, y: Range<u32>| Rect::new(x.start as i32, y.start as i32, x.len() as u32, y.len() as u32);
    rows.flat_map(move |rows| thirds(width).map(|columns| rect(columns, rows.clone())))
}

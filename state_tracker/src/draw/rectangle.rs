//! Pixel rectangles and bitmaps (sections 3.6, 3.7 and 4.3).
//!
//! Colours, depths and bitmaps become textures, and are drawn as quads at the raster position, so that they meet
//! texturing, fog, programs and the tests as any fragment does. Stencil indices bypass all that, and are blitted.

use afterglow_renderer::Format::{R8, Rg8, Rgba8, Rgba8Srgb};
use afterglow_renderer::{Aspect, Blit, Rect, Texture};
use afterglow_shader::{Attribute, PixelSource};
use arrayvec::ArrayVec;
use glam::Vec4;

use super::{Drawer, MAX_GLYPH_SIDE};
use crate::base::Result;
use crate::derive::Snapshot;
use crate::objects::LogicalBuffer;
use crate::objects::framebuffer::DrawTarget;
use crate::pixel::{Conversion, Encoding, Extent, ImageRef, InternalFormat, PixelClass, Zoom, tiles};
use crate::vertices::Vertices;

/// A larger image is drawn in pieces, which bounds the memory that converting it takes.
const TILE_SIDE: u32 = 2048;

/// The format of the texture that holds a rectangle's pixels. It is as precise as the buffers that they are drawn to.
fn rectangle_format(target: &DrawTarget, aspect: Aspect) -> InternalFormat {
    let has_8_bits = |buffer: &LogicalBuffer| matches!(buffer.image.format(), R8 | Rg8 | Rgba8 | Rgba8Srgb);
    // sRGB has finer steps among the dark colours than 8 linear bits have.
    let is_wide = |buffer: &LogicalBuffer| !has_8_bits(buffer) || target.light.converts(&buffer.image);
    match aspect {
        Aspect::Color if target.colors.iter().flatten().any(is_wide) => InternalFormat::RGBA32F,
        Aspect::Color => InternalFormat::RGBA8,
        Aspect::Depth => InternalFormat::DEPTH32,
        Aspect::Stencil => InternalFormat::STENCIL8,
    }
}

/// One aspect of a pixel rectangle, and where it goes.
#[derive(Clone, Copy)]
pub(crate) struct RectanglePass {
    /// What the rectangle holds. Depths with stencil indices take two passes.
    pub class: PixelClass,
    /// The part of that which this pass draws.
    pub aspect: Aspect,
    pub zoom: Zoom,
}

impl Drawer {
    /// Draws an image, through the pixel transfer operations. Only what can be seen is converted.
    pub fn draw_image(&mut self, gl: &Snapshot, image: ImageRef, pass: RectanglePass) -> Result {
        let is_clamped = pass.aspect != Aspect::Color || gl.clamps_fragment_colors();
        self.draw_converted(gl, image, Conversion::new().transfer(&gl.state.pixel.transfer).clamp(is_clamped), pass)
    }

    /// The same, through any `conversion`.
    pub fn draw_converted(
        &mut self,
        gl: &Snapshot,
        image: ImageRef,
        conversion: Conversion,
        pass: RectanglePass,
    ) -> Result {
        let RectanglePass { aspect, zoom, .. } = pass;
        let format = rectangle_format(gl.target(), aspect);
        let encoding = Encoding::of_aspect(format.gpu_format(self.recorder().device()), aspect);

        let Extent { width, height, .. } = image.extent();
        for tile in tiles(zoom.visible([width, height], gl.drawable_area()), TILE_SIDE) {
            let part = image.sub_image([tile.x as u32, tile.y as u32, 0], Extent::new(tile.width, tile.height, 1));
            let data = part.convert(encoding, &conversion)?;
            let texture = LogicalBuffer::filled(self.recorder(), format, tile.size(), aspect, &data)?;
            let zoom = zoom.starting_at([tile.x.into(), tile.y.into()]);
            self.draw_rectangle(gl, &texture, RectanglePass { zoom, ..pass })?;
        }
        Ok(())
    }

    /// Draws `area` of `source`, which lies inside it, through the pixel transfer operations.
    pub fn copy_pixels(&mut self, gl: &Snapshot, source: &LogicalBuffer, area: Rect, pass: RectanglePass) -> Result {
        let aspect = pass.aspect;
        let format = rectangle_format(gl.target(), aspect);
        let copy = match gl.state.pixel.transfer.curves(aspect, !gl.clamps_fragment_colors()) {
            None => source.copy_of_area(self.recorder(), aspect, area, format, source.scale)?,
            Some(curves) => {
                let copy = LogicalBuffer::new(self.recorder(), format, area.size(), source.scale, 0)?;
                source.transfer_to(self.recorder(), aspect, area, &copy, &curves);
                copy
            }
        };
        self.draw_rectangle(gl, &copy, pass)
    }

    /// Draws a bitmap whose lower left corner is at `[x, y]`.
    pub fn draw_bitmap(&mut self, gl: &Snapshot, bitmap: ImageRef, [x, y]: [i32; 2]) -> Result {
        let Extent { width, height, .. } = bitmap.extent();
        let whole = Rect::new(x, y, width, height);
        let visible = whole.intersection(gl.drawable_area());
        if visible.is_empty() {
            Ok(())
        } else if width.max(height) <= MAX_GLYPH_SIDE {
            self.draw_glyph(gl, bitmap, whole)
        } else {
            tiles(visible, MAX_GLYPH_SIDE).try_for_each(|tile| {
                let offset = [tile.x.abs_diff(x), tile.y.abs_diff(y), 0];
                self.draw_glyph(gl, bitmap.sub_image(offset, Extent::new(tile.width, tile.height, 1)), tile)
            })
        }
    }

    #[inline]
    fn draw_glyph(&mut self, gl: &Snapshot, glyph: ImageRef, place: Rect) -> Result {
        let corners =
            |Rect { x, y, width, height }| [x, y, x + width as i32, y + height as i32].map(|edge| edge as f32);
        let (texture, texels) = self.atlas.find(&mut self.gpu.recorder, glyph)?;
        self.draw_quad(gl, PixelSource::Bitmap, &texture, corners(place), corners(texels))
    }

    /// Makes fragments from pixels that are in a texture, and have been through pixel transfer.
    fn draw_rectangle(&mut self, gl: &Snapshot, pixels: &LogicalBuffer, pass: RectanglePass) -> Result {
        let RectanglePass { class, aspect, zoom } = pass;
        let Some((to, from)) = zoom.fragments(pixels.size, gl.drawable_area()) else { return Ok(()) };
        let source = match class {
            PixelClass::Color | PixelClass::ColorIndex => PixelSource::Color,
            PixelClass::Depth => PixelSource::Depth,
            PixelClass::Stencil | PixelClass::DepthStencil => {
                let writes = aspect == Aspect::Stencil || gl.state.depth_buffer.mask;
                if writes && let Some(destination) = gl.target().depth_or_stencil(aspect) {
                    let stencil_mask = gl.state.stencil_buffer.faces[0].write_mask as u8;
                    self.recorder().blit(&Blit { stencil_mask, ..pixels.blit_to(from, destination, to, aspect) });
                }
                return Ok(());
            }
        };
        let [to, from] = [to, pixels.texels(from)].map(|corners| corners.0.map(|edge| edge as f32));
        self.draw_quad(gl, source, &pixels.image.texture, to, from)
    }

    /// Draws the area `texels` of `texture` over the area `window` of the target. Each is `[x0, y0, x1, y1]`. The
    /// fragments take the rest of their data from the raster position.
    #[inline]
    fn draw_quad(
        &mut self,
        gl: &Snapshot,
        source: PixelSource,
        texture: &Texture,
        window: [f32; 4],
        texels: [f32; 4],
    ) -> Result {
        self.count_draws(1);
        let attributes = self.gpu.prepare_pixels(gl, source, texture)?;
        let [width, height] = gl.target().size.map(|side| side as f32);
        let raster = &gl.current.raster;
        let mut data = ArrayVec::<Vec4, { 4 * Attribute::COUNT }>::new();
        // For each corner, where its x and y are in `window` and `texels`.
        for [x, y] in [[0, 1], [2, 1], [0, 3], [2, 3]] {
            data.extend(attributes.iter().map(|attribute| match attribute {
                Attribute::Position => {
                    Vec4::new(window[x] / width, window[y] / height, raster.window.z, 1.0) * 2.0 - 1.0
                }
                Attribute::Raster => Vec4::new(texels[x], texels[y], 0.0, 1.0),
                _ => raster.get(attribute),
            }));
        }
        self.gpu.draw_expanded(gl, &Vertices { attributes, data: &data, edge_flags: &[] }, &[0, 1, 2, 2, 1, 3])
    }
}

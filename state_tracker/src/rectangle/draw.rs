//! `glDrawPixels` (sections 3.6.4 and 4.3.1).

use afterglow_renderer::Format::{R8, Rg8, Rgba8, Rgba8Srgb};
use afterglow_renderer::{Aspect, Blit, Rect};
use afterglow_shader::PixelSource;
use glam::Vec2;

use super::zoom::{PixelZoom, Zoom, tiles};
use crate::cpu::PixelToken;
use crate::framebuffer::{LogicalBuffer, aspect_name};
use crate::pixel::{Conversion, Encoding, Extent, ImageRef, InternalFormat, PixelClass, Pixels};
use crate::{Context, Result, command};

/// A larger image is drawn in pieces, which bounds the memory that converting it takes.
const TILE_SIDE: u32 = 2048;

impl Context {
    /// `glPixelZoom`
    #[command(listed)]
    pub fn pixel_zoom(&mut self, x: f32, y: f32) -> Result {
        self.state.pixel_zoom = PixelZoom(Vec2::new(x, y));
        Ok(())
    }

    /// `glDrawPixels`
    #[command(listed)]
    pub fn draw_pixels(&mut self, pixels: &Pixels) -> Result {
        let class = pixels.encoding().class();
        self.require_buffers_for(class)?;
        let unpacked = self.unpack(pixels)?;
        let (Some(zoom), Some(unpacked)) = (self.start_rectangle(PixelToken::Draw), unpacked) else {
            return Ok(());
        };
        class.aspects().iter().try_for_each(|&aspect| self.draw_image(unpacked.image(), class, aspect, zoom))
    }

    /// Checks that the draw framebuffer can take pixels of `class`.
    pub(super) fn require_buffers_for(&mut self, class: PixelClass) -> Result {
        self.update_draw_target()?;
        match class.aspects().iter().find(|&&aspect| aspect != Aspect::Color && self.destination(aspect).is_none()) {
            Some(&aspect) => Err(invalid_operation!("the draw framebuffer has no {} buffer", aspect_name(aspect))),
            None => Ok(()),
        }
    }

    fn destination(&self, aspect: Aspect) -> Option<&LogicalBuffer> {
        let target = self.framebuffers.target();
        if aspect == Aspect::Depth { target.depth.as_ref() } else { target.stencil.as_ref() }
    }

    /// The raster position, if a rectangle is to make fragments there. In feedback mode it makes `token` instead.
    #[inline]
    pub(super) fn raster_origin(&mut self, token: PixelToken) -> Option<Vec2> {
        let raster = &self.state.current.raster;
        let origin = raster.valid.then(|| Vec2::new(raster.window.x, raster.window.y));
        origin.filter(|_| !self.divert_pixels(token))
    }

    /// Where a rectangle goes, if it is to make fragments at all.
    pub(super) fn start_rectangle(&mut self, token: PixelToken) -> Option<Zoom> {
        self.raster_origin(token).map(|origin| Zoom::new(origin, self.state.pixel_zoom.0))
    }

    /// The pixels that fragments can reach.
    pub(super) fn drawable_area(&self) -> Rect {
        self.scissored(self.framebuffers.target().size)
    }

    /// The format in which a rectangle waits to be drawn: as precise as the buffers that it is drawn to.
    pub(super) fn rectangle_format(&self, aspect: Aspect) -> InternalFormat {
        let mut colors = self.framebuffers.target().colors.iter().flatten();
        match aspect {
            Aspect::Color if colors.any(|buffer| !matches!(buffer.image.format(), R8 | Rg8 | Rgba8 | Rgba8Srgb)) => {
                InternalFormat::RGBA32F
            }
            Aspect::Color => InternalFormat::RGBA8,
            Aspect::Depth => InternalFormat::DEPTH32,
            Aspect::Stencil => InternalFormat::STENCIL8,
        }
    }

    /// Draws one aspect of an image, through the pixel transfer operations. Only what can be seen is converted.
    pub(super) fn draw_image(&mut self, image: ImageRef, class: PixelClass, aspect: Aspect, zoom: Zoom) -> Result {
        let format = self.rectangle_format(aspect);
        let encoding = Encoding::of_aspect(format.storage(&self.device), aspect);
        let fixed_point = !self.framebuffers.target().is_float;
        let Extent { width, height, .. } = image.extent();
        for tile in tiles(zoom.visible([width, height], self.drawable_area()), TILE_SIDE) {
            let conversion = Conversion::new().transfer(&self.pixel.transfer).clamp(fixed_point);
            let window = image.window([tile.x as u32, tile.y as u32, 0], Extent::new(tile.width, tile.height, 1));
            let data = window.convert(encoding, &conversion)?;
            let texture = LogicalBuffer::filled(&mut self.recorder, format, tile.size(), aspect, &data)?;
            self.draw_rectangle(&texture, class, aspect, zoom.starting_at([tile.x.into(), tile.y.into()]))?;
        }
        Ok(())
    }

    /// Makes fragments from one aspect of pixels that are ready for it.
    pub(super) fn draw_rectangle(
        &mut self,
        pixels: &LogicalBuffer,
        class: PixelClass,
        aspect: Aspect,
        zoom: Zoom,
    ) -> Result {
        let Some((to, from)) = zoom.fragments(pixels.size, self.drawable_area()) else { return Ok(()) };
        let source = match class {
            PixelClass::Color | PixelClass::ColorIndex => PixelSource::Color,
            PixelClass::Depth => PixelSource::Depth,
            PixelClass::Stencil | PixelClass::DepthStencil => {
                let writes = aspect == Aspect::Stencil || self.state.depth_buffer.mask;
                if let Some(destination) = self.destination(aspect).filter(|_| writes).cloned() {
                    let stencil_mask = self.state.stencil_buffer.faces[0].write_mask as u8;
                    self.recorder.blit(&Blit { stencil_mask, ..pixels.blit_to(from, &destination, to, aspect) });
                }
                return Ok(());
            }
        };
        let [to, from] = [to, pixels.texels(from)].map(|corners| corners.0.map(|edge| edge as f32));
        self.draw_quad(source, &pixels.image.texture, to, from)
    }
}

//! The commands that draw at the raster position: `glBitmap`, `glDrawPixels` and `glCopyPixels`.

use afterglow_renderer::{Aspect, Rect};
use glam::{Vec2, Vec4Swizzles};

use crate::base::{Result, heap};
use crate::command;
use crate::commands::Context;
use crate::derive::Snapshot;
use crate::draw::RectanglePass;
use crate::pixel::{
    Conversion, Encoding, Extent, ImageMut, ImageRef, PixelClass, PixelFormat, PixelType, Pixels, Zoom,
};
use crate::state::{PixelToken, RenderMode};

/// A raster position that was meant to be a whole number often comes out of the matrices a little short. This is added
/// before it is rounded down, so that the bitmap does not land a pixel early.
const ROUNDING_SLACK: f32 = 1.0 / 2048.0;

numbered_gl_enum! {
    /// The buffer that pixels are copied within.
    pub enum CopyType {
        Color = COLOR,
        Depth = DEPTH,
        Stencil = STENCIL,
        DepthStencil = DEPTH_STENCIL,
        DepthStencilToRgba = DEPTH_STENCIL_TO_RGBA_NV,
        DepthStencilToBgra = DEPTH_STENCIL_TO_BGRA_NV,
    }
}

impl Context {
    /// `glBitmap` (section 3.7)
    #[command(listed)]
    pub fn bitmap(&mut self, bitmap: &Pixels, origin: [f32; 2], advance: [f32; 2]) -> Result {
        self.resolve_target()?;
        let unpacked = self.unpack(bitmap)?;
        let position = self.raster_origin(PixelToken::Bitmap);
        if let Some(position) = position
            && let Some(unpacked) = unpacked
            && !bitmap.extent().is_empty()
        {
            let corner = (position - Vec2::from(origin) + ROUNDING_SLACK).floor();
            if corner.is_finite() {
                self.resolve()?;
                let gl = Snapshot::new(&self.state, &self.objects);
                self.drawer.draw_bitmap(&gl, unpacked.image(), corner.as_ivec2().into())?;
            }
        }
        let raster = &mut self.state.current.raster;
        if raster.valid {
            raster.window += Vec2::from(advance).extend(0.0).extend(0.0);
        }
        Ok(())
    }

    /// `glDrawPixels` (sections 3.6.4 and 4.3.1)
    #[command(listed)]
    pub fn draw_pixels(&mut self, pixels: &Pixels) -> Result {
        pixels.encoding().format().require_outside_textures()?;
        let class = pixels.encoding().class();
        self.resolve_target()?;
        self.objects.framebuffers.target().require_buffers_for(class)?;
        let unpacked = self.unpack(pixels)?;
        let Some(origin) = self.raster_origin(PixelToken::Draw) else { return Ok(()) };
        let Some(unpacked) = unpacked else { return Ok(()) };

        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects);
        let zoom = Zoom::new(origin, self.state.pixel_zoom.0);
        for &aspect in class.aspects() {
            self.drawer.draw_image(&gl, unpacked.image(), RectanglePass { class, aspect, zoom })?;
        }
        Ok(())
    }

    /// `glCopyPixels` (section 4.3.3). Source pixels outside the read buffer are undefined, and make no fragments.
    #[command(listed)]
    pub fn copy_pixels(&mut self, x: i32, y: i32, width: u32, height: u32, kind: CopyType) -> Result {
        let class = match kind {
            CopyType::Color => PixelClass::Color,
            CopyType::Depth => PixelClass::Depth,
            CopyType::Stencil => PixelClass::Stencil,
            CopyType::DepthStencil => PixelClass::DepthStencil,
            CopyType::DepthStencilToRgba => {
                return self.copy_depth_to_color(Rect::new(x, y, width, height), PixelFormat::Rgba);
            }
            CopyType::DepthStencilToBgra => {
                return self.copy_depth_to_color(Rect::new(x, y, width, height), PixelFormat::Bgra);
            }
        };
        self.resolve_target()?;
        self.objects.framebuffers.target().require_buffers_for(class)?;
        let sources = self.objects.framebuffers.read_sources(self.drawer.recorder(), class)?;
        let Some(origin) = self.raster_origin(PixelToken::Copy) else { return Ok(()) };

        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects);
        let zoom = Zoom::new(origin, self.state.pixel_zoom.0);
        for (aspect, source) in sources {
            let area = Rect::new(x, y, width, height).intersection(source.rect());
            if !area.is_empty() {
                let zoom = zoom.starting_at([f64::from(area.x) - f64::from(x), f64::from(area.y) - f64::from(y)]);
                self.drawer.copy_pixels(&gl, &source, area, RectanglePass { class, aspect, zoom })?;
            }
        }
        Ok(())
    }

    /// `NV_copy_depth_to_color`: each pixel's 24 bits of depth and 8 of stencil become the bytes of a colour in `format`.
    fn copy_depth_to_color(&mut self, wanted: Rect, format: PixelFormat) -> Result {
        self.resolve_target()?;
        let sources = self.objects.framebuffers.read_sources(self.drawer.recorder(), PixelClass::DepthStencil)?;
        let Some(origin) = self.raster_origin(PixelToken::Copy) else { return Ok(()) };
        let area = sources.iter().fold(wanted, |area, (_, source)| area.intersection(source.rect()));
        if area.is_empty() {
            return Ok(());
        }
        let extent = Extent::new(area.width, area.height, 1);
        let packed = Encoding::DEPTH24_STENCIL8;
        let mut words = heap::zeroed(extent.pixels() * size_of::<u32>())?;
        for (aspect, source) in sources {
            let texels = source.read(self.drawer.recorder(), aspect, area)?;
            let read = ImageRef::tight(&texels, Encoding::of_aspect(source.image.format(), aspect), extent);
            ImageMut::tight(&mut words, packed, extent)
                .write(&read, &Conversion::new().transfer(&self.state.pixel.transfer));
        }

        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects);
        let colors = ImageRef::tight(&words, Encoding::new(format, PixelType::UnsignedInt8888)?, extent);
        let skipped = [f64::from(area.x) - f64::from(wanted.x), f64::from(area.y) - f64::from(wanted.y)];
        let zoom = Zoom::new(origin, self.state.pixel_zoom.0).starting_at(skipped);
        self.drawer.draw_converted(
            &gl,
            colors,
            Conversion::new(),
            RectanglePass { class: PixelClass::Color, aspect: Aspect::Color, zoom },
        )
    }

    /// The raster position, if a command is to make fragments there. In feedback this adds `token` instead.
    #[inline]
    fn raster_origin(&mut self, token: PixelToken) -> Option<Vec2> {
        let raster = &self.state.current.raster;
        match self.state.render_mode {
            _ if !raster.valid => None,
            RenderMode::Render => Some(raster.window.xy()),
            RenderMode::Select => None,
            RenderMode::Feedback => {
                self.results.feedback.pixels(token, raster);
                None
            }
        }
    }
}

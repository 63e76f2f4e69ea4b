//! One logical buffer, whoever owns it: a window, a renderbuffer or a texture.

use afterglow_renderer::{
    Aspect, Background, Blit, Channel, Clear, ColorAttachment, Corners, Curves, Filter, Format, Image, Light,
    PendingRead, Recorder, Rect, Target, TextureDescription, TextureRole,
};
use afterglow_shader::TargetKey;
use arrayvec::ArrayVec;

use crate::base::Result;
use crate::pixel::InternalFormat;

/// An image, and how GL sees it.
#[derive(Clone, Debug)]
pub(crate) struct LogicalBuffer {
    pub image: Image,
    pub format: InternalFormat,
    /// The size in GL's pixels.
    pub size: [u32; 2],
    /// The image's texels along each side of a GL pixel.
    pub scale: u32,
}

/// The buffer that holds each aspect of some pixels: one, or two for depth with stencil.
pub(crate) type AspectBuffers = ArrayVec<(Aspect, LogicalBuffer), 2>;

impl LogicalBuffer {
    /// A black buffer. Neither side may be 0.
    pub fn new(
        recorder: &mut Recorder,
        format: InternalFormat,
        size: [u32; 2],
        scale: u32,
        samples: u32,
    ) -> Result<Self> {
        let device = recorder.device();
        let stored = format.gpu_format(device);
        let description = TextureDescription {
            samples: device.nearest_samples(stored, samples),
            ..TextureDescription::flat(stored, size.map(|side| side * scale))
        };
        let buffer = Self { image: device.create_texture(&description)?.image(0, 0), format, size, scale };
        // A new texture is all zeros, but a format that lacks alpha must read as having an alpha of 1.
        if stored.has(Aspect::Color) && format.base().expansion().0.contains(&Channel::One) {
            recorder.clear(&Target::of(&buffer.image), &Clear::color([0.0, 0.0, 0.0, 1.0]));
        }
        Ok(buffer)
    }

    /// Makes a new buffer outlive a lost device, after which it is black again.
    pub fn preserved(self, recorder: &Recorder, role: TextureRole) -> Result<Self> {
        recorder.device().preserve(&self.image.texture, role)?;
        recorder.reset_backup(&self.image, background(self.format));
        Ok(self)
    }

    /// A buffer that holds `data`: tightly packed texels in the renderer's format.
    pub fn filled(
        recorder: &mut Recorder,
        format: InternalFormat,
        size: [u32; 2],
        aspect: Aspect,
        data: &[u8],
    ) -> Result<Self> {
        let buffer = Self::new(recorder, format, size, 1, 0)?;
        recorder.write_texture(&buffer.image, aspect, buffer.rect(), data);
        Ok(buffer)
    }

    /// All of its pixels.
    pub fn rect(&self) -> Rect {
        Rect::sized(self.size)
    }

    /// The texels that stand for an area of pixels.
    pub fn texels(&self, pixels: impl Into<Corners>) -> Corners {
        Corners(pixels.into().0.map(|edge| edge * f64::from(self.scale)))
    }

    /// The texels that stand for a rectangle inside the buffer.
    pub fn texel_rect(&self, pixels: Rect) -> Rect {
        scaled(pixels.intersection(self.rect()), self.scale)
    }

    /// The image as a draw's colour target.
    pub fn attachment(&self) -> ColorAttachment {
        ColorAttachment { expansion: self.format.base().expansion().0, ..ColorAttachment::new(self.image.clone()) }
    }

    /// How a fragment program writes colours that stand for `light` to it.
    pub fn key(&self, light: Light) -> TargetKey {
        if light.converts(&self.image) {
            // Like a float, a linear colour has no bits for a logic op to work on (EXT_framebuffer_sRGB).
            return TargetKey { clamp: true, bits: 0, ..TargetKey::default() };
        }
        let bits = match self.image.format() {
            _ if self.format.is_float() => 0,
            Format::R8 | Format::Rg8 | Format::Rgba8 | Format::Rgba8Srgb => 8,
            Format::Rgb10A2 => 10,
            _ => 16,
        };
        TargetKey { clamp: self.image.format().is_float() && !self.format.is_float(), bits, ..TargetKey::default() }
    }

    /// A blit between areas of GL pixels, which converts colours as sampling and then drawing them would.
    pub fn blit_to<'a>(
        &'a self,
        from: impl Into<Corners>,
        destination: &'a Self,
        to: impl Into<Corners>,
        aspect: Aspect,
    ) -> Blit<'a> {
        let base = self.format.base();
        let to_base = destination.format.base();
        let swizzle = base.expansion().then(to_base.expansion());
        // A swizzle that would not change texels of the source's format is left out, so that the blit can be a plain
        // copy.
        let changes_nothing = base.expansion().then(swizzle) == base.expansion();
        Blit {
            swizzle: if changes_nothing { Channel::IDENTITY } else { swizzle.0 },
            ..Blit::new(&self.image, self.texels(from), &destination.image, destination.texels(to), aspect)
        }
    }

    /// The filter for a copy that keeps its size in GL's pixels. If the source has the greater scale, several texels
    /// become one, and picking the nearest would shift the picture by part of a pixel.
    pub fn filter_to(&self, destination: &Self) -> Filter {
        if self.scale > destination.scale { Filter::Linear } else { Filter::Nearest }
    }

    /// Replaces the colours of `destination`, which has the same size.
    pub fn copy_to(&self, recorder: &mut Recorder, destination: &Self) {
        recorder.copy(&self.image, self.image.rect(), &destination.image, [0, 0]);
    }

    /// The stored texels of `area`, which lies inside the buffer, one for each GL pixel. Waits for the GPU.
    pub fn read(&self, recorder: &mut Recorder, aspect: Aspect, area: Rect) -> Result<Vec<u8>> {
        if self.scale == 1 {
            return Ok(recorder.read_texture(&self.image, aspect, area)?);
        }
        self.copy_of_area(recorder, aspect, area, self.format, 1)?.read(recorder, aspect, Rect::sized(area.size()))
    }

    /// Starts a [`Self::read`], and does not wait.
    pub fn start_read(&self, recorder: &mut Recorder, aspect: Aspect, area: Rect) -> Result<PendingRead> {
        if self.scale == 1 {
            return Ok(recorder.start_read(&self.image, aspect, area)?);
        }
        self.copy_of_area(recorder, aspect, area, self.format, 1)?.start_read(
            recorder,
            aspect,
            Rect::sized(area.size()),
        )
    }

    /// A copy of `area`, which lies inside the buffer, with one sample.
    pub fn copy_of_area(
        &self,
        recorder: &mut Recorder,
        aspect: Aspect,
        area: Rect,
        format: InternalFormat,
        scale: u32,
    ) -> Result<Self> {
        let copy = Self::new(recorder, format, area.size(), scale, 0)?;
        recorder.blit(&self.blit_to(area, &copy, copy.rect(), aspect));
        Ok(copy)
    }

    /// Replaces one aspect of `destination` with `area`, which has the same size and lies inside this buffer, by way of
    /// the `curves` of pixel transfer.
    pub fn transfer_to(
        &self,
        recorder: &mut Recorder,
        aspect: Aspect,
        area: Rect,
        destination: &Self,
        curves: &Curves,
    ) {
        let blit = Blit {
            filter: self.filter_to(destination),
            // The curves can change any channel, so those that the destination lacks always have to be put back.
            swizzle: destination.format.base().expansion().0,
            ..self.blit_to(area, destination, destination.rect(), aspect)
        };
        recorder.blit_through(&blit, curves);
    }

    /// The colour buffer itself, or a resolved copy if it has several samples.
    pub fn with_one_sample(self, recorder: &mut Recorder) -> Result<Self> {
        if self.image.texture.description().samples == 1 {
            return Ok(self);
        }
        self.copy_of_area(recorder, Aspect::Color, self.rect(), self.format, self.scale)
    }
}

/// What an image of `format` holds before anything is written to it.
pub(crate) fn background(format: InternalFormat) -> Background {
    let lacks_alpha = format.base().expansion().0.contains(&Channel::One);
    if lacks_alpha { Background::OpaqueBlack } else { Background::Zero }
}

/// A rectangle of GL's pixels, in texels.
pub(crate) fn scaled(Rect { x, y, width, height }: Rect, scale: u32) -> Rect {
    let [x, y] = [x, y].map(|edge| edge.saturating_mul(scale as i32));
    Rect { x, y, width: width.saturating_mul(scale), height: height.saturating_mul(scale) }
}

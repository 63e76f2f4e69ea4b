//! The textures of a drawable, each made at its first use, and again at the first after a change of size.
//!
//! A swap leaves both colour buffers with the same picture, and few programs ever look at the front one. So a swap
//! copies nothing: it notes that the back buffer's texture holds the front buffer too. If the next frame starts by
//! clearing, the two textures just trade places. Only otherwise is the picture copied.

use afterglow_renderer::{Aspect, Clear, Device, Light, Recorder, Target, TextureRole};

use super::{ColorFormat, DrawableConfig};
use crate::base::Result;
use crate::objects::LogicalBuffer;
use crate::pixel::InternalFormat;

/// One of a drawable's colour buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColorSide {
    Front,
    Back,
}

/// What becomes of the colours in a buffer that is about to be drawn to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OldColors {
    Kept,
    Replaced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BufferKind {
    Front,
    Back,
    /// A multisampled drawable's picture, with one sample.
    Resolved,
    /// The picture as the window is given it, if that differs from the front buffer: with 8 bits a channel in place of
    /// 10, or without its alpha.
    Converted,
    DepthStencil,
    Accumulation,
}

impl BufferKind {
    const COUNT: usize = 6;
}

/// What the buffers were last cleared to as a whole. A window that grows in mid-frame starts with that in its new
/// area, as if it had grown before the clear.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Background {
    /// With what it stands for in an sRGB buffer.
    pub color: Option<([f32; 4], Light)>,
    pub depth: Option<f32>,
    pub stencil: Option<u8>,
}

impl Background {
    fn fill(self, recorder: &mut Recorder, buffer: &LogicalBuffer) {
        let mut target = Target::of(&buffer.image);
        if let Some(color) = &mut target.colors[0] {
            *color = buffer.attachment();
        }
        let (color, light) = self.color.unzip();
        let clear = Clear { colors: [color; _], depth: self.depth, stencil: self.stencil, ..Clear::default() };
        recorder.clear(&target.in_light(light.unwrap_or(Light::AsStored)), &clear);
    }
}

pub(super) struct DrawableBuffers {
    config: DrawableConfig,
    size: [u32; 2],
    scale: u32,
    /// The reduced scale that was last warned of, so that the warning is not repeated.
    warned_scale: u32,
    /// By [`BufferKind`].
    textures: [Option<LogicalBuffer>; BufferKind::COUNT],
    /// Where the front buffer's picture is.
    front: BufferKind,
    front_changed: bool,
    has_swapped: bool,
    background: Background,
    /// How many more swaps it takes until the back buffer holds a whole frame, after a resize or a lost device.
    swaps_until_whole: u8,
}

impl DrawableBuffers {
    pub fn new(config: DrawableConfig, size: [u32; 2]) -> Self {
        Self {
            config,
            size,
            scale: 1,
            warned_scale: 0,
            textures: Default::default(),
            front: BufferKind::Front,
            front_changed: false,
            has_swapped: false,
            background: Background::default(),
            swaps_until_whole: 0,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub fn scale(&self) -> u32 {
        self.scale
    }

    /// The buffers keep the pixels that both sizes have, counted from the lower left corner.
    pub fn resize(&mut self, size: [u32; 2], scale: u32) {
        self.size = size;
        self.scale = scale;
        self.swaps_until_whole = self.swaps_until_whole.max(1);
    }

    /// Notes that the frame under way was begun at another size, and so will not leave a whole picture either.
    pub fn note_resized_in_frame(&mut self) {
        self.swaps_until_whole = 2;
    }

    pub fn note_cleared(&mut self, cleared: Background) {
        self.background = Background {
            color: cleared.color.or(self.background.color),
            depth: cleared.depth.or(self.background.depth),
            stencil: cleared.stencil.or(self.background.stencil),
        };
    }

    pub fn force_samples(&mut self, samples: u32) {
        self.config.samples = self.config.samples.max(samples);
    }

    pub fn color_to_read(&mut self, recorder: &mut Recorder, side: ColorSide) -> Result<LogicalBuffer> {
        self.color(recorder, if side == ColorSide::Front { self.front } else { BufferKind::Back })
    }

    pub fn color_to_draw(
        &mut self,
        recorder: &mut Recorder,
        side: ColorSide,
        old_colors: OldColors,
    ) -> Result<LogicalBuffer> {
        let kind = if side == ColorSide::Front { BufferKind::Front } else { BufferKind::Back };
        // After a swap, the front buffer's picture is not in its own texture. It has to get there before the texture
        // that holds it is drawn to, and before the front buffer itself is.
        let front_must_move = match self.front {
            BufferKind::Back => true,
            BufferKind::Resolved => side == ColorSide::Front,
            _ => false,
        };
        if front_must_move {
            match (old_colors, side) {
                (OldColors::Kept, _) => _ = self.copy(recorder, self.front, BufferKind::Front)?,
                (OldColors::Replaced, ColorSide::Back) => {
                    self.textures.swap(BufferKind::Front as usize, BufferKind::Back as usize)
                }
                (OldColors::Replaced, ColorSide::Front) => {}
            }
            self.front = BufferKind::Front;
        }
        if side == ColorSide::Front {
            self.front_changed = true;
        }
        self.color(recorder, kind)
    }

    pub fn depth_stencil(&mut self, recorder: &mut Recorder) -> Result<Option<LogicalBuffer>> {
        let format = self.config.depth_stencil.format();
        format.map(|format| self.buffer(recorder, BufferKind::DepthStencil, format, self.config.samples)).transpose()
    }

    pub fn accumulation(&mut self, recorder: &mut Recorder) -> Result<Option<LogicalBuffer>> {
        if !self.config.accumulation {
            return Ok(None);
        }
        self.buffer(recorder, BufferKind::Accumulation, InternalFormat::RGBA32F, 0).map(Some)
    }

    pub fn swap(&mut self, recorder: &mut Recorder) -> Result {
        self.front = BufferKind::Back;
        self.front_changed = true;
        self.has_swapped = true;
        self.swaps_until_whole = self.swaps_until_whole.saturating_sub(1);
        if self.config.samples > 0 {
            // The picture has to be resolved to be shown, and the resolved copy can then serve as the front buffer.
            self.copy(recorder, BufferKind::Back, BufferKind::Resolved)?;
            self.front = BufferKind::Resolved;
        }
        Ok(())
    }

    /// Whether the front buffer has changed since it was last shown.
    pub fn front_changed(&self) -> bool {
        self.front_changed
    }

    pub fn mark_shown(&mut self) {
        self.front_changed = false;
    }

    /// Whether the next picture is likely to be shown by a swap.
    pub fn awaits_swap(&self) -> bool {
        self.has_swapped && !self.front_changed
    }

    /// 1 if the back buffer still has the picture that was last swapped, and 0 if the program has to draw all of it.
    pub fn back_buffer_age(&self, device: &Device) -> u32 {
        let back = &self.textures[BufferKind::Back as usize];
        let is_on_device = back.as_ref().is_some_and(|back| device.owns(&back.image.texture));
        (self.has_swapped && is_on_device && self.swaps_until_whole == 0).into()
    }

    /// The front buffer's picture, with one sample and 8 bits a channel.
    pub fn resolved_front(&mut self, recorder: &mut Recorder) -> Result<LogicalBuffer> {
        if self.config.color == ColorFormat::Rgb10 || self.config.shows_opaque {
            let front = self.color(recorder, self.front)?;
            let converted = self.color(recorder, BufferKind::Converted)?;
            recorder.blit(&front.blit_to(front.rect(), &converted, converted.rect(), Aspect::Color));
            Ok(converted)
        } else if self.config.samples > 0 && self.front == BufferKind::Front {
            self.copy(recorder, BufferKind::Front, BufferKind::Resolved)
        } else {
            self.color(recorder, self.front)
        }
    }

    /// Replaces the front buffer with RGBA pixels, if they are of its size.
    pub fn load_front(&mut self, recorder: &mut Recorder, pixels: &[u8]) -> Result {
        let front = self.color(recorder, BufferKind::Front)?;
        if pixels.len() == 4 * front.size[0] as usize * front.size[1] as usize {
            let loaded = LogicalBuffer::filled(recorder, InternalFormat::RGBA8, front.size, Aspect::Color, pixels)?;
            recorder.blit(&loaded.blit_to(loaded.rect(), &front, front.rect(), Aspect::Color));
            self.front = BufferKind::Front;
        }
        Ok(())
    }

    fn copy(&mut self, recorder: &mut Recorder, from: BufferKind, to: BufferKind) -> Result<LogicalBuffer> {
        let source = self.color(recorder, from)?;
        let destination = self.color(recorder, to)?;
        source.copy_to(recorder, &destination);
        Ok(destination)
    }

    fn color(&mut self, recorder: &mut Recorder, kind: BufferKind) -> Result<LogicalBuffer> {
        match kind {
            BufferKind::Converted if self.config.shows_opaque => self.buffer(recorder, kind, InternalFormat::RGB8, 0),
            BufferKind::Converted => self.buffer(recorder, kind, InternalFormat::RGBA8, 0),
            BufferKind::Resolved => self.buffer(recorder, kind, self.config.color_format(), 0),
            _ => self.buffer(recorder, kind, self.config.color_format(), self.config.samples),
        }
    }

    /// One of the textures. It is made if it is missing, and replaced if the size or the scale has changed.
    fn buffer(
        &mut self,
        recorder: &mut Recorder,
        kind: BufferKind,
        format: InternalFormat,
        samples: u32,
    ) -> Result<LogicalBuffer> {
        let limit = recorder.device().limits().texture_size;
        let size = self.size.map(|side| side.clamp(1, limit));
        let scale = self.scale.min(limit / size[0].max(size[1]));
        let texture = &mut self.textures[kind as usize];
        // A child of `fork` has a device of its own, on which the parent's textures mean nothing.
        let foreign = texture.take_if(|buffer| !recorder.device().owns(&buffer.image.texture));
        if foreign.is_some() && kind == BufferKind::Back {
            // The program may be redrawing only a part of the frame that is under way, so it takes the next one too.
            self.swaps_until_whole = 2;
        }
        if let Some(buffer) = texture.as_ref().filter(|buffer| (buffer.size, buffer.scale) == (size, scale)) {
            return Ok(buffer.clone());
        }
        if scale < self.scale && scale != self.warned_scale {
            self.warned_scale = scale;
            let [width, height] = size;
            let wanted = self.scale;
            log::warn!(
                "a window of {width}x{height} is rendered at scale {scale}, not {wanted}: the GPU allows {limit} a side"
            );
        }
        let buffer = LogicalBuffer::new(recorder, format, size, scale, samples)?;
        let buffer = buffer.preserved(recorder, TextureRole::DrawableBuffer)?;
        if let Some(old) = texture {
            if kind != BufferKind::Accumulation {
                self.background.fill(recorder, &buffer);
            }
            let common = old.rect().intersection(buffer.rect());
            for &aspect in format.base().class().aspects() {
                recorder.blit(&old.blit_to(common, &buffer, common, aspect));
            }
        }
        Ok(texture.insert(buffer).clone())
    }
}

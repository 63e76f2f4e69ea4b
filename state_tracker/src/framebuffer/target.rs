//! The images that draws render to and that reads take from.

use std::sync::Arc;

use afterglow_renderer::{Aspect, Rect, Target};
use afterglow_shader::TargetKey;

use super::buffer::{LogicalBuffer, scaled};
use super::storage::Contents;
use super::{Drawable, Framebuffers, MAX_DRAW_BUFFERS, Role};
use crate::state::{Capability, Dirty};
use crate::texture::TextureObject;
use crate::{Context, Result};

/// The draw framebuffer, ready to be drawn to.
#[derive(Debug)]
pub(crate) struct DrawTarget {
    /// The same images, for the renderer. Its size is in texels.
    pub target: Target,
    /// By the fragment stage's output location.
    pub colors: [Option<LogicalBuffer>; MAX_DRAW_BUFFERS],
    /// One half of a depth-stencil image may be attached alone. The other's test must then pass and write nothing.
    pub depth: Option<LogicalBuffer>,
    pub stencil: Option<LogicalBuffer>,
    /// The area that every attachment has, in GL's pixels.
    pub size: [u32; 2],
    /// Texels along each side of a GL pixel.
    pub scale: u32,
    /// 0 without a multisample buffer.
    pub samples: u32,
    /// Some colour buffer holds floats, so that colours are not clamped on their way there.
    pub is_float: bool,
    /// The first two locations are the front and back buffers, and both take colour 0.
    both_sides: bool,
}

impl Default for DrawTarget {
    fn default() -> Self {
        let (target, colors) = Default::default();
        Self {
            target,
            colors,
            depth: None,
            stencil: None,
            size: [0; 2],
            scale: 1,
            samples: 0,
            is_float: false,
            both_sides: false,
        }
    }
}

impl DrawTarget {
    /// How the fragment stage writes each of its colours.
    pub fn keys(&self) -> [Option<TargetKey>; MAX_DRAW_BUFFERS] {
        std::array::from_fn(|location| {
            let key = self.colors[location].as_ref()?.key();
            Some(TargetKey { takes_first: self.both_sides && location == 1, ..key })
        })
    }

    /// The samples that are rendered for each one that GL knows of: more than 1 by a scale or forced multisampling.
    pub fn oversampling(&self) -> u32 {
        self.scale * self.scale * (self.target.samples() / self.samples.max(1)).max(1)
    }

    /// The texels that stand for the part of `pixels` that can be drawn to.
    pub fn texel_rect(&self, pixels: Rect) -> Rect {
        scaled(pixels.intersection(Rect::sized(self.size)), self.scale)
    }
}

/// The last [`DrawTarget`], and the generations of whatever can change its images from outside this module.
#[derive(Default)]
pub(super) struct Cache {
    target: DrawTarget,
    is_valid: bool,
    drawable: Option<(Arc<Drawable>, u64)>,
    textures: Vec<(Arc<TextureObject>, u64)>,
}

impl Cache {
    #[inline]
    fn is_current(&self) -> bool {
        self.is_valid
            && self.drawable.as_ref().is_none_or(|(drawable, seen)| drawable.generation() == *seen)
            && self.textures.iter().all(|(texture, seen)| texture.generation() == *seen)
    }
}

impl Framebuffers {
    /// What [`Context::update_draw_target`] last found.
    #[inline]
    pub fn target(&self) -> &DrawTarget {
        &self.target.target
    }

    pub(super) fn invalidate_target(&mut self) {
        self.target.is_valid = false;
        self.target.drawable = None;
    }
}

impl Context {
    /// Brings [`Framebuffers::target`] up to date before a draw, and marks it dirty if it had to be found again.
    #[inline]
    pub(crate) fn update_draw_target(&mut self) -> Result {
        if self.framebuffers.target.is_current() { Ok(()) } else { self.find_draw_target(|_| Contents::Kept) }
    }

    /// `contents` says, given the size of a window, what will become of its colours.
    #[cold]
    fn find_draw_target(&mut self, contents: impl FnOnce([u32; 2]) -> Contents) -> Result {
        self.framebuffers.invalidate_target();
        let drawable = self.framebuffers.drawable(Role::Draw).map(|it| (it.clone(), it.generation()));
        let textures = self.framebuffers.object(Role::Draw).map_or_else(Vec::new, |object| {
            let object = object.lock();
            object.attachments().filter_map(|it| it.texture()).map(|it| (it.clone(), it.generation())).collect()
        });
        let framebuffer = self.complete_framebuffer(Role::Draw)?;
        let contents = framebuffer.drawable().map_or(Contents::Kept, |drawable| contents(drawable.size()));
        let colors = framebuffer.draw_colors(&mut self.recorder, contents)?;
        let depth = framebuffer.buffer(&mut self.recorder, Aspect::Depth)?;
        let stencil = framebuffer.buffer(&mut self.recorder, Aspect::Stencil)?;

        // Another thread may be resizing a window, so even its buffers can differ.
        let buffers = || colors.iter().chain([&depth, &stencil]).flatten();
        let least = |a: [u32; 2], b: [u32; 2]| [a[0].min(b[0]), a[1].min(b[1])];
        let scale = buffers().map(|buffer| buffer.scale).min().unwrap_or(1);
        let size = buffers().map(|buffer| buffer.size).fold(framebuffer.size(), least);
        let depth_stencil = depth.as_ref().or(stencil.as_ref()).map(|buffer| &buffer.image);
        let separate_stencil = stencil.as_ref().map(|buffer| &buffer.image).filter(|&it| Some(it) != depth_stencil);
        let target = Target {
            colors: colors.each_ref().map(|buffer| buffer.as_ref().map(LogicalBuffer::attachment)),
            depth_stencil: depth_stencil.cloned(),
            separate_stencil: separate_stencil.cloned(),
            size: size.map(|side| side * scale),
        };
        let is_float = colors.iter().flatten().any(|buffer| buffer.format.is_float());
        let samples = framebuffer.samples;
        let both_sides = framebuffer.draws_both_sides();
        let target = DrawTarget { target, colors, depth, stencil, size, scale, samples, is_float, both_sides };
        self.framebuffers.target = Cache { target, is_valid: true, drawable, textures };
        self.dirty |= Dirty::FRAMEBUFFER;
        Ok(())
    }

    /// [`Self::update_draw_target`], before a command that may replace every colour.
    pub(super) fn update_target_to_fill(&mut self, fills: bool) -> Result {
        if self.framebuffers.target.is_current() {
            return Ok(());
        }
        let scissor = self.scissor_box();
        self.find_draw_target(|size| {
            let whole = scissor.is_none_or(|scissor| scissor.contains(Rect::sized(size)));
            if fills && whole { Contents::Replaced } else { Contents::Kept }
        })
    }

    /// The part of a framebuffer of `size` that passes the scissor test.
    pub(crate) fn scissored(&self, size: [u32; 2]) -> Rect {
        Rect::sized(size).clipped(self.scissor_box())
    }

    fn scissor_box(&self) -> Option<Rect> {
        self.state.enables.has(Capability::ScissorTest).then_some(self.state.scissor)
    }

    /// The buffer that `glReadPixels` and the copying commands take `aspect` from.
    pub(crate) fn read_source(&mut self, aspect: Aspect) -> Result<LogicalBuffer> {
        let framebuffer = self.complete_framebuffer(Role::Read)?;
        if framebuffer.samples > 0 && framebuffer.drawable().is_none() {
            return Err(invalid_operation!("a multisampled framebuffer object can be read only by a blit"));
        }
        let buffer = framebuffer.buffer(&mut self.recorder, aspect)?;
        buffer.ok_or_else(|| invalid_operation!("the read framebuffer has no {} buffer to read", aspect_name(aspect)))
    }
}

pub(crate) fn aspect_name(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Color => "colour",
        Aspect::Depth => "depth",
        Aspect::Stencil => "stencil",
    }
}

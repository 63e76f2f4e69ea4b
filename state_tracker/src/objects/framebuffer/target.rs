//! The images that draws render to and that reads take from.

use std::sync::Arc;

use afterglow_renderer::{Aspect, ColorMasks, Light, Recorder, Rect, Target};
use afterglow_shader::{MAX_DRAW_BUFFERS, TargetKey};

use super::{Attachment, Drawable, Framebuffers, OldColors, Role};
use crate::base::Result;
use crate::objects::texture::TextureObject;
use crate::objects::{AspectBuffers, LogicalBuffer, scaled};
use crate::pixel::PixelClass;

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
    /// The precision of `depth`, as GL reports it.
    pub depth_bits: u8,
    /// The area that every attachment has, in GL's pixels.
    pub size: [u32; 2],
    /// Texels along each side of a GL pixel.
    pub scale: u32,
    /// 0 without a multisample buffer.
    pub samples: u32,
    /// Some colour buffer holds floats, so that colours are not clamped on their way there.
    pub is_float: bool,
    /// What fragments' colours stand for in an sRGB buffer, by `GL_FRAMEBUFFER_SRGB`.
    pub light: Light,
    /// The first two locations are the front and back buffers, and both take colour 0.
    both_sides: bool,
}

impl Default for DrawTarget {
    fn default() -> Self {
        Self {
            target: Target::default(),
            colors: Default::default(),
            depth: None,
            stencil: None,
            depth_bits: 0,
            size: [0; 2],
            scale: 1,
            samples: 0,
            is_float: false,
            light: Light::AsStored,
            both_sides: false,
        }
    }
}

impl DrawTarget {
    /// The steps of the depth buffer in a unit of polygon offset. One could be lost in the rounding of clip z, so Mesa
    /// takes two as well.
    pub const STEPS_IN_OFFSET_UNIT: f32 = 2.0;

    /// A unit of polygon offset, in window z: r of section 3.5.5.
    pub fn offset_unit(&self) -> f32 {
        Self::STEPS_IN_OFFSET_UNIT * 0.5f32.powi(self.depth_bits.clamp(16, 24).into())
    }

    /// How the fragment stage writes each of its colours.
    pub fn keys(&self, clamps_colors: bool) -> [Option<TargetKey>; MAX_DRAW_BUFFERS] {
        std::array::from_fn(|location| {
            let buffer = self.colors[location].as_ref()?;
            let key = buffer.key(self.light);
            let clamp = key.clamp || (clamps_colors && buffer.format.is_float());
            Some(TargetKey { clamp, takes_first: self.both_sides && location == 1, ..key })
        })
    }

    /// The mask of each location, given that of each draw buffer.
    pub fn masks(&self, masks: ColorMasks) -> ColorMasks {
        if self.both_sides { masks.get(0).into() } else { masks }
    }

    /// A bit for each location that has a buffer and is not blended, given a bit for each draw buffer that is.
    pub fn unblended(&self, blended: u8) -> u8 {
        let is_blended = |location: usize| blended >> if self.both_sides { 0 } else { location } & 1 != 0;
        let locations =
            (0..MAX_DRAW_BUFFERS).filter(|&location| !is_blended(location) && self.colors[location].is_some());
        locations.fold(0, |bits, location| bits | 1 << location)
    }

    /// The samples that are rendered for each one that GL knows of: more than 1 by a scale or forced multisampling.
    pub fn oversampling(&self) -> u32 {
        self.scale * self.scale * (self.target.samples() / self.samples.max(1)).max(1)
    }

    /// The texels that stand for the part of `pixels` that can be drawn to.
    pub fn texel_rect(&self, pixels: Rect) -> Rect {
        scaled(pixels.intersection(Rect::sized(self.size)), self.scale)
    }

    /// Its depth buffer or its stencil buffer.
    pub fn depth_or_stencil(&self, aspect: Aspect) -> Option<&LogicalBuffer> {
        if aspect == Aspect::Depth { self.depth.as_ref() } else { self.stencil.as_ref() }
    }

    /// Checks that it can take pixels of `class`.
    pub fn require_buffers_for(&self, class: PixelClass) -> Result {
        let is_missing = |&aspect: &Aspect| aspect != Aspect::Color && self.depth_or_stencil(aspect).is_none();
        match class.aspects().iter().copied().find(is_missing) {
            Some(aspect) => Err(invalid_operation!("the draw framebuffer has no {} buffer", aspect_name(aspect))),
            None => Ok(()),
        }
    }
}

/// The last [`DrawTarget`], and the generations of whatever can change its images from outside this module.
#[derive(Default)]
pub(super) struct TargetCache {
    target: DrawTarget,
    is_valid: bool,
    drawable: Option<(Arc<Drawable>, u64)>,
    textures: Vec<(Arc<TextureObject>, u64)>,
}

impl TargetCache {
    #[inline]
    fn is_current(&self) -> bool {
        self.is_valid
            && self.drawable.as_ref().is_none_or(|(drawable, seen)| drawable.generation() == *seen)
            && self.textures.iter().all(|(texture, seen)| texture.generation() == *seen)
    }
}

impl Framebuffers {
    /// What [`Self::find_target`] last found.
    #[inline]
    pub fn target(&self) -> &DrawTarget {
        &self.target_cache.target
    }

    /// Whether [`Self::target`] is up to date, and is the drawable's.
    pub fn targets_drawable(&self) -> bool {
        self.target_cache.is_current() && self.target_cache.drawable.is_some()
    }

    /// Makes the next draw look up its images again.
    pub fn invalidate_target(&mut self) {
        self.target_cache.is_valid = false;
        self.target_cache.drawable = None;
    }

    /// Whether [`Self::target`] still holds, for colours that stand for `light`.
    #[inline]
    pub fn has_current_target(&self, light: Light) -> bool {
        self.target_cache.is_current() && self.target().light == light
    }

    /// The drawable that draws go to. There is none while they go to a framebuffer object.
    pub fn drawn_drawable(&self) -> Option<&Arc<Drawable>> {
        self.drawable(Role::Draw).filter(|_| self.object(Role::Draw).is_none())
    }

    /// Comes before the buffers to draw to are looked up, since it may resize them.
    pub(super) fn begin_frame(&self) {
        if let Some(drawable) = self.drawn_drawable() {
            drawable.begin_frame();
        }
    }

    /// Looks up the images of the draw framebuffer. If that is a drawable, `old_colors` is given its size, and says
    /// whether the command keeps any of its colours.
    pub fn find_target(
        &mut self,
        recorder: &mut Recorder,
        light: Light,
        old_colors: impl FnOnce([u32; 2]) -> OldColors,
    ) -> Result {
        self.invalidate_target();
        self.drawn_drawable().map_or(Ok(()), |drawable| drawable.load_between_frames(recorder))?;
        self.begin_frame();
        let drawable = self.drawable(Role::Draw).map(|drawable| (drawable.clone(), drawable.generation()));
        let mut textures = Vec::new();
        if let Some(object) = self.object(Role::Draw) {
            for texture in object.lock().attachments().filter_map(Attachment::texture) {
                textures.push((texture.clone(), texture.generation()));
            }
        }
        let framebuffer = self.complete(Role::Draw, recorder.device())?;
        let old_colors = framebuffer.drawable().map_or(OldColors::Kept, |drawable| old_colors(drawable.size()));
        let colors = framebuffer.draw_colors(recorder, old_colors)?;
        let depth = framebuffer.buffer(recorder, Aspect::Depth)?;
        let stencil = framebuffer.buffer(recorder, Aspect::Stencil)?;

        // Attachments can differ in size. So can a window's buffers, if another thread resizes it between the lookups.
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
        let target = target.in_light(light);
        target.images().for_each(|image| image.texture.note_drawn());
        let is_float = colors.iter().flatten().any(|buffer| buffer.format.is_float());
        let samples = framebuffer.samples;
        let both_sides = framebuffer.draws_both_sides();
        let depth_bits = depth.as_ref().map_or(0, |buffer| buffer.format.sizes(recorder.device()).depth);
        let target = DrawTarget {
            target,
            colors,
            depth,
            stencil,
            depth_bits,
            size,
            scale,
            samples,
            is_float,
            light,
            both_sides,
        };
        self.target_cache = TargetCache { target, is_valid: true, drawable, textures };
        Ok(())
    }

    /// The buffer that `glReadPixels` and the copying commands take `aspect` from.
    pub fn read_source(&self, recorder: &mut Recorder, aspect: Aspect) -> Result<LogicalBuffer> {
        let framebuffer = self.complete(Role::Read, recorder.device())?;
        if framebuffer.samples > 0 && framebuffer.drawable().is_none() {
            return Err(invalid_operation!("a multisampled framebuffer object can be read only by a blit"));
        }
        let buffer = framebuffer.buffer(recorder, aspect)?;
        buffer.ok_or_else(|| invalid_operation!("the read framebuffer has no {} buffer to read", aspect_name(aspect)))
    }

    /// [`Self::read_source`], for each of the aspects of `class`.
    pub fn read_sources(&self, recorder: &mut Recorder, class: PixelClass) -> Result<AspectBuffers> {
        class.aspects().iter().map(|&aspect| Ok((aspect, self.read_source(recorder, aspect)?))).collect()
    }
}

fn aspect_name(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Color => "colour",
        Aspect::Depth => "depth",
        Aspect::Stencil => "stencil",
    }
}

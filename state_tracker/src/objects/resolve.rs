//! The first phase of a draw: from bindings to the images and programs that they stand for.
//!
//! This is the only part of a draw that changes objects. It may make a window's buffers, and gather a texture's levels
//! into one. What follows it only reads them.

use afterglow_renderer::{Fence, Light, Recorder, Rect};
use afterglow_shader::Dialect;

use super::{Arrays, BufferBinding, PixelBuffers, Queries, Samplers};
use crate::base::{Names, Result, SamplingOverrides};
use crate::objects::framebuffer::{Framebuffers, OldColors};
use crate::objects::program::Programs;
use crate::objects::texture::Textures;
use crate::state::{Dirty, State};

/// A context's bindings, and the objects that it shares with no other.
pub(crate) struct Objects {
    pub arrays: Arrays,
    pub pixel_buffers: PixelBuffers,
    /// What is bound to `GL_COPY_READ_BUFFER`, which means nothing but to `glCopyBufferSubData`.
    pub copy_read: BufferBinding,
    /// The same for `GL_COPY_WRITE_BUFFER`.
    pub copy_write: BufferBinding,
    /// The fences of `NV_fence`, which no other context shares.
    pub fences: Names<Fence>,
    pub textures: Textures,
    pub framebuffers: Framebuffers,
    pub programs: Programs,
    pub queries: Queries,
    /// The textures that the last [`Self::resolve`] found.
    pub samplers: Samplers,
}

impl Objects {
    pub fn new(sampling: SamplingOverrides) -> Self {
        Self {
            arrays: Arrays::default(),
            pixel_buffers: PixelBuffers::default(),
            copy_read: None,
            copy_write: None,
            fences: Names::default(),
            textures: Textures::new(sampling),
            framebuffers: Framebuffers::default(),
            programs: Programs::default(),
            queries: Queries::default(),
            samplers: Samplers::default(),
        }
    }

    /// Finds the target, the programs and the textures of a draw, or says why it cannot be made. It looks again only at
    /// what is `dirty`, and adds to that what it changes.
    #[inline]
    pub fn resolve(&mut self, state: &State, dialect: Dialect, dirty: &mut Dirty, recorder: &mut Recorder) -> Result {
        self.resolve_target(state, dirty, recorder)?;
        self.arrays.object.aliases = self.programs.aliases(&state.enables);
        self.programs.assembly.follow_matrices(&state.matrices, dirty);
        if dirty.intersects(SAMPLERS_DEPEND_ON) {
            self.resolve_programs(state, dialect, dirty, recorder)?;
            // Making a texture complete may have moved an image that is attached.
            self.resolve_target(state, dirty, recorder)?;
            self.queries.follow_target(recorder, self.framebuffers.target());
        }
        Ok(())
    }

    /// The part of [`Self::resolve`] that finds the programs and their textures.
    pub fn resolve_programs(
        &mut self,
        state: &State,
        dialect: Dialect,
        dirty: &mut Dirty,
        recorder: &mut Recorder,
    ) -> Result {
        if dirty.intersects(Dirty::PROGRAMS | Dirty::TEXTURING) {
            *dirty |= self.programs.choose(&state.enables)?;
        }
        if dirty.intersects(Dirty::PROGRAMS | Dirty::TEXTURING | Dirty::TEXTURES) {
            self.programs.validate(&state.enables, dialect)?;
        }
        if dirty.intersects(SAMPLERS_DEPEND_ON) {
            self.samplers.choose(state, &self.programs, &mut self.textures, dirty, recorder)?;
        }
        Ok(())
    }

    /// The part of [`Self::resolve`] that finds the images to draw to.
    #[inline]
    pub fn resolve_target(&mut self, state: &State, dirty: &mut Dirty, recorder: &mut Recorder) -> Result {
        let light = state.framebuffer_light();
        if self.framebuffers.has_current_target(light) {
            return Ok(());
        }
        self.find_target(light, dirty, recorder, |_| OldColors::Kept)
    }

    /// [`Self::resolve_target`], before a command that replaces every colour inside the scissor box.
    pub fn resolve_target_to_fill(&mut self, state: &State, dirty: &mut Dirty, recorder: &mut Recorder) -> Result {
        let light = state.framebuffer_light();
        if self.framebuffers.has_current_target(light) {
            return Ok(());
        }
        self.find_target(light, dirty, recorder, |size| {
            let is_whole = state.scissor_box().is_none_or(|scissor| scissor.contains(Rect::sized(size)));
            if is_whole { OldColors::Replaced } else { OldColors::Kept }
        })
    }

    #[cold]
    fn find_target(
        &mut self,
        light: Light,
        dirty: &mut Dirty,
        recorder: &mut Recorder,
        old_colors: impl FnOnce([u32; 2]) -> OldColors,
    ) -> Result {
        self.framebuffers.find_target(recorder, light, old_colors)?;
        *dirty |= Dirty::FRAMEBUFFER;
        Ok(())
    }
}

/// What can change the texture behind a sampler. A change of framebuffer counts, since a texture may be attached to it.
const SAMPLERS_DEPEND_ON: Dirty =
    Dirty::PROGRAMS.union(Dirty::TEXTURING).union(Dirty::TEXTURES).union(Dirty::FRAMEBUFFER);

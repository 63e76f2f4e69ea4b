//! `glClear` and `glAccum`, which act on whole buffers (sections 4.2.3 and 4.2.4).

use afterglow_renderer::ColorMasks;

use crate::base::{Profile, Result};
use crate::command;
use crate::commands::{Context, es1};
use crate::derive::Snapshot;
use crate::objects::framebuffer::{AccumOp, BufferMask, Role};

impl Context {
    /// `glClear`
    #[command(listed)]
    pub fn clear(&mut self, mask: BufferMask) -> Result {
        if self.profile() == Profile::OpenGlEs1 {
            es1::check_clear(mask)?;
        }
        mask.require_within(BufferMask::all())?;
        if !self.state.is_rendering() {
            // Selection and feedback clear nothing, but an incomplete framebuffer is still an error.
            return self.objects.framebuffers.complete(Role::Draw, &self.device).map(drop);
        }
        // Most frames start here, and are not lost if the context moves to a new device now.
        self.follow_device();
        let recorder = self.drawer.recorder();
        if mask.contains(BufferMask::COLOR) && self.state.color_buffer.masks == ColorMasks::default() {
            self.objects.resolve_target_to_fill(&self.state, &mut self.dirty, recorder)?;
        } else {
            self.objects.resolve_target(&self.state, &mut self.dirty, recorder)?;
        }
        let gl = Snapshot::new(&self.state, &self.objects);
        self.drawer.clear(&gl, mask);
        if mask.contains(BufferMask::ACCUMULATION)
            && let Some(buffer) = self.objects.framebuffers.accumulation_buffer(self.drawer.recorder())?
        {
            self.drawer.clear_accumulation(&gl, &buffer);
        }
        Ok(())
    }

    /// `glAccum`
    #[command(listed)]
    pub fn accum(&mut self, op: AccumOp, value: f32) -> Result {
        self.resolve_target()?;
        let framebuffers = &self.objects.framebuffers;
        let buffer = framebuffers.accumulation_buffer(self.drawer.recorder())?;
        let buffer = buffer.ok_or_else(|| invalid_operation!("there is no accumulation buffer"))?;
        if !framebuffers.reads_its_drawable() {
            return Err(invalid_operation!("the read framebuffer is not the draw framebuffer"));
        }
        if !self.state.is_rendering() {
            return Ok(());
        }
        self.drawer.accumulate(&Snapshot::new(&self.state, &self.objects), &buffer, op, value)
    }
}

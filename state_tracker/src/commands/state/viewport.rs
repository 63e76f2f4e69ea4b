//! `glViewport`, `glDepthRange` and `glScissor` (sections 2.11.1 and 4.1.2).

use afterglow_renderer::Rect;

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::state::{Dirty, saturate};

impl Context {
    /// Fits the viewport and the scissor box to the first drawable that the context meets.
    pub(crate) fn fit_to_drawable(&mut self, size: [u32; 2]) {
        self.state.viewport.rect = Rect::sized(size);
        self.state.scissor = Rect::sized(size);
        self.dirty |= Dirty::VIEWPORT | Dirty::SCISSOR;
    }

    /// `glViewport`
    #[command(listed)]
    pub fn viewport(&mut self, x: i32, y: i32, width: u32, height: u32) -> Result {
        let limit = self.device.limits().texture_size;
        let rect = Rect::new(x, y, width.min(limit), height.min(limit));
        if self.state.viewport.rect != rect {
            self.state.viewport.rect = rect;
            self.dirty |= Dirty::VIEWPORT;
            self.viewport_changed();
        }
        Ok(())
    }

    /// `glDepthRange`
    #[command(listed)]
    pub fn depth_range(&mut self, near: f32, far: f32) -> Result {
        self.dirty.assign(&mut self.state.viewport.depth_range, [near, far].map(saturate), Dirty::VIEWPORT);
        Ok(())
    }

    /// `glScissor`
    #[command(listed)]
    pub fn scissor(&mut self, x: i32, y: i32, width: u32, height: u32) -> Result {
        self.dirty.assign(&mut self.state.scissor, Rect::new(x, y, width, height), Dirty::SCISSOR);
        Ok(())
    }
}

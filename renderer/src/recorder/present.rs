//! The end of a frame: its picture goes to a window.

use std::sync::Arc;

use super::Recorder;
use crate::submit::{Destination, Presentation, Timing};
use crate::{Canvas, Frame, NotShown, Pacing, Swapchain};

impl Recorder {
    /// Flushes, and shows `frame` through a swapchain of this device's. The window system has it when this returns.
    ///
    /// It waits for the display as `pacing` asks. Other threads draw meanwhile.
    pub fn present(&mut self, swapchain: &mut Swapchain, frame: &Frame, pacing: Pacing) -> Result<(), NotShown> {
        // The GPU starts on the picture before the wait for an image to show it in.
        self.submit(Timing::Now);
        if !self.device.queue.scheduler.shows_frames() || self.device.is_lost() {
            return Err(NotShown::Hidden);
        }
        match self.show(swapchain, frame, pacing) {
            Err(NotShown::Failed(_)) if self.device.is_lost() => Err(NotShown::Hidden),
            shown => shown,
        }
    }

    fn show(&mut self, swapchain: &mut Swapchain, frame: &Frame, pacing: Pacing) -> Result<(), NotShown> {
        let mut frame = frame.clone();
        // No present mode waits for more than one refresh, so a longer interval repeats the frame.
        for _refresh in 0..pacing.refreshes().max(1) {
            let image = swapchain.acquire(frame.size, pacing)?;
            let destination = Destination::SwapchainImage(image.texture.clone());
            self.batch.presentation = Some(Presentation { frame: frame.clone(), destination });
            self.submit(Timing::Now);
            swapchain.present(image)?;
            frame.counters = None;
        }
        Ok(())
    }

    /// Flushes, and shows `frame` on `canvas`. It appears while the caller goes on.
    pub fn present_to_canvas(&mut self, canvas: &Arc<dyn Canvas>, frame: &Frame) {
        let destination = Destination::Canvas(canvas.clone());
        self.batch.presentation = Some(Presentation { frame: frame.clone(), destination });
        self.flush();
    }

    /// Says that a frame is over, whether or not it is shown. Scratch textures that recent frames did not use are freed.
    pub fn end_frame(&mut self) {
        self.scratch.age();
        self.version_pool.age();
        self.read_cache.clear();
        self.head_start.end_frame();
        if let Some(publisher) = &mut self.publisher {
            publisher.scratch.age();
        }
    }
}

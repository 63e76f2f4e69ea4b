//! Shows a context's pictures in the program's window.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use afterglow_renderer::{Image, Recorder, Surface};
use afterglow_state_tracker::framebuffer::Window;

/// What the program has said about its window. A raw window handle cannot be asked.
#[derive(Default)]
pub struct Settings {
    size: [AtomicU32; 2],
    swap_interval: AtomicU32,
}

impl Settings {
    pub fn size(&self) -> [u32; 2] {
        self.size.each_ref().map(|side| side.load(Relaxed))
    }

    pub fn set_size(&self, size: [u32; 2]) {
        self.size.iter().zip(size).for_each(|(side, length)| side.store(length, Relaxed));
    }

    pub fn set_swap_interval(&self, frames: u32) {
        self.swap_interval.store(frames, Relaxed);
    }
}

pub struct Presenter {
    pub surface: Surface,
    pub settings: Arc<Settings>,
}

impl Window for Presenter {
    fn size(&mut self) -> [u32; 2] {
        self.settings.size()
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image) {
        let interval = self.settings.swap_interval.load(Relaxed);
        recorder.present(&self.surface, image, self.settings.size(), interval);
    }
}

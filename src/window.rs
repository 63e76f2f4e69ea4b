//! Shows a context's pictures in the program's window, or keeps them for its textures.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use afterglow_renderer::{Image, Recorder, Surface};
use afterglow_state_tracker::objects::framebuffer::Window;

/// What the program has said about its window. A raw window handle cannot be asked.
pub struct WindowState {
    size: [AtomicU32; 2],
    swap_interval: AtomicU32,
}

impl WindowState {
    pub fn new(size: [u32; 2]) -> Arc<Self> {
        Arc::new(Self { size: size.map(AtomicU32::new), swap_interval: 1.into() })
    }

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
    pub state: Arc<WindowState>,
}

impl Window for Presenter {
    fn size(&mut self) -> [u32; 2] {
        self.state.size()
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image) {
        let interval =
            afterglow_present::swap_interval(self.state.swap_interval.load(Relaxed), afterglow_settings::get());
        recorder.present(&self.surface, image, self.state.size(), interval);
    }
}

/// The picture of the last swap, on its way to a texture.
#[derive(Clone, Default)]
pub struct Picture(Arc<Mutex<Option<Image>>>);

impl Picture {
    pub fn take(&self) -> Option<Image> {
        self.0.lock().ok()?.take()
    }
}

/// Stands in for a window on the program's own device.
pub struct TexturePresenter {
    pub picture: Picture,
    pub state: Arc<WindowState>,
}

impl Window for TexturePresenter {
    fn size(&mut self) -> [u32; 2] {
        self.state.size()
    }

    fn present(&mut self, _: &mut Recorder, image: &Image) {
        if let Ok(mut picture) = self.picture.0.lock() {
            *picture = Some(image.clone());
        }
    }
}

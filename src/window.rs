//! Where a context's pictures go: to the program's window, to its textures, or nowhere.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use afterglow_present::{Presenter, ProgramsWindow};
use afterglow_renderer::{Image, Recorder};
use afterglow_state_tracker::objects::framebuffer::{Update, Window};

pub enum Destination {
    Offscreen,
    Window {
        window: Arc<ProgramsWindow>,
        presenter: Presenter,
        /// The program's window, if it has to stay on this thread. It comes last, so that it outlives the presenter.
        _owner: Option<Box<dyn Any>>,
    },
    Textures(Outbox),
}

/// Stands in for a window on the program's own device. It holds each swap's picture until that is drawn in a texture.
#[derive(Clone)]
pub struct Outbox(Arc<Mutex<Contents>>);

struct Contents {
    size: [u32; 2],
    picture: Option<Image>,
}

impl Outbox {
    pub fn new(size: [u32; 2]) -> Self {
        Self(Arc::new(Mutex::new(Contents { size, picture: None })))
    }

    pub fn set_size(&self, size: [u32; 2]) {
        self.contents().size = size;
    }

    pub fn take_picture(&self) -> Option<Image> {
        self.contents().picture.take()
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Window for Outbox {
    fn size(&mut self) -> [u32; 2] {
        self.contents().size
    }

    fn present(&mut self, _: &mut Recorder, image: &Image, _: Update) {
        self.contents().picture = Some(image.clone());
    }
}

//! Framebuffer objects (ARB_framebuffer_object, section 4.4.1).

use std::sync::Arc;

use afterglow_renderer::MAX_COLOR_ATTACHMENTS;
use parking_lot::{Mutex, MutexGuard};

use super::{Attachment, ColorBuffer, ColorPoint, Role, SelectedBuffers};

numbered_gl_enum! {
    /// Where a framebuffer is bound.
    pub enum FramebufferTarget {
        Framebuffer = FRAMEBUFFER,
        Draw = DRAW_FRAMEBUFFER,
        Read = READ_FRAMEBUFFER,
    }
}

impl FramebufferTarget {
    /// The binding that it names. `GL_FRAMEBUFFER` means the draw binding, except to `glBindFramebuffer`, which sets
    /// both.
    pub(crate) fn role(self) -> Role {
        if self == Self::Read { Role::Read } else { Role::Draw }
    }
}

/// A framebuffer object. The contexts of a share group share these, as `EXT_framebuffer_object` requires.
pub(crate) struct FramebufferObject {
    name: u32,
    state: Mutex<Attachments>,
}

pub(super) struct Attachments {
    pub colors: [Option<Attachment>; MAX_COLOR_ATTACHMENTS],
    pub depth: Option<Attachment>,
    pub stencil: Option<Attachment>,
    pub selection: SelectedBuffers,
}

impl FramebufferObject {
    pub fn new(name: u32) -> Arc<Self> {
        let selection = SelectedBuffers::only(ColorBuffer::Attachment(ColorPoint::default()));
        let state = Attachments { colors: Default::default(), depth: None, stencil: None, selection };
        Arc::new(Self { name, state: Mutex::new(state) })
    }

    pub(super) fn name(&self) -> u32 {
        self.name
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Attachments> {
        self.state.lock()
    }
}

impl Attachments {
    pub fn attachments(&self) -> impl Iterator<Item = &Attachment> {
        self.colors.iter().chain([&self.depth, &self.stencil]).flatten()
    }

    pub fn detach(&mut self, is_gone: impl Fn(&Attachment) -> bool) {
        for point in self.colors.iter_mut().chain([&mut self.depth, &mut self.stencil]) {
            point.take_if(|attachment| is_gone(attachment));
        }
    }
}

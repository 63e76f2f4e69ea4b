//! Framebuffer objects and their bindings (ARB_framebuffer_object, section 4.4.1).

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use super::attachment::Attachment;
use super::selection::{ColorBuffer, Selection};
use super::{ColorPoint, MAX_COLOR_ATTACHMENTS, Role};
use crate::{Context, Result, command};

gl_enum! {
    /// Where a framebuffer is bound.
    pub enum FramebufferTarget {
        Framebuffer = FRAMEBUFFER,
        Draw = DRAW_FRAMEBUFFER,
        Read = READ_FRAMEBUFFER,
    }
}

impl FramebufferTarget {
    /// The binding that it names, for any command but binding itself.
    pub(super) fn role(self) -> Role {
        if self == Self::Read { Role::Read } else { Role::Draw }
    }
}

/// Contexts share these, as EXT_framebuffer_object has it.
pub(crate) struct FramebufferObject {
    name: u32,
    state: Mutex<ObjectState>,
}

pub(super) struct ObjectState {
    pub colors: [Option<Attachment>; MAX_COLOR_ATTACHMENTS],
    pub depth: Option<Attachment>,
    pub stencil: Option<Attachment>,
    pub selection: Selection,
}

impl FramebufferObject {
    fn new(name: u32) -> Arc<Self> {
        let selection = Selection::only(ColorBuffer::Attachment(ColorPoint::default()));
        let state = ObjectState { colors: Default::default(), depth: None, stencil: None, selection };
        Arc::new(Self { name, state: Mutex::new(state) })
    }

    pub(crate) fn name(&self) -> u32 {
        self.name
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, ObjectState> {
        self.state.lock()
    }
}

impl ObjectState {
    pub fn attachments(&self) -> impl Iterator<Item = &Attachment> {
        self.colors.iter().chain([&self.depth, &self.stencil]).flatten()
    }

    pub fn detach(&mut self, is_gone: impl Fn(&Attachment) -> bool) {
        for point in self.colors.iter_mut().chain([&mut self.depth, &mut self.stencil]) {
            point.take_if(|attachment| is_gone(attachment));
        }
    }
}

impl Context {
    /// `glGenFramebuffers`
    #[command]
    pub fn gen_framebuffers(&mut self, names: &mut [u32]) -> Result {
        let mut framebuffers = self.shared.framebuffers.objects.lock();
        names.fill_with(|| framebuffers.generate());
        Ok(())
    }

    /// `glDeleteFramebuffers`
    #[command]
    pub fn delete_framebuffers(&mut self, names: &[u32]) -> Result {
        for &name in names {
            let Some(deleted) = self.shared.framebuffers.objects.lock().remove(name) else { continue };
            for role in [Role::Draw, Role::Read] {
                if self.framebuffers.object(role).is_some_and(|bound| Arc::ptr_eq(bound, &deleted)) {
                    self.framebuffers.bind_object(role, None);
                }
            }
        }
        Ok(())
    }

    /// `glIsFramebuffer`
    #[command]
    pub fn is_framebuffer(&mut self, name: u32) -> Result<bool> {
        Ok(self.shared.framebuffers.objects.lock().get(name).is_some())
    }

    /// `glBindFramebuffer`. The extension refuses a name that was not generated, but Mesa takes any.
    pub fn bind_framebuffer(&mut self, target: FramebufferTarget, name: u32) -> Result {
        self.bind_framebuffer_ext(target, name)
    }

    /// `glBindFramebufferEXT`, which takes any name.
    #[command]
    pub fn bind_framebuffer_ext(&mut self, target: FramebufferTarget, name: u32) -> Result {
        let create = || FramebufferObject::new(name);
        let object = (name != 0).then(|| self.shared.framebuffers.objects.lock().get_or_create(name, create).clone());
        if target != FramebufferTarget::Read {
            self.framebuffers.bind_object(Role::Draw, object.clone());
        }
        if target != FramebufferTarget::Draw {
            self.framebuffers.bind_object(Role::Read, object);
        }
        Ok(())
    }
}

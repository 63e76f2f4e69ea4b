//! A context's framebuffers.

use std::sync::Arc;

use afterglow_renderer::Recorder;

use super::{Drawable, DrawableConfig, FramebufferObject, Renderbuffer, SelectedBuffers, TargetCache};
use crate::base::{Nth, Result, consts};
use crate::objects::LogicalBuffer;

/// `GL_COLOR_ATTACHMENTi`. There are more of these enumerants than there are attachment points.
pub type ColorPoint = Nth<{ consts::COLOR_ATTACHMENT0 }, 16>;

/// What a framebuffer is bound for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Draw,
    Read,
}

/// A context's framebuffer and renderbuffer bindings.
#[derive(Default)]
pub(crate) struct Framebuffers {
    /// By [`Role`]. Where there is none, the drawable is used.
    objects: [Option<Arc<FramebufferObject>>; 2],
    /// By [`Role`].
    drawables: [Option<Arc<Drawable>>; 2],
    /// The configuration of the last drawable that was bound for drawing. It stays when the context is released.
    last_config: Option<DrawableConfig>,
    /// The draw and read buffers of the default framebuffer. A framebuffer object keeps its own.
    pub(super) drawable_selection: SelectedBuffers,
    pub renderbuffer: Option<Arc<Renderbuffer>>,
    pub(super) target_cache: TargetCache,
}

impl Framebuffers {
    /// The name of the bound framebuffer.
    pub fn binding(&self, role: Role) -> u32 {
        self.object(role).map_or(0, |object| object.name())
    }

    /// The name of the bound renderbuffer.
    pub fn renderbuffer_binding(&self) -> u32 {
        self.renderbuffer.as_ref().map_or(0, |renderbuffer| renderbuffer.name())
    }

    pub fn object(&self, role: Role) -> Option<&Arc<FramebufferObject>> {
        self.objects[role as usize].as_ref()
    }

    pub fn drawable(&self, role: Role) -> Option<&Arc<Drawable>> {
        self.drawables[role as usize].as_ref()
    }

    /// Whether reads come from the drawable that draws go to.
    pub fn reads_its_drawable(&self) -> bool {
        let [draw, read] = self.drawables.each_ref().map(|drawable| drawable.as_ref().map(Arc::as_ptr));
        self.object(Role::Read).is_none() && draw == read
    }

    /// Binding again also picks up what other contexts have done to the object.
    pub fn bind_object(&mut self, role: Role, object: Option<Arc<FramebufferObject>>) {
        let stays_default = object.is_none() && self.object(role).is_none();
        if role == Role::Draw && !stays_default {
            self.invalidate_target();
        }
        self.objects[role as usize] = object;
    }

    /// Makes these the default framebuffers, and says whether `draw` is the first that the context has had.
    pub fn bind_drawables(&mut self, draw: Option<Arc<Drawable>>, read: Option<Arc<Drawable>>) -> bool {
        let address = |drawable: &Option<Arc<Drawable>>| drawable.as_ref().map(Arc::as_ptr);
        if self.drawables.each_ref().map(address) != [address(&draw), address(&read)] {
            self.drawables = [draw, read];
            self.invalidate_target();
        }
        let Some(config) = self.drawable(Role::Draw).map(|drawable| drawable.config()) else { return false };
        let previous = self.last_config.replace(config);
        // A program that has left the initial draw and read buffers alone gets those of the new drawable: its back
        // buffer if it has one, and otherwise its front buffer.
        if self.drawable_selection == SelectedBuffers::initial(previous) {
            self.drawable_selection = SelectedBuffers::initial(Some(config));
        }
        previous.is_none()
    }

    /// The drawables, each once.
    pub fn distinct_drawables(&self) -> impl Iterator<Item = Arc<Drawable>> + use<> {
        let [draw, read] = self.drawables.clone();
        let read = read.filter(|read| !draw.as_ref().is_some_and(|draw| Arc::ptr_eq(draw, read)));
        draw.into_iter().chain(read)
    }

    /// The draw framebuffer's accumulation buffer. Only a drawable can have one.
    pub fn accumulation_buffer(&self, recorder: &mut Recorder) -> Result<Option<LogicalBuffer>> {
        match (self.object(Role::Draw), self.drawable(Role::Draw)) {
            (None, Some(drawable)) => drawable.accumulation(recorder),
            _ => Ok(None),
        }
    }
}

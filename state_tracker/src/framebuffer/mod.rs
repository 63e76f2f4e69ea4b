//! Where pixels go: the default framebuffer and framebuffer objects (section 4.2 and ARB_framebuffer_object).
//!
//! | File | Job |
//! |---|---|
//! | `drawable`, `storage` | What the window system provides, and its textures |
//! | `window` | Binding drawables, swapping, `glFlush` and `glFinish` |
//! | `object`, `renderbuffer`, `attachment` | Framebuffer objects and what is attached to them |
//! | `selection` | `glDrawBuffer` and `glReadBuffer` |
//! | `complete`, `buffer` | Turn either kind of framebuffer into images |
//! | `target` | What draws render to, kept until something changes it |
//! | `clear`, `blit`, `accumulation` | The operations on whole buffers |
//! | `query` | Bit depths and attachment parameters |

mod accumulation;
mod attachment;
mod blit;
mod buffer;
mod clear;
mod complete;
mod drawable;
mod object;
mod query;
mod renderbuffer;
mod selection;
mod storage;
mod target;
mod window;

use std::sync::Arc;

pub use accumulation::AccumOp;
use afterglow_renderer::{MAX_COLOR_ATTACHMENTS, Shader};
use afterglow_shader::MAX_DRAW_BUFFERS;
pub use attachment::AttachmentPoint;
pub use blit::BlitFilter;
pub(crate) use buffer::{LogicalBuffer, scaled};
pub use clear::BufferMask;
pub use complete::FramebufferStatus;
pub use drawable::{Drawable, DrawableConfig, Window};
use object::FramebufferObject;
pub use object::FramebufferTarget;
use parking_lot::Mutex;
pub use query::AttachmentParameter;
use renderbuffer::Renderbuffer;
pub use renderbuffer::{RenderbufferParameter, RenderbufferTarget};
use selection::Selection;
pub use selection::{ColorBuffer, WindowBuffer};
pub(crate) use selection::{SavedDrawBuffers, SavedReadBuffer};
pub(crate) use target::{DrawTarget, aspect_name};

use crate::{Names, Nth, Result, consts};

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
    /// That of the last drawable to be drawn in, which stays when the context is released.
    last_config: Option<DrawableConfig>,
    window_selection: Selection,
    renderbuffer: Option<Arc<Renderbuffer>>,
    target: target::Cache,
    /// The one that leaves blending to the GPU, and the one that does not.
    accumulation_shaders: [Option<Shader>; 2],
}

/// A share group's framebuffer objects and renderbuffers.
#[derive(Default)]
pub(crate) struct SharedFramebuffers {
    pub objects: Mutex<Names<Arc<FramebufferObject>>>,
    pub renderbuffers: Mutex<Names<Arc<Renderbuffer>>>,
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

    fn object(&self, role: Role) -> Option<&Arc<FramebufferObject>> {
        self.objects[role as usize].as_ref()
    }

    fn drawable(&self, role: Role) -> Option<&Arc<Drawable>> {
        self.drawables[role as usize].as_ref()
    }

    fn reads_its_drawable(&self) -> bool {
        let [draw, read] = self.drawables.each_ref().map(|drawable| drawable.as_ref().map(Arc::as_ptr));
        self.object(Role::Read).is_none() && draw == read
    }

    /// Binding again also picks up what other contexts have done to the object.
    fn bind_object(&mut self, role: Role, object: Option<Arc<FramebufferObject>>) {
        if role == Role::Draw && (object.is_some() || self.object(role).is_some()) {
            self.invalidate_target();
        }
        self.objects[role as usize] = object;
    }
}

impl From<afterglow_renderer::Error> for crate::Error {
    fn from(error: afterglow_renderer::Error) -> Self {
        gl_error!(OutOfMemory, "{error}")
    }
}

fn at_most(what: &str, value: i32, limit: u32) -> Result<u32> {
    let checked = u32::try_from(value).ok().filter(|&value| value <= limit);
    checked.ok_or_else(|| invalid_value!("the {what}, {value}, is not from 0 to {limit}"))
}

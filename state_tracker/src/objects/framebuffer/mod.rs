//! Where pixels go: the default framebuffer and framebuffer objects (section 4.2 and ARB_framebuffer_object).
//!
//! | File | Job |
//! |---|---|
//! | `binding` | What a context has bound |
//! | `drawable`, `config`, `drawable_buffers` | What the window system provides, which buffers it has, and their textures |
//! | `object`, `renderbuffer`, `attachment` | Framebuffer objects and what is attached to them |
//! | `selection` | The draw buffers and the read buffer |
//! | `complete` | Turns either kind of framebuffer into images |
//! | `target` | What draws render to, kept until something changes it |
//! | `blit` | Copies from one framebuffer to another |
//! | `mask` | The arguments of `glClear` and `glAccum`, and the buffers that a blit takes |
//! | `query` | Bit depths and attachment parameters |

mod attachment;
mod binding;
mod blit;
mod complete;
mod config;
mod drawable;
mod drawable_buffers;
mod mask;
mod object;
mod query;
mod renderbuffer;
mod selection;
mod target;

pub use attachment::*;
pub use binding::*;
pub use blit::*;
pub use complete::*;
pub use config::*;
pub use drawable::*;
pub(crate) use drawable_buffers::*;
pub use mask::*;
pub use object::*;
pub use query::*;
pub use renderbuffer::*;
pub use selection::*;
pub(crate) use target::*;

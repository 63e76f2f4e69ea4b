//! Afterglow's use of wgpu: resources, pipelines, passes, read-back and presentation.
//!
//! A [`Device`] makes textures and shaders. A [`Recorder`] takes plain descriptions of draws and transfers, as general as
//! OpenGL's, and carries them out in order. On the way it rewrites what wgpu lacks into what wgpu has, and merges draws.
//!
//! | Module | Job |
//! |---|---|
//! | `describe`, `format` | The plain data that callers fill in |
//! | `device` | The adapter, its features, and what happens on an error, a loss or `exit` |
//! | `resource` | Textures, meshes, shaders with their pipelines, surfaces, queries and fences |
//! | `recorder` | Descriptions become a batch of steps that wgpu accepts |
//! | `ahead` | Pipelines are remembered between runs, and compiled before they are needed |
//! | `builtin` | The renderer's own shaders, for clears, blits, counting and presentation |
//! | `submit` | A batch becomes a command buffer, on this thread or on the worker |
//! | `thread`, `stall`, `address_space` | Living in the program's process: starting the workers, waiting for them at its end, and fitting in |

mod address_space;
mod ahead;
mod builtin;
mod cache;
mod describe;
mod device;
mod error;
mod format;
mod recorder;
mod resource;
mod stall;
mod submit;
mod thread;

pub use describe::*;
pub use device::{Asked, Counters, Device, Features, Info, Limits, is_strict};
pub use error::Error;
pub use format::{Aspect, Format};
pub use recorder::{Indices, MAX_STREAMED_VERTICES, Recorder, Stream};
pub use resource::{Canvas, Dimension, Fence, Image, Loops, Mesh, Query, Shader, Surface, Texture, TextureDescription};
pub use submit::{Overlay, Retouch};
pub use thread::{Uncancellable, without_signals};

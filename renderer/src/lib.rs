//! Afterglow's use of wgpu: resources, pipelines, passes, read-back and presentation.
//!
//! A [`Device`] makes textures and shaders. A [`Recorder`] takes plain descriptions of draws and transfers, and carries
//! them out in order. On the way it merges draws, and rewrites most of what wgpu lacks into what wgpu has. Callers still
//! have to ask the device which formats it can filter, blend and draw to.
//!
//! It starts no thread, opens no file and reads no setting. A host that wants a worker, or pipelines kept between runs,
//! plugs them in through [`Scheduler`], [`JobRunner`], [`Gate`] and [`Precompiler`]. One that wants a lost device
//! replaced plugs in a [`Reopener`] and a [`TexelStore`].
//!
//! A module imports only from its own row and the rows before it:
//!
//! | Module | Job |
//! |---|---|
//! | `gpu`, `describe`, `format`, `resource` | wgpu's device and its failures; the plain data that callers fill in; textures, meshes, queries and fences |
//! | [`handover`] | Shaders as wgpu hands them to each API's compiler, for dumps and checks |
//! | `precompile` | Pipelines are remembered between runs, and compiled before they are needed |
//! | `shader` | A pair of stages and its pipelines |
//! | `builtin` | The renderer's own shaders, for clears, blits, counting and presentation |
//! | `submit` | A batch becomes a command buffer |
//! | `device` | Puts those together, and makes resources and swapchains |
//! | `recorder` | Descriptions become a batch of steps that wgpu accepts |

mod builtin;
mod describe;
mod device;
mod error;
mod format;
mod gpu;
pub mod handover;
mod precompile;
mod recorder;
mod resource;
mod shader;
mod submit;

pub use describe::*;
pub use device::{Device, NotShown, Reopener, Swapchain};
pub use error::Error;
pub use format::{Aspect, Format};
pub use gpu::{
    Adapter, CallCounts, Counters, DeviceOptions, Features, Gate, Gpu, Info, Limits, Loops, OpenGate, Suspender,
};
pub use precompile::Precompiler;
pub use recorder::{IndexRun, Indices, MAX_PULLED_VERTICES, MAX_STREAMED_VERTICES, Stream, VertexData};
pub use recorder::{Layer, PendingRead, ReadMode, Recorder, Restored, StartedReads};
pub use resource::{Background, StoredTexels, TexelStore, TextureRole};
pub use resource::{Canvas, Dimension, Fence, Image, Mesh, Query, Texture, TextureDescription, Usage};
pub use shader::Shader;
pub use submit::{
    Batch, Executor, Frame, IfBusy, Job, JobRunner, PostProcess, PostProcessShader, Scheduler, Streams, Timing,
};

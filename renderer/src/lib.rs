//! Afterglow's use of wgpu: resources, pipelines, passes, read-back and presentation.

mod api;
mod describe;
mod format;

pub use api::*;
pub use describe::*;
pub use format::{Aspect, Format};

//! The commands whose arguments follow no general rule.
//!
//! Each method is `unsafe` on `convert`'s condition: the program's pointers are what the specification says they are.

#![allow(clippy::too_many_arguments, reason = "GL chose the signatures")]

mod assembly;
mod debug;
mod framebuffer;
mod geometry;
mod glsl;
mod sync;
mod textures;
mod vertex;

pub use debug::DebugProc;

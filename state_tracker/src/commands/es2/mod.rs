//! What OpenGL ES 2.0 does differently. It is the programmable part of OpenGL 2.1, with a few rules of its own.
//!
//! The entry points have already refused the commands and enumerants that the profile lacks. Of the rest, a command
//! that takes other arguments than OpenGL's, or refuses more, is a method here whose name starts with `es2_`.
//!
//! Section numbers here are those of the OpenGL ES 2.0.25 full specification.

mod framebuffer;
mod image;
mod program;
mod state;

pub(crate) use state::get;

//! OpenGL 1.x and 2.1, drawn by wgpu on Vulkan, Metal or DX12.
//!
//! A [`Context`] draws [in a window](Context::for_window), [off screen](Context::offscreen), or into a texture of
//! [the program's own wgpu device](Context::for_device). Its methods are all of OpenGL's commands under their own names,
//! with enums for `GLenum`s and slices for pointers, and none is `unsafe`. Searching these pages for a C name, such as
//! `glTexImage3D`, finds the method. [`Context::glow`] hands the same context to code that was written for [`glow`].
//!
//! ```
//! use afterglow::{ClearMask, Config, Context, Primitive};
//!
//! let gl = Context::offscreen([2, 2], Config::default())?;
//! gl.clear(ClearMask::COLOR);
//! gl.color([1.0, 0.0, 0.0]);
//! gl.begin(Primitive::Triangles);
//! gl.vertex([-1.0, -1.0]);
//! gl.vertex([3.0, -1.0]);
//! gl.vertex([-1.0, 3.0]);
//! gl.end();
//! gl.get_error()?;
//! assert_eq!(gl.screenshot()?[..4], [255, 0, 0, 255]);
//! # Ok::<(), afterglow::Error>(())
//! ```

mod context;
mod error;
mod gl;
mod share;
mod window;

pub use context::{Adapter, Config, Context};
pub use error::{Error, ErrorCode};
pub use gl::*;
pub use share::ShareGroup;
pub use {bytemuck, glow, raw_window_handle, wgpu};

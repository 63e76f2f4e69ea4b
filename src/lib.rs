//! OpenGL 1.x and 2.1, drawn by wgpu on Vulkan, Metal, DX12 or WebGPU.
//!
//! A [`Context`] draws [in a window](Context::for_window), [off screen](Context::offscreen), or into a texture of
//! [the program's own wgpu device](Context::for_device). Its methods are all of OpenGL's commands under their own names,
//! with enums for `GLenum`s and slices for pointers, and none is `unsafe`. Searching these pages for a C name, such as
//! `glVertex3f` or `gluLookAt`, finds the method.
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
//!
//! | To | Use |
//! |---|---|
//! | Get a window, a loop and input | The `runner` module, with the feature of that name |
//! | Set up a camera, or draw shapes and text | [What GLU and GLUT gave](glu) |
//! | Draw from your own slices | [`Arrays`] |
//! | Pass doubles, integers, or glam's or mint's types | [`Context::vertex_v`] and the other `_v` methods. mint's need the `mint` feature |
//! | Make a texture of an `image::DynamicImage` | `Context::tex_image_from`, with the `image` feature |
//! | Run code that was written for glow, `gl_generator` or C | [`Context::glow`], or [`raw`] |
//! | Run in a browser | The runner as it is, or the `async` forms: [`Context::for_window_async`] and [`Context::read_async`] |
//! | Choose the GPU, or show the HUD | [`Settings`] |

mod asynchronous;
#[cfg(target_family = "wasm")]
mod canvas;
mod context;
mod error;
mod gl;
pub mod glu;
#[cfg(feature = "image")]
mod image_crate;
mod local_window;
pub mod raw;
#[cfg(feature = "runner")]
pub mod runner;
mod settings;
mod share;
mod window;

pub use context::{Adapter, Config, Context};
pub use error::{Error, ErrorCode};
pub use gl::*;
#[cfg(not(target_family = "wasm"))]
pub use glow;
#[cfg(feature = "image")]
pub use image_crate::AnyImage;
pub use settings::Settings;
pub use share::ShareGroup;
#[cfg(target_family = "wasm")]
pub use web_sys;
pub use {bytemuck, glam, raw_window_handle, wgpu};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

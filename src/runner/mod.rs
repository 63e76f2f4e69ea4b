//! A window, a loop and input, for a program that only wants to draw. It needs the `runner` feature.
//!
//! ```no_run
//! use afterglow::runner::{self, Key, Runner};
//! use afterglow::{ClearMask, Context};
//!
//! struct Paddle {
//!     x: f32,
//! }
//!
//! fn main() -> runner::Result {
//!     let start = |_: &Context| Ok(Paddle { x: 0.0 });
//!     Runner::new("Paddle").with_size([320, 240]).run_with(start, |paddle, gl, frame| {
//!         if frame.is_down(Key::ArrowRight) {
//!             paddle.x += frame.delta;
//!         }
//!         if frame.was_pressed(Key::Escape) {
//!             frame.quit();
//!         }
//!         gl.clear(ClearMask::COLOR);
//!         gl.rect(paddle.x - 0.2, -0.9, paddle.x + 0.2, -0.85);
//!     })
//! }
//! ```
//!
//! The runner reads these options from the command line, and leaves any other [argument](arguments) to the program.
//!
//! | Option | Effect |
//! |---|---|
//! | `--png FILE` | Saves one frame and ends. It needs no display |
//! | `--size 800x600` | The size of the window or of the picture |
//! | `--seconds 2.5` | The time of the first frame |
//! | `--still` | Time stays at that |
//!
//! Built for `wasm32-unknown-unknown`, the same program draws in the page's `<canvas id="canvas">`, or adds one. The
//! options then come from the page's address, as in `?still&seconds=2.5`. A run returns at once and goes on in the
//! page's event loop, and an error appears in the page.

mod error;
mod frame;
mod options;
#[cfg_attr(target_family = "wasm", path = "page.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native.rs")]
mod platform;
mod window;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

pub use error::{Result, RunError};
pub use frame::Frame;
use options::Options;
pub use options::arguments;
pub use winit;
pub use winit::event::MouseButton;
pub use winit::keyboard::KeyCode as Key;
use winit::window::Window;

use crate::{Config, Context};

/// Draws one frame in a window, and shows it.
pub type Redraw = Box<dyn FnMut(&Frame) -> Result>;

/// Opens a window, and has a function draw each of its frames until it is closed.
///
/// Before each frame the viewport is set to the whole window, and after it the buffers are swapped. A GL error ends the
/// run, with the command and the reason.
#[derive(Clone, Debug)]
#[must_use]
#[doc(alias("glutCreateWindow", "glutMainLoop", "glutDisplayFunc"))]
pub struct Runner {
    title: String,
    size: [u32; 2],
    config: Config,
}

impl Runner {
    /// For a window of 640×480 pixels.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), size: [640, 480], config: Config::default() }
    }

    /// Sets the window's first size, in pixels.
    pub fn with_size(self, size: [u32; 2]) -> Self {
        Self { size, ..self }
    }

    /// Asks for multisampling or for sRGB.
    pub fn with_config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    /// Calls `draw` for each frame. Most systems allow it only once, on the main thread.
    pub fn run(self, mut draw: impl FnMut(&Context, &Frame) + 'static) -> Result {
        self.run_with(|_| Ok(()), move |(), gl, frame| draw(gl, frame))
    }

    /// Calls `start` once, to load textures and make lists, and then `draw` for each frame with what that returned.
    pub fn run_with<State: 'static>(
        self,
        start: impl FnOnce(&Context) -> Result<State> + 'static,
        mut draw: impl FnMut(&mut State, &Context, &Frame) + 'static,
    ) -> Result {
        let config = self.config;
        let options = Options::read(self.size)?;
        let mut draw_checked = move |state: &mut State, gl: &Context, frame: &Frame| -> Result {
            gl.viewport(0, 0, frame.size[0], frame.size[1]);
            draw(state, gl, frame);
            Ok(gl.get_error()?)
        };
        if let Some(file) = &options.png {
            let gl = Context::offscreen(options.size, config)?;
            draw_checked(&mut start(&gl)?, &gl, &Frame::first(&options))?;
            return save(file, options.size, &gl.screenshot()?);
        }
        let open = async move |window: Arc<Window>| -> Result<Redraw> {
            let gl = Context::for_window_async(window.clone(), window.inner_size().into(), config).await?;
            let mut running = Running { state: start(&gl)?, gl };
            let redraw: Redraw = Box::new(move |frame| {
                let Running { state, gl } = &mut running;
                gl.resize(frame.size);
                draw_checked(state, gl, frame)?;
                gl.swap_buffers();
                Ok(())
            });
            Ok(redraw)
        };
        window::run(self.title, options, window::boxed(open))
    }

    /// For a program that makes its own context or wgpu surface. `open` gets the window, and returns what draws in it.
    /// It is `async`, since a browser gives a device in no other way.
    /// Under `--png`, `picture` is called instead, and returns the frame as RGBA bytes with the top row first.
    pub fn run_on_own_surface(
        self,
        open: impl AsyncFnOnce(Arc<Window>) -> Result<Redraw> + 'static,
        picture: impl FnOnce(&Frame) -> Result<Vec<u8>>,
    ) -> Result {
        let options = Options::read(self.size)?;
        match &options.png {
            Some(file) => save(file, options.size, &picture(&Frame::first(&options))?),
            None => window::run(self.title, options, window::boxed(open)),
        }
    }
}

/// The state comes first, so that it is dropped while its context is still there to be called.
struct Running<State> {
    state: State,
    gl: Context,
}

/// Alpha is left out, as a window leaves it out.
fn save(path: &Path, [width, height]: [u32; 2], rgba: &[u8]) -> Result {
    let file = File::create(path).map_err(|error| format!("cannot create {}: {error}", path.display()))?;
    let mut png = png::Encoder::new(file, width, height);
    png.set_color(png::ColorType::Rgb);
    png.set_compression(png::Compression::Fast);
    let rgb = Vec::from_iter(rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]));
    let mut writer = png.write_header()?;
    writer.write_image_data(rgb.as_flattened())?;
    Ok(writer.finish()?)
}

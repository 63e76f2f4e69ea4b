//! What the examples share: a window or a PNG file to draw in, and some shapes and textures.

#![allow(dead_code, reason = "no example uses all of it")]

pub mod kit;
pub mod shell;

use afterglow::{Config, Context};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A picture that changes with time.
pub trait Example: Sized + 'static {
    const TITLE: &str;

    fn new(gl: &Context) -> Result<Self>;

    fn draw(&self, gl: &Context, seconds: f32);

    /// The pointer is here. Each axis runs from -1 to 1, and y is up.
    fn point_at(&mut self, _pointer: [f32; 2]) {}
}

pub fn run<E: Example>() -> Result {
    shell::run(
        E::TITLE,
        |window| {
            let gl = Context::for_window(window.clone(), window.inner_size().into(), Config::default())?;
            let mut example = E::new(&gl)?;
            Ok(Box::new(move |frame| {
                gl.resize(frame.size);
                gl.viewport(0, 0, frame.size[0], frame.size[1]);
                if let Some(pointer) = frame.pointer {
                    example.point_at(pointer);
                }
                example.draw(&gl, frame.seconds);
                gl.swap_buffers();
                Ok(gl.get_error()?)
            }))
        },
        |size| {
            let gl = Context::offscreen(size, Config::default())?;
            E::new(&gl)?.draw(&gl, 0.0);
            gl.get_error()?;
            Ok(gl.screenshot()?)
        },
    )
}

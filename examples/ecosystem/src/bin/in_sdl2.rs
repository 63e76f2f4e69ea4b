//! A program that has an sdl2 window and `gl_generator`'s bindings. Afterglow gives it a context in place of SDL's.

use afterglow::{Config, Context};
use sdl2::event::{Event, WindowEvent};

#[allow(unsafe_op_in_unsafe_fn, clippy::all, reason = "generated")]
mod gl {
    include!(concat!(env!("OUT_DIR"), "/gl.rs"));
}

fn draw() {
    // SAFETY: the functions are loaded, and none of these takes a pointer.
    unsafe {
        gl::ClearColor(0.1, 0.1, 0.2, 1.0);
        gl::Clear(gl::COLOR_BUFFER_BIT);
        gl::Begin(gl::TRIANGLES);
        gl::Color3ub(255, 128, 0);
        gl::Vertex2d(-0.8, -0.8);
        gl::Vertex2d(0.8, -0.8);
        gl::Vertex2d(0.0, 0.8);
        gl::End();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let sdl = sdl2::init()?;
    // It has no `.opengl()`, since SDL is not to make a context.
    let window = sdl.video()?.window("sdl2", 640, 480).position(0, 0).resizable().build()?;

    let context = Context::for_local_window(window.clone(), window.drawable_size().into(), Config::default())?;
    context.make_current();
    gl::load_with(afterglow::raw::get_proc_address);

    let mut events = sdl.event_pump()?;
    loop {
        for event in events.poll_iter() {
            match event {
                Event::Quit { .. } => return Ok(()),
                Event::Window { win_event: WindowEvent::SizeChanged(..), .. } => {
                    let (width, height) = window.drawable_size();
                    context.resize([width, height]);
                    context.viewport(0, 0, width, height);
                }
                _ => {}
            }
        }
        draw();
        context.swap_buffers();
    }
}

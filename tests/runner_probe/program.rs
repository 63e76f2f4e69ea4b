//! A program on the runner that prints its input, for `tests/afterglow/runner.rs`.
//!
//! With the argument `local`, it draws green through a window that is not `Send` instead.

use std::rc::Rc;

use afterglow::runner::{self, Frame, Key, MouseButton, Runner};
use afterglow::{ClearMask, Config, Context, Primitive, StateName};

fn report(gl: &Context, frame: &Frame) {
    let viewport = gl.get(StateName::Viewport).ints();
    let Frame { seconds, pointer, wheel, text, .. } = frame;
    let key = [frame.was_pressed(Key::KeyA), frame.is_down(Key::KeyA)];
    let button = [frame.was_clicked(MouseButton::Left), frame.is_button_down(MouseButton::Left)];
    println!(
        "{seconds} s, viewport {viewport:?}, pointer {pointer:?}, wheel {wheel}, text {text:?}, a {key:?}, left {button:?}"
    );
    if frame.was_pressed(Key::Escape) {
        frame.quit();
    }
}

fn main() -> runner::Result {
    let runner = Runner::new("Probe").with_size([64, 48]);
    match runner::arguments().first().and_then(|argument| argument.to_str()) {
        Some("mistake") => {
            runner.run(|gl, _| gl.draw_elements(Primitive::Points, 1, afterglow::IndexType::UnsignedByte, 0))
        }
        Some("local") => runner.run_on_own_surface(
            async |window| {
                let gl = Context::for_local_window(Rc::new(window), [64, 48], Config::default())?;
                gl.clear_color(0.0, 1.0, 0.0, 1.0);
                let redraw: runner::Redraw = Box::new(move |frame| {
                    gl.clear(ClearMask::COLOR);
                    gl.swap_buffers();
                    report(&gl, frame);
                    Ok(gl.get_error()?)
                });
                Ok(redraw)
            },
            |_| Err("it needs a window".into()),
        ),
        _ => runner.run(report),
    }
}

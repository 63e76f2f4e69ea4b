//! What each kind of work costs in bytes, draws, passes, pipelines and waits, and that saving it changes no picture.

mod among_segments;
mod copies;
mod geometry;
mod overlap;
mod pixels;
mod state;
mod textures;

use afterglow_process::{HostedDevice, device_options};
use afterglow_renderer::Counters;
use afterglow_state_tracker::objects::framebuffer::Drawable;

use crate::fragment_ops::baseline_device;
use crate::harness::{FULL, Gl};

const SIDE: u32 = 64;

/// A context in window coordinates on each kind of device. The devices are new, so they count no other test's work.
fn contexts() -> [Gl; 2] {
    let own = HostedDevice::open(device_options(afterglow_settings::get())).unwrap().device();
    [own, baseline_device()].map(|device| {
        let mut gl = Gl::on(device, Drawable::offscreen(FULL, [SIDE; 2]));
        gl.use_window_coordinates();
        gl
    })
}

/// The work that `commands` give the GPU.
fn cost(gl: &mut Gl, commands: impl FnOnce(&mut Gl)) -> Counters {
    gl.finish().unwrap();
    let before = gl.device().counters();
    commands(gl);
    let waits = gl.device().counters().waits;
    gl.finish().unwrap();
    Counters { waits, ..gl.device().counters() } - before
}

/// The cost of `frame`, once it has been drawn often enough for everything to be kept.
fn steady_cost(gl: &mut Gl, frame: impl Fn(&mut Gl)) -> Counters {
    (0..4).for_each(|_| _ = cost(gl, &frame));
    cost(gl, &frame)
}

/// The lower left corner of the `nth` pixel.
fn corner(nth: u32) -> [i32; 2] {
    [nth % SIDE, nth / SIDE].map(|coordinate| coordinate as i32)
}

fn fill_pixel(gl: &mut Gl, nth: u32) {
    let [x, y] = corner(nth).map(|coordinate| coordinate as f32);
    gl.rect(x, y, x + 1.0, y + 1.0).unwrap();
}

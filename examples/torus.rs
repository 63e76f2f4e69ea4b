//! A spinning, lit torus: the shortest way to something on the screen.

use afterglow::{Capability::*, ClearMask, runner};

pub(crate) fn main() -> runner::Result {
    runner::Runner::new("Torus").run(|gl, frame| {
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.enable_all(&[DepthTest, Lighting, Light0, ColorMaterial]);
        gl.load_perspective(45.0, 1.0, 10.0);
        gl.look_at([0, -3, 3], [0, 0, 0], [0, 0, 1]);
        gl.rotate(50.0 * frame.seconds, 1.0, 0.5, 0.0);
        gl.color([1.0, 0.5, 0.1]);
        gl.solid_torus(0.4, 1.0, 32, 64);
    })
}

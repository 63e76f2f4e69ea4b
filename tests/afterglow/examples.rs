//! The examples' pixels, off screen and in a winit window.

use std::process::Command;

use tempfile::TempDir;

use crate::support::{Picture, built, succeed};

/// A plain `cargo test` builds the examples. `cargo test --test` does not.
fn example(name: &str) -> Command {
    Command::new(built("examples").join(name))
}

fn render(name: &str) -> Picture {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("picture.png");
    succeed(example(name).arg("--png").arg(&file).env_remove("DISPLAY"));
    Picture::open(&file)
}

fn is_near(actual: [u8; 3], expected: [f32; 3]) -> bool {
    actual.into_iter().zip(expected).all(|(actual, expected)| (f32::from(actual) - 255.0 * expected).abs() <= 2.0)
}

/// A gear's face is tilted by 30 degrees from the light, and the scene's ambient light is 0.2 (section 2.14.1).
fn lit(material: [f32; 3]) -> [f32; 3] {
    material.map(|channel| channel * (0.2 + 30f32.to_radians().cos()))
}

/// Columns, rows from the top and colours that hold at any time.
fn gears_pixels() -> [(usize, usize, [f32; 3]); 4] {
    [
        (5, 5, [0.0, 0.0, 0.2]),
        (205, 243, lit([0.8, 0.2, 0.0])),
        (550, 275, lit([0.0, 0.8, 0.2])),
        (110, 140, lit([0.2, 0.4, 0.8])),
    ]
}

/// Halfway up the triangle's axis, its apex has half the weight.
const GLOW_PIXELS: [(usize, usize, [f32; 3]); 2] = [(5, 5, [0.2; 3]), (320, 240, [0.5, 0.25, 0.25])];

#[test]
fn examples_render_to_png() {
    for (name, pixels) in [("gears", &gears_pixels()[..]), ("glow", &GLOW_PIXELS)] {
        let picture = render(name);
        for &(x, y, expected) in pixels {
            assert!(is_near(picture.rgb(x, y), expected), "{name} at {x}, {y}: {:?}", picture.rgb(x, y));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn examples_draw_in_a_window() {
    use std::time::{Duration, Instant};
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

    for (name, pixels) in [("gears", &gears_pixels()[..]), ("glow", &GLOW_PIXELS)] {
        let xvfb = crate::xvfb::Xvfb::start().unwrap();
        let (server, _) = x11rb::connect(Some(xvfb.display())).unwrap();
        let shows = |&(x, y, expected): &(usize, usize, _)| {
            let image = server.get_image(ImageFormat::Z_PIXMAP, server.setup().roots[0].root, x as _, y as _, 1, 1, !0);
            let bgr = image.unwrap().reply().unwrap().data;
            is_near([bgr[2], bgr[1], bgr[0]], expected)
        };
        let mut program = example(name).env("DISPLAY", xvfb.display()).env_remove("WAYLAND_DISPLAY").spawn().unwrap();
        let (deadline, mut shown) = (Instant::now() + Duration::from_secs(60), false);
        while !shown && Instant::now() < deadline && program.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(20));
            shown = pixels.iter().all(shows);
        }
        program.kill().unwrap();
        program.wait().unwrap();
        assert!(shown, "{name} never showed its picture");
    }
}

//! The examples' pictures, against their references: off screen, on llvmpipe, and in a winit window.
//!
//! A plain `cargo test` builds the examples. `cargo test --test` does not.

use std::path::Path;

use crate::picture::{self, Driver, Picture};
use crate::support::built;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn reference(example: &str) -> Picture {
    Picture::open(&picture::reference(root(), example)).unwrap()
}

fn assert_references(driver: Driver) {
    let examples = picture::examples(root()).unwrap();
    assert!(examples.len() >= 15);
    let compare =
        |name| (name, Picture::draw(&built("examples"), name, driver).unwrap().halved().difference(&reference(name)));
    let drawable = examples.iter().map(String::as_str).filter(|name| driver.can_draw(name));
    let wrong = Vec::from_iter(drawable.map(compare).filter(|(_, it)| !it.is_small()));
    assert!(wrong.is_empty(), "{wrong:#?}\n`cargo xtask gallery` saves the pictures");
}

#[test]
fn examples_draw_their_references() {
    assert_references(Driver::Afterglow);
}

#[cfg(target_os = "linux")]
#[test]
fn llvmpipe_draws_the_same_references() {
    assert_references(Driver::Llvmpipe);
}

#[test]
fn a_small_fault_is_too_far_from_a_reference() {
    let (right, mut wrong) = (reference("gears"), reference("gears"));
    for row in wrong.pixels.chunks_mut(right.width).take(16) {
        row[..16].fill([128; 3]);
    }
    assert!(!wrong.difference(&right).is_small());
}

#[cfg(target_os = "linux")]
#[test]
fn examples_draw_in_a_window() {
    use std::process::Command;
    use std::time::{Duration, Instant};
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

    // One for each way into a window.
    for name in ["gears", "glow", "inside_wgpu"] {
        let (xvfb, reference) = (crate::xvfb::Xvfb::start().unwrap(), reference(name));
        let (server, _) = x11rb::connect(Some(xvfb.display())).unwrap();
        let screen = || {
            let image = server.get_image(ImageFormat::Z_PIXMAP, server.setup().roots[0].root, 0, 0, 640, 480, !0);
            let bytes = image.unwrap().reply().unwrap().data;
            Picture { width: 640, pixels: bytes.as_chunks().0.iter().map(|&[b, g, r, _]| [r, g, b]).collect() }
        };
        let mut command = Command::new(built("examples").join(name));
        command.arg("--still").env("DISPLAY", xvfb.display()).env_remove("WAYLAND_DISPLAY");
        let mut program = command.spawn().unwrap();
        let (deadline, mut shown) = (Instant::now() + Duration::from_secs(60), false);
        while !shown && Instant::now() < deadline && program.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(200));
            shown = screen().halved().difference(&reference).is_small();
        }
        program.kill().unwrap();
        program.wait().unwrap();
        assert!(shown, "{name} never showed its picture");
    }
}

/// The first frame of `gears` in a window, as the player's settings save it.
#[cfg(target_os = "linux")]
fn screenshot_at_scale(scale: &str) -> Picture {
    use std::process::Command;
    use std::time::{Duration, Instant};

    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("frame.png");
    let xvfb = crate::xvfb::Xvfb::start().unwrap();
    let mut command = Command::new(built("examples").join("gears"));
    command.arg("--still").env("DISPLAY", xvfb.display()).env_remove("WAYLAND_DISPLAY");
    command
        .env("AFTERGLOW_SCALE", scale)
        .env("AFTERGLOW_SCREENSHOT_FRAME", "1")
        .env("AFTERGLOW_SCREENSHOT_FILE", &file);
    let mut program = command.spawn().unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    while Picture::open(&file).is_err() && Instant::now() < deadline && program.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(100));
    }
    program.kill().unwrap();
    program.wait().unwrap();
    Picture::open(&file).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn the_players_settings_apply_to_a_rust_programs_window() {
    let plain = screenshot_at_scale("1");
    assert!(plain.halved().difference(&reference("gears")).is_small());
    assert_eq!(screenshot_at_scale("2").width, 2 * plain.width);
}

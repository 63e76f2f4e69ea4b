//! What the runner needs of a desktop. `page.rs` has the same items for a browser.

use std::ffi::OsString;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::window::WindowAttributes;

use super::{Result, RunError};

/// The command line, without the program's name.
pub fn words() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

/// Gives a new window its `size`.
pub fn placed(attributes: WindowAttributes, size: [u32; 2]) -> Result<WindowAttributes> {
    Ok(attributes.with_inner_size(PhysicalSize::<u32>::from(size)))
}

/// Runs `task` to its end.
pub fn start(task: impl Future<Output = ()>) {
    pollster::block_on(task);
}

/// Returns when the loop has ended.
pub fn run_loop(mut app: impl ApplicationHandler) -> Result {
    let advice = |error| format!("cannot open a window ({error}); `--png FILE` needs none");
    Ok(EventLoop::new().map_err(advice)?.run_app(&mut app)?)
}

/// Has nothing to do, since the run returns the error.
pub fn show_error(_: &RunError) {}

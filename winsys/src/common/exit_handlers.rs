//! `exit`, which must not find one of the renderer's threads inside the GPU's driver.
//!
//! Exit handlers run newest first, and that driver's compiler adds its own as it first needs each of its globals. So
//! ours has to be added after those.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use afterglow_process::HostedDevice;
use afterglow_renderer::{Clear, Device, Format, Recorder, Rect, Target, TextureDescription};

use super::process::{guard, hosted_device};

/// The frames that the device has shown.
static FRAMES: AtomicU64 = AtomicU64::new(0);

/// Adds the handlers for a device that has just been opened.
pub fn protect(device: &Arc<Device>) {
    // lavapipe makes LLVM's globals in its first draw, on a thread of its own. Part of a clear is a draw.
    if let Ok(texture) = device.create_texture(&TextureDescription::flat(Format::Rgba8, [2, 1])) {
        let part = Clear { scissor: Some(Rect::sized([1, 1])), ..Clear::color([1.0; 4]) };
        let mut recorder = Recorder::new(device.clone());
        recorder.clear(&Target::of(&texture.image(0, 0)), &part);
        recorder.finish();
    }
    FRAMES.store(0, Ordering::Relaxed);
    // SAFETY: the library is never unloaded, so the handlers last.
    unsafe { libc::atexit(outlive_driver) };
}

/// Adds a handler at each early frame, and then ever more rarely, for the globals that other shaders need.
pub fn note_frame() {
    let frame = FRAMES.fetch_add(1, Ordering::Relaxed);
    if frame < 16 || frame.is_power_of_two() {
        // SAFETY: the library is never unloaded, so the handler lasts.
        unsafe { libc::atexit(prepare_for_exit) };
    }
}

extern "C" fn prepare_for_exit() {
    guard(|| hosted_device().map(HostedDevice::prepare_for_exit));
}

/// The oldest handler, so the driver's own come next.
extern "C" fn outlive_driver() {
    guard(|| hosted_device().map(HostedDevice::outlive_driver));
    #[cfg(target_os = "linux")]
    guard(super::fork_handlers::spare_parents_device);
}

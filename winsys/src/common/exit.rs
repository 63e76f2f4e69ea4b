//! `exit` on a thread that has never drawn, which must wait for the GPU's driver before it destroys it.
//!
//! Exit handlers run newest first, and that driver's compiler adds its own as it first needs each of its globals. So
//! ours has to be added after those.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use afterglow_renderer::{Clear, Device, Format, Recorder, Rect, Target, TextureDescription};

use super::process::{device, guard};

/// Adds the handler for a device that has just been opened.
pub fn protect(device: &Arc<Device>) {
    // lavapipe makes LLVM's globals in its first draw, on a thread of its own. Part of a clear is a draw.
    if device.info().is_software
        && let Ok(texture) = device.create_texture(&TextureDescription::flat(Format::Rgba8, [2, 1]))
    {
        let part = Clear { scissor: Some(Rect::sized([1, 1])), ..Clear::color([1.0; 4]) };
        let mut recorder = Recorder::new(device.clone());
        recorder.clear(&Target::of(&texture.image(0, 0)), &part);
        recorder.finish();
    }
    add_handler();
}

/// Adds the handler again at each early frame, and then ever more rarely, for the globals that other shaders need.
pub fn note_frame() {
    static FRAMES: AtomicU64 = AtomicU64::new(0);
    let frame = FRAMES.fetch_add(1, Ordering::Relaxed);
    if frame < 16 || frame.is_power_of_two() {
        add_handler();
    }
}

fn add_handler() {
    extern "C" fn prepare() {
        guard(|| device().inspect(|device| device.prepare_for_exit()));
    }
    // SAFETY: the library is never unloaded, so the handler lasts.
    unsafe { libc::atexit(prepare) };
}

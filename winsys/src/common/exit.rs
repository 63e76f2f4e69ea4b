//! `exit` and `fork`, neither of which may find one of the renderer's threads inside the GPU's driver.
//!
//! Exit handlers run newest first, and that driver's compiler adds its own as it first needs each of its globals. So
//! ours has to be added after those.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use afterglow_renderer::{Clear, Device, Format, Recorder, Rect, Target, TextureDescription};

use super::process::{device, guard};

thread_local!(static DRAWS: Cell<bool> = const { Cell::new(false) });

/// Adds the handlers for a device that has just been opened.
pub fn protect(device: &Arc<Device>) {
    // lavapipe makes LLVM's globals in its first draw, on a thread of its own. Part of a clear is a draw.
    if let Ok(texture) = device.create_texture(&TextureDescription::flat(Format::Rgba8, [2, 1])) {
        let part = Clear { scissor: Some(Rect::sized([1, 1])), ..Clear::color([1.0; 4]) };
        let mut recorder = Recorder::new(device.clone());
        recorder.clear(&Target::of(&texture.image(0, 0)), &part);
        recorder.finish();
    }
    // SAFETY: the library is never unloaded, so the handlers last.
    unsafe {
        libc::atexit(outlive_driver);
        libc::pthread_atfork(Some(prepare_for_fork), None, Some(leave_context));
    }
}

/// Notes that this thread has bound a context.
pub fn note_thread() {
    DRAWS.set(true);
}

/// Adds a handler at each early frame, and then ever more rarely, for the globals that other shaders need.
pub fn note_frame() {
    static FRAMES: AtomicU64 = AtomicU64::new(0);
    let frame = FRAMES.fetch_add(1, Ordering::Relaxed);
    if frame < 16 || frame.is_power_of_two() {
        // SAFETY: the library is never unloaded, so the handler lasts.
        unsafe { libc::atexit(prepare_for_exit) };
    }
}

extern "C" fn prepare_for_exit() {
    guard(|| device().inspect(|device| device.prepare_for_exit()));
}

/// The oldest handler, so the driver's own come next.
extern "C" fn outlive_driver() {
    guard(|| device().inspect(|device| device.outlive_driver()));
}

/// The driver's exit handlers run in the child too, and would wait for ever for a lock that a worker held.
extern "C" fn prepare_for_fork() {
    // On any other thread this may be a crash reporter, and the wait might be for the thread that has crashed.
    if DRAWS.get() {
        guard(|| device().inspect(|device| device.rest()));
    }
}

/// Even a dropped draw can start the compiler's thread, after which Mesa's exit handlers crash the child.
extern "C" fn leave_context() {
    // SAFETY: there is no pointer to keep valid.
    unsafe { afterglow_gl_api::set_current(None) };
}

//! Explains why a program that calls this library's OpenGL draws nothing, when its context is another driver's.

use std::ffi::CStr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::is_programs_opengl;
use super::library::{EGL, GLX, Library};
use crate::common::handles::Handle;
use crate::common::process::{guard, start_log};
use crate::common::{context, system_driver};

/// Each library that can make a context current, and its function that returns that context. The last is for a system
/// without glvnd.
const WINDOW_SYSTEMS: [(&CStr, &CStr); 4] = [
    (GLX, c"glXGetCurrentContext"),
    (EGL, c"eglGetCurrentContext"),
    (c"libOSMesa.so.8", c"OSMesaGetCurrentContext"),
    (c"libGL.so.1", c"glXGetCurrentContext"),
];

/// How many more calls are looked into. That is slow, and some programs make a great many calls without a context.
static CHECKS_LEFT: AtomicU32 = AtomicU32::new(256);

/// `caller` is an OpenGL function, or a plug-in that is loading. It has reached Afterglow, perhaps without a context.
pub fn explain(caller: &'static str) {
    // A signal handler finds no context while Afterglow is using the thread's.
    if context::is_interrupting() || context::current().is_some() {
        return;
    }
    if CHECKS_LEFT.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err() {
        return;
    }
    guard(|| {
        let Some((library, _)) = WINDOW_SYSTEMS.into_iter().find(has_current_context) else { return };
        if CHECKS_LEFT.swap(0, Relaxed) > 0 {
            start_log();
            let library = library.to_string_lossy();
            log::error!("{caller} reached Afterglow, but {library} has another driver's context: {}", cause());
        }
    });
}

fn has_current_context(&(library, getter): &(&CStr, &CStr)) -> bool {
    // SAFETY: each of the functions has this type.
    let getter =
        Library::find(library).and_then(|found| unsafe { found.function::<extern "C" fn() -> Handle>(getter) });
    getter.is_some_and(|current_context| !current_context().is_null())
}

fn cause() -> &'static str {
    if system_driver::is_chosen() {
        "`system-driver` is set, which a program that is linked to Afterglow cannot follow"
    } else if crate::capi::has_contexts() {
        "the program has contexts from afterglow.h, and none of them is current"
    } else if is_programs_opengl() {
        "that driver was chosen without Afterglow. Link the executable itself to Afterglow, or start it with \
         `afterglow run`"
    } else {
        "Afterglow was loaded after the program started. Link the executable itself to it, or start that with \
         `afterglow run`"
    }
}

//! Being the OpenGL of a program that links the library, or that loads it under the name of the system's.
//!
//! Such a program calls the library's OpenGL functions directly. But its toolkit makes the context through the system's
//! `libGL.so.1` or `libEGL.so.1`, which it opens by name, and its loader may look functions up there. Those libraries are
//! glvnd's. So the library makes itself glvnd's vendor, and both ways then lead to the same context.
//!
//! | Module | Job |
//! |---|---|
//! | This file | Decides whether the program means Afterglow to be its OpenGL |
//! | `vendor` | Has glvnd choose this library, in this process only |
//! | `glx` | Exports GLX's functions, as `libGL.so.1` does |
//! | `dispatch` | Tells glvnd of the contexts that were not made through it |
//! | `glew` | Lets GLEW start in those contexts |
//! | `stray` | Explains calls that reach Afterglow while another driver's context is current |
//! | `library` | Other libraries' functions and imports |

pub mod dispatch;
mod glew;
mod glx;
mod library;
mod stray;
mod vendor;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::common::process::{guard, start_log};
use library::Owner;

/// The starts of the file names under which the library stands in for another.
const BORROWED_NAMES: [&str; 3] = ["libGL.so", "libOpenGL.so", "libOSMesa.so"];
/// The start of its own file's name. glvnd loads it by another, and needs none of this module.
const OWN_NAME: &str = "libafterglow.so";

static IS_PROGRAMS_OPENGL: AtomicBool = AtomicBool::new(false);

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = start;

/// It must not read the settings, since the program may yet set their variables.
extern "C" fn start() {
    guard(|| {
        let name = library::own_file_name();
        let is_stand_in = BORROWED_NAMES.iter().any(|borrowed| name.starts_with(borrowed));
        if is_stand_in || name.starts_with(OWN_NAME) {
            afterglow_gl_api::on_call_without_context(stray::explain);
        }
        // A library that `dlopen` is still loading is not in the global scope yet.
        if is_stand_in || library::owner(c"afterglow_make_current") == Some(Owner::This) {
            take_over();
        }
    });
}

/// Called as it loads by each program or plug-in that was linked with `-lafterglow` (`winsys/package/keep.c`).
///
/// A game's renderer is often a plug-in, and means Afterglow to draw in the toolkit's contexts. But a plug-in that uses
/// `afterglow.h` makes its own, and its host may need the system's driver.
#[unsafe(no_mangle)]
extern "C" fn __afterglow_linked() {
    guard(|| {
        if !is_programs_opengl() && !library::is_imported("afterglow_make_current") {
            take_over();
            stray::explain("a plug-in");
        }
    });
}

/// Whether the library has taken the place of the system's OpenGL in this process.
pub fn is_programs_opengl() -> bool {
    IS_PROGRAMS_OPENGL.load(Relaxed)
}

fn take_over() {
    if !IS_PROGRAMS_OPENGL.swap(true, Relaxed) {
        vendor::claim();
        glew::redirect_shared_library();
        // glvnd has no part in OSMesa, so only the loader's order decides whose functions the program gets.
        if library::owner(c"OSMesaCreateContext") == Some(Owner::Another) {
            start_log();
            log::warn!(
                "the system's libOSMesa is linked ahead of Afterglow, and will draw in its place. Drop -lOSMesa"
            );
        }
    }
}

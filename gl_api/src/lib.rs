//! Afterglow's C entry points, generated from the Khronos registry.
//!
//! An entry point finds the thread's context, converts its arguments and calls the state tracker's method of the same
//! name: `glDepthFunc` is `Context::depth_func`, and all thirty-two `glColor*` are `Context::color`.
//!
//! | Module | Job |
//! |---|---|
//! | `build/` | Writes the entry points. `entry.rs` has the rules for names and arguments. |
//! | `current` | The thread's context, and the guard that keeps errors and panics out of C |
//! | `convert` | C's numbers and pointers as typed values, chosen by the type that the method takes |
//! | `calls` | The commands whose pointers follow no general rule. One there hides the context's of its name. |
//! | `es` | What OpenGL ES converts differently: `GLfixed`, and its fewer enumerants |
//! | `extension_functions` | The functions of each extension, for a player who hides or adds one |
//! | `x86_abi` | Surviving the program's floating-point modes, and the stack of an old 32-bit one |
//!
//! A command that several APIs have has one address. It asks whether the thread's context is OpenGL ES only once it has
//! found that it is not OpenGL, so OpenGL pays nothing for the others.

mod calls;
mod convert;
mod current;
mod es;
mod extension_functions;
mod x86_abi;

use std::ffi::c_void;
use std::ptr::NonNull;

pub use current::{current, current_profile, on_call_without_context, set_current};
pub use extension_functions::{ExtensionFunction, extension_functions};
pub use x86_abi::with_default_modes;

include!(concat!(env!("OUT_DIR"), "/exports.rs"));

#[doc(hidden)]
#[allow(non_snake_case, unused, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated")]
pub mod entry_points {
    use std::ffi::{CStr, c_char, c_void};

    use afterglow_state_tracker::{Enumerant, Number, Profile};

    pub use crate::calls::DebugProc;
    use crate::convert::*;
    use crate::current::{enter, foreign};
    use crate::x86_abi::Work;

    include!(concat!(env!("OUT_DIR"), "/entry_points.rs"));
}

#[allow(non_snake_case, unused, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated")]
mod es1_entry_points {
    use crate::es::prelude::*;

    include!(concat!(env!("OUT_DIR"), "/es1_entry_points.rs"));
}

#[allow(non_snake_case, unused, clippy::all, clippy::undocumented_unsafe_blocks, reason = "generated")]
mod es2_entry_points {
    use crate::es::prelude::*;

    include!(concat!(env!("OUT_DIR"), "/es2_entry_points.rs"));
}

/// The entry point of OpenGL or of OpenGL ES called `name`, for a window system that offers both.
pub fn proc_address_with_es(name: &str) -> Option<NonNull<c_void>> {
    let lookups = [entry_points::lookup, es1_entry_points::lookup, es2_entry_points::lookup];
    lookups.into_iter().find_map(|lookup| NonNull::new(lookup(name)))
}

/// The entry point of OpenGL called `name`, if Afterglow has it.
pub fn proc_address(name: &str) -> Option<NonNull<c_void>> {
    NonNull::new(entry_points::lookup(name))
}

//! Stand-ins for the functions that Afterglow lacks, which return 0 and tell the log when a program calls one.
//!
//! glvnd never refuses a program a function, and asks its vendor for every name that it knows, whether or not the
//! program wants it. So only a call shows what the program is missing. glvnd's own stand-in will not do: it returns
//! whatever is in the register, which the program then takes for a string or an object.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::ffi::ProcAddress;
use super::{functions, version};

/// The caller removes its own arguments, so this can stand for any function. No GL function returns a wider integer.
type StandIn = extern "C" fn() -> u64;

/// A program that is written for OpenGL 3, and takes any context that it gets, soon calls one of these.
const SIGNS_OF_OPENGL_3: [&str; 6] = [
    "glGetStringi",
    "glBindFragDataLocation",
    "glBindBufferBase",
    "glGenSamplers",
    "glTexStorage2D",
    "glCreateBuffers",
];

const ROW: usize = 16;
/// Khronos's registry has under 3,400 functions, and Afterglow about 1,000 of them.
static STAND_INS: [[[StandIn; ROW]; ROW]; 12] = {
    macro_rules! row {
        ($a:literal $b:literal: $($c:literal)*) => { [$(stand_in::<{ ($a * ROW + $b) * ROW + $c }>),*] };
    }
    macro_rules! plane {
        ($a:literal: $($b:literal)*) => { [$(row!($a $b: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*] };
    }
    macro_rules! planes {
        ($($a:literal)*) => { [$(plane!($a: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*] };
    }
    planes!(0 1 2 3 4 5 6 7 8 9 10 11)
};

/// What each stand-in stands for.
static NAMES: Mutex<Vec<String>> = Mutex::new(Vec::new());
static CALLED: [AtomicBool; STAND_INS.len() * ROW * ROW] = [const { AtomicBool::new(false) }; _];

extern "C" fn stand_in<const NTH: usize>() -> u64 {
    called(NTH)
}

#[inline(never)]
fn called(nth: usize) -> u64 {
    if !CALLED[nth].swap(true, Ordering::Relaxed) {
        match NAMES.lock()[nth].as_str() {
            name if SIGNS_OF_OPENGL_3.contains(&name) => version::warn_of_need(&format!("calls OpenGL 3's {name}")),
            name if functions::is_hidden(name) => log::info!("{name} is called, but `hide-extensions` hides it"),
            name => log::info!("{name} is called, but Afterglow does not have it"),
        }
    }
    0
}

/// Stands for any function whose call the log is not to mention.
extern "C" fn nameless() -> u64 {
    0
}

/// The OpenGL function to give glvnd, or its stand-in.
pub fn for_glvnd(name: &str) -> ProcAddress {
    if let Some(function) = functions::address_with_es(name) {
        return function;
    }
    // glvnd asks for the window system's optional functions in the same way, and must learn of their absence.
    if !name.starts_with("gl") || name.starts_with("glX") {
        return std::ptr::null();
    }
    if !log::log_enabled!(log::Level::Info) && !SIGNS_OF_OPENGL_3.contains(&name) {
        return nameless as ProcAddress;
    }
    let mut names = NAMES.lock();
    let nth = names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    });
    STAND_INS.as_flattened().as_flattened().get(nth).copied().unwrap_or(nameless) as ProcAddress
}

/// Null, for a function that the program itself has asked for. That is harmless: loaders ask for all that they know.
pub fn asked_for(name: &str) -> ProcAddress {
    log::debug!("{name} is asked for, but Afterglow does not have it");
    std::ptr::null()
}

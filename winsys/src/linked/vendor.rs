//! Has glvnd choose this library as its vendor.
//!
//! glvnd takes the choice only from environment variables. Setting those would pass it on to every program that this one
//! starts, and GLX's variable can only name a file that the loader's search must then find. So glvnd's own calls of
//! `getenv` and `dlopen` are answered instead. The environment stays as it is, and the library needs no other file.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{FromRawFd, IntoRawFd};
use std::os::unix::ffi::OsStrExt;
use std::sync::{Once, OnceLock};

use afterglow_process::glvnd;

use super::dispatch;
use super::library::{EGL, GLX, Imports, Library};
use crate::capi;
use crate::common::ffi::{Name, ProcAddress};
use crate::common::process::{guard, start_log};
use crate::common::system_driver;

const VENDOR: &CStr = c"afterglow";
/// The file that glvnd opens for that vendor.
const VENDORS_FILE: &str = "libGLX_afterglow.so.0";
/// The loader finds a loaded library by this name, whatever its file is called.
const SONAME: &CStr = c"libafterglow.so.0";

/// Loads glvnd's libraries before any toolkit does, and prepares them to choose Afterglow when they are first used.
pub fn claim() {
    redirect(GLX, &[("dlopen", open_for_glx as ProcAddress), ("getenv", variable_for_glx as ProcAddress)]);
    redirect(EGL, &[("getenv", variable_for_egl as ProcAddress)]);
}

/// A system that lacks the library cannot make a context with it either, so that needs no warning.
fn redirect(library: &CStr, replacements: &[(&str, ProcAddress)]) {
    let name = library.to_string_lossy();
    let Some(imports) = Library::open(library).and_then(|_| Imports::of(&name)) else { return };
    // SAFETY: each replacement has the type of the C library's function, to which it passes all but glvnd's choice.
    let redirect = |&(function, replacement): &(&str, ProcAddress)| unsafe { imports.redirect(function, replacement) };
    if let Err(error) = replacements.iter().try_for_each(redirect) {
        start_log();
        log::warn!("{name} will use the system's driver, because {error}. Start the program with `afterglow run`");
    }
}

unsafe extern "C" fn open_for_glx(file: Name, flags: c_int) -> *mut c_void {
    let file = if file.as_str() == VENDORS_FILE { SONAME.as_ptr() } else { file.as_ptr() };
    // SAFETY: the arguments are glvnd's own, but for a name that is terminated too.
    unsafe { libc::dlopen(file, flags) }
}

/// glvnd asks whenever a display's screen is first used.
unsafe extern "C" fn variable_for_glx(name: Name) -> *const c_char {
    let names_vendor =
        name.as_str() == "__GLX_VENDOR_LIBRARY_NAME" || name.as_str().starts_with("__GLX_FORCE_VENDOR_LIBRARY_");
    if names_vendor && guard(serves_glx) == Some(true) {
        return VENDOR.as_ptr();
    }
    // SAFETY: the name is glvnd's own.
    unsafe { libc::getenv(name.as_ptr()) }
}

/// A port to `afterglow.h` may let a toolkit draw something else, as `SDL_Renderer` does. It does not expect the toolkit's
/// context to take the place of its own, which it would if both were Afterglow's.
fn serves_glx() -> bool {
    static WARNING: Once = Once::new();
    start_log();
    if system_driver::is_chosen() {
        return false;
    }
    let is_selected =
        std::env::var_os("__GLX_VENDOR_LIBRARY_NAME").is_some_and(|name| name.as_bytes() == VENDOR.to_bytes());
    if is_selected || !capi::has_contexts() {
        return true;
    }
    WARNING
        .call_once(|| log::warn!("the program has a context from afterglow.h, so GLX is left to the system's driver"));
    dispatch::stop();
    false
}

/// glvnd asks once, when EGL is first used.
unsafe extern "C" fn variable_for_egl(name: Name) -> *const c_char {
    if name.as_str() == glvnd::EGL_MANIFESTS
        && let Some(Some(manifests)) = guard(egl_manifests)
    {
        return manifests.as_ptr();
    }
    // SAFETY: the name is glvnd's own.
    unsafe { libc::getenv(name.as_ptr()) }
}

/// The list of vendors for EGL, unless that is left to the system.
fn egl_manifests() -> Option<&'static CStr> {
    static MANIFESTS: OnceLock<Option<CString>> = OnceLock::new();
    start_log();
    if system_driver::is_chosen() {
        return None;
    }
    let list = || {
        let own = own_manifest().inspect_err(|error| log::warn!("EGL will use the system's driver: {error}")).ok()?;
        let manifests = std::env::join_paths([own.into()].into_iter().chain(glvnd::nvidia_manifest())).ok()?;
        CString::new(manifests.as_bytes()).ok()
    };
    MANIFESTS.get_or_init(list).as_deref()
}

/// The path of a manifest that names this library. It is in memory, so it needs no folder and leaves nothing behind.
fn own_manifest() -> io::Result<String> {
    // SAFETY: the name is terminated.
    let descriptor = unsafe { libc::memfd_create(c"afterglow-egl".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the descriptor is open, and nothing else owns it.
    let mut file = unsafe { File::from_raw_fd(descriptor) };
    file.write_all(&glvnd::egl_manifest(SONAME.to_bytes()))?;
    let path = format!("/proc/self/fd/{}", file.into_raw_fd());
    std::fs::metadata(&path).map_err(|error| io::Error::other(format!("cannot read {path}: {error}")))?;
    Ok(path)
}

//! The extension functions that glvnd has no stub for. A vendor supplies one, which finds the display's own vendor.

use std::ffi::c_int;
use std::ptr;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use super::consts::*;
use super::{Boolean, GLVND};
use crate::common::ffi::{Name, ProcAddress, proc_table};
use crate::common::handles::Handle;

type SwapWithDamage = extern "C" fn(Handle, Handle, *const i32, i32) -> Boolean;

/// The numbers by which glvnd knows the two spellings.
static EXT_INDEX: AtomicI32 = AtomicI32::new(-1);
static KHR_INDEX: AtomicI32 = AtomicI32::new(-1);

pub extern "C" fn address(name: Name) -> ProcAddress {
    let stub = proc_table! { name.as_str();
        "eglSwapBuffersWithDamageEXT" => swap_with_damage_ext,
        "eglSwapBuffersWithDamageKHR" => swap_with_damage_khr,
    };
    stub.unwrap_or(ptr::null())
}

pub extern "C" fn set_index(name: Name, index: c_int) {
    match name.as_str() {
        "eglSwapBuffersWithDamageEXT" => EXT_INDEX.store(index, Relaxed),
        "eglSwapBuffersWithDamageKHR" => KHR_INDEX.store(index, Relaxed),
        _ => {}
    }
}

extern "C" fn swap_with_damage_ext(display: Handle, surface: Handle, rects: *const i32, count: i32) -> Boolean {
    vendors_swap(display, &EXT_INDEX).map_or(0, |swap| swap(display, surface, rects, count))
}

extern "C" fn swap_with_damage_khr(display: Handle, surface: Handle, rects: *const i32, count: i32) -> Boolean {
    vendors_swap(display, &KHR_INDEX).map_or(0, |swap| swap(display, surface, rects, count))
}

/// The function of the display's vendor, which `eglGetError` then asks for the error. Without one, this sets the error.
fn vendors_swap(display: Handle, index: &AtomicI32) -> Option<SwapWithDamage> {
    let glvnd = GLVND.get()?;
    (glvnd.thread_init)();
    let vendor = (glvnd.get_vendor_from_display)(display);
    let function =
        if vendor.is_null() { ptr::null() } else { (glvnd.fetch_dispatch_entry)(vendor, index.load(Relaxed)) };
    if function.is_null() {
        (glvnd.set_egl_error)(EGL_BAD_DISPLAY);
        return None;
    }
    (glvnd.set_last_vendor)(vendor);
    // SAFETY: the index is that of a spelling of `eglSwapBuffersWithDamage`, which has this signature.
    Some(unsafe { std::mem::transmute::<ProcAddress, SwapWithDamage>(function) })
}

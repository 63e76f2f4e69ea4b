//! Swapping a window's buffers, and how often (`WGL_EXT_swap_control` and `WGL_EXT_swap_control_tear`).

use std::ffi::c_int;
use std::sync::Arc;

use afterglow_present::SwapInterval;
use windows_sys::Win32::Foundation::ERROR_DC_NOT_FOUND;
use windows_sys::Win32::Graphics::Gdi::{HDC, WGLSWAP};
use windows_sys::core::BOOL;

use super::consts::WGL_SWAP_MAIN_PLANE;
use super::context::wglGetCurrentDC;
use super::error::{Error, Result, attempt, call};
use super::window;
use crate::common::context;
use crate::common::surface::Surface;

#[unsafe(no_mangle)]
extern "system" fn wglSwapBuffers(dc: HDC) -> BOOL {
    // Programs release a device context once a context is current in it, and still swap with it.
    let still_current =
        |error| current().ok().filter(|surface| dc == wglGetCurrentDC() && window::is_alive(surface)).ok_or(error);
    attempt("wglSwapBuffers", || {
        let surface = window::surface(dc).or_else(still_current)?;
        surface.swap_buffers();
        window::enlarge_if_due(&surface);
        Ok(())
    })
}

/// There is only the main plane.
#[unsafe(no_mangle)]
extern "system" fn wglSwapLayerBuffers(dc: HDC, planes: c_int) -> BOOL {
    if planes & WGL_SWAP_MAIN_PLANE == 0 { true.into() } else { wglSwapBuffers(dc) }
}

/// Returns a bit for each window that was swapped.
#[unsafe(no_mangle)]
unsafe extern "system" fn wglSwapMultipleBuffers(count: u32, swaps: *const WGLSWAP) -> u32 {
    // SAFETY: the caller passes `count` of them.
    let swapped = |&index: &u32| !swaps.is_null() && wglSwapBuffers(unsafe { (*swaps.add(index as usize)).hdc }) != 0;
    (0..count.min(u32::BITS)).filter(swapped).map(|index| 1u32 << index).sum()
}

fn current() -> Result<Arc<Surface>> {
    context::current_surfaces().map(|surfaces| surfaces.draw).ok_or(Error(ERROR_DC_NOT_FOUND, "no context is current"))
}

/// `wglSwapIntervalEXT`
pub extern "system" fn set_interval(frames: c_int) -> BOOL {
    attempt("wglSwapIntervalEXT", || current().map(|surface| surface.set_swap_interval(SwapInterval::signed(frames))))
}

/// `wglGetSwapIntervalEXT`
pub extern "system" fn interval() -> c_int {
    call("wglGetSwapIntervalEXT", || {
        let interval = current()?.swap_interval();
        let refreshes = interval.refreshes().cast_signed();
        Ok(if interval.late_swaps_tear() { -refreshes } else { refreshes })
    })
}

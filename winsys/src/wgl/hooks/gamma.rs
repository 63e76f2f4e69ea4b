//! A game's gamma ramp, by GDI's two functions and by those of `WGL_3DFX_gamma_control`, which take the same arguments.

use afterglow_present::GammaRamp;
use windows_sys::Win32::Graphics::Gdi::HDC;
use windows_sys::Win32::UI::ColorSystem::{GetDeviceGammaRamp, SetDeviceGammaRamp};
use windows_sys::core::BOOL;

use super::emulate;
use crate::common::desktop;

type Entries = [[u16; GammaRamp::LEVELS]; 3];

/// Any device context will do. Quake III reads the ramp through the desktop's, and sets it through its window's.
///
/// # Safety
/// `entries` is null, or has room for a ramp.
pub unsafe extern "system" fn get_ramp(dc: HDC, entries: *mut Entries) -> BOOL {
    let ramp = emulate(|| desktop::emulates_gamma().then(|| desktop::gamma_ramp().unwrap_or_default()));
    // SAFETY: by this function's contract.
    unsafe {
        let Some(ramp) = ramp.filter(|_| !entries.is_null()) else { return GetDeviceGammaRamp(dc, entries.cast()) };
        entries.write_unaligned(ramp.0);
    }
    true.into()
}

/// # Safety
/// `entries` is null, or points to a ramp.
pub unsafe extern "system" fn set_ramp(dc: HDC, entries: *const Entries) -> BOOL {
    // SAFETY: by this function's contract.
    unsafe {
        let keep = || desktop::set_gamma_ramp(GammaRamp(entries.read_unaligned()));
        let kept = emulate(|| (desktop::emulates_gamma() && !entries.is_null()).then(keep));
        if kept.is_some() { true.into() } else { SetDeviceGammaRamp(dc, entries.cast()) }
    }
}

//! Display modes: listing them, changing to one, and the screen's size afterwards.

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use afterglow_renderer::Rect;
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::Win32::UI::WindowsAndMessaging::{GetSystemMetrics, SM_CXSCREEN, SM_CYSCREEN};
use windows_sys::core::BOOL;

use super::emulate;
use crate::common::desktop::{self, EmulatedMode, ModeChange, USUAL_RATE};
use crate::wgl::enlarge;

/// The depths at which an added mode is listed. The picture has 32 bits a pixel in either.
const DEPTHS: [u32; 2] = [16, 32];

/// Whether the system has a change of mode to undo. A game may go from a real mode to an emulated one.
static HAS_REAL_CHANGE: AtomicBool = AtomicBool::new(false);

/// The fields of a `DEVMODE` that Afterglow uses.
#[derive(Clone, Copy)]
pub struct Mode {
    fields: DEVMODE_FIELD_FLAGS,
    size: [u32; 2],
    depth: u32,
    rate: u32,
}

/// One of the two forms in which Windows has each function that takes text.
///
/// The pointers are as the system's function of that form wants them.
pub trait Text {
    type Char;
    type Settings: Default;

    unsafe fn read(settings: *const Self::Settings) -> Mode;
    unsafe fn write(settings: *mut Self::Settings, mode: Mode);
    /// Where the monitor of the current settings is on the desktop.
    fn position(settings: &Self::Settings) -> [i32; 2];
    unsafe fn enumerate(device: *const Self::Char, index: u32, out: *mut Self::Settings, flags: u32) -> BOOL;
    unsafe fn change(
        device: *const Self::Char,
        settings: *const Self::Settings,
        flags: u32,
        more: *const c_void,
    ) -> i32;
    unsafe fn monitor_info(monitor: HMONITOR, out: *mut MONITORINFO) -> BOOL;
}

macro_rules! text_form {
    ($name:ident: $char:ty, $settings:ty, $enumerate:ident, $change:ident, $monitor_info:ident) => {
        pub struct $name;

        // An old game's structure ends before today's does, so only single fields are touched.
        impl Text for $name {
            type Char = $char;
            type Settings = $settings;

            unsafe fn read(settings: *const $settings) -> Mode {
                // SAFETY: every version of the structure has these fields.
                unsafe {
                    let size = [(*settings).dmPelsWidth, (*settings).dmPelsHeight];
                    Mode {
                        fields: (*settings).dmFields,
                        size,
                        depth: (*settings).dmBitsPerPel,
                        rate: (*settings).dmDisplayFrequency,
                    }
                }
            }

            unsafe fn write(settings: *mut $settings, mode: Mode) {
                // SAFETY: as for `read`.
                unsafe {
                    [(*settings).dmPelsWidth, (*settings).dmPelsHeight] = mode.size;
                    (*settings).dmBitsPerPel = mode.depth;
                    (*settings).dmDisplayFrequency = mode.rate;
                }
            }

            fn position(settings: &$settings) -> [i32; 2] {
                // SAFETY: the fields of the union are plain numbers.
                let position = unsafe { settings.Anonymous1.Anonymous2.dmPosition };
                [position.x, position.y]
            }

            unsafe fn enumerate(device: *const $char, index: u32, out: *mut $settings, flags: u32) -> BOOL {
                // SAFETY: by the trait's contract.
                unsafe { $enumerate(device, index, out, flags) }
            }

            unsafe fn change(device: *const $char, settings: *const $settings, flags: u32, more: *const c_void) -> i32 {
                // SAFETY: by the trait's contract.
                unsafe { $change(device, settings, ptr::null_mut(), flags, more) }
            }

            unsafe fn monitor_info(monitor: HMONITOR, out: *mut MONITORINFO) -> BOOL {
                // SAFETY: by the trait's contract.
                unsafe { $monitor_info(monitor, out) }
            }
        }
    };
}

text_form!(Ansi: u8, DEVMODEA, EnumDisplaySettingsExA, ChangeDisplaySettingsExA, GetMonitorInfoA);
text_form!(Wide: u16, DEVMODEW, EnumDisplaySettingsExW, ChangeDisplaySettingsExW, GetMonitorInfoW);

/// A display, as the system has it.
struct Display {
    monitor: Rect,
    modes: Vec<Mode>,
}

impl Display {
    /// # Safety
    /// `device` is null or a terminated name.
    unsafe fn find<T: Text>(device: *const T::Char, flags: u32) -> Option<Self> {
        let settings = |index| {
            let mut settings = T::Settings::default();
            // SAFETY: by this function's contract, and the structure is whole.
            (unsafe { T::enumerate(device, index, &mut settings, flags) } != 0).then_some(settings)
        };
        // SAFETY: the structure is whole.
        let mode_of = |settings: T::Settings| unsafe { T::read(&settings) };
        let current = settings(ENUM_CURRENT_SETTINGS)?;
        let [x, y] = T::position(&current);
        let [width, height] = mode_of(current).size;
        Some(Self { monitor: Rect::new(x, y, width, height), modes: (0..).map_while(settings).map(mode_of).collect() })
    }

    fn added_modes(&self) -> Vec<Mode> {
        let real = Vec::from_iter(self.modes.iter().map(|mode| mode.size));
        let at_each_depth = |size| DEPTHS.map(|depth| Mode { fields: 0, size, depth, rate: USUAL_RATE.into() });
        desktop::missing_modes(&real, self.monitor.size()).flat_map(at_each_depth).collect()
    }

    /// Games ask for 16 bits a pixel and for rates that no monitor has today.
    fn has(&self, wanted: Mode) -> bool {
        let is_free = |field, value| wanted.fields & field == 0 || value <= 1;
        self.modes.iter().any(|mode| {
            mode.size == wanted.size
                && (is_free(DM_BITSPERPEL, wanted.depth) || mode.depth == wanted.depth)
                && (is_free(DM_DISPLAYFREQUENCY, wanted.rate) || mode.rate == wanted.rate)
        })
    }
}

pub unsafe extern "system" fn enumerate_settings<T: Text>(
    device: *const T::Char,
    index: u32,
    out: *mut T::Settings,
) -> BOOL {
    // SAFETY: the caller keeps the system's contract.
    unsafe { enumerate_settings_ex::<T>(device, index, out, 0) }
}

pub unsafe extern "system" fn enumerate_settings_ex<T: Text>(
    device: *const T::Char,
    index: u32,
    out: *mut T::Settings,
    flags: u32,
) -> BOOL {
    // SAFETY: the caller keeps the system's contract.
    unsafe {
        if T::enumerate(device, index, out, flags) != 0 {
            let current = desktop::emulated_mode().filter(|_| index == ENUM_CURRENT_SETTINGS);
            if let Some(current) = current.filter(|mode| mode.monitor.size() == T::read(out).size) {
                T::write(out, Mode { size: current.size, ..T::read(out) });
            }
            return true.into();
        }
        let added = emulate(|| {
            let display = Display::find::<T>(device, flags)?;
            display.added_modes().get((index as usize).checked_sub(display.modes.len())?).copied()
        });
        // The first mode gives the other fields.
        let Some(added) = added.filter(|_| T::enumerate(device, 0, out, flags) != 0) else { return false.into() };
        T::write(out, added);
        true.into()
    }
}

pub unsafe extern "system" fn change_settings<T: Text>(settings: *const T::Settings, flags: u32) -> i32 {
    // SAFETY: the caller keeps the system's contract.
    unsafe { change_settings_ex::<T>(ptr::null(), settings, ptr::null_mut(), flags, ptr::null()) }
}

pub unsafe extern "system" fn change_settings_ex<T: Text>(
    device: *const T::Char,
    settings: *const T::Settings,
    _reserved: HWND,
    flags: u32,
    more: *const c_void,
) -> i32 {
    // SAFETY: the caller keeps the system's contract.
    let change = emulate(|| unsafe {
        if settings.is_null() {
            let has_real_change = HAS_REAL_CHANGE.swap(false, Relaxed);
            return desktop::restore_mode().filter(|_| !has_real_change).map(|_| ModeChange::Emulated);
        }
        let wanted =
            Some(T::read(settings)).filter(|mode| mode.fields & DM_PELSWIDTH != 0 && desktop::emulates_modes())?;
        let display = Display::find::<T>(device, 0)?;
        // A game that probes for the largest mode has to be refused in the end.
        let fits = Rect::sized(display.monitor.size()).contains(Rect::sized(wanted.size));
        let has_it = display.has(wanted);
        match flags & CDS_TEST {
            _ if !fits && !has_it => None,
            0 => {
                let change = desktop::change_mode(wanted.size, display.monitor, has_it);
                HAS_REAL_CHANGE.fetch_or(change == ModeChange::LeftToSystem, Relaxed);
                Some(change)
            }
            _ => Some(ModeChange::Emulated),
        }
    });
    enlarge::follow_mode();
    match change {
        Some(ModeChange::Emulated) => DISP_CHANGE_SUCCESSFUL,
        // SAFETY: the caller keeps the system's contract.
        _ => unsafe { T::change(device, settings, flags, more) },
    }
}

/// The mode that is emulated on the primary monitor.
fn primary_mode() -> Option<EmulatedMode> {
    desktop::emulated_mode().filter(|mode| mode.origin() == [0; 2])
}

pub extern "system" fn get_system_metrics(name: c_int) -> c_int {
    match (name, primary_mode()) {
        (SM_CXSCREEN, Some(mode)) => mode.size[0].cast_signed(),
        (SM_CYSCREEN, Some(mode)) => mode.size[1].cast_signed(),
        // SAFETY: it only returns a number.
        _ => unsafe { GetSystemMetrics(name) },
    }
}

pub extern "system" fn get_device_caps(dc: HDC, name: c_int) -> c_int {
    // SAFETY: GDI checks its handles.
    let real = |name| unsafe { GetDeviceCaps(dc, name) };
    let is_screen = |_: &EmulatedMode| real(TECHNOLOGY.cast_signed()) == DT_RASDISPLAY.cast_signed();
    match (name.cast_unsigned(), primary_mode().filter(is_screen)) {
        (HORZRES, Some(mode)) => mode.size[0].cast_signed(),
        (VERTRES, Some(mode)) => mode.size[1].cast_signed(),
        _ => real(name),
    }
}

pub unsafe extern "system" fn get_monitor_info<T: Text>(monitor: HMONITOR, out: *mut MONITORINFO) -> BOOL {
    // SAFETY: the caller keeps the system's contract, and the structure is filled if the call succeeds.
    unsafe {
        let succeeded = T::monitor_info(monitor, out);
        let mode = desktop::emulated_mode()
            .filter(|mode| succeeded != 0 && enlarge::rect_of((*out).rcMonitor) == mode.monitor);
        if let Some(mode) = mode {
            (*out).rcMonitor = enlarge::edges_of(Rect { width: mode.size[0], height: mode.size[1], ..mode.monitor });
            (*out).rcWork = (*out).rcMonitor;
        }
        succeeded
    }
}

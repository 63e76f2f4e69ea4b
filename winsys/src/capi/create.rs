//! Making a context, for each kind of window.

use std::ffi::{c_int, c_ulong, c_void};
use std::num::NonZeroIsize;
use std::ptr::NonNull;
use std::sync::Arc;

use raw_window_handle::{WaylandDisplayHandle, WaylandWindowHandle, WindowsDisplayHandle};

use super::error::{Error, Result, attempt};
use super::options::OptionsPointer;
use super::window::{Native, PortsWindow};
use super::{PORTS, Port, checked_size, cocoa, x11};
use crate::common::context::Context;
use crate::common::handles::Handle;
use crate::common::process;
use crate::common::surface::{Pbuffer, Surface};

type Pointer = Option<NonNull<c_void>>;

fn create(native: Option<&dyn PortsWindow>, width: c_int, height: c_int, options: OptionsPointer) -> Result<Handle> {
    let options = options.read()?;
    let device = process::device_to_draw_with()?;
    let sides = checked_size(width, height)?;
    let config = options.config(&device);
    let share = (!options.share.is_null()).then(|| PORTS.get(options.share).ok_or(Error::NoShare)).transpose()?;
    let window = native.map(|native| Arc::new(native.with_size(sides)));
    let surface = match &window {
        Some(window) => Surface::shared_window(config, 0, window.clone()),
        None => Surface::pbuffer(config, sides, Pbuffer { largest: false, texturable: false }).ok_or(Error::Bug)?,
    };
    // Opened now, so that the program hears of a failure, and on the thread that AppKit allows.
    surface.open(&device)?;
    if let Some(native) = native {
        native.attach(&surface);
    }
    let share = share.as_ref().map(|port| &*port.context);
    let context = Context::new(Some(config), 0, share, options.debug()).ok_or(Error::Bug)?;
    Ok(PORTS.insert(Arc::new(Port { context, surface, window })))
}

/// Every platform exports every function, so that a port needs no `#if` to link.
fn only_on(os: &str) -> Result {
    (os == std::env::consts::OS).then_some(()).ok_or(Error::Platform)
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_create_offscreen(width: c_int, height: c_int, options: OptionsPointer) -> Handle {
    attempt("afterglow_create_offscreen", || create(None, width, height, options))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn afterglow_create_xlib(
    display: Pointer,
    window: c_ulong,
    width: c_int,
    height: c_int,
    options: OptionsPointer,
) -> Handle {
    attempt("afterglow_create_xlib", || {
        #[allow(clippy::unnecessary_cast, reason = "a long has 32 bits on some platforms, as an X ID has on all")]
        let window = window as u32;
        // SAFETY: the header asks for an open display.
        let native = unsafe { x11::xlib(display.ok_or(Error::Null("display"))?, window) }?;
        create(Some(&native), width, height, options)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn afterglow_create_xcb(
    connection: Pointer,
    window: u32,
    width: c_int,
    height: c_int,
    options: OptionsPointer,
) -> Handle {
    attempt("afterglow_create_xcb", || {
        // SAFETY: the header asks for a connection that outlives the context.
        let native = unsafe { x11::xcb(connection.ok_or(Error::Null("connection"))?, window) }?;
        create(Some(&native), width, height, options)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn afterglow_create_wayland(
    display: Pointer,
    surface: Pointer,
    width: c_int,
    height: c_int,
    options: OptionsPointer,
) -> Handle {
    attempt("afterglow_create_wayland", || {
        only_on("linux")?;
        let display = WaylandDisplayHandle::new(display.ok_or(Error::Null("display"))?);
        let surface = WaylandWindowHandle::new(surface.ok_or(Error::Null("surface"))?);
        // SAFETY: the header asks for a display and a surface that outlive the context.
        create(Some(&unsafe { Native::new(display, surface) }), width, height, options)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn afterglow_create_win32(
    window: Option<NonZeroIsize>,
    width: c_int,
    height: c_int,
    options: OptionsPointer,
) -> Handle {
    attempt("afterglow_create_win32", || {
        only_on("windows")?;
        let window = crate::win32::handle(window.ok_or(Error::Null("window"))?);
        // SAFETY: the header asks for a window that outlives the context.
        create(Some(&unsafe { Native::new(WindowsDisplayHandle::new(), window) }), width, height, options)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn afterglow_create_cocoa(
    view: Pointer,
    width: c_int,
    height: c_int,
    options: OptionsPointer,
) -> Handle {
    attempt("afterglow_create_cocoa", || {
        only_on("macos")?;
        // SAFETY: the header asks for a view that outlives the context.
        create(Some(&unsafe { cocoa::view(view.ok_or(Error::Null("view"))?) }), width, height, options)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn afterglow_create_nswindow(
    window: Pointer,
    width: c_int,
    height: c_int,
    options: OptionsPointer,
) -> Handle {
    attempt("afterglow_create_nswindow", || {
        // SAFETY: the header asks for a window that outlives the context, and for the main thread.
        let native = unsafe { cocoa::content_view(window.ok_or(Error::Null("window"))?) }?;
        create(Some(&native), width, height, options)
    })
}

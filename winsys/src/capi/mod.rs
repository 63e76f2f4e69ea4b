//! The C API for ports. `include/afterglow.h` documents each function, and its contract is what makes each one safe.

mod cocoa;
mod create;
mod error;
mod options;
mod window;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(not(target_os = "linux"))]
mod x11 {
    pub use self::xlib as xcb;

    pub unsafe fn xlib(_: std::ptr::NonNull<std::ffi::c_void>, _: u32) -> super::Result<super::window::Native> {
        Err(super::Error::Platform)
    }
}

use std::ffi::c_int;
use std::sync::Arc;

use afterglow_present::{ProgramsWindow, SwapInterval};

use crate::common::context::{self, Busy, Context, Surfaces};
use crate::common::ffi::{Name, ProcAddress};
use crate::common::functions;
use crate::common::handles::{Handle, Handles};
use crate::common::surface::{self, MAX_SWAP_INTERVAL, Surface};
use error::{Error, Result, attempt, succeeds};

static PORTS: Handles<Port> = Handles::new();

/// An `afterglow_context`: a context, and the one surface that it draws to.
struct Port {
    context: Arc<Context>,
    surface: Arc<Surface>,
    window: Option<Arc<ProgramsWindow>>,
}

fn port(handle: Handle) -> Result<Arc<Port>> {
    PORTS.get(handle).ok_or(Error::NoContext)
}

/// Whether the program has a context from this API.
#[cfg(target_os = "linux")]
pub fn has_contexts() -> bool {
    PORTS.find(|_| true).is_some()
}

fn release() {
    context::release();
    #[cfg(target_os = "linux")]
    crate::linked::dispatch::withdraw();
}

/// A size that a framebuffer can have. It may be empty, as a minimised window is.
fn checked_size(width: c_int, height: c_int) -> Result<[u32; 2]> {
    let size = [width, height];
    let most = surface::max_pbuffer_side();
    let fits = size.iter().all(|side| (0..=most).contains(side));
    fits.then(|| size.map(c_int::cast_unsigned)).ok_or(Error::Size { width, height, most })
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_destroy(handle: Handle) -> c_int {
    succeeds("afterglow_destroy", || {
        if !handle.is_null() {
            let port = port(handle)?;
            if context::is_current(&port.context) {
                release();
            } else if port.surface.is_bound() {
                return Err(Error::Busy);
            }
            PORTS.remove(handle);
            drop(port);
            // If the process now exits, Windows ends the device's threads wherever they are.
            #[cfg(windows)]
            crate::common::process::hosted_device().inspect(|device| device.pause());
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_make_current(handle: Handle) -> c_int {
    succeeds("afterglow_make_current", || {
        if handle.is_null() {
            release();
            return Ok(());
        }
        let Port { context, surface, .. } = &*port(handle)?;
        let surfaces = Surfaces { draw: surface.clone(), read: surface.clone() };
        context::make_current(context, Some(surfaces)).map_err(|Busy| Error::Busy)?;
        #[cfg(target_os = "linux")]
        crate::linked::dispatch::announce();
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_swap_buffers(handle: Handle) -> c_int {
    succeeds("afterglow_swap_buffers", || port(handle).map(|port| port.surface.swap_buffers()))
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_set_swap_interval(handle: Handle, frames: c_int) -> c_int {
    succeeds("afterglow_set_swap_interval", || {
        let port = port(handle)?;
        let allowed = (0..=MAX_SWAP_INTERVAL).contains(&frames);
        allowed.then(|| port.surface.set_swap_interval(SwapInterval::signed(frames))).ok_or(Error::SwapInterval(frames))
    })
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_resize(handle: Handle, width: c_int, height: c_int) -> c_int {
    succeeds("afterglow_resize", || {
        let port = port(handle)?;
        let size = checked_size(width, height)?;
        if let Some(window) = &port.window {
            window.set_size(size);
        }
        port.surface.resize(size);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn afterglow_get_proc_address(name: Name) -> ProcAddress {
    attempt("afterglow_get_proc_address", || {
        let address = functions::address(name.as_str()).unwrap_or_default();
        if address.is_null() { Err(Error::NoFunction(name.as_str().to_owned())) } else { Ok(address) }
    })
}

//! Rendering contexts: making, sharing and binding them.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::Arc;

use windows_sys::Win32::Foundation::{
    ERROR_BUSY, ERROR_INVALID_HANDLE, ERROR_INVALID_OPERATION, ERROR_INVALID_PARAMETER,
};
use windows_sys::Win32::Graphics::Gdi::HDC;
use windows_sys::core::BOOL;

use afterglow_state_tracker::Profile;

use super::consts::*;
use super::error::{Error, NO_DEVICE, Result, attempt, call};
use super::{module, window};
use crate::common::context::{self, Busy, Context, Surfaces};
use crate::common::ffi::AttributeList;
use crate::common::handles::{Handle, Handles};
use crate::common::{process, version};

/// The handles that a thread last bound.
#[derive(Clone, Copy, Default)]
struct Current {
    context: Handle,
    draw: HDC,
    read: HDC,
}

static CONTEXTS: Handles<Context> = Handles::new();

thread_local! {
    static CURRENT: Cell<Current> = Cell::default();
}

impl From<Busy> for Error {
    fn from(_: Busy) -> Self {
        Self(ERROR_BUSY, "the context is current in another thread")
    }
}

fn get(handle: Handle) -> Result<Arc<Context>> {
    CONTEXTS.get(handle).ok_or(Error(ERROR_INVALID_HANDLE, "there is no such context"))
}

fn create(profile: Profile, dc: HDC, layer: c_int, share: Option<&Context>, debug: bool) -> Result<Handle> {
    if layer != 0 {
        return Err(Error(ERROR_INVALID_PARAMETER, "there is only the main plane"));
    }
    if share.is_some_and(|share| share.profile != profile) {
        return Err(Error(ERROR_INVALID_OPERATION, "the context to share with has another API"));
    }
    let context =
        Context::with_profile(profile, Some(window::surface(dc)?.config), 0, share, debug).ok_or(NO_DEVICE)?;
    Ok(CONTEXTS.insert(context))
}

#[unsafe(no_mangle)]
extern "system" fn wglCreateContext(dc: HDC) -> Handle {
    call("wglCreateContext", || create(Profile::OpenGl, dc, 0, None, false))
}

#[unsafe(no_mangle)]
extern "system" fn wglCreateLayerContext(dc: HDC, layer: c_int) -> Handle {
    call("wglCreateLayerContext", || create(Profile::OpenGl, dc, layer, None, false))
}

/// `wglCreateContextAttribsARB`
pub extern "system" fn create_with_attributes(dc: HDC, share: Handle, attributes: AttributeList<c_int, 0>) -> Handle {
    call("wglCreateContextAttribsARB", || {
        let major = WGL_CONTEXT_MAJOR_VERSION_ARB;
        let minor = WGL_CONTEXT_MINOR_VERSION_ARB;
        let release = WGL_CONTEXT_RELEASE_BEHAVIOR_ARB;
        let known =
            [major, minor, release, WGL_CONTEXT_LAYER_PLANE_ARB, WGL_CONTEXT_FLAGS_ARB, WGL_CONTEXT_PROFILE_MASK_ARB];
        let attributes =
            attributes.read_only(&known).ok_or(Error(ERROR_INVALID_PARAMETER, "an attribute is unknown"))?;
        let flag = |bit| attributes.get(WGL_CONTEXT_FLAGS_ARB).is_some_and(|flags| flags & bit != 0);
        let is_forward_compatible = flag(WGL_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB);
        let served = match attributes.get(WGL_CONTEXT_PROFILE_MASK_ARB) {
            None | Some(WGL_CONTEXT_CORE_PROFILE_BIT_ARB | WGL_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB) => {
                version::check(attributes.get(major), attributes.get(minor), is_forward_compatible)
                    .map(|()| Profile::OpenGl)
            }
            Some(WGL_CONTEXT_ES_PROFILE_BIT_EXT) => version::es_profile(attributes.get(major), attributes.get(minor)),
            Some(_) => return Err(Error(ERROR_INVALID_PROFILE_ARB.cast_unsigned(), "there is no such profile")),
        };
        let profile = served.map_err(|refusal| Error(ERROR_INVALID_VERSION_ARB.cast_unsigned(), refusal.reason()))?;
        let share = (!share.is_null()).then(|| get(share)).transpose();
        let share = share.map_err(|Error(_, reason)| Error(ERROR_INVALID_OPERATION, reason))?;
        let layer = attributes.get(WGL_CONTEXT_LAYER_PLANE_ARB).unwrap_or(0);
        let release = context::release_behavior(attributes.get(release));
        let release = release.ok_or(Error(ERROR_INVALID_PARAMETER, "that is not a release behaviour"))?;
        let handle = create(profile, dc, layer, share.as_deref(), flag(WGL_CONTEXT_DEBUG_BIT_ARB))?;
        get(handle)?.set_release_behavior(release);
        Ok(handle)
    })
}

#[unsafe(no_mangle)]
extern "system" fn wglDeleteContext(handle: Handle) -> BOOL {
    attempt("wglDeleteContext", || {
        let context = get(handle)?;
        if context::is_current(&context) {
            release();
        } else if context.is_claimed() {
            return Err(Busy.into());
        }
        CONTEXTS.remove(handle);
        drop(context);
        // The window goes next, so no frame may be on its way there. If the process then exits, Windows ends the
        // device's threads wherever they are, so none may be inside the driver.
        process::hosted_device().ok_or(NO_DEVICE)?.pause();
        window::forget_destroyed();
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "system" fn wglCopyContext(source: Handle, destination: Handle, mask: u32) -> BOOL {
    attempt("wglCopyContext", || Ok(get(destination)?.copy_from(&get(source)?, mask)?))
}

/// Programs give the two in either order, so whichever has no objects yet joins the other.
#[unsafe(no_mangle)]
extern "system" fn wglShareLists(first: Handle, second: Handle) -> BOOL {
    attempt("wglShareLists", || {
        let first = get(first)?;
        let second = get(second)?;
        let joined = second.join(&first)? || first.join(&second)?;
        joined.then_some(()).ok_or(Error(ERROR_INVALID_OPERATION, "each context has objects already, or shares"))
    })
}

/// [`release`], for a thread that is ending.
pub fn abandon() {
    context::abandon();
    CURRENT.take();
}

fn release() {
    // The call that is interrupted keeps its context.
    if !context::is_interrupting() {
        context::release();
        CURRENT.take();
    }
}

#[unsafe(no_mangle)]
extern "system" fn wglMakeCurrent(dc: HDC, context: Handle) -> BOOL {
    make_current(dc, dc, context)
}

/// `wglMakeContextCurrentARB`. A failure leaves the thread with no context.
pub extern "system" fn make_current(draw: HDC, read: HDC, handle: Handle) -> BOOL {
    let bind = || {
        let surfaces = Surfaces { draw: window::surface(draw)?, read: window::surface(read)? };
        window::enlarge_if_due(&surfaces.draw);
        context::make_current(&get(handle)?, Some(surfaces))?;
        CURRENT.set(Current { context: handle, draw, read });
        module::abandon_context_at_exit();
        Ok(())
    };
    attempt("wglMakeCurrent", || {
        if handle.is_null() {
            release();
            return Ok(());
        }
        bind().inspect_err(|_| release())
    })
}

/// Binds this thread's context to what `dc` stands for now, if the context draws to that or reads from it.
pub fn bind_again_if_current(dc: HDC) -> Result {
    let Current { context, draw, read } = CURRENT.get();
    if [draw, read].contains(&dc) {
        let surfaces = Surfaces { draw: window::surface(draw)?, read: window::surface(read)? };
        context::make_current(&get(context)?, Some(surfaces))?;
    }
    Ok(())
}

#[unsafe(no_mangle)]
extern "system" fn wglGetCurrentContext() -> Handle {
    CURRENT.get().context
}

#[unsafe(no_mangle)]
pub extern "system" fn wglGetCurrentDC() -> HDC {
    CURRENT.get().draw
}

/// `wglGetCurrentReadDCARB`
pub extern "system" fn current_read_dc() -> HDC {
    CURRENT.get().read
}

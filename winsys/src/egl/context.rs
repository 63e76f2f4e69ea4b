//! Rendering contexts and synchronisation (EGL 1.4, sections 3.7 and 3.8, and `EGL_KHR_create_context`).

use afterglow_state_tracker::Profile;
use std::cell::Cell;
use std::sync::Arc;

use super::consts::*;
use super::display::Display;
use super::error::{Error, Result, UNKNOWN_ATTRIBUTE, attempt, call};
use super::surface::{self, EglSurface};
use super::{AttributeList, Boolean};
use crate::common::config::Config;
use crate::common::context::{self, Busy, Context, Surfaces};
use crate::common::ffi::Out;
use crate::common::handles::Handle;
use crate::common::surface::Surface;
use crate::common::version;
use crate::linked::dispatch;

thread_local! {
    /// The display of this thread's context, if EGL made it current.
    static DISPLAY: Cell<Option<Handle>> = const { Cell::new(None) };
}

/// Whether a new context is one of OpenGL ES. glvnd starts each thread on that API, and many OpenGL programs leave it
/// so. One that asks for nothing but a config means OpenGL ES, and so version 1, only if it has loaded that library.
fn means_es(is_plain: bool) -> bool {
    let has_es_library = || {
        // SAFETY: the name is terminated, nothing is loaded, and the reference that this takes is given back.
        unsafe {
            let library = libc::dlopen(c"libGLESv1_CM.so.1".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
            !library.is_null() && libc::dlclose(library) == 0
        }
    };
    super::current_api() != EGL_OPENGL_API && (!is_plain || has_es_library())
}

/// Checks an OpenGL ES context's attributes, and returns the profile that they ask for.
fn check_es_attributes(list: AttributeList) -> Result<Profile> {
    let major = EGL_CONTEXT_MAJOR_VERSION_KHR;
    let minor = EGL_CONTEXT_MINOR_VERSION_KHR;
    let attributes = list
        .read_only(&[major, minor, EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_RELEASE_BEHAVIOR_KHR])
        .ok_or(UNKNOWN_ATTRIBUTE)?;
    let flags = attributes.get(EGL_CONTEXT_FLAGS_KHR).unwrap_or(0);
    if flags & !EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR != 0 {
        return Err(UNKNOWN_ATTRIBUTE);
    }
    version::es_profile(attributes.get(major), attributes.get(minor))
        .map_err(|refusal| Error(EGL_BAD_MATCH, refusal.reason()))
}

/// The same for an OpenGL context.
fn check_attributes(list: AttributeList) -> Result<Profile> {
    let major = EGL_CONTEXT_MAJOR_VERSION_KHR;
    let minor = EGL_CONTEXT_MINOR_VERSION_KHR;
    let debug = EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR;
    let forward = EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR;
    let robust = EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR;
    let reset = EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR;
    let release = EGL_CONTEXT_RELEASE_BEHAVIOR_KHR;
    let known = [major, minor, reset, release, EGL_CONTEXT_FLAGS_KHR, EGL_CONTEXT_OPENGL_PROFILE_MASK_KHR];
    let attributes = list.read_only(&known).ok_or(UNKNOWN_ATTRIBUTE)?;
    let flags = attributes.get(EGL_CONTEXT_FLAGS_KHR).unwrap_or(0);
    let strategy = attributes.get(reset).unwrap_or(EGL_NO_RESET_NOTIFICATION_KHR);
    if flags & !(debug | forward | robust) != 0
        || !matches!(strategy, EGL_NO_RESET_NOTIFICATION_KHR | EGL_LOSE_CONTEXT_ON_RESET_KHR)
    {
        return Err(UNKNOWN_ATTRIBUTE);
    }
    if flags & robust != 0 || strategy != EGL_NO_RESET_NOTIFICATION_KHR {
        return Err(Error(EGL_BAD_MATCH, "Afterglow does not offer GL_ARB_robustness"));
    }
    let version = version::check(attributes.get(major), attributes.get(minor), flags & forward != 0);
    version.map(|()| Profile::OpenGl).map_err(|refusal| Error(EGL_BAD_MATCH, refusal.reason()))
}

pub extern "C" fn create_context(display: Handle, config: Handle, share: Handle, attributes: AttributeList) -> Handle {
    call("eglCreateContext", || {
        let display = Display::get(display)?;
        let config = (!config.is_null()).then(|| display.config(config)).transpose()?.map(|config| config.config);
        let share = (!share.is_null()).then(|| display.context(share)).transpose()?;
        let is_es = means_es(config.is_some() && attributes.read_only(&[]).is_some());
        let profile = if is_es { check_es_attributes(attributes)? } else { check_attributes(attributes)? };
        if share.as_ref().is_some_and(|share| share.profile != profile) {
            return Err(Error(EGL_BAD_CONTEXT, "the context to share with has another API"));
        }
        let flags = attributes.read().get(EGL_CONTEXT_FLAGS_KHR).unwrap_or(0);
        let debug = flags & EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR != 0;
        let release = context::release_behavior(attributes.read().get(EGL_CONTEXT_RELEASE_BEHAVIOR_KHR));
        let release = release.ok_or(UNKNOWN_ATTRIBUTE)?;
        let context = Context::with_profile(profile, config, 0, share.as_deref(), debug);
        let context = context.ok_or(Error(EGL_BAD_ALLOC, "there is no usable adapter"))?;
        // OpenGL ES 1 lacks `GL_KHR_context_flush_control`, and such a context is always flushed.
        if profile != Profile::OpenGlEs1 {
            context.set_release_behavior(release);
        }
        Ok(display.contexts.insert(context))
    })
}

pub extern "C" fn destroy_context(display: Handle, context: Handle) -> Boolean {
    attempt("eglDestroyContext", || {
        let display = Display::get(display)?;
        display.context(context)?;
        display.contexts.remove(context);
        Ok(())
    })
}

pub extern "C" fn query_context(display: Handle, context: Handle, name: i32, value: Out<i32>) -> Boolean {
    attempt("eglQueryContext", || {
        let announced = context::current().filter(|_| dispatch::is_announced(context));
        let context = announced.map_or_else(|| Display::get(display)?.context(context), Ok)?;
        value.write(match name {
            EGL_CONFIG_ID => context.config.map_or(0, |config| config.id),
            EGL_CONTEXT_CLIENT_TYPE if context.profile != Profile::OpenGl => EGL_OPENGL_ES_API,
            EGL_CONTEXT_CLIENT_TYPE => EGL_OPENGL_API,
            EGL_CONTEXT_CLIENT_VERSION if context.profile == Profile::OpenGlEs1 => 1,
            EGL_CONTEXT_CLIENT_VERSION => version::VERSION[0] as i32,
            EGL_RENDER_BUFFER => context::current_surfaces()
                .filter(|_| context::is_current(&context))
                .map_or(EGL_NONE, |surfaces| surface::render_buffer(&surfaces.draw)),
            _ => return Err(UNKNOWN_ATTRIBUTE),
        });
        Ok(())
    })
}

pub extern "C" fn make_current(handle: Handle, draw: Handle, read: Handle, context: Handle) -> Boolean {
    attempt("eglMakeCurrent", || {
        if context.is_null() && draw.is_null() && read.is_null() {
            return Display::any(handle).map(|_| release());
        }
        if dispatch::is_announced(context) {
            // It is current already, and is not EGL's to release.
            DISPLAY.set(None);
            return Ok(());
        }
        let display = Display::get(handle)?;
        if context.is_null() || draw.is_null() != read.is_null() {
            return Err(Error(EGL_BAD_MATCH, "give a context with both surfaces or with neither"));
        }
        let context = display.context(context)?;
        let surface = |handle| bindable(&*display.surface(handle)?, &context);
        let surfaces =
            if draw.is_null() { None } else { Some(Surfaces { draw: surface(draw)?, read: surface(read)? }) };
        if surfaces.as_ref().is_some_and(|Surfaces { draw, read }| !are_compatible(draw.config, read.config)) {
            return Err(Error(EGL_BAD_MATCH, "the two surfaces have different buffers"));
        }
        display.xlib().inspect(|xlib| xlib.sync());
        let made = context::make_current(&context, surfaces);
        made.map_err(|Busy| Error(EGL_BAD_ACCESS, "the context is current in another thread"))?;
        DISPLAY.set(Some(handle));
        Ok(())
    })
}

/// Whether the buffers of two configs are equally deep (section 2.2). Their visuals and colour spaces may differ.
fn are_compatible(first: Config, second: Config) -> bool {
    let depths = |config: Config| (config.color_bits(), config.buffers.depth_stencil, config.samples());
    depths(first) == depths(second)
}

fn bindable(surface: &EglSurface, context: &Context) -> Result<Arc<Surface>> {
    surface.require_window()?;
    let surface = Arc::clone(surface);
    let is_ours = |ours: Surfaces| Arc::ptr_eq(&ours.draw, &surface) || Arc::ptr_eq(&ours.read, &surface);
    if surface.is_bound() && !context::current_surfaces().is_some_and(is_ours) {
        Err(Error(EGL_BAD_ACCESS, "the surface is current in another thread"))
    } else if context.config.is_some_and(|config| !are_compatible(config, surface.config)) {
        Err(Error(EGL_BAD_MATCH, "the surface and the context have different buffers"))
    } else {
        Ok(surface)
    }
}

/// Leaves alone a context that GLX made current.
fn release() {
    if DISPLAY.take().is_some() {
        context::release();
    }
}

pub extern "C" fn release_thread() -> Boolean {
    attempt("eglReleaseThread", || {
        release();
        Ok(())
    })
}

pub extern "C" fn wait_client() -> Boolean {
    attempt("eglWaitClient", || {
        context::with_current(|gl| gl.finish());
        Ok(())
    })
}

pub extern "C" fn wait_native(engine: i32) -> Boolean {
    attempt("eglWaitNative", || {
        if engine != EGL_CORE_NATIVE_ENGINE {
            return Err(Error(EGL_BAD_PARAMETER, "there is no such engine"));
        }
        DISPLAY.get().and_then(|display| Display::get(display).ok()?.xlib()).inspect(|xlib| xlib.sync());
        context::with_current(|gl| gl.refresh_drawables());
        Ok(())
    })
}

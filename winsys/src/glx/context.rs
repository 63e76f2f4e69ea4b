//! Rendering contexts and synchronisation (GLX 1.4, sections 3.3.7 and 3.3.9, and `GLX_ARB_create_context`).

use std::cell::Cell;
use std::ffi::{c_int, c_ulong};
use std::sync::Arc;

use afterglow_state_tracker::consts;
use x11_dl::xlib::{XID, XVisualInfo};

use super::config::FbConfig;
use afterglow_state_tracker::Profile;

use super::consts::*;
use super::error::{self, Request, Result, call};
use super::{AttributeList, Bool, drawable};
use crate::common::config::Config;
use crate::common::context::{self, Busy, Context, Surfaces};
use crate::common::ffi::{Attributes, Out};
use crate::common::handles::{Handle, Handles};
use crate::common::process::guard;
use crate::common::version::{self, Refusal};
use crate::linked::dispatch;
use crate::x11::Display;

static CONTEXTS: Handles<Context> = Handles::new();

thread_local! {
    /// The display and the drawable that this thread's context was bound with.
    static BOUND: Cell<Option<(Display, XID)>> = const { Cell::new(None) };
}

/// The display of this thread's context. Once it is closed, glvnd no longer calls the functions that use this.
pub fn current_display() -> Option<Display> {
    BOUND.get().map(|(display, _)| display)
}

/// Whether this thread's context draws to `drawable`.
pub fn draws_to(drawable: XID) -> bool {
    BOUND.get().is_some_and(|(_, draw)| draw == drawable)
}

/// A destroyed context lives on for as long as it is current.
fn get(handle: Handle) -> Result<Arc<Context>> {
    let context = CONTEXTS.get(handle).or_else(|| context::current().filter(|current| Handle::of(current) == handle));
    context.ok_or(error::GLX_BAD_CONTEXT.because("that is not a GLXContext"))
}

fn create(profile: Profile, config: Option<Config>, screen: i32, share: Handle, debug: bool) -> Result<Handle> {
    let share = (!share.is_null()).then(|| get(share)).transpose()?;
    if share.as_ref().is_some_and(|share| share.screen != screen) {
        return Err(error::BAD_MATCH.because("the context to share with is on another screen"));
    }
    if share.as_ref().is_some_and(|share| share.profile != profile) {
        return Err(error::BAD_MATCH.because("the context to share with has another API"));
    }
    dispatch::stop();
    let context = Context::with_profile(profile, config, screen, share.as_deref(), debug);
    Ok(CONTEXTS.insert(context.ok_or(error::BAD_ALLOC.because("there is no usable adapter"))?))
}

fn check_render_type(render_type: i32) -> Result<()> {
    match render_type {
        GLX_RGBA_TYPE => Ok(()),
        GLX_COLOR_INDEX_TYPE => Err(error::BAD_MATCH.because("no config supports colour-index rendering")),
        _ => Err(error::BAD_VALUE.because("that is not a render type")),
    }
}

/// The profile that serves the version that `attributes` ask for.
fn check_version(attributes: &Attributes) -> Result<Profile> {
    let flags = attributes.get(GLX_CONTEXT_FLAGS_ARB).unwrap_or(0);
    if flags & !(GLX_CONTEXT_DEBUG_BIT_ARB | GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB) != 0 {
        return Err(error::BAD_VALUE.because("a context flag is unknown"));
    }
    let major = attributes.get(GLX_CONTEXT_MAJOR_VERSION_ARB);
    let minor = attributes.get(GLX_CONTEXT_MINOR_VERSION_ARB);
    let served = match attributes.get(GLX_CONTEXT_PROFILE_MASK_ARB) {
        None | Some(GLX_CONTEXT_CORE_PROFILE_BIT_ARB | GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB) => {
            version::check(major, minor, flags & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB != 0).map(|()| Profile::OpenGl)
        }
        Some(GLX_CONTEXT_ES_PROFILE_BIT_EXT) => match version::es_profile(major, minor) {
            Err(Refusal::Undefined) => return Err(error::GLX_BAD_PROFILE.because("OpenGL ES has no such version")),
            served => served,
        },
        Some(_) => return Err(error::GLX_BAD_PROFILE.because("there is no such profile")),
    };
    served.map_err(|refusal| match refusal {
        Refusal::Undefined => error::BAD_MATCH.because(refusal.reason()),
        Refusal::TooNew | Refusal::EsTooNew => error::GLX_BAD_FB_CONFIG.because(refusal.reason()),
    })
}

fn busy(Busy: Busy) -> error::Error {
    error::BAD_ACCESS.because("the context is current")
}

pub extern "C-unwind" fn create_context(
    display: Display,
    visual: Option<&XVisualInfo>,
    share: Handle,
    _: Bool,
) -> Handle {
    call(display, Request::CreateContext, || {
        let config = FbConfig::of_visual_info(display, visual)?;
        create(Profile::OpenGl, Some(config.config), config.screen, share, false)
    })
}

pub extern "C-unwind" fn create_new_context(
    display: Display,
    config: Handle,
    render_type: c_int,
    share: Handle,
    _direct: Bool,
) -> Handle {
    call(display, Request::CreateNewContext, || {
        let config = FbConfig::get(config)?;
        check_render_type(render_type)?;
        create(Profile::OpenGl, Some(config.config), config.screen, share, false)
    })
}

pub extern "C-unwind" fn create_context_attribs(
    display: Display,
    config: Handle,
    share: Handle,
    _direct: Bool,
    attributes: AttributeList,
) -> Handle {
    call(display, Request::CreateContextAttribsARB, || {
        let config = (!config.is_null()).then(|| FbConfig::get(config)).transpose()?;
        // `GLX_EXT_no_config_context` has the program name a screen in place of a render type.
        let own = if config.is_some() { GLX_RENDER_TYPE } else { GLX_SCREEN };
        let major = GLX_CONTEXT_MAJOR_VERSION_ARB;
        let minor = GLX_CONTEXT_MINOR_VERSION_ARB;
        let release = GLX_CONTEXT_RELEASE_BEHAVIOR_ARB;
        let attributes =
            attributes.read_only(&[own, major, minor, release, GLX_CONTEXT_FLAGS_ARB, GLX_CONTEXT_PROFILE_MASK_ARB]);
        let attributes = attributes.ok_or(error::BAD_VALUE.because("an attribute is unknown"))?;
        let screen = config.as_ref().map(|config| config.screen).or(attributes.get(GLX_SCREEN));
        let screen = screen.filter(|screen| display.has_screen(*screen));
        let screen = screen.ok_or(error::BAD_VALUE.because("a context needs a config or a screen"))?;
        check_render_type(attributes.get(GLX_RENDER_TYPE).unwrap_or(GLX_RGBA_TYPE))?;
        let profile = check_version(&attributes)?;
        let debug = attributes.get(GLX_CONTEXT_FLAGS_ARB).is_some_and(|flags| flags & GLX_CONTEXT_DEBUG_BIT_ARB != 0);
        let release = context::release_behavior(attributes.get(release));
        let release = release.ok_or(error::BAD_VALUE.because("that is not a release behaviour"))?;
        let handle = create(profile, config.map(|config| config.config), screen, share, debug)?;
        get(handle)?.set_release_behavior(release);
        Ok(handle)
    })
}

pub extern "C-unwind" fn destroy_context(display: Display, context: Handle) {
    call(display, Request::DestroyContext, || {
        get(context)?;
        CONTEXTS.remove(context);
        drawable::forget_destroyed_windows(&error::connection(display)?);
        Ok(())
    })
}

pub extern "C-unwind" fn is_direct(display: Display, context: Handle) -> Bool {
    call(display, Request::IsDirect, || get(context).map(|_| true.into()))
}

pub extern "C-unwind" fn query_context(display: Display, context: Handle, name: c_int, value: Out<c_int>) -> c_int {
    let status = call(display, Request::QueryContext, || {
        let context = get(context)?;
        value.write(match name {
            GLX_FBCONFIG_ID => context.config.map_or(0, |config| config.id),
            GLX_RENDER_TYPE => context.config.map_or(GLX_DONT_CARE, |_| GLX_RGBA_TYPE),
            GLX_SCREEN => context.screen,
            _ => return Ok(Some(GLX_BAD_ATTRIBUTE)),
        });
        Ok(Some(0))
    });
    status.unwrap_or(GLX_BAD_CONTEXT)
}

pub extern "C-unwind" fn copy_context(display: Display, source: Handle, destination: Handle, mask: c_ulong) {
    call(display, Request::CopyContext, || {
        let source = get(source)?;
        let destination = get(destination)?;
        if source.screen != destination.screen {
            return Err(error::BAD_MATCH.because("the contexts are on different screens"));
        }
        destination.copy_from(&source, mask as u32).map_err(busy)
    })
}

pub extern "C-unwind" fn make_current(display: Display, drawable: XID, context: Handle) -> Bool {
    call(display, Request::MakeCurrent, || bind(display, drawable, drawable, context))
}

pub extern "C-unwind" fn make_context_current(display: Display, draw: XID, read: XID, context: Handle) -> Bool {
    call(display, Request::MakeContextCurrent, || bind(display, draw, read, context))
}

fn bind(display: Display, draw: XID, read: XID, context: Handle) -> Result<Bool> {
    if context.is_null() {
        context::release();
        BOUND.set(None);
        return Ok(true.into());
    }
    let context = get(context)?;
    if draw == 0 || read == 0 {
        return Err(error::BAD_MATCH.because("a context before OpenGL 3.0 needs drawables"));
    }
    if matches!(context::integer(consts::RENDER_MODE), Some(consts::SELECT | consts::FEEDBACK)) {
        return Err(error::GLX_BAD_CONTEXT_STATE.because("the current context is in selection or feedback mode"));
    }
    display.sync();
    let surface = |id| drawable::surface(display, id, &context);
    context::make_current(&context, Some(Surfaces { draw: surface(draw)?, read: surface(read)? })).map_err(busy)?;
    BOUND.set(Some((display, draw)));
    Ok(true.into())
}

pub extern "C" fn wait_gl() {
    guard(|| context::with_current(|gl| gl.finish()));
}

pub extern "C" fn wait_x() {
    guard(|| {
        current_display()?.sync();
        context::with_current(|gl| gl.refresh_drawables())
    });
}

//! GLX's functions as symbols, so that a program that calls them links without `-lGL`. Each passes its call to glvnd.

use std::ffi::{c_char, c_int, c_uint, c_ulong, c_void};
use std::mem;
use std::ptr;
use std::sync::OnceLock;

use super::glew;
use super::library::{GLX, Library};
use crate::common::ffi::{Name, ProcAddress};
use crate::common::process::{guard, start_log};
use crate::common::{context, functions};

/// A display, a context, a config, a visual, a list of attributes or a place for a result.
pub type Pointer = *mut c_void;
/// The number of a drawable or a font.
type Xid = c_ulong;
type Bool = c_int;

type GetProcAddress = unsafe extern "C" fn(*const c_char) -> ProcAddress;

/// glvnd's function called `name`, or null.
///
/// # Safety
/// `name` must be terminated.
unsafe fn of_glvnd(name: *const c_char) -> ProcAddress {
    static LOOK_UP: OnceLock<Option<GetProcAddress>> = OnceLock::new();
    let open = || {
        // SAFETY: GLX gives the function this type.
        let look_up = Library::open(GLX).and_then(|glx| unsafe { glx.function(c"glXGetProcAddressARB") });
        if look_up.is_none() {
            start_log();
            log::error!("GLX needs libglvnd's {}, which is not installed", GLX.to_string_lossy());
        }
        look_up
    };
    // SAFETY: by this function's contract.
    LOOK_UP.get_or_init(open).map_or(ptr::null(), |look_up| unsafe { look_up(name) })
}

/// Calls glvnd's function of that name, and gives zero if there is none. It is unsafe, as the call itself is.
macro_rules! call_glvnd {
    ($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {{
        type Function = unsafe extern "C-unwind" fn($($type),*) $(-> $result)?;
        let address = of_glvnd(concat!(stringify!($name), "\0").as_ptr().cast());
        mem::transmute::<ProcAddress, Option<Function>>(address).map(|function| function($($argument),*)).unwrap_or_default()
    }};
}

macro_rules! forward {
    ($($name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        // The program's X error handler may throw through it.
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $name($($argument: $type),*) $(-> $result)? {
            // SAFETY: glvnd's function has the same type and contract.
            unsafe { call_glvnd!($name($($argument: $type),*) $(-> $result)?) }
        }
    )*};
}

forward! {
    glXChooseFBConfig(display: Pointer, screen: c_int, attributes: Pointer, count: Pointer) -> Pointer;
    glXChooseVisual(display: Pointer, screen: c_int, attributes: Pointer) -> Pointer;
    glXCopyContext(display: Pointer, source: Pointer, destination: Pointer, mask: c_ulong);
    glXCreateContext(display: Pointer, visual: Pointer, share: Pointer, direct: Bool) -> Pointer;
    glXCreateGLXPixmap(display: Pointer, visual: Pointer, pixmap: Xid) -> Xid;
    glXCreateNewContext(display: Pointer, config: Pointer, render_type: c_int, share: Pointer, direct: Bool) -> Pointer;
    glXCreatePbuffer(display: Pointer, config: Pointer, attributes: Pointer) -> Xid;
    glXCreatePixmap(display: Pointer, config: Pointer, pixmap: Xid, attributes: Pointer) -> Xid;
    glXCreateWindow(display: Pointer, config: Pointer, window: Xid, attributes: Pointer) -> Xid;
    glXDestroyContext(display: Pointer, context: Pointer);
    glXDestroyGLXPixmap(display: Pointer, pixmap: Xid);
    glXDestroyPbuffer(display: Pointer, pbuffer: Xid);
    glXDestroyPixmap(display: Pointer, pixmap: Xid);
    glXDestroyWindow(display: Pointer, window: Xid);
    glXGetConfig(display: Pointer, visual: Pointer, name: c_int, value: Pointer) -> c_int;
    glXGetCurrentContext() -> Pointer;
    glXGetCurrentDisplay() -> Pointer;
    glXGetCurrentDrawable() -> Xid;
    glXGetCurrentReadDrawable() -> Xid;
    glXGetFBConfigAttrib(display: Pointer, config: Pointer, name: c_int, value: Pointer) -> c_int;
    glXGetFBConfigs(display: Pointer, screen: c_int, count: Pointer) -> Pointer;
    glXGetSelectedEvent(display: Pointer, drawable: Xid, mask: Pointer);
    glXGetVisualFromFBConfig(display: Pointer, config: Pointer) -> Pointer;
    glXIsDirect(display: Pointer, context: Pointer) -> Bool;
    glXMakeContextCurrent(display: Pointer, draw: Xid, read: Xid, context: Pointer) -> Bool;
    glXMakeCurrent(display: Pointer, drawable: Xid, context: Pointer) -> Bool;
    glXQueryContext(display: Pointer, context: Pointer, name: c_int, value: Pointer) -> c_int;
    glXQueryDrawable(display: Pointer, drawable: Xid, name: c_int, value: Pointer);
    glXQueryExtension(display: Pointer, first_error: Pointer, first_event: Pointer) -> Bool;
    glXQueryExtensionsString(display: Pointer, screen: c_int) -> *const c_char;
    glXQueryServerString(display: Pointer, screen: c_int, name: c_int) -> *const c_char;
    glXSelectEvent(display: Pointer, drawable: Xid, mask: c_ulong);
    glXSwapBuffers(display: Pointer, drawable: Xid);
    glXUseXFont(font: Xid, first: c_int, count: c_int, first_list: c_int);
    glXWaitGL();
    glXWaitX();

    // The functions of Afterglow's extensions, which `libGL.so.1` exports too.
    glXBindTexImageEXT(display: Pointer, drawable: Xid, buffer: c_int, attributes: Pointer);
    glXChooseFBConfigSGIX(display: Pointer, screen: c_int, attributes: Pointer, count: Pointer) -> Pointer;
    glXCopySubBufferMESA(display: Pointer, drawable: Xid, x: c_int, y: c_int, width: c_int, height: c_int);
    glXCreateContextAttribsARB(display: Pointer, config: Pointer, share: Pointer, direct: Bool, attributes: Pointer) -> Pointer;
    glXCreateContextWithConfigSGIX(display: Pointer, config: Pointer, render_type: c_int, share: Pointer, direct: Bool) -> Pointer;
    glXCreateGLXPixmapWithConfigSGIX(display: Pointer, config: Pointer, pixmap: Xid) -> Xid;
    glXGetFBConfigAttribSGIX(display: Pointer, config: Pointer, name: c_int, value: Pointer) -> c_int;
    glXGetFBConfigFromVisualSGIX(display: Pointer, visual: Pointer) -> Pointer;
    glXGetSwapIntervalMESA() -> c_int;
    glXGetVisualFromFBConfigSGIX(display: Pointer, config: Pointer) -> Pointer;
    glXQueryCurrentRendererIntegerMESA(name: c_int, values: Pointer) -> Bool;
    glXQueryCurrentRendererStringMESA(name: c_int) -> *const c_char;
    glXQueryRendererIntegerMESA(display: Pointer, screen: c_int, renderer: c_int, name: c_int, values: Pointer) -> Bool;
    glXQueryRendererStringMESA(display: Pointer, screen: c_int, renderer: c_int, name: c_int) -> *const c_char;
    glXReleaseTexImageEXT(display: Pointer, drawable: Xid, buffer: c_int);
    glXSwapIntervalEXT(display: Pointer, drawable: Xid, interval: c_int);
    glXSwapIntervalMESA(interval: c_uint) -> c_int;
    glXSwapIntervalSGI(interval: c_int) -> c_int;
}

// The rest are also called from inside the library. A symbol would not do for that: under its name the loader may give
// `libGL.so.1`'s function.

pub extern "C-unwind" fn current_display() -> Pointer {
    // SAFETY: glvnd's function has this type, and may be called at any time.
    unsafe { call_glvnd!(glXGetCurrentDisplay() -> Pointer) }
}

/// # Safety
/// `major` and `minor` must be null or writable, and `display` open unless it [stands for none](glew::is_no_display).
pub unsafe extern "C-unwind" fn query_version(display: Pointer, major: *mut c_int, minor: *mut c_int) -> Bool {
    // SAFETY: by this function's contract, which is also that of glvnd's function.
    unsafe {
        if !glew::is_no_display(display) {
            return call_glvnd!(glXQueryVersion(display: Pointer, major: *mut c_int, minor: *mut c_int) -> Bool);
        }
        for (place, number) in [major, minor].into_iter().zip(glew::GLX_VERSION).filter(|(place, _)| !place.is_null()) {
            place.write(number);
        }
    }
    true.into()
}

/// # Safety
/// `display` must be open, unless it [stands for none](glew::is_no_display).
pub unsafe extern "C-unwind" fn client_string(display: Pointer, name: c_int) -> *const c_char {
    if glew::is_no_display(display) {
        return c"".as_ptr();
    }
    // SAFETY: glvnd's function has the same type and contract.
    unsafe { call_glvnd!(glXGetClientString(display: Pointer, name: c_int) -> *const c_char) }
}

/// While one of Afterglow's contexts is current this gives Afterglow's own functions, which work even if glvnd does not
/// know of that context.
pub extern "C" fn get_proc_address(name: Name) -> ProcAddress {
    if name.as_ptr().is_null() {
        return ptr::null();
    }
    let address = guard(|| {
        let own = context::current().and_then(|_| functions::address(name.as_str()));
        // SAFETY: a name that is not null is terminated.
        own.or_else(|| glew::replacement(name.as_str())).unwrap_or_else(|| unsafe { of_glvnd(name.as_ptr()) })
    });
    address.unwrap_or_default()
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn glXQueryVersion(display: Pointer, major: *mut c_int, minor: *mut c_int) -> Bool {
    // SAFETY: the caller keeps GLX's contract.
    unsafe { query_version(display, major, minor) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn glXGetClientString(display: Pointer, name: c_int) -> *const c_char {
    // SAFETY: the caller keeps GLX's contract.
    unsafe { client_string(display, name) }
}

#[unsafe(no_mangle)]
extern "C" fn glXGetProcAddress(name: Name) -> ProcAddress {
    get_proc_address(name)
}

#[unsafe(no_mangle)]
extern "C" fn glXGetProcAddressARB(name: Name) -> ProcAddress {
    get_proc_address(name)
}

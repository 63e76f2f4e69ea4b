//! EGL 1.4 for OpenGL and OpenGL ES 1, as a glvnd vendor (`glvnd/libeglabi.h`), on X11, on Wayland and without a window
//! system.
//!
//! glvnd keeps track of the bound API and of what is current, and answers the queries for them itself.

mod config;
mod context;
mod dispatch;
mod display;
mod error;
mod pbuffer;
mod surface;

#[allow(dead_code, non_upper_case_globals, reason = "generated")]
mod consts {
    include!(concat!(env!("OUT_DIR"), "/egl.rs"));

    // These are newer than the registry that the rest are generated from.
    pub const EGL_PRESENT_OPAQUE_EXT: i32 = 0x31DF;
    pub const EGL_CONFIG_SELECT_GROUP_EXT: i32 = 0x34C0;
}

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::ptr;
use std::sync::OnceLock;

use crate::common::ffi::{self, Name, Out, ProcAddress, proc_table};
use crate::common::handles::Handle;
use crate::common::{missing, process, system_driver};
use consts::*;

type Boolean = c_uint;
/// A list of `EGLint`s, or with `isize` of `EGLAttrib`s.
type AttributeList<Word = i32> = ffi::AttributeList<Word, EGL_NONE>;

/// The start of `__EGLapiExports`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Exports {
    thread_init: extern "C" fn(),
    get_current_api: extern "C" fn() -> i32,
    /// The functions that give the current vendor, context, display and surface.
    unused: [usize; 4],
    fetch_dispatch_entry: extern "C" fn(Vendor, c_int) -> ProcAddress,
    set_egl_error: extern "C" fn(i32),
    set_last_vendor: extern "C" fn(Vendor) -> Boolean,
    get_vendor_from_display: extern "C" fn(Handle) -> Vendor,
}

/// glvnd's `__EGLvendorInfo *`.
type Vendor = *const c_void;

/// The start of `__EGLapiImports`. glvnd zeroes the rest.
#[repr(C)]
pub struct Imports {
    get_platform_display: unsafe extern "C" fn(i32, *mut c_void, AttributeList<isize>) -> Handle,
    get_supports_api: extern "C" fn(i32) -> Boolean,
    get_vendor_string: extern "C" fn(c_int) -> *const c_char,
    get_proc_address: extern "C" fn(Name) -> ProcAddress,
    get_dispatch_address: extern "C" fn(Name) -> ProcAddress,
    set_dispatch_index: extern "C" fn(Name, c_int),
}

/// The platform whose display needs no window system.
pub const SURFACELESS_PLATFORM: i32 = EGL_PLATFORM_SURFACELESS_MESA;

static GLVND: OnceLock<Exports> = OnceLock::new();

/// glvnd's handshake.
#[unsafe(no_mangle)]
extern "C" fn __egl_Main(version: u32, exports: &Exports, vendor: *const c_void, imports: Out<Imports>) -> Boolean {
    process::start_log();
    if system_driver::is_chosen() {
        // SAFETY: the arguments are glvnd's own.
        return unsafe {
            system_driver::pass_egl_handshake(version, ptr::from_ref(exports).cast(), vendor, imports.as_ptr().cast())
        };
    }
    let compatible = version >> 16 == 0;
    if compatible {
        GLVND.get_or_init(|| *exports);
        imports.write(Imports {
            get_platform_display: display::get_platform_display,
            get_supports_api,
            get_vendor_string,
            get_proc_address,
            get_dispatch_address: dispatch::address,
            set_dispatch_index: dispatch::set_index,
        });
    }
    compatible.into()
}

/// Whether an `EGLDisplay` is this library's, and not another vendor's.
pub fn owns_display(display: Handle) -> bool {
    display::Display::any(display).is_ok()
}

/// What this thread last gave `eglBindAPI`.
fn current_api() -> i32 {
    GLVND.get().map_or(EGL_NONE, |glvnd| (glvnd.get_current_api)())
}

extern "C" fn get_supports_api(api: i32) -> Boolean {
    matches!(api, EGL_OPENGL_API | EGL_OPENGL_ES_API).into()
}

/// glvnd asks only for the platform extensions, as string 0.
extern "C" fn get_vendor_string(name: c_int) -> *const c_char {
    if name == 0 { display::PLATFORM_EXTENSIONS.as_ptr() } else { ptr::null() }
}

extern "C" fn get_proc_address(name: Name) -> ProcAddress {
    function(name.as_str()).unwrap_or_else(|| missing::for_glvnd(name.as_str()))
}

fn function(name: &str) -> Option<ProcAddress> {
    proc_table! { name;
        "eglGetError" => error::get_error,

        "eglInitialize" => display::initialize,
        "eglQueryString" => display::query_string,
        "eglTerminate" => display::terminate,

        "eglChooseConfig" => config::choose_config,
        "eglGetConfigAttrib" => config::get_config_attrib,
        "eglGetConfigs" => config::get_configs,

        "eglCreateContext" => context::create_context,
        "eglDestroyContext" => context::destroy_context,
        "eglMakeCurrent" => context::make_current,
        "eglQueryContext" => context::query_context,
        "eglReleaseThread" => context::release_thread,
        "eglWaitClient" | "eglWaitGL" => context::wait_client,
        "eglWaitNative" => context::wait_native,

        "eglBindTexImage" => pbuffer::bind_tex_image,
        "eglCreatePbufferFromClientBuffer" => pbuffer::create_pbuffer_from_client_buffer,
        "eglCreatePbufferSurface" => pbuffer::create_pbuffer_surface,
        "eglReleaseTexImage" => pbuffer::release_tex_image,

        "eglCopyBuffers" => surface::copy_buffers,
        "eglCreatePixmapSurface" => surface::create_pixmap_surface,
        "eglCreatePlatformPixmapSurface" => surface::create_platform_pixmap_surface::<isize>,
        "eglCreatePlatformPixmapSurfaceEXT" => surface::create_platform_pixmap_surface::<i32>,
        "eglCreatePlatformWindowSurface" => surface::create_platform_window_surface::<isize>,
        "eglCreatePlatformWindowSurfaceEXT" => surface::create_platform_window_surface::<i32>,
        "eglCreateWindowSurface" => surface::create_window_surface,
        "eglDestroySurface" => surface::destroy_surface,
        "eglQuerySurface" => surface::query_surface,
        "eglSurfaceAttrib" => surface::surface_attrib,
        "eglSwapBuffers" => surface::swap_buffers,
        "eglSwapBuffersWithDamageEXT" | "eglSwapBuffersWithDamageKHR" => surface::swap_buffers_with_damage,
        "eglSwapInterval" => surface::swap_interval,
    }
}

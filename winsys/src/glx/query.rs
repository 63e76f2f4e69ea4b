//! Strings, and `GLX_MESA_query_renderer`.

use std::ffi::{CStr, CString, c_char, c_int, c_uint};
use std::ptr;
use std::sync::OnceLock;

use afterglow_process::new_context;
use afterglow_state_tracker::Profile;
use afterglow_state_tracker::commands::StringName;

use super::Bool;
use super::consts::*;
use crate::common::ffi::Out;
use crate::common::process::{device, guard};
use crate::common::{context, version};
use crate::x11::Display;

const VENDOR: &CStr = c"Afterglow";
const EXTENSIONS: &CStr = c"GLX_ARB_context_flush_control GLX_ARB_create_context GLX_ARB_create_context_profile \
    GLX_ARB_framebuffer_sRGB GLX_ARB_get_proc_address GLX_ARB_multisample GLX_EXT_buffer_age \
    GLX_EXT_create_context_es2_profile GLX_EXT_create_context_es_profile GLX_EXT_framebuffer_sRGB \
    GLX_EXT_no_config_context GLX_EXT_swap_control GLX_EXT_swap_control_tear GLX_EXT_texture_from_pixmap \
    GLX_EXT_visual_info GLX_EXT_visual_rating GLX_MESA_copy_sub_buffer GLX_MESA_query_renderer GLX_MESA_swap_control \
    GLX_OML_swap_method GLX_SGIX_fbconfig GLX_SGIX_visual_select_group GLX_SGI_swap_control ";

pub extern "C" fn get_client_string(_: Display, name: c_int) -> *const c_char {
    match name {
        GLX_VENDOR => VENDOR.as_ptr(),
        GLX_VERSION => c"1.4".as_ptr(),
        GLX_EXTENSIONS => EXTENSIONS.as_ptr(),
        _ => ptr::null(),
    }
}

/// The server takes no part in rendering, so the driver speaks for it.
pub extern "C" fn server_string(display: Display, _screen: c_int, name: c_int) -> *const c_char {
    get_client_string(display, name)
}

pub extern "C" fn extensions_string(_: Display, _screen: c_int) -> *const c_char {
    EXTENSIONS.as_ptr()
}

fn integers(name: i32) -> Option<Vec<u32>> {
    let device = device()?;
    let info = device.info();
    Some(match name {
        GLX_RENDERER_VENDOR_ID_MESA => vec![info.vendor_id],
        GLX_RENDERER_DEVICE_ID_MESA => vec![info.device_id],
        GLX_RENDERER_VERSION_MESA => env!("CARGO_PKG_VERSION").split(['.', '-']).take(3).flat_map(str::parse).collect(),
        GLX_RENDERER_ACCELERATED_MESA => vec![(!info.is_software).into()],
        GLX_RENDERER_UNIFIED_MEMORY_ARCHITECTURE_MESA => vec![info.is_software.into()],
        // wgpu does not tell. Programs size their caches by this, and any adapter can back as many megabytes.
        GLX_RENDERER_VIDEO_MEMORY_MESA => vec![1024],
        GLX_RENDERER_PREFERRED_PROFILE_MESA => vec![GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB as u32],
        GLX_RENDERER_OPENGL_COMPATIBILITY_PROFILE_VERSION_MESA => version::VERSION.into(),
        GLX_RENDERER_OPENGL_CORE_PROFILE_VERSION_MESA => vec![0, 0],
        GLX_RENDERER_OPENGL_ES_PROFILE_VERSION_MESA => vec![1, 1],
        GLX_RENDERER_OPENGL_ES2_PROFILE_VERSION_MESA => vec![2, 0],
        _ => return None,
    })
}

fn query_integer(exists: bool, name: c_int, values: Out<c_uint>) -> Bool {
    let result = guard(|| integers(name)).flatten().filter(|_| exists);
    // SAFETY: the extension says how many values each attribute has, and `integers` gives that many.
    result.map(|result| unsafe { values.write_all(result) }).is_some().into()
}

fn query_string(exists: bool, name: c_int) -> *const c_char {
    static RENDERER: OnceLock<Option<CString>> = OnceLock::new();
    let string = || match name {
        GLX_RENDERER_VENDOR_ID_MESA => Some(VENDOR),
        GLX_RENDERER_DEVICE_ID_MESA => RENDERER.get_or_init(gl_renderer).as_deref(),
        _ => None,
    };
    guard(string).flatten().filter(|_| exists).map_or(ptr::null(), CStr::as_ptr)
}

/// What `GL_RENDERER` is in every context.
fn gl_renderer() -> Option<CString> {
    Some(new_context(&device()?, None, Profile::OpenGl).get_string(StringName::Renderer).ok()?.to_owned())
}

pub extern "C" fn renderer_integer(
    display: Display,
    screen: c_int,
    renderer: c_int,
    name: c_int,
    values: Out<c_uint>,
) -> Bool {
    query_integer(display.has_screen(screen) && renderer == 0, name, values)
}

pub extern "C" fn current_renderer_integer(name: c_int, values: Out<c_uint>) -> Bool {
    query_integer(context::current().is_some(), name, values)
}

pub extern "C" fn renderer_string(display: Display, screen: c_int, renderer: c_int, name: c_int) -> *const c_char {
    query_string(display.has_screen(screen) && renderer == 0, name)
}

pub extern "C" fn current_renderer_string(name: c_int) -> *const c_char {
    query_string(context::current().is_some(), name)
}

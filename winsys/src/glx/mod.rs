//! GLX 1.4, as a glvnd vendor (`glvnd/libglxabi.h`). Every context renders directly.
//!
//! glvnd keeps track of what is current, and answers the `glXGetCurrent*` queries itself.

mod config;
mod context;
mod drawable;
mod error;
mod font;
mod query;
mod screen;
mod sgix;
mod texture;

#[allow(dead_code, non_upper_case_globals, reason = "generated")]
mod consts {
    include!(concat!(env!("OUT_DIR"), "/glx.rs"));
}

use std::ffi::c_int;

use crate::common::ffi::{self, Name, Out, ProcAddress, proc_table};
use crate::common::{missing, process, system_driver};
use crate::x11::Display;

type Bool = c_int;
type AttributeList = ffi::AttributeList<c_int, 0>;

/// The fields of `__GLXapiImports` that a vendor must fill. glvnd zeroes the rest.
#[repr(C)]
pub struct Imports {
    is_screen_supported: extern "C" fn(Display, c_int) -> Bool,
    get_proc_address: extern "C" fn(Name) -> ProcAddress,
    get_dispatch_address: extern "C" fn(Name) -> ProcAddress,
    set_dispatch_index: extern "C" fn(Name, c_int),
}

/// glvnd's handshake. It happens when libGLX loads, so it must be quick.
#[unsafe(no_mangle)]
extern "C" fn __glx_Main(version: u32, exports: &sgix::Exports, vendor: sgix::Vendor, imports: Out<Imports>) -> Bool {
    process::start_log();
    let compatible = version >> 16 == 1 && !system_driver::is_chosen();
    if compatible {
        sgix::meet_glvnd(exports, vendor);
        imports.write(Imports { is_screen_supported, get_proc_address, get_dispatch_address, set_dispatch_index });
    }
    compatible.into()
}

/// Always true, even without a device: glvnd would hide a refusal by falling back to another vendor.
extern "C" fn is_screen_supported(_: Display, _screen: c_int) -> Bool {
    true.into()
}

extern "C" fn get_proc_address(name: Name) -> ProcAddress {
    function(name.as_str()).unwrap_or_else(|| missing::for_glvnd(name.as_str()))
}

/// Afterglow is chosen for the whole process, so an extension function has no other vendor to dispatch to.
extern "C" fn get_dispatch_address(name: Name) -> ProcAddress {
    function(name.as_str()).unwrap_or_else(|| missing::asked_for(name.as_str()))
}

extern "C" fn set_dispatch_index(_: Name, _index: c_int) {}

fn function(name: &str) -> Option<ProcAddress> {
    proc_table! { name;
        "glXChooseFBConfig" => config::choose_fb_config,
        "glXChooseVisual" => config::choose_visual,
        "glXGetConfig" => config::get_config,
        "glXGetFBConfigAttrib" | "glXGetFBConfigAttribSGIX" => config::get_fb_config_attrib,
        "glXGetFBConfigs" => config::get_fb_configs,
        "glXGetVisualFromFBConfig" | "glXGetVisualFromFBConfigSGIX" => config::get_visual_from_fb_config,

        "glXAllocateMemoryNV" => crate::common::array_memory::allocate,
        "glXFreeMemoryNV" => crate::common::array_memory::free,

        "glXCopyContext" => context::copy_context,
        "glXCreateContext" => context::create_context,
        "glXCreateContextAttribsARB" => context::create_context_attribs,
        "glXCreateNewContext" => context::create_new_context,
        "glXDestroyContext" => context::destroy_context,
        "glXIsDirect" => context::is_direct,
        "glXMakeContextCurrent" => context::make_context_current,
        "glXMakeCurrent" => context::make_current,
        "glXQueryContext" => context::query_context,
        "glXWaitGL" => context::wait_gl,
        "glXWaitX" => context::wait_x,

        "glXCopySubBufferMESA" => drawable::copy_sub_buffer,
        "glXCreateGLXPixmap" => drawable::create_glx_pixmap,
        "glXCreatePbuffer" => drawable::create_pbuffer,
        "glXCreatePixmap" => drawable::create_pixmap,
        "glXCreateWindow" => drawable::create_window,
        "glXDestroyPbuffer" => drawable::destroy_pbuffer,
        "glXDestroyPixmap" | "glXDestroyGLXPixmap" => drawable::destroy_pixmap,
        "glXDestroyWindow" => drawable::destroy_window,
        "glXGetSelectedEvent" => drawable::get_selected_event,
        "glXGetSwapIntervalMESA" => drawable::get_swap_interval_mesa,
        "glXQueryDrawable" => drawable::query_drawable,
        "glXSelectEvent" => drawable::select_event,
        "glXSwapBuffers" => drawable::swap_buffers,
        "glXSwapIntervalEXT" => drawable::swap_interval_ext,
        "glXSwapIntervalMESA" => drawable::swap_interval_mesa,
        "glXSwapIntervalSGI" => drawable::swap_interval_sgi,

        "glXChooseFBConfigSGIX" => sgix::choose_fb_config,
        "glXCreateContextWithConfigSGIX" => sgix::create_context,
        "glXCreateGLXPixmapWithConfigSGIX" => sgix::create_pixmap,
        "glXGetFBConfigFromVisualSGIX" => sgix::get_fb_config_from_visual,

        "glXBindTexImageEXT" => texture::bind_tex_image,
        "glXReleaseTexImageEXT" => texture::release_tex_image,

        "glXUseXFont" => font::use_x_font,

        "glXGetClientString" => query::get_client_string,
        "glXQueryCurrentRendererIntegerMESA" => query::current_renderer_integer,
        "glXQueryCurrentRendererStringMESA" => query::current_renderer_string,
        "glXQueryExtensionsString" => query::extensions_string,
        "glXQueryRendererIntegerMESA" => query::renderer_integer,
        "glXQueryRendererStringMESA" => query::renderer_string,
        "glXQueryServerString" => query::server_string,
    }
}

//! WGL. With the OpenGL symbols beside it, the library stands in for the system's `opengl32.dll`.
//!
//! GDI's `ChoosePixelFormat`, `DescribePixelFormat`, `GetPixelFormat`, `SetPixelFormat` and `SwapBuffers` call the
//! `wgl` function of their name in whichever `opengl32.dll` the process has loaded, so they end here too.

#![allow(non_snake_case, reason = "the names are Windows's")]

mod absent;
mod bitmap;
mod check;
mod context;
mod destruction;
mod error;
mod font;
mod format;
mod module;
mod outline;
mod swap;
mod window;

#[allow(dead_code, non_upper_case_globals, reason = "generated")]
mod consts {
    include!(concat!(env!("OUT_DIR"), "/wgl.rs"));
}

use std::ffi::{CStr, c_char};

use windows_sys::Win32::Foundation::ERROR_PROC_NOT_FOUND;
use windows_sys::Win32::Graphics::Gdi::HDC;

use crate::common::ffi::{self, Name, ProcAddress, proc_table};
use error::{Error, call};

const EXTENSIONS: &CStr = c"WGL_ARB_context_flush_control WGL_ARB_create_context WGL_ARB_create_context_profile \
    WGL_ARB_extensions_string WGL_ARB_framebuffer_sRGB WGL_ARB_make_current_read WGL_ARB_multisample \
    WGL_ARB_pixel_format WGL_EXT_extensions_string WGL_EXT_framebuffer_sRGB WGL_EXT_swap_control \
    WGL_EXT_swap_control_tear ";

/// Unlike the system's, it needs no current context and knows OpenGL 1.1's names too.
#[unsafe(no_mangle)]
extern "system" fn wglGetProcAddress(name: Name) -> ProcAddress {
    call("wglGetProcAddress", || {
        let address = extension(name.as_str()).unwrap_or_else(|| ffi::gl_proc_address(name.as_str()));
        if address.is_null() {
            log::info!("{} is asked for, but Afterglow does not have it", name.as_str());
            return Err(Error(ERROR_PROC_NOT_FOUND, "there is no such function"));
        }
        Ok(address)
    })
}

fn extension(name: &str) -> Option<ProcAddress> {
    proc_table! { name;
        "wglChoosePixelFormatARB" => format::choose,
        "wglCreateContextAttribsARB" => context::create_with_attributes,
        "wglGetCurrentReadDCARB" => context::current_read_dc,
        "wglGetExtensionsStringARB" => extensions_of_dc,
        "wglGetExtensionsStringEXT" => extensions,
        "wglGetPixelFormatAttribfvARB" => format::get_attributes::<f32>,
        "wglGetPixelFormatAttribivARB" => format::get_attributes::<i32>,
        "wglGetSwapIntervalEXT" => swap::interval,
        "wglMakeContextCurrentARB" => context::make_current,
        "wglSwapIntervalEXT" => swap::set_interval,
    }
}

extern "system" fn extensions() -> *const c_char {
    EXTENSIONS.as_ptr()
}

extern "system" fn extensions_of_dc(_: HDC) -> *const c_char {
    extensions()
}

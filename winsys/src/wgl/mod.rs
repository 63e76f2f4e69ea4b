//! WGL. With the OpenGL symbols beside it, the library stands in for the system's `opengl32.dll`.
//!
//! GDI's `ChoosePixelFormat`, `DescribePixelFormat`, `GetPixelFormat`, `SetPixelFormat` and `SwapBuffers` call the
//! `wgl` function of their name in whichever `opengl32.dll` the process has loaded, so they end here too.

#![allow(non_snake_case, reason = "the names are Windows's")]

mod absent;
mod bitmap;
mod check;
mod context;
mod enlarge;
mod error;
mod font;
mod format;
mod glyphs;
mod hooks;
mod messages;
mod module;
mod outline;
mod pbuffer;
mod render_texture;
mod swap;
mod window;

#[allow(dead_code, non_upper_case_globals, reason = "generated")]
mod consts {
    include!(concat!(env!("OUT_DIR"), "/wgl.rs"));
}

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use afterglow_state_tracker::Identity;
use windows_sys::Win32::Foundation::ERROR_PROC_NOT_FOUND;
use windows_sys::Win32::Foundation::SetLastError;
use windows_sys::Win32::Graphics::Gdi::HDC;

use crate::common::ffi::{Name, ProcAddress, proc_table};
use crate::common::functions;
use error::call;

const EXTENSIONS: &str = "WGL_3DFX_gamma_control WGL_ARB_context_flush_control WGL_ARB_create_context \
    WGL_ARB_create_context_profile WGL_ARB_extensions_string WGL_ARB_framebuffer_sRGB WGL_ARB_make_current_read \
    WGL_ARB_multisample WGL_ARB_pbuffer WGL_ARB_pixel_format WGL_ARB_render_texture WGL_ATI_render_texture_rectangle \
    WGL_EXT_create_context_es2_profile WGL_EXT_create_context_es_profile \
    WGL_EXT_extensions_string WGL_EXT_framebuffer_sRGB WGL_EXT_swap_control WGL_EXT_swap_control_tear \
    WGL_NV_render_depth_texture WGL_NV_render_texture_rectangle";

static IDENTITY: LazyLock<Identity> = LazyLock::new(|| afterglow_process::identity(afterglow_settings::get()));

/// Unlike the system's, it needs no current context and knows OpenGL 1.1's names too.
#[unsafe(no_mangle)]
extern "system" fn wglGetProcAddress(name: Name) -> ProcAddress {
    call("wglGetProcAddress", || {
        let name = name.as_str();
        let address = function(name).or_else(|| functions::address(name));
        if address.is_none() {
            // That is harmless: loaders ask for all that they know.
            log::debug!("{name} is asked for, but Afterglow does not have it");
            // SAFETY: it only sets a number of the thread's.
            unsafe { SetLastError(ERROR_PROC_NOT_FOUND) };
        }
        Ok(address.unwrap_or_default())
    })
}

/// A function of one of WGL's extensions, unless the player hides that.
fn function(name: &str) -> Option<ProcAddress> {
    macro_rules! by_extension {
        ($($extension:ident { $($functions:tt)* })*) => {
            None$(.or(proc_table! { name; $($functions)* }.filter(|_| !IDENTITY.hides(stringify!($extension)))))*
        };
    }
    by_extension! {
        WGL_3DFX_gamma_control {
            "wglGetDeviceGammaRamp3DFX" => hooks::gamma::get_ramp,
            "wglSetDeviceGammaRamp3DFX" => hooks::gamma::set_ramp,
        }
        GL_NV_vertex_array_range {
            "wglAllocateMemoryNV" => crate::common::array_memory::allocate,
            "wglFreeMemoryNV" => crate::common::array_memory::free,
        }
        WGL_ARB_create_context { "wglCreateContextAttribsARB" => context::create_with_attributes, }
        WGL_ARB_extensions_string { "wglGetExtensionsStringARB" => extensions_of_dc, }
        WGL_ARB_make_current_read {
            "wglGetCurrentReadDCARB" => context::current_read_dc,
            "wglMakeContextCurrentARB" => context::make_current,
        }
        WGL_ARB_pbuffer {
            "wglCreatePbufferARB" => pbuffer::create,
            "wglDestroyPbufferARB" => pbuffer::destroy,
            "wglGetPbufferDCARB" => pbuffer::get_dc,
            "wglQueryPbufferARB" => pbuffer::query,
            "wglReleasePbufferDCARB" => pbuffer::release_dc,
        }
        WGL_ARB_pixel_format {
            "wglChoosePixelFormatARB" => format::choose,
            "wglGetPixelFormatAttribfvARB" => format::get_attributes::<f32>,
            "wglGetPixelFormatAttribivARB" => format::get_attributes::<i32>,
        }
        WGL_ARB_render_texture {
            "wglBindTexImageARB" => render_texture::bind,
            "wglReleaseTexImageARB" => render_texture::release,
            "wglSetPbufferAttribARB" => pbuffer::set_attributes,
        }
        WGL_EXT_extensions_string { "wglGetExtensionsStringEXT" => extensions, }
        WGL_EXT_swap_control {
            "wglGetSwapIntervalEXT" => swap::interval,
            "wglSwapIntervalEXT" => swap::set_interval,
        }
    }
}

extern "system" fn extensions() -> *const c_char {
    static STRING: LazyLock<CString> =
        LazyLock::new(|| CString::new(IDENTITY.extension_string(EXTENSIONS.split(' '), "WGL_")).unwrap_or_default());
    STRING.as_ptr()
}

extern "system" fn extensions_of_dc(_: HDC) -> *const c_char {
    extensions()
}

//! An off-screen context of the system's EGL, and calls to it by name.

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use libloading::Library;

/// Calls a C function. The arguments' types are its signature, so each must be the one that its header declares.
macro_rules! c {
    (@any $argument:expr) => { _ };
    ($name:ident($($argument:expr),*) $(-> $result:ty)?) => {{
        static ADDRESS: std::sync::LazyLock<usize> =
            std::sync::LazyLock::new(|| $crate::egl::address(stringify!($name)).expose_provenance());
        let address = std::ptr::with_exposed_provenance::<()>(*ADDRESS);
        assert!(!address.is_null(), concat!("Mesa has no ", stringify!($name)));
        // SAFETY: the macro's condition.
        let function: extern "system" fn($(c!(@any $argument)),*) $(-> $result)? = unsafe { std::mem::transmute(address) };
        function($($argument),*)
    }};
}

pub fn address(name: &str) -> *const c_void {
    // SAFETY: this is the system's EGL.
    static EGL: LazyLock<Library> = LazyLock::new(|| unsafe { Library::new("libEGL.so.1") }.unwrap());
    // SAFETY: this is the function's signature.
    let load = unsafe { EGL.get::<extern "system" fn(*const c_char) -> *const c_void>("eglGetProcAddress") }.unwrap();
    load(CString::new(name).unwrap().as_ptr())
}

type Handle = *mut c_void;

const PLATFORM_SURFACELESS_MESA: u32 = 0x31dd;
const OPENGL_API: u32 = 0x30a2;
const NONE: i32 = 0x3038;
const WIDTH: i32 = 0x3057;
const HEIGHT: i32 = 0x3056;
const PBUFFER_SURFACE: [i32; 2] = [0x3033, 1];
const RENDERS_OPENGL: [i32; 2] = [0x3040, 8];
const ALPHA_8: [i32; 2] = [0x3021, 8];
const DEPTH_24: [i32; 2] = [0x3025, 24];
const STENCIL_8: [i32; 2] = [0x3026, 8];

/// Makes a context of llvmpipe's current, with the buffers that Afterglow's have.
pub fn open([width, height]: [u32; 2]) {
    let none = [NONE];
    let display = c!(eglGetPlatformDisplay(PLATFORM_SURFACELESS_MESA, null::<()>(), null::<isize>()) -> Handle);
    assert_eq!(c!(eglInitialize(display, null::<i32>(), null::<i32>()) -> u32), 1, "Mesa's EGL is not installed");
    c!(eglBindAPI(OPENGL_API) -> u32);

    let wishes = [PBUFFER_SURFACE, RENDERS_OPENGL, ALPHA_8, DEPTH_24, STENCIL_8, [NONE; 2]];
    let (mut config, mut count): (Handle, i32) = (null_mut(), 0);
    c!(eglChooseConfig(display, wishes.as_ptr(), &raw mut config, 1i32, &raw mut count) -> u32);
    let size = [WIDTH, width as i32, HEIGHT, height as i32, NONE];
    let surface = c!(eglCreatePbufferSurface(display, config, size.as_ptr()) -> Handle);
    let context = c!(eglCreateContext(display, config, null::<()>(), none.as_ptr()) -> Handle);
    assert_eq!(c!(eglMakeCurrent(display, surface, surface, context) -> u32), 1);

    let renderer = c!(glGetString(crate::glow::RENDERER) -> *const c_char);
    // SAFETY: a context is current, so this is a string.
    let renderer = unsafe { CStr::from_ptr(renderer) };
    assert!(renderer.to_bytes().starts_with(b"llvmpipe"), "the renderer is {renderer:?}");
}

//! Contexts on whichever driver libglvnd loads, through EGL with no window system.

use std::ffi::{CStr, CString, c_void};

use anyhow::{Context, Result, ensure};
use libloading::Library;

use super::registry::{Argument, call};

const PLATFORM_SURFACELESS: usize = 0x31DD;
const OPENGL_API: usize = 0x30A2;
const NONE: i32 = 0x3038;
/// Alpha, blue, green and red of 8 bits, depth of 24, stencil of 8, for pbuffers and OpenGL.
const CONFIG: &[i32] = &[0x3021, 8, 0x3022, 8, 0x3023, 8, 0x3024, 8, 0x3025, 24, 0x3026, 8, 0x3033, 1, 0x3040, 8, NONE];
/// The width and the height, which the grammars know.
const PBUFFER: &[i32] = &[0x3057, 32, 0x3056, 32, NONE];
const GL_RENDERER: usize = 0x1F01;

pub struct Egl {
    library: Library,
    display: usize,
    config: usize,
}

impl Egl {
    pub fn open() -> Result<Self> {
        // SAFETY: libglvnd's initialisers ask nothing of the process.
        let library = unsafe { Library::new("libEGL.so.1") }.context("cannot load EGL (Debian's package libegl1)")?;
        let mut egl = Self { library, display: 0, config: 0 };
        let mut config = 0;
        let mut count = 0;
        egl.display = egl.call("eglGetPlatformDisplay", &[PLATFORM_SURFACELESS, 0, 0])?;
        egl.call("eglInitialize", &[egl.display, 0, 0])?;
        egl.call("eglBindAPI", &[OPENGL_API])?;
        egl.call(
            "eglChooseConfig",
            &[egl.display, CONFIG.as_ptr() as _, &raw mut config as _, 1, &raw mut count as _],
        )?;
        ensure!(count == 1, "EGL has no config with depth and stencil");
        Ok(Self { config, ..egl })
    }

    /// Runs `work` with a new context and a new pbuffer current.
    pub fn with_context<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let Self { display, config, .. } = *self;
        let context = self.call("eglCreateContext", &[display, config, 0, 0])?;
        let surface = self.call("eglCreatePbufferSurface", &[display, config, PBUFFER.as_ptr() as _])?;
        self.call("eglMakeCurrent", &[display, surface, surface, context])?;
        let result = work()?;
        self.call("eglMakeCurrent", &[display, 0, 0, 0])?;
        self.call("eglDestroySurface", &[display, surface])?;
        self.call("eglDestroyContext", &[display, context])?;
        Ok(result)
    }

    pub fn renderer(&self) -> Result<String> {
        self.with_context(|| {
            // SAFETY: `glGetString` takes an enumerant, and with a context current this one gives a C string.
            let name =
                unsafe { CStr::from_ptr(call(self.address("glGetString")?, &[Argument::Word(GL_RENDERER)])? as _) };
            Ok(name.to_string_lossy().into_owned())
        })
    }

    /// The entry point of a GL command.
    pub fn address(&self, name: &str) -> Result<*const c_void> {
        Ok(self.call("eglGetProcAddress", &[CString::new(name)?.as_ptr() as _])? as _)
    }

    /// Calls a function that gives 0 if it fails.
    fn call(&self, name: &str, words: &[usize]) -> Result<usize> {
        let arguments = Vec::from_iter(words.iter().copied().map(Argument::Word));
        // SAFETY: this file's calls follow EGL's prototypes, whose parameters are all integers and pointers.
        let result = unsafe { call(*self.library.get::<*const c_void>(name)?, &arguments)? };
        ensure!(result != 0, "{name} failed");
        Ok(result)
    }
}

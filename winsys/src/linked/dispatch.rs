//! Tells glvnd of the contexts of `afterglow.h` and of OSMesa.
//!
//! glad, libepoxy and GLU call OpenGL through glvnd, which drops a call unless it has made a context current itself. So
//! when one of those contexts becomes current it is announced: given to glvnd's `eglMakeCurrent`, which passes it back to
//! this library as its vendor.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::is_programs_opengl;
use super::library::{EGL, Library};
use crate::common::handles::Handle;
use crate::common::{context, system_driver};
use crate::egl;

type GetPlatformDisplay = extern "C" fn(i32, *mut c_void, *const isize) -> Handle;
type Initialize = extern "C" fn(Handle, *mut i32, *mut i32) -> u32;
type MakeCurrent = extern "C" fn(Handle, Handle, Handle, Handle) -> u32;
type GetCurrentContext = extern "C" fn() -> Handle;

static IS_STOPPED: AtomicBool = AtomicBool::new(false);
static GLVND: OnceLock<Option<Glvnd>> = OnceLock::new();

thread_local! {
    /// The context that this thread has announced, or would have if glvnd could be told.
    static ANNOUNCED: Cell<Option<Handle>> = const { Cell::new(None) };
}

/// glvnd's EGL, with a display whose vendor is this library.
struct Glvnd {
    display: Handle,
    make_current: MakeCurrent,
    current_context: GetCurrentContext,
}

impl Glvnd {
    fn open() -> Option<Self> {
        let library = Library::find(EGL)?;
        // SAFETY: EGL 1.5 gives the functions these types.
        let (get_display, initialize, make_current, current_context) = unsafe {
            (
                library.function::<GetPlatformDisplay>(c"eglGetPlatformDisplay")?,
                library.function::<Initialize>(c"eglInitialize")?,
                library.function::<MakeCurrent>(c"eglMakeCurrent")?,
                library.function::<GetCurrentContext>(c"eglGetCurrentContext")?,
            )
        };
        let display = get_display(egl::SURFACELESS_PLATFORM, ptr::null_mut(), ptr::null());
        let is_ready = egl::owns_display(display) && initialize(display, ptr::null_mut(), ptr::null_mut()) != 0;
        is_ready.then_some(Self { display, make_current, current_context })
    }

    fn bind(&self, context: Handle) {
        let no_surface = Handle::default();
        (self.make_current)(self.display, no_surface, no_surface, context);
    }
}

/// Announces the context that has just become this thread's.
pub fn announce() {
    let Some(context) = context::current().as_ref().map(Handle::of) else { return };
    ANNOUNCED.set(Some(context));
    if is_programs_opengl()
        && !IS_STOPPED.load(Relaxed)
        && !system_driver::is_chosen()
        && let Some(glvnd) = GLVND.get_or_init(Glvnd::open)
    {
        glvnd.bind(context);
    }
}

/// Takes this thread's announcement back, unless the program has made another context current through EGL since.
pub fn withdraw() {
    if let Some(context) = ANNOUNCED.take()
        && let Some(Some(glvnd)) = GLVND.get()
        && (glvnd.current_context)() == context
    {
        glvnd.bind(Handle::default());
    }
}

/// Makes no more announcements, because the program uses GLX. glvnd answers `glXMakeCurrent` with a fatal X error in a
/// thread that has an EGL context.
pub fn stop() {
    IS_STOPPED.store(true, Relaxed);
    withdraw();
}

/// Whether `context` is the one that this thread has announced, and is still current.
pub fn is_announced(context: Handle) -> bool {
    ANNOUNCED.get() == Some(context) && context::current().is_some_and(|current| Handle::of(&current) == context)
}

/// Whether this thread's context was made without GLX or EGL.
pub fn has_own_context() -> bool {
    ANNOUNCED.get().is_some_and(is_announced)
}

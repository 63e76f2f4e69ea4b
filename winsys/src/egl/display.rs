//! Displays and their platforms (EGL 1.4, sections 3.2 and 3.3, and `EGL_EXT_platform_base`).

use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::config::EglConfig;
use super::consts::*;
use super::error::{Error, Result, UNKNOWN_ATTRIBUTE, attempt, call};
use super::surface::EglSurface;
use super::{AttributeList, Boolean};
use crate::common::context::Context;
use crate::common::ffi::Out;
use crate::common::handles::{Handle, Handles};
use crate::common::process;
use crate::x11;

pub const PLATFORM_EXTENSIONS: &CStr = c"EGL_EXT_platform_wayland EGL_EXT_platform_x11 EGL_KHR_platform_wayland \
    EGL_KHR_platform_x11 EGL_MESA_platform_surfaceless";
const CLIENT_EXTENSIONS: &CStr =
    c"EGL_EXT_client_extensions EGL_EXT_platform_base EGL_KHR_client_get_all_proc_addresses";
const EXTENSIONS: &CStr = c"EGL_EXT_buffer_age EGL_EXT_config_select_group EGL_EXT_present_opaque \
    EGL_EXT_swap_buffers_with_damage EGL_KHR_config_attribs EGL_KHR_context_flush_control EGL_KHR_create_context \
    EGL_KHR_get_all_proc_addresses EGL_KHR_gl_colorspace EGL_KHR_no_config_context EGL_KHR_surfaceless_context \
    EGL_KHR_swap_buffers_with_damage EGL_MESA_configless_context";

/// A display's handle stays valid for good.
static DISPLAYS: Handles<Display> = Handles::new();

/// The window system behind a display.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Platform {
    X11 { screen: Option<i32> },
    Wayland,
    Surfaceless,
}

/// An `EGLDisplay`, and the objects that were made on it.
pub struct Display {
    pub platform: Platform,
    /// The address of the program's `Display` or `wl_display`, or 0 for the default one.
    native: usize,
    /// For X11's default display, the connection that EGL has opened itself.
    own_connection: Mutex<Option<Arc<x11::Connection>>>,
    initialized: AtomicBool,
    /// A set for each X server that it has been initialised on, with the latest one last.
    configs: Mutex<Vec<ConfigSet>>,
    pub contexts: Handles<Context>,
    pub surfaces: Handles<EglSurface>,
}

/// Configs, whose handles stay valid for good.
struct ConfigSet {
    /// `None` unless the platform is X11. A server that is restarted may have other visuals.
    server: Option<&'static x11::Server>,
    configs: &'static [Arc<EglConfig>],
}

impl Display {
    /// A display that may not be initialised.
    pub fn any(handle: Handle) -> Result<Arc<Self>> {
        DISPLAYS.get(handle).ok_or(Error(EGL_BAD_DISPLAY, "that is not an EGLDisplay"))
    }

    pub fn get(handle: Handle) -> Result<Arc<Self>> {
        let display = Self::any(handle)?;
        display
            .initialized
            .load(Relaxed)
            .then_some(display)
            .ok_or(Error(EGL_NOT_INITIALIZED, "call eglInitialize first"))
    }

    pub fn configs(&self) -> &[Arc<EglConfig>] {
        self.configs.lock().last().map_or(&[], |set| set.configs)
    }

    pub fn config(&self, handle: Handle) -> Result<&EglConfig> {
        let config = self.configs().iter().find(|config| Handle::of(config) == handle);
        config.map(Arc::as_ref).ok_or(Error(EGL_BAD_CONFIG, "that is not an EGLConfig of this display"))
    }

    pub fn context(&self, handle: Handle) -> Result<Arc<Context>> {
        self.contexts.get(handle).ok_or(Error(EGL_BAD_CONTEXT, "that is not an EGLContext of this display"))
    }

    pub fn surface(&self, handle: Handle) -> Result<Arc<EglSurface>> {
        self.surfaces.get(handle).ok_or(Error(EGL_BAD_SURFACE, "that is not an EGLSurface of this display"))
    }

    pub fn native(&self) -> *mut c_void {
        ptr::with_exposed_provenance_mut(self.native)
    }

    /// The program's own connection, if the platform is X11, it gave one, and it has not closed it.
    pub fn xlib(&self) -> Option<x11::Display> {
        x11::Display::if_open(self.native()).filter(|_| matches!(self.platform, Platform::X11 { .. }))
    }

    /// The X connection, once the server has run the program's requests. `None` on other platforms.
    pub fn x_connection(&self) -> Option<Arc<x11::Connection>> {
        if self.native != 0 {
            let xlib = self.xlib()?;
            xlib.sync();
            return xlib.connection();
        }
        let Platform::X11 { .. } = self.platform else { return None };
        let mut own = self.own_connection.lock();
        // The server may have been restarted, and a child of `fork` cannot use its parent's connection.
        own.take_if(|connection| !connection.is_alive());
        if own.is_none() {
            let name = CString::new(std::env::var("DISPLAY").ok()?).ok()?;
            *own = x11::Connection::open(&name).map(Arc::new);
        }
        own.clone()
    }

    /// Makes the configs those of the window system as it is now.
    fn find_configs(&self) -> Result<()> {
        let mut server = None;
        let mut groups = Vec::new();
        if let Platform::X11 { screen } = self.platform {
            let connection = self.x_connection().ok_or(Error(EGL_NOT_INITIALIZED, "there is no X server"))?;
            let found = connection.server.visual_groups(screen.unwrap_or(connection.default_screen));
            groups = found.ok_or(Error(EGL_NOT_INITIALIZED, "there is no such screen"))?;
            server = Some(connection.server);
        }
        let device = process::device().ok_or(Error(EGL_NOT_INITIALIZED, "there is no usable adapter"))?;
        let mut sets = self.configs.lock();
        let set = match sets.iter().position(|set| set.server.map(ptr::from_ref) == server.map(ptr::from_ref)) {
            Some(index) => sets.remove(index),
            None => ConfigSet { server, configs: EglConfig::all(&device, self.platform, &groups).leak() },
        };
        sets.push(set);
        Ok(())
    }
}

/// # Safety
/// `native` must be null or a display of the platform, which stays open while EGL uses it.
pub unsafe extern "C" fn get_platform_display(
    platform: i32,
    native: *mut c_void,
    attributes: AttributeList<isize>,
) -> Handle {
    call("eglGetPlatformDisplay", || {
        let known: &[i32] = if platform == EGL_PLATFORM_X11_KHR { &[EGL_PLATFORM_X11_SCREEN_KHR] } else { &[] };
        let attributes = attributes.read_only(known).ok_or(UNKNOWN_ATTRIBUTE)?;
        let platform = match platform {
            EGL_PLATFORM_X11_KHR => Platform::X11 { screen: attributes.get(EGL_PLATFORM_X11_SCREEN_KHR) },
            EGL_PLATFORM_WAYLAND_KHR => Platform::Wayland,
            EGL_NONE if std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty()) => {
                Platform::X11 { screen: None }
            }
            EGL_NONE | EGL_PLATFORM_SURFACELESS_MESA if native.is_null() => Platform::Surfaceless,
            _ => return Err(Error(EGL_BAD_PARAMETER, "the platform is not X11, Wayland or surfaceless")),
        };
        if matches!(platform, Platform::X11 { .. }) && !native.is_null() {
            // SAFETY: by this function's contract. From now on, the display is known to be open until it is closed.
            unsafe { x11::Display::new(native) }.connection();
        }
        let native = native.expose_provenance();
        let is_same = |display: &Display| (display.platform, display.native) == (platform, native);
        Ok(DISPLAYS.find_or_insert(is_same, || Display {
            platform,
            native,
            own_connection: Mutex::default(),
            initialized: AtomicBool::new(false),
            configs: Mutex::default(),
            contexts: Handles::new(),
            surfaces: Handles::new(),
        }))
    })
}

pub extern "C" fn initialize(display: Handle, major: Out<i32>, minor: Out<i32>) -> Boolean {
    attempt("eglInitialize", || {
        let display = Display::any(display)?;
        display.find_configs()?;
        display.initialized.store(true, Relaxed);
        major.write(1);
        minor.write(4);
        Ok(())
    })
}

/// What is current lives on until it is released.
pub extern "C" fn terminate(display: Handle) -> Boolean {
    attempt("eglTerminate", || {
        let display = Display::any(display)?;
        display.initialized.store(false, Relaxed);
        display.contexts.clear();
        display.own_connection.lock().take();
        while let Some(surface) = display.surfaces.find(|_| true) {
            // One that is current lasts until it is released, but the program may close its display before that.
            surface.free_swapchain();
            display.surfaces.remove(Handle::of(&surface));
        }
        Ok(())
    })
}

pub extern "C" fn query_string(display: Handle, name: i32) -> *const c_char {
    call("eglQueryString", || {
        if display.is_null() && name == EGL_EXTENSIONS {
            return Ok(CLIENT_EXTENSIONS.as_ptr());
        }
        Display::get(display)?;
        let string = match name {
            EGL_VENDOR => c"Afterglow",
            EGL_VERSION => c"1.4 Afterglow",
            EGL_CLIENT_APIS => c"OpenGL OpenGL_ES",
            EGL_EXTENSIONS => EXTENSIONS,
            _ => return Err(Error(EGL_BAD_PARAMETER, "there is no such string")),
        };
        Ok(string.as_ptr())
    })
}

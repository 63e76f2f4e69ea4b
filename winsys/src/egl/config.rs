//! `EGLConfig`s (EGL 1.4, section 3.4).

use std::sync::Arc;

use afterglow_renderer::Device;

use super::consts::*;
use super::display::{Display, Platform};
use super::error::{Error, Result, UNKNOWN_ATTRIBUTE, attempt};
use super::{AttributeList, Boolean};
use crate::common::config::{self, Attribute, CHANNEL_BITS, Config, DONT_CARE};
use crate::common::ffi::Out;
use crate::common::handles::Handle;
use crate::common::surface::{MAX_SWAP_INTERVAL, max_pbuffer_side};
use crate::x11::Pixmap;

/// A config on one display.
pub struct EglConfig {
    pub config: Config,
    surface_types: i32,
    visual: Option<u32>,
}

impl EglConfig {
    /// A display's configs, best first. EGL has no accumulation buffers, and leaves single buffering to surfaces.
    pub fn all(device: &Device, platform: Platform, visual: Option<u32>) -> Vec<Arc<Self>> {
        let native_types = match platform {
            Platform::X11 { .. } => EGL_WINDOW_BIT | EGL_PIXMAP_BIT,
            Platform::Wayland => EGL_WINDOW_BIT,
            Platform::Surfaceless => 0,
        };
        let surface_types = native_types | EGL_PBUFFER_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT;
        let mut all = Config::all(device);
        all.retain(|config| config.buffers.double_buffered && !config.buffers.accumulation);
        all.sort_by_key(|config| (config.samples(), config.depth_bits(), config.stencil_bits()));
        let numbered = all.into_iter().zip(1..).map(|(config, id)| Config { id, ..config });
        numbered.map(|config| Arc::new(Self { config, surface_types, visual })).collect()
    }

    /// Whether its pbuffers can be RGBA textures.
    pub fn is_texturable(&self) -> bool {
        self.config.samples() == 0
    }

    /// Whether `name` is an attribute, and `value` is in its range.
    fn can_be_asked(&self, name: i32, value: i32) -> bool {
        match (name, self.attribute(name)) {
            (_, None) => false,
            _ if value == DONT_CARE => name != EGL_LEVEL,
            (EGL_BIND_TO_TEXTURE_RGB | EGL_BIND_TO_TEXTURE_RGBA | EGL_NATIVE_RENDERABLE, _) => matches!(value, 0 | 1),
            (EGL_COLOR_BUFFER_TYPE, _) => matches!(value, EGL_RGB_BUFFER | EGL_LUMINANCE_BUFFER),
            (EGL_CONFIG_CAVEAT, _) => matches!(value, EGL_NONE | EGL_SLOW_CONFIG | EGL_NON_CONFORMANT_CONFIG),
            (EGL_TRANSPARENT_TYPE, _) => matches!(value, EGL_NONE | EGL_TRANSPARENT_RGB),
            (_, Some(Attribute::AtLeast(_))) => value >= 0,
            _ => true,
        }
    }

    /// Tables 3.1 and 3.4.
    fn attribute(&self, name: i32) -> Option<Attribute> {
        use Attribute::*;
        let config = &self.config;
        Some(match name {
            EGL_CONFIG_ID => Exact(config.id),
            EGL_BUFFER_SIZE => AtLeast(4 * CHANNEL_BITS),
            EGL_RED_SIZE | EGL_GREEN_SIZE | EGL_BLUE_SIZE | EGL_ALPHA_SIZE => AtLeast(CHANNEL_BITS),
            EGL_LUMINANCE_SIZE | EGL_ALPHA_MASK_SIZE => AtLeast(0),
            EGL_DEPTH_SIZE => AtLeast(config.depth_bits()),
            EGL_STENCIL_SIZE => AtLeast(config.stencil_bits()),
            EGL_SAMPLE_BUFFERS => AtLeast(config.sample_buffers()),
            EGL_SAMPLES => AtLeast(config.samples()),
            EGL_COLOR_BUFFER_TYPE => Exact(EGL_RGB_BUFFER),
            EGL_CONFORMANT | EGL_RENDERABLE_TYPE => Mask(EGL_OPENGL_BIT | EGL_OPENGL_ES_BIT),
            EGL_SURFACE_TYPE => Mask(self.surface_types),
            EGL_BIND_TO_TEXTURE_RGBA => Exact(self.is_texturable().into()),
            EGL_LEVEL | EGL_BIND_TO_TEXTURE_RGB | EGL_MIN_SWAP_INTERVAL => Exact(0),
            EGL_MAX_SWAP_INTERVAL => Exact(MAX_SWAP_INTERVAL),
            EGL_CONFIG_CAVEAT | EGL_TRANSPARENT_TYPE => Exact(EGL_NONE),
            EGL_TRANSPARENT_RED_VALUE | EGL_TRANSPARENT_GREEN_VALUE | EGL_TRANSPARENT_BLUE_VALUE => Ignored(0),
            EGL_NATIVE_RENDERABLE => Exact(self.visual.is_some().into()),
            EGL_NATIVE_VISUAL_ID => Ignored(self.visual.unwrap_or(0) as i32),
            EGL_NATIVE_VISUAL_TYPE => self.visual.map_or(Ignored(EGL_NONE), |_| Exact(x11_dl::xlib::TrueColor)),
            EGL_MAX_PBUFFER_WIDTH | EGL_MAX_PBUFFER_HEIGHT => Ignored(max_pbuffer_side()),
            EGL_MAX_PBUFFER_PIXELS => Ignored(max_pbuffer_side().pow(2)),
            _ => return None,
        })
    }
}

/// Where a list of configs goes: up to `room` of them, or with no array only their number.
fn deliver(handles: Vec<Handle>, array: Out<Handle>, room: i32, count: Out<i32>) -> Result<()> {
    if count.is_null() {
        return Err(Error(EGL_BAD_PARAMETER, "num_config is null"));
    }
    let length = if array.is_null() { handles.len() } else { handles.len().min(room.max(0) as usize) };
    // SAFETY: the array has room for `room` handles.
    unsafe { array.write_all(handles.into_iter().take(length)) };
    count.write(length as i32);
    Ok(())
}

pub extern "C" fn get_configs(display: Handle, array: Out<Handle>, room: i32, count: Out<i32>) -> Boolean {
    attempt("eglGetConfigs", || {
        deliver(Display::get(display)?.configs().iter().map(Handle::of).collect(), array, room, count)
    })
}

pub extern "C" fn choose_config(
    display: Handle,
    attributes: AttributeList,
    array: Out<Handle>,
    room: i32,
    count: Out<i32>,
) -> Boolean {
    attempt("eglChooseConfig", || {
        let display = Display::get(display)?;
        let mut request = attributes.read().with_defaults(&[(EGL_SURFACE_TYPE, EGL_WINDOW_BIT)]);
        if request.get(EGL_SURFACE_TYPE).is_some_and(|types| types & EGL_WINDOW_BIT == 0) {
            request.remove(EGL_NATIVE_VISUAL_TYPE);
        }
        if let Some(pixmap) = request.get(EGL_MATCH_NATIVE_PIXMAP).filter(|pixmap| *pixmap != EGL_NONE) {
            let pixmap = display.x_server().and_then(|server| Pixmap::new(server, pixmap.cast_unsigned()));
            pixmap.ok_or(Error(EGL_BAD_NATIVE_PIXMAP, "that is not a pixmap of depth 24 or 32"))?;
        }
        request.remove(EGL_MATCH_NATIVE_PIXMAP);
        if request.iter().any(|(name, value)| !display.configs()[0].can_be_asked(name, value)) {
            return Err(UNKNOWN_ATTRIBUTE);
        }
        let meets = |config: &&Arc<EglConfig>| config::matches(&request, EGL_CONFIG_ID, |name| config.attribute(name));
        deliver(display.configs().iter().filter(meets).map(Handle::of).collect(), array, room, count)
    })
}

pub extern "C" fn get_config_attrib(display: Handle, config: Handle, name: i32, value: Out<i32>) -> Boolean {
    attempt("eglGetConfigAttrib", || {
        value.write(Display::get(display)?.config(config)?.attribute(name).ok_or(UNKNOWN_ATTRIBUTE)?.value());
        Ok(())
    })
}

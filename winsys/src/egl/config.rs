//! `EGLConfig`s (EGL 1.4, section 3.4).

use std::cmp::Reverse;
use std::sync::Arc;

use afterglow_renderer::Device;
use afterglow_state_tracker::objects::framebuffer::ColorFormat;
use x11_dl::xlib::{DirectColor, TrueColor};

use super::consts::*;
use super::display::{Display, Platform};
use super::error::{Error, Result, UNKNOWN_ATTRIBUTE, attempt};
use super::{AttributeList, Boolean};
use crate::common::config::{self, Attribute, Config, DONT_CARE};
use crate::common::ffi::{Attributes, Out};
use crate::common::handles::Handle;
use crate::common::surface::{MAX_SWAP_INTERVAL, max_pbuffer_side};
use crate::x11::{Pixmap, VisualGroup, VisualKind};

/// A config on one display.
pub struct EglConfig {
    pub config: Config,
    surface_types: i32,
    visual: Option<Visual>,
}

/// The X visual that a config's windows are meant to have.
#[derive(Clone, Copy)]
struct Visual {
    id: u32,
    kind: VisualKind,
}

/// Configs that differ only in their alpha, depth, stencil and samples.
struct Family {
    color: ColorFormat,
    surface_types: i32,
    visual: Option<Visual>,
}

impl Family {
    /// One for each of the screen's `groups` of visuals, if the platform is X11.
    fn all(platform: Platform, groups: &[VisualGroup]) -> Vec<Self> {
        let of_group = |group: &VisualGroup| Self {
            color: group.color,
            surface_types: EGL_WINDOW_BIT | EGL_PIXMAP_BIT | EGL_PBUFFER_BIT,
            visual: group.ids.first().map(|&id| Visual { id, kind: group.kind }),
        };
        let mut all = Vec::from_iter(groups.iter().map(of_group));
        // Pbuffers can have 8 bits a channel whatever the screen has, and so can Wayland's windows.
        if !groups.iter().any(|group| group.color == ColorFormat::Rgb8 && group.kind != VisualKind::Translucent) {
            let window_bit = if platform == Platform::Wayland { EGL_WINDOW_BIT } else { 0 };
            all.push(Self { color: ColorFormat::Rgb8, surface_types: window_bit | EGL_PBUFFER_BIT, visual: None });
        }
        all
    }
}

impl EglConfig {
    /// A display's configs. EGL has no accumulation buffers, and leaves single buffering and sRGB to surfaces.
    pub fn all(device: &Device, platform: Platform, groups: &[VisualGroup]) -> Vec<Arc<Self>> {
        let mut all = Vec::new();
        for Family { color, surface_types, visual } in Family::all(platform, groups) {
            let surface_types = surface_types | EGL_SWAP_BEHAVIOR_PRESERVED_BIT;
            let needs_alpha = visual.is_some_and(|visual| visual.kind == VisualKind::Translucent);
            for buffers in config::combinations(device, color) {
                if buffers.double_buffered && !buffers.accumulation && (buffers.alpha || !needs_alpha) {
                    let config = Config { id: all.len() as i32 + 1, buffers };
                    all.push(Arc::new(Self { config, surface_types, visual }));
                }
            }
        }
        all
    }

    /// Whether its pbuffers can be textures.
    pub fn is_texturable(&self) -> bool {
        self.config.samples() == 0 && self.config.buffers.color == ColorFormat::Rgb8
    }

    /// Translucent visuals are a later group, so that a window does not get one merely by asking for the most colour.
    fn select_group(&self) -> i32 {
        self.visual.is_some_and(|visual| visual.kind == VisualKind::Translucent).into()
    }

    /// Its place among the configs that meet `request`, by the rules of section 3.4.1.2 that can tell two apart. The
    /// least is the best. The IDs are in the order of the visuals' types, so they serve for rule 10 as well.
    fn rank(&self, request: &Attributes) -> impl Ord + use<> {
        let config = &self.config;
        let color = config.wanted_color_bits(request, [EGL_RED_SIZE, EGL_GREEN_SIZE, EGL_BLUE_SIZE, EGL_ALPHA_SIZE]);
        (
            self.select_group(),
            Reverse(color),
            config.buffer_bits(),
            config.samples(),
            config.depth_bits(),
            config.stencil_bits(),
            config.id,
        )
    }

    /// Whether `name` is an attribute, and `value` is in its range.
    fn can_be_asked(&self, name: i32, value: i32) -> bool {
        match (name, self.attribute(name)) {
            (_, None) | (EGL_CONFIG_SELECT_GROUP_EXT, _) => false,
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
        let [red, green, blue, alpha] = config.color_bits();
        Some(match name {
            EGL_CONFIG_ID => Exact(config.id),
            EGL_CONFIG_SELECT_GROUP_EXT => Ignored(self.select_group()),
            EGL_BUFFER_SIZE => AtLeast(config.buffer_bits()),
            EGL_RED_SIZE => AtLeast(red),
            EGL_GREEN_SIZE => AtLeast(green),
            EGL_BLUE_SIZE => AtLeast(blue),
            EGL_ALPHA_SIZE => AtLeast(alpha),
            EGL_LUMINANCE_SIZE | EGL_ALPHA_MASK_SIZE => AtLeast(0),
            EGL_DEPTH_SIZE => AtLeast(config.depth_bits()),
            EGL_STENCIL_SIZE => AtLeast(config.stencil_bits()),
            EGL_SAMPLE_BUFFERS => AtLeast(config.sample_buffers()),
            EGL_SAMPLES => AtLeast(config.samples()),
            EGL_COLOR_BUFFER_TYPE => Exact(EGL_RGB_BUFFER),
            EGL_CONFORMANT | EGL_RENDERABLE_TYPE => Mask(EGL_OPENGL_BIT | EGL_OPENGL_ES_BIT | EGL_OPENGL_ES2_BIT),
            EGL_SURFACE_TYPE => Mask(self.surface_types),
            EGL_BIND_TO_TEXTURE_RGB => Exact((self.is_texturable() && alpha == 0).into()),
            EGL_BIND_TO_TEXTURE_RGBA => Exact((self.is_texturable() && alpha > 0).into()),
            EGL_LEVEL | EGL_MIN_SWAP_INTERVAL => Exact(0),
            EGL_MAX_SWAP_INTERVAL => Exact(MAX_SWAP_INTERVAL),
            EGL_CONFIG_CAVEAT | EGL_TRANSPARENT_TYPE => Exact(EGL_NONE),
            EGL_TRANSPARENT_RED_VALUE | EGL_TRANSPARENT_GREEN_VALUE | EGL_TRANSPARENT_BLUE_VALUE => Ignored(0),
            EGL_NATIVE_RENDERABLE => Exact(self.visual.is_some().into()),
            EGL_NATIVE_VISUAL_ID => Ignored(self.visual.map_or(0, |visual| visual.id as i32)),
            EGL_NATIVE_VISUAL_TYPE => match self.visual.map(|visual| visual.kind) {
                Some(VisualKind::TrueColor | VisualKind::Translucent) => Exact(TrueColor),
                Some(VisualKind::DirectColor) => Exact(DirectColor),
                None => Ignored(EGL_NONE),
            },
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
            let pixmap = display.x_connection().and_then(|connection| Pixmap::new(&connection, pixmap.cast_unsigned()));
            pixmap.ok_or(Error(EGL_BAD_NATIVE_PIXMAP, "that is not a pixmap of colours"))?;
        }
        request.remove(EGL_MATCH_NATIVE_PIXMAP);
        if request.iter().any(|(name, value)| !display.configs()[0].can_be_asked(name, value)) {
            return Err(UNKNOWN_ATTRIBUTE);
        }
        let meets = |config: &&Arc<EglConfig>| config::matches(&request, EGL_CONFIG_ID, |name| config.attribute(name));
        let mut configs = Vec::from_iter(display.configs().iter().filter(meets));
        configs.sort_by_key(|config| config.rank(&request));
        deliver(configs.into_iter().map(Handle::of).collect(), array, room, count)
    })
}

pub extern "C" fn get_config_attrib(display: Handle, config: Handle, name: i32, value: Out<i32>) -> Boolean {
    attempt("eglGetConfigAttrib", || {
        value.write(Display::get(display)?.config(config)?.attribute(name).ok_or(UNKNOWN_ATTRIBUTE)?.value());
        Ok(())
    })
}

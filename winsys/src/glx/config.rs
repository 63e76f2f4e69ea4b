//! `GLXFBConfig`s and the visuals that stand for them (GLX 1.4, sections 3.3.3 and 3.4.1).

use std::cmp::Reverse;
use std::ffi::c_int;
use std::ptr;
use std::sync::Arc;

use parking_lot::Mutex;
use x11_dl::xlib::XVisualInfo;

use super::AttributeList;
use super::consts::*;
use super::error::{self, Result};
use super::screen::{self, Offer};
use crate::common::config::{self, Attribute, Config};
use crate::common::ffi::{Attributes, Out};
use crate::common::handles::Handle;
use crate::common::process::{self, guard};
use crate::common::surface::max_pbuffer_side;
use crate::x11::{Display, Server, VisualGroup, VisualKind};

/// The configs of every screen that has been asked about. A program may use one on any connection.
static CONFIGS: Mutex<Vec<Arc<FbConfig>>> = Mutex::new(Vec::new());

/// A config on one screen.
pub struct FbConfig {
    pub config: Config,
    pub screen: i32,
    server: &'static Server,
    /// The visuals that stand for it, of which the first is its own. Without any, it cannot be used for windows.
    visuals: Option<VisualGroup>,
}

impl FbConfig {
    pub fn get(handle: Handle) -> Result<Arc<Self>> {
        let config = CONFIGS.lock().iter().find(|config| Handle::of(config) == handle).cloned();
        config.ok_or(error::GLX_BAD_FB_CONFIG.because("that is not a GLXFBConfig"))
    }

    pub fn of_visual(display: Display, screen: i32, visual: u32) -> Option<Arc<Self>> {
        let has_it = |config: &Arc<Self>| config.visuals.as_ref().is_some_and(|visuals| visuals.ids.contains(&visual));
        Self::of_screen(display, screen).into_iter().find(has_it)
    }

    /// The config of a visual that a GLX 1.2 function is given.
    pub fn of_visual_info(display: Display, info: Option<&XVisualInfo>) -> Result<Arc<Self>> {
        info.and_then(|info| Self::of_visual(display, info.screen, info.visualid as u32))
            .ok_or(error::BAD_VALUE.because("the visual does not support OpenGL"))
    }

    /// A screen's configs, in the order of their IDs. There are none without a device.
    pub fn of_screen(display: Display, screen: i32) -> Vec<Arc<Self>> {
        let Some((server, device)) = display.server().zip(process::device()) else { return Vec::new() };
        let here = |config: &&Arc<Self>| ptr::eq(config.server, server) && config.screen == screen;
        let mut configs = CONFIGS.lock();
        if !configs.iter().any(|config| here(&config))
            && let Some(groups) = server.visual_groups(screen)
        {
            for (Offer { buffers, visuals }, id) in screen::offers(&device, &groups).into_iter().zip(1..) {
                configs.push(Arc::new(Self { config: Config { id, buffers }, screen, server, visuals }));
            }
        }
        configs.iter().filter(here).cloned().collect()
    }

    pub fn supports_windows(&self) -> bool {
        self.visuals.is_some()
    }

    fn visual(&self) -> Option<u32> {
        self.visuals.as_ref()?.ids.first().copied()
    }

    fn visual_kind(&self) -> Option<VisualKind> {
        self.visuals.as_ref().map(|visuals| visuals.kind)
    }

    fn visual_type(&self) -> i32 {
        match self.visual_kind() {
            Some(VisualKind::TrueColor | VisualKind::Translucent) => GLX_TRUE_COLOR,
            Some(VisualKind::DirectColor) => GLX_DIRECT_COLOR,
            None => GLX_NONE,
        }
    }

    /// Its place among the configs that meet `request`, by the sorting rules of section 3.3.3. The least is the best.
    /// Rules 1, 5 and 6 are left out: no config has a caveat or an auxiliary buffer, and rule 7 covers rule 6.
    fn rank(&self, request: &Attributes) -> impl Ord + use<> {
        let config = &self.config;
        // A window should not turn translucent merely because it asked for the most colour. These visuals are
        // a later group, in the sense of `GLX_SGIX_visual_select_group`.
        let group = self.visual_kind() == Some(VisualKind::Translucent);
        let color = config.wanted_color_bits(request, [GLX_RED_SIZE, GLX_GREEN_SIZE, GLX_BLUE_SIZE, GLX_ALPHA_SIZE]);
        // Rule 8 prefers more depth. A request for none prefers none, as the reference pages say and Mesa does.
        let depth = if config::wants(request, GLX_DEPTH_SIZE) { -config.depth_bits() } else { config.depth_bits() };
        let wants_accumulation = (GLX_ACCUM_RED_SIZE..=GLX_ACCUM_ALPHA_SIZE).any(|name| config::wants(request, name));
        let accumulation = if wants_accumulation { config.accumulation_bits() } else { 0 };
        (
            group,
            Reverse(color),
            config.buffer_bits(),
            config.buffers.double_buffered,
            config.samples(),
            depth,
            config.stencil_bits(),
            Reverse(accumulation),
            [GLX_TRUE_COLOR, GLX_DIRECT_COLOR, GLX_NONE].iter().position(|&it| it == self.visual_type()),
            config.id,
        )
    }

    /// Tables 3.1 and 3.4, and the attributes of visuals in table 3.7.
    fn attribute(&self, name: i32) -> Option<Attribute> {
        use Attribute::*;
        let config = &self.config;
        let [red, green, blue, alpha] = config.color_bits();
        let window_bit = if self.supports_windows() { GLX_WINDOW_BIT } else { 0 };
        Some(match name {
            GLX_FBCONFIG_ID => Exact(config.id),
            GLX_SCREEN => Ignored(self.screen),
            GLX_VISUAL_ID => Ignored(self.visual().unwrap_or(0) as i32),
            GLX_USE_GL | GLX_RGBA => Ignored(1),
            GLX_BUFFER_SIZE => AtLeast(config.buffer_bits()),
            GLX_RED_SIZE => AtLeast(red),
            GLX_GREEN_SIZE => AtLeast(green),
            GLX_BLUE_SIZE => AtLeast(blue),
            GLX_ALPHA_SIZE => AtLeast(alpha),
            GLX_DEPTH_SIZE => AtLeast(config.depth_bits()),
            GLX_STENCIL_SIZE => AtLeast(config.stencil_bits()),
            GLX_ACCUM_RED_SIZE | GLX_ACCUM_GREEN_SIZE | GLX_ACCUM_BLUE_SIZE | GLX_ACCUM_ALPHA_SIZE => {
                AtLeast(config.accumulation_bits())
            }
            GLX_SAMPLE_BUFFERS => AtLeast(config.sample_buffers()),
            GLX_SAMPLES => AtLeast(config.samples()),
            GLX_AUX_BUFFERS => AtLeast(0),
            GLX_DOUBLEBUFFER => Exact(config.buffers.double_buffered.into()),
            GLX_SWAP_METHOD_OML if config.buffers.double_buffered => Exact(GLX_SWAP_COPY_OML),
            GLX_SWAP_METHOD_OML => Exact(GLX_SWAP_UNDEFINED_OML),
            GLX_LEVEL | GLX_STEREO => Exact(0),
            GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB => Exact(config.is_srgb().into()),
            GLX_RENDER_TYPE => Mask(GLX_RGBA_BIT),
            GLX_DRAWABLE_TYPE => Mask(window_bit | GLX_PIXMAP_BIT | GLX_PBUFFER_BIT),
            GLX_BIND_TO_TEXTURE_RGB_EXT | GLX_BIND_TO_TEXTURE_RGBA_EXT | GLX_BIND_TO_MIPMAP_TEXTURE_EXT => Exact(1),
            GLX_BIND_TO_TEXTURE_TARGETS_EXT => Mask(super::texture::TARGET_BITS),
            GLX_Y_INVERTED_EXT => Exact(1),
            GLX_X_RENDERABLE => Exact(1),
            GLX_X_VISUAL_TYPE => Exact(self.visual_type()),
            GLX_CONFIG_CAVEAT | GLX_TRANSPARENT_TYPE => Exact(GLX_NONE),
            GLX_TRANSPARENT_INDEX_VALUE..=GLX_TRANSPARENT_ALPHA_VALUE => Ignored(0),
            GLX_MAX_PBUFFER_WIDTH | GLX_MAX_PBUFFER_HEIGHT => Ignored(max_pbuffer_side()),
            GLX_MAX_PBUFFER_PIXELS => Ignored(max_pbuffer_side().pow(2)),
            _ => return None,
        })
    }

    fn query(&self, name: i32, value: Out<c_int>) -> c_int {
        self.attribute(name).map(|attribute| value.write(attribute.value())).map_or(GLX_BAD_ATTRIBUTE, |()| 0)
    }

    fn visual_info(&self, display: Display) -> Option<*mut XVisualInfo> {
        Some(display.visual_info(self.screen, self.visual()?))
    }
}

/// The configs that meet a request, best first.
pub fn choose(display: Display, screen: i32, request: Attributes) -> Vec<Arc<FbConfig>> {
    let mut request = request.with_defaults(&[(GLX_DRAWABLE_TYPE, GLX_WINDOW_BIT)]);
    if request.get(GLX_DRAWABLE_TYPE).is_some_and(|mask| mask & GLX_WINDOW_BIT == 0) {
        request.remove(GLX_X_VISUAL_TYPE);
    }
    let mut configs = FbConfig::of_screen(display, screen);
    configs.retain(|config| config::matches(&request, GLX_FBCONFIG_ID, |name| config.attribute(name)));
    configs.sort_by_key(|config| config.rank(&request));
    if configs.is_empty() {
        log::info!("no GLX config has {}", describe(&request));
    }
    configs
}

/// A request in the words of the program's source.
fn describe(request: &Attributes) -> String {
    let name = |number| NAMES.iter().find(|(_, known)| *known == number).map(|(name, _)| name.to_string());
    let pair = |(attribute, value)| {
        // Smaller values are sizes, masks and booleans.
        let value = name(value).filter(|_| value >= GLX_NONE).unwrap_or_else(|| value.to_string());
        format!("{} = {value}", name(attribute).unwrap_or_else(|| format!("{attribute:#x}")))
    };
    Vec::from_iter(request.iter().map(pair)).join(", ")
}

/// Copies handles to memory that the program frees with `XFree`, which is `free`.
pub fn to_array(configs: Vec<Arc<FbConfig>>, count: Out<c_int>) -> *mut Handle {
    count.write(configs.len() as c_int);
    if configs.is_empty() {
        return ptr::null_mut();
    }
    let handles: Vec<Handle> = configs.iter().map(Handle::of).collect();
    // SAFETY: the new allocation has room for all the handles.
    unsafe {
        let array = libc::calloc(handles.len(), size_of::<Handle>()).cast::<Handle>();
        if !array.is_null() {
            array.copy_from_nonoverlapping(handles.as_ptr(), handles.len());
        }
        array
    }
}

pub extern "C" fn get_fb_configs(display: Display, screen: c_int, count: Out<c_int>) -> *mut Handle {
    to_array(guard(|| FbConfig::of_screen(display, screen)).unwrap_or_default(), count)
}

pub extern "C" fn choose_fb_config(
    display: Display,
    screen: c_int,
    attributes: AttributeList,
    count: Out<c_int>,
) -> *mut Handle {
    to_array(guard(|| choose(display, screen, attributes.read())).unwrap_or_default(), count)
}

pub extern "C" fn get_fb_config_attrib(_: Display, config: Handle, name: c_int, value: Out<c_int>) -> c_int {
    FbConfig::get(config).map_or(GLX_BAD_VISUAL, |config| config.query(name, value))
}

pub extern "C" fn get_visual_from_fb_config(display: Display, config: Handle) -> *mut XVisualInfo {
    guard(|| FbConfig::get(config).ok()?.visual_info(display)).flatten().unwrap_or_default()
}

pub extern "C" fn choose_visual(display: Display, screen: c_int, attributes: AttributeList) -> *mut XVisualInfo {
    let request = attributes.read_with_flags(&[GLX_USE_GL, GLX_RGBA, GLX_DOUBLEBUFFER, GLX_STEREO]);
    // A flag that is left out means single buffering, or colour indices.
    let render_type = if request.is_true(GLX_RGBA) { GLX_RGBA_BIT } else { GLX_COLOR_INDEX_BIT };
    let mut request = request.with_defaults(&[(GLX_DOUBLEBUFFER, 0), (GLX_RENDER_TYPE, render_type)]);
    // Section 3.4.1 has this function ignore it.
    request.remove(GLX_FBCONFIG_ID);
    guard(|| choose(display, screen, request).first()?.visual_info(display)).flatten().unwrap_or_default()
}

pub extern "C" fn get_config(display: Display, visual: Option<&XVisualInfo>, name: c_int, value: Out<c_int>) -> c_int {
    match guard(|| FbConfig::of_visual_info(display, visual).ok()).flatten() {
        Some(config) => config.query(name, value),
        None if visual.is_some_and(|visual| !display.has_screen(visual.screen)) => GLX_BAD_SCREEN,
        None if name == GLX_USE_GL => {
            value.write(0);
            0
        }
        None => GLX_BAD_VISUAL,
    }
}

#[test]
fn a_request_is_described_by_name() {
    let request = [(GLX_DEPTH_SIZE, 32), (GLX_SAMPLES, 4), (GLX_X_VISUAL_TYPE, GLX_DIRECT_COLOR), (0x7777, 1)];
    assert_eq!(
        describe(&Attributes::default().with_defaults(&request)),
        "GLX_DEPTH_SIZE = 32, GLX_SAMPLES = 4, GLX_X_VISUAL_TYPE = GLX_DIRECT_COLOR, 0x7777 = 1"
    );
}

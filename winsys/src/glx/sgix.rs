//! `GLX_SGIX_fbconfig`, from which GLX 1.3 took its configs. compiz does not start without it.
//!
//! glvnd does not know these functions. So it has to be told of each object that they return, or it would refuse that
//! object in the functions that it does know.

use std::ffi::{c_int, c_void};

use parking_lot::Mutex;
use x11_dl::xlib::{XID, XVisualInfo};

use super::config::{self, FbConfig};
use super::{AttributeList, Bool, context, drawable};
use crate::common::ffi::Out;
use crate::common::handles::Handle;
use crate::common::process::guard;
use crate::x11::Display;

/// glvnd's `__GLXvendorInfo *` for this driver, which is only handed back.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Vendor(usize);

type AddMapping<Object> = extern "C" fn(Display, Object, Vendor) -> c_int;

/// The start of glvnd's `__GLXapiExports`.
#[repr(C)]
pub struct Exports {
    _dispatch: [*const c_void; 4],
    add_context: AddMapping<Handle>,
    _other_context_functions: [*const c_void; 2],
    add_config: AddMapping<Handle>,
    _other_config_functions: [*const c_void; 2],
    add_drawable: AddMapping<XID>,
}

#[derive(Clone, Copy)]
struct Glvnd {
    vendor: Vendor,
    add_context: AddMapping<Handle>,
    add_config: AddMapping<Handle>,
    add_drawable: AddMapping<XID>,
}

/// It changes if the program unloads libGL and loads it again.
static GLVND: Mutex<Option<Glvnd>> = Mutex::new(None);

pub fn meet_glvnd(exports: &Exports, vendor: Vendor) {
    let Exports { add_context, add_config, add_drawable, .. } = *exports;
    *GLVND.lock() = Some(Glvnd { vendor, add_context, add_config, add_drawable });
}

/// Tells glvnd that `object` is this driver's, unless it is null.
fn claim<T: Copy + Default + PartialEq>(display: Display, object: T, function: fn(Glvnd) -> AddMapping<T>) -> T {
    let glvnd = *GLVND.lock();
    if let Some(glvnd) = glvnd.filter(|_| object != T::default()) {
        function(glvnd)(display, object, glvnd.vendor);
    }
    object
}

fn claim_config(display: Display, config: Handle) -> Handle {
    claim(display, config, |glvnd| glvnd.add_config)
}

pub extern "C" fn choose_fb_config(
    display: Display,
    screen: c_int,
    attributes: AttributeList,
    count: Out<c_int>,
) -> *mut Handle {
    let find = || match attributes.is_null() {
        true => FbConfig::of_screen(display, screen),
        false => config::choose(display, screen, attributes.read()),
    };
    let configs = guard(find).unwrap_or_default();
    for config in &configs {
        claim_config(display, Handle::of(config));
    }
    config::to_array(configs, count)
}

pub extern "C" fn get_fb_config_from_visual(display: Display, visual: Option<&XVisualInfo>) -> Handle {
    let config = guard(|| FbConfig::of_visual_info(display, visual).ok()).flatten();
    config.map_or_else(Handle::default, |config| claim_config(display, Handle::of(&config)))
}

pub extern "C-unwind" fn create_context(
    display: Display,
    config: Handle,
    render_type: c_int,
    share: Handle,
    direct: Bool,
) -> Handle {
    let context = context::create_new_context(display, config, render_type, share, direct);
    claim(display, context, |glvnd| glvnd.add_context)
}

pub extern "C-unwind" fn create_pixmap(display: Display, config: Handle, pixmap: XID) -> XID {
    let id = drawable::create_pixmap(display, config, pixmap, AttributeList::NULL);
    claim(display, id, |glvnd| glvnd.add_drawable)
}

//! Contexts on the page's canvas. `c/context.c` declares these functions.

use std::error::Error;

use afterglow::{Config, Context};
use wasm_bindgen::JsCast;
use web_sys::HtmlCanvasElement;

use crate::host::block_on;

/// The canvas that Emscripten's toolkits use.
fn canvas() -> Option<HtmlCanvasElement> {
    web_sys::window()?.document()?.get_element_by_id("canvas")?.dyn_into().ok()
}

fn open(config: Config, share: Option<&Context>) -> Result<Context, Box<dyn Error>> {
    let canvas = canvas().ok_or("the page has no <canvas id=\"canvas\">")?;
    Ok(match share {
        Some(other) => other.share_group().for_canvas(canvas, config)?,
        None => block_on(Context::for_canvas(canvas, config))?,
    })
}

pub extern "C" fn create(samples: u32, is_srgb: bool, share: Option<&Context>) -> Option<Box<Context>> {
    let config = Config::default().with_samples(samples);
    let config = if is_srgb { config.with_srgb() } else { config };
    open(config, share).inspect_err(|error| log::error!("cannot make a context: {error}")).ok().map(Box::new)
}

pub extern "C" fn destroy(context: Box<Context>) {
    drop(context);
}

pub extern "C" fn make_current(context: Option<&Context>) {
    match context {
        Some(context) => context.make_current(),
        // SAFETY: there is no pointer to keep valid.
        None => unsafe { afterglow_gl_api::set_current(None) },
    }
}

pub extern "C" fn swap(context: &Context) {
    context.swap_buffers();
}

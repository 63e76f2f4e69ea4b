//! What the runner needs of a web page. `native.rs` has the same items for a desktop.

use std::ffi::OsString;

use web_sys::wasm_bindgen::JsCast;
use web_sys::{Document, HtmlCanvasElement, UrlSearchParams};
use winit::application::ApplicationHandler;
use winit::event_loop::EventLoop;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::WindowAttributes;

use super::{Result, RunError};

/// The `id` of the canvas to draw in.
const CANVAS: &str = "canvas";

/// The query of the page's address as a command line: `?still&seconds=2` is `--still --seconds=2`.
pub fn words() -> Vec<OsString> {
    let search = web_sys::window().and_then(|window| window.location().search().ok()).unwrap_or_default();
    let Ok(query) = UrlSearchParams::new_with_str(&search) else { return Vec::new() };
    let names = query.keys().into_iter().filter_map(|name| name.ok()?.as_string());
    let word = |name: String| match query.get(&name).unwrap_or_default().as_str() {
        "" => format!("--{name}").into(),
        value => format!("--{name}={value}").into(),
    };
    names.map(word).collect()
}

/// Puts a new window in the page's canvas, which it adds if there is none. It has `size` unless the page's style sets one.
pub fn placed(attributes: WindowAttributes, [width, height]: [u32; 2]) -> Result<WindowAttributes> {
    let canvas = canvas().ok_or("there is no page to draw in, or its element `#canvas` is not a canvas")?;
    // A canvas is otherwise as many CSS pixels wide as its picture has pixels. On a dense screen, the picture would follow
    // that, and so the two would grow without end.
    for (name, value) in [("contain", "size"), ("contain-intrinsic-size", &format!("{width}px {height}px"))] {
        canvas.style().set_property(name, value).map_err(|_| "the canvas cannot be given a size")?;
    }
    canvas.set_width(width);
    canvas.set_height(height);
    Ok(attributes.with_canvas(Some(canvas)))
}

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

fn canvas() -> Option<HtmlCanvasElement> {
    let document = document()?;
    if document.get_element_by_id(CANVAS).is_none() {
        let canvas = document.create_element("canvas").ok()?;
        canvas.set_id(CANVAS);
        document.body()?.append_child(&canvas).ok()?;
    }
    document.get_element_by_id(CANVAS)?.dyn_into().ok()
}

/// Hands `task` to the page's event loop.
pub fn start(task: impl Future<Output = ()> + 'static) {
    wasm_bindgen_futures::spawn_local(task);
}

/// Returns at once, and the page's event loop goes on.
pub fn run_loop(app: impl ApplicationHandler + 'static) -> Result {
    afterglow_process::browser::log_to_console();
    EventLoop::new()?.spawn_app(app);
    Ok(())
}

/// Writes the error in the console and in front of the canvas, since a page's `main` has nobody to return it to.
pub fn show_error(error: &RunError) {
    let message = error.to_string();
    web_sys::console::error_1(&message.as_str().into());
    let show = || {
        let paragraph = document()?.create_element("p").ok()?;
        paragraph.set_attribute("role", "alert").ok()?;
        paragraph.set_text_content(Some(&message));
        canvas()?.before_with_node_1(&paragraph).ok()
    };
    show();
}

//! Checks the Rust API where no call can wait. It prints "checked" to the console, unless it panics.

use afterglow::runner::Result;
use afterglow::*;
use web_sys::HtmlCanvasElement;
use web_sys::wasm_bindgen::JsCast;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

pub fn main() -> Result {
    afterglow_process::browser::log_to_console();
    wasm_bindgen_futures::spawn_local(async {
        assert!(Context::offscreen([1, 1], Config::default()).is_err(), "a device cannot be opened without a wait");
        reads_arrive_only_in_read_async().await;
        a_query_has_its_result_after_finish_async().await;
        copies_and_mipmaps_need_no_wait().await;
        a_context_follows_its_canvas().await;
        web_sys::console::log_1(&"checked".into());
    });
    Ok(())
}

async fn cleared_to_red() -> Context {
    let gl = Context::offscreen_async([8, 8], Config::default()).await.unwrap();
    assert_eq!(gl.adapter().backend, "WebGPU");
    gl.clear_color(1.0, 0.0, 0.0, 1.0);
    gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
    gl
}

fn pixel_at(gl: &Context, x: i32, y: i32) -> [u8; 4] {
    let mut pixel = [0; 4];
    gl.read_pixels([x, y], [1, 1], PixelFormat::Rgba, PixelType::UnsignedByte, &mut pixel);
    pixel
}

async fn reads_arrive_only_in_read_async() {
    let gl = cleared_to_red().await;
    gl.color([0.0, 1.0, 0.0]);
    gl.rect(0.0, -1.0, 1.0, 1.0);
    assert_eq!(gl.read_async(|gl| [pixel_at(gl, 1, 1), pixel_at(gl, 6, 1)]).await, [RED, GREEN]);
    gl.get_error().unwrap();

    gl.clear(ClearMask::COLOR);
    pixel_at(&gl, 1, 1);
    let refusal = gl.get_error().unwrap_err().to_string();
    assert!(refusal.contains("read_async"), "{refusal}");
}

async fn a_query_has_its_result_after_finish_async() {
    let gl = cleared_to_red().await;
    gl.begin_query(QueryTarget::SamplesPassed, 1);
    gl.rect(0.0, -1.0, 1.0, 1.0);
    gl.end_query(QueryTarget::SamplesPassed);
    gl.finish_async().await;
    assert_eq!(gl.get_query_object(1, QueryObjectName::Result).int(), 32);
    gl.get_error().unwrap();
}

async fn copies_and_mipmaps_need_no_wait() {
    let gl = cleared_to_red().await;
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::GenerateMipmap(true));
    gl.copy_tex_image_2d(ImageTarget::Texture2d, 0, InternalFormat::Rgb, [0, 0], [8, 8], 0);
    gl.clear_color(0.0, 0.0, 1.0, 1.0);
    gl.clear(ClearMask::COLOR);
    gl.enable(Capability::Texture2d);
    gl.rect(-1.0, -1.0, 0.0, 0.0);
    gl.disable(Capability::Texture2d);
    gl.window_pos([4.0, 4.0]);
    gl.copy_pixels([0, 0], [4, 4], CopyType::Color);
    gl.get_error().unwrap();
    assert_eq!(gl.read_async(|gl| pixel_at(gl, 6, 6)).await, RED);
}

async fn a_context_follows_its_canvas() {
    let element = web_sys::window().unwrap().document().unwrap().get_element_by_id("canvas").unwrap();
    let canvas: HtmlCanvasElement = element.dyn_into().unwrap();
    let gl = Context::for_canvas(canvas.clone(), Config::default()).await.unwrap();
    assert_eq!(gl.size(), [canvas.width(), canvas.height()]);
    canvas.set_width(40);
    canvas.set_height(30);
    gl.viewport(0, 0, 40, 30);
    gl.clear_color(0.0, 1.0, 0.0, 1.0);
    gl.clear(ClearMask::COLOR);
    assert_eq!(gl.screenshot_async().await.unwrap(), GREEN.repeat(40 * 30));
    gl.swap_buffers();
}

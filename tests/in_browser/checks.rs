//! Checks the Rust API where no call can wait. It prints "checked" to the console, unless it panics.

use afterglow::runner::Result;
use afterglow::*;
use web_sys::HtmlCanvasElement;
use web_sys::wasm_bindgen::JsCast;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];

pub fn main() -> Result {
    afterglow_process::browser::log_to_console();
    wasm_bindgen_futures::spawn_local(async {
        assert!(Context::offscreen([1, 1], Config::default()).is_err(), "a device cannot be opened without a wait");
        reads_arrive_only_in_read_async().await;
        a_query_has_its_result_after_finish_async().await;
        copies_and_mipmaps_need_no_wait().await;
        copies_go_through_pixel_transfer_and_into_borders().await;
        a_copy_into_a_compressed_texture_is_drawn_reduced_and_compressed().await;
        the_cpu_samples_a_vertex_texture_only_in_read_async().await;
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

/// The colour of the bound 2D texture at `coordinates`.
async fn lookup(gl: &Context, coordinates: [f32; 2]) -> [u8; 4] {
    gl.enable(Capability::Texture2d);
    gl.tex_coord(coordinates);
    gl.rect(-1.0, -1.0, 1.0, 1.0);
    gl.get_error().unwrap();
    gl.read_async(|gl| pixel_at(gl, 0, 0)).await
}

async fn copies_go_through_pixel_transfer_and_into_borders() {
    let gl = cleared_to_red().await;
    gl.pixel_transfer(PixelTransfer::GreenBias(1.0));
    gl.copy_pixels([0, 0], [1, 1], CopyType::Color);
    gl.pixel_transfer(PixelTransfer::GreenBias(0.0));

    gl.pixel_map(PixelMap::GToG, 2, PixelMapType::Float, &[0.0f32, 1.0]);
    gl.pixel_map(PixelMap::AToA, 1, PixelMapType::Float, &[1.0f32]);
    gl.pixel_transfer(PixelTransfer::MapColor(true));
    gl.copy_tex_image_2d(ImageTarget::Texture2d, 0, InternalFormat::Rgba, [0, 0], [4, 4], 1);
    gl.pixel_transfer(PixelTransfer::MapColor(false));

    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinFilter(Filter::Nearest));
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::WrapS(Wrap::ClampToBorder));
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::WrapT(Wrap::ClampToBorder));
    assert_eq!(lookup(&gl, [-1.0, -1.0]).await, GREEN);
    assert_eq!(lookup(&gl, [2.0, -1.0]).await, [0, 0, 0, 255]);
}

async fn a_copy_into_a_compressed_texture_is_drawn_reduced_and_compressed() {
    let gl = cleared_to_red().await;
    let (target, format) = (ImageTarget::Texture2d, InternalFormat::CompressedRgbS3tcDxt1);
    gl.tex_image_2d(target, 0, format, [8, 8], PixelFormat::Rgba, PixelType::UnsignedByte, &BLUE.repeat(64));
    gl.generate_mipmap(TextureTarget::Texture2d);
    assert_eq!(lookup(&gl, [0.25, 0.25]).await, BLUE);

    gl.clear_color(1.0, 1.0, 0.0, 1.0);
    gl.clear(ClearMask::COLOR);
    gl.copy_tex_sub_image_2d(target, 0, [4, 0], [0, 0], [4, 4]);
    gl.generate_mipmap(TextureTarget::Texture2d);
    for level in [0.0, 1.0] {
        gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinLod(level));
        assert_eq!([lookup(&gl, [0.25, 0.25]).await, lookup(&gl, [0.75, 0.25]).await], [BLUE, YELLOW]);
    }

    let mut blocks = [0u8; 32];
    gl.read_async(|gl| gl.get_compressed_tex_image(target, 0, &mut blocks)).await;
    gl.get_error().unwrap();
    let colors = blocks.as_chunks::<8>().0.iter().map(color_of_plain_block);
    assert_eq!(Vec::from_iter(colors), [0x001f, 0xffe0, 0x001f, 0x001f]);
}

/// The colour, in 5, 6 and 5 bits, of a DXT1 block whose texels all pick the same one of its two ends.
fn color_of_plain_block(block: &[u8; 8]) -> u16 {
    match block[4..] {
        [0, 0, 0, 0] => u16::from_le_bytes([block[0], block[1]]),
        [0x55, 0x55, 0x55, 0x55] => u16::from_le_bytes([block[2], block[3]]),
        _ => panic!("the block is not plain: {block:x?}"),
    }
}

async fn the_cpu_samples_a_vertex_texture_only_in_read_async() {
    let gl = cleared_to_red().await;
    gl.tex_parameter(TextureTarget::Texture2d, TexParameter::MinFilter(Filter::Nearest));
    gl.copy_tex_image_2d(ImageTarget::Texture2d, 0, InternalFormat::Rgba, [0, 0], [1, 1], 0);
    let source = "uniform sampler2D image;
        void main() { gl_Position = gl_Vertex; gl_FrontColor = texture2D(image, vec2(0.5)); }";
    let (program, shader) = (gl.create_program(), gl.create_shader(ShaderType::Vertex));
    gl.shader_source(shader, &[source]);
    gl.compile_shader(shader);
    gl.attach_shader(program, shader);
    gl.link_program(program);
    gl.use_program(program);

    gl.raster_pos([0.0, 0.0]);
    let refusal = gl.get_error().unwrap_err().to_string();
    assert!(refusal.contains("read_async"), "{refusal}");
    gl.read_async(|gl| gl.raster_pos([0.0, 0.0])).await;
    assert_eq!(gl.get(StateName::CurrentRasterColor).floats(), [1.0, 0.0, 0.0, 1.0]);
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

//! The safe Rust API.

use afterglow::glow::HasContext;
use afterglow::*;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];

pub fn context() -> Context {
    Context::offscreen([2, 2], Config::default()).unwrap()
}

pub fn pixels(gl: &Context) -> Vec<[u8; 4]> {
    gl.get_error().unwrap();
    gl.screenshot().unwrap().as_chunks().0.to_vec()
}

pub fn take_error(gl: &Context) -> (ErrorCode, String) {
    match gl.get_error() {
        Err(Error::Gl { code, message }) => (code, message),
        other => panic!("{other:?}"),
    }
}

#[test]
fn buffers_and_textures_take_slices() {
    let gl = context();
    let (target, texels) = (TextureTarget::Texture2d, [RED, GREEN, BLUE, WHITE].concat());
    let (format, ty) = (PixelFormat::Rgba, PixelType::UnsignedByte);
    gl.tex_image_2d(ImageTarget::Texture2d, 0, InternalFormat::Rgba, [2, 2], format, ty, &texels);
    gl.tex_parameter(target, TexParameter::MinFilter(Filter::Nearest));
    gl.tex_parameter(target, TexParameter::MagFilter(Filter::Nearest));
    gl.enable(Capability::Texture2d);

    let corners: [i16; 16] = [-1, -1, 0, 0, 1, -1, 1, 0, 1, 1, 1, 1, -1, 1, 0, 1];
    gl.bind_buffer(BufferTarget::Array, 1);
    gl.buffer_data(BufferTarget::Array, bytemuck::cast_slice(&corners), BufferUsage::StaticDraw);
    gl.vertex_pointer(2, ComponentType::Short, 8, 0);
    gl.tex_coord_pointer(2, ComponentType::Short, 8, 4);
    gl.enable_client_state(ClientArray::Vertex);
    gl.enable_client_state(ClientArray::TextureCoord);
    gl.draw_arrays(Primitive::Quads, 0, 4);

    assert_eq!(pixels(&gl), [BLUE, WHITE, RED, GREEN]);
    let mut read = [0; 16];
    gl.read_pixels([0, 0], [2, 2], format, ty, &mut read);
    assert_eq!(read[..], texels);
}

#[test]
fn no_call_reaches_beyond_its_slice() {
    let (gl, format, ty) = (context(), PixelFormat::Rgba, PixelType::UnsignedByte);
    gl.read_pixels([0, 0], [2, 2], format, ty, &mut [0; 15]);
    assert_eq!(take_error(&gl).0, ErrorCode::InvalidOperation);
    gl.tex_image_2d(ImageTarget::Texture2d, 0, InternalFormat::Rgba, [2, 2], format, ty, &[0; 15]);
    assert_eq!(take_error(&gl).0, ErrorCode::InvalidOperation);

    // With no buffer bound, an offset must not be taken for an address.
    let triangle = [-1.0f32, -1.0, 3.0, -1.0, -1.0, 3.0];
    gl.vertex_pointer(2, ComponentType::Float, 0, triangle.as_ptr().addr());
    gl.enable_client_state(ClientArray::Vertex);
    gl.clear(ClearMask::COLOR);
    gl.draw_arrays(Primitive::Triangles, 0, 3);
    assert_eq!(gl.screenshot().unwrap(), [0; 16]);
}

#[test]
fn the_first_error_is_kept_with_its_reason() {
    let gl = context();
    gl.light(0, Light::SpotCutoff(100.0));
    gl.pop_matrix();
    let (code, message) = take_error(&gl);
    assert_eq!(code, ErrorCode::InvalidValue);
    assert!(message.starts_with("glLight: GL_INVALID_VALUE: "), "{message}");
    gl.get_error().unwrap();

    // A list raises its commands' errors when it runs (section 5.4).
    gl.new_list(1, ListMode::Compile);
    gl.light(8, Light::SpotCutoff(10.0));
    gl.end_list();
    gl.get_error().unwrap();
    gl.call_list(1);
    assert_eq!(take_error(&gl).0, ErrorCode::InvalidEnum);
}

#[test]
fn resizing_and_multisampling() {
    let gl = Context::offscreen([2, 2], Config::default().with_samples(4)).unwrap();
    assert_eq!(gl.get_integers(glow::SAMPLES), [4]);
    gl.resize([3, 1]);
    gl.clear_color(0.0, 1.0, 0.0, 1.0);
    gl.clear(ClearMask::COLOR);
    assert_eq!(pixels(&gl), [GREEN; 3]);
    assert_eq!(gl.get_integers(glow::VIEWPORT), [0, 0, 2, 2]);
}

#[test]
fn glow_reaches_the_current_context_only() {
    let (first, second) = (context(), context());
    let gl = first.glow();
    assert_eq!((gl.version().major, gl.version().minor), (2, 1));
    // SAFETY: these calls take no pointers.
    let clear = |red| unsafe {
        gl.clear_color(red, 0.0, 1.0 - red, 1.0);
        gl.clear(glow::COLOR_BUFFER_BIT);
    };
    clear(1.0);
    second.make_current();
    clear(0.0);
    assert_eq!(pixels(&second), [BLUE; 4]);
    drop(second);
    clear(0.0);
    assert_eq!(pixels(&first), [RED; 4]);
}

//! What a newcomer to the Rust API gets wrong is an error that names the cause, and never a wrong picture.

use afterglow::*;

use crate::api::{RED, WHITE, context, pixels, take_error};

const BLACK: [u8; 4] = [0; 4];
const COVER: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];

#[track_caller]
fn assert_refused(gl: &Context, cause: &str) {
    let (code, message) = take_error(gl);
    assert!(code == ErrorCode::InvalidOperation && message.contains(cause), "{message}");
    assert_eq!(pixels(gl), [BLACK; 4]);
}

#[test]
fn numbers_of_the_wrong_type_are_not_read_as_pixels() {
    use PixelType::{Float, UnsignedByte, UnsignedShort};
    let gl = context();
    let rgba = PixelFormat::Rgba;
    gl.draw_pixels([1, 1], rgba, UnsignedByte, &[255, 128, 0, 255]);
    assert_refused(&gl, "holds i32");
    gl.draw_pixels([1, 1], rgba, Float, &[1.0, 0.5, 0.0, 1.0]);
    assert_refused(&gl, "holds f64");
    gl.draw_pixels([1, 1], rgba, Float, &[[[1, 1, 0, 1]; 2]; 2]);
    assert_refused(&gl, "holds i32");
    gl.tex_image(ImageTarget::Texture2d, 0, InternalFormat::Rgba, [1, 1], 0, rgba, UnsignedByte, &vec![1f32; 4]);
    assert_refused(&gl, "holds f32");
    gl.draw_pixels([1, 1], rgba, UnsignedByte, &[255u16; 4]);
    assert_refused(&gl, "holds u16");
    gl.read_pixels_into([0, 0], [1, 1], rgba, UnsignedShort, &mut [0; 4]);
    assert_refused(&gl, "holds i32");
    gl.bitmap([8, 1], [0.0; 2], [0.0; 2], &[0xff]);
    assert_refused(&gl, "holds i32");
    gl.polygon_stipple(&[0xaa; 128]);
    assert_refused(&gl, "holds i32");
    gl.pixel_map(PixelMap::RToR, 2, PixelMapType::Float, &[1.0, 0.0]);
    assert_refused(&gl, "holds f64");
    gl.interleaved_arrays_slice(InterleavedFormat::V2f, 0, &[0.0, 1.0]);
    assert_refused(&gl, "holds f64");
    gl.vertex_attrib_pointer_slice(1, true, &[[255, 128, 0]]);
    assert_refused(&gl, "are i32");
}

#[test]
fn bytes_words_and_structs_still_hold_any_pixels() {
    #[derive(Clone, Copy, bytemuck::NoUninit)]
    #[repr(C)]
    struct Texel(f32, f32, f32);
    let gl = context();
    gl.draw_pixels([2, 2], PixelFormat::Rgba, PixelType::UnsignedByte, &[u32::from_ne_bytes(RED); 4]);
    assert_eq!(pixels(&gl), [RED; 4]);
    gl.draw_pixels([2, 2], PixelFormat::Rgb, PixelType::Float, &[Texel(1.0, 1.0, 1.0); 4]);
    assert_eq!(pixels(&gl), [WHITE; 4]);
    gl.draw_pixels([2, 2], PixelFormat::Red, PixelType::Float, &[1f32.to_ne_bytes(); 4]);
    assert_eq!(pixels(&gl), [RED; 4]);
    gl.polygon_stipple(&[u32::MAX; 32]);
    gl.get_error().unwrap();
}

#[test]
fn an_image_that_is_too_short_is_told_why() {
    let gl = context();
    let draw = |bytes: usize| gl.draw_pixels([2, 2], PixelFormat::Rgb, PixelType::UnsignedByte, &vec![255u8; bytes]);
    draw(12);
    assert_refused(&gl, "the unpack alignment pads each row to a multiple of 4 bytes");
    draw(11);
    assert_refused(&gl, "2x2x1 pixels of GL_RGB and GL_UNSIGNED_BYTE");
    gl.read_pixels([0, 0], [2, 2], PixelFormat::Rgb, PixelType::UnsignedByte, &mut [0; 12]);
    assert_refused(&gl, "the pack alignment");
    gl.pixel_store(PixelStore::UnpackRowLength(64));
    draw(16);
    assert_refused(&gl, "row length");
    gl.draw_pixels([2, 2], PixelFormat::Rgb, PixelType::UnsignedByte, BufferOffset(16));
    assert_refused(&gl, "no buffer object is bound");
}

#[test]
fn a_null_offset_with_no_buffer_is_no_picture() {
    let gl = context();
    gl.draw_pixels([2, 2], PixelFormat::Rgb, PixelType::UnsignedByte, BufferOffset(0));
    assert_refused(&gl, "no buffer object is bound");
}

#[test]
fn an_array_with_no_buffer_is_an_error_to_draw_from() {
    let gl = context();
    gl.enable_client_state(ClientArray::Vertex);
    for offset in [0, 64, 1 << 20] {
        gl.vertex_pointer(2, ComponentType::Float, 0, offset);
        gl.draw_arrays(Primitive::Triangles, 0, 3);
        assert_refused(&gl, "no array buffer was bound");
    }
}

#[test]
fn every_kind_of_draw_stops_at_the_end_of_an_array() {
    let gl = context();
    gl.vertex_pointer_slice(&COVER);
    gl.enable_client_state(ClientArray::Vertex);
    gl.bind_buffer(BufferTarget::ElementArray, 1);
    gl.buffer_data(BufferTarget::ElementArray, &[0, 1, 3], BufferUsage::StaticDraw);
    let draws: [fn(&Context); 8] = [
        |gl| gl.draw_arrays(Primitive::Triangles, 1, 3),
        |gl| gl.multi_draw_arrays(Primitive::Triangles, &[(0, 3), (1, 3)]),
        |gl| gl.draw_elements_slice(Primitive::Triangles, &[0u8, 1, 3]),
        |gl| gl.draw_range_elements_slice(Primitive::Triangles, 0, 2, &[0u16, 1, 3]),
        |gl| gl.multi_draw_elements_slice(Primitive::Triangles, &[&[0u32, 1, 2], &[0, 1, 3]]),
        |gl| gl.draw_elements(Primitive::Triangles, 3, IndexType::UnsignedByte, 0),
        |gl| gl.multi_draw_elements(Primitive::Triangles, IndexType::UnsignedByte, &[(3, 0)]),
        |gl| gl.array_element(3),
    ];
    for draw in draws {
        draw(&gl);
        assert_refused(&gl, "reads element 3, and the Position array has 3");
        gl.new_list(1, ListMode::Compile);
        draw(&gl);
        gl.end_list();
        gl.call_list(1);
        assert_refused(&gl, "GL_INVALID_OPERATION");
    }
    gl.draw_elements(Primitive::Triangles, 6, IndexType::UnsignedByte, 0);
    assert_refused(&gl, "6 indices are needed, and the buffer has 3");

    gl.buffer_sub_data(BufferTarget::ElementArray, 2, &[2]);
    gl.draw_elements(Primitive::Triangles, 3, IndexType::UnsignedByte, 0);
    assert_eq!(pixels(&gl), [WHITE; 4]);
}

#[test]
fn a_short_array_is_an_error_only_to_a_draw_that_reads_it() {
    let gl = context();
    gl.vertex_pointer_slice(&COVER);
    gl.normal_pointer_slice(&[[0.0f32, 0.0, 1.0]]);
    gl.enable_client_state(ClientArray::Vertex);
    gl.enable_client_state(ClientArray::Normal);
    gl.enable_all(&[Capability::Lighting, Capability::Light0]);
    gl.draw_arrays(Primitive::Triangles, 0, 3);
    assert_refused(&gl, "the Normal array has 1");
    gl.disable(Capability::Lighting);
    gl.draw_arrays(Primitive::Triangles, 0, 3);
    assert_eq!(pixels(&gl), [WHITE; 4]);
}

#[test]
fn every_enum_is_its_number_in_opengl() {
    macro_rules! check {
        ($($type:ident::$variant:ident = $number:expr,)*) => {$(
            assert_eq!([$type::$variant as u32, $type::$variant.to_gl(), $type::$variant.into()], [$number; 3]);
            assert_eq!($type::from_gl($number), Some($type::$variant));
        )*};
    }
    check! {
        Capability::DepthTest = glow::DEPTH_TEST, BlendFactor::SrcAlpha = glow::SRC_ALPHA, Compare::Less = glow::LESS,
        PixelFormat::Rgba = glow::RGBA, PixelType::Float = glow::FLOAT, MatrixMode::Modelview = 0x1700,
        Wrap::Repeat = glow::REPEAT, Primitive::Triangles = glow::TRIANGLES, Face::Back = glow::BACK,
        StencilOp::Invert = glow::INVERT, BlendOp::Max = glow::MAX, Winding::Clockwise = glow::CW,
        BufferTarget::Array = glow::ARRAY_BUFFER, BufferUsage::StaticDraw = glow::STATIC_DRAW,
        ComponentType::Short = glow::SHORT, IndexType::UnsignedInt = glow::UNSIGNED_INT, ClientArray::Normal = 0x8075,
        PolygonMode::Line = glow::LINE, ListMode::Compile = 0x1300, ShadeModel::Flat = 0x1d00, TexCoordName::Q = 0x2003,
        MapQuery::Order = 0x0a01, ErrorCode::InvalidValue = glow::INVALID_VALUE,
    }
}

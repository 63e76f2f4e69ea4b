//! Primitives, immediate mode, arrays and buffer objects (sections 2.6 to 2.10).

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::objects::{BufferAccess, BufferTarget, BufferUsage};
use afterglow_state_tracker::state::{Capability, ProvokingVertex, ShadeModel};
use afterglow_state_tracker::vertices::{ClientArray, ComponentType, IndexType, InterleavedFormat, Primitive};
use afterglow_state_tracker::{ErrorCode, consts};
use glam::Vec4;

use crate::harness::*;

const CLEAR: Color = [0.0; 4];
const CORNERS: [[i16; 2]; 4] = [[0, 0], [16, 0], [16, 16], [0, 16]];

fn window() -> Gl {
    let mut gl = Gl::new();
    gl.use_window_coordinates();
    gl
}

/// A copy that outlives the context, as a client array must.
fn client<T: bytemuck::NoUninit>(data: &[T]) -> Source<'static> {
    Source::new(data.to_vec().leak())
}

fn use_corners(gl: &mut Gl) {
    gl.vertex_pointer(2, ComponentType::Short, 0, Source::new(&CORNERS)).unwrap();
    gl.enable_client_state(ClientArray::Vertex).unwrap();
}

/// Table 2.12: each primitive, counter-clockwise, with the vertex that colours the pixels (12, 2) and (2, 12) by the
/// last-vertex convention and by the first.
#[test]
fn flat_primitives_take_the_provoking_vertex() {
    let cases: [(_, &[usize], _); 6] = [
        (Primitive::Triangles, &[0, 1, 2, 0, 2, 3], [[2, 5], [0, 3]]),
        (Primitive::TriangleStrip, &[1, 2, 0, 3], [[2, 3], [0, 1]]),
        (Primitive::TriangleFan, &[0, 1, 2, 3], [[2, 3], [1, 2]]),
        (Primitive::Quads, &[0, 1, 2, 3], [[3, 3], [0, 0]]),
        (Primitive::QuadStrip, &[0, 1, 3, 2], [[3, 3], [0, 0]]),
        (Primitive::Polygon, &[0, 1, 2, 3], [[0, 0], [0, 0]]),
    ];
    let color = |vertex: usize| [vertex as f32 / 5.0, 1.0, 0.0, 1.0];
    let mut gl = window();
    gl.shade_model(ShadeModel::Flat).unwrap();
    gl.enable(Capability::CullFace).unwrap();
    for (primitive, corners, provoking) in cases {
        for (convention, [lower, upper]) in [ProvokingVertex::Last, ProvokingVertex::First].into_iter().zip(provoking) {
            gl.fill(BLACK);
            gl.provoking_vertex(convention).unwrap();
            gl.begin(primitive).unwrap();
            for (vertex, &corner) in corners.iter().enumerate() {
                gl.color(color(vertex).into()).unwrap();
                gl.vertex(Vec4::new(CORNERS[corner][0].into(), CORNERS[corner][1].into(), 0.0, 1.0)).unwrap();
            }
            gl.end().unwrap();
            gl.assert_pixel(12, 2, color(lower));
            gl.assert_pixel(2, 12, color(upper));
        }
    }
}

#[test]
fn only_a_loop_closes() {
    for (primitive, second, closing) in
        [(Primitive::Lines, CLEAR, CLEAR), (Primitive::LineStrip, WHITE, CLEAR), (Primitive::LineLoop, WHITE, WHITE)]
    {
        let mut gl = window();
        gl.begin(primitive).unwrap();
        for [x, y] in [[2.5, 2.5], [12.5, 2.5], [12.5, 12.5], [2.5, 12.5]] {
            gl.vertex(Vec4::new(x, y, 0.0, 1.0)).unwrap();
        }
        gl.end().unwrap();
        for (x, y, expected) in [(7, 2, WHITE), (12, 7, second), (7, 12, WHITE), (2, 7, closing), (7, 7, CLEAR)] {
            gl.assert_pixel(x, y, expected);
        }
    }
}

/// Table 2.9, at a stride and an offset that are multiples of nothing.
#[test]
fn colours_of_every_type_are_normalised() {
    fn bytes<T: bytemuck::NoUninit>(components: [T; 3]) -> Vec<u8> {
        bytemuck::cast_slice(&components).to_vec()
    }
    let cases = [
        (ComponentType::Byte, bytes([i8::MAX, 25, i8::MIN])),
        (ComponentType::UnsignedByte, bytes([u8::MAX, 51, 0])),
        (ComponentType::Short, bytes([i16::MAX, 6553, -1])),
        (ComponentType::UnsignedShort, bytes([u16::MAX, 13107, 0])),
        (ComponentType::Int, bytes([i32::MAX, i32::MAX / 5, 0])),
        (ComponentType::UnsignedInt, bytes([u32::MAX, u32::MAX / 5, 0])),
        (ComponentType::Float, bytes([1.0f32, 0.2, 0.0])),
        (ComponentType::Double, bytes([1.0f64, 0.2, 0.0])),
    ];
    let mut gl = window();
    use_corners(&mut gl);
    gl.enable_client_state(ClientArray::Color).unwrap();
    for (ty, color) in cases {
        let element = [&[0xEE], &color[..]].concat();
        gl.fill(BLUE);
        gl.color_pointer(3, ty, element.len() as u32, client(&element.repeat(4)).advanced(1)).unwrap();
        gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
        gl.assert_pixel(8, 8, [1.0, 0.2, 0.0, 1.0]);
    }
    gl.color_pointer(consts::BGRA as i32, ComponentType::UnsignedByte, 0, client(&[[255u8, 51, 0, 102]; 4])).unwrap();
    gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
    gl.assert_pixel(8, 8, [0.0, 0.2, 1.0, 0.4]);
}

#[test]
fn interleaved_arrays_follow_table_2_5() {
    let vertex = |[x, y]: [i16; 2]| [9.0, 9.0, f32::from_ne_bytes([0, 255, 0, 63]), x.into(), y.into(), 0.0];
    let mut gl = window();
    gl.enable_client_state(ClientArray::Normal).unwrap();
    gl.interleaved_arrays(InterleavedFormat::T2fC4ubV3f, 0, client(&CORNERS.map(vertex))).unwrap();
    assert_eq!([consts::NORMAL_ARRAY, consts::TEXTURE_COORD_ARRAY].map(|name| gl.integer(name)), [0, 1]);
    assert_eq!(gl.integer(consts::COLOR_ARRAY_STRIDE), 24);
    gl.begin(Primitive::Quads).unwrap();
    (0..4).for_each(|element| _ = gl.array_element(element).unwrap());
    gl.end().unwrap();
    gl.assert_pixel(8, 8, [0.0, 1.0, 0.0, 63.0 / 255.0]);
}

#[test]
fn scattered_indices_read_only_their_own_vertices() {
    let mut positions = vec![[i16::MIN; 2]; 60_000];
    let indices = [7u16, 59_999, 300, 20_000];
    indices.iter().zip(CORNERS).for_each(|(&index, corner)| positions[usize::from(index)] = corner);
    let mut gl = window();
    gl.vertex_pointer(2, ComponentType::Short, 0, client(&positions)).unwrap();
    gl.enable_client_state(ClientArray::Vertex).unwrap();
    // Enabled and not read: lighting is off.
    gl.enable_client_state(ClientArray::Normal).unwrap();
    gl.draw_elements(Primitive::Quads, 4, IndexType::UnsignedShort, Source::new(&indices)).unwrap();
    gl.assert_pixel(1, 14, WHITE);
    gl.assert_pixel(14, 1, WHITE);
}

/// Enough vertices, drawn often enough, to be kept on the GPU.
#[test]
fn a_kept_buffer_follows_its_changes() {
    let mut gl = window();
    gl.fill_buffer(BufferTarget::Array, 1, &CORNERS.repeat(100));
    gl.vertex_pointer(2, ComponentType::Short, 0, Source::offset(0)).unwrap();
    gl.enable_client_state(ClientArray::Vertex).unwrap();
    for (color, first) in [(RED, 200), (GREEN, 200), (BLUE, 200), (RED, 200), (GREEN, 240), (BLUE, 0)] {
        gl.color(color.into()).unwrap();
        gl.draw_arrays(Primitive::Quads, first, 160).unwrap();
        gl.assert_pixel(12, 8, color);
    }
    let left_half = CORNERS.map(|[x, y]| [x / 2, y]).repeat(100);
    gl.buffer_sub_data(BufferTarget::Array, 0, size_of_val(&left_half[..]), Source::new(&left_half)).unwrap();
    gl.color(RED.into()).unwrap();
    gl.draw_arrays(Primitive::Quads, 200, 160).unwrap();
    gl.assert_pixel(4, 8, RED);
    gl.assert_pixel(12, 8, BLUE);
}

/// All that lies between them is more than the meshes may hold, so converting it would be wasted each time.
#[test]
fn small_draws_at_both_ends_of_a_huge_buffer_stay_small() {
    const FAR: usize = 34 << 20;
    let (mut gl, quads) = (window(), CORNERS.repeat(40));
    let (vertex, length) = (size_of_val(&CORNERS[0]), size_of_val(&quads[..]));
    gl.bind_buffer(BufferTarget::Array, 1).unwrap();
    gl.buffer_data(BufferTarget::Array, FAR * vertex + length, Source::default(), BufferUsage::StaticDraw).unwrap();
    for first in [0, FAR] {
        gl.buffer_sub_data(BufferTarget::Array, first * vertex, length, Source::new(&quads)).unwrap();
    }
    gl.vertex_pointer(2, ComponentType::Short, 0, Source::offset(0)).unwrap();
    gl.enable_client_state(ClientArray::Vertex).unwrap();
    for (color, first) in [(RED, 0), (GREEN, FAR)].repeat(200) {
        gl.color(color.into()).unwrap();
        gl.draw_arrays(Primitive::Quads, first, quads.len()).unwrap();
    }
    gl.assert_pixel(8, 8, GREEN);
}

#[test]
fn draws_outside_a_buffer_are_harmless() {
    let mut gl = window();
    gl.fill_buffer(BufferTarget::Array, 1, &CORNERS);
    gl.fill_buffer(BufferTarget::ElementArray, 2, &[u32::MAX, 1 << 31, 4]);
    gl.vertex_pointer(2, ComponentType::Short, 0, Source::offset(0)).unwrap();
    gl.enable_client_state(ClientArray::Vertex).unwrap();
    gl.draw_arrays(Primitive::Quads, 1 << 30, 400).unwrap();
    gl.draw_arrays(Primitive::Quads, usize::MAX, 400).unwrap();
    gl.array_element(usize::MAX).unwrap();
    gl.draw_elements(Primitive::Triangles, 3, IndexType::UnsignedInt, Source::offset(0)).unwrap();
    gl.draw_elements(Primitive::Triangles, 3, IndexType::UnsignedInt, Source::offset(usize::MAX - 3)).unwrap();
    gl.delete_buffers(&[1]).unwrap();
    gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
    gl.assert_pixel(8, 8, CLEAR);
    assert_eq!(refusal(gl.draw_arrays(Primitive::Points, 0, i32::MAX as usize)), ErrorCode::OutOfMemory);
}

#[test]
fn a_mapped_buffer_cannot_be_changed() {
    let mut gl = window();
    gl.fill_buffer(BufferTarget::Array, 1, &CORNERS);
    assert!(!gl.map_buffer(BufferTarget::Array, BufferAccess::WriteOnly).unwrap().is_null());
    assert_eq!(
        refusal(gl.buffer_sub_data(BufferTarget::Array, 0, 1, Source::new(&[0u8]))),
        ErrorCode::InvalidOperation
    );
    assert!(gl.unmap_buffer(BufferTarget::Array).unwrap());
    assert_eq!(refusal(gl.unmap_buffer(BufferTarget::Array)), ErrorCode::InvalidOperation);
    assert_eq!(refusal(gl.buffer_sub_data(BufferTarget::Array, 16, 1, Source::new(&[0u8]))), ErrorCode::InvalidValue);
}

#[test]
fn a_draw_too_large_for_the_streams_is_whole() {
    let mut positions = vec![[0i16; 2]; afterglow_renderer::MAX_STREAMED_VERTICES];
    positions.extend(CORNERS);
    let mut gl = window();
    gl.vertex_pointer(2, ComponentType::Short, 0, client(&positions)).unwrap();
    gl.enable_client_state(ClientArray::Vertex).unwrap();
    gl.draw_arrays(Primitive::Quads, 0, positions.len()).unwrap();
    gl.assert_pixel(8, 8, WHITE);
}

#[test]
fn vertex_array_objects_hold_the_arrays() {
    let mut gl = window();
    let mut name = [0];
    assert_eq!(refusal(gl.bind_vertex_array(5)), ErrorCode::InvalidOperation);
    gl.gen_vertex_arrays(&mut name).unwrap();
    use_corners(&mut gl);
    gl.bind_vertex_array(name[0]).unwrap();
    assert_eq!([consts::VERTEX_ARRAY, consts::VERTEX_ARRAY_SIZE].map(|name| gl.integer(name)), [0, 4]);
    gl.delete_vertex_arrays(&name).unwrap();
    assert_eq!([consts::VERTEX_ARRAY, consts::VERTEX_ARRAY_SIZE].map(|name| gl.integer(name)), [1, 2]);
}

#[test]
fn a_lock_may_cover_more_vertices_than_exist() {
    let mut gl = window();
    use_corners(&mut gl);
    gl.lock_arrays_ext(0, 1 << 30).unwrap();
    assert_eq!(gl.integer(consts::ARRAY_ELEMENT_LOCK_COUNT_EXT), 1 << 30);
    gl.draw_elements(Primitive::Triangles, 3, IndexType::UnsignedByte, Source::new(&[0u8, 1, 2])).unwrap();
    gl.unlock_arrays_ext().unwrap();
    assert_eq!(gl.integer(consts::ARRAY_ELEMENT_LOCK_COUNT_EXT), 0);
    gl.assert_pixel(12, 2, WHITE);
    gl.assert_pixel(2, 12, CLEAR);
}

#[test]
fn locks_are_not_empty_and_alternate_with_unlocks() {
    let mut gl = Gl::new();
    assert_eq!(refusal(gl.lock_arrays_ext(0, 0)), ErrorCode::InvalidValue);
    assert_eq!(refusal(gl.unlock_arrays_ext()), ErrorCode::InvalidOperation);
    gl.lock_arrays_ext(1, 3).unwrap();
    assert_eq!(refusal(gl.lock_arrays_ext(0, 4)), ErrorCode::InvalidOperation);
    let range = [consts::ARRAY_ELEMENT_LOCK_FIRST_EXT, consts::ARRAY_ELEMENT_LOCK_COUNT_EXT];
    assert_eq!(range.map(|name| gl.integer(name)), [1, 3]);
}

#[test]
fn each_part_of_a_multiple_draw_is_a_primitive_of_its_own() {
    /// One strip through all these would fill the gap between the two bars.
    const BARS: [[i16; 2]; 8] = [[0, 0], [0, 16], [4, 0], [4, 16], [12, 0], [12, 16], [16, 0], [16, 16]];
    let (mut arrays, mut elements) = (window(), window());
    for gl in [&mut arrays, &mut elements] {
        gl.vertex_pointer(2, ComponentType::Short, 0, client(&BARS)).unwrap();
        gl.enable_client_state(ClientArray::Vertex).unwrap();
    }
    arrays.multi_draw_arrays(Primitive::TriangleStrip, &[(0, 4), (2, 0), (4, 4)]).unwrap();
    let draws = [(4, client(&[0u8, 1, 2, 3])), (0, client(&[2u8, 3, 4, 5])), (4, client(&[4u8, 5, 6, 7]))];
    elements.multi_draw_elements(Primitive::TriangleStrip, IndexType::UnsignedByte, &draws).unwrap();
    for gl in [&mut arrays, &mut elements] {
        for (x, expected) in [(2, WHITE), (8, CLEAR), (14, WHITE)] {
            gl.assert_pixel(x, 8, expected);
        }
    }
}

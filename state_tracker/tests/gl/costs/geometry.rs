//! Vertices and indices.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::ListMode;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::BufferTarget;
use afterglow_state_tracker::state::Capability;
use afterglow_state_tracker::vertices::{ClientArray, ComponentType, IndexType, Primitive};
use glam::{Vec3, Vec4};

use super::{SIDE, contexts, corner, cost, steady_cost};
use crate::harness::{BLACK, BLUE, GREEN, Gl, RED, named};

/// A frame's constants take no more than this.
const FEW_BYTES: u64 = 2048;

const PIXELS: u32 = SIDE * SIDE;
const VERTICES: usize = 4 * PIXELS as usize;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    color: [u8; 4],
}

/// The corners of a quad that fills the `nth` pixel.
fn quad(nth: u32, color: [u8; 4]) -> [Vertex; 4] {
    let [x, y] = corner(nth).map(|coordinate| coordinate as f32);
    [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]].map(|[x, y]| Vertex { position: [x, y, 0.0], color })
}

fn red_sheet() -> Vec<Vertex> {
    (0..PIXELS).flat_map(|nth| quad(nth, [255, 0, 0, 255])).collect()
}

fn point_at(gl: &mut Gl, vertices: Source<'static>) {
    gl.vertex_pointer(3, ComponentType::Float, 16, vertices).unwrap();
    gl.color_pointer(4, ComponentType::UnsignedByte, 16, vertices.advanced(12)).unwrap();
    gl.enable_client_state(ClientArray::Vertex).unwrap();
    gl.enable_client_state(ClientArray::Color).unwrap();
}

fn sheet_in_buffers(gl: &mut Gl) {
    gl.fill_buffer(BufferTarget::Array, 1, &red_sheet());
    gl.fill_buffer(BufferTarget::ElementArray, 2, &Vec::from_iter(0..VERTICES as u32));
    point_at(gl, Source::offset(0));
}

fn draw_indexed(gl: &mut Gl, primitive: Primitive, count: usize) {
    gl.draw_elements(primitive, count, IndexType::UnsignedInt, Source::offset(0)).unwrap();
}

fn paint(gl: &mut Gl, nth: u32, color: [u8; 4]) {
    let corners = quad(nth, color);
    let size = size_of_val(&corners);
    gl.buffer_sub_data(BufferTarget::Array, nth as usize * size, size, Source::new(&corners)).unwrap();
}

#[test]
fn a_draw_from_unchanged_buffers_or_a_list_uploads_nothing() {
    type SetUp = fn(&mut Gl);
    let states: [(Primitive, SetUp); 7] = [
        (Primitive::Quads, |_| {}),
        (Primitive::Quads, |gl| _ = gl.shade_model(named(FLAT)).unwrap()),
        (Primitive::Points, |_| {}),
        (Primitive::Points, |gl| _ = gl.point_size(2.0).unwrap()),
        (Primitive::LineStrip, |_| {}),
        (Primitive::Lines, |gl| _ = gl.line_width(3.0).unwrap()),
        (Primitive::Quads, |gl| _ = gl.polygon_mode(named(FRONT_AND_BACK), named(LINE)).unwrap()),
    ];
    for mut gl in contexts() {
        sheet_in_buffers(&mut gl);
        for (primitive, set_up) in states {
            set_up(&mut gl);
            gl.new_list(1, ListMode::Compile).unwrap();
            gl.draw_arrays(primitive, 0, VERTICES).unwrap();
            gl.end_list().unwrap();
            let draws: [&dyn Fn(&mut Gl); 3] = [
                &|gl| _ = gl.draw_arrays(primitive, 0, VERTICES).unwrap(),
                &|gl| draw_indexed(gl, primitive, VERTICES),
                &|gl| _ = gl.call_list(1).unwrap(),
            ];
            for draw in draws {
                let cost = steady_cost(&mut gl, |gl| {
                    gl.fill(BLACK);
                    draw(gl);
                });
                assert!(cost.uploaded_bytes < FEW_BYTES, "{primitive:?}: {cost}");
                gl.assert_pixel(40, 50, RED);
            }
        }
    }
}

#[test]
fn an_edit_uploads_only_itself_and_reaches_only_later_draws() {
    for mut gl in contexts() {
        sheet_in_buffers(&mut gl);
        let cost = steady_cost(&mut gl, |gl| {
            paint(gl, 7, [255, 0, 0, 255]);
            draw_indexed(gl, Primitive::Quads, VERTICES);
        });
        assert!(cost.uploaded_bytes < FEW_BYTES, "{cost}");

        // Each draw adds its own colour for the pixel.
        gl.fill(BLACK);
        gl.enable(Capability::Blend).unwrap();
        gl.blend_func(named(ONE), named(ONE)).unwrap();
        for color in [[0, 0, 255, 0], [0, 255, 0, 0]] {
            paint(&mut gl, 100, color);
            draw_indexed(&mut gl, Primitive::Quads, VERTICES);
        }
        let [x, y] = corner(100);
        gl.assert_pixel(x, y, [0.0, 1.0, 1.0, 1.0]);
        gl.assert_pixel(x + 1, y, RED);
    }
}

#[test]
fn kept_indices_and_kept_lines_follow_their_buffers() {
    for mut gl in contexts() {
        sheet_in_buffers(&mut gl);
        steady_cost(&mut gl, |gl| draw_indexed(gl, Primitive::Quads, VERTICES));
        gl.buffer_sub_data(BufferTarget::ElementArray, 5 * 16, 16, Source::new(&[0u32; 4])).unwrap();
        gl.fill(BLUE);
        draw_indexed(&mut gl, Primitive::Quads, VERTICES);
        gl.assert_pixel(5, 0, BLUE);
        gl.assert_pixel(6, 0, RED);

        steady_cost(&mut gl, |gl| draw_indexed(gl, Primitive::Lines, VERTICES));
        (0..PIXELS).for_each(|nth| paint(&mut gl, nth, [0, 255, 0, 255]));
        draw_indexed(&mut gl, Primitive::Lines, VERTICES);
        gl.assert_pixel(20, 20, GREEN);
    }
}

#[test]
fn a_surface_that_is_drawn_in_several_passes_is_uploaded_once() {
    const COUNT: usize = 1024;
    for mut gl in contexts() {
        point_at(&mut gl, Source::new(red_sheet().leak()));
        let indices = Vec::from_iter(0..COUNT as u32);
        let mut passes = |count| {
            let draw =
                |gl: &mut Gl| gl.draw_elements(Primitive::Quads, COUNT, IndexType::UnsignedInt, Source::new(&indices));
            cost(&mut gl, |gl| (0..count).for_each(|_| _ = draw(gl).unwrap())).uploaded_bytes
        };
        let once = passes(1);
        // A vertex has its own 16 bytes and a header of 4, and a quad has six indices.
        assert!(once < (COUNT * (20 + 6)) as u64 + FEW_BYTES, "{once}");
        assert!(passes(4) < once + FEW_BYTES);
        gl.assert_pixel(9, 3, RED);
    }
}

#[test]
fn a_strip_that_is_longer_than_the_kept_indices_is_whole() {
    const PAIRS: usize = 110_000;
    let pair = |nth: usize| [0.0, 64.0].map(|y| [nth as f32 * 64.0 / (PAIRS - 1) as f32, y]);
    let strip = Vec::from_iter((0..PAIRS).flat_map(pair)).leak();
    for mut gl in contexts() {
        gl.vertex_pointer(2, ComponentType::Float, 0, Source::new(strip)).unwrap();
        gl.enable_client_state(ClientArray::Vertex).unwrap();
        gl.enable(Capability::CullFace).unwrap();
        gl.front_face(named(CW)).unwrap();
        for primitive in [Primitive::TriangleStrip, Primitive::QuadStrip] {
            gl.fill(BLACK);
            gl.draw_arrays(primitive, 0, strip.len()).unwrap();
            assert!(gl.picture().iter().all(|pixel| *pixel == [255; 4]), "{primitive:?}");
        }
    }
}

#[test]
fn a_list_with_a_material_for_each_quad_is_one_kept_draw() {
    let color = |nth: u32| if nth.is_multiple_of(3) { GREEN } else { BLUE };
    for mut gl in contexts() {
        gl.enable(Capability::Lighting).unwrap();
        gl.light_model(named(LIGHT_MODEL_AMBIENT), BLACK.into()).unwrap();
        gl.new_list(1, ListMode::Compile).unwrap();
        gl.begin(Primitive::Quads).unwrap();
        for nth in 0..PIXELS {
            gl.material(named(FRONT_AND_BACK), named(EMISSION), color(nth).into()).unwrap();
            quad(nth, [0; 4]).iter().for_each(|corner| _ = gl.vertex(Vec3::from(corner.position).extend(1.0)).unwrap());
        }
        gl.material(named(FRONT), named(EMISSION), RED.into()).unwrap();
        gl.end().unwrap();
        gl.end_list().unwrap();

        let cost = steady_cost(&mut gl, |gl| _ = gl.call_list(1).unwrap());
        assert!(cost.uploaded_bytes < FEW_BYTES && cost.draws == 1, "{cost}");
        for nth in [0, 1, 2, 3, 2000, PIXELS - 1] {
            gl.assert_pixel(corner(nth)[0], corner(nth)[1], color(nth));
        }
        let emission =
            |gl: &mut Gl, face| Vec4::from_slice(&gl.get_material(named(face), named(EMISSION)).unwrap().floats());
        assert_eq!([emission(&mut gl, FRONT), emission(&mut gl, BACK)], [RED.into(), color(PIXELS - 1).into()]);
    }
}

//! Instanced draws, base vertices, and copies between buffers.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::program::glsl::ShaderType::{Fragment, Vertex};
use afterglow_state_tracker::{Enumerant, ErrorCode};

use crate::fragment_ops::on_both_devices;
use crate::glsl::program;
use crate::harness::{BLACK, BLUE, Color, FULL, GREEN, Gl, RED, named, refusal};

/// Four unused vertices, and then the first of four columns.
const CORNERS: [[f32; 2]; 8] =
    [[0.0; 2], [0.0; 2], [0.0; 2], [0.0; 2], [-1.0, -1.0], [-0.5, -1.0], [-0.5, 1.0], [-1.0, 1.0]];

/// Each instance is the next column, and takes its colour from an array that has `divisor`.
fn set_up_columns(gl: &mut Gl, divisor: u32) {
    let vertex = "#extension GL_ARB_draw_instanced : require
        attribute vec4 tint;
        void main() { gl_Position = gl_Vertex + vec4(0.5 * float(gl_InstanceIDARB), 0, 0, 0); gl_FrontColor = tint; }";
    let program = program(gl, &[(Vertex, vertex), (Fragment, "void main() { gl_FragColor = gl_Color; }")]);
    let tint = gl.get_attrib_location(program, c"tint").unwrap() as u32;
    gl.fill_buffer(named(ARRAY_BUFFER), 1, &CORNERS);
    gl.vertex_pointer(2, named(FLOAT), 0, Source::offset(0)).unwrap();
    gl.enable_client_state(named(VERTEX_ARRAY)).unwrap();
    gl.fill_buffer(named(ARRAY_BUFFER), 2, &[RED, GREEN, BLUE]);
    gl.vertex_attrib_pointer(tint, 4, named(FLOAT), false, 0, Source::offset(0)).unwrap();
    gl.vertex_attrib_divisor(tint, divisor).unwrap();
    gl.enable_vertex_attrib_array(tint).unwrap();
    gl.fill(BLACK);
}

#[track_caller]
fn assert_columns(gl: &mut Gl, expected: [Color; 4]) {
    for (column, color) in (0..).zip(expected) {
        gl.assert_pixel(4 * column + 2, 8, color);
    }
}

#[test]
fn instances_have_numbers_and_their_own_elements() {
    for mut gl in on_both_devices(FULL) {
        for (divisor, expected) in [(1, [RED, GREEN, BLUE, BLACK]), (2, [RED, RED, GREEN, BLACK])] {
            set_up_columns(&mut gl, divisor);
            gl.draw_arrays_instanced(named(QUADS), 4, 4, 3).unwrap();
            assert_columns(&mut gl, expected);
        }
    }
}

#[test]
fn a_base_vertex_moves_the_indices_and_not_the_instances() {
    let mut gl = Gl::new();
    set_up_columns(&mut gl, 1);
    let indices = Source::new(&[10_u8, 11, 12, 13]);
    gl.draw_elements_instanced_base_vertex(named(TRIANGLE_FAN), 4, named(UNSIGNED_BYTE), indices, 2, -6).unwrap();
    assert_columns(&mut gl, [RED, GREEN, BLACK, BLACK]);
}

#[test]
fn an_index_that_a_base_vertex_makes_negative_names_the_first_element() {
    let mut gl = Gl::new();
    set_up_columns(&mut gl, 1);
    gl.bind_buffer(named(ARRAY_BUFFER), 1).unwrap();
    gl.vertex_pointer(2, named(FLOAT), 0, Source::offset(size_of_val(&CORNERS[..4]))).unwrap();
    gl.draw_elements_base_vertex(named(QUADS), 4, named(UNSIGNED_BYTE), Source::new(&[1_u8, 4, 5, 6]), -3).unwrap();
    gl.assert_pixel(1, 1, RED);
}

#[test]
fn the_cpu_draws_each_instance_too() {
    let mut gl = Gl::new();
    set_up_columns(&mut gl, 1);
    gl.enable(Enumerant::parse(POLYGON_SMOOTH).unwrap()).unwrap();
    gl.draw_arrays_instanced(named(QUADS), 4, 4, 3).unwrap();
    assert_columns(&mut gl, [RED, GREEN, BLUE, BLACK]);
}

#[test]
fn a_copy_between_buffers_reaches_the_next_draw() {
    let mut gl = Gl::new();
    set_up_columns(&mut gl, 1);
    gl.draw_arrays_instanced(named(QUADS), 4, 4, 3).unwrap();
    let array = named(ARRAY_BUFFER);
    assert_eq!(refusal(gl.copy_buffer_sub_data(array, array, 0, 8, 16)), ErrorCode::InvalidValue);
    gl.copy_buffer_sub_data(array, array, 32, 0, 16).unwrap();
    gl.draw_arrays_instanced(named(QUADS), 4, 4, 3).unwrap();
    assert_columns(&mut gl, [BLUE, GREEN, BLUE, BLACK]);
}

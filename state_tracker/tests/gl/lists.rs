//! Display lists (section 5.4).

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::{ListMode, ListNameType};
use afterglow_state_tracker::state::{Capability, Face, LightModelParam, MaterialParam, ShadeModel};
use afterglow_state_tracker::vertices::{ClientArray, ComponentType, Primitive};
use afterglow_state_tracker::{AnyEnum, ErrorCode, consts, invalid_enum, limits};
use glam::Vec4;

use crate::harness::*;

fn compile(gl: &mut Gl, name: u32, commands: impl FnOnce(&mut Gl)) {
    gl.new_list(name, ListMode::Compile).unwrap();
    commands(gl);
    gl.end_list().unwrap();
}

/// The two vertices of the viewport's edge at `x`, for a quad strip.
fn edge(gl: &mut Gl, x: f32) {
    gl.vertex(Vec4::new(x, 1.0, 0.0, 1.0)).unwrap();
    gl.vertex(Vec4::new(x, -1.0, 0.0, 1.0)).unwrap();
}

fn translation(gl: &mut Gl) -> f32 {
    gl.get(AnyEnum(consts::MODELVIEW_MATRIX)).unwrap().floats()[12]
}

#[test]
fn attributes_that_a_list_does_not_set_are_the_callers() {
    // One rectangle is streamed, and a hundred are kept in a mesh from the second call on.
    for copies in [1, 100] {
        let mut gl = Gl::new();
        compile(&mut gl, 1, |gl| {
            (0..copies).for_each(|_| _ = gl.rect(-1.0, -1.0, 0.0, 1.0).unwrap());
            gl.color(BLUE.into()).unwrap();
            (0..copies).for_each(|_| _ = gl.rect(0.0, -1.0, 1.0, 1.0).unwrap());
        });
        gl.assert_pixel(12, 8, [0.0; 4]);
        for color in [RED, GREEN, RED] {
            gl.color(color.into()).unwrap();
            gl.call_list(1).unwrap();
            gl.assert_pixel(4, 8, color);
            gl.assert_pixel(12, 8, BLUE);
            assert_eq!(gl.get(AnyEnum(consts::CURRENT_COLOR)).unwrap().floats(), BLUE);
        }
    }
}

#[test]
fn a_colour_first_set_inside_a_primitive_leaves_earlier_vertices_alone() {
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| {
        gl.begin(Primitive::QuadStrip).unwrap();
        edge(gl, -1.0);
        edge(gl, 0.0);
        gl.color(BLUE.into()).unwrap();
        edge(gl, 1.0);
        gl.end().unwrap();
    });
    gl.shade_model(ShadeModel::Flat).unwrap();
    gl.color(RED.into()).unwrap();
    gl.call_list(1).unwrap();
    gl.assert_pixel(4, 8, RED);
    gl.assert_pixel(12, 8, BLUE);
}

#[test]
fn a_colour_set_after_the_last_vertex_only_becomes_current() {
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| {
        gl.begin(Primitive::Lines).unwrap();
        edge(gl, 1.0 / 16.0);
        gl.color(BLUE.into()).unwrap();
        gl.end().unwrap();
    });
    gl.color(RED.into()).unwrap();
    gl.call_list(1).unwrap();
    gl.assert_pixel(8, 8, RED);
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(8, 8, BLUE);
}

#[test]
fn the_last_name_can_be_deleted() {
    let mut gl = Gl::new();
    compile(&mut gl, u32::MAX, |_| ());
    gl.delete_lists(u32::MAX - 1, 1).unwrap();
    assert!(gl.is_list(u32::MAX).unwrap());
    gl.delete_lists(u32::MAX, 1).unwrap();
    assert!(!gl.is_list(u32::MAX).unwrap());
}

#[test]
fn a_primitive_may_span_lists() {
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| {
        gl.begin(Primitive::QuadStrip).unwrap();
        edge(gl, -1.0);
    });
    compile(&mut gl, 2, |gl| edge(gl, 1.0));
    gl.call_lists(2, ListNameType::TwoBytes, Source::new(&[0u8, 1, 0, 2])).unwrap();
    gl.end().unwrap();
    gl.assert_pixel(8, 8, WHITE);
}

#[test]
fn materials_vary_inside_a_primitive() {
    let strip = |gl: &mut Gl| {
        gl.begin(Primitive::QuadStrip).unwrap();
        for (x, emission) in [(-1.0, RED), (1.0, BLUE)] {
            gl.material(Face::Front, MaterialParam::Emission, emission.into()).unwrap();
            edge(gl, x);
        }
        gl.end().unwrap();
    };
    let mut gl = Gl::new();
    gl.enable(Capability::Lighting).unwrap();
    gl.light_model(LightModelParam::Ambient, BLACK.into()).unwrap();
    compile(&mut gl, 1, strip);
    for draw in [strip, |gl: &mut Gl| _ = gl.call_list(1).unwrap()] {
        gl.fill(GREEN);
        draw(&mut gl);
        gl.assert_pixel(3, 8, [12.5 / 16.0, 0.0, 3.5 / 16.0, 1.0]);
    }
}

#[test]
fn arrays_are_read_when_the_list_is_compiled() {
    static SQUARE: [i16; 8] = [-1, -1, 1, -1, 1, 1, -1, 1];
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| {
        gl.vertex_pointer(2, ComponentType::Short, 0, Source::new(&SQUARE)).unwrap();
        gl.enable_client_state(ClientArray::Vertex).unwrap();
        gl.color(GREEN.into()).unwrap();
        gl.draw_arrays(Primitive::Quads, 0, 4).unwrap();
    });
    assert_eq!(gl.integer(consts::VERTEX_ARRAY), 1, "client state is not recorded");
    gl.vertex_pointer(2, ComponentType::Short, 0, Source::default()).unwrap();
    gl.call_list(1).unwrap();
    gl.assert_pixel(8, 8, GREEN);
}

#[test]
fn errors_are_raised_when_the_list_runs() {
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| _ = gl.line_width(-1.0).unwrap());
    compile(&mut gl, 2, |gl| gl.report_listed("glEnable", &invalid_enum!("not a capability")));
    assert_eq!(gl.get_error().unwrap(), None);
    for (list, error) in [(1, ErrorCode::InvalidValue), (2, ErrorCode::InvalidEnum)] {
        gl.call_list(list).unwrap();
        assert_eq!(gl.get_error().unwrap(), Some(error));
    }
}

#[test]
fn compile_and_execute_records_a_call_and_not_what_it_calls() {
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| _ = gl.translate(1.0, 0.0, 0.0).unwrap());
    gl.new_list(2, ListMode::CompileAndExecute).unwrap();
    gl.call_list(1).unwrap();
    gl.end_list().unwrap();
    assert_eq!(translation(&mut gl), 1.0);
    compile(&mut gl, 1, |gl| _ = gl.translate(10.0, 0.0, 0.0).unwrap());
    gl.call_list(2).unwrap();
    assert_eq!(translation(&mut gl), 11.0);
}

#[test]
fn a_list_that_calls_itself_stops_at_the_limit() {
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| {
        gl.translate(1.0, 0.0, 0.0).unwrap();
        gl.call_list(1).unwrap();
    });
    gl.call_list(1).unwrap();
    assert_eq!(translation(&mut gl), limits::LIST_NESTING as f32);
}

#[test]
fn a_list_that_calls_itself_twice_is_cut_short_with_an_error() {
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| {
        gl.translate(1.0, 0.0, 0.0).unwrap();
        gl.call_list(1).unwrap();
        gl.call_list(1).unwrap();
        gl.translate(-1.0, 0.0, 0.0).unwrap();
    });
    compile(&mut gl, 2, |gl| _ = gl.translate(5.0, 0.0, 0.0).unwrap());
    assert_eq!(refusal(gl.call_lists(2, ListNameType::UnsignedByte, Source::new(&[1u8, 1]))), ErrorCode::OutOfMemory);
    assert_eq!(translation(&mut gl), 0.0, "each list that began has ended");
    gl.call_list(2).unwrap();
    assert_eq!((translation(&mut gl), gl.get_error().unwrap()), (5.0, None));
}

#[test]
fn generated_lists_are_consecutive_and_empty() {
    let mut gl = Gl::new();
    compile(&mut gl, 2, |_| {});
    assert_eq!([gl.gen_lists(3).unwrap(), gl.gen_lists(0).unwrap(), gl.gen_lists(1).unwrap()], [3, 0, 1]);
    gl.delete_lists(4, i32::MAX as u32).unwrap();
    assert_eq!([3, 4, 5].map(|name| gl.is_list(name).unwrap()), [true, false, false]);
}

#[test]
fn a_program_sees_the_material_follow_a_lists_colours() {
    let source = b"!!ARBvp1.0 MOV result.position, vertex.position; MOV result.color, state.material.diffuse; END";
    let mut gl = Gl::new();
    compile(&mut gl, 1, |gl| {
        for (color, left) in [(RED, -1.0), (BLUE, 0.0)] {
            gl.color(color.into()).unwrap();
            gl.rect(left, -1.0, left + 1.0, 1.0).unwrap();
        }
    });
    gl.program_string_arb(named(consts::VERTEX_PROGRAM_ARB), named(consts::PROGRAM_FORMAT_ASCII_ARB), source).unwrap();
    gl.enable(Capability::VertexProgram).unwrap();
    gl.enable(Capability::ColorMaterial).unwrap();
    gl.call_list(1).unwrap();
    gl.assert_pixel(4, 8, RED);
    gl.assert_pixel(12, 8, BLUE);
}

#[test]
fn a_rectangle_that_cannot_be_drawn_yet_is_recorded_whole() {
    let mut gl = Gl::new();
    gl.enable(Capability::VertexProgram).unwrap();
    gl.new_list(1, ListMode::CompileAndExecute).unwrap();
    assert_eq!(refusal(gl.rect(-1.0, -1.0, 1.0, 1.0)), ErrorCode::InvalidOperation);
    gl.end_list().unwrap();
    gl.disable(Capability::VertexProgram).unwrap();
    gl.call_list(1).unwrap();
    gl.assert_pixel(8, 8, WHITE);
}

#[test]
fn only_a_single_call_of_list_0_is_an_error() {
    let mut gl = Gl::new();
    assert_eq!(refusal(gl.call_list(0)), ErrorCode::InvalidValue);
    gl.call_lists(1, ListNameType::UnsignedByte, Source::new(&[0_u8])).unwrap();
    gl.call_list(7).unwrap();
}

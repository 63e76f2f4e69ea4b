//! Section 5.2.

use afterglow_state_tracker::client::Sink;
use afterglow_state_tracker::state::{Capability, Face, PolygonMode, RenderMode};
use afterglow_state_tracker::vertices::Primitive;
use afterglow_state_tracker::{ErrorCode, consts};
use glam::vec4;

use super::draw;
use crate::harness::{Gl, refusal};

const HALF: u32 = 1 << 31;

fn selecting(size: usize) -> Gl {
    let mut gl = Gl::new();
    gl.select_buffer(size, Sink::default()).unwrap();
    gl.render_mode(RenderMode::Select).unwrap();
    gl
}

#[test]
fn a_record_has_the_clipped_depths_and_the_stack() {
    let mut gl = selecting(64);
    gl.push_name(7).unwrap();
    gl.push_name(8).unwrap();
    draw(&mut gl, Primitive::Lines, &[[0.0, 0.0, 0.0], [0.0, 0.0, 5.0]]);
    gl.load_name(9).unwrap();
    draw(&mut gl, Primitive::Points, &[[2.0, 0.0]]);
    gl.pop_name().unwrap();
    draw(&mut gl, Primitive::Points, &[[0.0, 0.0, -1.0]]);
    assert_eq!(gl.render_mode(RenderMode::Render).unwrap(), 2);
    assert_eq!(gl.selected(), [2, HALF, u32::MAX, 7, 8, 1, 0, 0, 7]);
    assert_eq!(gl.integer(consts::NAME_STACK_DEPTH), 0);
    gl.assert_pixel(8, 8, [0.0; 4]);
}

#[test]
fn a_polygon_hits_whatever_its_mode_unless_it_is_culled() {
    let mut gl = selecting(64);
    gl.polygon_mode(Face::FrontAndBack, PolygonMode::Point).unwrap();
    gl.enable(Capability::CullFace).unwrap();
    gl.push_name(1).unwrap();
    gl.rect(-9.0, -9.0, 9.0, 9.0).unwrap();
    gl.load_name(2).unwrap();
    gl.rect(9.0, -9.0, -9.0, 9.0).unwrap();
    assert_eq!(gl.render_mode(RenderMode::Render).unwrap(), 1);
    assert_eq!(gl.selected(), [1, HALF, HALF, 1]);
}

#[test]
fn the_raster_position_hits_and_an_overflow_keeps_what_fits() {
    let mut gl = selecting(4);
    gl.raster_pos(vec4(0.0, 0.0, 0.0, 1.0)).unwrap();
    gl.push_name(5).unwrap();
    gl.window_pos(vec4(-50.0, 0.0, 1.0, 1.0)).unwrap();
    assert_eq!(gl.render_mode(RenderMode::Render).unwrap(), -1);
    assert_eq!(gl.selected(), [0, HALF, HALF, 1]);
}

#[test]
fn misuse_is_refused_only_during_selection() {
    let mut gl = Gl::new();
    gl.pop_name().unwrap();
    assert_eq!(refusal(gl.render_mode(RenderMode::Select)), ErrorCode::InvalidOperation);
    assert_eq!(gl.integer(consts::RENDER_MODE), consts::RENDER as i32);

    let mut gl = selecting(4);
    assert_eq!(refusal(gl.pop_name()), ErrorCode::StackUnderflow);
    assert_eq!(refusal(gl.load_name(1)), ErrorCode::InvalidOperation);
    assert_eq!(refusal(gl.select_buffer(4, Sink::default())), ErrorCode::InvalidOperation);
    for _ in 0..gl.integer(consts::MAX_NAME_STACK_DEPTH) {
        gl.push_name(0).unwrap();
    }
    assert_eq!(refusal(gl.push_name(0)), ErrorCode::StackOverflow);
}

//! Section 3.4.

use afterglow_state_tracker::consts;
use afterglow_state_tracker::state::{Capability, ShadeModel};
use afterglow_state_tracker::vertices::Primitive;
use glam::vec4;

use super::{assert_picture, colored_vertex, draw, windowed};
use crate::harness::{BLUE, GREEN, Gl, RED, named};

#[test]
fn a_thin_line_has_one_fragment_in_each_column_but_its_last() {
    let mut gl = windowed();
    draw(&mut gl, Primitive::Lines, &[[0.5, 0.5], [5.5, 3.5]]);
    assert_picture(&mut gl, &["......", "...##.", ".##...", "#....."]);
}

#[test]
fn a_loop_draws_each_corner_once() {
    let mut gl = windowed();
    gl.enable(Capability::Blend).unwrap();
    gl.blend_func(named(consts::ONE), named(consts::ONE)).unwrap();
    gl.color(vec4(0.2, 0.0, 0.0, 0.0)).unwrap();
    draw(&mut gl, Primitive::LineLoop, &[[0.5, 0.5], [3.5, 0.5], [3.5, 2.5], [0.5, 2.5]]);
    assert_picture(&mut gl, &[".....", "####.", "#..#.", "####."]);
    for (x, y) in [(0, 0), (3, 0), (3, 2), (0, 2)] {
        gl.assert_pixel(x, y, [0.2, 0.0, 0.0, 0.0]);
    }
}

#[test]
fn a_wide_line_is_columns_of_its_rounded_width() {
    let mut gl = windowed();
    gl.line_width(2.6).unwrap();
    draw(&mut gl, Primitive::Lines, &[[0.5, 1.5], [3.5, 3.5]]);
    assert_picture(&mut gl, &["....", ".##.", "###.", "###.", "#..."]);
}

#[test]
fn the_stipple_restarts_for_separate_segments_and_not_in_a_strip() {
    let mut gl = windowed();
    gl.enable(Capability::LineStipple).unwrap();
    gl.line_stipple(2, 0b1101).unwrap();
    draw(&mut gl, Primitive::Lines, &[[0.5, 1.5], [3.5, 1.5], [3.5, 1.5], [9.5, 1.5]]);
    draw(&mut gl, Primitive::LineStrip, &[[0.5, 0.5], [3.5, 0.5], [9.5, 0.5]]);
    assert_picture(&mut gl, &["##.##..##.", "##..####.."]);
}

#[test]
fn a_smooth_line_puts_the_covered_area_in_alpha() {
    let mut gl = windowed();
    gl.enable(Capability::LineSmooth).unwrap();
    gl.line_width(2.0).unwrap();
    draw(&mut gl, Primitive::Lines, &[[1.5, 4.25], [8.0, 4.25]]);
    for (x, y, area) in [(4, 3, 0.75), (4, 4, 1.0), (4, 5, 0.25), (1, 4, 0.5), (1, 3, 0.375), (7, 4, 1.0)] {
        gl.assert_pixel(x, y, [1.0, 1.0, 1.0, area]);
    }
    for (x, y) in [(4, 2), (4, 6), (0, 4), (8, 4)] {
        gl.assert_pixel(x, y, [0.0; 4]);
    }
}

#[test]
fn a_smooth_line_in_perspective_is_whole_up_to_a_corner_of_the_window() {
    let mut gl = Gl::new();
    gl.enable(Capability::LineSmooth).unwrap();
    gl.line_width(4.0).unwrap();
    gl.begin(Primitive::Lines).unwrap();
    gl.vertex(vec4(0.5, 0.5, 0.0, 1.0) * 1.3).unwrap();
    gl.vertex(vec4(-1.0, -1.0, 0.0, 1.0) * 1.7).unwrap();
    gl.end().unwrap();
    for along in 1..10 {
        gl.assert_pixel(along, along + 1, [1.0; 4]);
        gl.assert_pixel(along + 1, along, [1.0; 4]);
    }
}

#[test]
fn colour_is_interpolated_in_perspective_and_depth_in_the_window() {
    let mut gl = Gl::new();
    gl.enable(Capability::DepthTest).unwrap();
    gl.begin(Primitive::Lines).unwrap();
    gl.color(RED.into()).unwrap();
    gl.vertex(vec4(-1.0, 0.0625, -1.0, 1.0)).unwrap();
    gl.color(BLUE.into()).unwrap();
    gl.vertex(vec4(1.0, 0.0625, 1.0, 1.0) * 3.0).unwrap();
    gl.end().unwrap();
    let t = 11.5 / 16.0;
    let blue = (t / 3.0) / (1.0 - t + t / 3.0);
    gl.assert_pixel(11, 8, [1.0 - blue, 0.0, blue, 1.0]);
    assert!((gl.depth_at(11, 8) - t).abs() < 1e-4);
}

#[test]
fn a_flat_line_keeps_the_colour_of_a_vertex_that_is_clipped_away() {
    let mut gl = windowed();
    gl.shade_model(ShadeModel::Flat).unwrap();
    gl.begin(Primitive::Lines).unwrap();
    colored_vertex(&mut gl, RED, 0.5, 0.5);
    colored_vertex(&mut gl, GREEN, 100.0, 0.5);
    gl.end().unwrap();
    gl.assert_pixel(0, 0, GREEN);
    gl.assert_pixel(15, 0, GREEN);
}

#[test]
fn a_line_to_no_number_draws_nothing() {
    let mut gl = windowed();
    draw(&mut gl, Primitive::Lines, &[[0.5, 0.5], [f32::NAN, 0.5], [0.5, 1.5], [f32::INFINITY, 1.5]]);
    assert_picture(&mut gl, &["....", "...."]);
}

#[test]
fn a_wide_line_reaches_beyond_the_viewport_that_clips_its_middle() {
    let mut gl = Gl::new();
    gl.viewport(2, 1, 4, 2).unwrap();
    gl.line_width(3.0).unwrap();
    draw(&mut gl, Primitive::Lines, &[[-5.0, 0.5], [5.0, 0.5]]);
    assert_picture(&mut gl, &["........", "..####..", "..####..", "..####..", "........"]);
}

#[test]
fn a_line_whose_ends_are_far_away_crosses_the_whole_viewport() {
    let mut gl = Gl::new();
    draw(&mut gl, Primitive::Lines, &[[-1e9, -0.9375], [1e9, -0.9375]]);
    assert_picture(&mut gl, &["................", "################"]);
}

/// Even doubles cut these at the wrong place, and there would be a dash for every other pixel on the way there.
#[test]
fn a_line_too_long_to_clip_has_no_more_dashes_than_the_viewport_holds() {
    let mut gl = Gl::new();
    gl.enable(Capability::LineStipple).unwrap();
    gl.line_stipple(1, 0x5555).unwrap();
    for [from, to] in [[-9e30, 20e30], [-16e30, 19e30], [-28e30, 5e30]] {
        draw(&mut gl, Primitive::Lines, &[[from, -0.9375], [to, -0.9375]]);
    }
    gl.assert_pixel(8, 1, [0.0; 4]);
}

//! Section 5.3.

use afterglow_state_tracker::client::Sink;
use afterglow_state_tracker::consts;
use afterglow_state_tracker::state::{
    Capability, Face, FeedbackType, PolygonMode, ProvokingVertex, RenderMode, ShadeModel,
};
use afterglow_state_tracker::vertices::Primitive;
use glam::vec4;

use super::{assert_close, colored_vertex, draw, feed_back, windowed};
use crate::harness::{BLUE, Gl, RED, named};

pub const POINT: f32 = consts::POINT_TOKEN as f32;
pub const LINE: f32 = consts::LINE_TOKEN as f32;
pub const RESET: f32 = consts::LINE_RESET_TOKEN as f32;
pub const POLYGON: f32 = consts::POLYGON_TOKEN as f32;

#[test]
fn each_primitive_has_its_token() {
    let values = feed_back(&mut windowed(), FeedbackType::Xy, |gl| {
        draw(gl, Primitive::Points, &[[1.0, 2.0], [-1.0, 2.0]]);
        gl.pass_through(0.5).unwrap();
        draw(gl, Primitive::LineStrip, &[[1.0, 1.0], [2.0, 1.0], [2.0, 3.0]]);
        draw(gl, Primitive::Triangles, &[[1.0, 1.0], [2.0, 1.0], [2.0, 3.0]]);
    });
    let expected: [&[f32]; 5] = [
        &[POINT, 1.0, 2.0],
        &[consts::PASS_THROUGH_TOKEN as f32, 0.5],
        &[RESET, 1.0, 1.0, 2.0, 1.0],
        &[LINE, 2.0, 1.0, 2.0, 3.0],
        &[POLYGON, 3.0, 1.0, 1.0, 2.0, 1.0, 2.0, 3.0],
    ];
    assert_close(&values, &expected.concat());
}

#[test]
fn colours_and_coordinates_are_clipped_with_the_position() {
    let values = feed_back(&mut Gl::new(), FeedbackType::XyzwColorTexture, |gl| {
        gl.begin(Primitive::Lines).unwrap();
        colored_vertex(gl, RED, 0.0, 0.0);
        gl.color(BLUE.into()).unwrap();
        gl.tex_coord(vec4(8.0, 0.0, 0.0, 1.0)).unwrap();
        gl.vertex(vec4(8.0, 0.0, 0.0, 5.0)).unwrap();
        gl.end().unwrap();
    });
    let start = [[8.0, 8.0, 0.5, 1.0], RED, [0.0, 0.0, 0.0, 1.0]];
    let end = [[16.0, 8.0, 0.5, 2.0], [0.75, 0.0, 0.25, 1.0], [2.0, 0.0, 0.0, 1.0]];
    assert_close(&values, &[&[RESET], start.as_flattened(), end.as_flattened()].concat());
}

#[test]
fn polygon_modes_apply() {
    let mut gl = windowed();
    gl.polygon_mode(Face::Front, PolygonMode::Line).unwrap();
    let triangle = |gl: &mut Gl| draw(gl, Primitive::Triangles, &[[1.0, 1.0], [2.0, 1.0], [2.0, 3.0]]);
    let edges = [[RESET, 1.0, 1.0, 2.0, 1.0], [LINE, 2.0, 1.0, 2.0, 3.0], [LINE, 2.0, 3.0, 1.0, 1.0]];
    assert_close(&feed_back(&mut gl, FeedbackType::Xy, triangle), edges.as_flattened());
}

#[test]
fn depth_clamping_keeps_what_is_beyond_the_far_plane() {
    let mut gl = Gl::new();
    let point = |gl: &mut Gl| draw(gl, Primitive::Points, &[[0.0, 0.0, 3.0]]);
    assert_close(&feed_back(&mut gl, FeedbackType::Xyz, point), &[]);
    gl.enable(Capability::DepthClamp).unwrap();
    assert_close(&feed_back(&mut gl, FeedbackType::Xyz, point), &[POINT, 8.0, 8.0, 1.0]);
}

#[test]
fn the_provoking_vertex_colours_the_second_figure_of_each_primitive() {
    // The primitive, how many numbers come before a figure's vertices, how many of those it has, and its first and
    // last provoking vertex from the table in `EXT_provoking_vertex`.
    let cases = [
        (Primitive::Lines, 1, 2, [2, 3]),
        (Primitive::LineStrip, 1, 2, [1, 2]),
        (Primitive::Triangles, 2, 3, [3, 5]),
        (Primitive::TriangleStrip, 2, 3, [1, 3]),
        (Primitive::TriangleFan, 2, 3, [2, 3]),
        (Primitive::Quads, 2, 4, [4, 7]),
        (Primitive::QuadStrip, 2, 4, [2, 5]),
    ];
    let mut gl = windowed();
    gl.shade_model(ShadeModel::Flat).unwrap();
    for (primitive, header, corners, provoking) in cases {
        for (convention, vertex) in [ProvokingVertex::First, ProvokingVertex::Last].into_iter().zip(provoking) {
            gl.provoking_vertex(convention).unwrap();
            let values = feed_back(&mut gl, FeedbackType::XyzColor, |gl| {
                gl.begin(primitive).unwrap();
                (0..8u8).for_each(|n| colored_vertex(gl, [f32::from(n) / 8.0; 4], n.into(), (n % 2).into()));
                gl.end().unwrap();
            });
            let second = values.chunks(header + 7 * corners).nth(1).unwrap();
            let reds: Vec<f32> = second[header..].chunks(7).map(|vertex| vertex[3] * 8.0).collect();
            assert_eq!(reds, vec![vertex as f32; corners], "{primitive:?} under {convention:?}");
        }
    }
}

#[test]
fn a_pixel_rectangle_gives_the_raster_position_if_it_is_valid() {
    let values = feed_back(&mut windowed(), FeedbackType::Xy, |gl| {
        for x in [3.0, -3.0] {
            gl.raster_pos(vec4(x, 4.0, 0.0, 1.0)).unwrap();
            gl.copy_pixels(0, 0, 1, 1, named(consts::COLOR)).unwrap();
        }
    });
    assert_close(&values, &[consts::COPY_PIXEL_TOKEN as f32, 3.0, 4.0]);
}

#[test]
fn an_overflow_fills_the_array_and_is_forgotten() {
    let mut gl = windowed();
    gl.feedback_buffer(2, FeedbackType::Xy, Sink::default()).unwrap();
    gl.render_mode(RenderMode::Feedback).unwrap();
    draw(&mut gl, Primitive::Points, &[[1.0, 2.0]]);
    assert_close(gl.fed_back(), &[POINT, 1.0]);
    assert_eq!(gl.render_mode(RenderMode::Feedback).unwrap(), -1);
    gl.pass_through(1.0).unwrap();
    assert_eq!(gl.render_mode(RenderMode::Render).unwrap(), 2);
}

//! Sections 3.5.3 to 3.5.5.

use afterglow_state_tracker::state::{Capability, Face, HintMode, HintTarget, PolygonMode};
use afterglow_state_tracker::vertices::Primitive;
use afterglow_state_tracker::{Params, consts};
use glam::vec4;

use super::{assert_picture, draw, windowed};
use crate::harness::{GREEN, Gl, RED, named};

const COUNTER_CLOCKWISE: [[f32; 2]; 4] = [[0.5, 0.5], [3.5, 0.5], [3.5, 2.5], [0.5, 2.5]];

fn outlining() -> Gl {
    let mut gl = windowed();
    gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line).unwrap();
    gl
}

#[test]
fn each_side_has_its_own_mode() {
    let mut gl = outlining();
    gl.polygon_mode(Face::Back, PolygonMode::Point).unwrap();
    let clockwise = COUNTER_CLOCKWISE.map(|[x, y]| [9.0 - x, y]);
    draw(&mut gl, Primitive::Quads, [COUNTER_CLOCKWISE, clockwise].as_flattened());
    assert_picture(&mut gl, &["####.#..#", "#..#.....", "####.#..#"]);
}

#[test]
fn a_culled_polygon_has_no_outline() {
    let mut gl = outlining();
    gl.enable(Capability::CullFace).unwrap();
    gl.cull_face(Face::Front).unwrap();
    let clockwise = COUNTER_CLOCKWISE.map(|[x, y]| [9.0 - x, y]);
    draw(&mut gl, Primitive::Quads, [COUNTER_CLOCKWISE, clockwise].as_flattened());
    assert_picture(&mut gl, &[".....####", ".....#..#", ".....####"]);
}

#[test]
fn edge_flags_apply_to_polygons_and_not_to_strips() {
    let mut gl = outlining();
    gl.begin(Primitive::Polygon).unwrap();
    for (corner, [x, y]) in COUNTER_CLOCKWISE.into_iter().enumerate() {
        gl.edge_flag(corner % 2 == 0).unwrap();
        gl.vertex(vec4(x, y, 0.0, 1.0)).unwrap();
    }
    gl.end().unwrap();
    draw(&mut gl, Primitive::QuadStrip, &[[5.5, 0.5], [8.5, 0.5], [5.5, 2.5], [8.5, 2.5]]);
    assert_picture(&mut gl, &[".###.####", ".....#..#", "###..####"]);
}

#[test]
fn a_clip_plane_closes_the_outline() {
    let mut gl = outlining();
    gl.clip_plane(named(consts::CLIP_PLANE0), vec4(-1.0, 0.0, 0.0, 2.5)).unwrap();
    gl.enable(Capability::ClipPlane0).unwrap();
    draw(&mut gl, Primitive::Quads, &COUNTER_CLOCKWISE);
    assert_picture(&mut gl, &["###.", "#.#.", "###."]);
}

#[test]
fn the_outline_of_a_back_face_has_the_back_colour() {
    let mut gl = outlining();
    gl.enable(Capability::Lighting).unwrap();
    gl.light_model(named(consts::LIGHT_MODEL_TWO_SIDE), true.into()).unwrap();
    gl.light_model(named(consts::LIGHT_MODEL_AMBIENT), [0.0; 4].into()).unwrap();
    gl.material(Face::Front, named(consts::EMISSION), Params::from(RED)).unwrap();
    gl.material(Face::Back, named(consts::EMISSION), Params::from(GREEN)).unwrap();
    draw(&mut gl, Primitive::Quads, &COUNTER_CLOCKWISE);
    gl.assert_pixel(1, 0, RED);
    gl.front_face(named(consts::CW)).unwrap();
    draw(&mut gl, Primitive::Quads, &COUNTER_CLOCKWISE);
    gl.assert_pixel(1, 0, GREEN);
}

#[test]
fn an_outline_is_offset_by_the_slope_of_its_polygon() {
    let mut gl = outlining();
    gl.enable(Capability::DepthTest).unwrap();
    gl.enable(Capability::PolygonOffsetLine).unwrap();
    gl.polygon_offset(-2.0, 0.0).unwrap();
    // Depth is 0.5 along the bottom edge, and rises by 0.05 a row.
    draw(&mut gl, Primitive::Triangles, &[[0.5, 0.5, 0.0], [8.5, 0.5, 0.0], [0.5, 8.5, -0.8]]);
    assert!((gl.depth_at(4, 0) - 0.4).abs() < 1e-4);
}

#[test]
fn a_smooth_polygon_puts_the_covered_area_in_alpha() {
    let mut gl = windowed();
    gl.enable(Capability::PolygonSmooth).unwrap();
    gl.hint(HintTarget::PolygonSmooth, HintMode::Nicest).unwrap();
    gl.rect(1.75, 1.0, 9.0, 8.5).unwrap();
    for (x, y, area) in [(1, 4, 0.25), (5, 8, 0.5), (1, 8, 0.125), (5, 4, 1.0), (8, 1, 1.0)] {
        gl.assert_pixel(x, y, [1.0, 1.0, 1.0, area]);
    }
    gl.assert_pixel(9, 4, [0.0; 4]);
}

#[test]
fn the_near_and_far_planes_close_the_outline() {
    for z in [-1.5, 1.5] {
        let mut gl = outlining();
        draw(&mut gl, Primitive::Quads, &[[0.5, 0.5, 0.0], [3.5, 0.5, z], [3.5, 2.5, z], [0.5, 2.5, 0.0]]);
        assert_picture(&mut gl, &["###.", "#.#.", "###."]);
    }
}

#[test]
fn the_sides_of_the_view_volume_do_not_frame_a_wireframe() {
    let mut gl = outlining();
    gl.viewport(1, 1, 2, 2).unwrap();
    gl.rect(-9.0, -9.0, 25.0, 25.0).unwrap();
    assert_picture(&mut gl, &["...."; 4]);
}

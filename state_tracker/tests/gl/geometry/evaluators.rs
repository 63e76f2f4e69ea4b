//! Section 5.1.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::state::{AttribMask, Capability, FeedbackType, MapAxis, MapQuery, MapTarget, PolygonMode};
use afterglow_state_tracker::vertices::Primitive;
use afterglow_state_tracker::{ErrorCode, consts};
use glam::vec2;

use super::feedback::{LINE, POINT, POLYGON, RESET};
use super::{assert_close, feed_back, floats, windowed};
use crate::harness::{Gl, WHITE, named, refusal};

fn axis(stride: usize, order: usize) -> MapAxis {
    MapAxis { domain: [0.0, 1.0], stride, order }
}

fn use_curve(gl: &mut Gl, target: MapTarget, u: MapAxis, points: &[f32]) {
    gl.map1::<f32>(target, u, Source::new(points)).unwrap();
    gl.enable(named(target.to_gl())).unwrap();
}

/// The plane through (0, 0) on which x is 8u and y is 4v.
fn use_plane(gl: &mut Gl) {
    let points = [0.0, 0.0, 0.0, 8.0, 0.0, 0.0, 0.0, 4.0, 0.0, 8.0, 4.0, 0.0];
    gl.map2::<f64>(MapTarget::Map2Vertex3, [axis(3, 2), axis(6, 2)], Source::new::<f64>(&points)).unwrap();
    gl.enable(Capability::Map2Vertex3).unwrap();
}

#[test]
fn a_curve_yields_attributes_and_leaves_the_current_ones() {
    let mut gl = windowed();
    let parabola = [0.0, 0.0, 0.0, -1.0, 4.0, 8.0, 0.0, -1.0, 8.0, 0.0, 0.0];
    use_curve(&mut gl, MapTarget::Map1Vertex3, MapAxis { domain: [2.0, 6.0], ..axis(4, 3) }, &parabola);
    use_curve(&mut gl, MapTarget::Map1Color4, axis(4, 1), &[0.1, 0.2, 0.3, 0.4]);
    use_curve(&mut gl, MapTarget::Map1TextureCoord1, axis(1, 1), &[9.0]);
    use_curve(&mut gl, MapTarget::Map1TextureCoord2, axis(2, 2), &[0.0, 0.0, 1.0, 2.0]);
    let values = feed_back(&mut gl, FeedbackType::XyzColorTexture, |gl| {
        gl.begin(Primitive::Points).unwrap();
        gl.eval_coord1(3.0).unwrap();
        gl.end().unwrap();
    });
    assert_close(&values, &[POINT, 2.0, 3.0, 0.5, 0.1, 0.2, 0.3, 0.4, 3.0, 6.0, 0.0, 1.0]);
    assert_close(&floats(&mut gl, consts::CURRENT_COLOR), &WHITE);
}

#[test]
fn a_mesh_visits_the_grid_in_order() {
    let mut gl = windowed();
    use_plane(&mut gl);
    gl.map_grid2(2, 0.0, 1.0, 1, 0.5, 1.0).unwrap();
    let mut mesh = |mode| feed_back(&mut gl, FeedbackType::Xy, |gl| _ = gl.eval_mesh2(mode, 1, 2, 0, 1).unwrap());
    assert_close(&mesh(PolygonMode::Point), &[POINT, 4.0, 2.0, POINT, 8.0, 2.0, POINT, 4.0, 4.0, POINT, 8.0, 4.0]);
    assert_close(&mesh(PolygonMode::Fill), &[POLYGON, 4.0, 4.0, 2.0, 4.0, 4.0, 8.0, 4.0, 8.0, 2.0]);
    let lines = [[4.0, 2.0, 8.0, 2.0], [4.0, 4.0, 8.0, 4.0], [4.0, 2.0, 4.0, 4.0], [8.0, 2.0, 8.0, 4.0]];
    assert_close(&mesh(PolygonMode::Line), &lines.map(|line| [&[RESET], &line[..]].concat()).concat());

    use_curve(&mut gl, MapTarget::Map1Vertex4, axis(4, 2), &[0.0, 0.0, 0.0, 1.0, 24.0, 0.0, 0.0, 3.0]);
    gl.map_grid1(2, 0.0, 1.0).unwrap();
    let curve = feed_back(&mut gl, FeedbackType::Xy, |gl| _ = gl.eval_mesh1(PolygonMode::Line, 0, 2).unwrap());
    assert_close(&curve, &[RESET, 0.0, 0.0, 6.0, 0.0, LINE, 6.0, 0.0, 8.0, 0.0]);
}

#[test]
fn an_automatic_normal_has_unit_length() {
    let mut gl = Gl::new();
    use_plane(&mut gl);
    for capability in [Capability::AutoNormal, Capability::Lighting, Capability::Light0] {
        gl.enable(capability).unwrap();
    }
    gl.normal(glam::Vec4::X).unwrap();
    let values = feed_back(&mut gl, FeedbackType::XyzColor, |gl| {
        gl.begin(Primitive::Points).unwrap();
        gl.eval_coord2(vec2(0.0, 0.0)).unwrap();
        gl.end().unwrap();
    });
    assert_close(&values[4..], &[0.84, 0.84, 0.84, 1.0]);
}

#[test]
fn maps_and_grids_can_be_queried() {
    let mut gl = Gl::new();
    let query = |gl: &mut Gl, target, query| gl.get_map(target, query).unwrap().floats();
    assert_eq!(query(&mut gl, MapTarget::Map1Normal, MapQuery::Coeff), [0.0, 0.0, 1.0]);
    assert_eq!(query(&mut gl, MapTarget::Map1Index, MapQuery::Domain), [0.0, 1.0]);
    use_plane(&mut gl);
    assert_eq!(query(&mut gl, MapTarget::Map2Vertex3, MapQuery::Order), [2.0, 2.0]);
    assert_eq!(query(&mut gl, MapTarget::Map2Vertex3, MapQuery::Coeff)[3..9], [0.0, 4.0, 0.0, 8.0, 0.0, 0.0]);

    gl.push_attrib(AttribMask::EVAL).unwrap();
    gl.map_grid2(2, 3.0, 4.0, 5, 6.0, 7.0).unwrap();
    assert_eq!(floats(&mut gl, consts::MAP2_GRID_DOMAIN), [3.0, 4.0, 6.0, 7.0]);
    gl.pop_attrib().unwrap();
    assert_eq!(floats(&mut gl, consts::MAP2_GRID_SEGMENTS), [1.0, 1.0]);
}

#[test]
fn bad_maps_and_grids_are_refused() {
    let mut gl = Gl::new();
    let points = Source::new(&[0.0f32; 6]);
    for u in [axis(2, 2), axis(3, 0), axis(3, 1000), MapAxis { domain: [1.0, 1.0], ..axis(3, 2) }] {
        assert_eq!(refusal(gl.map1::<f32>(MapTarget::Map1Vertex3, u, points)), ErrorCode::InvalidValue);
    }
    assert_eq!(refusal(gl.map1::<f32>(MapTarget::Map2Vertex3, axis(3, 2), points)), ErrorCode::InvalidEnum);
    assert_eq!(refusal(gl.map_grid1(0, 0.0, 1.0)), ErrorCode::InvalidValue);
    assert_eq!(refusal(gl.eval_mesh1(PolygonMode::Fill, 0, 1)), ErrorCode::InvalidEnum);
    assert_eq!(refusal(gl.eval_mesh2(PolygonMode::Fill, i32::MIN, i32::MAX, 0, 1)), ErrorCode::OutOfMemory);
    gl.active_texture(named(consts::TEXTURE1)).unwrap();
    assert_eq!(refusal(gl.map1::<f32>(MapTarget::Map1Vertex3, axis(3, 2), points)), ErrorCode::InvalidOperation);
}

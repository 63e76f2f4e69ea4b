//! Section 3.3, and the points of section 3.5.4.

use afterglow_state_tracker::consts;
use afterglow_state_tracker::state::{Capability, Face, PolygonMode};
use afterglow_state_tracker::vertices::Primitive;

use super::{assert_picture, draw, use_vertex_shader, windowed};
use crate::harness::{Gl, named};

#[test]
fn a_point_is_clipped_by_its_centre_and_not_by_the_viewport() {
    let mut gl = Gl::new();
    gl.viewport(2, 1, 4, 2).unwrap();
    gl.point_size(3.0).unwrap();
    draw(&mut gl, Primitive::Points, &[[-0.75, -0.5], [1.25, 0.5]]);
    assert_picture(&mut gl, &["........", ".###....", ".###....", ".###...."]);
}

#[test]
fn a_point_beside_the_view_stays_clipped_under_depth_clamping() {
    let mut gl = Gl::new();
    gl.enable(Capability::DepthClamp).unwrap();
    gl.point_size(3.0).unwrap();
    let empty = gl.picture();
    draw(&mut gl, Primitive::Points, &[[1.25, 0.5], [0.0, -3.0]]);
    assert!(gl.picture() == empty);
}

#[test]
fn a_polygons_corners_are_the_points_that_its_vertices_would_be() {
    for primitive in [Primitive::Points, Primitive::Triangles] {
        let mut gl = windowed();
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Point).unwrap();
        draw(&mut gl, primitive, &[[1.0, 1.0], [3.0, 1.0], [1.0, 2.0]]);
        assert_picture(&mut gl, &[".#...", ".#.#.", "....."]);
    }
}

#[test]
fn a_polygons_corners_shrink_with_their_distance() {
    let mut gl = Gl::new();
    gl.matrix_mode(named(consts::PROJECTION)).unwrap();
    gl.ortho(0.0, 16.0, 0.0, 16.0, 0.0, 4000.0).unwrap();
    gl.polygon_mode(Face::FrontAndBack, PolygonMode::Point).unwrap();
    gl.point_size(3.0).unwrap();
    gl.point_parameter(named(consts::POINT_DISTANCE_ATTENUATION), [0.0, 0.0, 1e-6].into()).unwrap();
    draw(&mut gl, Primitive::Triangles, &[[1.5, 1.5, -1000.0], [5.0, 1.0, -1500.0], [7.5, 2.5, -3000.0]]);
    assert_picture(&mut gl, &["........", "###....#", "###.##..", "###.##.."]);
}

#[test]
fn a_polygons_corners_take_the_size_that_a_shader_writes() {
    let mut gl = windowed();
    let body = "gl_Position = ftransform(); gl_FrontColor = gl_Color; gl_PointSize = gl_Vertex.z * 10.0;";
    use_vertex_shader(&mut gl, &format!("void main() {{ {body} }}"));
    gl.enable(Capability::VertexProgramPointSize).unwrap();
    gl.polygon_mode(Face::Front, PolygonMode::Point).unwrap();
    // The other side's pieces have a coverage beside the size.
    gl.polygon_mode(Face::Back, PolygonMode::Line).unwrap();
    gl.enable(Capability::LineSmooth).unwrap();
    draw(&mut gl, Primitive::Triangles, &[[1.5, 1.5, 0.3], [5.0, 1.0, 0.2], [7.5, 2.5, 0.1]]);
    assert_picture(&mut gl, &["........", "###....#", "###.##..", "###.##.."]);
}

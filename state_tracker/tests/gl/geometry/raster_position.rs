//! Section 2.13.

use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::state::{Capability, MatrixMode};
use glam::vec4;

use super::{assert_close, floats};
use crate::harness::{Gl, named};

#[test]
fn it_is_transformed_and_lit_as_a_vertex_is() {
    let mut gl = Gl::new();
    gl.enable(Capability::Lighting).unwrap();
    gl.enable(Capability::Light0).unwrap();
    gl.translate(0.5, 0.0, -1.0).unwrap();
    gl.matrix_mode(MatrixMode::Texture).unwrap();
    gl.scale(3.0, 1.0, 1.0).unwrap();
    gl.tex_coord(vec4(1.0, 2.0, 0.0, 1.0)).unwrap();
    gl.normal(vec4(0.0, 0.0, 0.5, 1.0)).unwrap();
    gl.raster_pos(vec4(0.0, -1.0, 1.0, 2.0)).unwrap();
    assert_close(&floats(&mut gl, CURRENT_RASTER_POSITION), &[12.0, 4.0, 0.25, 2.0]);
    assert_close(&floats(&mut gl, CURRENT_RASTER_COLOR), &[0.44, 0.44, 0.44, 1.0]);
    assert_close(&floats(&mut gl, CURRENT_RASTER_TEXTURE_COORDS), &[3.0, 2.0, 0.0, 1.0]);
}

#[test]
fn a_clip_plane_makes_it_invalid() {
    let mut gl = Gl::new();
    gl.clip_plane(named(CLIP_PLANE0), vec4(1.0, 0.0, 0.0, 0.0)).unwrap();
    gl.enable(Capability::ClipPlane0).unwrap();
    for (x, valid) in [(-0.5, 0), (0.5, 1), (1.5, 0)] {
        gl.raster_pos(vec4(x, 0.0, 0.0, 1.0)).unwrap();
        assert_eq!(gl.integer(CURRENT_RASTER_POSITION_VALID), valid);
    }
}

#[test]
fn a_window_position_takes_the_depth_range_and_the_current_values() {
    let mut gl = Gl::new();
    gl.enable(Capability::Lighting).unwrap();
    gl.depth_range(0.5, 1.0).unwrap();
    gl.color(vec4(2.0, 0.5, -1.0, 1.0)).unwrap();
    gl.fog_coord(7.0).unwrap();
    gl.window_pos(vec4(-5.0, 99.0, 0.5, 1.0)).unwrap();
    assert_close(&floats(&mut gl, CURRENT_RASTER_POSITION), &[-5.0, 99.0, 0.75, 1.0]);
    assert_close(&floats(&mut gl, CURRENT_RASTER_COLOR), &[1.0, 0.5, 0.0, 1.0]);
    assert_close(&floats(&mut gl, CURRENT_RASTER_DISTANCE), &[0.0]);
    gl.fog(named(FOG_COORD_SRC), (FOG_COORD as i32).into()).unwrap();
    gl.window_pos(vec4(0.0, 0.0, 0.0, 1.0)).unwrap();
    assert_close(&floats(&mut gl, CURRENT_RASTER_DISTANCE), &[7.0]);
}

//! Vertex shaders on the CPU.

use afterglow_shader::Dialect;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::state::{Capability, FeedbackType};
use afterglow_state_tracker::vertices::Primitive;
use afterglow_state_tracker::{ErrorCode, Params};
use glam::Vec4;

use super::feedback::RESET;
use super::{assert_close, draw, feed_back, floats, use_vertex_shader};
use crate::harness::{BLUE, GREEN, Gl, RED, named, refusal};

/// A context whose raster position takes the result of `lookup` at the coordinates `at` as its texture coordinates.
fn looking_up(sampler: &str, lookup: &str) -> Gl {
    let mut gl = Gl::in_dialect(Dialect::Strict);
    let body = format!("vec4 at = gl_Vertex; gl_TexCoord[0] = {lookup}; gl_Position = vec4(0, 0, 0, 1);");
    use_vertex_shader(&mut gl, &format!("uniform {sampler} s; void main() {{ {body} }}"));
    gl
}

#[track_caller]
fn assert_lookup(gl: &mut Gl, at: [f32; 3], expected: [f32; 4]) {
    gl.raster_pos(Vec4::new(at[0], at[1], at[2], 1.0)).unwrap();
    assert_close(&floats(gl, CURRENT_RASTER_TEXTURE_COORDS), &expected);
}

fn set(gl: &mut Gl, target: u32, name: u32, value: u32) {
    gl.tex_parameter(named(target), named(name), Params::new([value])).unwrap();
}

#[test]
fn feedback_follows_the_position_and_the_clip_vertex() {
    let mut gl = Gl::new();
    use_vertex_shader(&mut gl, "void main() { gl_Position = gl_Vertex.yxzw; gl_ClipVertex = 4.0 * gl_Vertex.xxxx; }");
    gl.clip_plane(named(CLIP_PLANE0), Vec4::X).unwrap();
    gl.enable(Capability::ClipPlane0).unwrap();
    let values = feed_back(&mut gl, FeedbackType::Xy, |gl| draw(gl, Primitive::Lines, &[[-0.5, 0.5], [0.5, 0.5]]));
    assert_close(&values, &[RESET, 12.0, 8.0, 12.0, 12.0]);
}

#[test]
fn a_vertex_texture_is_filtered_and_wrapped() {
    let mut gl = looking_up("sampler2D", "texture2DLod(s, at.xy, at.z)");
    gl.image(TEXTURE_2D, 0, RGB8, [2, 1], &[[255, 0, 0, 0], [0, 255, 0, 0]]);
    assert_lookup(&mut gl, [0.25, 0.5, 0.0], [0.0, 0.0, 0.0, 1.0]);

    gl.image(TEXTURE_2D, 1, RGB8, [1, 1], &[[0, 0, 255, 0]]);
    assert_lookup(&mut gl, [0.375, 0.5, 0.0], [0.75, 0.25, 0.0, 1.0]);
    assert_lookup(&mut gl, [-0.25, 0.5, 0.0], GREEN);
    // With the initial filters, magnification lasts until a level of detail of ½ (section 3.8.9).
    assert_lookup(&mut gl, [0.375, 0.5, 0.25], [0.75, 0.25, 0.0, 1.0]);
    assert_lookup(&mut gl, [0.375, 0.5, 0.75], [0.25, 0.0, 0.75, 1.0]);
    assert_lookup(&mut gl, [0.375, 0.5, 9.0], BLUE);

    set(&mut gl, TEXTURE_2D, TEXTURE_WRAP_S, MIRRORED_REPEAT);
    assert_lookup(&mut gl, [-0.25, 0.5, 0.0], RED);
    set(&mut gl, TEXTURE_2D, TEXTURE_WRAP_S, CLAMP);
    assert_lookup(&mut gl, [-3.0, 0.5, 0.0], [0.5, 0.0, 0.0, 1.0]);
}

#[test]
fn a_direction_picks_a_face_and_a_texel_of_a_cube() {
    let mut gl = looking_up("samplerCube", "textureCube(s, at.xyz)");
    set(&mut gl, TEXTURE_CUBE_MAP, TEXTURE_MIN_FILTER, LINEAR);
    for face in 0..6 {
        let texels = [[0, 0], [255, 0], [0, 255], [255, 255]].map(|[s, t]| [s, t, face * 51, 255]);
        gl.image(TEXTURE_CUBE_MAP_POSITIVE_X + u32::from(face), 0, RGBA8, [2, 2], &texels);
    }
    // By table 3.19, each of these has s = ¾ and t = ¼ on its face.
    let directions = [[2, 1, -1], [-2, 1, 1], [1, 2, -1], [1, -2, 1], [1, 1, 2], [-1, 1, -2]];
    for (face, direction) in directions.into_iter().enumerate() {
        assert_lookup(&mut gl, direction.map(|n: i8| n.into()), [1.0, 0.0, face as f32 / 5.0, 1.0]);
    }
}

/// Section 2.15.4.
#[test]
fn a_program_that_cannot_draw_sets_no_raster_position() {
    let mut gl = looking_up("sampler2D", "texture2DLod(s, at.xy, 0.0)");
    gl.enable(Capability::Texture3d).unwrap();
    assert_eq!(refusal(gl.raster_pos(Vec4::W)), ErrorCode::InvalidOperation);
    assert_eq!(floats(&mut gl, CURRENT_RASTER_POSITION), [0.0, 0.0, 0.0, 1.0]);
}

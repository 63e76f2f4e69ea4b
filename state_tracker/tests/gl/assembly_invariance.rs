//! `ARB_position_invariant` reaches the very fragments and depths that fixed function does.

use afterglow_state_tracker::Result;
use afterglow_state_tracker::client::Sink;
use afterglow_state_tracker::consts::{self, EQUAL, LESS, MODELVIEW, PROJECTION, TRIANGLES};
use afterglow_state_tracker::objects::framebuffer::{BufferMask, Drawable};
use afterglow_state_tracker::objects::program::assembly::ProgramTarget;
use afterglow_state_tracker::pixel::{Encoding, Extent, PixelsMut};
use afterglow_state_tracker::state::Capability;
use glam::{Mat4, Vec3, Vec4, vec3, vec4};

use crate::assembly::load;
use crate::harness::{Color, FULL, GREEN, Gl, RED, named};

const SIDE: u32 = 48;

/// It does other work with the position and the matrix, which a compiler could fold into the invariant part.
const PROGRAM: &str = "!!ARBvp1.0 OPTION ARB_position_invariant; TEMP t;
    DP3 t.x, state.matrix.mvp.row[2], vertex.position; MAD t, state.matrix.mvp.row[3], vertex.position, t.x;
    SGE t.x, t.x, t.x; MUL result.color, {0, 1}, t.x; END";

/// Projection and model-view matrices whose products round at every step.
fn cameras() -> [(Mat4, Mat4); 3] {
    let perspective = |near: f32, far: f32| {
        let (scale, offset) = ((far + near) / (near - far), 2.0 * far * near / (near - far));
        Mat4::from_cols(1.37 * Vec4::X, 1.91 * Vec4::Y, vec4(0.013, -0.021, scale, -1.0), offset * Vec4::Z)
    };
    let tilt = Mat4::from_axis_angle(vec3(0.3, 0.9, -0.2).normalize(), 0.71);
    let back = |distance: f32| Mat4::from_translation(vec3(0.013, -0.07, -distance));
    let shear = Mat4::from_cols(Vec4::X, vec4(0.31, 1.0, 0.17, 0.0), Vec4::Z, Vec4::W);
    [
        (perspective(0.013, 7919.0), back(1.7) * tilt),
        // The near plane cuts through the triangles.
        (perspective(1.1, 3.3), back(1.3) * tilt * shear),
        (perspective(101.0, 9973.0), back(1777.7) * tilt * Mat4::from_scale(vec3(1e3, 777.7, 1e-3))),
    ]
}

fn draw_triangles(gl: &mut Gl) -> Result {
    gl.begin(named(TRIANGLES))?;
    for n in (1u8..=18).map(f32::from) {
        gl.vertex((Vec3::new(n * 2.399, n * 1.618, n * 0.771).map(f32::sin) * 1.3).extend(1.0))?;
    }
    gl.end().map(drop)
}

fn picture(gl: &mut Gl) -> Result<Vec<Color>> {
    let mut pixels = vec![[0.0; 4]; SIDE.pow(2) as usize];
    gl.read_pixels(0, 0, PixelsMut::new(Encoding::RGBA_FLOAT, Extent::new(SIDE, SIDE, 1), Sink::new(&mut pixels)))?;
    Ok(pixels)
}

/// Draws in red with fixed function and then in green with the program, and returns how many pixels that covers.
fn two_passes(gl: &mut Gl) -> Result<usize> {
    let covered = |picture: Vec<Color>, color| picture.into_iter().map(|pixel| pixel == color).collect::<Vec<_>>();
    gl.disable(Capability::VertexProgram)?;
    gl.clear(BufferMask::all())?;
    gl.depth_func(named(LESS))?;
    gl.color(RED.into())?;
    draw_triangles(gl)?;
    let first = covered(picture(gl)?, RED);

    // Under EQUAL no pixel may be lost, and under ALWAYS none gained.
    gl.enable(Capability::VertexProgram)?;
    for test in [EQUAL, consts::ALWAYS] {
        gl.depth_func(named(test))?;
        draw_triangles(gl)?;
        assert!(covered(picture(gl)?, GREEN) == first, "the passes differ under depth test {test:#x}");
    }
    Ok(first.into_iter().filter(|&red| red).count())
}

#[test]
fn a_second_pass_passes_the_equal_test() -> Result {
    let mut gl = Gl::with(Drawable::offscreen(FULL, [SIDE; 2]));
    load(&mut gl, ProgramTarget::Vertex, PROGRAM);
    gl.enable(Capability::DepthTest)?;
    for (projection, modelview) in cameras() {
        for (mode, matrix) in [(PROJECTION, projection), (MODELVIEW, modelview)] {
            gl.matrix_mode(named(mode))?;
            gl.load_matrix(matrix)?;
        }
        let whole = two_passes(&mut gl)?;

        let planes =
            [(consts::CLIP_PLANE0, vec4(0.7, 0.33, 0.1, 0.21)), (consts::CLIP_PLANE5, vec4(-0.2, -0.9, 0.4, 0.37))];
        for (plane, equation) in planes {
            gl.clip_plane(named(plane), equation)?;
            gl.enable(named(plane))?;
        }
        let clipped = two_passes(&mut gl)?;
        assert!(100 < clipped && clipped < whole, "{clipped} of {whole} pixels are inside the clip planes");
        planes.into_iter().try_for_each(|(plane, _)| gl.disable(named(plane)).map(drop))?;
    }
    Ok(())
}

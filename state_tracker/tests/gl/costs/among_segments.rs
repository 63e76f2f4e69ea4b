//! Outlines and fills that alternate.

use afterglow_renderer::Compare;
use afterglow_state_tracker::Params;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::framebuffer::BufferMask;
use afterglow_state_tracker::state::{AttribMask, Capability, ShadeModel};
use afterglow_state_tracker::vertices::Primitive;
use glam::vec4;

use super::{SIDE, contexts, steady_cost};
use crate::harness::{BLACK, Gl, named};

const FIGURES: usize = 40;

/// Overlapping figures, each an outline and then a fill. `between` runs after each outline.
fn draw_figures(gl: &mut Gl, between: impl Fn(&mut Gl)) {
    use Primitive::*;
    gl.fill(BLACK);
    for nth in 0..FIGURES {
        let fill = [TriangleFan, Quads, TriangleStrip, Triangles, Polygon, QuadStrip][nth % 6];
        for primitive in [LineLoop, fill] {
            gl.begin(primitive).unwrap();
            // Half of them wind the other way, and some reach outside the view.
            let turn = if nth % 4 < 2 { 1.0 } else { -1.0 };
            for corner in 0..4 {
                let (sin, cos) = (turn * corner as f32 * 1.5 + nth as f32).sin_cos();
                let centre = [nth * 13, nth * 29].map(|coordinate| (coordinate % SIDE as usize) as f32);
                let w = 1.0 + corner as f32 / 7.0;
                gl.color(vec4(sin.abs(), cos.abs(), nth as f32 / FIGURES as f32, 0.7)).unwrap();
                gl.vertex(vec4(centre[0] + 9.3 * cos, centre[1] + 7.1 * sin, sin / 3.0, 1.0) * w).unwrap();
            }
            gl.end().unwrap();
            if primitive == LineLoop {
                between(gl);
            }
        }
    }
}

/// A point outside the view draws nothing, but keeps the next polygon from following the segments.
fn separate(gl: &mut Gl) {
    gl.begin(Primitive::Points).unwrap();
    gl.vertex(vec4(-99.0, -99.0, 0.0, 1.0)).unwrap();
    gl.end().unwrap();
}

fn blending_contexts() -> [Gl; 2] {
    contexts().map(|mut gl| {
        gl.enable(Capability::Blend).unwrap();
        gl.blend_func(named(SRC_ALPHA), named(ONE_MINUS_SRC_ALPHA)).unwrap();
        gl.line_width(2.0).unwrap();
        gl
    })
}

#[track_caller]
fn assert_same_as_separate(gl: &mut Gl, state: &str) {
    draw_figures(gl, separate);
    let expected = gl.picture();
    draw_figures(gl, |_| ());
    assert!(gl.picture() == expected, "the picture differs under {state}");
}

#[test]
fn outlines_and_fills_that_alternate_merge() {
    for mut gl in blending_contexts() {
        for capability in [Capability::Blend, Capability::CullFace, Capability::LineSmooth] {
            gl.enable(capability).unwrap();
            let cost = steady_cost(&mut gl, |gl| draw_figures(gl, |_| ()));
            assert!(cost.draws <= 2, "{cost}");
            assert_same_as_separate(&mut gl, &format!("{capability:?}"));
        }
    }
}

#[test]
fn no_culling_touches_a_segment() {
    let draw_star = |gl: &mut Gl| {
        gl.fill(BLACK);
        gl.begin(Primitive::Lines).unwrap();
        for nth in 0..24 {
            let (sin, cos) = (nth as f32 * std::f32::consts::TAU / 24.0).sin_cos();
            for radius in [18.0, 19.0 + nth as f32 / 2.0] {
                gl.vertex(vec4(32.0 + radius * cos, 32.0 + radius * sin, 0.0, 1.0)).unwrap();
            }
        }
        gl.end().unwrap();
        gl.picture()
    };
    for mut gl in blending_contexts() {
        for capability in [Capability::Blend, Capability::LineSmooth] {
            gl.enable(capability).unwrap();
            gl.disable(Capability::CullFace).unwrap();
            let expected = draw_star(&mut gl);
            gl.enable(Capability::CullFace).unwrap();
            for (front, culled) in [(CCW, BACK), (CCW, FRONT), (CW, BACK), (CW, FRONT), (CW, FRONT_AND_BACK)] {
                gl.front_face(named(front)).unwrap();
                gl.cull_face(named(culled)).unwrap();
                assert!(draw_star(&mut gl) == expected, "{capability:?}, {front:#x} and {culled:#x} differ");
            }
        }
    }
}

#[test]
fn fills_among_outlines_keep_their_own_state() {
    type Change = fn(&mut Gl);
    let changes: [(&str, Change); 7] = [
        ("flat shading", |gl| _ = gl.shade_model(ShadeModel::Flat).unwrap()),
        ("culling of fronts", |gl| {
            gl.enable(Capability::CullFace).unwrap();
            gl.cull_face(named(FRONT)).unwrap();
        }),
        ("a smaller viewport", |gl| _ = gl.viewport(5, 9, 40, 50).unwrap()),
        ("outlined backs", |gl| _ = gl.polygon_mode(named(BACK), named(LINE)).unwrap()),
        ("fog", |gl| _ = gl.enable(Capability::Fog).unwrap()),
        ("two-sided lighting", |gl| {
            gl.enable(Capability::Lighting).unwrap();
            gl.enable(Capability::Light0).unwrap();
            gl.light_model(named(LIGHT_MODEL_TWO_SIDE), Params::new([1.0])).unwrap();
        }),
        ("a stipple", |gl| {
            gl.enable(Capability::PolygonStipple).unwrap();
            gl.polygon_stipple(Source::new(&[0x55_u8; 128])).unwrap();
        }),
    ];
    for mut gl in blending_contexts() {
        gl.enable(Capability::LineSmooth).unwrap();
        for (state, change) in changes {
            gl.push_attrib(AttribMask::all()).unwrap();
            change(&mut gl);
            assert_same_as_separate(&mut gl, state);
            gl.pop_attrib().unwrap();
        }
    }
}

#[test]
fn fills_among_outlines_reach_the_same_depths() {
    for mut gl in blending_contexts() {
        gl.enable(Capability::DepthTest).unwrap();
        gl.polygon_offset(1.0, 50.0).unwrap();
        for has_offset in [false, true] {
            if has_offset {
                gl.enable(Capability::PolygonOffsetFill).unwrap();
            }
            gl.clear(BufferMask::DEPTH).unwrap();
            gl.depth_func(Compare::Less).unwrap();
            draw_figures(&mut gl, separate);
            gl.depth_func(Compare::Equal).unwrap();
            assert_same_as_separate(&mut gl, "an equal depth test");
        }
    }
}

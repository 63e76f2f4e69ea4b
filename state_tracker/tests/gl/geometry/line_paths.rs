//! Lines and outlines are the same whether the GPU shapes them or the CPU does, and wherever their vertices come from.

use afterglow_renderer::Compare;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::ListMode;
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::BufferTarget;
use afterglow_state_tracker::objects::framebuffer::{BufferMask, Drawable};
use afterglow_state_tracker::state::Capability;
use afterglow_state_tracker::vertices::{ClientArray, ComponentType, IndexType, Primitive};
use glam::{Vec3, Vec4};

use super::use_vertex_shader;
use crate::fragment_ops::on_both_devices;
use crate::harness::{FULL, Gl, named};

const SIDE: u32 = 64;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
    color: [u8; 4],
}

/// Vertices all over the view, some of them outside it and behind the eye.
fn scattered(seed: u32, count: u32) -> Vec<Vertex> {
    let noise =
        |n: u32| (n.wrapping_mul(2_654_435_761).rotate_left(13).wrapping_mul(2_246_822_519) >> 8) as f32 / 16_777_216.0;
    let vertex = |n: u32| {
        let [x, y, z, red] = [0, 1, 2, 3].map(|component| noise(seed * 100_003 + 4 * n + component + 1));
        Vertex {
            position: [x * 5.0 - 2.5, y * 5.0 - 2.5, 0.3 - z * 4.5],
            color: [64 + (red * 191.0) as u8, 200, 90, 255],
        }
    };
    (0..count).map(vertex).collect()
}

fn in_perspective() -> [Gl; 2] {
    on_both_devices(FULL).map(|small| {
        let mut gl = Gl::on(small.device().clone(), Drawable::offscreen(FULL, [SIDE; 2]));
        gl.frustum(-0.5, 0.5, -0.5, 0.5, 0.5, 4.0).unwrap();
        gl
    })
}

fn send(gl: &mut Gl, primitive: Primitive, vertices: &[Vertex]) {
    gl.begin(primitive).unwrap();
    for vertex in vertices {
        gl.color(Vec4::from_array(vertex.color.map(f32::from)) / 255.0).unwrap();
        gl.vertex(Vec3::from(vertex.position).extend(1.0)).unwrap();
    }
    gl.end().unwrap();
}

/// Draws many small primitives on the GPU and again on the CPU, to which a logic op sends them, and compares each.
#[track_caller]
fn assert_same_as_on_cpu(primitive: Primitive, count: u32, set_up: impl Fn(&mut Gl)) {
    for mut gl in in_perspective() {
        gl.enable(Capability::DepthTest).unwrap();
        set_up(&mut gl);
        let mut lit = 0;
        let mut different = 0;
        for seed in 0..60 {
            let [on_gpu, on_cpu] = [false, true].map(|uses_cpu| {
                if uses_cpu { gl.enable(named(COLOR_LOGIC_OP)) } else { gl.disable(named(COLOR_LOGIC_OP)) }.unwrap();
                gl.clear(BufferMask::COLOR | BufferMask::DEPTH).unwrap();
                send(&mut gl, primitive, &scattered(seed, count));
                gl.picture()
            });
            let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
            lit += on_cpu.iter().filter(|pixel| **pixel != [0; 4]).count();
            different += on_gpu.iter().zip(&on_cpu).filter(differs).count();
        }
        // A centre that is within rounding of a line's edge can fall either way.
        assert!(lit > 500 && different * 50 < lit, "{different} of {lit} pixels differ");
    }
}

fn outline(gl: &mut Gl) {
    gl.polygon_mode(named(FRONT_AND_BACK), named(LINE)).unwrap();
}

#[test]
fn thin_and_wide_lines_are_the_cpus() {
    for width in [1.0, 2.0, 5.0] {
        assert_same_as_on_cpu(Primitive::Lines, 2, |gl| _ = gl.line_width(width).unwrap());
    }
}

#[test]
fn smooth_lines_are_the_cpus() {
    assert_same_as_on_cpu(Primitive::Lines, 2, |gl| {
        gl.enable(Capability::LineSmooth).unwrap();
        gl.line_width(2.5).unwrap();
    });
}

#[test]
fn flat_strips_are_the_cpus_under_both_conventions() {
    for convention in [FIRST_VERTEX_CONVENTION, LAST_VERTEX_CONVENTION] {
        assert_same_as_on_cpu(Primitive::LineLoop, 3, |gl| {
            gl.shade_model(named(FLAT)).unwrap();
            gl.provoking_vertex(named(convention)).unwrap();
        });
    }
}

#[test]
fn flat_outlines_are_the_cpus_when_either_side_is_culled() {
    for (culled, front) in [(FRONT, CCW), (BACK, CCW), (BACK, CW)] {
        assert_same_as_on_cpu(Primitive::Triangles, 3, |gl| {
            outline(gl);
            gl.shade_model(named(FLAT)).unwrap();
            gl.enable(Capability::CullFace).unwrap();
            gl.cull_face(named(culled)).unwrap();
            gl.front_face(named(front)).unwrap();
        });
    }
}

#[test]
fn outlines_take_the_colours_of_the_side_that_shows() {
    assert_same_as_on_cpu(Primitive::TriangleStrip, 3, |gl| {
        outline(gl);
        gl.enable(Capability::Lighting).unwrap();
        gl.light_model(named(LIGHT_MODEL_TWO_SIDE), [1.0; 4].into()).unwrap();
        gl.material(named(FRONT), named(EMISSION), [1.0, 0.0, 0.0, 1.0].into()).unwrap();
        gl.material(named(BACK), named(EMISSION), [0.0, 1.0, 0.0, 1.0].into()).unwrap();
    });
}

#[test]
fn a_shaders_outlines_are_offset_as_on_the_cpu() {
    assert_same_as_on_cpu(Primitive::Triangles, 3, |gl| {
        outline(gl);
        gl.enable(Capability::PolygonOffsetLine).unwrap();
        gl.polygon_offset(-3.0, -2000.0).unwrap();
        use_vertex_shader(gl, "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; }");
        // Only the offset brings the far parts in front of this.
        gl.clear_depth(0.8).unwrap();
    });
}

#[test]
fn a_slanted_thin_line_has_one_fragment_in_each_column() {
    for mut gl in in_perspective() {
        gl.load_identity().unwrap();
        gl.use_window_coordinates();
        for step in 0..90 {
            gl.clear(BufferMask::COLOR).unwrap();
            let ends = [[1.5, 3.0 + step as f32 / 7.0], [49.5, 3.0 + step as f32 * 0.65]];
            super::draw(&mut gl, Primitive::Lines, &ends);
            let picture = gl.picture();
            let in_column = |x: usize| picture[x..].iter().step_by(SIDE as usize).filter(|pixel| pixel[0] > 0).count();
            assert!((2..49).all(|x| in_column(x) == 1), "{ends:?}");
        }
    }
}

/// Appendix A, for all that has copies of its vertices. A list or a buffer moves to the GPU after a few draws.
#[test]
fn every_source_gives_the_same_fragments_and_depths() {
    let vertices = scattered(1, 180);
    let indices = Vec::from_iter(0..vertices.len() as u16);
    type SetUp = fn(&mut Gl);
    let states: [(Primitive, SetUp); 4] = [
        (Primitive::LineStrip, |_| {}),
        (Primitive::Lines, |gl| _ = gl.line_width(3.0).unwrap()),
        (Primitive::Triangles, outline),
        (Primitive::Points, |gl| _ = gl.point_size(3.0).unwrap()),
    ];
    for (primitive, set_up) in states {
        for mut gl in in_perspective() {
            set_up(&mut gl);
            gl.enable(Capability::DepthTest).unwrap();
            send(&mut gl, primitive, &vertices);
            gl.depth_func(Compare::Equal).unwrap();
            let mut shown_by = |draw: &dyn Fn(&mut Gl)| {
                gl.clear(BufferMask::COLOR).unwrap();
                draw(&mut gl);
                Vec::from_iter(gl.picture().iter().map(|pixel| pixel[3] > 0))
            };
            let expected = shown_by(&|gl| {
                gl.new_list(1, ListMode::CompileAndExecute).unwrap();
                send(gl, primitive, &vertices);
                gl.end_list().unwrap();
                gl.fill_buffer(BufferTarget::Array, 1, &vertices);
                gl.fill_buffer(BufferTarget::ElementArray, 2, &indices);
                gl.vertex_pointer(3, ComponentType::Float, 16, Source::offset(0)).unwrap();
                gl.enable_client_state(ClientArray::Vertex).unwrap();
            });
            assert!(expected.iter().filter(|&&is_shown| is_shown).count() > 200);
            for _ in 0..4 {
                assert!(shown_by(&|gl| _ = gl.call_list(1).unwrap()) == expected, "a list of {primitive:?}");
                assert!(shown_by(&|gl| _ = gl.draw_arrays(primitive, 0, vertices.len()).unwrap()) == expected);
                let by_indices = |gl: &mut Gl| {
                    _ = gl.draw_elements(primitive, indices.len(), IndexType::UnsignedShort, Source::offset(0)).unwrap()
                };
                assert!(shown_by(&by_indices) == expected, "indexed {primitive:?}");
            }
        }
    }
}

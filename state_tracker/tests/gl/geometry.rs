//! What the tests of the CPU's vertex path share.

mod evaluators;
mod feedback;
mod line_paths;
mod lines;
mod points;
mod polygons;
mod programs;
mod raster_position;
mod samples;
mod selection;

use afterglow_state_tracker::AnyEnum;
use afterglow_state_tracker::client::Sink;
use afterglow_state_tracker::objects::program::glsl::ShaderType;
use afterglow_state_tracker::state::{FeedbackType, RenderMode};
use afterglow_state_tracker::vertices::Primitive;
use glam::Vec4;

use crate::harness::Gl;

/// A context whose x and y are window coordinates, and whose z runs from 1 at depth 0 to -1.
fn windowed() -> Gl {
    let mut gl = Gl::new();
    gl.use_window_coordinates();
    gl
}

fn draw<const N: usize>(gl: &mut Gl, primitive: Primitive, vertices: &[[f32; N]]) {
    gl.begin(primitive).unwrap();
    for vertex in vertices {
        gl.vertex(afterglow_state_tracker::vertices::padded(*vertex)).unwrap();
    }
    gl.end().unwrap();
}

fn use_vertex_shader(gl: &mut Gl, source: &str) {
    let (program, shader) = (gl.create_program().unwrap(), gl.create_shader(ShaderType::Vertex).unwrap());
    gl.shader_source(shader, &[source]).unwrap();
    gl.compile_shader(shader).unwrap();
    gl.attach_shader(program, shader).unwrap();
    gl.link_program(program).unwrap();
    gl.use_program(program).unwrap();
}

fn colored_vertex(gl: &mut Gl, color: [f32; 4], x: f32, y: f32) {
    gl.color(color.into()).unwrap();
    gl.vertex(Vec4::new(x, y, 0.0, 1.0)).unwrap();
}

/// Asserts which pixels in the bottom left corner have red in them. The top row comes first.
#[track_caller]
fn assert_picture(gl: &mut Gl, expected: &[&str]) {
    let row =
        |y| (0..expected[0].len()).map(|x| if gl.pixel(x as i32, y as i32)[0] > 0.0 { '#' } else { '.' }).collect();
    let found: Vec<String> = (0..expected.len()).rev().map(row).collect();
    assert_eq!(found, expected);
}

/// What `commands` feed back.
fn feed_back(gl: &mut Gl, ty: FeedbackType, commands: impl FnOnce(&mut Gl)) -> Vec<f32> {
    gl.feedback_buffer(1000, ty, Sink::default()).unwrap();
    gl.render_mode(RenderMode::Feedback).unwrap();
    commands(gl);
    assert_eq!(gl.render_mode(RenderMode::Render).unwrap(), gl.fed_back().len() as i32);
    gl.fed_back().to_vec()
}

fn floats(gl: &mut Gl, name: u32) -> Vec<f32> {
    gl.get(AnyEnum(name)).unwrap().floats()
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32]) {
    let close = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(close, "{found:?} is not {expected:?}");
}

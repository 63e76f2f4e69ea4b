//! The same vertex under the same matrices reaches the same depth by every path (appendix A).

use afterglow_renderer::Compare;
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::ListMode;
use afterglow_state_tracker::objects::framebuffer::Drawable;
use afterglow_state_tracker::objects::{BufferTarget, BufferUsage};
use afterglow_state_tracker::state::{Capability, ClipPlane, MatrixMode, ShadeModel};
use afterglow_state_tracker::vertices::{ClientArray, ComponentType, IndexType, Primitive};
use glam::Vec4;

use crate::harness::*;

const SIDE: u32 = 48;

/// A bumpy sheet of quads, large enough to be kept on the GPU, with no coordinate that is round in binary.
fn sheet() -> &'static [[f32; 3]] {
    let at = |x: i32, y: i32| [x as f32 / 2.9, y as f32 / 2.7, ((x * 7 + y * 3) as f32).sin() / 19.0];
    let quad = |(x, y)| [at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)];
    (-4..4).flat_map(|x| (-4..4).map(move |y| (x, y))).flat_map(quad).collect::<Vec<_>>().leak()
}

fn immediate(gl: &mut Gl, vertices: &[[f32; 3]]) {
    gl.begin(Primitive::Quads).unwrap();
    vertices.iter().for_each(|&[x, y, z]| _ = gl.vertex(Vec4::new(x, y, z, 1.0)).unwrap());
    gl.end().unwrap();
}

#[test]
fn every_path_passes_an_equal_depth_test() {
    let (mut gl, sheet) = (Gl::with(Drawable::offscreen(FULL, [SIDE; 2])), sheet());
    gl.matrix_mode(MatrixMode::Projection).unwrap();
    gl.frustum(-0.031, 0.029, -0.03, 0.033, 0.07, 913.0).unwrap();
    gl.matrix_mode(MatrixMode::Modelview).unwrap();
    gl.translate(0.13, -0.07, -3.3).unwrap();
    gl.rotate(37.0, 0.9, 0.3, 0.2).unwrap();
    gl.enable(Capability::DepthTest).unwrap();
    immediate(&mut gl, sheet);
    let first = gl.picture();
    assert!(first.iter().filter(|pixel| pixel[0] == 255).count() > first.len() / 2);

    gl.depth_func(Compare::Equal).unwrap();
    let mut check = |path: &str, draw: &dyn Fn(&mut Gl)| {
        // Enough calls for a list or a buffer to move to the GPU.
        for _ in 0..5 {
            gl.fill([0.0; 4]);
            draw(&mut gl);
            assert!(gl.picture() == first, "{path} reaches other depths");
        }
    };
    check("quad by quad, among other matrices", &|gl| {
        for quad in sheet.chunks(4) {
            gl.push_matrix().unwrap();
            gl.translate(1e3, 0.0, 0.0).unwrap();
            immediate(gl, quad);
            gl.pop_matrix().unwrap();
            immediate(gl, quad);
        }
    });
    check("a list", &|gl| {
        if !gl.is_list(1).unwrap() {
            gl.new_list(1, ListMode::Compile).unwrap();
            immediate(gl, sheet);
            gl.end_list().unwrap();
        }
        gl.call_list(1).unwrap();
    });
    check("a client array", &|gl| {
        gl.enable_client_state(ClientArray::Vertex).unwrap();
        gl.vertex_pointer(3, ComponentType::Float, 0, Source::new(sheet)).unwrap();
        let indices = Vec::from_iter(0..sheet.len() as u16);
        gl.draw_elements(Primitive::Quads, indices.len(), IndexType::UnsignedShort, Source::new(&indices)).unwrap();
    });
    check("a buffer", &|gl| {
        if !gl.is_buffer(1).unwrap() {
            gl.bind_buffer(BufferTarget::Array, 1).unwrap();
            gl.buffer_data(BufferTarget::Array, size_of_val(sheet), Source::new(sheet), BufferUsage::StaticDraw)
                .unwrap();
            gl.vertex_pointer(3, ComponentType::Float, 0, Source::offset(0)).unwrap();
        }
        gl.draw_arrays(Primitive::Quads, 0, sheet.len()).unwrap();
    });
    check("another shader", &|gl| {
        gl.shade_model(ShadeModel::Flat).unwrap();
        gl.fog(named(afterglow_state_tracker::consts::FOG_COLOR), WHITE.into()).unwrap();
        gl.clip_plane(ClipPlane::default(), Vec4::new(0.0, 0.0, 1.0, 50.0)).unwrap();
        gl.enable(Capability::Fog).unwrap();
        gl.enable(Capability::ClipPlane0).unwrap();
        immediate(gl, sheet);
    });
}

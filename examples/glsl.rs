//! GLSL 1.20: a ringed planet with no texture, whose bands and shadows are worked out for each pixel.

#![forbid(unsafe_code)]

use std::f32::consts::{PI, TAU};

use afterglow::runner::{self, Frame, Runner};
use afterglow::*;
use glam::{EulerRot, Quat, Vec3, vec3};

fn link(gl: &Context, sources: [(ShaderType, &str); 2]) -> runner::Result<u32> {
    let program = gl.create_program();
    for (stage, source) in sources {
        let shader = gl.create_shader(stage);
        gl.shader_source(shader, &[source]);
        gl.compile_shader(shader);
        if !gl.get_shader(shader, ShaderParameterName::CompileStatus).boolean() {
            return Err(gl.get_shader_info_log(shader).into());
        }
        gl.attach_shader(program, shader);
    }
    gl.link_program(program);
    if !gl.get_program(program, ProgramParameterName::LinkStatus).boolean() {
        return Err(gl.get_program_info_log(program).into());
    }
    Ok(program)
}

struct Planet {
    program: u32,
    model: u32,
}

impl Planet {
    fn new(gl: &Context) -> runner::Result<Self> {
        let vertex = (ShaderType::Vertex, include_str!("programs/planet.vert"));
        let fragment = (ShaderType::Fragment, include_str!("programs/planet.frag"));
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        gl.enable_all(&[Capability::DepthTest, Capability::Blend]);
        gl.point_size(2.0);
        gl.clear_color(0.01, 0.01, 0.05, 1.0);

        let model = gl.gen_lists(1);
        gl.new_list(model, ListMode::Compile);
        // The shaders have the planet's axis along y.
        gl.surface([64, 32], |s, t| Quat::from_euler(EulerRot::YXZ, TAU * s, -PI * t, 0.0) * Vec3::NEG_Y);
        gl.surface([64, 1], |s, t| Quat::from_rotation_y(TAU * s) * Vec3::Z * (1.2 + 1.1 * t));
        gl.end_list();
        Ok(Self { program: link(gl, [vertex, fragment])?, model })
    }

    fn draw(&mut self, gl: &Context, &Frame { seconds, .. }: &Frame) {
        // Fixed function draws the stars.
        gl.use_program(0);
        gl.clear(ClearMask::COLOR | ClearMask::DEPTH);
        gl.load_ortho_2d(0.0, 1.0, 0.0, 1.0);
        let mut random = fastrand::Rng::with_seed(1);
        gl.begin(Primitive::Points);
        for _ in 0..400 {
            gl.color([0.85, 0.9, 1.0, random.f32().powi(4)]);
            gl.vertex([random.f32(), random.f32(), -0.9999]);
        }
        gl.end();

        gl.load_perspective(26.8, 0.5, 200.0);
        gl.look_at([0.0, 0.0, 7.6], Vec3::ZERO, Vec3::Y);
        gl.rotate(18.0, 0.0, 0.0, 1.0);
        gl.rotate(20.0 + 6.0 * (0.3 * seconds).sin(), 1.0, 0.0, 0.0);
        gl.use_program(self.program);
        gl.uniform(gl.get_uniform_location(self.program, "sun"), vec3(-0.8, 0.36, 0.5).normalize().to_array());
        gl.uniform(gl.get_uniform_location(self.program, "seconds"), [seconds]);
        gl.call_list(self.model);
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("GLSL").run_with(Planet::new, Planet::draw)
}

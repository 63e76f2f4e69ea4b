//! GLSL 1.20: a ringed planet with no texture, whose bands and shadows are worked out for each pixel.

#![forbid(unsafe_code)]

mod common;

use afterglow::*;
use common::kit::{self, random};
use glam::{vec2, vec3};

fn link(gl: &Context, sources: [(ShaderType, &str); 2]) -> common::Result<u32> {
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
    globe: u32,
    rings: u32,
}

impl common::Example for Planet {
    const TITLE: &str = "GLSL";

    fn new(gl: &Context) -> common::Result<Self> {
        let vertex = (ShaderType::Vertex, include_str!("programs/planet.vert"));
        let fragment = (ShaderType::Fragment, include_str!("programs/planet.frag"));
        gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
        kit::enable(gl, &[Capability::DepthTest, Capability::Blend]);
        gl.point_size(2.0);
        Ok(Self {
            program: link(gl, [vertex, fragment])?,
            globe: kit::surface(gl, [64, 32], kit::sphere),
            rings: kit::surface(gl, [64, 1], |at| kit::around(at.x) * (1.2 + 1.1 * at.y)),
        })
    }

    fn draw(&self, gl: &Context, seconds: f32) {
        // Fixed function draws the stars.
        gl.use_program(0);
        kit::backdrop(gl, &[[0.0, 0.0, 0.02], [0.03, 0.03, 0.09]]);
        gl.begin(Primitive::Points);
        for star in 0..400 {
            gl.color([0.85, 0.9, 1.0, random(3 * star).powi(4)]);
            gl.vertex((2.0 * vec2(random(3 * star + 1), random(3 * star + 2)) - 1.0).extend(0.9999).to_array());
        }
        gl.end();

        kit::camera(gl, 4.2, 7.6, 0.0, 0.0);
        gl.rotate(18.0, 0.0, 0.0, 1.0);
        gl.rotate(20.0 + 6.0 * (0.3 * seconds).sin(), 1.0, 0.0, 0.0);
        gl.use_program(self.program);
        gl.uniform(gl.get_uniform_location(self.program, "sun"), vec3(-0.8, 0.36, 0.5).normalize().to_array());
        gl.uniform(gl.get_uniform_location(self.program, "seconds"), [seconds]);
        gl.call_list(self.globe);
        gl.call_list(self.rings);
    }
}

pub(crate) fn main() -> common::Result {
    common::run::<Planet>()
}

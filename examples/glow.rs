//! Code that was written for glow, running on Afterglow: a Julia set on one triangle from a buffer.
//!
//! Every method of glow is `unsafe`, whatever the driver.

use afterglow::bytemuck;
use afterglow::glow::{self, HasContext};
use afterglow::runner::{self, Frame, Runner};

const VERTEX_SHADER: &str = "#version 120
uniform vec2 extent;
attribute vec2 position;
varying vec2 start;
void main() {
    start = position * extent;
    gl_Position = vec4(position, 0.0, 1.0);
}";

const FRAGMENT_SHADER: &str = "#version 120
uniform vec2 c;
varying vec2 start;
void main() {
    vec2 z = start;
    float steps = 0.0;
    for (; steps < 120.0 && dot(z, z) < 256.0; steps++)
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    float heat = (steps + 2.0 - log2(log2(max(dot(z, z), 256.0)))) / 120.0;
    gl_FragColor = vec4(smoothstep(vec3(0.0, 0.08, -0.2), vec3(0.45, 0.9, 0.3), vec3(heat)), 1.0);
    gl_FragColor.b *= 0.4 + 0.5 * pow(heat, 4.0) - 0.25 * smoothstep(0.2, 0.5, heat);
}";

/// One triangle that covers the view.
const VERTICES: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];

struct Julia {
    gl: glow::Context,
    program: glow::Program,
}

impl Julia {
    fn new(context: &afterglow::Context) -> runner::Result<Self> {
        let gl = context.glow();
        // SAFETY: the context is current, and the attribute lies inside the buffer.
        unsafe {
            let program = gl.create_program()?;
            for (stage, source) in [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, FRAGMENT_SHADER)] {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program).into());
            }
            gl.use_program(Some(program));

            gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&VERTICES), glow::STATIC_DRAW);
            let position = gl.get_attrib_location(program, "position").ok_or("the attribute is missing")?;
            gl.vertex_attrib_pointer_f32(position, 2, glow::FLOAT, false, 0, 0);
            gl.enable_vertex_attrib_array(position);
            Ok(Self { gl, program })
        }
    }

    fn draw(&mut self, _: &afterglow::Context, frame: &Frame) {
        let gl = &self.gl;
        // SAFETY: the context is current, and the buffer has three vertices.
        unsafe {
            let uniform = |name, x, y| gl.uniform_2_f32(gl.get_uniform_location(self.program, name).as_ref(), x, y);
            uniform("extent", 1.1 * frame.aspect() as f32, 1.1);
            uniform("c", -0.78 + 0.03 * (0.3 * frame.seconds).sin(), 0.165);
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
}

pub(crate) fn main() -> runner::Result {
    Runner::new("glow").run_with(Julia::new, Julia::draw)
}

//! Code that was written for glow, running on Afterglow: a GLSL 1.20 program draws a triangle from a buffer.
//!
//! Every method of glow is `unsafe`, whatever the driver.

mod common;

use afterglow::glow::{self, HasContext};

const VERTEX_SHADER: &str = "#version 120
uniform float seconds;
attribute vec2 position;
attribute vec3 color;
varying vec3 shade;
void main() {
    shade = color;
    gl_Position = vec4(position.x * cos(seconds), position.y, 0.0, 1.0);
}";

const FRAGMENT_SHADER: &str = "#version 120
varying vec3 shade;
void main() {
    gl_FragColor = vec4(shade, 1.0);
}";

/// Each vertex's x and y, then its red, green and blue.
const VERTICES: [[f32; 5]; 3] = [[0.0, 0.8, 1.0, 0.0, 0.0], [-0.8, -0.8, 0.0, 1.0, 0.0], [0.8, -0.8, 0.0, 0.0, 1.0]];

struct Triangle {
    gl: glow::Context,
    seconds: Option<glow::UniformLocation>,
}

impl common::Example for Triangle {
    const TITLE: &str = "Afterglow: glow";

    fn new(context: &afterglow::Context) -> common::Result<Self> {
        let gl = context.glow();
        // SAFETY: the context is current, and the attributes lie inside the buffer.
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
            for (name, size, offset) in [("position", 2, 0), ("color", 3, 8)] {
                let location = gl.get_attrib_location(program, name).ok_or("an attribute is missing")?;
                gl.vertex_attrib_pointer_f32(location, size, glow::FLOAT, false, 20, offset);
                gl.enable_vertex_attrib_array(location);
            }
            gl.clear_color(0.2, 0.2, 0.2, 1.0);
            Ok(Self { seconds: gl.get_uniform_location(program, "seconds"), gl })
        }
    }

    fn draw(&self, _: &afterglow::Context, seconds: f32) {
        // SAFETY: the context is current, and the buffer has three vertices.
        unsafe {
            self.gl.clear(glow::COLOR_BUFFER_BIT);
            self.gl.uniform_1_f32(self.seconds.as_ref(), seconds);
            self.gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
    }
}

fn main() -> common::Result {
    common::run::<Triangle>()
}

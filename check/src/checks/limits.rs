//! Using all that `glGet` offers. Afterglow needs some of the GPU's attributes, textures and uniforms for itself.

use super::geometry::clip_to;
use super::*;

pub fn sizes(sheet: &mut Sheet<'_>) {
    let side = sheet.gl.integer(MAX_TEXTURE_SIZE);
    for (name, size) in [("the widest texture", [side, 1]), ("the tallest texture", [1, side])] {
        sheet.case(name, |gl| {
            gl.texture(RGBA8, size, |x, y| if x + y == side - 1 { GREEN } else { RED });
            let last_texel = 1.0 - 0.5 / side as f32;
            gl.map_texture(last_texel, last_texel);
            gl.cover();
            flat(GREEN)
        });
    }
    sheet.case("the deepest texture", |gl| {
        let depth = gl.integer(MAX_3D_TEXTURE_SIZE);
        gl.new_texture(TEXTURE_3D);
        gl.image_3d(TEXTURE_3D, [1, 1, depth], |_, _, z| if z == depth - 1 { GREEN } else { RED });
        gl.Enable(TEXTURE_3D);
        gl.TexCoord3f(0.5, 0.5, 1.0 - 0.5 / depth as f32);
        gl.shape(QUADS, &WHOLE.corners());
        flat(GREEN)
    });
    sheet.case("every draw buffer", |gl| {
        let count = gl.integer(MAX_DRAW_BUFFERS).min(PALETTE.len() as i32);
        let target = Target::empty(gl);
        (0..count as u32).for_each(|index| target.attach(COLOR_ATTACHMENT0 + index, RGBA8, TILE, 0));
        target.attach(DEPTH_ATTACHMENT, DEPTH_COMPONENT24, TILE, 0);
        target.draw_to(count as u32);
        target.clear();
        // A GPU with too little room draws the buffers in several passes, and the depth test must pass in each.
        gl.Enable(DEPTH_TEST);
        let writes: String = (0..count).map(|index| format!("gl_FragData[{index}] = palette[{index}];")).collect();
        let program = gl.use_fragment_shader(&format!("uniform vec4 palette[8]; void main() {{ {writes} }}"));
        gl.set_vectors(program, "palette", &PALETTE);
        gl.cover();
        for index in 0..count {
            gl.BindFramebuffer(READ_FRAMEBUFFER, target.framebuffer);
            gl.ReadBuffer(COLOR_ATTACHMENT0 + index as u32);
            let column = Area::new(2 * index, 0, 2 * index + 2, TILE);
            target.blit(column, column, COLOR_BUFFER_BIT, NEAREST);
        }
        each_pixel(|x, _| if x / 2 < count { PALETTE[x as usize / 2] } else { BACKGROUND })
    });
}

/// How much a GLSL program uses. Its shaders add up how far each value is from the one that it should have, and draw
/// green if the sum is small.
#[derive(Clone, Copy)]
struct Load {
    attributes: u32,
    varyings: u32,
    textures: u32,
    vertex_uniforms: u32,
    fragment_uniforms: u32,
    /// Whether each texture has border texels, which take a second texture of the GPU's.
    has_border_texels: bool,
}

/// The value of the attribute, varying or uniform with this index.
fn value(index: u32) -> Vec4 {
    vec4(index as f32, 1.0, 2.0, 3.0)
}

/// The colour of the texture on this unit.
fn texel(unit: u32) -> Vec4 {
    grey(unit as f32 / 51.0)
}

impl Load {
    const LEAST: Self = Self {
        attributes: 1,
        varyings: 1,
        textures: 0,
        vertex_uniforms: 0,
        fragment_uniforms: 0,
        has_border_texels: false,
    };

    /// Every limit, in vectors. Afterglow's are within the bounds, which are for other drivers: llvmpipe crashes if
    /// a stippled polygon uses all of its texture units.
    fn most(gl: &Gl) -> Self {
        let limit = |name| gl.integer(name) as u32;
        Self {
            attributes: limit(MAX_VERTEX_ATTRIBS),
            varyings: (limit(MAX_VARYING_FLOATS) / 4).min(28),
            textures: limit(MAX_TEXTURE_IMAGE_UNITS).min(16),
            vertex_uniforms: (limit(MAX_VERTEX_UNIFORM_COMPONENTS) / 4).min(2048),
            fragment_uniforms: (limit(MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4).min(2048),
            has_border_texels: false,
        }
    }

    /// A function that gives the error of an array of uniforms.
    fn uniform_error(name: &str, count: u32) -> String {
        if count == 0 {
            return "float uniform_error() { return 0.0; }\n".into();
        }
        format!(
            "uniform vec4 {name}[{count}];
            float uniform_error() {{
                float error = 0.0;
                for (int i = 0; i < {count}; i++) error += distance({name}[i], vec4(i, 1, 2, 3));
                return error;
            }}\n"
        )
    }

    fn vertex_shader(self) -> String {
        let mut declarations = Self::uniform_error("vertex_uniforms", self.vertex_uniforms);
        let mut body = String::new();
        for index in 1..self.attributes {
            declarations += &format!("attribute vec4 attribute{index};\n");
            body += &format!("error += distance(attribute{index}, vec4({index}, 1, 2, 3));\n");
        }
        for index in 0..self.varyings {
            declarations += &format!("varying vec4 varying{index};\n");
            body += &format!("varying{index} = vec4({index}, 1, 2, 3) + error * vec4({index}, 1, 2, 3);\n");
        }
        // A matrix would count among the uniforms.
        format!(
            "{declarations} attribute vec4 attribute0;
            void main() {{
                gl_Position = vec4(attribute0.xy / 8.0 - 1.0, 0, 1);
                gl_ClipVertex = attribute0;
                float error = uniform_error();
                {body}
            }}"
        )
    }

    fn fragment_shader(self) -> String {
        let mut declarations = Self::uniform_error("fragment_uniforms", self.fragment_uniforms);
        let mut body = String::new();
        for index in 0..self.varyings {
            declarations += &format!("varying vec4 varying{index};\n");
            body += &format!("error += distance(varying{index}, vec4({index}, 1, 2, 3));\n");
        }
        for unit in 0..self.textures {
            declarations += &format!("uniform sampler2D texture{unit};\n");
            body += &format!("error += abs(51.0 * texture2D(texture{unit}, vec2(2)).r - {unit}.0);\n");
        }
        format!(
            "{declarations}
            void main() {{
                float error = uniform_error();
                {body}
                gl_FragColor = error < 0.5 ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
            }}"
        )
    }

    /// Covers the tile.
    fn draw(self, gl: &Gl) {
        let program = gl.CreateProgram();
        gl.AttachShader(program, gl.compile(VERTEX_SHADER, &self.vertex_shader()));
        gl.AttachShader(program, gl.compile(FRAGMENT_SHADER, &self.fragment_shader()));
        (0..self.attributes).for_each(|index| gl.bind_attribute(program, index, &format!("attribute{index}")));
        gl.link_and_use(program);

        gl.array(Array::Generic(0), &WHOLE.corners());
        (1..self.attributes).for_each(|index| gl.array(Array::Generic(index), &[value(index).to_array(); 4]));
        gl.set_vectors(program, "vertex_uniforms", &Vec::from_iter((0..self.vertex_uniforms).map(value)));
        gl.set_vectors(program, "fragment_uniforms", &Vec::from_iter((0..self.fragment_uniforms).map(value)));
        for unit in 0..self.textures {
            gl.Uniform1i(gl.uniform(program, &format!("texture{unit}")), unit as i32);
            gl.ActiveTexture(TEXTURE0 + unit);
            self.make_texture(gl, texel(unit));
        }
        gl.DrawArrays(QUADS, 0, 4);
    }

    /// A texture that gives `color` outside its edges.
    fn make_texture(self, gl: &Gl, color: Vec4) {
        gl.new_texture(TEXTURE_2D);
        gl.wrap(CLAMP_TO_BORDER);
        if self.has_border_texels {
            gl.image_with_border(color, color);
        } else {
            gl.image(TEXTURE_2D, 0, RGBA8, [1, 1], |_, _| WHITE);
            gl.border_color(color);
        }
    }
}

fn draws_green(sheet: &mut Sheet<'_>, name: &str, load: Load) {
    sheet.case(name, |gl| {
        load.draw(gl);
        flat(GREEN)
    });
}

pub fn attributes(sheet: &mut Sheet<'_>) {
    let Load { attributes, varyings, .. } = Load::most(sheet.gl);
    draws_green(sheet, "attributes", Load { attributes, ..Load::LEAST });
    draws_green(sheet, "varyings", Load { varyings, ..Load::LEAST });
    sheet.case("varyings and clip planes", |gl| {
        clip_to(gl, PATCH);
        Load { varyings, ..Load::LEAST }.draw(gl);
        drawn_in(PATCH, GREEN)
    });
}

pub fn textures(sheet: &mut Sheet<'_>) {
    let load = Load { textures: Load::most(sheet.gl).textures, ..Load::LEAST };
    sheet.case("fixed function's units", |gl| {
        let units = gl.integer(MAX_TEXTURE_UNITS) as u32;
        for unit in 0..units {
            gl.ActiveTexture(TEXTURE0 + unit);
            gl.texture(RGBA8, [1, 1], |_, _| texel(unit + 1));
            gl.environment(TEXTURE_ENV_MODE, ADD);
        }
        gl.fill(WHOLE, BLACK);
        flat((1..=units).map(texel).sum::<Vec4>())
    });
    draws_green(sheet, "a shader's units", load);
    sheet.case("with a stipple", |gl| {
        gl.stipple_checkerboard();
        load.draw(gl);
        checkerboard(GREEN)
    });
    draws_green(sheet, "with border texels", Load { has_border_texels: true, ..load });
}

pub fn uniforms(sheet: &mut Sheet<'_>) {
    let Load { vertex_uniforms, fragment_uniforms, .. } = Load::most(sheet.gl);
    draws_green(sheet, "in the vertex stage", Load { vertex_uniforms, ..Load::LEAST });
    draws_green(sheet, "in the fragment stage", Load { fragment_uniforms, ..Load::LEAST });
    draws_green(sheet, "in both stages", Load { vertex_uniforms, fragment_uniforms, ..Load::LEAST });
    sheet.case("a vertex program's parameters", |gl| {
        let limit = |name| gl.assembly_limit(VERTEX_PROGRAM_ARB, name) as u32;
        // The position's matrix may take four (ARB_vertex_program, 2.14.4.5.1).
        let count = limit(MAX_PROGRAM_LOCAL_PARAMETERS_ARB).min(limit(MAX_PROGRAM_PARAMETERS_ARB) - 4);
        let last = count - 1;
        let program = format!(
            "OPTION ARB_position_invariant;
            PARAM table[{count}] = {{ program.local[0..{last}] }};
            ADDRESS index;
            ARL index.x, vertex.attrib[6].x;
            MOV result.color, table[index.x];"
        );
        gl.use_assembly(VERTEX_PROGRAM_ARB, &program);
        for (stripe, index) in [0, count / 3, count / 2, last].into_iter().enumerate() {
            gl.set_local(VERTEX_PROGRAM_ARB, index, PALETTE[stripe]);
            gl.VertexAttrib1f(6, index as f32);
            gl.quad_at(Area::stripe(stripe), 0.5);
        }
        stripes(|stripe| PALETTE[stripe])
    });
}

pub fn together(sheet: &mut Sheet<'_>) {
    let load = Load::most(sheet.gl);
    draws_green(sheet, "one program", load);
    sheet.case("with a stipple, clip planes, a logic op and a query", |gl| {
        gl.stipple_checkerboard();
        clip_to(gl, PATCH);
        gl.Enable(COLOR_LOGIC_OP);
        gl.LogicOp(OR);
        let query = gl.query(|| load.draw(gl));
        let expected = drawn_where(BACKGROUND.max(GREEN), |x, y| PATCH.contains(x, y) && (x + y) % 2 == 0);
        expected.and_equal("the count", gl.samples_passed(query), PATCH.width() * PATCH.height() / 2)
    });
}

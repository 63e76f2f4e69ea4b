//! GLSL's objects and uniforms, and what programs draw.

use std::ffi::CStr;

use afterglow_shader::glsl::Dialect;
use afterglow_state_tracker::ErrorCode::{InvalidOperation, InvalidValue};
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::program::glsl::ShaderType::{self, Fragment, Vertex};
use afterglow_state_tracker::objects::program::glsl::{ActiveVariable, VariableType};
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};
use glam::Vec4;

use crate::framebuffer_object::attach;
use crate::harness::{BLUE, Color, GREEN, Gl, RED, context_on, named, refusal};

const UNIFORM_COLOR: &str = "uniform vec4 color; void main() { gl_FragColor = color; }";

fn shader(gl: &mut Gl, ty: ShaderType, source: &str) -> u32 {
    let shader = gl.create_shader(ty).unwrap();
    gl.shader_source(shader, &[source]).unwrap();
    gl.compile_shader(shader).unwrap();
    shader
}

/// Links a program and uses it.
#[track_caller]
pub fn program(gl: &mut Gl, sources: &[(ShaderType, &str)]) -> u32 {
    let program = gl.create_program().unwrap();
    for &(ty, source) in sources {
        let shader = shader(gl, ty, source);
        assert_eq!(gl.get_shader_info_log(shader).unwrap(), "");
        gl.attach_shader(program, shader).unwrap();
    }
    gl.link_program(program).unwrap();
    assert_eq!(gl.get_program_info_log(program).unwrap(), "");
    gl.use_program(program).unwrap();
    program
}

pub fn location(gl: &mut Gl, name: &CStr) -> i32 {
    let program = gl.integer(CURRENT_PROGRAM) as u32;
    gl.get_uniform_location(program, name).unwrap()
}

fn status(gl: &mut Gl, object: u32, name: u32) -> i32 {
    gl.get_object_parameter(object, named(name)).unwrap().ints()[0]
}

#[track_caller]
fn assert_draws(gl: &mut Gl, color: Color) {
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.assert_pixel(8, 8, color);
}

#[test]
fn each_draw_keeps_the_uniforms_that_it_was_given() {
    let mut gl = Gl::new();
    let vertex = "uniform float shift; void main() { gl_Position = gl_Vertex + vec4(shift, 0.0, 0.0, 0.0); }";
    program(&mut gl, &[(Vertex, vertex), (Fragment, UNIFORM_COLOR)]);
    let [shift, color] = [c"shift", c"color"].map(|name| location(&mut gl, name));
    for (x, value) in [(0.0, RED), (0.5, GREEN), (1.5, BLUE)] {
        gl.uniform(shift, &[[x as f32]]).unwrap();
        gl.uniform(color, &[value]).unwrap();
        gl.rect(-1.0, -1.0, -0.5, 1.0).unwrap();
    }
    for (x, expected) in [(2, RED), (6, GREEN), (10, [0.0; 4]), (14, BLUE)] {
        gl.assert_pixel(x, 8, expected);
    }
}

#[test]
fn fixed_function_fills_in_for_either_stage() {
    let mut gl = Gl::new();
    gl.color(Vec4::new(0.2, 0.4, 0.6, 1.0)).unwrap();
    program(&mut gl, &[(Vertex, "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color.bgra; }")]);
    assert_draws(&mut gl, [0.6, 0.4, 0.2, 1.0]);
    program(&mut gl, &[(Fragment, "void main() { gl_FragColor = gl_Color.grba; }")]);
    assert_draws(&mut gl, [0.4, 0.2, 0.6, 1.0]);
    gl.use_program(0).unwrap();
    assert_draws(&mut gl, [0.2, 0.4, 0.6, 1.0]);
}

#[test]
fn a_matrix_attribute_reads_consecutive_locations_once_it_is_relinked() {
    let mut gl = Gl::new();
    let source = "attribute mat2 m; void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(m[0], m[1]); }";
    let program = program(&mut gl, &[(Vertex, source)]);
    gl.bind_attrib_location(program, 6, c"m").unwrap();
    assert_eq!(gl.get_attrib_location(program, c"m").unwrap(), 1);
    gl.link_program(program).unwrap();
    assert_eq!([c"m", c"gl_Vertex"].map(|name| gl.get_attrib_location(program, name).unwrap()), [6, -1]);
    gl.vertex_attrib(6, Vec4::new(0.2, 0.4, 9.0, 9.0)).unwrap();
    gl.vertex_attrib(7, Vec4::new(0.6, 0.8, 9.0, 9.0)).unwrap();
    assert_draws(&mut gl, [0.2, 0.4, 0.6, 0.8]);
    assert_eq!(refusal(gl.bind_attrib_location(program, 16, c"m")), InvalidValue);
    assert_eq!(refusal(gl.bind_attrib_location(program, 1, c"gl_Color")), InvalidOperation);
}

const EVERY_KIND: &str = "#version 120
    uniform float f[3] = float[](1, 2, 3); uniform ivec2 i; uniform bvec2 b; uniform mat3x2 m[2]; uniform sampler1DShadow s;
    void main() { gl_FragColor = vec4(f[0], i.x, b.x, m[1]) + shadow1D(s, vec3(0)); }";

#[test]
fn uniforms_are_listed_and_located() {
    let mut gl = Gl::new();
    let program = program(&mut gl, &[(Fragment, EVERY_KIND)]);
    let expected = [
        ("f[0]", 3, VariableType::Float),
        ("i", 1, VariableType::IVec2),
        ("b", 1, VariableType::BVec2),
        ("m[0]", 2, VariableType::Mat3x2),
        ("s", 1, VariableType::Sampler1dShadow),
    ];
    for (index, (name, size, ty)) in (0..).zip(expected) {
        assert_eq!(gl.get_active_uniform(program, index).unwrap(), ActiveVariable { name: name.into(), size, ty });
    }
    assert_eq!(refusal(gl.get_active_uniform(program, 5)), InvalidValue);
    assert_eq!([ACTIVE_UNIFORMS, ACTIVE_UNIFORM_MAX_LENGTH].map(|name| status(&mut gl, program, name)), [5, 5]);
    assert_eq!([c"f", c"f[0]", c"f[2]", c"m[1]"].map(|name| location(&mut gl, name)), [0, 0, 2, 6]);
    for name in [c"f[3]", c"f[01]", c"f[+1]", c"f[]", c"i[0]", c"i.x", c"m[0][0]", c"gl_Fog.color", c""] {
        assert_eq!(location(&mut gl, name), -1, "{name:?}");
    }
}

#[test]
fn uniforms_take_only_their_own_types() {
    let mut gl = Gl::new();
    assert_eq!(refusal(gl.uniform(-1, &[[0]])), InvalidOperation);
    let program = program(&mut gl, &[(Fragment, EVERY_KIND)]);
    let [f, i, b, m, s] = [c"f", c"i", c"b", c"m[1]", c"s"].map(|name| location(&mut gl, name));

    gl.uniform(-1, &[[7]]).unwrap();
    gl.uniform(i, &[[-3, 4]]).unwrap();
    gl.uniform(f + 2, &[[8.0f32], [9.0]]).unwrap();
    gl.uniform(b, &[[0.0f32, -0.5]]).unwrap();
    gl.uniform_matrix(m, true, &[[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]]).unwrap();
    gl.uniform(s, &[[15]]).unwrap();

    assert_eq!(refusal(gl.uniform(f, &[[1]])), InvalidOperation);
    assert_eq!(refusal(gl.uniform(i, &[[1, 2, 3]])), InvalidOperation);
    assert_eq!(refusal(gl.uniform(i, &[[1, 2], [3, 4]])), InvalidOperation);
    assert_eq!(refusal(gl.uniform(s, &[[1.0f32]])), InvalidOperation);
    assert_eq!(refusal(gl.uniform(s, &[[16]])), InvalidValue);
    assert_eq!(refusal(gl.uniform(-2, &[[1]])), InvalidOperation);
    assert_eq!(refusal(gl.uniform_matrix(m, false, &[[[0.0; 3]; 2]])), InvalidOperation);

    let values = [f + 1, f + 2, i, b, m, s].map(|location| gl.get_uniform(program, location).unwrap().ints());
    assert_eq!(values, [&[2][..], &[8], &[-3, 4], &[0, 1], &[1, 4, 2, 5, 3, 6], &[15]]);
}

#[test]
fn samplers_follow_their_units_and_two_types_cannot_share_one() {
    let mut gl = Gl::in_dialect(Dialect::Strict);
    for (unit, texel) in [(TEXTURE1, [255, 0, 0, 255]), (TEXTURE9, [0, 255, 0, 255])] {
        gl.active_texture(named(unit)).unwrap();
        gl.bind_texture(named(TEXTURE_2D), unit).unwrap();
        gl.image(TEXTURE_2D, 0, RGBA, [1, 1], &[texel]);
    }
    let source = "uniform sampler2D flat; uniform samplerCube cube;
        void main() { gl_FragColor = max(texture2D(flat, vec2(0.5)), textureCube(cube, vec3(1.0))); }";
    let program = program(&mut gl, &[(Fragment, source)]);
    gl.validate_program(program).unwrap();
    assert_eq!(status(&mut gl, program, VALIDATE_STATUS), 0);
    assert!(gl.get_program_info_log(program).unwrap().contains("both set to texture unit 0"));
    assert_eq!(refusal(gl.rect(-1.0, -1.0, 1.0, 1.0)), InvalidOperation);

    let flat = location(&mut gl, c"flat");
    for (unit, color) in [(1, RED), (9, GREEN)] {
        gl.uniform(flat, &[[unit]]).unwrap();
        assert_draws(&mut gl, color);
    }
    gl.validate_program(program).unwrap();
    assert_eq!(status(&mut gl, program, VALIDATE_STATUS), 1);
    gl.uniform(flat, &[[0]]).unwrap();
    assert_eq!(refusal(gl.rect(-1.0, -1.0, 1.0, 1.0)), InvalidOperation);
}

#[test]
fn a_failed_relink_leaves_the_old_executable_in_use() {
    let mut gl = Gl::new();
    let program = program(&mut gl, &[(Fragment, UNIFORM_COLOR)]);
    let (color, broken) = (location(&mut gl, c"color"), shader(&mut gl, Fragment, "not GLSL"));
    gl.attach_shader(program, broken).unwrap();
    gl.link_program(program).unwrap();
    assert_eq!([status(&mut gl, broken, COMPILE_STATUS), status(&mut gl, program, LINK_STATUS)], [0, 0]);
    assert_eq!(refusal(gl.use_program(program)), InvalidOperation);
    gl.uniform(color, &[GREEN]).unwrap();
    assert_draws(&mut gl, GREEN);

    gl.detach_shader(program, broken).unwrap();
    gl.link_program(program).unwrap();
    assert_draws(&mut gl, [0.0; 4]);
}

#[test]
fn deleted_objects_last_while_anything_holds_them() {
    let mut gl = Gl::new();
    let program = program(&mut gl, &[(Fragment, UNIFORM_COLOR)]);
    let shader = gl.get_attached_shaders(program).unwrap()[0];
    let mut other = context_on(gl.device().clone(), Some(gl.share_group()));
    other.use_program(program).unwrap();
    for object in [shader, program, program] {
        gl.delete_object_arb(object).unwrap();
        assert_eq!(status(&mut gl, object, DELETE_STATUS), 1);
    }
    assert_draws(&mut gl, [0.0; 4]);
    other.uniform(location(&mut gl, c"color"), &[BLUE]).unwrap();
    gl.use_program(program).unwrap();
    assert_draws(&mut gl, BLUE);

    gl.use_program(0).unwrap();
    assert!(gl.is_program(program).unwrap() && gl.is_shader(shader).unwrap());
    drop(other);
    assert!(!gl.is_program(program).unwrap() && !gl.is_shader(shader).unwrap());
}

#[test]
fn shaders_and_programs_share_names_but_not_commands() {
    let mut gl = Gl::new();
    let (shader, program) = (gl.create_shader(Vertex).unwrap(), gl.create_program().unwrap());
    let types = [shader, program].map(|object| status(&mut gl, object, OBJECT_TYPE_ARB) as u32);
    assert_eq!(types, [SHADER_OBJECT_ARB, PROGRAM_OBJECT_ARB]);
    assert_eq!(refusal(gl.compile_shader(program)), InvalidOperation);
    assert_eq!(refusal(gl.link_program(shader)), InvalidOperation);
    assert_eq!(refusal(gl.link_program(99)), InvalidValue);
    assert_eq!(refusal(gl.get_object_parameter(shader, named(LINK_STATUS))), InvalidOperation);
    assert_eq!(refusal(gl.detach_shader(program, shader)), InvalidOperation);
    gl.attach_shader(program, shader).unwrap();
    assert_eq!(refusal(gl.attach_shader(program, shader)), InvalidOperation);
}

#[test]
fn source_is_kept_as_given_and_compiled_in_the_contexts_dialect() {
    for (dialect, compiles) in [(Dialect::Strict, 0), (Dialect::Lenient, 1)] {
        let mut gl = Gl::in_dialect(dialect);
        let shader = gl.create_shader(Vertex).unwrap();
        gl.shader_source(shader, &[&b"// caf\xe9\r\nflo"[..], b"at x = 1;\0junk"]).unwrap();
        assert_eq!(gl.get_shader_source(shader).unwrap(), b"// caf\xe9\r\nfloat x = 1;");
        assert_eq!(status(&mut gl, shader, SHADER_SOURCE_LENGTH), 22);
        gl.compile_shader(shader).unwrap();
        assert_eq!(status(&mut gl, shader, COMPILE_STATUS), compiles);
    }
}

/// Links a program that only the lenient dialect takes, and uses it. Gives its shaders' logs and then its own.
#[track_caller]
fn sloppy_program(gl: &mut Gl, sources: &[(ShaderType, &str)]) -> String {
    let program = gl.create_program().unwrap();
    let mut logs = String::new();
    for &(ty, source) in sources {
        let shader = shader(gl, ty, source);
        logs += &gl.get_shader_info_log(shader).unwrap();
        gl.attach_shader(program, shader).unwrap();
    }
    gl.link_program(program).unwrap();
    logs += &gl.get_program_info_log(program).unwrap();
    assert!(logs.starts_with("warning") && status(gl, program, LINK_STATUS) == 1, "{logs}");
    gl.use_program(program).unwrap();
    logs
}

#[test]
fn the_linkers_warnings_are_in_the_programs_log() {
    let mut gl = Gl::new();
    let vertex = "void main() { gl_Position = gl_Vertex; }";
    let fragment = "varying vec4 unwritten; void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0) + unwritten; }";
    assert!(sloppy_program(&mut gl, &[(Vertex, vertex), (Fragment, fragment)]).contains("`unwritten`"));
    assert_draws(&mut gl, GREEN);
}

#[test]
fn the_gpu_computes_the_lenient_dialects_integer_operators() {
    let mut gl = Gl::new();
    let source = "uniform ivec2 n; uniform float zero; out vec4 color;
        void main() {
            uvec2 big = uvec2(-n);
            color.xy = vec2(ivec2(1, -64) << n >> 1 & 0xff) / 255;
            color.z = ((big >> 28u).x + big.y % 7u) / 255.0;
            color.w = isinf(1.0 / zero) && !isnan(zero);
        }";
    sloppy_program(&mut gl, &[(Fragment, source)]);
    let n = location(&mut gl, c"n");
    gl.uniform(n, &[[7, 1]]).unwrap();
    assert_draws(&mut gl, [64.0 / 255.0, 192.0 / 255.0, 18.0 / 255.0, 1.0]);
}

#[test]
fn a_flat_varying_comes_from_the_provoking_vertex() {
    let mut gl = Gl::new();
    let vertex = "flat varying vec4 c; void main() { gl_Position = gl_Vertex; c = gl_Color; }";
    sloppy_program(&mut gl, &[(Vertex, vertex), (Fragment, "varying vec4 c; void main() { gl_FragColor = c; }")]);
    gl.begin(named(TRIANGLES)).unwrap();
    for (color, x, y) in [(RED, -1.0, -1.0), (GREEN, 3.0, -1.0), (BLUE, -1.0, 3.0)] {
        gl.color(color.into()).unwrap();
        gl.vertex(Vec4::new(x, y, 0.0, 1.0)).unwrap();
    }
    gl.end().unwrap();
    gl.assert_pixel(8, 8, BLUE);
}

#[test]
fn later_versions_lookups_read_a_textures_size_and_its_texels() {
    let mut gl = Gl::new();
    let texels = [RED, RED, RED, RED, GREEN, BLUE];
    let pixels = Pixels::new(Encoding::RGBA_FLOAT, Extent::new(3, 2, 1), Source::new(&texels));
    gl.tex_image(named(TEXTURE_2D), 0, named(RGBA8), 0, &pixels).unwrap();
    gl.generate_mipmap(named(TEXTURE_2D)).unwrap();
    for (color, expected) in [
        ("vec4(textureSize(s, 0), textureSize(s, 1)) / 5.0", [0.6, 0.4, 0.2, 0.2]),
        ("texelFetch(s, ivec2(1, 1), 0)", GREEN),
    ] {
        sloppy_program(
            &mut gl,
            &[(Fragment, &format!("uniform sampler2D s; void main() {{ gl_FragColor = {color}; }}"))],
        );
        assert_draws(&mut gl, expected);
    }
}

#[test]
fn a_list_records_programs_and_uniforms() {
    let mut gl = Gl::new();
    let program = program(&mut gl, &[(Fragment, UNIFORM_COLOR)]);
    let color = location(&mut gl, c"color");
    gl.use_program(0).unwrap();
    gl.new_list(1, named(COMPILE)).unwrap();
    gl.use_program(program).unwrap();
    gl.uniform(color, &[GREEN]).unwrap();
    gl.end_list().unwrap();
    assert_eq!(gl.integer(CURRENT_PROGRAM), 0);
    gl.call_list(1).unwrap();
    assert_draws(&mut gl, GREEN);
}

#[test]
fn feedback_runs_the_vertex_shader() {
    let mut gl = Gl::new();
    program(&mut gl, &[(Vertex, "uniform vec2 at; void main() { gl_Position = vec4(at, 0.0, 1.0); }")]);
    let at = location(&mut gl, c"at");
    gl.uniform(at, &[[0.5f32, -0.5]]).unwrap();
    gl.feedback_buffer(3, named(_2D), Sink::default()).unwrap();
    gl.render_mode(named(FEEDBACK)).unwrap();
    gl.begin(named(POINTS)).unwrap();
    gl.vertex(Vec4::W).unwrap();
    gl.end().unwrap();
    assert_eq!(gl.render_mode(named(RENDER)).unwrap(), 3);
    assert_eq!(gl.fed_back(), [POINT_TOKEN as f32, 12.0, 4.0]);
}

/// EXT_texture_array: the layer is the third coordinate, rounded and clamped, and layers are never blended.
#[test]
fn an_array_texture_is_sampled_at_the_nearest_layer() {
    let mut gl = Gl::new();
    gl.image(TEXTURE_2D_ARRAY, 0, RGB, [1, 1, 3], &[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]);
    let source = "#extension GL_EXT_texture_array : require
        uniform sampler2DArray layers; void main() { gl_FragColor = texture2DArray(layers, gl_TexCoord[0].stp); }";
    program(&mut gl, &[(Fragment, source)]);
    for (layer, color) in [(-1.0, RED), (0.4, RED), (0.6, GREEN), (2.0, BLUE), (7.0, BLUE)] {
        gl.tex_coord(Vec4::new(0.5, 0.5, layer, 1.0)).unwrap();
        assert_draws(&mut gl, color);
    }
}

#[test]
fn each_element_of_frag_data_goes_to_its_draw_buffer() {
    let mut gl = Gl::new();
    let buffers = [(COLOR_ATTACHMENT2, RED), (COLOR_ATTACHMENT0, GREEN), (COLOR_ATTACHMENT1, BLUE)];
    gl.bind_framebuffer_ext(named(FRAMEBUFFER), 1).unwrap();
    for (name, (point, _)) in (1..).zip(buffers) {
        attach(&mut gl, name, point, RGBA8, 4, 0);
    }
    gl.draw_buffers(&buffers.map(|(point, _)| named(point))).unwrap();
    let source = "const vec2 c = vec2(1.0, 0.0);
        void main() { gl_FragData[0] = c.xyyx; gl_FragData[1] = c.yxyx; gl_FragData[2] = c.yyxx; }";
    program(&mut gl, &[(Fragment, source)]);
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    for (point, color) in buffers {
        gl.read_buffer(named(point)).unwrap();
        gl.assert_pixel(2, 2, color);
    }
}

#[test]
fn the_arb_commands_take_either_kind_of_object() {
    let mut gl = Gl::new();
    let program = program(&mut gl, &[(Fragment, UNIFORM_COLOR)]);
    let broken = shader(&mut gl, Vertex, "void main() { gl_Position = missing; }");
    assert_eq!(gl.get_handle_arb(named(PROGRAM_OBJECT_ARB)).unwrap(), program);
    for (object, name, expected) in [
        (program, OBJECT_TYPE_ARB, PROGRAM_OBJECT_ARB),
        (program, OBJECT_LINK_STATUS_ARB, 1),
        (program, OBJECT_ATTACHED_OBJECTS_ARB, 1),
        (broken, OBJECT_TYPE_ARB, SHADER_OBJECT_ARB),
        (broken, OBJECT_SUBTYPE_ARB, VERTEX_SHADER_ARB),
        (broken, OBJECT_COMPILE_STATUS_ARB, 0),
    ] {
        assert_eq!(status(&mut gl, object, name), expected as i32, "{name:#x}");
    }
    assert_eq!(refusal(gl.get_object_parameter(program, named(OBJECT_SUBTYPE_ARB))), InvalidOperation);
    assert_eq!(gl.get_info_log_arb(program).unwrap(), "");
    assert!(gl.get_info_log_arb(broken).unwrap().contains("missing"));

    gl.delete_object_arb(broken).unwrap();
    assert_eq!(refusal(gl.get_info_log_arb(broken)), InvalidValue);
    gl.delete_object_arb(program).unwrap();
    assert_eq!(status(&mut gl, program, OBJECT_DELETE_STATUS_ARB), 1, "it lasts while it is in use");
    gl.use_program(0).unwrap();
    assert_eq!(refusal(gl.get_info_log_arb(program)), InvalidValue);
}

#[test]
fn both_stages_can_use_every_uniform_component_that_is_reported() {
    const COMPONENTS: usize = 4096;
    let mut gl = Gl::new();
    let limits = [MAX_VERTEX_UNIFORM_COMPONENTS, MAX_FRAGMENT_UNIFORM_COMPONENTS].map(|name| gl.integer(name));
    assert_eq!(limits, [COMPONENTS as i32; 2]);
    let vertex = "uniform int i; uniform float a[4095];
        void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(a[i], a[1], 0, 0); }";
    let fragment = "struct S { bool on; vec2 v; }; uniform int j; uniform S s[1365];
        void main() { gl_FragColor = vec4(gl_Color.xy, s[j].on ? s[j].v : vec2(0)); }";
    program(&mut gl, &[(Vertex, vertex), (Fragment, fragment)]);
    let [i, a, j, on, v] = [c"i", c"a", c"j", c"s[1361].on", c"s[1361].v"].map(|name| location(&mut gl, name));
    let mut values = [[0.0_f32]; COMPONENTS - 1];
    (values[4094], values[1]) = ([0.2], [0.4]);
    gl.uniform(a, &values).unwrap();
    gl.uniform(v, &[[0.6_f32, 0.8]]).unwrap();
    for (location, value) in [(i, 4094), (j, 1361), (on, 1)] {
        gl.uniform(location, &[[value]]).unwrap();
    }
    assert_draws(&mut gl, [0.2, 0.4, 0.6, 0.8]);
}

/// Section 2.14.2.
#[test]
fn a_shader_sees_a_material_that_is_set_inside_begin_after_the_end() {
    let mut gl = Gl::new();
    program(&mut gl, &[(Vertex, "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_FrontMaterial.ambient; }")]);
    gl.material(named(FRONT), named(AMBIENT), GREEN.into()).unwrap();
    gl.begin(named(POINTS)).unwrap();
    gl.material(named(FRONT), named(AMBIENT), RED.into()).unwrap();
    gl.vertex(Vec4::W).unwrap();
    gl.end().unwrap();
    gl.assert_pixel(8, 8, GREEN);
    assert_draws(&mut gl, RED);
}

/// Section 2.15.3.
#[test]
fn a_built_in_array_is_active_as_far_as_either_stage_reads_it() {
    let mut gl = Gl::new();
    let vertex = "void main() { gl_Position = gl_Vertex + gl_ClipPlane[1]; }";
    let fragment = "void main() { gl_FragColor = gl_ClipPlane[2] + vec4(0, 1, 0, 1); }";
    let name = program(&mut gl, &[(Vertex, vertex), (Fragment, fragment)]);
    let planes = ActiveVariable { name: "gl_ClipPlane[0]".into(), size: 3, ty: VariableType::Vec4 };
    assert_eq!(gl.get_active_uniform(name, 0).unwrap(), planes);
    assert_draws(&mut gl, GREEN);
}

//! `EXT_gpu_shader4`: integers keep all 32 bits from attributes and uniforms to the fragment, and name texels.

use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::program::glsl::ShaderType::{Fragment, Vertex};

use crate::fragment_ops::{ALL, LEFT_HALF, on_both_devices, quads};
use crate::glsl::{location, program};
use crate::harness::{BLACK, FULL, GREEN, Gl, WHITE, named};
use crate::texture_images::numbered;
use crate::texture_sampling::set;

const PROLOGUE: &str = "#version 120\n#extension GL_EXT_gpu_shader4 : require\n";

/// Uses a program that draws green where the fragment shader's `condition` holds.
fn use_check(gl: &mut Gl, declarations: [&str; 2], vertex: &str, condition: &str) -> u32 {
    let [in_vertex, in_fragment] = declarations;
    let vertex = format!("{PROLOGUE}{in_vertex} void main() {{ gl_Position = gl_Vertex; {vertex} }}");
    let color = format!("({condition}) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1)");
    let fragment = format!("{PROLOGUE}{in_fragment} void main() {{ gl_FragColor = {color}; }}");
    program(gl, &[(Vertex, &vertex), (Fragment, &fragment)])
}

/// Draws on the GPU, and then with the vertex shader on the CPU, which smooth polygons need.
#[track_caller]
fn assert_holds(gl: &mut Gl) {
    for switch in [afterglow_state_tracker::Context::disable, afterglow_state_tracker::Context::enable] {
        gl.fill(BLACK);
        switch(gl, named(POLYGON_SMOOTH)).unwrap();
        quads(gl, WHITE, 0.0, &[ALL]);
        gl.assert_pixel(8, 5, GREEN);
    }
}

#[test]
fn integers_keep_every_bit() {
    for mut gl in on_both_devices(FULL) {
        let passed = "flat varying unsigned int passed;";
        let program = use_check(
            &mut gl,
            [&format!("attribute int given; {passed}"), &format!("uniform int mask; {passed}")],
            "passed = unsigned int(given) << 1u | 1u;",
            "passed == 0xFF800003u && (int(passed) ^ mask) == -2147483646",
        );
        let given = gl.get_attrib_location(program, c"given").unwrap() as u32;
        // As a float, this is not a number.
        gl.vertex_attrib_i(given, [0x7FC0_0001_i32]).unwrap();
        let mask = location(&mut gl, c"mask");
        gl.uniform(mask, &[[0x7F80_0001_i32]]).unwrap();
        assert_eq!(gl.get_uniform(program, mask).unwrap().ints(), [0x7F80_0001]);
        assert_holds(&mut gl);
    }
}

#[test]
fn both_stages_fetch_and_offset_texels() {
    for mut gl in on_both_devices(FULL) {
        let texels = numbered(8);
        gl.image(TEXTURE_2D, 0, RGBA8, [4, 2], &texels);
        set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST);
        let is_texel = |lookup: &str, nth: usize| {
            let [red, green, blue, alpha] = texels[nth];
            format!("distance({lookup} * 255.0, vec4({red}, {green}, {blue}, {alpha})) < 0.4")
        };
        let condition = [
            is_texel("texelFetch2D(image, ivec2(3, 1), 0)", 7),
            is_texel("texture2DLodOffset(image, vec2(0.125, 0.25), 0.0, ivec2(-2, 1))", 6),
            "texelFetch2D(image, ivec2(4, 0), 0) == vec4(0) && textureSize2D(image, 0) == ivec2(4, 2)".into(),
        ]
        .join(" && ");
        let declarations = "uniform sampler2D image; varying float holds;";
        use_check(
            &mut gl,
            [declarations; 2],
            &format!("holds = float({condition});"),
            &format!("holds > 0.5 && {condition}"),
        );
        assert_holds(&mut gl);
    }
}

#[test]
fn primitives_are_numbered_from_0_in_each_draw() {
    let mut gl = Gl::new();
    use_check(&mut gl, [""; 2], "", "gl_PrimitiveID == int(gl_FragCoord.x < 8.0)");
    for _ in 0..2 {
        quads(&mut gl, WHITE, 0.0, &[ALL, LEFT_HALF]);
    }
    gl.assert_pixel(4, 8, GREEN);
    gl.assert_pixel(12, 8, GREEN);
}

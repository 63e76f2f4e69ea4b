//! Borrowed functions, and the choice among overloads.

use glam::{Vec4, vec4};

use super::{assert_close, assert_computes, assert_values, build_sloppy};
use crate::Stage::{self, Fragment, Vertex};
use crate::StateVar;
use crate::glsl::tests::shade;
use crate::interpret::evaluate;
use crate::ir::{Lod, Lookup, Output};

#[test]
fn cgs_functions() {
    assert_values(
        "lerp(2.0, 6.0, v.y / 4.0), saturate(v.w), frac(-v.y / 4.0), rsqrt(v.w + 1.0)",
        [3.0, 1.0, 0.75, 0.5],
    );
    let quarter_turn = std::f32::consts::FRAC_PI_2;
    assert_values(
        "atan2(v.y, v.x), fmod(-7.0, v.w), log10(v.y * 1000.0), ldexp(v.w, 2)",
        [quarter_turn, -1.0, 3.0, 12.0],
    );
    assert_values("mul(mat2(v), vec2(1, 10)), mul(v, v), mul(2.0, v.w) + ddx(1.0)", [20.0, 31.0, 14.0, 6.0]);
    assert_values("lit(v.y / 2.0, 0.5, v.z)", [1.0, 0.5, 0.25, 1.0]);
    assert_values("lit(-v.y, 0.5, v.z)", [1.0, 0.0, 0.0, 1.0]);
    assert_computes("", "sincos(v.xy, c.xy, c.zw);", [0.0, 1f32.sin(), 1.0, 1f32.cos()]);
}

#[test]
fn clip_discards_if_any_component_is_negative() {
    assert_computes("", "clip(v); c = v;", [0.0, 1.0, 2.0, 3.0]);
    assert_eq!(shade(&build_sloppy(&[(Fragment, "void main() { clip(2.5 - gl_Color); }")])), None);
}

#[test]
fn later_versions_functions() {
    assert_values("round(v - 0.5)", [0.0, 0.0, 2.0, 2.0]);
    assert_values("round(-v * 0.6)", [0.0, -1.0, -1.0, -2.0]);
    assert_values("trunc(v - 1.75)", [-1.0, 0.0, 0.0, 1.0]);
    assert_values("sinh(v.y), cosh(v.y), tanh(v.y), tanh(-v.y * 500.0)", [1f32.sinh(), 1f32.cosh(), 1f32.tanh(), -1.0]);
    assert_values(
        "asinh(-v.z), acosh(v.z), atanh(v.y / 2.0), fma(v.z, v.w, v.y)",
        [-2f32.asinh(), 2f32.acosh(), 0.5f32.atanh(), 7.0],
    );
    assert_values("isnan(v.x / v.x), isnan(v.y / v.x), isinf(-v.y / v.x), isinf(v.y)", [1.0, 0.0, 1.0, 0.0]);
    assert_values(
        "floatBitsToInt(v.y) >> 23, uintBitsToFloat(0x40400000u), mix(v.xy, v.zw, bvec2(1, 0))",
        [127.0, 3.0, 2.0, 1.0],
    );
    assert_computes("", "c.xy = modf(v.yw * -1.25, c.zw);", [-0.25, -0.75, -1.0, -3.0]);
}

#[test]
fn a_matrix_has_a_determinant_and_an_inverse() {
    let matrices =
        "mat2 a = mat2(v); mat3 b = mat3(v.yzw, v.xyx, 5, 6, 0); mat4 m = mat4(v, v.yxwz, 2, 0, 0, 1, 0, 0, 4, 1);";
    let m = glam::Mat4::from_cols_array_2d(&[[0., 1., 2., 3.], [1., 0., 3., 2.], [2., 0., 0., 1.], [0., 0., 4., 1.]]);
    assert_computes(
        matrices,
        "c.xyz = vec3(determinant(a), determinant(b), determinant(m));",
        [-2.0, -15.0, m.determinant(), 0.0],
    );
    assert_computes(matrices, "c = vec4(inverse(a));", [-1.5, 0.5, 1.0, 0.0]);
    assert_computes(matrices, "c.xyz = inverse(b) * (b * vec3(4, 5, 6));", [4.0, 5.0, 6.0, 0.0]);
    assert_computes(matrices, "c = inverse(m) * vec4(1, 2, 3, 4);", (m.inverse() * vec4(1.0, 2.0, 3.0, 4.0)).into());
}

#[test]
fn functions_of_ints_give_ints_in_a_shader_that_needs_leniency() {
    assert_values("abs(-n) / 2, max(n, 1) / 2, clamp(9, 0, n) / 2, sign(-n) & 7", [1.0, 1.0, 1.0, 7.0]);
    assert_values("min(ivec2(1, 9), n) % 2, max(n, 3.5), min(n, 7) / 2.0", [1.0, 1.0, 3.5, 1.5]);
}

#[test]
fn the_overload_that_changes_the_arguments_least_is_chosen() {
    assert_values("pow(v.yzw, 2.0), dot(v.yzw, v)", [1.0, 4.0, 9.0, 8.0]);
    assert_values("max(1.5, v.yz), mix(v.zw, v, 0.5)", [1.5, 2.0, 1.0, 2.0]);
    assert_values("cross(v, v.yxxx), any(v)", [0.0, 2.0, -1.0, 1.0]);
    let own = "float f(float x) { return 1.0; } float f(vec2 x) { return 2.0; } float f(vec3 x) { return 3.0; }";
    assert_computes(own, "c = vec4(f(v), f(true), f(v.xy), f(bvec2(v)));", [3.0, 1.0, 2.0, 2.0]);
}

#[test]
fn a_shaders_own_function_comes_before_a_borrowed_one() {
    let own = "float saturate(float x) { return 9.0; } float mul(float a, float b) { return a + b; }";
    assert_computes(own, "c = vec4(saturate(n), saturate(v.xw), mul(n, 1));", [9.0, 0.0, 1.0, 4.0]);
    assert_computes("", "float round = 4.0, half3 = 1.0; c = (half3) - round + (float)round(v.y);", [-2.0; 4]);
}

#[test]
fn arguments_are_converted_on_the_way_out_too() {
    let functions = "void twice(inout vec2 x) { x *= 2.0; } void halve(inout float x) { x /= 2.0; }
        void all(out vec4 x) { x = v.wzyx; }";
    assert_computes(functions, "c = v; twice(c); int i = n; halve(i); c.z = i; all(c.w);", [0.0, 2.0, 1.0, 3.0]);
}

#[test]
fn a_parameter_may_have_a_default() {
    assert_computes(
        "float f(float a, float b = 2, float e = 5.0) { return a * b + e; }",
        "c.xy = vec2(f(v.w), f(v.w, 1.0));",
        [11.0, 8.0, 0.0, 0.0],
    );
}

#[test]
fn a_definition_overrules_the_qualifiers_of_its_prototype() {
    let functions = "void f(float x); float g() { float x = 1.0; f(x); return x; } void f(inout float x) { x += v.z; }";
    assert_computes(functions, "c.x = g();", [3.0, 0.0, 0.0, 0.0]);
}

/// Every texel is (10, 20, 30, 40), and every texture is 8 by 4 by 2 with two more levels.
#[track_caller]
fn look_up(stage: Stage, sampler: &str, call: &str) -> (Vec<Lookup<Vec4>>, [f32; 4]) {
    let (name, output) =
        if stage == Vertex { ("gl_Position", Output::Position) } else { ("gl_FragColor", Output::Color) };
    let source = format!("uniform {sampler} s; void main() {{ vec4 p = gl_Color; {name} = vec4({call}); }}");
    let executable = build_sloppy(&[(stage, &source)]);
    let program = executable.vertex.or(executable.fragment).unwrap();
    let state =
        |var| if matches!(var, StateVar::SamplerSize(_)) { vec4(8.0, 4.0, 2.0, 2.0) } else { panic!("{var:?}") };
    let mut lookups = Vec::new();
    let mut sample = |lookup: &Lookup<Vec4>| {
        lookups.push(*lookup);
        vec4(10.0, 20.0, 30.0, 40.0)
    };
    let outputs = evaluate(&program, state, |_| vec4(1.0, 2.0, 3.0, 4.0), &mut sample).unwrap();
    // The interpreter runs several fragments abreast, all alike.
    lookups.dedup();
    (lookups, outputs[&output].into())
}

#[test]
fn borrowed_lookups_mean_what_glsls_own_do() {
    let cases = [
        ("sampler2D", "texture(s, p.xy)", "texture2D(s, p.xy)"),
        ("sampler2D", "texture(s, p, 1)", "texture2D(s, p.xy, 1.0)"),
        ("sampler3D", "textureLod(s, p.xyz, 2)", "texture3DLod(s, p.xyz, 2.0)"),
        ("sampler1D", "textureProj(s, p)", "texture1DProj(s, p)"),
        ("sampler2D", "textureProjLod(s, p.xyz, 1.0)", "texture2DProjLod(s, p.xyz, 1.0)"),
        ("samplerCube", "textureGrad(s, p.xyz, p.yzw, p.zwx)", "textureCubeGradARB(s, p.xyz, p.yzw, p.zwx)"),
        ("sampler2D", "texture2DGrad(s, p.xy, p.yz, p.zw)", "texture2DGradARB(s, p.xy, p.yz, p.zw)"),
        ("sampler2D", "texture2DLodEXT(s, p.xy, 1.0)", "texture2DLod(s, p.xy, 1.0)"),
        ("sampler2DRect", "texture(s, p.xy)", "texture2DRect(s, p.xy)"),
        ("sampler2DArray", "texture(s, p.xyz)", "texture2DArray(s, p.xyz)"),
        ("sampler2DShadow", "texture(s, p.xyz)", "shadow2D(s, p.xyz).xxxx"),
        ("sampler2D", "tex2D(s, p)", "texture2D(s, p.xy)"),
        ("sampler2D", "tex2D(s, p.xy, p.yz, p.zw)", "texture2DGradARB(s, p.xy, p.yz, p.zw)"),
        ("sampler2D", "tex2Dproj(s, p)", "texture2DProj(s, p)"),
        ("sampler2DShadow", "tex2Dproj(s, p)", "shadow2DProj(s, p)"),
        ("sampler2D", "tex2Dlod(s, p)", "texture2DLod(s, p.xy, p.w)"),
        ("samplerCUBE", "texCUBEbias(s, p)", "textureCube(s, p.xyz, p.w)"),
        ("samplerRECT", "h3texRECT(s, p.xy), 1", "texture2DRect(s, p.xy).xyz, 1"),
        ("sampler2D", "textureOffset(s, p.xy, ivec2(2, -1), 1.0)", "texture2DOffset(s, p.xy, ivec2(2, -1), 1.0)"),
        ("sampler2D", "textureLodOffset(s, p.xy, 1.0, ivec2(2, -1))", "texture2DLodOffset(s, p.xy, 1.0, ivec2(2, -1))"),
        ("sampler2D", "textureProjOffset(s, p, ivec2(2, 0))", "texture2DProjOffset(s, p, ivec2(2, 0))"),
        ("sampler2D", "texelFetch(s, ivec2(p.zx), 1)", "texelFetch2D(s, ivec2(p.zx), 1)"),
        ("sampler2DRect", "texelFetch(s, ivec2(p))", "texelFetch2DRect(s, ivec2(p))"),
    ];
    for (sampler, borrowed, own) in cases {
        // The cast is there to make both shaders need the lenient dialect.
        let expected = look_up(Fragment, sampler, &format!("(vec4)vec4({own})"));
        assert_eq!(look_up(Fragment, sampler, borrowed), expected, "{borrowed}");
    }
}

#[test]
fn a_texture_has_a_size_at_each_level() {
    let (_, sizes) = look_up(Fragment, "sampler2D", "textureSize(s, 0), textureSize2D(s, 2)");
    assert_close(sizes, [8.0, 4.0, 2.0, 1.0], "2D");
    let (_, sizes) = look_up(Vertex, "sampler2DArray", "textureSize(s, 1), 0");
    assert_close(sizes, [4.0, 2.0, 2.0, 0.0], "the layers stay");
}

#[test]
fn a_bias_in_a_vertex_shader_is_the_level() {
    let (lookups, _) = look_up(Vertex, "sampler2D", "texture2D(s, p.xy, p.z)");
    assert!(matches!(lookups[..], [Lookup { lod: Lod::Level(level), .. }] if level.x == 3.0), "{lookups:?}");
}

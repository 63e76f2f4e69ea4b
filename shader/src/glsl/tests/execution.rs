//! What shaders compute.

use glam::Vec4;

use super::{build, color_of, shade};
use crate::interpret::{NoTextures, evaluate};
use crate::ir::{Input, Lod, Lookup, Output};
use crate::{Builder, LightProperty, SamplerId, Stage, StateVar};

/// Runs `body` after `declarations`. Nothing can fold `zero`, `one` and `two`, which are uniforms.
#[track_caller]
fn run(declarations: &str, body: &str) -> [f32; 4] {
    color_of(&format!(
        "#version 120\nuniform int zero = 0, one = 1, two = 2;\n{declarations}\nvoid main() {{ {body} }}"
    ))
}

#[test]
fn operations_agree_with_the_specification_folded_or_not() {
    use std::f32::consts::{E, FRAC_PI_2, FRAC_PI_4, PI};
    // `I` is 1.0: a constant in one run, and a uniform in the other.
    let cases = [
        (
            "radians(180.0 * I), degrees(I * 3.14159265), sin(I * 1.5707963), cos(I * 3.14159265)",
            [PI, 180.0, 1.0, -1.0],
        ),
        ("asin(I), acos(-I), atan(I), atan(I, -1.0)", [FRAC_PI_2, PI, FRAC_PI_4, 3.0 * FRAC_PI_4]),
        ("pow(2.0 * I, 3.0), exp(I), log(I * 7.389056), tan(I * 0.7853982)", [8.0, E, 2.0, 1.0]),
        ("exp2(3.0 * I), log2(16.0 * I), sqrt(9.0 * I), inversesqrt(4.0 * I)", [8.0, 4.0, 3.0, 0.5]),
        ("floor(-1.5 * I), ceil(-1.5 * I), fract(-1.25 * I), mod(-I, 3.0)", [-2.0, -1.0, 0.75, 2.0]),
        ("abs(-I), sign(-3.0 * I), step(I, 1.0), smoothstep(0.0, 4.0, I)", [1.0, -1.0, 1.0, 0.15625]),
        ("clamp(vec2(-I, 9.0), 0.0, 2.0), mix(vec2(2.0, 4.0), vec2(6.0, 0.0), 0.25 * I)", [0.0, 2.0, 3.0, 3.0]),
        ("min(vec2(I, 5.0), 3.0), max(vec2(I, 5.0), vec2(2.0))", [1.0, 3.0, 2.0, 5.0]),
        ("length(vec2(3.0, 4.0) * I), distance(I, 4.0), normalize(vec2(3.0, 4.0) * I)", [5.0, 3.0, 0.6, 0.8]),
        ("cross(vec3(I, 2, 3), vec3(4, 5, 6)), dot(vec3(I, 2, 3), vec3(4, 5, 6))", [-3.0, 6.0, -3.0, 32.0]),
        ("reflect(vec2(I, -1), vec2(0, 1)), faceforward(vec2(1, 2), vec2(I), vec2(1))", [1.0, 1.0, -1.0, -2.0]),
        (
            "refract(vec2(0.6, -0.8), vec2(0, I), 4.0 / 3.0), refract(vec2(0.6, -0.8), vec2(0, I), 2.0)",
            [0.8, -0.6, 0.0, 0.0],
        ),
        ("lessThan(vec2(I), vec2(1, 2)), any(bvec2(I, 0)), all(not(bvec2(I, 0)))", [0.0, 1.0, 1.0, 0.0]),
        (
            "mat3x2(I, 2, 3, 4, 5, 6) * vec3(1, 10, 100), vec3(1, 10, 100) * mat2x3(I, 2, 3, 4, 5, 6)",
            [531.0, 642.0, 321.0, 654.0],
        ),
        ("mat2(I, 2, 3, 4) * mat2(5, 6, 7, 8)", [23.0, 34.0, 31.0, 46.0]),
        ("matrixCompMult(transpose(mat2(I, 2, 3, 4)), outerProduct(vec2(1, 2), vec2(1, 10)))", [1.0, 6.0, 20.0, 80.0]),
        ("mat3(mat2(5.0 * I))[2], 12.0 / mat2(I, 2, 3, 4)[1][1]", [0.0, 0.0, 1.0, 3.0]),
        ("int(-2.9 * I), -7 / int(2.0 * I), bool(0.5 * I), true ^^ (I > 0.0)", [-2.0, -3.0, 1.0, 0.0]),
        (
            "mat2(I) == mat2(1, 0, 0, 1), float[](I, 2) != float[2](1, 2), (I, 5.0), I < 0.0 ? 1 : 2.5",
            [1.0, 0.0, 5.0, 2.5],
        ),
    ];
    for (arguments, expected) in cases {
        for (one, result) in [("const", "const"), ("uniform", "")] {
            let body = format!("{result} vec4 result = vec4({arguments}); gl_FragColor = result;");
            let color = run(&format!("{one} float I = 1.0;"), &body);
            assert!(Vec4::from(color).abs_diff_eq(expected.into(), 1e-4), "{one} {arguments}: {color:?}");
        }
    }
}

#[test]
fn only_the_chosen_operands_are_evaluated() {
    let body = "int a = 0, b = 0, c = 0, d = 0;
        one == 0 && ++a > 0; one == 1 || ++b > 0; one == 1 ? c++ : d++;
        gl_FragColor = vec4(a, b, c, d);";
    assert_eq!(run("", body), [0.0, 0.0, 1.0, 0.0]);
}

#[test]
fn operands_are_read_from_left_to_right_and_targets_are_indexed_once() {
    let body = "int i = 0; float a[3]; a[i++] += 5.0; float x = 1.0; vec2 v = vec2(x, x = 2.0);
        gl_FragColor = vec4(i, a[0], v);";
    assert_eq!(run("", body), [1.0, 5.0, 1.0, 2.0]);
}

#[test]
fn swizzles_and_indices_compose_as_targets() {
    let body = "vec4 v = vec4(0); v.wzy.yx = vec2(1, 2); v.yx[one] = 7.0; v[one]++; gl_FragColor = v;";
    assert_eq!(run("", body), [7.0, 1.0, 1.0, 2.0]);
}

#[test]
fn structures_are_indexed_at_run_time_in_every_kind_of_storage() {
    let value = "S[2](S(1, mat2(2, 3, 4, 5), bvec2(0, 1)), S(6, mat2(7, 8, 9, 10), bvec2(1, 0)))";
    for storage in ["const", "uniform", ""] {
        let declarations = format!("struct S {{ int i; mat2 m; bvec2 b; }}; {storage} S s[2] = {value};");
        let write = if storage.is_empty() { "s[zero].i = 1;" } else { "" };
        let body =
            format!("{write} gl_FragColor = vec4(s[one].i, s[one].m[one][zero], s[zero].m[1].y, s[one].b[zero]);");
        assert_eq!(run(&declarations, &body), [6.0, 9.0, 5.0, 1.0], "{storage}");
    }
}

#[test]
fn an_index_out_of_range_stays_in_its_own_array() {
    let body = "struct { float before, a[2], after; } s; s.a[two + 3] = 1.0; s.a[-two] = 2.0;
        gl_FragColor = vec4(s.before, s.a[0], s.a[1], s.after);";
    assert_eq!(run("", body), [0.0, 2.0, 1.0, 0.0]);
}

#[test]
fn parameters_are_copied_in_and_out() {
    let functions = "float g = 1.0;
        float f(float a, inout float b, out int c) { a += 1.0; b += 10.0; c = 3; return a + g; }";
    assert_eq!(run(functions, "float c, r = f(g, g, c); gl_FragColor = vec4(r, g, c, 0);"), [3.0, 11.0, 3.0, 0.0]);
}

#[test]
fn a_return_leaves_every_loop_of_its_function_and_no_other() {
    let functions = "int find(int n) {
        for (int i = 0; i < 4; i++) { for (int j = 0; j < 4; j++) if (i * j == n) return 10 * i + j; }
        return -1; }";
    let body = "vec4 v; for (int k = 0; k < 4; k++) v[k] = float(find(k + 4)); gl_FragColor = v;
        if (one == 1) return; gl_FragColor = vec4(0);";
    assert_eq!(run(functions, body), [22.0, -1.0, 23.0, -1.0]);
}

#[test]
fn continue_runs_the_step_and_the_test() {
    let body = "int a = 0, b = 0, c = 0, n = 0;
        for (int i = 0; i < 5; i++) { if (i == two) continue; a += i; }
        do { if (++b < 9) continue; b = 100; } while (b < 3);
        while (bool more = c < 4) { c++; if (more) continue; n++; }
        gl_FragColor = vec4(a, b, c, n);";
    assert_eq!(run("", body), [8.0, 3.0, 4.0, 0.0]);
}

#[test]
fn variables_start_as_zero_each_time() {
    let body = "vec4 v; for (int i = 0; i < 4; i++) v[i] = sum(); gl_FragColor = v + never;";
    assert_eq!(run("vec4 never; float sum() { float s; s += 1.0; return s; }", body), [1.0; 4]);
}

#[test]
fn globals_may_be_initialized_from_varyings() {
    assert_eq!(color_of("vec4 twice = 2.0 * gl_Color; void main() { gl_FragColor = twice; }"), [0.0, 2.0, 4.0, 6.0]);
}

#[test]
fn a_loop_step_may_discard() {
    let source =
        "void end() { discard; } void main() { gl_FragColor = vec4(1); for (int i = 0; i < 1; i++, end()) continue; }";
    assert_eq!(shade(&build(&[(Stage::Fragment, source)]).unwrap()), None);
}

#[test]
fn the_transform_by_the_builtin_matrix_is_fixed_functions_own() {
    let b = Builder::new(Stage::Vertex);
    b.store(Output::Position, b.fixed_position());
    let arithmetic = |program: crate::ir::Program| {
        let state = program.state();
        (state, program.exprs().filter(|expr| matches!(expr, crate::ir::Expr::Dot(..))).count())
    };
    let fixed = arithmetic(b.finish());
    for position in ["ftransform()", "gl_ModelViewProjectionMatrix * gl_Vertex"] {
        let executable = build(&[(Stage::Vertex, &format!("void main() {{ gl_Position = {position}; }}"))]).unwrap();
        assert_eq!(arithmetic(executable.vertex.unwrap()), fixed, "{position}");
    }
}

#[test]
fn builtin_structures_read_only_the_state_that_is_indexed() {
    let source = "void main() { gl_FragColor = vec4(gl_LightSource[int(gl_Color.z)].spotExponent); }";
    let program = build(&[(Stage::Fragment, source)]).unwrap().fragment.unwrap();
    let state = |var| match var {
        StateVar::Light(light, LightProperty::Attenuation) => Vec4::W * f32::from(10 * light),
        _ => panic!("{var:?} is not needed"),
    };
    let outputs = evaluate(&program, state, |_| Vec4::splat(2.0), &mut NoTextures).unwrap();
    assert_eq!(outputs[&Output::Color], Vec4::splat(20.0));
}

#[test]
fn samplers_pass_through_structures_arrays_and_parameters() {
    let source = "struct Layer { float weight; sampler2DShadow map; }; uniform Layer layers[3];
        vec4 read(Layer layer) { return shadow2DProj(layer.map, vec4(2.0, 4.0, 6.0, 2.0), 0.5); }
        void main() { gl_FragColor = read(layers[int(gl_Color.x)]); }";
    let executable = build(&[(Stage::Fragment, source)]).unwrap();
    let mut texel = |lookup: &Lookup<Vec4>| {
        let (SamplerId::Uniform(number), Lod::Bias(bias)) = (lookup.sampler, lookup.lod) else { panic!("{lookup:?}") };
        let slot = executable.samplers[usize::from(number)].slot;
        Vec4::new(slot.into(), lookup.coordinates.y, lookup.reference.unwrap().x, bias.x)
    };
    let outputs = evaluate(executable.fragment.as_ref().unwrap(), |_| Vec4::ZERO, |_| Vec4::ONE, &mut texel).unwrap();
    assert_eq!(outputs[&Output::Color], Vec4::new(3.0, 2.0, 3.0, 0.5));
}

#[test]
fn noise_has_the_range_mean_and_continuity_of_section_8_9() {
    let source = "void main() { vec4 p = gl_Color; gl_FragColor = vec4(noise1(p.x), noise1(p.xy), noise2(p)); }";
    let program = build(&[(Stage::Fragment, source)]).unwrap().fragment.unwrap();
    let noise = |at: f32| {
        let input = |_: Input| Vec4::new(1.0, 0.61, -0.43, 0.27) * at;
        evaluate(&program, |_| Vec4::ZERO, input, &mut NoTextures).unwrap()[&Output::Color]
    };
    let places = || (-150..150).map(|step| step as f32 * 0.77);
    let samples: Vec<_> = places().map(noise).collect();
    let (low, high) = samples.iter().fold((Vec4::ZERO, Vec4::ZERO), |(low, high), &v| (low.min(v), high.max(v)));
    assert!(low.cmplt(Vec4::splat(-0.6)).all() && low.min_element() > -1.0, "{low}");
    assert!(high.cmpgt(Vec4::splat(0.6)).all() && high.max_element() < 1.0, "{high}");
    assert!((samples.iter().sum::<Vec4>() / 300.0).abs_diff_eq(Vec4::ZERO, 0.1));
    assert!(places().zip(samples).take(50).all(|(at, value)| noise(at + 0.001).abs_diff_eq(value, 0.02)));
}

#[test]
fn a_divisor_may_have_a_zero_among_its_components() {
    let main = "void main() { gl_FragColor = vec4(ivec2(gl_Color.w * 2.0) / ivec2(gl_Color.z, 0), 0, 0); }";
    assert_eq!(color_of(main)[0], 3.0);
}

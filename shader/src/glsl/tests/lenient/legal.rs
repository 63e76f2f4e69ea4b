//! A legal shader means in the lenient dialect what it means in the strict one.

use crate::Stage::Fragment;
use crate::glsl::tests::{build_with, shade};
use crate::glsl::{Dialect, compile};

/// Shaders that use what the lenient dialect borrows in their own way, and the colours that the specification gives.
const OWN_MEANINGS: [(&str, &str, [f32; 4]); 7] = [
    ("float lerp(float a, float b, float t) { return a; }", "lerp(1.0, 2.0, 1.0), 0, 0, 0", [1.0, 0.0, 0.0, 0.0]),
    ("float mul(vec2 a, vec2 b) { return 5.0; }", "mul(vec2(1), vec2(1))", [5.0; 4]),
    ("struct float4 { float x; }; float4 f = float4(2.0);", "f.x", [2.0; 4]),
    (
        "float uint = 3.0, texture = 1.0, round = 2.0, half2 = 4.0;",
        "(uint) - texture, (half2) + round, 0, 0",
        [2.0, 6.0, 0.0, 0.0],
    ),
    (
        "struct flat { float x; }; flat smooth = flat(7.0); float layout(float x) { return x; }",
        "layout(smooth.x)",
        [7.0; 4],
    ),
    ("#ifdef GL_ES\n#error\n#endif\n#ifndef __GLSL_CG_DATA_TYPES\n#define half int\n#endif", "half(1.5)", [1.0; 4]),
    ("float a = 1.0; // no continuation \\\nfloat b = 2.0;", "a, b, a, b", [1.0, 2.0, 1.0, 2.0]),
];

#[track_caller]
fn assert_lenient_color(source: &str, expected: [f32; 4]) {
    let executable = build_with(Dialect::Lenient, &[(Fragment, source)], &Default::default());
    assert_eq!(shade(&executable.unwrap_or_else(|log| panic!("{log}"))), Some(expected), "{source}");
}

#[test]
fn a_shaders_own_names_keep_their_meaning_and_give_no_warning() {
    for (globals, arguments, expected) in OWN_MEANINGS {
        let source = format!("{globals}\nvoid main() {{ gl_FragColor = vec4({arguments}); }}");
        assert_eq!(compile(Fragment, &[&source], Dialect::Lenient).unwrap().log().as_str(), "");
        assert_lenient_color(&source, expected);
    }
}

#[test]
fn they_keep_it_beside_a_mistake_too() {
    for (globals, arguments, expected) in OWN_MEANINGS {
        assert_lenient_color(
            &format!("{globals}\nvoid main() {{ gl_FragColor = (vec4)vec4({arguments}); }}"),
            expected,
        );
    }
}

#[test]
fn in_a_legal_shader_the_functions_of_ints_give_floats() {
    let source = "#version 120\nvoid main() { gl_FragColor = vec4(max(1, 3) / 2, abs(-1) / 4, 0, 0); }";
    assert_lenient_color(source, [1.5, 0.25, 0.0, 0.0]);
}

//! Info logs, and the lenient dialect.

use super::{assert_refused, build, build_with, shade};
use crate::Stage::{Fragment, Vertex};
use crate::glsl::{Dialect, compile};

#[test]
fn an_error_shows_its_string_line_and_place() {
    let strings = ["#version 110\n", "void main() {\r\n    gl_FragColor = 2 * gl_Color;\r\n}"];
    let log = compile(Fragment, &strings, Dialect::Strict).unwrap_err();
    insta::assert_snapshot!(log, @r"
    error: an implicit conversion from `int` to `float` needs `#version 120`
      --> 1:2:20
      |
    2 |     gl_FragColor = 2 * gl_Color;
      |                    ^
      |
      = set AFTERGLOW_LENIENT_GLSL=1 to accept this
    ");
}

#[test]
fn an_error_in_a_macro_points_at_its_use_under_the_lines_own_number() {
    let log = compile(Vertex, &["#define BAD nothing\n#line 99 4\nfloat x = BAD;"], Dialect::Strict).unwrap_err();
    assert!(log.as_str().contains("--> 4:100:11"), "{log}");
    assert!(!log.as_str().contains(Dialect::hint()), "{log}");
}

#[test]
fn a_character_that_looks_like_a_space_is_named() {
    assert_refused(compile(Vertex, &["float\u{a0}x;"], Dialect::Strict), "\\u{a0}");
}

#[test]
fn the_lenient_dialect_accepts_exactly_the_errors_that_name_it() {
    // Each defines `X` as 2.
    let cases = [
        "float X = 1 + 1.0;",
        "int X = min(2, 3);",
        "float two() { return 2; } float X = two();",
        "float X = 2f;",
        "float X = 2.0;\n#extension GL_ARB_draw_buffers : enable",
        "#extension GL_ARB_draw_buffers : enable;\nfloat X = 2.0;",
        "#define X 2\n#version 120",
        "#ifdef A || B\n#else otherwise\n#define X 2\n#endif A",
        "const float X = gl_Color.z;",
        "float y = 2.0, X = y.x;",
        "float max(float x) { return x; } float X = max(1.0, 2.0);",
        "float X = gl_TexCoord[int(gl_Color.y)].z;",
    ];
    for case in cases {
        let source = format!("{case}\nvoid main() {{ gl_FragColor = vec4(X); }}");
        assert_refused(build(&[(Fragment, &source)]), "AFTERGLOW_LENIENT_GLSL=1");
        let executable = build_with(Dialect::Lenient, &[(Fragment, &source)], &Default::default());
        assert_eq!(shade(&executable.unwrap()), Some([2.0; 4]), "{case}");
        assert!(compile(Fragment, &[&source], Dialect::Lenient).unwrap().log().as_str().starts_with("warning"));
    }
}

#[test]
fn a_varying_that_nothing_writes_is_zero_in_the_lenient_dialect() {
    let sources = [
        (Vertex, "varying vec4 v; void main() { gl_Position = gl_Vertex; }"),
        (Fragment, "varying vec4 v; void main() { gl_FragColor = v; }"),
    ];
    assert_refused(build(&sources), "AFTERGLOW_LENIENT_GLSL=1");
    assert_eq!(shade(&build_with(Dialect::Lenient, &sources, &Default::default()).unwrap()), Some([0.0; 4]));
}

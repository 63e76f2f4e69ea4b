//! Section 3.3.

use super::{assert_refused, color_of, shade};
use crate::Stage;
use crate::glsl::{Dialect, compile, link};

#[track_caller]
fn value_after(directives: &str, expression: &str) -> f32 {
    color_of(&format!("{directives}\nvoid main() {{ gl_FragColor = vec4({expression}); }}"))[0]
}

#[test]
fn macros_expand_as_in_cpp() {
    assert_eq!(value_after("#define TWICE(x) (2 * (x))", "TWICE(TWICE(\n1 + 2))"), 12.0);
    assert_eq!(value_after("#define ADD(a, b) a + b\n#define ALIAS ADD", "ALIAS(max(1.0, 2.0), 3.0)"), 5.0);
    assert_eq!(value_after("const int A = 1, B = 10;\n#define A (B + 2)\n#define B (A + 4)", "A"), 7.0);
    assert_eq!(value_after("const int F = 3;\n#define F() 5\n#define G (1)", "F + F() * G"), 8.0);
    assert_eq!(value_after("#define X 1\n#undef X\n#define X 2 \\\n + 3", "X"), 5.0);
}

#[test]
fn conditions_use_cpp_arithmetic() {
    let conditions = [
        "1 + 2 * 3 == 7 && (1 << 4 | 3) == 0x13 && 010 == 8 && -7 / 2 == -3 && ~0 == -1",
        "defined ONE && defined(GL_ARB_texture_rectangle) && !defined NONE && NONE == 0",
        "ONE || 1 / 0",
        "HAS_ONE && __VERSION__ == 110",
    ];
    for condition in conditions {
        let directives = format!("#define ONE 1\n#define HAS_ONE defined(ONE)\n#if {condition}\n#define X 1\n#endif");
        assert_eq!(value_after(&directives, "X"), 1.0, "{condition}");
    }
}

#[test]
fn skipped_groups_may_hold_anything() {
    let directives =
        "#if 0\n'@$ 09x\n#bogus\n#if (\n#else junk\n#endif\n#elif 1\n#define X 2\n#elif 1 / 0\n#else\n#endif";
    assert_eq!(value_after(directives, "X"), 2.0);
}

#[test]
fn lines_are_counted_within_each_string() {
    let strings = ["\n\nconst int a = __LINE__;\n", "const int b = __LINE__ + 10 * __FILE__;\n#line 40 7\n", ""];
    let renumbered = "#line 40 7\nvoid main() { gl_FragColor = vec4(a, b, __LINE__, __FILE__); }";
    let shader = compile(Stage::Fragment, &[&strings[..], &[renumbered]].concat(), Dialect::Strict).unwrap();
    assert_eq!(shade(&link(&[&shader], &Default::default()).unwrap()), Some([3.0, 11.0, 41.0, 7.0]));
}

#[test]
fn text_means_the_same_however_it_was_saved() {
    let source =
        "#version 120 \n// café\n#define X 1\t\nvoid main() { gl_FragColor = vec4(X, __LINE__, 0, 0); } // end";
    for saved in [source.replace('\n', "\r\n"), source.replace('\n', "\r"), format!("\u{feff}{source}\n\n")] {
        assert_eq!(color_of(&saved), [1.0, 4.0, 0.0, 0.0], "{saved:?}");
    }
}

#[test]
fn malformed_directives_are_refused() {
    let cases = [
        ("#version 130", "the supported versions are 110 and 120"),
        ("#include <x>", "not a preprocessor directive"),
        ("#error out of  luck", "#error out of luck"),
        ("#endif", "has no `#if`"),
        ("#if 0\n#else\n#elif 1\n#endif", "cannot follow `#else`"),
        ("#if 1 % 0\n#endif", "divides by zero"),
        ("#define F(a, a) a", "two parameters called `a`"),
        ("#define F(a) a\nF(1, 2)", "takes 1 arguments, not 2"),
        ("#extension GL_none : require", "not supported"),
        ("/* open", "no closing `*/`"),
    ];
    for (source, reason) in cases {
        assert_refused(compile(Stage::Vertex, &[source], Dialect::Lenient), reason);
    }
}

#[test]
fn these_directives_are_refused_only_in_the_strict_dialect() {
    let cases = [
        ("#if 1", "has no `#endif`"),
        ("#define A 1\n#define A 2", "already defined differently"),
        ("#define GL_MINE", "reserved"),
        ("#if 2u > 3L\n#error\n#endif", "no suffix"),
        ("#undef __LINE__", "predefined"),
        ("#define QUOTE(x) #x", "no `#` operator"),
        ("#extension all : enable", "only `warn` or `disable`"),
        ("#extension GL_ARB_fragment_shader : require", "not an extension of this language"),
        ("#line 4 \"water.frag\"", "follows a complete `#line`"),
    ];
    for (source, reason) in cases {
        assert_refused(compile(Stage::Vertex, &[source], Dialect::Strict), reason);
        let shader = compile(Stage::Vertex, &[source], Dialect::Lenient).unwrap();
        assert!(shader.log().as_str().contains(reason), "{}", shader.log());
    }
}

#[test]
fn an_elif_may_be_continued() {
    assert_eq!(value_after("#if 0\n#elif 0 \\\n || 1\n#define X 1\n#else\n#define X 2\n#endif", "X"), 1.0);
}

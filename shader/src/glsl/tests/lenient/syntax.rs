//! Statements, declarations and the preprocessor.

use super::{assert_computes, assert_shades, assert_values};

#[test]
fn a_switch_falls_through_to_its_break() {
    let function = "float f(int i) {
        float sum = 0.0;
        switch (i) {
            case 0: sum += 1.0;
            case 1: sum += 2.0; break;
            default: sum += 4.0;
            case 1 + 1: { sum += 8.0; } break;
            case 7: return -1.0;
        }
        return sum;
    }";
    assert_computes(function, "c = vec4(f(n - 3), f(n - 2), f(n - 1), f(n));", [3.0, 2.0, 8.0, 12.0]);
    assert_computes(function, "c.x = f(n + 4); switch (n) { case 0: c.y = 1.0; } switch (n) {}", [-1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_continue_in_a_switch_belongs_to_the_loop() {
    let body = "for (int i = 0; i <= n; i++) {
        switch (i) {
            case 0: continue;
            case 1: switch (n) { case 3: continue; } c.w = 9.0;
            case 2: for (;;) break; c.y += 1.0; break;
        }
        c.x += 1.0;
    }";
    assert_computes("", body, [2.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_variable_of_one_case_is_in_scope_in_the_next() {
    let body = "switch (n) { case 3: float a = v.z; case 4: c.x = a; break; float b; case 5: b = 1.0; c.y = b; }";
    assert_computes("", body, [2.0, 0.0, 0.0, 0.0]);
}

#[test]
fn braces_initialize_every_kind_of_value() {
    assert_computes(
        "const float w[] = {1, 2.5, 4,};",
        "c = vec4(w[0], w[1], w[n - 1], w.length());",
        [1.0, 2.5, 4.0, 3.0],
    );
    assert_computes("", "vec4 a = {v.w, v.xy, 7}; c = a;", [3.0, 0.0, 1.0, 7.0]);
    assert_computes("", "mat2 m = {{1, 2}, {n, 4}}; c = vec4(m[1], m * vec2(1, 0));", [3.0, 4.0, 1.0, 2.0]);
    assert_computes("", "float2x2 m = {1, 2, n, 4}; c = vec4(m[1], m * vec2(1, 0));", [3.0, 4.0, 1.0, 3.0]);
    let structure = "struct S { vec2 a; int b[2]; };";
    assert_computes(
        structure,
        "S s[2] = {{v.xy, {1, 2}}, {{5, 6}, {n, 8}}}; c = vec4(s[1].a, s[1].b[0], s[0].b[1]);",
        [5.0, 6.0, 3.0, 2.0],
    );
    assert_computes(
        structure,
        "S s = {1, 2, n, 4}; vec2 p[] = {5, 6, 7, 8}; c = vec4(s.a.y, s.b[0], p[1]);",
        [2.0, 3.0, 7.0, 8.0],
    );
}

#[test]
fn arrays_may_have_several_dimensions() {
    let body = "float a[2][3] = {{1, 2, 3}, {4, 5, 6}}; a[0][n - 1] = 9.0;
        c = vec4(a[n - 2][0], a[0][2], a.length(), a[0].length());";
    assert_computes("", body, [4.0, 9.0, 2.0, 3.0]);
}

#[test]
fn qualifiers_from_elsewhere_change_nothing() {
    let globals = "precision mediump float; static const highp float k = 2.0; struct S { lowp float a; };
        inline const mediump float f(in const highp float x, uniform float y) { precision lowp int; return x * y; }
        typedef vec2 pair;";
    assert_computes(globals, "lowp vec2 p = pair(f(k, v.w), S(1.0).a); c.xy = p;", [6.0, 1.0, 0.0, 0.0]);
}

#[test]
fn reserved_words_may_be_names() {
    let body = "vec2 half = v.zw; float input = 1.0, packed = (half).x - input; c = vec4(half, input, packed);";
    assert_computes("", body, [2.0, 3.0, 1.0, 1.0]);
}

#[test]
fn a_return_need_not_match_its_function() {
    let functions = "float g = 0.0; float none() { return; } void set() { return g = v.w; }";
    assert_computes(functions, "set(); c.xy = vec2(none(), g);", [0.0, 3.0, 0.0, 0.0]);
    assert_shades("int main() { gl_FragColor = gl_Color; return 0; }", [0.0, 1.0, 2.0, 3.0]);
}

#[test]
fn numbers_take_other_languages_suffixes() {
    assert_values("1h / 2, 7u / 2u, 7L / 2, 0.25.x", [0.5, 3.0, 3.0, 0.25]);
}

#[test]
fn tokens_are_pasted_before_they_are_expanded() {
    let macros =
        "#define JOIN(a, b) a ## b\n#define EXPANDED(a, b) JOIN(a, b)\n#define THREE(a, b, e) a##b##e\n#define N 1
        const float xN = 2.0, x1 = 3.0, xy = 4.0;\n#define made 5.0";
    assert_computes(macros, "c = vec4(JOIN(x, N), EXPANDED(x, N), THREE(x, , y), JOIN(ma, de));", [2.0, 3.0, 4.0, 5.0]);
    assert_computes(macros, "c.x JOIN(+, =) JOIN(1, 2); c.y = 1.0 + JOIN(, xy) + JOIN(v, .w);", [12.0, 8.0, 0.0, 0.0]);
}

#[test]
fn a_macro_defined_again_has_its_later_body() {
    assert_computes(
        "#define A 1.0\n#define A 2.0\n#define GL_MINE 3.0",
        "c.xy = vec2(A, GL_MINE);",
        [2.0, 3.0, 0.0, 0.0],
    );
}

#[test]
fn stray_characters_are_ignored() {
    let source = "#define\u{a0}A 1.0 \\ \n + 1.0\n\u{feff}void main() {\u{a0}gl_FragColor = vec4(A); }\u{1a}\0\u{fffd}";
    assert_shades(source, [2.0; 4]);
}

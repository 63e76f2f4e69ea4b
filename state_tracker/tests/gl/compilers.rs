//! Shaders that one back end's compiler or another would refuse or get wrong, if they were handed over as they are.
//!
//! Each is drawn as the adapter's own back end needs it, and again with the lowerings of all the others. `cargo xtask
//! compilers` takes them to the real compilers.

use afterglow_state_tracker::consts::*;
use afterglow_state_tracker::objects::program::assembly::ProgramTarget;
use afterglow_state_tracker::objects::program::glsl::ShaderType::{Fragment, Vertex};

use crate::assembly::load;
use crate::fragment_ops::on_both_devices;
use crate::glsl::program;
use crate::harness::{BLACK, BLUE, Color, FULL, GREEN, Gl, RED, SIZE};
use crate::texture_sampling::set;

/// Makes s and t run from 0 to 1 across the drawable.
const ACROSS: &str = "void main() { gl_Position = gl_Vertex; gl_TexCoord[0] = gl_Vertex * 0.5 + 0.5; }";

/// A context on each device, with a texture that shows which level is read. Across the drawable that is level 1, which
/// is green. Level 0 is red, level 2 is blue, and the rest are white.
fn contexts() -> [Gl; 2] {
    on_both_devices(FULL).map(|mut gl| {
        let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
        for level in 0..=(2 * SIZE).ilog2() {
            let side = (2 * SIZE) >> level;
            let texels = vec![*colors.get(level as usize).unwrap_or(&[255; 4]); (side * side) as usize];
            gl.image(TEXTURE_2D, level as i32, RGBA, [side as i32; 2], &texels);
        }
        set(&mut gl, TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST_MIPMAP_NEAREST);
        set(&mut gl, TEXTURE_2D, TEXTURE_MAG_FILTER, NEAREST);
        gl
    })
}

/// Draws over black, and checks the pixels of one row by their x.
#[track_caller]
fn assert_row(gl: &mut Gl, expected: impl Fn(i32) -> Color) {
    gl.fill(BLACK);
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    for x in [0, 1, 2, 3, 8, 13] {
        gl.assert_pixel(x, 5, expected(x));
    }
}

/// Draws with a fragment shader whose `main` has `body`, and leaves its colour in `c`. `zero` is a uniform.
#[track_caller]
fn assert_shades(body: &str, expected: impl Fn(i32) -> Color) {
    let source = format!(
        "#version 120
         #extension GL_ARB_shader_texture_lod : enable
         uniform sampler2D image; uniform float zero;
         void cut(bool is_out) {{ if (is_out) discard; }}
         vec4 unless(bool is_skipped, vec2 st) {{ if (is_skipped) return vec4(0.0); return texture2D(image, st); }}
         void main() {{
             vec2 st = gl_TexCoord[0].st; int x = int(gl_FragCoord.x); bool is_odd = fract(gl_FragCoord.x / 2.0) > 0.5;
             vec4 c = vec4(0.0); {body} gl_FragColor = c;
         }}"
    );
    for mut gl in contexts() {
        program(&mut gl, &[(Vertex, ACROSS), (Fragment, &source)]);
        assert_row(&mut gl, &expected);
    }
}

fn green_where_even(x: i32) -> Color {
    if x % 2 == 0 { GREEN } else { BLACK }
}

#[test]
fn a_lookup_beside_a_discarded_fragment_reads_the_right_level() {
    let halves = "vec2 sum = vec2(0.0); for (float i = zero; i < 2.0; i++) { CUT; sum += st / 2.0; }";
    for body in [
        "cut(is_odd); c = texture2D(image, st + zero);".into(),
        format!("cut(is_odd); {} c = texture2D(image, sum);", halves.replace("CUT", "")),
        format!("{} c = texture2D(image, sum);", halves.replace("CUT", "cut(is_odd)")),
        "for (float i = zero; i < 2.0; i++) { c = texture2D(image, st); st += 0.25; cut(is_odd); }".into(),
    ] {
        assert_shades(&body, green_where_even);
    }
}

#[test]
fn a_lookup_after_kil_reads_the_right_level() {
    let text = "!!ARBfp1.0 TEMP odd, st; MUL odd, fragment.position.x, 0.5; FRC odd, odd; SUB odd, 0.5, odd; KIL odd;
                MUL st, fragment.position, 0.0625; TEX result.color, st, texture[0], 2D; END";
    for mut gl in contexts() {
        load(&mut gl, ProgramTarget::Fragment, text);
        assert_row(&mut gl, green_where_even);
    }
}

#[test]
fn a_loop_that_only_a_discard_ends_does_end() {
    assert_shades("c = vec4(0, 1, 0, 1); while (is_odd) { c.x += 0.25; cut(c.x > 1.0); }", green_where_even);
    assert_shades("while (true) { c += texture2D(image, st); cut(c.a > 2.0); }", |_| BLACK);
    assert_shades("while (true) { c += 1.0; cut(c.a > float(x)); }", |_| BLACK);
    let endless_if_odd = "for (float t = 0.0; t < 1.0; t += float(!is_odd)) c = texture2D(image, st + t);";
    assert_shades(&format!("cut(is_odd); {endless_if_odd}"), green_where_even);
}

#[test]
fn a_sum_is_kept_while_other_fragments_stay_in_its_loop() {
    let add = "float weight = 0.25 + i / 64.0; c += weight * texture2DLod(image, st + i, 1.0); total += weight;";
    let is_last = "i >= mod(float(x), 4.0)";
    for sum in [
        format!("for (float i = zero; ; i++) {{ {add} if ({is_last}) break; }}"),
        format!("for (float i = zero; i < 8.0; i++) {{ {add} if ({is_last}) break; }}"),
        format!("float i = zero; do {{ {add} }} while (!(i++ >= mod(float(x), 4.0)));"),
    ] {
        assert_shades(&format!("float total = 0.0; {sum} c *= 0.5 / total;"), |_| [0.0, 0.5, 0.0, 0.5]);
    }
}

#[test]
fn a_lookup_in_a_loop_reads_the_right_level() {
    // The two fragments of a pair take the same number of turns, or GL would leave the level undefined.
    let varying = "for (int i = 0; i <= x / 2; i++)";
    assert_shades(&format!("{varying} c = texture2D(image, st + float(i) / 8.0);"), |_| GREEN);
    assert_shades(&format!("{varying} c = texture2D(image, st, 1.0);"), |_| BLUE);
    assert_shades(&format!("{varying} {{ c = texture2D(image, st); st = 2.0 * gl_TexCoord[0].st; }}"), |x| {
        if x < 2 { GREEN } else { BLUE }
    });
    assert_shades(&format!("{varying} c = vec4(0.0, dFdx(st.s) * 16.0, dFdx(st.t), 1.0);"), |_| GREEN);
    assert_shades("for (float i = -3.0; i < zero; i++) c += texture2D(image, st + i) / 3.0;", |_| GREEN);
    let nest = ["i", "j", "k"].map(|n| format!("for (float {n} = -2.0; {n} < zero; {n}++) ")).concat();
    assert_shades(&format!("{nest} c += texture2D(image, st + i + j + k) / 8.0;"), |_| GREEN);
    let square = "for (float i = -2.0; i < zero; i++) for (float j = -2.0; j < zero; j++)";
    assert_shades(&format!("if (zero == 0.0) {square} c += texture2D(image, st + i + j) / 4.0;"), |_| GREEN);
    assert_shades("if (x >= 0) for (float i = -3.0; i < zero; i++) c = texture2D(image, st + i);", |_| GREEN);
    assert_shades("for (float i = -3.0; i < zero; i++) if (x >= 0) c = texture2D(image, st + i);", |_| GREEN);
    assert_shades("for (float i = -3.0; i < zero; i++) c = unless(x < 0, st + i);", |_| GREEN);
}

#[test]
fn a_parallax_search_reads_the_right_level() {
    let search = "float depth = 0.0; c = texture2D(image, st);
                  while (depth < c.g) { st += (st - 0.5) * 0.01; depth += 0.3; c = texture2D(image, st); }";
    assert_shades(search, |_| GREEN);
}

#[test]
fn level_0_can_be_named() {
    assert_shades("c = texture2DLod(image, st, 0.0);", |_| RED);
    let vertex = "uniform sampler2D image;
                  void main() { gl_Position = gl_Vertex; gl_FrontColor = texture2D(image, gl_Vertex.xy); }";
    for mut gl in contexts() {
        program(&mut gl, &[(Vertex, vertex)]);
        assert_row(&mut gl, |_| RED);
    }
}

#[test]
fn a_null_vector_is_still_null_once_normalised() {
    let text = "!!ARBfp1.0 TEMP v, scale; MOV v, program.local[0]; DP3 scale, v, v; RSQ scale, scale.x;
                MAD result.color, v, scale, {0, 1, 0, 1}; END";
    for mut gl in contexts() {
        load(&mut gl, ProgramTarget::Fragment, text);
        assert_row(&mut gl, |_| GREEN);
    }
}

#[test]
fn an_endless_loop_that_is_never_reached_does_no_harm() {
    for endless in ["for (;;)", "for (int i = 0; i >= 0; i *= 2)", "while (zero == 0.0)"] {
        assert_shades(&format!("c = vec4(0, 1, 0, 1); if (x < 0) {endless} c += st.s;"), |_| GREEN);
    }
}

#[test]
fn a_loop_can_end_a_long_chain_of_conditionals() {
    let chain = String::from_iter((0..70).map(|n| format!("if (x == {}) c.r = sin(st.s * {n}.0); else ", 100 + n)));
    assert_shades(&format!("{chain} for (float i = -2.0; i < zero; i++) c += vec4(0.0, 0.5, 0.0, 0.5);"), |_| GREEN);
}

#[test]
fn a_loops_counter_may_make_an_infinity() {
    let sum = "log(1.0 / i) + asin(1.0 / i) + acos(1.0 / i) + dFdx(1.0 / i) + pow(1.0 / i, st.s)";
    let body = format!("c = vec4(0, 1, 0, 1); for (float i = 0.0; i < 1.0; i++) if (x < 0) c.r += {sum};");
    assert_shades(&body, |_| GREEN);
}

#[test]
fn min_and_max_of_a_nan_give_the_other_operand() {
    for green in ["max(nan, one)", "max(one, nan)", "min(nan, one)", "min(one, nan)", "max(nan, 1.0)", "min(1.0, nan)"]
    {
        let body =
            format!("float nan = zero / (st.s * zero); float one = 1.0 + zero; c = vec4(0.0, {green}, 0.0, 1.0);");
        assert_shades(&body, |_| GREEN);
    }
}

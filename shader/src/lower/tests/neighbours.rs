//! Discards, loops and derivatives, on a 2×2 of fragments in the interpreter.

use glam::{Vec4, vec4};

use super::*;
use crate::interpret::Interpreter;
use crate::ir::Instruction;

const VULKAN: Compiler = Compiler::IDEAL;

/// A fragment shader whose `main` has `body`, lowered for `compiler`.
fn lowered(body: &str, compiler: Compiler) -> Program {
    let source = format!(
        "uniform sampler2D image; uniform float one;
         void cut(bool out_) {{ if (out_) discard; }}
         void main() {{ vec2 at = gl_FragCoord.xy; vec2 st = gl_TexCoord[0].st; {body} }}"
    );
    let shader = glsl::compile(Stage::Fragment, &[source], Dialect::Strict).unwrap();
    let fragment = glsl::link(&[&shader], &Default::default()).unwrap().fragment.unwrap();
    let key = key(|key| key.capabilities.compiler = compiler);
    crate::testing::linked(&fixed::pass_through(), &fragment, &key);
    stages(&fixed::pass_through(), &fragment, &key).unwrap().1
}

/// The colours of four fragments, lower left first, where s = 2x + 3y and t = 5x + 7y. Every uniform is 1.
///
/// A lookup with gradients gives those, and any other gives its coordinates.
fn quad(fragment: &Program) -> [Option<Vec4>; 4] {
    let input = |row: usize, input| {
        let x = (row % 2) as f32;
        let y = (row / 2) as f32;
        match input {
            Input::FragCoord => vec4(x + 0.5, y + 0.5, 0.0, 1.0),
            Input::Varying(Varying::Parameter(_)) => Vec4::ONE,
            _ => vec4(2.0 * x + 3.0 * y, 5.0 * x + 7.0 * y, 0.0, 2.0),
        }
    };
    let mut texture = |lookup: &Lookup<Vec4>| match lookup.lod {
        Lod::Gradients(x, y) => vec4(x.x, x.y, y.x, y.y),
        _ => lookup.coordinates,
    };
    let mut interpreter = Interpreter::new(fragment, &[Output::Data(0)]);
    interpreter.load_state(|_| Vec4::ONE);
    let mut colors = [Vec4::ZERO; 4];
    let discarded = interpreter.run(input, &mut texture, &mut colors);
    std::array::from_fn(|row| (!discarded.contains(&row)).then_some(colors[row]))
}

fn position(program: &Program, wanted: impl Fn(&Instruction) -> bool) -> Option<usize> {
    program.instructions().iter().position(wanted)
}

#[test]
fn a_discarded_fragment_still_serves_its_neighbours() {
    let sum = "float sum = 0.0; for (int i = 0; i < 3; i++) { CUT; sum += st.s; } gl_FragColor = vec4(dFdx(sum));";
    let bodies = [
        format!("if (at.x < 1.0) discard; {}", sum.replace("CUT", "")),
        format!("cut(at.x < 1.0); {}", sum.replace("CUT", "")),
        sum.replace("CUT", "if (at.x < 1.0 && i == 1) discard"),
        sum.replace("CUT", "for (float j = 0.0; j < one; j++) cut(at.x < 1.0)"),
    ];
    for body in bodies {
        for compiler in [VULKAN, Compiler::default()] {
            let right = Some(Vec4::splat(6.0));
            assert_eq!(quad(&lowered(&body, compiler)), [None, right, None, right], "{body}");
        }
    }
}

#[test]
fn a_discard_waits_for_the_last_lookup_and_no_longer() {
    let body = "cut(at.x < 1.0); vec4 texel = texture2D(image, st); gl_FragColor = sin(texel);";
    let fragment = lowered(body, VULKAN);
    let lookup = position(&fragment, Instruction::takes_derivatives).unwrap();
    let discard = position(&fragment, |it| *it == Instruction::Discard).unwrap();
    let sine = position(&fragment, |it| matches!(it, Instruction::Value(_, ir::Expr::Unary(ir::Unary::Sin, _))));
    assert!(lookup < discard && discard < sine.unwrap(), "{fragment}");
}

#[test]
fn a_discard_that_no_derivative_follows_is_left_alone_on_vulkan() {
    let body = "vec4 c = texture2D(image, st); cut(c.a < 0.5); while (c.x < one) c += 0.25; gl_FragColor = c;";
    let fragment = lowered(body, VULKAN);
    assert_eq!(fragment.locals().len(), 1, "only `c` needs a local: {fragment}");
}

/// The interpreter ends any loop in the end. So each of these loops has a lookup, and the test counts those.
#[test]
fn a_discarded_fragment_leaves_a_loop_that_would_never_end() {
    let turn = "c += texture2D(image, st + c.x)";
    let bodies = [
        format!("while (true) {{ {turn}; cut(c.x > -1.0); }}"),
        format!("while (one > 0.0) {{ cut(at.x > 0.0); {turn}; }}"),
        format!("cut(at.x > 0.0); for (float t = 0.0; t < 1.0; t -= at.x) {turn};"),
    ];
    for body in bodies {
        let fragment = lowered(&format!("vec4 c = vec4(0.0); {body} gl_FragColor = c;"), VULKAN);
        let mut lookups = 0;
        let mut count = |_: &Lookup<Vec4>| {
            lookups += 1;
            Vec4::ZERO
        };
        assert_eq!(interpret::evaluate(&fragment, |_| Vec4::ONE, |_| Vec4::ONE, &mut count), None, "{body}");
        assert!(lookups < 5000, "{lookups} lookups in {body}");
    }
}

#[test]
fn a_fragment_that_runs_on_after_its_discard_leaves_the_loop() {
    let body = "float x = at.x; while (one > 0.0) { x += 1.0; cut(x > 3.0); } gl_FragColor = vec4(x);";
    let mut fragment = lowered(body, Compiler::default());
    // As on DX12, where a discard only marks the fragment.
    fragment.rewrite(|b, instruction| (instruction != Instruction::Discard).then(|| b.emit(instruction)));
    assert_eq!(quad(&fragment), [Some(Vec4::splat(3.5)); 4]);
}

/// Each fragment takes another number of turns: 1, 2, 3 and 4.
const VARYING_LOOP: &str = "for (float i = 0.0; i < at.x + 2.0 * at.y - 1.0; i++)";

#[track_caller]
fn assert_colors(body: &str, expected: impl Fn(f32) -> Vec4) {
    let body = format!("vec4 c = vec4(0.0); {} gl_FragColor = c;", body.replace("LOOP", VARYING_LOOP));
    let fragment = lowered(&body, Compiler::default());
    assert!(!loop_derivatives::has_derivative_in_loop(&fragment), "{fragment}");
    assert_eq!(quad(&fragment), [1.0, 2.0, 3.0, 4.0].map(|turns| Some(expected(turns))), "{fragment}");
}

#[test]
fn a_lookup_in_a_varying_loop_gets_the_gradients_of_its_coordinates() {
    let gradients = vec4(2.0, 5.0, 3.0, 7.0);
    assert_colors("LOOP c += texture2D(image, st + i);", |turns| gradients * turns);
    assert_colors("LOOP { st *= 2.0; c = texture2D(image, st); }", |turns| gradients * turns.exp2());
    assert_colors("LOOP c = texture2D(image, st, i);", |turns| gradients * (turns - 1.0).exp2());
    assert_colors("LOOP c = texture2DProj(image, gl_TexCoord[0]);", |_| gradients / 2.0);
    assert_colors("vec2 kept[4]; LOOP { kept[int(i)] = st.ts; c = texture2D(image, kept[int(i * one)]); }", |_| {
        vec4(5.0, 2.0, 7.0, 3.0)
    });
    // The first lookup gives its coordinates, so the second reads at 3st.
    assert_colors("st = texture2D(image, 3.0 * st).xy; LOOP c = texture2D(image, st + i);", |_| gradients * 3.0);
}

#[test]
fn a_derivative_in_a_varying_loop_follows_the_fragments_own_path() {
    assert_colors("LOOP { c.zw += st; c.xy = vec2(dFdx(c.z), dFdy(c.w)); } c.zw = vec2(0.0);", |turns| {
        vec4(2.0, 7.0, 0.0, 0.0) * turns
    });
}

#[test]
fn a_loop_up_to_a_uniform_keeps_its_lookup_and_its_uniform() {
    let body = "vec4 c = vec4(0.0); for (float i = 0.0; i < one; i++) c += texture2D(image, st + i); gl_FragColor = c;";
    let fragment = lowered(body, Compiler::default());
    assert!(loop_derivatives::has_derivative_in_loop(&fragment), "{fragment}");
    assert_eq!(fragment.inputs(), [Input::Varying(Varying::TexCoord(0))]);
}

#[test]
fn vulkan_keeps_its_lookups_in_varying_loops() {
    let body = format!("vec4 c = vec4(0.0); {VARYING_LOOP} c += texture2D(image, st + i); gl_FragColor = c;");
    assert!(loop_derivatives::has_derivative_in_loop(&lowered(&body, VULKAN)));
}

#[test]
fn a_deep_chain_of_conditionals_is_flattened_and_still_chooses() {
    // The four fragments take the links 3, 28, 53 and none.
    let link =
        |n| format!("if (chosen == {n}) {{ for (float i = 0.0; i < one; i++) c += {n}.0; cut(chosen == 28); }} else ");
    let chain = String::from_iter((0..75).map(link));
    let body = format!(
        "int chosen = 3 + 25 * int(at.x) + 50 * int(at.y); vec4 c = vec4(0.5); {chain} c = -c; gl_FragColor = c;"
    );
    assert!(nesting::deepest_level(&lowered(&body, VULKAN)) > 75);
    let fragment = lowered(&body, Compiler::default());
    assert!(nesting::deepest_level(&fragment) < 20);
    assert_eq!(quad(&fragment), [Some(3.5), None, Some(53.5), Some(-0.5)].map(|gray| gray.map(Vec4::splat)));
}

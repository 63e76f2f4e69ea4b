//! Each instruction's results, worked out from its pseudocode in the specifications.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, PI, SQRT_2};

use glam::{Vec4, vec4};

use crate::Stage::{Fragment, Vertex};
use crate::assembly::{Assembly, Opcode, header};
use crate::interpret::evaluate;
use crate::ir::{Lod, Lookup, Output};
use crate::testing::assert_links;
use crate::{SamplerId, SamplerTarget, Stage, StateVar, Varying};

const NAN: f32 = f32::NAN;
const A: [f32; 4] = [1.5, -2.25, 3.0, -4.0];
const B: [f32; 4] = [2.0, 4.0, 3.0, -8.0];
const C: [f32; 4] = [10.0, 20.0, 30.0, 40.0];
/// The value of every attribute.
const INPUT: Vec4 = vec4(5.0, 6.0, 7.0, 8.0);

/// A program in which `a`, `b` and `c` are the first environment parameters, and `t` and `u` are temporaries.
fn parse(stage: Stage, options: &str, body: &str) -> Assembly {
    let names = "PARAM a = program.env[0]; PARAM b = program.env[1]; PARAM c = program.env[2]; TEMP t, u;";
    Assembly::parse(stage, format!("{} {options} {names} {body} END", header(stage)).as_bytes()).expect(body)
}

fn run(assembly: &Assembly, env: &[[f32; 4]], lookups: &mut Vec<Lookup<Vec4>>) -> Option<BTreeMap<Output, Vec4>> {
    let program = assembly.translate();
    assert_links(&program);
    let state = |state| match state {
        StateVar::Env(_, index) => Vec4::from(env[usize::from(index)]),
        other => panic!("the program reads {other:?}"),
    };
    let mut sample = |lookup: &Lookup<Vec4>| {
        lookups.push(*lookup);
        Vec4::from(C)
    };
    evaluate(&program, state, |_| INPUT, &mut sample)
}

fn outputs(stage: Stage, body: &str, env: &[[f32; 4]]) -> Option<BTreeMap<Output, Vec4>> {
    run(&parse(stage, "", body), env, &mut Vec::new())
}

/// Checks what `body` leaves in `t`. A NaN in `expected` stands for a component that is undefined.
#[track_caller]
fn check(stage: Stage, body: &str, env: &[[f32; 4]], expected: [f32; 4]) {
    let outputs = outputs(stage, &format!("{body}; MOV result.color, t;"), env).unwrap();
    let actual = outputs.into_values().next().unwrap().to_array();
    let close = |(actual, expected): (f32, f32)| {
        expected.is_nan() || actual == expected || (actual - expected).abs() <= 1e-6 * expected.abs().max(1.0)
    };
    assert!(actual.into_iter().zip(expected).all(close), "{stage:?} {body} gave {actual:?}, not {expected:?}");
}

#[test]
fn every_arithmetic_instruction() {
    /// An instruction, the environment parameters and the result.
    type Case<'a> = (&'a str, &'a [[f32; 4]], [f32; 4]);
    let cases: &[Case] = &[
        ("ABS t, a", &[A], [1.5, 2.25, 3.0, 4.0]),
        ("ADD t, a, b", &[A, B], [3.5, 1.75, 6.0, -12.0]),
        ("CMP t, a, b, c", &[[-1.0, 0.0, -0.0, 2.0], B, C], [2.0, 20.0, 30.0, 40.0]),
        ("COS t, a.y", &[[0.0, FRAC_PI_3 + 2.0 * PI, 0.0, 0.0]], [0.5; 4]),
        ("DP3 t, a, b", &[A, B], [3.0; 4]),
        ("DP4 t, a, b", &[A, B], [35.0; 4]),
        ("DPH t, a, b", &[A, B], [-5.0; 4]),
        ("DST t, a, b", &[[NAN, 16.0, 16.0, NAN], [NAN, 0.25, NAN, 0.25]], [1.0, 4.0, 16.0, 0.25]),
        ("EX2 t, a.w", &[A], [0.0625; 4]),
        ("EXP t, a.x", &[A], [2.0, 0.5, 2.0 * SQRT_2, 1.0]),
        ("EXP t, -a.x", &[A], [0.25, 0.5, 0.25 * SQRT_2, 1.0]),
        ("FLR t, a", &[A], [1.0, -3.0, 3.0, -4.0]),
        ("FRC t, a", &[A], [0.5, 0.75, 0.0, 0.0]),
        ("LG2 t, -a.w", &[A], [2.0; 4]),
        ("LIT t, a", &[[0.5, 0.25, NAN, 2.0]], [1.0, 0.5, 0.0625, 1.0]),
        ("LIT t, a", &[[-0.5, 0.25, 0.0, 2.0]], [1.0, 0.0, 0.0, 1.0]),
        ("LIT t, a", &[[0.0, 0.25, 0.0, 2.0]], [1.0, 0.0, 0.0, 1.0]),
        ("LIT t, a", &[[0.5, -0.25, 0.0, 2.0]], [1.0, 0.5, 0.0, 1.0]),
        ("LIT t, a", &[[0.5, 0.0, 0.0, 0.0]], [1.0, 0.5, 1.0, 1.0]),
        ("LIT t, a", &[[0.5, SQRT_2, 0.0, 1000.0]], [1.0, 0.5, SQRT_2.powf(128.0), 1.0]),
        ("LIT t, a", &[[0.5, 0.75, 0.0, -1000.0]], [1.0, 0.5, 0.75f32.powf(-128.0), 1.0]),
        ("LOG t, a.x", &[[-8.0 * SQRT_2; 4]], [3.0, SQRT_2, 3.5, 1.0]),
        ("LOG t, a.x", &[[0.25; 4]], [-2.0, 1.0, -2.0, 1.0]),
        ("LRP t, a, b, c", &[[0.0, 1.0, 0.5, 2.0], B, C], [10.0, 4.0, 16.5, -56.0]),
        ("MAD t, a, b, c", &[A, B, C], [13.0, 11.0, 39.0, 72.0]),
        ("MAX t, a, b", &[A, B], [2.0, 4.0, 3.0, -4.0]),
        ("MIN t, a, b", &[A, B], [1.5, -2.25, 3.0, -8.0]),
        ("MOV t, -a.wzxx", &[A], [4.0, -3.0, -1.5, -1.5]),
        ("MUL t, a, b", &[A, B], [3.0, -9.0, 9.0, 32.0]),
        ("POW t, b.y, a.x", &[A, B], [8.0; 4]),
        ("POW t, a.x, a.x", &[[0.0; 4]], [1.0; 4]),
        ("RCP t, a.w", &[A], [-0.25; 4]),
        ("RCP t, a.x", &[[0.0; 4]], [f32::INFINITY; 4]),
        ("RSQ t, a.w", &[A], [0.5; 4]),
        ("SCS t, a.x", &[[-FRAC_PI_2; 4]], [0.0, -1.0, NAN, NAN]),
        ("SGE t, a, b", &[A, B], [0.0, 0.0, 1.0, 1.0]),
        ("SIN t, a.x", &[[FRAC_PI_3 / 2.0; 4]], [0.5; 4]),
        ("SLT t, a, b", &[A, B], [1.0, 1.0, 0.0, 0.0]),
        ("SUB t, a, b", &[A, B], [-0.5, -6.25, 0.0, 4.0]),
        ("SWZ t, a, -1, -w, 0, +y", &[A], [-1.0, 4.0, 0.0, -2.25]),
        ("XPD t, a, b", &[A, B], [-18.75, 1.5, 10.5, NAN]),
    ];
    for &opcode in Opcode::ALL.iter().filter(|opcode| !opcode.is_texture_instruction() && **opcode != Opcode::Arl) {
        for stage in [Vertex, Fragment].into_iter().filter(|&stage| opcode.is_in(stage)) {
            let own: Vec<_> = cases.iter().filter(|case| case.0.starts_with(opcode.name())).collect();
            assert!(!own.is_empty(), "{opcode:?} has no case");
            own.into_iter().for_each(|&(instruction, env, expected)| check(stage, instruction, env, expected));
        }
    }
}

#[test]
fn saturation_and_masks() {
    check(Fragment, "MOV t, c; MUL_SAT t.rga, a, 0.5", &[A, B, C], [0.75, 0.0, 30.0, 0.0]);
    check(Fragment, "MOV_SAT t, a", &[[NAN, 2.0, -0.0, 0.25]], [0.0, 1.0, 0.0, 0.25]);
    check(Vertex, "MOV t, c; DP3 t.yw, a, b", &[A, B, C], [10.0, 3.0, 30.0, 3.0]);
}

#[test]
fn a_destination_may_be_a_source() {
    check(Vertex, "MOV t, a; MOV t, t.wzyx", &[A], [-4.0, 3.0, -2.25, 1.5]);
    check(Vertex, "MOV t, a; XPD t.xyz, t, b", &[A, B], [-18.75, 1.5, 10.5, -4.0]);
    check(Fragment, "MOV t, a; LIT t, t", &[[0.5, 0.25, 0.0, 2.0]], [1.0, 0.5, 0.0625, 1.0]);
}

#[test]
fn zero_times_infinity_is_zero() {
    for product in ["MUL t, a, u.x", "MAD t, u.x, a, a", "DP3 t, u, a", "ADD u, u, 1; DPH t, a, -u", "LRP t, a, u.x, a"]
    {
        let body = format!("MOV u.w, -1; DP3 u.x, a, a; RSQ u.xyz, u.x; {product}");
        check(Fragment, &body, &[[0.0; 4]], [0.0; 4]);
    }
    check(
        Vertex,
        "RCP u, a.x; MUL t, u, b",
        &[[0.0; 4], [1.0, 0.0, -1.0, -0.0]],
        [f32::INFINITY, 0.0, -f32::INFINITY, 0.0],
    );
    check(Vertex, "MUL u, 1e30, 1e30; MUL t, u, 0", &[], [0.0; 4]);
}

#[test]
fn the_address_register_floors() {
    let body = "ADDRESS i; PARAM table[] = { 100, program.env[1..2], 103 }; ARL i.x, a.x; MOV t, table[i.x + 2]";
    for (address, expected) in [(-1.5, [100.0; 4]), (-0.25, B), (0.99, C), (1.0, [103.0; 4])] {
        check(Vertex, body, &[[address; 4], B, C], expected);
    }
}

#[test]
fn kil_needs_a_negative_component() {
    let kept = |operand: &str, a| outputs(Fragment, &format!("KIL {operand};"), &[a]).is_some();
    assert!(kept("a", [0.0, -0.0, NAN, 1.0]));
    assert!(!kept("a", [1.0, 1.0, 1.0, -1e-30]));
    assert!(kept("a.xzzx", A));
    assert!(!kept("-a.x", A));
}

#[test]
fn short_attributes_are_filled_out() {
    check(Vertex, "MOV t, vertex.normal", &[], [5.0, 6.0, 7.0, 1.0]);
    check(Vertex, "MOV t, vertex.fogcoord", &[], [5.0, 0.0, 0.0, 1.0]);
    check(Fragment, "MOV t, fragment.fogcoord", &[], [5.0, 0.0, 0.0, 1.0]);
}

#[test]
fn scalar_results_take_one_channel() {
    let vertex = "MOV result.fogcoord, a; MOV result.pointsize, b; MOV result.texcoord[3].xy, c;";
    let vertex = outputs(Vertex, vertex, &[A, B, C]).unwrap();
    assert_eq!((vertex[&Output::Varying(Varying::Fog)].x, vertex[&Output::PointSize].x), (1.5, 2.0));
    assert_eq!(vertex[&Output::Varying(Varying::TexCoord(3))], vec4(10.0, 20.0, 0.0, 1.0));

    assert_eq!(outputs(Fragment, "MUL result.depth, a, 0.25;", &[A]).unwrap()[&Output::Depth].x, 0.75);
    assert!(outputs(Fragment, "MOV result.depth.xyw, a;", &[A]).unwrap().is_empty());
}

#[test]
fn only_the_option_separates_draw_buffers() {
    let written = |options| {
        let outputs = run(&parse(Fragment, options, "MOV result.color, a;"), &[A], &mut Vec::new());
        outputs.unwrap().into_keys().collect::<Vec<_>>()
    };
    assert_eq!(written(""), [Output::Color]);
    assert_eq!(written("OPTION ATI_draw_buffers;"), [Output::Data(0)]);
}

fn only_lookup(assembly: &Assembly) -> Lookup<Vec4> {
    let mut lookups = Vec::new();
    assert_eq!(run(assembly, &[A, B, C], &mut lookups).unwrap()[&Output::Color], Vec4::from(C));
    lookups[0]
}

#[test]
fn lookups_take_their_operands_from_one_vector() {
    let lookup = |body| only_lookup(&parse(Fragment, "OPTION ARB_fragment_program_shadow;", body));

    let plain = lookup("TEX result.color, b, texture[15], CUBE;");
    assert_eq!((plain.sampler, plain.target, plain.lod), (SamplerId::Unit(15), SamplerTarget::Cube, Lod::Implicit));
    assert_eq!(plain.coordinates.truncate().to_array(), [2.0, 4.0, 3.0]);

    assert!(matches!(lookup("TXB result.color, b, texture, 2D;").lod, Lod::Bias(bias) if bias.x == -8.0));

    let shadow = lookup("TXP result.color, b, texture, SHADOW1D;");
    let divisor = shadow.projector.map_or(1.0, |projector| projector.x);
    assert_eq!((shadow.coordinates.x / divisor, shadow.reference.unwrap().x / divisor), (-0.25, -0.375));
}

/// No text spells these, so each takes the place of a `MAD` or a `TEX` in the instruction list.
#[test]
fn lookups_of_nvidias_options_carry_their_level_of_detail() {
    let with = |instruction| parse(Fragment, "OPTION NV_fragment_program2;", instruction);
    let level = only_lookup(&with("TXL result.color, a, texture, 2D;")).lod;
    assert!(matches!(level, Lod::Level(level) if level.x == -4.0));
    let gradients = only_lookup(&with("TXD result.color, a, b, c, texture, 2D;")).lod;
    assert!(matches!(gradients, Lod::Gradients(x, y) if (x.y, y.y) == (4.0, 20.0)));
}

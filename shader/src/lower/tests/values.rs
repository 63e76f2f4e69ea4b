//! What lowered programs compute, on the interpreter.

use glam::{Vec4, vec4};

use super::*;
use crate::interpret::{Textures, evaluate};

/// The colour of a fragment whose every input is `input`, after all of lowering.
fn color(
    fragment: &Program,
    key: &LinkKey,
    input: Vec4,
    state: impl FnMut(StateVar) -> Vec4,
    textures: &mut impl Textures,
) -> Option<Vec4> {
    let (_, fragment) = stages(&fixed::pass_through(), fragment, key).unwrap();
    Some(evaluate(&fragment, state, |_| input, textures)?[&Output::Data(0)])
}

#[test]
fn logic_ops_follow_table_4_3() {
    use LogicOp::*;
    let ops = [
        Clear,
        And,
        AndReverse,
        Copy,
        AndInverted,
        Noop,
        Xor,
        Or,
        Nor,
        Equiv,
        Invert,
        OrReverse,
        CopyInverted,
        OrInverted,
        Nand,
        Set,
    ];
    // With s = 0011 and d = 0101, an op's result is its number in GL's order.
    let (source, destination) = (Vec4::splat(3.0 / 15.0), Vec4::splat(5.0 / 15.0));
    for (number, op) in (0_u8..).zip(ops) {
        let key = key(|key| key.logic_op = Some(op));
        let result = color(&colored(), &key, source, |_| Vec4::ZERO, &mut |_: &Lookup<Vec4>| destination);
        assert_eq!(result, Some(Vec4::splat(f32::from(number) / 15.0)), "{op:?}");
    }
}

/// A 1D texture with two levels, and a border of 1.
const LEVELS: [&[f32]; 2] = [&[0.1, 0.2, 0.3, 0.4], &[0.6, 0.8]];

/// Red at `s` and an explicit level, through a model of a GPU sampler that clamps to the edge. r is 0.25.
fn red(sampler_key: SamplerKey, s: f32, level: f32) -> f32 {
    let fragment = textured(SamplerTarget::D1, |lookup, strq| {
        (lookup.lod, lookup.reference) = (Lod::Level(strq.y()), Some(strq.z()));
    });
    let state = |var| match var {
        StateVar::SamplerSize(_) => vec4(4.0, 1.0, 1.0, 1.0),
        StateVar::SamplerLod(_) => vec4(0.0, -1000.0, 1000.0, 0.0),
        _ => Vec4::ONE,
    };
    let linear = sampler_key.depth.is_none() && sampler_key.filters.mag == Filter::Linear;
    let mut gpu = |lookup: &Lookup<Vec4>| {
        let Lod::Level(level) = lookup.lod else { panic!("the level is explicit") };
        let texels = LEVELS[(level.x.round() as usize).min(1)];
        let texel = |i: f32| texels[(i.floor() as usize).min(texels.len() - 1)];
        let u = lookup.coordinates.x * texels.len() as f32;
        let weight = (u - 0.5).rem_euclid(1.0);
        Vec4::splat(if linear { texel(u - 0.5) * (1.0 - weight) + texel(u + 0.5) * weight } else { texel(u) })
    };
    color(&fragment, &sampler(sampler_key), vec4(s, level, 0.25, 1.0), state, &mut gpu).unwrap().x
}

#[track_caller]
fn assert_reds(key: SamplerKey, level: f32, expected: &[(f32, f32)]) {
    for &(s, expected) in expected {
        let actual = red(key, s, level);
        assert!((actual - expected).abs() < 1e-5, "at s = {s}: {actual}, not {expected}");
    }
}

#[test]
fn gl_clamp_reads_half_the_border_at_the_edge_and_beyond() {
    let key = SamplerKey { clamp: [true; 3], border: [true; 3], filters: LINEAR, ..Default::default() };
    assert_reds(key, 0.0, &[(-3.0, 0.55), (0.0, 0.55), (0.0625, 0.325), (0.125, 0.1), (0.5, 0.25), (2.0, 0.7)]);
    assert_reds(SamplerKey { filters: Filters::default(), ..key }, 0.0, &[(-3.0, 0.1), (1.0, 0.4)]);
}

#[test]
fn a_border_is_half_a_texel_of_the_chosen_level_away() {
    let filters = Filters { mipmap: Some(Filter::Nearest), ..LINEAR };
    let key = SamplerKey { border: [true; 3], filters, ..Default::default() };
    assert_reds(key, 0.0, &[(-0.125, 1.0), (0.0, 0.55), (0.125, 0.1)]);
    assert_reds(key, 1.0, &[(-0.25, 1.0), (-0.125, 0.9), (0.125, 0.7), (0.25, 0.6)]);
    assert_reds(SamplerKey { filters: Filters::default(), ..key }, 0.0, &[(-0.01, 1.0), (0.0, 0.1), (1.0, 1.0)]);
}

#[test]
fn depth_is_filtered_within_and_between_levels() {
    let depth = Some(DepthKey { mode: DepthMode::Luminance, compare: None });
    let key = SamplerKey { depth, filters: Filters { mipmap: Some(Filter::Linear), ..LINEAR }, ..Default::default() };
    assert_reds(key, 0.0, &[(0.125, 0.1), (0.3125, 0.175)]);
    assert_reds(key, 0.5, &[(0.5, (0.25 + 0.7) / 2.0)]);
}

#[test]
fn comparisons_are_made_before_filtering() {
    let filters = Filters { mipmap: Some(Filter::Nearest), ..LINEAR };
    let key =
        |compare| SamplerKey { depth: Some(DepthKey { mode: DepthMode::Red, compare }), filters, ..Default::default() };
    // A quarter of the way from the texel 0.2 to the texel 0.3.
    assert_reds(key(Some(CompareFunction::LessEqual)), 0.0, &[(0.4375, 0.25)]);
    assert_reds(key(Some(CompareFunction::Greater)), 0.0, &[(0.4375, 0.75)]);
    assert_reds(key(Some(CompareFunction::Less)), 1.0, &[(0.4375, 1.0)]);
}

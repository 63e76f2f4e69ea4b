use glam::{Vec4, vec4};

use super::*;
use crate::interpret::evaluate;
use crate::ir::{Input, Lookup, Output};
use crate::testing::assert_links;
use crate::{SamplerTarget, Varying};

const PRIMARY: Vec4 = vec4(0.25, 0.5, 0.75, 1.0);
const SECONDARY: Vec4 = vec4(0.5, 0.25, 0.125, 0.0);
const GLOBAL_CONSTANT: Vec4 = vec4(0.75, 0.5, 0.25, 0.125);
const COORDINATES: Vec4 = vec4(0.25, 0.5, 0.75, 2.0);
const RGB: [bool; 3] = [true; 3];

fn register(index: u32) -> Register {
    Register::new(index).unwrap()
}

fn constant(index: u32) -> Source {
    Source::Constant(Constant::new(index).unwrap())
}

fn instruction(op: Op, destination: u32, sources: &[Source]) -> Arithmetic {
    let arguments = sources.iter().map(|&source| Argument { source, replicate: None, modifiers: Modifiers::empty() });
    Arithmetic { op, destination: register(destination), scale: 1.0, saturate: false, arguments: arguments.collect() }
}

fn route(destination: u32, sample: bool, coordinates: Coordinates, swizzle: Swizzle) -> Route {
    Route { destination: register(destination), sample, coordinates, swizzle }
}

fn set(index: u32) -> Coordinates {
    Coordinates::Texture(Numbered::new(index).unwrap())
}

/// The shader's colour, where unit 0 has a 3D texture whose texels are their coordinates, reversed.
fn color(define: impl FnOnce(&mut Definition) -> Result<(), Error>) -> Vec4 {
    let mut definition = Definition::default();
    define(&mut definition).unwrap();
    let program = definition.finish().unwrap().translate(&[Some(SamplerTarget::D3), None, None, None, None, None]);
    assert_links(&program);
    let input = |input| match input {
        Input::Varying(Varying::Color) => PRIMARY,
        Input::Varying(Varying::SecondaryColor) => SECONDARY,
        _ => COORDINATES,
    };
    let mut sample = |Lookup { coordinates, .. }: &Lookup<Vec4>| vec4(coordinates.z, coordinates.y, coordinates.x, 1.0);
    evaluate(&program, |_| GLOBAL_CONSTANT, input, &mut sample).unwrap()[&Output::Color]
}

#[test]
fn every_operation() {
    let sources = [Source::Primary, constant(0), Source::Secondary];
    for (op, expected) in [
        (Op::Mov, [0.25, 0.5, 0.75]),
        (Op::Add, [1.0, 1.0, 1.0]),
        (Op::Sub, [0.0, 0.0, 0.5]),
        (Op::Mul, [0.1875, 0.25, 0.1875]),
        (Op::Mad, [0.6875, 0.5, 0.3125]),
        (Op::Lerp, [0.5625, 0.375, 0.21875]),
        (Op::Cnd, [0.75, 0.5, 0.25]),
        (Op::Cnd0, [0.25, 0.5, 0.75]),
        (Op::Dot2Add, [0.5625; 3]),
        (Op::Dot3, [0.625; 3]),
        (Op::Dot4, [0.75; 3]),
    ] {
        let actual = color(|shader| shader.color(instruction(op, 0, &sources[..op.arguments()]), RGB));
        assert_eq!(actual.truncate().to_array(), expected, "{op:?}");
    }
}

#[test]
fn modifiers_apply_in_order() {
    let mut modified = Arithmetic { scale: 0.5, ..instruction(Op::Mov, 0, &[Source::Primary]) };
    modified.arguments[0] =
        Argument { source: Source::Primary, replicate: Some(Channel::Blue), modifiers: Modifiers::all() };
    // -(2 × ((1 - 0.75) - 0.5)) / 2
    assert_eq!(color(|shader| shader.color(modified, [true, false, true])), vec4(0.25, 0.0, 0.25, 0.0));
}

#[test]
fn a_pair_runs_at_once() {
    let actual = color(|shader| {
        shader.color(instruction(Op::Mov, 0, &[Source::Primary]), RGB)?;
        shader.color(instruction(Op::Mov, 0, &[Source::One]), RGB)?;
        let mut alpha = instruction(Op::Mov, 0, &[Source::Register(register(0))]);
        alpha.arguments[0].replicate = Some(Channel::Green);
        shader.alpha(alpha)
    });
    assert_eq!(actual, vec4(1.0, 1.0, 1.0, 0.5));
}

#[test]
fn an_alpha_dot_product_is_the_colours() {
    let actual = color(|shader| {
        shader.color(instruction(Op::Dot3, 1, &[Source::Primary, constant(0)]), RGB)?;
        shader.alpha(instruction(Op::Dot3, 0, &[Source::Zero, Source::Zero]))
    });
    assert_eq!(actual.w, 0.625);
}

#[test]
fn a_shaders_own_constant_hides_the_contexts() {
    let actual = color(|shader| {
        shader.set_constant(Constant::new(7).unwrap(), [0.125; 4]);
        shader.color(instruction(Op::Add, 0, &[constant(6), constant(7)]), RGB)
    });
    assert_eq!(actual, vec4(0.875, 0.625, 0.375, 0.0));
}

#[test]
fn the_second_pass_reads_dependently() {
    let actual = color(|shader| {
        shader.route(route(1, false, set(7), Swizzle::StqDq))?;
        shader.color(instruction(Op::Mov, 2, &[Source::Zero]), RGB)?;
        shader.route(route(1, false, set(0), Swizzle::Str))?;
        shader.route(route(0, true, Coordinates::Register(register(1)), Swizzle::Str))
    });
    assert_eq!(actual, vec4(0.5, 0.25, 0.125, 1.0));
}

#[test]
fn the_rules_refuse_instructions() {
    let mov = || instruction(Op::Mov, 0, &[Source::Primary]);
    let from_register = |swizzle| route(1, false, Coordinates::Register(register(0)), swizzle);
    let mut shader = Definition::default();
    assert_eq!(shader.clone().finish().err(), Some(Error::Empty));
    assert_eq!(shader.route(from_register(Swizzle::Str)), Err(Error::RegisterInFirstPass));
    shader.route(route(0, true, set(0), Swizzle::Str)).unwrap();
    assert_eq!(shader.route(route(0, true, set(1), Swizzle::Str)), Err(Error::RegisterRoutedTwice));
    assert_eq!(shader.route(route(1, true, set(0), Swizzle::Stq)), Err(Error::BothRAndQ));
    assert_eq!(shader.alpha(instruction(Op::Mov, 0, &[Source::Secondary])), Err(Error::SecondaryAlpha));
    assert_eq!(shader.alpha(instruction(Op::Dot3, 0, &[Source::One; 2])), Err(Error::LoneAlphaDot));
    assert_eq!(shader.color(instruction(Op::Mad, 0, &[0, 1, 2].map(constant)), RGB), Err(Error::ThreeConstants));
    shader.color(instruction(Op::Dot4, 0, &[Source::One; 2]), RGB).unwrap();
    assert_eq!(shader.alpha(mov()), Err(Error::AlphaAfterDot4));
    (1..PAIRS_PER_PASS).for_each(|_| shader.color(mov(), RGB).and(shader.alpha(mov())).unwrap());
    assert_eq!(shader.alpha(mov()), Err(Error::TooManyPairs));
    assert_eq!(shader.route(from_register(Swizzle::StqDq)), Err(Error::RegisterHasNoQ));
    shader.route(from_register(Swizzle::StrDr)).and(shader.alpha(mov())).unwrap();
    assert_eq!(shader.route(from_register(Swizzle::Str)), Err(Error::TooManyPasses));
    assert_eq!(shader.finish().err(), Some(Error::ColorInFirstPass));
}

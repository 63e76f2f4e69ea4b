use glam::{Vec4, vec4};

use super::{Interpreter, NoTextures, evaluate};
use crate::ir::{Input, Lookup, Output, Place, Program, Type, Unary};
use crate::{Attribute, Builder, Matrix, SamplerId, SamplerTarget, Stage, StateVar, Value, Varying};

/// A program whose one result is made from the x of its one input.
fn program(stage: Stage, body: impl for<'b> FnOnce(&'b Builder, Value<'b>) -> Value<'b>) -> Program {
    let b = Builder::new(stage);
    let (input, output) = match stage {
        Stage::Vertex => (Input::Attribute(Attribute::Position), Output::Position),
        Stage::Fragment => (Input::Varying(Varying::Color), Output::Color),
    };
    b.store(output, body(&b, b.load(input).x()));
    let program = b.finish();
    program.validate().unwrap();
    program
}

/// The result for each input, or `None` where it is discarded. `program.env[n]` is 10n.
fn results(program: &Program, inputs: &[f32]) -> Vec<Option<f32>> {
    let mut interpreter = Interpreter::new(program, &program.outputs());
    interpreter.load_state(|var| match var {
        StateVar::Env(_, n) => Vec4::splat(f32::from(n) * 10.0),
        _ => panic!("{var:?} is not read"),
    });
    let mut rows = vec![Vec4::NAN; inputs.len()];
    let discarded = interpreter.run(|row, _| Vec4::splat(inputs[row]), &mut NoTextures, &mut rows);
    rows.iter().enumerate().map(|(row, result)| (!discarded.contains(&row)).then_some(result.x)).collect()
}

#[test]
fn each_lane_takes_its_own_branch() {
    let program = program(Stage::Vertex, |b, x| {
        let result = b.local(Type::FLOAT);
        b.begin_if(x.less(0.0));
        b.store(result, -x);
        b.begin_else();
        b.when(x.greater(2.0), || b.store(result, x * x));
        b.end();
        b.load(result)
    });
    assert_eq!(results(&program, &[-1.0, 3.0, 1.0, -5.0, 2.0, 4.0]), [1.0, 9.0, 0.0, 5.0, 0.0, 16.0].map(Some));
}

#[test]
fn each_lane_breaks_and_continues_by_itself() {
    // The sum of the integers below x, but for 2.
    let program = program(Stage::Vertex, |b, x| {
        let (i, sum) = (b.local(Type::FLOAT), b.local(Type::FLOAT));
        b.begin_loop();
        let turn = b.load(i);
        b.store(i, turn + 1.0);
        b.when(turn.greater_equal(x), || b.break_loop());
        b.when(turn.equal(2.0), || b.continue_loop());
        b.store(sum, b.load(sum) + turn);
        b.end();
        b.load(sum)
    });
    assert_eq!(results(&program, &[0.0, 5.0, 3.0, 2.0, 11.0]), [0.0, 8.0, 1.0, 1.0, 53.0].map(Some));
}

#[test]
fn an_endless_loop_ends() {
    let program = program(Stage::Vertex, |b, x| {
        b.begin_loop();
        b.end();
        x
    });
    assert_eq!(results(&program, &[7.0; 10_000]), [Some(7.0); 10_000]);
}

#[test]
fn an_index_is_clamped() {
    let program = program(Stage::Vertex, |b, x| {
        let table =
            b.table([StateVar::Env(Stage::Vertex, 1), StateVar::literal([5.0; 4]), StateVar::Env(Stage::Vertex, 3)]);
        let array = b.array(Type::FLOAT, 2);
        b.store(Place::Element(array, x.to_int().id()), b.load(Place::Table(table, x.to_int().id())).x());
        b.load(Place::Element(array, b.literal(0).id())) - b.load(Place::Element(array, b.literal(1).id()))
    });
    assert_eq!(results(&program, &[-9.0, 0.0, 1.0, 2.0, 1e9]), [10.0, 10.0, -5.0, -30.0, -30.0].map(Some));
}

#[test]
fn fragments_are_discarded_one_by_one() {
    let program = program(Stage::Fragment, |b, x| {
        b.discard_if(x.less(0.0));
        x
    });
    assert_eq!(results(&program, &[1.0, -1.0, 2.0, 3.0, -2.0]), [Some(1.0), None, Some(2.0), Some(3.0), None]);
}

#[test]
fn four_fragments_have_derivatives() {
    let program = program(Stage::Fragment, |_, x| x.unary(Unary::Ddx) * 100.0 + x.unary(Unary::Ddy));
    assert_eq!(results(&program, &[1.0, 3.0, 6.0, 9.0]), [205.0, 206.0, 305.0, 306.0].map(Some));
}

#[test]
fn a_lookup_arrives_projected() {
    let program = program(Stage::Fragment, |b, x| {
        let lookup = Lookup::new(SamplerId::Uniform(2), SamplerTarget::D2, b.literal([2.0, 6.0]));
        b.sample(Lookup { projector: Some(x), ..lookup })
    });
    let mut textures = |lookup: &Lookup<Vec4>| {
        assert_eq!(lookup.sampler, SamplerId::Uniform(2));
        lookup.coordinates
    };
    let outputs = evaluate(&program, |_| Vec4::ZERO, |_| Vec4::splat(4.0), &mut textures).unwrap();
    assert_eq!(outputs[&Output::Color], vec4(0.5, 1.5, 0.0, 0.0));
}

#[test]
fn only_what_the_outputs_need_is_fetched() {
    let b = Builder::new(Stage::Vertex);
    b.options().position_invariant = true;
    b.store(Output::Varying(Varying::Color), b.load(Attribute::Color) * b.load(StateVar::FogColor));
    let mut interpreter = Interpreter::new(&b.finish(), &[Output::Position]);
    assert!(interpreter.inputs().eq([Input::Attribute(Attribute::Position)]));

    interpreter.load_state(|var| match var {
        StateVar::Matrix(Matrix::ModelViewProjection, _, row) => Vec4::AXES[usize::from(3 - row)],
        _ => panic!("{var:?} is not needed"),
    });
    let mut position = [Vec4::ZERO];
    interpreter.run(|_, _| vec4(1.0, 2.0, 3.0, 4.0), &mut NoTextures, &mut position);
    assert_eq!(position, [vec4(4.0, 3.0, 2.0, 1.0)]);
}

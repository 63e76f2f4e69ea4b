use crate::ir::{Input, Literal, Output, Place, Type};
use crate::{Attribute, Builder, Stage, StateVar};

#[test]
fn operations_on_literals_give_literals() {
    let b = Builder::new(Stage::Fragment);
    let v = b.literal([3.0, 0.0, -4.0]);
    assert_eq!((v.length() * 2.0 - 1.0).literal(), Some(9.0.into()));
    assert_eq!(v.less(0.0).select(-v, 1.0).swizzle(&[2, 0]).literal(), Some([4.0, 1.0].into()));
    assert_eq!((b.literal(-7) / 2).literal(), Some(Literal::from(-3)));
    assert_eq!((b.literal(7) / 0).literal(), Some(Literal::from(7)));
    assert_eq!(b.literal(f32::NAN).saturate().literal(), Some(0.0.into()));
}

#[test]
fn identities_and_repeats_make_no_new_value() {
    let b = Builder::new(Stage::Vertex);
    let v = b.load(Attribute::Color);
    for same in [v * 1.0, 0.0 + v, -(-v), v.xy().extend(v.zw()), v.swizzle(&[3, 2, 1, 0]).swizzle(&[3, 2, 1, 0])] {
        assert_eq!(same.id(), v.id());
    }
    assert_eq!(v.sin().id(), b.load(Attribute::Color).sin().id());
}

#[test]
fn a_value_from_a_closed_block_is_made_again() {
    let b = Builder::new(Stage::Fragment);
    b.when(b.load(Input::FrontFacing), || b.store(Output::Data(0), b.load(Input::FragCoord)));
    b.store(Output::Data(1), b.load(Input::FragCoord));
    assert_eq!(b.finish().validate(), Ok(()));
}

#[test]
fn a_literal_index_is_clamped_and_applied() {
    let b = Builder::new(Stage::Vertex);
    let table = b.table([StateVar::FogColor, StateVar::literal([1.0; 4])]);
    let entry = |index: i32| b.load(Place::Table(table, b.literal(index).id()));
    assert_eq!(entry(-5).id(), b.load(StateVar::FogColor).id());
    assert_eq!(entry(9).literal(), Some([1.0; 4].into()));
}

#[test]
fn the_validator_names_each_broken_rule() {
    let problem = |build: fn(&Builder)| {
        let b = Builder::new(Stage::Vertex);
        build(&b);
        b.finish().validate().unwrap_err().problem
    };
    assert_eq!(problem(|b| _ = b.load(Attribute::Color) + 1), "the operands differ in type");
    assert_eq!(problem(|b| _ = b.load(Attribute::Color).xy().z()), "the swizzle names a missing component");
    assert_eq!(problem(|b| _ = b.load(Input::FragCoord)), "it belongs to the other stage");
    assert_eq!(problem(|b| b.store(StateVar::FogColor, 0.0)), "the place is read-only");
    assert_eq!(problem(|b| b.store(b.array(Type::INT, 2), 0)), "an array needs an index");
    assert_eq!(problem(Builder::break_loop), "a jump is outside the body of a loop");
    assert_eq!(problem(Builder::begin_loop), "a block is never closed");
    let escape = |b: &Builder| {
        b.begin_loop();
        let inner = b.load(Attribute::Position);
        b.end();
        b.store(Output::Position, inner);
    };
    assert_eq!(problem(escape), "an operand is not in scope");
}

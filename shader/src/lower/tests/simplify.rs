//! Simplifying a random program, with branches and loops, changes none of its results.

use glam::Vec4;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::interpret::{NoTextures, evaluate};
use crate::ir::{Input, Output, Place, Program, Type};
use crate::{Builder, Stage, Value};

#[derive(Clone, Debug)]
enum Statement {
    Assign { to: usize, mask: u8, term: Term },
    If(Term, Vec<Statement>, Vec<Statement>),
    Loop(Vec<Statement>),
    Break,
    Continue,
}

/// An operation, and the variables and swizzle that it reads.
type Term = (u8, [usize; 2], [u8; 4]);

const VARIABLES: usize = 4;

fn blocks() -> impl Strategy<Value = Vec<Statement>> {
    let term = || (0..6_u8, [0..VARIABLES, 0..VARIABLES], [0..4_u8, 0..4, 0..4, 0..4]);
    let assign = (0..VARIABLES, 1..16_u8, term()).prop_map(|(to, mask, term)| Statement::Assign { to, mask, term });
    let simple = prop_oneof![12 => assign, 1 => Just(Statement::Break), 1 => Just(Statement::Continue)];
    let statement = simple.prop_recursive(4, 40, 4, move |inner| {
        let block = || proptest::collection::vec(inner.clone(), 0..4);
        let branch =
            (term(), block(), block()).prop_map(|(term, then, otherwise)| Statement::If(term, then, otherwise));
        prop_oneof![2 => branch, 1 => block().prop_map(Statement::Loop)]
    });
    proptest::collection::vec(statement, 1..12)
}

struct Writer<'b> {
    b: &'b Builder,
    variables: [Place; VARIABLES],
}

impl<'b> Writer<'b> {
    fn term(&self, (op, variables, swizzle): Term) -> Value<'b> {
        let [x, y] = variables.map(|n| self.b.load(self.variables[n]));
        let value = match op {
            0 => self.b.literal([1.0, -2.0, 0.0, 3.0]),
            1 => self.b.load(Input::FragCoord),
            2 => x,
            3 => x - y,
            4 => x.xy().extend(y.zw()),
            _ => x.less(y).select(x, 1.0),
        };
        value.swizzle(&swizzle)
    }

    fn block(&self, statements: &[Statement], in_loop: bool) {
        let b = self.b;
        for statement in statements {
            match statement {
                &Statement::Assign { to, mask, term } => b.store_masked(self.variables[to], mask, self.term(term)),
                Statement::If(term, then, otherwise) => b.when(self.term(*term).x().greater(0.0), || {
                    self.block(then, in_loop);
                    b.begin_else();
                    self.block(otherwise, in_loop);
                }),
                Statement::Loop(body) => {
                    let turns = b.local(Type::INT);
                    b.store(turns, 2);
                    b.begin_loop();
                    b.when(b.load(turns).equal(0), || b.break_loop());
                    b.store(turns, b.load(turns) - 1);
                    self.block(body, true);
                    b.end();
                }
                Statement::Break if in_loop => b.break_loop(),
                Statement::Continue if in_loop => b.continue_loop(),
                Statement::Break | Statement::Continue => {}
            }
        }
    }
}

fn results(program: &Program) -> [Vec4; 2] {
    let outputs = evaluate(program, |_| Vec4::ZERO, |_| Vec4::new(5.0, -1.0, 2.0, -4.0), &mut NoTextures).unwrap();
    [0, 1].map(|buffer| outputs.get(&Output::Data(buffer)).copied().unwrap_or_default())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, failure_persistence: None, rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn results_stay_the_same(statements in blocks()) {
        let original = super::program(Stage::Fragment, |b| {
            let local = || b.local(Type::VEC4).into();
            let variables = [Output::Data(0).into(), Output::Data(1).into(), local(), local()];
            Writer { b, variables }.block(&statements, false);
        });
        let mut simplified = original.clone();
        crate::lower::simplify(&mut simplified);
        prop_assert_eq!(simplified.validate(), Ok(()));
        prop_assert_eq!(results(&simplified), results(&original), "{}\n{}", original, simplified);
    }
}

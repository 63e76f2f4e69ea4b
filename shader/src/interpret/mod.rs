//! Runs a program on the CPU, four vertices or fragments a step.
//!
//! [`Interpreter::new`] turns a program into a tape of scalar steps, and keeps only those that the wanted outputs
//! need. What an operation means is [`Unary::apply`](crate::ir::Unary::apply) and
//! [`Binary::apply`](crate::ir::Binary::apply), as in constant folding.
//!
//! ```
//! use afterglow_shader::interpret::{NoTextures, evaluate};
//! use afterglow_shader::{Attribute, Builder, Stage, ir::Output};
//! use glam::Vec4;
//!
//! let builder = Builder::new(Stage::Vertex);
//! builder.store(Output::Position, builder.load(Attribute::Position) * 2.0);
//! let outputs = evaluate(&builder.finish(), |_state| Vec4::ZERO, |_input| Vec4::ONE, &mut NoTextures).unwrap();
//! assert_eq!(outputs[&Output::Position], Vec4::splat(2.0));
//! ```

mod compile;
mod machine;
mod tape;

use std::collections::BTreeMap;

use glam::Vec4;

use self::machine::{LANES, Machine};
use self::tape::Tape;
use crate::StateVar;
use crate::ir::{Input, Lookup, Output, Program};

/// The textures that a program looks up.
pub trait Textures {
    /// The filtered texel. The lookup's index is already added to its sampler and its projector divided out. Each
    /// value is padded with zeros. A fetch comes as a lookup of the texel's centre in a rectangle texture.
    fn sample(&mut self, lookup: &Lookup<Vec4>) -> Vec4;
}

impl<F: FnMut(&Lookup<Vec4>) -> Vec4> Textures for F {
    fn sample(&mut self, lookup: &Lookup<Vec4>) -> Vec4 {
        self(lookup)
    }
}

/// Every lookup gives (0, 0, 0, 1), as an incomplete texture does.
#[derive(Clone, Copy, Debug)]
pub struct NoTextures;

impl Textures for NoTextures {
    fn sample(&mut self, _: &Lookup<Vec4>) -> Vec4 {
        Vec4::W
    }
}

/// A program made ready to run, and the state that it was last given.
///
/// Inputs and outputs of every type cross as floats, padded with zeros.
#[derive(Clone, Debug)]
pub struct Interpreter {
    tape: Tape,
    machine: Machine,
}

impl Interpreter {
    /// Prepares a valid program to compute `outputs`. One that it never writes is (0, 0, 0, 1), as on the GPU.
    pub fn new(program: &Program, outputs: &[Output]) -> Self {
        let tape = compile::compile(program, outputs);
        Self { machine: Machine::new(&tape), tape }
    }

    /// The inputs that the outputs depend on.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.tape.inputs.iter().map(|&(input, _)| input)
    }

    /// Fetches the state that the outputs depend on, which holds for every run until the next call.
    pub fn load_state(&mut self, mut state: impl FnMut(StateVar) -> Vec4) {
        for &(var, vector) in &self.tape.state {
            self.machine.write(vector, [state(var); LANES]);
        }
    }

    /// Runs the program once for each row of `results`, which has a vector for each output, and returns the numbers
    /// of the rows that were discarded. `input` is given a row's number.
    ///
    /// For derivatives, each four rows are a square of fragments: left and right, below and then above.
    pub fn run(
        &mut self,
        mut input: impl FnMut(usize, Input) -> Vec4,
        textures: &mut impl Textures,
        results: &mut [Vec4],
    ) -> Vec<usize> {
        let stride = self.tape.outputs.len().max(1);
        let mut discarded = Vec::new();
        self.machine.allow_loops();
        for (first, rows) in (0..).step_by(LANES).zip(results.chunks_mut(LANES * stride)) {
            let count = rows.len().div_ceil(stride);
            for &(name, vector) in &self.tape.inputs {
                let mut values = [input(first, name); LANES];
                (1..count).for_each(|lane| values[lane] = input(first + lane, name));
                self.machine.write_as(name.ty().scalar, vector, values);
            }
            let abandoned = self.machine.execute(&self.tape, textures);
            for (lane, row) in rows.chunks_mut(stride).enumerate() {
                for (result, &(output, vector)) in row.iter_mut().zip(&self.tape.outputs) {
                    *result = self.machine.read_as(output.ty().scalar, vector, lane);
                }
                if abandoned.contains(lane) {
                    discarded.push(first + lane);
                }
            }
        }
        discarded
    }
}

/// Runs a valid program once. The result is every output that it may write, or `None` if it discards the fragment.
pub fn evaluate(
    program: &Program,
    state: impl FnMut(StateVar) -> Vec4,
    mut input: impl FnMut(Input) -> Vec4,
    textures: &mut impl Textures,
) -> Option<BTreeMap<Output, Vec4>> {
    let mut outputs = program.outputs();
    if program.options.position_invariant {
        outputs.push(Output::Position);
    }
    let mut interpreter = Interpreter::new(program, &outputs);
    let mut results = vec![Vec4::ZERO; outputs.len().max(1)];
    interpreter.load_state(state);
    let discarded = interpreter.run(|_, name| input(name), textures, &mut results);
    discarded.is_empty().then(|| outputs.into_iter().zip(results).collect())
}

#[cfg(test)]
mod tests;

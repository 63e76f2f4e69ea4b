//! Vertex state programs (NV_vertex_program, 2.14.4), which run on the CPU and change the parameters.

use glam::Vec4;

use super::translate::parameters_as_varyings;
use super::{Assembly, Written};
use crate::interpret::{Interpreter, NoTextures};
use crate::ir::Output;
use crate::{MAX_USER_VARYINGS, StateVar, Varying};

/// A `!!VSP1.0` program that is ready to run.
#[derive(Clone, Debug)]
pub struct StateProgram {
    written: Vec<u16>,
    /// A program of the IR has only so many outputs, so each of these computes the next few of `written`.
    parts: Vec<Interpreter>,
}

impl StateProgram {
    /// Prepares a program in [that language](super::Language::VertexState).
    pub fn new(assembly: &Assembly) -> Self {
        let destinations = assembly.instructions.iter().filter_map(|instruction| instruction.destination);
        let written = crate::ir::sorted_set(destinations.filter_map(|destination| match destination.register {
            Written::Parameter(index) => Some(index),
            _ => None,
        }));
        let part = |parameters: &[u16]| {
            let slots = 0..parameters.len() as u8;
            let outputs: Vec<_> = slots.map(|slot| Output::Varying(Varying::User(slot))).collect();
            Interpreter::new(&parameters_as_varyings(assembly, parameters), &outputs)
        };
        Self { parts: written.chunks(MAX_USER_VARYINGS).map(part).collect(), written }
    }

    /// The numbers of the parameters that it writes, in order.
    pub fn written(&self) -> &[u16] {
        &self.written
    }

    /// Runs it with `argument` in `v[0]`, and gives the new value of each parameter that [it writes](Self::written).
    pub fn run(&mut self, argument: Vec4, state: impl Fn(StateVar) -> Vec4) -> Vec<Vec4> {
        let mut values = vec![Vec4::ZERO; self.written.len()];
        for (part, results) in self.parts.iter_mut().zip(values.chunks_mut(MAX_USER_VARYINGS)) {
            part.load_state(&state);
            part.run(|_, _| argument, &mut NoTextures, results);
        }
        values
    }
}

//! What a program uses, and how much it may (ARB_vertex_program 2.14.3.7, ARB_fragment_program 3.11.3.6).

use rustc_hash::FxHashSet;

use super::{Instruction, Options, Register, Written};
use crate::{FogMode, Stage};

/// How many `program.env` parameters each stage has.
pub const ENV_PARAMETERS: usize = 1024;
/// How many `program.local` parameters each program has.
pub const LOCAL_PARAMETERS: usize = 1024;
/// How many `state.matrix.program` matrices there are.
pub const PROGRAM_MATRICES: usize = 8;
/// How many `vertex.attrib` attributes there are.
pub const GENERIC_ATTRIBUTES: usize = 16;
/// How many `texture` units there are.
pub const TEXTURE_IMAGE_UNITS: usize = 16;

/// A count of each thing that `glGetProgramivARB` reports: either a program's use, or the limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resources {
    /// Instructions of all kinds.
    pub instructions: usize,
    /// A fragment program's arithmetic instructions.
    pub alu_instructions: usize,
    /// A fragment program's lookups and `KIL`s.
    pub texture_instructions: usize,
    /// The length of a fragment program's chain of dependent lookups.
    pub texture_indirections: usize,
    /// Declared temporaries.
    pub temporaries: usize,
    /// Distinct state vectors and constants.
    pub parameters: usize,
    /// Distinct attributes.
    pub attributes: usize,
    /// Declared address registers.
    pub address_registers: usize,
}

impl Resources {
    /// The most that a program of `stage` may use.
    pub const fn limits(stage: Stage) -> Self {
        const INSTRUCTIONS: usize = 4096;
        let (fragment_instructions, address_registers) = match stage {
            Stage::Vertex => (0, 8),
            Stage::Fragment => (INSTRUCTIONS, 0),
        };
        Self {
            instructions: INSTRUCTIONS,
            alu_instructions: fragment_instructions,
            texture_instructions: fragment_instructions,
            texture_indirections: fragment_instructions,
            temporaries: 1024,
            parameters: 1024,
            attributes: GENERIC_ATTRIBUTES,
            address_registers,
        }
    }

    /// The limits, less what the specifications set aside for `options`.
    pub(super) fn available(stage: Stage, options: &Options) -> Self {
        let mut available = Self::limits(stage);
        if options.position_invariant {
            available.instructions -= 4;
        }
        if let Some(fog) = options.fog {
            let instructions = match fog {
                FogMode::Linear => 2,
                FogMode::Exp => 3,
                FogMode::Exp2 => 4,
            };
            available.instructions -= instructions;
            available.alu_instructions -= instructions;
            available.temporaries -= 1;
            available.attributes -= 1;
            available.parameters -= 2;
        }
        available
    }

    /// A sentence about the first count that is over its limit.
    pub(super) fn excess(&self, limits: &Self) -> Option<String> {
        let ((things, used), (_, limit)) = self.named().into_iter().zip(limits.named()).find(|(a, b)| a.1 > b.1)?;
        Some(format!("the program uses {used} {things}, and the limit is {limit}"))
    }

    fn named(&self) -> [(&'static str, usize); 8] {
        [
            ("instructions", self.instructions),
            ("ALU instructions", self.alu_instructions),
            ("texture instructions", self.texture_instructions),
            ("texture indirections", self.texture_indirections),
            ("temporaries", self.temporaries),
            ("parameters", self.parameters),
            ("attributes", self.attributes),
            ("address registers", self.address_registers),
        ]
    }

    /// The counts that follow from the instructions alone.
    pub(super) fn of_instructions(stage: Stage, instructions: &[Instruction]) -> Self {
        let total = Self { instructions: instructions.len(), ..Self::default() };
        if stage == Stage::Vertex {
            return total;
        }
        let texture_instructions = instructions.iter().filter(|each| each.opcode.is_texture_instruction()).count();
        Self {
            alu_instructions: instructions.len() - texture_instructions,
            texture_instructions,
            texture_indirections: indirections(instructions),
            ..total
        }
    }
}

/// Counts the nodes of the dependency chain (ARB_fragment_program, 3.11.6).
fn indirections(instructions: &[Instruction]) -> usize {
    let mut nodes = 1;
    let mut written = FxHashSet::default();
    let mut used_by_alu = FxHashSet::default();
    for instruction in instructions {
        let operands = instruction.sources.iter().filter_map(|source| match source.register {
            Register::Temporary(index) => Some(index),
            _ => None,
        });
        let result = instruction.destination.and_then(|destination| match destination.register {
            Written::Temporary(index) => Some(index),
            _ => None,
        });
        if !instruction.opcode.is_texture_instruction() {
            used_by_alu.extend(operands.chain(result));
        } else if operands.into_iter().any(|index| written.contains(&index))
            || result.is_some_and(|index| used_by_alu.contains(&index))
        {
            nodes += 1;
            written.clear();
            used_by_alu.clear();
        }
        written.extend(result);
    }
    nodes
}

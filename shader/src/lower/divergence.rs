//! Finds where the neighbouring fragments of one draw can differ: in a value, or in the path that they take.
//!
//! It errs on the side of differing. A local differs throughout the program if any store to it does. And as in
//! FXC, a deeply nested loop counts as one that fragments leave at different times, whatever its bounds.

use crate::ir::{Expr, Instruction, Place, Program};

/// The deepest level of blocks at which FXC can tell that all fragments stay together in a loop. Beyond it, FXC tries
/// to unroll any loop of the nest that takes a derivative, and fails or takes minutes.
const DEEPEST_UNIFORM_LOOP: usize = 2;

/// What holds at one instruction.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    /// Its value can differ between fragments.
    pub value_differs: bool,
    /// Some fragments can reach it while others do not.
    pub path_differs: bool,
    /// It is in a loop.
    pub in_loop: bool,
}

pub(super) struct Divergence {
    /// For each instruction.
    pub sites: Vec<Site>,
    /// For each local, whether its value can differ.
    pub locals: Vec<bool>,
    /// For each instruction, whether it opens a loop that fragments can leave, or go round, at different times.
    pub loops: Vec<bool>,
}

/// An open `If` or `Loop`.
#[derive(Clone, Copy, Default)]
struct Block {
    path_differs: bool,
    /// The instruction that opens the innermost loop.
    innermost_loop: Option<usize>,
}

impl Divergence {
    pub fn of(program: &Program) -> Self {
        let len = program.instructions().len();
        let mut found = Self {
            sites: vec![Site::default(); len],
            locals: vec![false; program.locals().len()],
            loops: deep_nests(program),
        };
        // In a loop, a store or a break bears on the instructions that come before it.
        while found.propagate(program) {}
        found
    }

    /// Goes through the program once, and says whether that found another local or loop that differs.
    fn propagate(&mut self, program: &Program) -> bool {
        let mut found_more = false;
        let mut mark = |flag: &mut bool| found_more |= !std::mem::replace(flag, true);
        let mut outer = Vec::new();
        let mut block = Block::default();
        for (index, instruction) in program.instructions().iter().enumerate() {
            let mut differs = match *instruction {
                Instruction::Value(_, Expr::Load(Place::Input(_)) | Expr::Sample(_) | Expr::Fetch(..)) => true,
                Instruction::Value(_, Expr::Load(Place::Local(local) | Place::Element(local, _))) => {
                    self.locals[local.index()]
                }
                _ => false,
            };
            instruction.operands(|id| differs |= self.sites[id.index()].value_differs);
            self.sites[index] = Site {
                value_differs: differs,
                path_differs: block.path_differs,
                in_loop: block.innermost_loop.is_some(),
            };
            match *instruction {
                Instruction::If(_) => {
                    outer.push(block);
                    block.path_differs |= differs;
                }
                Instruction::Loop => {
                    outer.push(block);
                    block.path_differs |= self.loops[index];
                    block.innermost_loop = Some(index);
                }
                Instruction::End => block = outer.pop().unwrap_or_default(),
                Instruction::Break | Instruction::Continue if block.path_differs => {
                    block.innermost_loop.into_iter().for_each(|start| mark(&mut self.loops[start]));
                }
                Instruction::Store { place: Place::Local(local) | Place::Element(local, _), .. }
                    if differs || block.path_differs =>
                {
                    mark(&mut self.locals[local.index()]);
                }
                _ => {}
            }
        }
        found_more
    }
}

/// For each instruction, whether it opens the outermost loop of a nest that has one beyond [`DEEPEST_UNIFORM_LOOP`].
fn deep_nests(program: &Program) -> Vec<bool> {
    let instructions = program.instructions();
    let mut is_deep = vec![false; instructions.len()];
    let mut open = Vec::new();
    for (index, instruction) in instructions.iter().enumerate() {
        match instruction {
            Instruction::If(_) => open.push(index),
            Instruction::Loop => {
                let outermost = open.iter().copied().find(|&start| instructions[start] == Instruction::Loop);
                open.push(index);
                is_deep[outermost.unwrap_or(index)] |= open.len() > DEEPEST_UNIFORM_LOOP;
            }
            Instruction::End => drop(open.pop()),
            _ => {}
        }
    }
    is_deep
}

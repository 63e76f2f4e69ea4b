//! A program as steps over scalar registers. Swizzles and compositions are only choices of register, and cost nothing.

use crate::StateVar;
use crate::ir::{Binary, Input, Lookup, Output, Scalar, Unary};

/// One component, for every lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Register(pub u32);

impl Register {
    /// Always holds zero.
    pub const ZERO: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The registers of a value, padded with [`Register::ZERO`].
pub(super) type Vector = [Register; 4];

/// One component of the element of an array that an int picks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Element {
    /// An index into [`Tape::arrays`].
    pub array: u32,
    pub index: Register,
    pub component: u8,
}

/// What is computed for every lane, active or not.
#[derive(Clone, Copy, Debug)]
pub(super) enum Operation {
    Copy(Register),
    Unary(Unary, Scalar, Register),
    Binary(Binary, Scalar, Register, Register),
    /// a × b + c, rounded twice.
    MultiplyAdd(Register, Register, Register),
    Select(Register, Register, Register),
    Gather(Element),
}

/// How the set of active lanes changes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Control {
    If(Register),
    Else,
    EndIf,
    Loop,
    Break,
    Continue,
    /// Ends each turn, and takes back the lanes that have continued.
    Continuing,
    EndLoop,
    Discard,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Compute(Register, Operation),
    /// Copies the second register to the first, in the active lanes.
    Store(Register, Register),
    Scatter(Element, Register),
    Sample(Box<(Vector, Lookup<Vector>)>),
    /// With where it may jump: an `If` or an `Else` to the step that closes its block, an `EndLoop` to the first in it.
    Control(Control, u32),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tape {
    pub steps: Vec<Step>,
    /// What each register holds at first.
    pub registers: Vec<u32>,
    /// The registers of locals and outputs, which each run starts at zero.
    pub variables: Vec<Register>,
    pub arrays: Vec<Vec<Vector>>,
    pub inputs: Vec<(Input, Vector)>,
    pub state: Vec<(StateVar, Vector)>,
    pub outputs: Vec<(Output, Vector)>,
}

impl Tape {
    /// Drops the steps, inputs and state that no output depends on. One backward pass is enough because
    /// everything in a loop is kept.
    pub fn prune(&mut self) {
        let mut live = vec![false; self.registers.len()];
        let mut unread_arrays: Vec<&[Vector]> = self.arrays.iter().map(Vec::as_slice).collect();
        let mut loops = 0;
        self.outputs.iter().flat_map(|output| output.1).for_each(|register| live[register.index()] = true);

        self.steps.reverse();
        self.steps.retain(|step| {
            match step {
                Step::Control(Control::EndLoop, _) => loops += 1,
                Step::Control(Control::Loop, _) => loops -= 1,
                Step::Compute(to, _) | Step::Store(to, _) if loops == 0 && !live[to.index()] => return false,
                Step::Sample(sample) if loops == 0 && !sample.0.iter().any(|to| live[to.index()]) => return false,
                Step::Compute(_, Operation::Gather(element)) => {
                    let elements = std::mem::take(&mut unread_arrays[element.array as usize]);
                    elements.as_flattened().iter().for_each(|register| live[register.index()] = true);
                }
                _ => {}
            }
            step.operands(|register| live[register.index()] = true);
            true
        });
        self.steps.reverse();

        let is_live = |vector: &Vector| vector.iter().any(|&r| r != Register::ZERO && live[r.index()]);
        self.inputs.retain(|input| is_live(&input.1));
        self.state.retain(|var| is_live(&var.1));
        self.variables.retain(|register| live[register.index()]);
    }

    /// Gives each step that jumps its target.
    pub fn match_brackets(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for at in 0..self.steps.len() {
            let Step::Control(control, _) = self.steps[at] else { continue };
            if matches!(control, Control::Else | Control::EndIf | Control::EndLoop)
                && let Some(opener) = open.pop()
            {
                let (from, to) = if matches!(control, Control::EndLoop) { (at, opener + 1) } else { (opener, at) };
                if let Step::Control(_, target) = &mut self.steps[from] {
                    *target = to as u32;
                }
            }
            if matches!(control, Control::If(_) | Control::Else | Control::Loop) {
                open.push(at);
            }
        }
    }
}

impl Step {
    fn operands(&self, mut visit: impl FnMut(Register)) {
        match *self {
            Self::Compute(_, operation) => match operation {
                Operation::Copy(a) | Operation::Unary(_, _, a) | Operation::Gather(Element { index: a, .. }) => {
                    visit(a)
                }
                Operation::Binary(_, _, a, b) => [a, b].into_iter().for_each(visit),
                Operation::MultiplyAdd(a, b, c) | Operation::Select(a, b, c) => [a, b, c].into_iter().for_each(visit),
            },
            Self::Store(_, a) | Self::Control(Control::If(a), _) => visit(a),
            Self::Scatter(element, a) => [element.index, a].into_iter().for_each(visit),
            Self::Sample(ref sample) => _ = sample.1.map(|vector| vector.map(&mut visit)),
            Self::Control(..) => {}
        }
    }
}

//! Runs a tape. All lanes take every step, and a mask keeps those that are elsewhere in the program from storing.

use std::array;
use std::mem::{swap, take};

use glam::Vec4;

use super::Textures;
use super::tape::{Control, Element, Operation, Register, Step, Tape, Vector};
use crate::ir::{Binary, Lookup, Scalar, Unary};

/// How many vertices or fragments take each step together.
pub(super) const LANES: usize = 4;

/// The turns that all loops together may take for one set of lanes. A program that uses them up is taken to
/// be endless, and for the rest of the run each of its loops turns once.
const MAX_TURNS: u32 = 1 << 18;

type Lanes = [u32; LANES];

/// A set of lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mask(u8);

impl Mask {
    const ALL: Self = Self((1 << LANES) - 1);

    fn of(bools: Lanes) -> Self {
        Self((0..LANES).fold(0, |bits, lane| bits | u8::from(bools[lane] != 0) << lane))
    }

    pub fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    fn lanes(self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(move |&lane| self.contains(lane))
    }

    fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The lanes that wait in an open loop.
#[derive(Clone, Copy, Debug, Default)]
struct LoopFrame {
    broken: Mask,
    continued: Mask,
}

/// Where each lane is in the program.
#[derive(Clone, Debug, Default)]
struct Flow {
    active: Mask,
    discarded: Mask,
    /// For each open `if`, the lanes of the other branch.
    branches: Vec<Mask>,
    innermost: LoopFrame,
    outer_loops: Vec<LoopFrame>,
    turns_left: u32,
}

impl Flow {
    /// Whether to jump to the step's target.
    fn follow(&mut self, control: Control, registers: &[Lanes]) -> bool {
        match control {
            Control::If(condition) => {
                let holds = Mask::of(registers[condition.index()]);
                self.branches.push(Mask(self.active.0 & !holds.0));
                self.active.0 &= holds.0;
                return self.active.is_empty();
            }
            Control::Else => {
                if let Some(other) = self.branches.last_mut() {
                    swap(other, &mut self.active);
                }
                return self.active.is_empty();
            }
            Control::EndIf => self.active.add(self.branches.pop().unwrap_or_default()),
            Control::Loop => self.outer_loops.push(take(&mut self.innermost)),
            Control::Break => self.innermost.broken.add(take(&mut self.active)),
            Control::Continue => self.innermost.continued.add(take(&mut self.active)),
            Control::Continuing => self.active.add(take(&mut self.innermost.continued)),
            Control::EndLoop if !self.active.is_empty() && self.turns_left > 0 => {
                self.turns_left -= 1;
                return true;
            }
            Control::EndLoop => {
                self.active.add(self.innermost.broken);
                self.innermost = self.outer_loops.pop().unwrap_or_default();
            }
            Control::Discard => self.discarded.add(take(&mut self.active)),
        }
        false
    }
}

/// A tape's registers.
#[derive(Clone, Debug)]
pub(super) struct Machine {
    registers: Vec<Lanes>,
    flow: Flow,
}

impl Machine {
    pub fn new(tape: &Tape) -> Self {
        Self { registers: tape.registers.iter().map(|&bits| [bits; LANES]).collect(), flow: Flow::default() }
    }

    /// Starts a run.
    pub fn allow_loops(&mut self) {
        self.flow.turns_left = MAX_TURNS;
    }

    #[inline]
    pub fn write(&mut self, vector: Vector, values: [Vec4; LANES]) {
        for (component, register) in vector.into_iter().enumerate().filter(|&(_, r)| r != Register::ZERO) {
            self.registers[register.index()] = values.map(|value| value[component].to_bits());
        }
    }

    #[inline]
    pub fn write_as(&mut self, scalar: Scalar, vector: Vector, values: [Vec4; LANES]) {
        self.write(vector, values);
        if scalar != Scalar::Float {
            for register in vector {
                let lanes = &mut self.registers[register.index()];
                *lanes = lanes.map(|bits| Unary::Convert(scalar).apply(Scalar::Float, bits));
            }
        }
    }

    #[inline]
    pub fn read_as(&self, scalar: Scalar, vector: Vector, lane: usize) -> Vec4 {
        let to_float = |bits| f32::from_bits(Unary::Convert(Scalar::Float).apply(scalar, bits));
        Vec4::from_array(vector.map(|register| to_float(self.registers[register.index()][lane])))
    }

    /// Runs the tape over the inputs that were last written, and returns the lanes that it discarded.
    pub fn execute(&mut self, tape: &Tape, textures: &mut dyn Textures) -> Mask {
        tape.variables.iter().for_each(|register| self.registers[register.index()] = [0; LANES]);
        self.flow.active = Mask::ALL;
        if self.flow.turns_left > 0 {
            self.allow_loops();
        }
        let mut next = 0;
        while let Some(step) = tape.steps.get(next) {
            next += 1;
            match *step {
                Step::Compute(to, operation) => self.registers[to.index()] = self.compute(tape, operation),
                Step::Store(to, from) if self.flow.active == Mask::ALL => {
                    self.registers[to.index()] = self.registers[from.index()];
                }
                Step::Store(to, from) => self.flow.active.lanes().for_each(|lane| self.copy(to, from, lane)),
                Step::Scatter(to, from) => {
                    self.flow.active.lanes().for_each(|lane| self.copy(self.element(tape, to, lane), from, lane));
                }
                Step::Sample(ref sample) => {
                    let texels = array::from_fn(|lane| textures.sample(&self.lookup(sample.1, lane)));
                    self.write(sample.0, texels);
                }
                Step::Control(control, target) => {
                    if self.flow.follow(control, &self.registers) {
                        next = target as usize;
                    }
                }
            }
        }
        take(&mut self.flow.discarded)
    }

    #[inline(always)]
    fn compute(&self, tape: &Tape, operation: Operation) -> Lanes {
        let get = |register: Register| self.registers[register.index()];
        match operation {
            Operation::Copy(a) => get(a),
            Operation::Unary(Unary::Ddx, _, a) => difference(get(a), 1),
            Operation::Unary(Unary::Ddy, _, a) => difference(get(a), 2),
            Operation::Unary(op, scalar, a) => get(a).map(|bits| op.apply(scalar, bits)),
            // Naming the commonest operations lets each become one vector instruction.
            Operation::Binary(Binary::Add, Scalar::Float, a, b) => floats(Binary::Add, get(a), get(b)),
            Operation::Binary(Binary::Multiply, Scalar::Float, a, b) => floats(Binary::Multiply, get(a), get(b)),
            Operation::Binary(op, scalar, a, b) => array::from_fn(|lane| op.apply(scalar, get(a)[lane], get(b)[lane])),
            Operation::MultiplyAdd(a, b, c) => floats(Binary::Add, floats(Binary::Multiply, get(a), get(b)), get(c)),
            Operation::Select(condition, a, b) => {
                array::from_fn(|lane| get(if get(condition)[lane] != 0 { a } else { b })[lane])
            }
            Operation::Gather(element) => array::from_fn(|lane| get(self.element(tape, element, lane))[lane]),
        }
    }

    fn copy(&mut self, to: Register, from: Register, lane: usize) {
        self.registers[to.index()][lane] = self.registers[from.index()][lane];
    }

    /// An int, clamped to be an index below `len`.
    fn index(&self, register: Register, lane: usize, len: usize) -> usize {
        (self.registers[register.index()][lane].cast_signed().max(0) as usize).min(len.saturating_sub(1))
    }

    fn element(&self, tape: &Tape, element: Element, lane: usize) -> Register {
        let array = &tape.arrays[element.array as usize];
        array[self.index(element.index, lane, array.len())][usize::from(element.component)]
    }

    fn lookup(&self, lookup: Lookup<Vector>, lane: usize) -> Lookup<Vec4> {
        let mut lookup = lookup.map(|vector| self.read_as(Scalar::Float, vector, lane));
        if let Some(projector) = lookup.projector.take() {
            lookup.coordinates /= projector.x;
            lookup.reference = lookup.reference.map(|reference| reference / projector.x);
        }
        lookup
    }
}

#[inline(always)]
fn floats(op: Binary, a: Lanes, b: Lanes) -> Lanes {
    array::from_fn(|lane| op.apply(Scalar::Float, a[lane], b[lane]))
}

/// The change across the square of lanes, along the axis that `bit` of a lane's number stands for.
fn difference(values: Lanes, bit: usize) -> Lanes {
    floats(Binary::Subtract, array::from_fn(|lane| values[lane | bit]), array::from_fn(|lane| values[lane & !bit]))
}

//! From the IR to a tape.

use std::array;

use rustc_hash::FxHashMap;

use super::tape::{Control, Element, Operation, Register, Step, Tape, Vector};
use crate::ir::{Binary, Expr, Id, Instruction, Lookup, Output, Place, Program, Scalar, Type, UNWRITTEN, Unary};
use crate::{Attribute, Matrix, MatrixForm, SamplerTarget, StateVar};

pub(super) fn compile(program: &Program, outputs: &[Output]) -> Tape {
    let mut compiler = Compiler {
        program,
        tape: Tape { registers: vec![0], ..Tape::default() },
        values: vec![[Register::ZERO; 4]; program.instructions().len()],
        places: FxHashMap::default(),
        arrays: FxHashMap::default(),
        blocks: Vec::new(),
    };
    if program.options.position_invariant {
        compiler.transform(Output::Position, Matrix::ModelViewProjection);
        compiler.transform(Output::ClipVertex, Matrix::ModelView);
    }
    for (at, instruction) in program.instructions().iter().enumerate() {
        compiler.instruction(at, instruction);
    }
    let unwritten = compiler.registers_of(StateVar::literal(UNWRITTEN).into());
    let result = |&output: &Output| (output, compiler.places.get(&output.into()).copied().unwrap_or(unwritten));
    compiler.tape.outputs = outputs.iter().map(result).collect();

    let mut tape = compiler.tape;
    tape.prune();
    tape.match_brackets();
    tape
}

/// An open block.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    If,
    Loop,
}

/// Where a place's components are.
enum Location {
    Fixed(Vector),
    Indexed { array: u32, index: Register },
}

struct Compiler<'p> {
    program: &'p Program,
    tape: Tape,
    /// By [`Id::index`].
    values: Vec<Vector>,
    places: FxHashMap<Place, Vector>,
    /// By the indexed place, with [`Id`] 0 for its index.
    arrays: FxHashMap<Place, u32>,
    blocks: Vec<Block>,
}

impl Compiler<'_> {
    fn instruction(&mut self, at: usize, instruction: &Instruction) {
        match *instruction {
            Instruction::Value(ty, ref expr) => self.values[at] = self.expr(ty, expr),
            Instruction::Store { place, mask, value } => self.store(place, mask, self.values[value.index()]),
            Instruction::If(condition) => {
                self.blocks.push(Block::If);
                self.control(Control::If(self.values[condition.index()][0]));
            }
            Instruction::Else => self.control(Control::Else),
            Instruction::Loop => {
                self.blocks.push(Block::Loop);
                self.control(Control::Loop);
            }
            Instruction::End => match self.blocks.pop() {
                Some(Block::If) => self.control(Control::EndIf),
                Some(Block::Loop) => [Control::Continuing, Control::EndLoop].into_iter().for_each(|c| self.control(c)),
                None => {}
            },
            Instruction::Break => self.control(Control::Break),
            Instruction::Continue => self.control(Control::Continue),
            Instruction::Discard => self.control(Control::Discard),
        }
    }

    fn control(&mut self, control: Control) {
        self.tape.steps.push(Step::Control(control, 0));
    }

    fn expr(&mut self, ty: Type, expr: &Expr) -> Vector {
        match *expr {
            Expr::Literal(literal) => self.vector(ty, |this, n| this.register(literal.bits()[n])),
            Expr::Load(place) => self.load(ty, place),
            Expr::Swizzle(a, ref picks) => self.vector(ty, |this, n| this.values[a.index()][usize::from(picks[n])]),
            Expr::Compose(ref parts) => {
                let mut components = parts.iter().flat_map(|&part| {
                    let (ty, vector) = self.operand(part);
                    vector.into_iter().take(ty.width.into())
                });
                array::from_fn(|_| components.next().unwrap_or(Register::ZERO))
            }
            Expr::Unary(op, a) => {
                let (Type { scalar, .. }, a) = self.operand(a);
                self.each(ty, |n| Operation::Unary(op, scalar, a[n]))
            }
            Expr::Binary(op, a, b) => {
                let (Type { scalar, .. }, a) = self.operand(a);
                let (_, b) = self.operand(b);
                self.each(ty, |n| Operation::Binary(op, scalar, a[n], b[n]))
            }
            Expr::Dot(a, b) => {
                let (Type { width, .. }, a) = self.operand(a);
                let (_, b) = self.operand(b);
                self.vector(ty, |this, _| this.dot(width, a, b))
            }
            Expr::Select(condition, a, b) => {
                let [condition, a, b] = [condition, a, b].map(|id| self.values[id.index()]);
                self.each(ty, |n| Operation::Select(condition[n], a[n], b[n]))
            }
            Expr::Sample(ref lookup) => self.sample(lookup.map(|id| self.values[id.index()])),
            Expr::Fetch(sampler, texel) => {
                let texel = self.values[texel.index()];
                let half = self.register(0.5f32.to_bits());
                let to_float = Unary::Convert(Scalar::Float);
                let corner = self.each(Type::VEC2, |n| Operation::Unary(to_float, Scalar::Int, texel[n]));
                let centre = self.each(Type::VEC2, |n| Operation::Binary(Binary::Add, Scalar::Float, corner[n], half));
                self.sample(Lookup::new(sampler, SamplerTarget::Rectangle, centre))
            }
        }
    }

    fn operand(&self, id: Id) -> (Type, Vector) {
        (self.program.type_of(id).unwrap_or(Type::VEC4), self.values[id.index()])
    }

    fn register(&mut self, bits: u32) -> Register {
        self.tape.registers.push(bits);
        Register(self.tape.registers.len() as u32 - 1)
    }

    fn vector(&mut self, ty: Type, mut component: impl FnMut(&mut Self, usize) -> Register) -> Vector {
        array::from_fn(|n| if n < ty.width.into() { component(self, n) } else { Register::ZERO })
    }

    fn allocate(&mut self, ty: Type) -> Vector {
        self.vector(ty, |this, _| this.register(0))
    }

    fn variable(&mut self, ty: Type) -> Vector {
        let vector = self.allocate(ty);
        self.tape.variables.extend(&vector[..ty.width.into()]);
        vector
    }

    fn compute(&mut self, operation: Operation) -> Register {
        let result = self.register(0);
        self.tape.steps.push(Step::Compute(result, operation));
        result
    }

    fn each(&mut self, ty: Type, operation: impl Fn(usize) -> Operation) -> Vector {
        self.vector(ty, |this, n| this.compute(operation(n)))
    }

    fn dot(&mut self, width: u8, a: Vector, b: Vector) -> Register {
        let first = self.compute(Operation::Binary(Binary::Multiply, Scalar::Float, a[0], b[0]));
        (1..width.into()).fold(first, |sum, n: usize| self.compute(Operation::MultiplyAdd(a[n], b[n], sum)))
    }

    fn sample(&mut self, lookup: Lookup<Vector>) -> Vector {
        let result = self.allocate(Type::VEC4);
        self.tape.steps.push(Step::Sample(Box::new((result, lookup))));
        result
    }

    /// Stores the position, times a matrix, as fixed function does.
    fn transform(&mut self, output: Output, matrix: Matrix) {
        let position = self.registers_of(Attribute::Position.into());
        let transformed = self.vector(Type::VEC4, |this, row| {
            let row = this.registers_of(StateVar::Matrix(matrix, MatrixForm::Plain, row as u8).into());
            this.dot(4, row, position)
        });
        self.store(output.into(), Type::VEC4.mask(), transformed);
    }

    fn load(&mut self, ty: Type, place: Place) -> Vector {
        match self.locate(place) {
            // A later store must not change the value.
            Location::Fixed(vector) if place.is_writable() => self.each(ty, |n| Operation::Copy(vector[n])),
            Location::Fixed(vector) => vector,
            Location::Indexed { array, index } => {
                self.each(ty, |n| Operation::Gather(Element { array, index, component: n as u8 }))
            }
        }
    }

    fn store(&mut self, place: Place, mask: u8, value: Vector) {
        let location = self.locate(place);
        for component in (0..4).filter(|n| mask >> n & 1 == 1) {
            let n = usize::from(component);
            self.tape.steps.push(match location {
                Location::Fixed(vector) => Step::Store(vector[n], value[n]),
                Location::Indexed { array, index } => Step::Scatter(Element { array, index, component }, value[n]),
            });
        }
    }

    fn locate(&mut self, mut place: Place) -> Location {
        match place.index_mut().map(|index| std::mem::replace(index, Id(0))) {
            Some(index) => Location::Indexed { array: self.array_of(place), index: self.values[index.index()][0] },
            None => Location::Fixed(self.registers_of(place)),
        }
    }

    /// The registers of a place that has no index, made at first use.
    fn registers_of(&mut self, place: Place) -> Vector {
        if let Some(&vector) = self.places.get(&place) {
            return vector;
        }
        let ty = self.program.place_type(place);
        let vector = match place {
            Place::State(StateVar::Literal(bits)) => bits.map(|bits| self.register(bits)),
            Place::State(var) => {
                let vector = self.allocate(ty);
                self.tape.state.push((var, vector));
                vector
            }
            Place::Input(input) => {
                let vector = self.allocate(ty);
                self.tape.inputs.push((input, vector));
                vector
            }
            _ => self.variable(ty),
        };
        self.places.insert(place, vector);
        vector
    }

    /// The array of a place that has an index, made at first use.
    fn array_of(&mut self, place: Place) -> u32 {
        if let Some(&array) = self.arrays.get(&place) {
            return array;
        }
        let program = self.program;
        let mut elements: Vec<Vector> = match place {
            Place::Element(local, _) => {
                let local = program.locals()[local.index()];
                (0..local.len.unwrap_or(1)).map(|_| self.variable(local.ty)).collect()
            }
            Place::Table(table, _) => {
                program.tables()[table.index()].iter().map(|&var| self.registers_of(var.into())).collect()
            }
            Place::OutputAt { first, len, .. } => (0..len).map(|n| self.registers_of(first.offset(n).into())).collect(),
            Place::Local(_) | Place::Input(_) | Place::Output(_) | Place::State(_) => Vec::new(),
        };
        if elements.is_empty() {
            elements.push(self.variable(Type::VEC4));
        }
        let array = self.tape.arrays.len() as u32;
        self.tape.arrays.push(elements);
        self.arrays.insert(place, array);
        array
    }
}

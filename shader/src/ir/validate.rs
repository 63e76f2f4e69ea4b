//! Checks a program against the IR's rules.

use super::{Expr, Id, Input, Instruction, Lod, Lookup, Output, Place, Program, Scalar, TEXEL_OFFSETS, Type, Unary};
use crate::{SamplerTarget, Stage};

/// How deep blocks may nest. naga recurses on them, on the stack of the program that we are loaded into.
pub const MAX_NESTING: usize = 96;

/// A rule that a program breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("instruction {index} of the {stage:?} program: {problem}")]
pub struct ValidationError {
    /// The program's stage.
    pub stage: Stage,
    /// The index of the instruction.
    pub index: usize,
    /// What is wrong with it.
    pub problem: &'static str,
}

type Checked<T = ()> = Result<T, &'static str>;

fn require(condition: bool, problem: &'static str) -> Checked {
    condition.then_some(()).ok_or(problem)
}

#[derive(Clone, Copy, PartialEq)]
enum Block {
    Then,
    Else,
    Loop,
}

struct Validator<'p> {
    program: &'p Program,
    /// The open blocks, each with the length of `scope` when it opened.
    blocks: Vec<(Block, usize)>,
    /// The values in scope, ascending.
    scope: Vec<Id>,
}

impl Program {
    /// Checks types, scopes, the nesting of blocks, and that everything belongs to the stage.
    pub fn validate(&self) -> Result<(), ValidationError> {
        let error = |index| move |problem| ValidationError { stage: self.stage, index, problem };
        let mut validator = Validator { program: self, blocks: Vec::new(), scope: Vec::new() };
        for (index, instruction) in self.instructions.iter().enumerate() {
            validator.instruction(Id(index as u32), instruction).map_err(error(index))?;
        }
        require(validator.blocks.is_empty(), "a block is never closed").map_err(error(self.instructions.len()))
    }
}

impl Validator<'_> {
    fn instruction(&mut self, id: Id, instruction: &Instruction) -> Checked {
        let mut in_scope = true;
        instruction.operands(|operand| {
            in_scope &= self.scope.binary_search(&operand).is_ok() || self.program.literal(operand).is_some();
        });
        require(in_scope, "an operand is not in scope")?;

        match *instruction {
            Instruction::Value(ty, ref expr) => {
                require((1..=4).contains(&ty.width), "a value has one to four components")?;
                require(self.expr(expr)? == ty, "the value has the wrong type")?;
                self.scope.push(id);
                Ok(())
            }
            Instruction::Store { place, mask, value } => {
                require(place.is_writable(), "the place is read-only")?;
                let ty = self.place(place)?;
                require(ty == self.ty(value)?, "the value's type is not the place's")?;
                require(mask & !ty.mask() == 0, "the mask names a component that the place lacks")
            }
            Instruction::If(condition) => {
                require(self.ty(condition)? == Type::BOOL, "a condition is one bool")?;
                self.open(Block::Then)
            }
            Instruction::Else => {
                require(self.close()? == Block::Then, "an else follows no if")?;
                self.open(Block::Else)
            }
            Instruction::Loop => self.open(Block::Loop),
            Instruction::End => self.close().map(drop),
            Instruction::Break | Instruction::Continue => require(
                self.blocks.iter().any(|(block, _)| *block == Block::Loop),
                "a jump is outside the body of a loop",
            ),
            Instruction::Discard => self.stage(Stage::Fragment),
        }
    }

    fn open(&mut self, block: Block) -> Checked {
        self.blocks.push((block, self.scope.len()));
        require(self.blocks.len() <= MAX_NESTING, "branches and loops nest too deeply")
    }

    fn close(&mut self) -> Checked<Block> {
        let (block, len) = self.blocks.pop().ok_or("no block is open")?;
        self.scope.truncate(len);
        Ok(block)
    }

    fn stage(&self, stage: Stage) -> Checked {
        require(self.program.stage == stage, "it belongs to the other stage")
    }

    fn ty(&self, id: Id) -> Checked<Type> {
        self.program.type_of(id).ok_or("an operand is no value")
    }

    fn pair(&self, a: Id, b: Id) -> Checked<Type> {
        require(self.ty(a)? == self.ty(b)?, "the operands differ in type")?;
        self.ty(a)
    }

    fn expr(&self, expr: &Expr) -> Checked<Type> {
        const WRONG_SCALAR: &str = "the operation does not take that type";
        Ok(match *expr {
            Expr::Literal(literal) => literal.ty(),
            Expr::Load(place) => self.place(place)?,
            Expr::Swizzle(vector, ref components) => {
                let ty = self.ty(vector)?;
                require(components.iter().all(|&n| n < ty.width), "the swizzle names a missing component")?;
                Type::new(ty.scalar, components.len() as u8)
            }
            Expr::Compose(ref parts) => {
                let types = parts.iter().map(|&part| self.ty(part)).collect::<Checked<Vec<_>>>()?;
                require(types.len() > 1, "a vector is composed of several parts")?;
                require(types.iter().all(|ty| ty.scalar == types[0].scalar), "the parts differ in type")?;
                Type::new(types[0].scalar, types.iter().map(|ty| ty.width).sum())
            }
            Expr::Unary(op, a) => {
                if matches!(op, Unary::Ddx | Unary::Ddy) {
                    self.stage(Stage::Fragment)?;
                }
                let ty = self.ty(a)?;
                Type::new(op.result(ty.scalar).ok_or(WRONG_SCALAR)?, ty.width)
            }
            Expr::Binary(op, a, b) => {
                let ty = self.pair(a, b)?;
                Type::new(op.result(ty.scalar).ok_or(WRONG_SCALAR)?, ty.width)
            }
            Expr::Dot(a, b) => {
                let ty = self.pair(a, b)?;
                require(ty.scalar == Scalar::Float && ty.width > 1, WRONG_SCALAR)?;
                Type::FLOAT
            }
            Expr::Select(condition, a, b) => {
                let ty = self.pair(a, b)?;
                require(self.ty(condition)? == Type::new(Scalar::Bool, ty.width), "the condition has the wrong type")?;
                ty
            }
            Expr::Sample(ref lookup) => {
                self.lookup(lookup)?;
                Type::VEC4
            }
            Expr::Fetch(_, at) => {
                require(self.ty(at)? == Type::new(Scalar::Int, 2), "a texel is addressed by two ints")?;
                Type::VEC4
            }
        })
    }

    fn lookup(&self, lookup: &Lookup) -> Checked {
        let floats =
            |id, width| require(self.ty(id)? == Type::new(Scalar::Float, width), "a lookup's operand is mistyped");
        floats(lookup.coordinates, lookup.target.coordinates())?;
        lookup.projector.into_iter().chain(lookup.reference).try_for_each(|id| floats(id, 1))?;
        let is_cube = lookup.target == SamplerTarget::Cube;
        let has_offset = lookup.offset != [0; 3];
        require(lookup.offset.iter().all(|offset| TEXEL_OFFSETS.contains(offset)), "an offset is out of range")?;
        require(!(is_cube && has_offset), "a lookup in a cube map has no offset")?;
        let is_plain = !is_cube && !has_offset && lookup.projector.or(lookup.reference).is_none();
        require(is_plain || !lookup.is_fetch(), "a fetch has only a flat texture, a texel and a level")?;
        match lookup.lod {
            Lod::Implicit => Ok(()),
            Lod::Bias(id) | Lod::Level(id) | Lod::Texel(id) => floats(id, 1),
            Lod::Gradients(x, y) => [x, y].into_iter().try_for_each(|id| floats(id, lookup.target.axes())),
        }
    }

    fn index(&self, index: Id, len: usize) -> Checked {
        require(len > 0, "what is indexed has no elements")?;
        require(self.ty(index)? == Type::INT, "an index is one int")
    }

    fn place(&self, place: Place) -> Checked<Type> {
        let program = self.program;
        match place {
            Place::Local(local) => require(program.locals[local.index()].len.is_none(), "an array needs an index")?,
            Place::Element(local, index) => {
                self.index(index, program.locals[local.index()].len.unwrap_or(0) as usize)?
            }
            Place::Table(table, index) => self.index(index, program.tables[table.index()].len())?,
            Place::OutputAt { len, index, .. } => self.index(index, len.into())?,
            Place::Input(_) | Place::Output(_) | Place::State(_) => {}
        }
        match place {
            Place::Input(input) => self.stage(match input {
                Input::Attribute(_) | Input::NextAttribute(_) | Input::Corner => Stage::Vertex,
                _ => Stage::Fragment,
            })?,
            Place::Output(output) | Place::OutputAt { first: output, .. } => self.stage(match output {
                Output::Color | Output::Data(_) | Output::Depth | Output::SampleMask => Stage::Fragment,
                _ => Stage::Vertex,
            })?,
            _ => {}
        }
        Ok(program.place_type(place))
    }
}

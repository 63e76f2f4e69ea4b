//! The IR: a flat list of typed instructions, with structured control flow.
//!
//! - An instruction that makes a value is named by its index, an [`Id`]. A value is in scope from there to the end of
//!   its block; a literal, to the end of the program. Anything else that must leave a block goes through a [`Local`].
//! - Blocks are brackets in the list, `If … [Else …] End` and `Loop … End`, so nothing that walks a program recurses.
//! - Operands of an operation have one type: there is no implicit widening or conversion.
//! - Locals and outputs start as zero, and both can be read back. What an output holds at the end is the result.
//! - An index out of range is clamped, and no arithmetic traps.

mod expr;
mod op;
mod place;
mod print;
mod types;
mod validate;

use serde::{Deserialize, Serialize};

pub use expr::{Expr, Lod, Lookup, TEXEL_OFFSETS};
pub use op::{Binary, Unary};
pub use place::{Input, Local, LocalId, Output, Place, TableId};
pub(crate) use types::mask_of;
pub use types::{Literal, Scalar, Type};
pub use validate::{MAX_NESTING, ValidationError};

use crate::{AttributeSet, FogMode, SamplerId, SamplerTarget, Stage, StateVar, Varying};

/// What a built-in output holds in the components that a program leaves unwritten. GL leaves it undefined, but programs
/// rely on this from old drivers: many write only s and t of coordinates that are then divided by q.
pub(crate) const UNWRITTEN: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The value made by the instruction at an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub(crate) u32);

impl Id {
    /// The index of the instruction.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One step of a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Instruction {
    /// Makes a value.
    Value(Type, Expr),
    /// Copies some components of `value` to a place of the same type.
    Store {
        /// A local or an output.
        place: Place,
        /// Bit n lets component n through.
        mask: u8,
        /// What is stored.
        value: Id,
    },
    /// Opens a block that runs if a bool is true.
    If(Id),
    /// Opens the other block of an `If`.
    Else,
    /// Opens a block that repeats until a `Break`.
    Loop,
    /// Closes an `If` or a `Loop`.
    End,
    /// Leaves the innermost loop.
    Break,
    /// Goes to the start of the innermost loop.
    Continue,
    /// Abandons the fragment.
    Discard,
}

impl Instruction {
    /// Visits each value that the instruction reads, so that it can be replaced.
    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Id)) {
        match self {
            Self::Value(_, expr) => expr.operands_mut(visit),
            Self::Store { place, value, .. } => place.index_mut().into_iter().chain([value]).for_each(visit),
            Self::If(condition) => visit(condition),
            _ => {}
        }
    }

    /// Visits each value that the instruction reads.
    pub fn operands(&self, mut visit: impl FnMut(Id)) {
        self.clone().operands_mut(|id| visit(*id));
    }

    /// Whether it needs the neighbouring fragments: it is a derivative, or a lookup that takes its level from some.
    pub(crate) fn takes_derivatives(&self) -> bool {
        match self {
            Self::Value(_, Expr::Unary(Unary::Ddx | Unary::Ddy, _)) => true,
            Self::Value(_, Expr::Sample(lookup)) => matches!(lookup.lod, Lod::Implicit | Lod::Bias(_)),
            _ => false,
        }
    }
}

/// Whether fog is applied to a fragment program's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Fog {
    /// No: the program does its own, if any.
    #[default]
    None,
    /// As [`LinkKey::fog`](crate::LinkKey::fog) says: fixed function and `ATI_fragment_shader`.
    State,
    /// Always, in one mode: the `ARB_fog_*` options.
    Mode(FogMode),
}

/// What a program asks of lowering.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options {
    /// The vertex program leaves the position, and the clip vertex, to fixed function.
    pub position_invariant: bool,
    /// The fragment program's fog.
    pub fog: Fog,
    /// The varyings that the fragment program samples at the centroid.
    pub centroid: Vec<Varying>,
    /// The varyings that come from the provoking vertex. Both stages list them.
    pub flat: Vec<Varying>,
    /// The varyings that are interpolated in window coordinates, with no correction for perspective. Both stages list them.
    pub no_perspective: Vec<Varying>,
}

/// A program for one stage, as a [`Builder`](crate::Builder) makes it. `Display` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Program {
    pub(crate) stage: Stage,
    pub(crate) instructions: Vec<Instruction>,
    pub(crate) locals: Vec<Local>,
    pub(crate) tables: Vec<Vec<StateVar>>,
    /// What it asks of lowering.
    pub options: Options,
}

impl Program {
    pub(crate) fn new(stage: Stage) -> Self {
        Self { stage, instructions: Vec::new(), locals: Vec::new(), tables: Vec::new(), options: Options::default() }
    }

    /// The stage that it is for.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Its instructions.
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    /// Its locals, by [`LocalId::index`].
    pub fn locals(&self) -> &[Local] {
        &self.locals
    }

    /// Its tables of state, by [`TableId::index`].
    pub fn tables(&self) -> &[Vec<StateVar>] {
        &self.tables
    }

    /// The type of a value; `None` if that instruction makes none.
    pub fn type_of(&self, id: Id) -> Option<Type> {
        match self.instructions.get(id.index())? {
            Instruction::Value(ty, _) => Some(*ty),
            _ => None,
        }
    }

    /// What makes a value.
    pub fn expr(&self, id: Id) -> Option<&Expr> {
        match self.instructions.get(id.index())? {
            Instruction::Value(_, expr) => Some(expr),
            _ => None,
        }
    }

    /// The value, if it is a literal.
    pub fn literal(&self, id: Id) -> Option<Literal> {
        match self.expr(id)? {
            Expr::Literal(literal) => Some(*literal),
            _ => None,
        }
    }

    /// The type of what a place holds.
    pub fn place_type(&self, place: Place) -> Type {
        match place {
            Place::Local(local) | Place::Element(local, _) => self.locals[local.index()].ty,
            Place::Input(input) => input.ty(),
            Place::Output(output) | Place::OutputAt { first: output, .. } => output.ty(),
            Place::State(_) | Place::Table(..) => Type::VEC4,
        }
    }

    /// Every expression, in order.
    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.instructions.iter().filter_map(|instruction| match instruction {
            Instruction::Value(_, expr) => Some(expr),
            _ => None,
        })
    }

    /// The inputs that it may read, sorted.
    pub fn inputs(&self) -> Vec<Input> {
        sorted_set(self.exprs().filter_map(|expr| match *expr {
            Expr::Load(Place::Input(input)) => Some(input),
            _ => None,
        }))
    }

    /// The attributes that it may read, those for position invariance included.
    pub fn attributes(&self) -> AttributeSet {
        let named = self.inputs().into_iter().filter_map(|input| match input {
            Input::Attribute(attribute) => Some(attribute),
            _ => None,
        });
        named.chain(self.options.position_invariant.then_some(crate::Attribute::Position)).collect()
    }

    /// The outputs that it may write, sorted.
    pub fn outputs(&self) -> Vec<Output> {
        let runs = self.instructions.iter().filter_map(|instruction| match *instruction {
            Instruction::Store { place: Place::Output(output), .. } => Some((output, 1)),
            Instruction::Store { place: Place::OutputAt { first, len, .. }, .. } => Some((first, len)),
            _ => None,
        });
        sorted_set(runs.flat_map(|(first, len)| (0..len).map(move |n| first.offset(n))))
    }

    /// Whether it may write `output`.
    pub fn writes(&self, output: Output) -> bool {
        self.outputs().contains(&output)
    }

    /// The state that it reads by name, not through a table, sorted.
    pub fn state(&self) -> Vec<StateVar> {
        sorted_set(self.exprs().filter_map(|expr| match *expr {
            Expr::Load(Place::State(var)) => Some(var),
            _ => None,
        }))
    }

    /// The samplers that it may read, sorted.
    pub fn samplers(&self) -> Vec<(SamplerId, SamplerTarget)> {
        sorted_set(self.exprs().filter_map(|expr| match expr {
            Expr::Sample(lookup) => Some((lookup.sampler, lookup.target)),
            Expr::Fetch(sampler, _) => Some((*sampler, SamplerTarget::D2)),
            _ => None,
        }))
    }
}

pub(crate) fn sorted_set<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

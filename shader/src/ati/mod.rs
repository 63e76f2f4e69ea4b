//! `ATI_fragment_shader`: one or two passes of texture routing and paired colour and alpha arithmetic.
//!
//! These shaders have no text. A [`Definition`] takes one instruction for each GL call and makes a [`Shader`], which
//! is translated for the texture targets that are enabled at a draw.

mod definition;
#[cfg(test)]
mod tests;
mod translate;

use arrayvec::ArrayVec;

pub use definition::{Definition, Error};
pub use translate::Targets;

/// How many registers there are. Register n samples texture unit n.
pub const REGISTERS: usize = 6;
/// How many constants there are.
pub const CONSTANTS: usize = 8;
/// How many sets of texture coordinates a shader can name.
pub const COORDINATE_SETS: usize = 8;
/// How many passes a shader may have.
pub const PASSES: usize = 2;
/// How many pairs of colour and alpha instructions a pass may have.
pub const PAIRS_PER_PASS: usize = 8;

/// The number of one of `COUNT` things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbered<const COUNT: usize>(u8);

impl<const COUNT: usize> Numbered<COUNT> {
    /// The one with this number, if there is one.
    pub fn new(index: u32) -> Option<Self> {
        ((index as usize) < COUNT).then_some(Self(index as u8))
    }

    /// Its number.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// `REG_n_ATI`.
pub type Register = Numbered<REGISTERS>;
/// `CON_n_ATI`.
pub type Constant = Numbered<CONSTANTS>;

/// A complete, valid shader.
#[derive(Clone, Debug)]
pub struct Shader {
    passes: ArrayVec<Pass, PASSES>,
    constants: [Option<[f32; 4]>; CONSTANTS],
}

#[derive(Clone, Debug, Default)]
struct Pass {
    routes: ArrayVec<Route, REGISTERS>,
    pairs: ArrayVec<Pair, PAIRS_PER_PASS>,
}

impl Pass {
    fn arguments(&self) -> impl Iterator<Item = &Argument> {
        let instructions =
            self.pairs.iter().flat_map(|pair| pair.color.iter().map(|(color, _)| color).chain(&pair.alpha));
        instructions.flat_map(|instruction| &instruction.arguments)
    }
}

/// Two instructions that run at once: neither sees the other's result.
#[derive(Clone, Debug)]
struct Pair {
    color: Option<(Arithmetic, [bool; 3])>,
    alpha: Option<Arithmetic>,
}

/// An instruction that loads a register at the start of a pass.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// The register to load.
    pub destination: Register,
    /// Whether it receives a sample of its texture unit (`glSampleMapATI`), or the coordinates (`glPassTexCoordATI`).
    pub sample: bool,
    /// Where the coordinates come from.
    pub coordinates: Coordinates,
    /// Which of them are used.
    pub swizzle: Swizzle,
}

/// The source of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// A set of texture coordinates.
    Texture(Numbered<COORDINATE_SETS>),
    /// What the first pass left in a register.
    Register(Register),
}

/// The three coordinates that a [`Route`] makes from four (table 3.20).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swizzle {
    /// (s, t, r).
    Str,
    /// (s, t, q).
    Stq,
    /// (s/r, t/r, 1/r).
    StrDr,
    /// (s/q, t/q, 1/q).
    StqDq,
}

impl Swizzle {
    fn reads_q(self) -> bool {
        matches!(self, Self::Stq | Self::StqDq)
    }
}

/// A colour or alpha instruction.
#[derive(Clone, Debug)]
pub struct Arithmetic {
    /// The operation.
    pub op: Op,
    /// The register to write.
    pub destination: Register,
    /// What the result is multiplied by: a power of two from 1/8 to 8.
    pub scale: f32,
    /// Whether the scaled result is clamped to [0, 1].
    pub saturate: bool,
    /// As many as [`Op::arguments`] says.
    pub arguments: ArrayVec<Argument, 3>,
}

/// An operation on the arguments a, b and c (table 3.21).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    /// a.
    Mov,
    /// a + b.
    Add,
    /// a - b.
    Sub,
    /// a × b.
    Mul,
    /// The dot product of a's and b's colours.
    Dot3,
    /// The dot product of a and b, with alpha.
    Dot4,
    /// a × b + c.
    Mad,
    /// a × b + (1 - a) × c.
    Lerp,
    /// a where c > 0.5, else b.
    Cnd,
    /// a where c ≥ 0, else b.
    Cnd0,
    /// The dot product of a's and b's red and green, plus c's blue.
    Dot2Add,
}

impl Op {
    /// How many arguments it takes.
    pub fn arguments(self) -> usize {
        match self {
            Self::Mov => 1,
            Self::Add | Self::Sub | Self::Mul | Self::Dot3 | Self::Dot4 => 2,
            Self::Mad | Self::Lerp | Self::Cnd | Self::Cnd0 | Self::Dot2Add => 3,
        }
    }

    fn is_dot_product(self) -> bool {
        matches!(self, Self::Dot2Add | Self::Dot3 | Self::Dot4)
    }
}

/// An operand of an [`Arithmetic`] instruction.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// What is read.
    pub source: Source,
    /// The channel that fills all four, if any.
    pub replicate: Option<Channel>,
    /// What is then done to it.
    pub modifiers: Modifiers,
}

/// What an [`Argument`] reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A register.
    Register(Register),
    /// The shader's own value of a constant, or else the context's.
    Constant(Constant),
    /// 0 in every channel.
    Zero,
    /// 1 in every channel.
    One,
    /// The primary colour.
    Primary,
    /// The secondary colour.
    Secondary,
}

/// One channel of a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
}

bitflags::bitflags! {
    /// Changes to an [`Argument`], made in this order (table 3.24).
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Modifiers: u8 {
        /// 1 - s.
        const COMPLEMENT = 1;
        /// s - 0.5.
        const BIAS = 2;
        /// 2 × s.
        const DOUBLE = 4;
        /// -s.
        const NEGATE = 8;
    }
}

//! The instruction list: a program with its names resolved.

use arrayvec::ArrayVec;

use super::Opcode;
use crate::{Attribute, SamplerTarget, StateVar};

/// One instruction.
#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    /// The operation.
    pub opcode: Opcode,
    /// Whether the result is clamped to [0, 1] (`_SAT`).
    pub saturate: bool,
    /// Where the result goes. `KIL` has none.
    pub destination: Option<Destination>,
    /// As many as [`Opcode::operands`] says. A scalar has its component in every channel.
    pub sources: ArrayVec<Source, 3>,
    /// What a lookup samples.
    pub texture: Option<Texture>,
}

/// A register and a write mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Destination {
    /// The register.
    pub register: Written,
    /// Which of x, y, z and w are written.
    pub mask: [bool; 4],
}

/// A register that an instruction can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Written {
    /// A temporary, numbered in order of declaration.
    Temporary(usize),
    /// An address register, numbered in order of declaration.
    Address(usize),
    /// A `result.*` binding.
    Result(ResultBinding),
}

/// A `result.*` binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResultBinding {
    /// The vertex's clip coordinates.
    Position,
    /// One of the vertex's four colours.
    VertexColor {
        /// Whether it is for back faces.
        back: bool,
        /// Whether it is the secondary colour.
        secondary: bool,
    },
    /// The vertex's fog coordinate, in x.
    FogCoord,
    /// The vertex's point size, in x.
    PointSize,
    /// A set of the vertex's texture coordinates.
    TexCoord(u8),
    /// The fragment's colour for every draw buffer.
    FragmentColor,
    /// The fragment's colour for one draw buffer.
    DrawBuffer(u8),
    /// The fragment's depth, in z.
    Depth,
}

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Source {
    /// What is read.
    pub register: Register,
    /// What goes in each channel.
    pub swizzle: [Select; 4],
    /// Which channels are then negated.
    pub negate: [bool; 4],
}

/// One channel of a swizzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Select {
    /// The register's component 0, 1, 2 or 3.
    Component(u8),
    /// The constant 0.
    Zero,
    /// The constant 1.
    One,
}

/// A register that an instruction can read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Register {
    /// A temporary, numbered in order of declaration.
    Temporary(usize),
    /// A `vertex.*` or `fragment.*` binding.
    Attribute(AttributeBinding),
    /// A single parameter, or an element of an array at a constant index.
    Parameter(Parameter),
    /// `array[address.x + offset]`.
    Relative {
        /// An index into [`Assembly::arrays`](super::Assembly::arrays).
        array: usize,
        /// The address register.
        address: usize,
        /// What is added to it.
        offset: i32,
    },
}

/// A `vertex.*` or `fragment.*` binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttributeBinding {
    /// An attribute of the vertex.
    Vertex(Attribute),
    /// The fragment's primary colour.
    Color,
    /// The fragment's secondary colour.
    SecondaryColor,
    /// A set of the fragment's texture coordinates.
    TexCoord(u8),
    /// The fragment's fog coordinate, as (f, 0, 0, 1).
    FogCoord,
    /// The fragment's window position, as (x, y, z, 1/w).
    WindowPosition,
}

/// A vector that is the same for a whole draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter {
    /// A constant.
    Literal([f32; 4]),
    /// A `state.*` or `program.*` binding.
    State(StateVar),
}

/// A texture image unit and the target that is sampled there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture {
    /// The texture image unit.
    pub unit: u8,
    /// The target.
    pub target: SamplerTarget,
    /// Whether the lookup compares depths.
    pub shadow: bool,
}

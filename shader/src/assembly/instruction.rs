//! The instruction list: a program with its names resolved.

use arrayvec::ArrayVec;

use super::Opcode;
use crate::{Attribute, CompareFunction, SamplerTarget, StateVar};

/// One instruction.
#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    /// The operation.
    pub opcode: Opcode,
    /// Whether it has the precision `X`, which holds only [-2, 2).
    pub is_fixed_point: bool,
    /// The range that the result is clamped to.
    pub clamp: Option<Clamp>,
    /// The condition code register that the result sets (`C`).
    pub sets_condition: Option<u8>,
    /// Which components are written. An instruction that writes nothing takes effect if it holds for any.
    pub condition: Option<Condition>,
    /// The instruction that a branch or a call goes to. It may be the one after the last.
    pub target: Option<usize>,
    /// Where the result goes, if there is one.
    pub destination: Option<Destination>,
    /// As many as [`Opcode::operands`] says. A scalar has its component in every channel.
    pub sources: ArrayVec<Source, 3>,
    /// What a lookup samples.
    pub texture: Option<Texture>,
}

/// A range for a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clamp {
    /// [0, 1] (`_SAT`).
    Unsigned,
    /// [-1, 1] (`_SSAT`).
    Signed,
}

/// A test of a condition code register, such as `GT.xxyy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    /// Which register.
    pub register: u8,
    /// How the results that set it must compare with zero.
    pub test: CompareFunction,
    /// The component that each channel tests.
    pub swizzle: [u8; 4],
}

/// `address.x + offset`
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Index {
    /// The address register. In a fragment program, 0 is the loop index.
    pub address: usize,
    /// Which of its components.
    pub component: u8,
    /// What is added to that.
    pub offset: i32,
}

/// Attributes that an address register can choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeArray {
    /// `vertex.attrib`
    Generic,
    /// `vertex.texcoord` or `fragment.texcoord`
    TexCoord,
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
    /// `result.texcoord[address.x + offset]`.
    RelativeTexCoord(Index),
    /// An environment parameter, in a vertex state program.
    Parameter(u16),
    /// A condition code register. It holds the results that set it, which a test compares with zero.
    Condition(u8),
}

/// A `result.*` binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// The vertex's distance from a clip plane, in x.
    ClipDistance(u8),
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
    /// Whether each channel's sign is then dropped (`|x|`).
    pub absolute: bool,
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
        /// Which of its elements.
        index: Index,
    },
    /// `vertex.attrib[address.x + offset]` and its like.
    RelativeAttribute(AttributeArray, Index),
    /// All of an address register.
    Address(usize),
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
    /// (1, 0, 0, 1), or (-1, 0, 0, 1) in a polygon that shows its back.
    Facing,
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

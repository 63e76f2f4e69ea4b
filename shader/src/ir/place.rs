//! What a program loads from and stores to.

use serde::{Deserialize, Serialize};

use super::{Id, Type};
use crate::{Attribute, StateVar, Varying};

/// Names a [`Local`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LocalId(pub(crate) u32);

impl LocalId {
    /// Its index in [`Program::locals`](super::Program::locals).
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names a table of state that is indexed at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TableId(pub(crate) u32);

impl TableId {
    /// Its index in [`Program::tables`](super::Program::tables).
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A variable, which lasts for the whole program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Local {
    /// Its type, or that of its elements.
    pub ty: Type,
    /// The number of elements, if it is an array.
    pub len: Option<u32>,
}

/// Where a value is kept. Each index is an int.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Place {
    /// A local that is no array.
    Local(LocalId),
    /// An element of a local array.
    Element(LocalId, Id),
    /// An input.
    Input(Input),
    /// An output.
    Output(Output),
    /// A vec4 of state.
    State(StateVar),
    /// An entry of a table of state.
    Table(TableId, Id),
    /// One of consecutive outputs, such as `gl_FragData[i]`. Lowering removes it.
    OutputAt {
        /// The output at index 0.
        first: Output,
        /// How many there are.
        len: u8,
        /// Which of them.
        index: Id,
    },
}

impl Place {
    /// The index, if the place has one.
    pub fn index_mut(&mut self) -> Option<&mut Id> {
        match self {
            Self::Element(_, index) | Self::Table(_, index) | Self::OutputAt { index, .. } => Some(index),
            _ => None,
        }
    }

    /// Whether a program can store to it.
    pub fn is_writable(self) -> bool {
        matches!(self, Self::Local(_) | Self::Element(..) | Self::Output(_) | Self::OutputAt { .. })
    }
}

impl From<LocalId> for Place {
    fn from(local: LocalId) -> Self {
        Self::Local(local)
    }
}

impl From<Input> for Place {
    fn from(input: Input) -> Self {
        Self::Input(input)
    }
}

impl From<Attribute> for Place {
    fn from(attribute: Attribute) -> Self {
        Self::Input(Input::Attribute(attribute))
    }
}

impl From<Output> for Place {
    fn from(output: Output) -> Self {
        Self::Output(output)
    }
}

impl From<StateVar> for Place {
    fn from(var: StateVar) -> Self {
        Self::State(var)
    }
}

/// What a stage is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Input {
    /// Vertex stage: an attribute.
    Attribute(Attribute),
    /// Vertex stage, made by lowering: an attribute of the next vertex in the buffer, which is a segment's other end.
    NextAttribute(Attribute),
    /// Vertex stage, made by lowering: the three lowest bits of the vertex's place among those of its point or segment,
    /// as a vec3 of zeros and ones. x and y say which corner it is.
    Corner,
    /// Fragment stage: a varying.
    Varying(Varying),
    /// Fragment stage: window x, y and z, and 1 / clip w.
    FragCoord,
    /// Fragment stage: whether the front shows, a bool.
    FrontFacing,
    /// Fragment stage: the position within a point sprite, a vec2. Lowering removes it.
    PointCoord,
}

impl Input {
    /// Its type.
    pub const fn ty(self) -> Type {
        match self {
            Self::Attribute(_) | Self::NextAttribute(_) | Self::FragCoord => Type::VEC4,
            Self::Varying(varying) => varying.ty(),
            Self::FrontFacing => Type::BOOL,
            Self::PointCoord => Type::VEC2,
            Self::Corner => Type::VEC3,
        }
    }

    /// The input `n` after this one, among texture coordinates or user varyings.
    pub const fn offset(self, n: u8) -> Self {
        match self {
            Self::Attribute(Attribute::TexCoord(set)) => Self::Attribute(Attribute::TexCoord(set + n)),
            Self::Varying(varying) => Self::Varying(varying.offset(n)),
            _ => self,
        }
    }
}

/// What a stage hands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Output {
    /// Vertex stage: the position in clip coordinates. It is always invariant.
    Position,
    /// Vertex stage: the point size, a float.
    PointSize,
    /// Vertex stage: what the clip planes test. Without it they test the position, in clip coordinates.
    ClipVertex,
    /// Vertex stage: the distances from four of the clip planes, which then test nothing else. Lowering removes it.
    PlaneDistances(u8),
    /// Vertex stage, made by lowering: the GPU's nth clip distance, a float.
    ClipDistance(u8),
    /// Vertex stage: a varying.
    Varying(Varying),
    /// Fragment stage: the colour for every draw buffer. Lowering removes it.
    Color,
    /// Fragment stage: the colour for one draw buffer.
    Data(u8),
    /// Fragment stage: the depth, a float.
    Depth,
    /// Fragment stage, made by lowering: the samples that may be written, an int.
    SampleMask,
}

impl Output {
    /// Its type.
    pub const fn ty(self) -> Type {
        match self {
            Self::Position | Self::ClipVertex | Self::PlaneDistances(_) | Self::Color | Self::Data(_) => Type::VEC4,
            Self::PointSize | Self::ClipDistance(_) | Self::Depth => Type::FLOAT,
            Self::Varying(varying) => varying.ty(),
            Self::SampleMask => Type::INT,
        }
    }

    /// The output `n` after this one, among texture coordinates, user varyings or draw buffers.
    pub const fn offset(self, n: u8) -> Self {
        match self {
            Self::Varying(varying) => Self::Varying(varying.offset(n)),
            Self::Data(buffer) => Self::Data(buffer + n),
            _ => self,
        }
    }
}

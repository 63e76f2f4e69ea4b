//! The ways to make a value.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Binary, Id, Literal, Place, Unary};
use crate::{SamplerId, SamplerTarget};

/// What makes a value. None has a side effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expr {
    /// A constant. It may be used outside its block, so an evaluator sets all of them up first.
    Literal(Literal),
    /// What a place holds now.
    Load(Place),
    /// Components of a scalar or vector, by number, in any order and with repeats.
    Swizzle(Id, ArrayVec<u8, 4>),
    /// The components of several values, end to end.
    Compose(ArrayVec<Id, 4>),
    /// An operation on each component.
    Unary(Unary, Id),
    /// An operation on each pair of components.
    Binary(Binary, Id, Id),
    /// The dot product of float vectors, summed from the first component to the last.
    Dot(Id, Id),
    /// For each component: if the first, bools of the same width, then the second, or else the third.
    Select(Id, Id, Id),
    /// A filtered texture lookup, a vec4.
    Sample(Box<Lookup>),
    /// Made by lowering: the texel of a 2D image at two ints, a vec4.
    Fetch(SamplerId, Id),
}

impl Expr {
    /// Visits each value that the expression reads, so that it can be replaced.
    pub fn operands_mut(&mut self, mut visit: impl FnMut(&mut Id)) {
        match self {
            Self::Literal(_) => {}
            Self::Load(place) => place.index_mut().into_iter().for_each(visit),
            Self::Swizzle(a, _) | Self::Unary(_, a) | Self::Fetch(_, a) => visit(a),
            Self::Compose(parts) => parts.iter_mut().for_each(visit),
            Self::Binary(_, a, b) | Self::Dot(a, b) => [a, b].into_iter().for_each(visit),
            Self::Select(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Self::Sample(lookup) => {
                **lookup = lookup.map(|mut id| {
                    visit(&mut id);
                    id
                });
            }
        }
    }
}

/// The offsets that a [`Lookup`] can have: those that every GPU's sampler takes.
pub const TEXEL_OFFSETS: std::ops::RangeInclusive<i8> = -8..=7;

/// A texture lookup as GL has it, over [`Id`]s in a program and over [`Value`](crate::Value)s in a builder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lookup<V = Id> {
    /// The sampler.
    pub sampler: SamplerId,
    /// The target.
    pub target: SamplerTarget,
    /// Exactly [`SamplerTarget::coordinates`] floats.
    pub coordinates: V,
    /// A float by which the coordinates and the reference are divided.
    pub projector: Option<V>,
    /// For a shadow lookup, the float that is compared. The result is a vec4 all the same, by the depth texture mode.
    pub reference: Option<V>,
    /// Where the level of detail comes from.
    pub lod: Lod<V>,
    /// Texels of whichever level is read, which are added along each axis. Each is among [`TEXEL_OFFSETS`].
    pub offset: [i8; 3],
}

impl<V> Lookup<V> {
    /// The plain lookup.
    pub fn new(sampler: SamplerId, target: SamplerTarget, coordinates: V) -> Self {
        Self { sampler, target, coordinates, projector: None, reference: None, lod: Lod::Implicit, offset: [0; 3] }
    }

    /// Whether it reads [one texel](Lod::Texel), and so has nothing to do with the texture's filters and wrap modes.
    pub fn is_fetch(&self) -> bool {
        matches!(self.lod, Lod::Texel(_))
    }

    /// The same lookup of other values.
    pub fn map<W>(self, mut f: impl FnMut(V) -> W) -> Lookup<W> {
        Lookup {
            sampler: self.sampler,
            target: self.target,
            coordinates: f(self.coordinates),
            projector: self.projector.map(&mut f),
            reference: self.reference.map(&mut f),
            lod: match self.lod {
                Lod::Implicit => Lod::Implicit,
                Lod::Bias(bias) => Lod::Bias(f(bias)),
                Lod::Level(level) => Lod::Level(f(level)),
                Lod::Gradients(x, y) => Lod::Gradients(f(x), f(y)),
                Lod::Texel(level) => Lod::Texel(f(level)),
            },
            offset: self.offset,
        }
    }
}

/// Where a lookup's level of detail comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lod<V = Id> {
    /// The coordinates' derivatives; in the vertex stage, 0.
    Implicit,
    /// That, plus a float.
    Bias(V),
    /// A float.
    Level(V),
    /// The derivatives in x and y of the projected coordinates, each of [`SamplerTarget::axes`] floats.
    Gradients(V, V),
    /// A whole number of levels after the base level, as a float. The coordinates are then whole numbers too, and name one
    /// texel, which is read unfiltered. If there is no such texel, the result is zero.
    Texel(V),
}

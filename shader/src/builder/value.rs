//! Values under construction, and their components.

use std::fmt;

use super::Builder;
use crate::ir::{Binary, Expr, Id, Literal, Lookup, Scalar, Type, Unary};

/// A value of the program that a [`Builder`] is making.
///
/// It has the arithmetic operators, `&`, `|`, `^`, `<<`, `>>` and `!`. Where one operand is a scalar, it is widened to
/// the other's width. A Rust number can stand for a literal.
#[derive(Clone, Copy)]
pub struct Value<'b> {
    builder: &'b Builder,
    id: Id,
}

/// A [`Value`], or something that makes a [`Literal`].
pub trait Operand<'b>: Copy {
    /// The value in `builder`.
    fn into_value(self, builder: &'b Builder) -> Value<'b>;
}

impl<'b> Operand<'b> for Value<'b> {
    fn into_value(self, _: &'b Builder) -> Self {
        self
    }
}

impl<'b, T: Into<Literal> + Copy> Operand<'b> for T {
    fn into_value(self, builder: &'b Builder) -> Value<'b> {
        builder.literal(self)
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%{}: {}", self.id.index(), self.ty())
    }
}

macro_rules! swizzles {
    ($($name:ident $components:expr;)*) => {$(
        #[doc = concat!("The swizzle `.", stringify!($name), "`.")]
        pub fn $name(self) -> Self {
            self.swizzle(&$components)
        }
    )*};
}

impl<'b> Value<'b> {
    pub(super) fn new(builder: &'b Builder, id: Id) -> Self {
        Self { builder, id }
    }

    /// Its name in the program. [`Builder::value`] is the way back.
    pub fn id(self) -> Id {
        self.id
    }

    /// The builder that made it.
    pub fn builder(self) -> &'b Builder {
        self.builder
    }

    /// Its type.
    pub fn ty(self) -> Type {
        self.builder.program().type_of(self.id).expect("a builder gives out only the ids of values")
    }

    /// The constant, if it is one.
    pub fn literal(self) -> Option<Literal> {
        self.builder.program().literal(self.id)
    }

    /// One to four components by number, in any order and with repeats.
    pub fn swizzle(self, components: &[u8]) -> Self {
        self.builder.make(Expr::Swizzle(self.id, components.iter().copied().take(4).collect()))
    }

    swizzles! { x [0]; y [1]; z [2]; w [3]; xy [0, 1]; zw [2, 3]; xyz [0, 1, 2]; }

    /// Component `n`.
    pub fn component(self, n: u8) -> Self {
        self.swizzle(&[n])
    }

    /// Each component in turn.
    pub fn components(self) -> impl Iterator<Item = Self> {
        (0..self.ty().width).map(move |n| self.component(n))
    }

    /// The component that an int chooses at run time; the first, if it is out of range.
    pub fn component_at(self, index: Self) -> Self {
        (1..self.ty().width).fold(self.x(), |other, n| index.equal(i32::from(n)).select(self.component(n), other))
    }

    /// The vector with the component that an int chooses replaced; unchanged, if it is out of range.
    pub fn with_component_at(self, index: Self, component: Self) -> Self {
        let numbers = self.builder.literal(Literal::new(Scalar::Int, 0..self.ty().width.into()));
        index.equal(numbers).select(component, self)
    }

    /// The vector with the components whose bits are in `mask` taken from `other`: a write mask, without a place.
    pub fn with_masked(self, mask: u8, other: impl Operand<'b>) -> Self {
        let chosen = Literal::new(Scalar::Bool, (0..self.ty().width).map(|n| u32::from(mask >> n & 1)));
        self.builder.literal(chosen).select(other, self)
    }

    /// The first `width` components.
    pub fn truncate(self, width: u8) -> Self {
        self.swizzle(&[0, 1, 2, 3][..width.min(4).into()])
    }

    /// Its components, and then those of `rest`.
    pub fn extend(self, rest: impl Operand<'b>) -> Self {
        self.builder.compose([self, rest.into_value(self.builder)])
    }

    /// A scalar repeated `width` times. A vector stays as it is.
    pub fn splat(self, width: u8) -> Self {
        if self.ty().width == 1 { self.swizzle(&[0; 4][..width.min(4).into()]) } else { self }
    }

    /// An operation on each component.
    pub fn unary(self, op: Unary) -> Self {
        self.builder.make(Expr::Unary(op, self.id))
    }

    /// An operation on each pair of components.
    pub fn binary(self, op: Binary, other: impl Operand<'b>) -> Self {
        let [a, b] = widen([self, other.into_value(self.builder)]);
        self.builder.make(Expr::Binary(op, a, b))
    }

    /// The dot product of floats of the same width, which may be 1.
    pub fn dot(self, other: impl Operand<'b>) -> Self {
        let [a, b] = widen([self, other.into_value(self.builder)]);
        if self.builder.value(a).ty().width == 1 { self * other } else { self.builder.make(Expr::Dot(a, b)) }
    }

    /// For each component of these bools: `then` where it is true, and `otherwise` where it is false.
    pub fn select(self, then: impl Operand<'b>, otherwise: impl Operand<'b>) -> Self {
        let [condition, a, b] = widen([self, then.into_value(self.builder), otherwise.into_value(self.builder)]);
        self.builder.make(Expr::Select(condition, a, b))
    }
}

/// Widens the scalars among `values` to the greatest width.
fn widen<const N: usize>(values: [Value<'_>; N]) -> [Id; N] {
    let width = values.iter().fold(1, |width, value| width.max(value.ty().width));
    values.map(|value| value.splat(width).id)
}

impl<'b> Lookup<Value<'b>> {
    /// The coordinates without the layer.
    pub(crate) fn position(self) -> Value<'b> {
        self.coordinates.truncate(self.target.axes())
    }

    /// The same lookup at another position in the same layer.
    pub(crate) fn at(self, position: Value<'b>) -> Self {
        let layer = self.target.is_array().then(|| self.coordinates.component(self.target.axes()));
        Self { coordinates: position.builder.compose([position].into_iter().chain(layer)), ..self }
    }
}

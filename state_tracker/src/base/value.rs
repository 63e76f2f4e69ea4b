//! Values on their way in through `glFoo{if}[v]` and out through `glGet*`, converted in one place.

use glam::{Mat4, Vec3, Vec4};
use smallvec::SmallVec;

use super::{Enumerant, Result};

/// A C type in which GL takes or returns numbers.
pub trait Number: Copy + 'static {
    /// Whether it is an integer type.
    const INTEGER: bool;

    /// Whether it has no negative values.
    const UNSIGNED: bool = false;

    /// Its value.
    fn widen(self) -> f64;

    /// Its value as a float.
    fn to_f32(self) -> f32;

    /// Its value as a colour or normal component: an integer's range maps to 0..1 or -1..1 (table 2.9).
    fn normalized(self) -> f32;

    /// [`Self::normalized`], for an element of a vertex array. As in OpenGL 4.2 and on every GPU, a signed 0 is exactly
    /// 0. Table 2.9 would tilt each axis-aligned normal, which shows in reflections.
    fn array_normalized(self) -> f32 {
        self.normalized()
    }

    /// The nearest value to `value`.
    fn nearest(value: f64) -> Self;

    /// The inverse of [`Self::normalized`].
    fn denormalized(value: f64) -> Self;
}

/// Implements [`Number`] for integer types. Each comes with the float type that holds all of its values exactly.
macro_rules! integers {
    ($($integer:ty, $exact:ty;)*) => {$(
        impl Number for $integer {
            const INTEGER: bool = true;
            const UNSIGNED: bool = Self::MIN == 0;

            #[inline]
            fn widen(self) -> f64 {
                self.into()
            }

            #[inline]
            fn to_f32(self) -> f32 {
                self as f32
            }

            #[inline]
            fn normalized(self) -> f32 {
                let value = self as $exact;
                let steps = Self::MAX as $exact - Self::MIN as $exact;
                (if Self::MIN == 0 { value / steps } else { (2.0 * value + 1.0) / steps }) as f32
            }

            #[inline]
            fn array_normalized(self) -> f32 {
                (self as f32 / Self::MAX as f32).max(-1.0)
            }

            fn nearest(value: f64) -> Self {
                value.round() as Self
            }

            fn denormalized(value: f64) -> Self {
                let steps = Self::MAX.widen() - Self::MIN.widen();
                // Truncated, so that 0 stays 0 although it lies between two signed steps.
                if Self::MIN == 0 { Self::nearest(value * steps) } else { ((value * steps - 1.0) / 2.0) as Self }
            }
        }
    )*};
}
integers! { i8, f32; u8, f32; i16, f32; u16, f32; i32, f64; u32, f64; }

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Number for $float {
            const INTEGER: bool = false;

            #[inline]
            fn widen(self) -> f64 {
                self.into()
            }

            #[inline]
            fn to_f32(self) -> f32 {
                self as f32
            }

            #[inline]
            fn normalized(self) -> f32 {
                self as f32
            }

            fn nearest(value: f64) -> Self {
                value as Self
            }

            fn denormalized(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}
floats!(f32, f64);

impl Number for half::f16 {
    const INTEGER: bool = false;

    fn widen(self) -> f64 {
        self.into()
    }

    #[inline]
    fn to_f32(self) -> f32 {
        self.into()
    }

    fn normalized(self) -> f32 {
        self.into()
    }

    fn nearest(value: f64) -> Self {
        Self::from_f64(value)
    }

    fn denormalized(value: f64) -> Self {
        Self::from_f64(value)
    }
}

/// The name of a parameter, which says how many values follow it.
pub trait ParamName: Enumerant {
    /// How many values the parameter has: at most four.
    fn count(self) -> usize {
        1
    }

    /// Whether a command such as `glLightf` may set it. The specification refuses every parameter that has several
    /// values. Mesa takes most of them, with the one value as the first and zeros for the rest.
    fn takes_lone_value(self) -> bool {
        true
    }
}

/// The one to four values that follow a parameter's name, in whichever type the caller spelled them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Params {
    values: [f64; 4],
    integer: bool,
}

impl Params {
    /// The first four of `values`. Missing ones are 0.
    #[inline]
    pub fn new<T: Number>(values: impl IntoIterator<Item = T>) -> Self {
        let mut params = Self { values: [0.0; 4], integer: T::INTEGER };
        params.values.iter_mut().zip(values).for_each(|(param, value)| *param = value.widen());
        params
    }

    /// The first value.
    pub fn float(self) -> f32 {
        self.values[0] as f32
    }

    /// The first value, rounded.
    pub fn int(self) -> i32 {
        i32::nearest(self.values[0])
    }

    /// Whether the first value is not zero.
    pub fn boolean(self) -> bool {
        self.values[0] != 0.0
    }

    /// The first value as an enumerant.
    pub fn enumerant<E: Enumerant>(self) -> Result<E> {
        E::parse(self.int() as u32)
    }

    /// The values as coordinates.
    pub fn vector(self) -> Vec4 {
        Vec4::from_array(self.values.map(|value| value as f32))
    }

    /// The values as a colour, not clamped.
    pub fn color(self) -> Vec4 {
        if self.integer {
            Vec4::from_array(self.values.map(|value| (value as i32).normalized()))
        } else {
            self.vector()
        }
    }
}

macro_rules! params_from {
    ($($type:ty: $value:ident => $values:expr;)*) => {$(
        impl From<$type> for Params {
            fn from($value: $type) -> Self {
                Self::new($values)
            }
        }
    )*};
}
params_from! {
    f32: value => [value];
    i32: value => [value];
    bool: value => [i32::from(value)];
    [f32; 3]: values => values;
    [f32; 4]: values => values;
    Vec4: values => values.to_array();
}

impl<E: Enumerant> From<E> for Params {
    fn from(value: E) -> Self {
        Self::new([value.to_gl()])
    }
}

/// The answer to a query, before it is converted to the type that the caller asked for (section 6.1.2).
#[derive(Clone, Debug, PartialEq)]
pub struct Value {
    numbers: SmallVec<[f64; 16]>,
    kind: Kind,
}

/// How a value becomes an integer.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// It is rounded.
    Plain,
    /// -1..1 is stretched over the type's range.
    Normalized,
    /// It is a name or a mask, and keeps its bits.
    Bits,
}

impl Value {
    /// Any number of numbers.
    pub fn list<T: Number>(numbers: impl IntoIterator<Item = T>) -> Self {
        Self { numbers: numbers.into_iter().map(T::widen).collect(), kind: Kind::Plain }
    }

    /// Integers that a query of either sign returns with the same bits.
    pub fn bits(numbers: impl IntoIterator<Item = u32>) -> Self {
        Self { kind: Kind::Bits, ..Self::list(numbers) }
    }

    /// A colour, normal or depth, which integer queries stretch over their range.
    pub fn normalized(value: impl Into<Self>) -> Self {
        Self { kind: Kind::Normalized, ..value.into() }
    }

    /// The numbers, as a query of type `T` returns them.
    pub fn converted<T: Number>(&self) -> impl Iterator<Item = T> + '_ {
        self.numbers.iter().map(|&number| match self.kind {
            Kind::Normalized => T::denormalized(number),
            // A mask that is too large for the type wraps round, so that all ones is -1 and not the greatest integer.
            Kind::Bits if T::INTEGER && T::nearest(number).widen() != number => {
                T::nearest((number as u32 as i32).into())
            }
            Kind::Plain | Kind::Bits => T::nearest(number),
        })
    }

    /// The numbers, as `glGetBooleanv` returns them.
    pub fn booleans(&self) -> impl Iterator<Item = bool> + '_ {
        self.numbers.iter().map(|&number| number != 0.0)
    }

    /// The numbers, as `glGetFloatv` returns them.
    pub fn floats(&self) -> Vec<f32> {
        self.converted().collect()
    }

    /// The numbers, as `glGetIntegerv` returns them.
    pub fn ints(&self) -> Vec<i32> {
        self.converted().collect()
    }

    /// The numbers, as `glGetInteger64v` returns them. Colours and masks keep the range that `glGetIntegerv` gives
    /// them.
    pub fn wide_ints(&self) -> Vec<i64> {
        match self.kind {
            Kind::Plain => self.numbers.iter().map(|number| number.round() as i64).collect(),
            Kind::Normalized | Kind::Bits => self.converted::<i32>().map(i64::from).collect(),
        }
    }
}

macro_rules! value_from {
    ($($type:ty: $value:ident => $numbers:expr;)*) => {$(
        impl From<$type> for Value {
            fn from($value: $type) -> Self {
                Self::list($numbers)
            }
        }
    )*};
}
value_from! {
    bool: value => [u8::from(value)];
    u8: value => [value];
    u16: value => [value];
    i32: value => [value];
    usize: value => [value as f64];
    f32: value => [value];
    f64: value => [value];
    Vec3: vector => vector.to_array();
    Vec4: vector => vector.to_array();
    Mat4: matrix => matrix.to_cols_array();
}

impl From<u32> for Value {
    fn from(value: u32) -> Self {
        Self::bits([value])
    }
}

impl<T: Number, const N: usize> From<[T; N]> for Value {
    fn from(numbers: [T; N]) -> Self {
        Self::list(numbers)
    }
}

impl<E: Enumerant> From<E> for Value {
    fn from(value: E) -> Self {
        value.to_gl().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_normalize_as_table_2_9_says() {
        assert_eq!([i8::MIN, 0, i8::MAX].map(Number::normalized), [-1.0, 1.0 / 255.0, 1.0]);
        assert_eq!([0, 51, u8::MAX].map(Number::normalized), [0.0, 0.2, 1.0]);
        assert_eq!([i32::MIN, i32::MAX].map(Number::normalized), [-1.0, 1.0]);
    }

    #[test]
    fn arrays_keep_a_signed_zero() {
        assert_eq!([i8::MIN, -127, 0, i8::MAX].map(Number::array_normalized), [-1.0, -1.0, 0.0, 1.0]);
        assert_eq!([0, 51, u8::MAX].map(Number::array_normalized), [0.0, 0.2, 1.0]);
        assert_eq!([i32::MIN, 0, i32::MAX].map(Number::array_normalized), [-1.0, 0.0, 1.0]);
    }

    #[test]
    fn integer_queries_round_stretch_or_keep_bits() {
        assert_eq!(Value::from([1.5f32, -1.5, 1e20]).ints(), [2, -2, i32::MAX]);
        assert_eq!(Value::normalized([1.0f32, 0.0, -1.0]).ints(), [i32::MAX, 0, i32::MIN]);
        assert_eq!(Value::from(u32::MAX).ints(), [-1]);
        assert_eq!(Value::from(u32::MAX).converted::<u32>().next(), Some(u32::MAX));
    }
}

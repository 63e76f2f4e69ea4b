//! The macros that the tables are written in.

use afterglow_state_tracker::{Enumerant, Params, Result, invalid_value};

/// Declares methods of the context, each with the C commands that it stands for. It calls the state tracker's method
/// of its name with each [`Argument`] converted, unless `= |gl| ...` says otherwise.
macro_rules! commands {
    (@call $name:ident($($argument:ident),*)) => {
        |gl| gl.$name($($crate::gl::table::Argument::convert($argument)?),*)
    };
    (@call $name:ident($($argument:ident),*) $body:expr) => { $body };
    ($(
        $(#[$attribute:meta])+
        $c_name:literal $(| $other:literal)* fn $name:ident $(<$(const $n:ident),+>)? ($($argument:ident: $type:ty),*)
            $(-> $result:ty)? $(= $body:expr)?;
    )*) => {
        impl $crate::Context {$(
            $(#[$attribute])+
            #[doc = concat!("\n\nIn C: `", $c_name, $("`, `", $other,)* "`.")]
            #[cfg_attr(doc, afterglow_macros::c_names($c_name $(, $other)*))]
            #[allow(clippy::too_many_arguments, reason = "GL chose the signature")]
            #[inline]
            pub fn $name $(<$(const $n: usize),+>)? (&self, $($argument: $type),*) $(-> $result)? {
                self.call($c_name, commands!(@call $name($($argument),*) $($body)?))
            }
        )*}

        #[cfg(test)]
        pub(super) const COMMANDS: &[&str] = &[$($c_name, $($other,)*)*];
    };
}

/// Declares enums of GL's enumerants, whose discriminants are their numbers. An extension may add to any, unless the
/// list starts with `@closed`.
macro_rules! enums {
    (@closed $($(#[$attribute:meta])* pub enum $name:ident { $($variant:ident = $value:ident),* $(,)? })*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u32)]
        pub enum $name {
            $(
                #[doc = concat!("`GL_", stringify!($value), "`")]
                $variant = afterglow_state_tracker::consts::$value
            ),*
        }

        impl $name {
            /// Every variant.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The variant that has this number in OpenGL.
            pub const fn from_gl(number: u32) -> Option<Self> {
                match number {
                    $(afterglow_state_tracker::consts::$value => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Its number in OpenGL, which `as u32` gives too.
            #[inline]
            pub const fn to_gl(self) -> u32 {
                self as u32
            }
        }

        impl From<$name> for u32 {
            fn from(value: $name) -> u32 {
                value as u32
            }
        }

        impl $crate::gl::table::IntoParams for $name {
            fn into_params(self) -> afterglow_state_tracker::Params {
                afterglow_state_tracker::Params::new([self as u32])
            }
        }
    )*};
    ($($(#[$attribute:meta])* pub enum $name:ident { $($variants:tt)* })*) => {
        enums! { @closed $($(#[$attribute])* #[non_exhaustive] pub enum $name { $($variants)* })* }
    };
}

/// Lets an enum be the [`Argument`] for a type of the state tracker's that stands for the same enumerants, or for more or
/// fewer of them. One that the type lacks is `GL_INVALID_ENUM`.
macro_rules! conversions {
    ($($ours:ty => $theirs:ty;)*) => {$(
        impl $crate::gl::table::Argument<$theirs> for $ours {
            #[inline]
            fn convert(self) -> afterglow_state_tracker::Result<$theirs> {
                afterglow_state_tracker::Enumerant::parse(self as u32)
            }
        }
    )*};
}

/// Declares enums that pair a parameter's name with a value of its type, each `for` the state tracker's enum of those names.
/// `queried by` adds an enum of the names alone, with any that can only be read.
macro_rules! parameters {
    (@names $name:ident $theirs:ty {$($variants:tt)*}) => {};
    (@names $name:ident $theirs:ty {$($variants:tt)*} $names:ident $($more:tt)*) => {
        enums! {
            #[doc = concat!("Which [`", stringify!($name), "`] a query asks for.")]
            pub enum $names { $($variants)* $($more)* }
        }
        conversions! { $names => $theirs; }
    };
    ($(
        $(#[$attribute:meta])*
        pub enum $name:ident for $theirs:ident $(queried by $names:ident $([$($more:tt)*])?)?
        { $($variant:ident($type:ty) = $value:ident),* $(,)? }
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`GL_", stringify!($value), "`")] $variant($type)),*
        }

        parameters!(@names $name $theirs { $($variant = $value,)* } $($names $($($more)*)?)?);

        impl $name {
            fn name(self) -> afterglow_state_tracker::Result<$theirs> {
                let number = match self { $(Self::$variant(_) => afterglow_state_tracker::consts::$value),* };
                afterglow_state_tracker::Enumerant::parse(number)
            }

            fn value(self) -> afterglow_state_tracker::Params {
                match self { $(Self::$variant(value) => $crate::gl::table::IntoParams::into_params(value)),* }
            }
        }

        #[cfg(test)]
        impl $crate::gl::tests::Parameters for $name {
            const NAMES: &[u32] = &[$(afterglow_state_tracker::consts::$value),*];
        }
    )*};
}

/// Declares sets of GL's bits.
macro_rules! masks {
    ($($(#[$attribute:meta])* pub struct $name:ident { $($flag:ident = $value:ident),* $(,)? })*) => {$(
        bitflags::bitflags! {
            $(#[$attribute])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $name: u32 {
                $(#[doc = concat!("`GL_", stringify!($value), "`")] const $flag = afterglow_state_tracker::consts::$value;)*
            }
        }

        impl $name {
            /// The same bits, in the state tracker's type.
            #[allow(dead_code, reason = "some commands take the number")]
            pub(super) fn retyped<F: bitflags::Flags<Bits = u32>>(self) -> F {
                F::from_bits_retain(self.bits())
            }
        }
    )*};
}

/// An argument that the state tracker takes as a `T`.
pub trait Argument<T> {
    fn convert(self) -> Result<T>;
}

impl<T> Argument<T> for T {
    #[inline]
    fn convert(self) -> Result<T> {
        Ok(self)
    }
}

impl Argument<i32> for u8 {
    fn convert(self) -> Result<i32> {
        Ok(self.into())
    }
}

impl Argument<i32> for u32 {
    fn convert(self) -> Result<i32> {
        sized(self).map(u32::cast_signed)
    }
}

impl<'a> Argument<&'a [u8]> for &'a str {
    fn convert(self) -> Result<&'a [u8]> {
        Ok(self.as_bytes())
    }
}

/// A size or a count, if C could have passed it. The state tracker's arithmetic relies on that.
#[inline]
pub fn sized<T: Copy + TryInto<i32> + std::fmt::Display>(size: T) -> Result<T> {
    size.try_into().map(|_| size).map_err(|_| invalid_value!("{size} is more than a GLsizei holds"))
}

/// A parameter's value.
pub trait IntoParams {
    fn into_params(self) -> Params;
}

impl<const N: usize> IntoParams for [f32; N] {
    fn into_params(self) -> Params {
        Params::new(self)
    }
}

macro_rules! scalar_params {
    ($($type:ty: $value:ident => $number:expr;)*) => {$(
        impl IntoParams for $type {
            fn into_params(self) -> Params {
                let $value = self;
                Params::new([$number])
            }
        }
    )*};
}

scalar_params! {
    f32: value => value;
    i32: value => value;
    u32: value => value;
    bool: value => u32::from(value);
}

/// The same, for the state tracker's enums that are parameters' values.
macro_rules! enumerant_params {
    ($($name:ident),*) => { scalar_params! { $(super::$name: value => value.to_gl();)* } };
}

enumerant_params!(
    ColorControl,
    CombineMode,
    CompareMode,
    Filter,
    FogDistance,
    FogSource,
    SpriteOrigin,
    TexEnvMode,
    Wrap
);

/// The enumerant `first + index`, such as `GL_LIGHT0 + 3`.
pub fn nth<E: Enumerant>(first: u32, index: u32) -> Result<E> {
    E::parse(first.saturating_add(index))
}

/// Up to four components, completed from (0, 0, 0, 1).
pub fn padded<const N: usize>(components: [f32; N]) -> glam::Vec4 {
    const { assert!(N >= 1 && N <= 4, "a vector has one to four components") };
    afterglow_state_tracker::vertices::padded(components)
}

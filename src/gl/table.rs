//! The macros that the tables are written in.

use afterglow_state_tracker::{Enumerant, Params, Result};

/// Declares methods of the context. Each calls the state tracker's method of its name with the same arguments, unless
/// `= |gl| ...` says otherwise.
macro_rules! commands {
    (@call $name:ident($($argument:ident),*)) => { |gl| gl.$name($($argument),*) };
    (@call $name:ident($($argument:ident),*) $body:expr) => { $body };
    ($(
        $(#[$attribute:meta])*
        $c_name:literal fn $name:ident $(<const $n:ident>)? ($($argument:ident: $type:ty),*) $(-> $result:ty)?
            $(= $body:expr)?;
    )*) => {
        impl $crate::Context {$(
            #[doc = concat!("`", $c_name, "`.")]
            $(#[$attribute])*
            #[doc(alias = $c_name)]
            #[allow(clippy::too_many_arguments, reason = "GL chose the signature")]
            #[inline]
            pub fn $name $(<const $n: usize>)? (&self, $($argument: $type),*) $(-> $result)? {
                self.call($c_name, commands!(@call $name($($argument),*) $($body)?))
            }
        )*}
    };
}

/// Declares enums of GL's enumerants, where the state tracker has none that is fit to be public.
macro_rules! enums {
    ($($(#[$attribute:meta])* pub enum $name:ident { $($variant:ident = $value:ident),* $(,)? })*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum $name {
            $(#[doc = concat!("`GL_", stringify!($value), "`")] $variant = afterglow_state_tracker::consts::$value),*
        }

        impl $crate::gl::table::IntoParams for $name {
            fn into_params(self) -> afterglow_state_tracker::Params {
                afterglow_state_tracker::Params::new([self as u32])
            }
        }
    )*};
}

/// Declares enums that pair a parameter's name with a value of its type.
macro_rules! parameters {
    ($($(#[$attribute:meta])* pub enum $name:ident { $($variant:ident($type:ty) = $value:ident),* $(,)? })*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("`GL_", stringify!($value), "`")] $variant($type)),*
        }

        impl $name {
            fn name<E: afterglow_state_tracker::Enumerant>(self) -> afterglow_state_tracker::Result<E> {
                E::parse(match self { $(Self::$variant(_) => afterglow_state_tracker::consts::$value),* })
            }

            fn value(self) -> afterglow_state_tracker::Params {
                match self { $(Self::$variant(value) => $crate::gl::table::IntoParams::into_params(value)),* }
            }
        }
    )*};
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

impl IntoParams for f32 {
    fn into_params(self) -> Params {
        Params::new([self])
    }
}

impl IntoParams for u32 {
    fn into_params(self) -> Params {
        Params::new([self])
    }
}

impl IntoParams for bool {
    fn into_params(self) -> Params {
        u32::from(self).into_params()
    }
}

/// The enumerant `first + index`, such as `GL_LIGHT0 + 3`.
pub fn nth<E: Enumerant>(first: u32, index: u32) -> Result<E> {
    E::parse(first.saturating_add(index))
}

/// Up to four components, completed from (0, 0, 0, 1).
pub fn padded<const N: usize>(components: [f32; N]) -> glam::Vec4 {
    const { assert!(N >= 1 && N <= 4, "a vector has one to four components") };
    afterglow_state_tracker::vertex::padded(components)
}

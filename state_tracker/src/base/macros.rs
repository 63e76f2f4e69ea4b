//! The macros that every module uses.

/// Declares an enum whose variants stand for GL enumerants, or (`impl`) ties another crate's enum to them.
macro_rules! gl_enum {
    ($(
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident { $($(#[$variant_attribute:meta])* $variant:ident = $value:ident),* $(,)? }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        // The Rust API re-exports some, and a later extension may add to any.
        #[non_exhaustive]
        $visibility enum $name {
            $(#[doc = concat!("`GL_", stringify!($value), "`")] $(#[$variant_attribute])* $variant),*
        }

        impl $name {
            /// Every variant, in the order of their discriminants.
            #[allow(dead_code, reason = "not every enum is iterated")]
            $visibility const ALL: &[Self] = &[$(Self::$variant),*];
        }

        gl_enum! { impl $name { $($variant = $value),* } }
    )+};
    ($(impl $name:ty { $($variant:ident = $value:ident),* $(,)? })+) => {$(
        impl $crate::Enumerant for $name {
            #[inline]
            fn from_gl(value: u32) -> Option<Self> {
                match value {
                    $($crate::consts::$value => Some(Self::$variant),)*
                    _ => None,
                }
            }

            #[inline]
            fn to_gl(self) -> u32 {
                match self {
                    $(Self::$variant => $crate::consts::$value,)*
                }
            }
        }
    )+};
}

/// [`gl_enum!`], for an enum that the Rust API offers with the promise that `as u32` gives its number in OpenGL.
///
/// The enums that draws depend on most are declared with `gl_enum!`, since counting from 0 makes them one byte long and
/// lets a `match` be a table.
macro_rules! numbered_gl_enum {
    ($(
        $(#[$attribute:meta])*
        pub enum $name:ident { $($(#[$variant_attribute:meta])* $variant:ident = $value:ident),* $(,)? }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        // A later extension may add to any.
        #[non_exhaustive]
        #[repr(u32)]
        pub enum $name {
            $(#[doc = concat!("`GL_", stringify!($value), "`")] $(#[$variant_attribute])* $variant = $crate::consts::$value),*
        }

        #[allow(dead_code, reason = "not every enum is iterated, or indexes a table")]
        impl $name {
            /// Every variant, in the order of their declaration.
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its index in [`Self::ALL`].
            pub(crate) const fn index(self) -> usize {
                #[allow(clippy::enum_variant_names, reason = "GL chose the names")]
                enum Index { $($variant),* }
                match self {
                    $(Self::$variant => Index::$variant as usize,)*
                }
            }

            /// The variant that has this number in OpenGL.
            #[inline]
            pub const fn from_gl(number: u32) -> Option<Self> {
                match number {
                    $($crate::consts::$value => Some(Self::$variant),)*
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

        impl $crate::Enumerant for $name {
            #[inline]
            fn from_gl(number: u32) -> Option<Self> {
                Self::from_gl(number)
            }

            #[inline]
            fn to_gl(self) -> u32 {
                self as u32
            }
        }
    )+};
}

/// An [`Error`](crate::Error) of the given kind, with a formatted reason.
#[macro_export]
macro_rules! gl_error {
    ($code:ident, $($reason:tt)+) => { $crate::Error::new($crate::ErrorCode::$code, format_args!($($reason)+)) };
}

/// `GL_INVALID_ENUM`, with a formatted reason.
#[macro_export]
macro_rules! invalid_enum {
    ($($reason:tt)+) => { $crate::gl_error!(InvalidEnum, $($reason)+) };
}

/// `GL_INVALID_VALUE`, with a formatted reason.
#[macro_export]
macro_rules! invalid_value {
    ($($reason:tt)+) => { $crate::gl_error!(InvalidValue, $($reason)+) };
}

/// `GL_INVALID_OPERATION`, with a formatted reason.
#[macro_export]
macro_rules! invalid_operation {
    ($($reason:tt)+) => { $crate::gl_error!(InvalidOperation, $($reason)+) };
}

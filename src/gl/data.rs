//! What takes the place of C's pointers, and of the suffixes for types.

use afterglow_state_tracker::Number;
use afterglow_state_tracker::client::{Sink, Source};
use bytemuck::{NoUninit, Pod};

use super::{ComponentType, IndexType};

/// The traits' workings, which other crates can neither name nor implement.
pub(super) mod sealed {
    use super::{ComponentType, IndexType, Number, Pod, Sink, Source};

    pub trait Component: Pod + Number + Send + Sync {
        const TYPE: ComponentType;
    }

    pub trait Index {
        const INDEX_TYPE: IndexType;
    }

    pub trait Unpack {
        fn source(&self) -> Source<'_>;
    }

    pub trait Pack {
        fn sink<'a>(self) -> Sink<'a>
        where
            Self: 'a;
    }
}

/// A number in a vertex: `i8`, `u8`, `i16`, `u16`, `i32`, `u32`, `f32` or `f64`.
pub trait Component: sealed::Component {}

/// An index of a vertex: `u8`, `u16` or `u32`.
pub trait Index: Component + sealed::Index {}

/// A number in a uniform: `f32` or `i32`.
pub trait UniformComponent: Component {}

impl UniformComponent for f32 {}
impl UniformComponent for i32 {}

macro_rules! numbers {
    ($($type:ty: $name:ident $(, $index:ident)?;)*) => {$(
        impl Component for $type {}
        impl sealed::Component for $type {
            const TYPE: ComponentType = ComponentType::$name;
        }
        $(
            impl Index for $type {}
            impl sealed::Index for $type {
                const INDEX_TYPE: IndexType = IndexType::$index;
            }
        )?
    )*};
}

numbers! {
    i8: Byte; i16: Short; i32: Int; f32: Float; f64: Double;
    u8: UnsignedByte, UnsignedByte; u16: UnsignedShort, UnsignedShort; u32: UnsignedInt, UnsignedInt;
}

/// Pixels that OpenGL reads: a reference to a slice, an array or a vector of plain data, a [`BufferOffset`], or [`Null`].
///
/// Too few is `GL_INVALID_OPERATION`. Only a [`BufferOffset`] heeds the pixel unpack buffer.
pub trait Unpack: sealed::Unpack {}

/// Room for pixels that OpenGL writes: a mutable reference to a slice, an array or a vector of plain data, or a
/// [`BufferOffset`].
///
/// Too little is `GL_INVALID_OPERATION`. Only a [`BufferOffset`] heeds the pixel pack buffer.
pub trait Pack: sealed::Pack {}

/// So many bytes into the bound pixel pack or pixel unpack buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BufferOffset(pub usize);

/// No pixels, for a texture that will be drawn to or filled later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Null;

macro_rules! memory {
    ($([$($generics:tt)*] $type:ty;)*) => {$(
        impl<T: NoUninit, $($generics)*> Unpack for &$type {}
        impl<T: NoUninit, $($generics)*> sealed::Unpack for &$type {
            fn source(&self) -> Source<'_> {
                Source::new(&self[..])
            }
        }

        impl<T: Pod, $($generics)*> Pack for &mut $type {}
        impl<T: Pod, $($generics)*> sealed::Pack for &mut $type {
            fn sink<'a>(self) -> Sink<'a> where Self: 'a {
                Sink::new(&mut self[..])
            }
        }
    )*};
}

memory! {
    [] [T];
    [] Vec<T>;
    [const N: usize] [T; N];
}

impl Unpack for BufferOffset {}
impl sealed::Unpack for BufferOffset {
    fn source(&self) -> Source<'_> {
        Source::offset(self.0)
    }
}

impl Pack for BufferOffset {}
impl sealed::Pack for BufferOffset {
    fn sink<'a>(self) -> Sink<'a>
    where
        Self: 'a,
    {
        Sink::offset(self.0)
    }
}

impl Unpack for Null {}
impl sealed::Unpack for Null {
    fn source(&self) -> Source<'_> {
        Source::nothing()
    }
}

pub(super) fn bytes(data: &[impl NoUninit]) -> &[u8] {
    bytemuck::cast_slice(data)
}

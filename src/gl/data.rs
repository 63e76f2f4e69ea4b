//! What takes the place of C's pointers, and of the suffixes for types.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::pixel::Encoding;
use afterglow_state_tracker::vertices::{ComponentType, IndexType};
use afterglow_state_tracker::{Number, Result};
use bytemuck::{NoUninit, Pod};

use super::scalar::Scalar;

/// The traits' workings, which other crates can neither name nor implement.
pub(super) mod sealed {
    use super::{ComponentType, Encoding, IndexType, Number, Pod, Result, Sink, Source};

    pub trait Component: Pod + Number + Into<f64> + Send + Sync {
        const TYPE: ComponentType;
    }

    pub trait Index {
        const INDEX_TYPE: IndexType;
    }

    pub trait Unpack {
        fn source(&self, encoding: Encoding) -> Result<Source<'_>>;
    }

    pub trait Pack {
        fn sink<'a>(self, encoding: Encoding) -> Result<Sink<'a>>
        where
            Self: 'a;
    }
}

/// A number in a vertex: `i8`, `u8`, `i16`, `u16`, `i32`, `u32`, `f32` or `f64`.
pub trait Component: sealed::Component {}

/// A number whose type's whole range stands for 0 to 1, or for -1 to 1: any [`Component`] but `i32`.
///
/// `i32` is what a literal with no suffix becomes, and on its scale 255 is as good as 0.
///
/// ```compile_fail
/// # let gl = afterglow::Context::offscreen([1, 1], Default::default()).unwrap();
/// gl.color_normalized([255, 128, 0]); // `[255u8, 128, 0]` is orange.
/// ```
#[diagnostic::on_unimplemented(
    message = "a colour or a normal cannot be made of `{Self}`",
    note = "a literal with no suffix is an `i32`: write `255u8`, or `1.0`"
)]
pub trait Normalized: Component {}

impl Normalized for i8 {}
impl Normalized for u8 {}
impl Normalized for i16 {}
impl Normalized for u16 {}
impl Normalized for u32 {}
impl Normalized for f32 {}
impl Normalized for f64 {}

/// An index of a vertex: `u8`, `u16` or `u32`.
pub trait Index: Component + sealed::Index {}

/// A number in a uniform: `f32`, `i32` or `u32`.
pub trait UniformComponent: Component {}

impl UniformComponent for f32 {}
impl UniformComponent for i32 {}
impl UniformComponent for u32 {}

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
/// Too few is `GL_INVALID_OPERATION`, and so are numbers that are not of the [`PixelType`](super::PixelType), such as the
/// `i32`s and `f64`s that bare literals become. Bytes suit any type. Only a [`BufferOffset`] heeds the pixel unpack buffer.
pub trait Unpack: sealed::Unpack {}

/// Room for pixels that OpenGL writes: a mutable reference to a slice, an array or a vector of plain data, or a
/// [`BufferOffset`].
///
/// Too little is `GL_INVALID_OPERATION`, and so is the wrong type of number, as for [`Unpack`].
/// Only a [`BufferOffset`] heeds the pixel pack buffer.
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
            fn source(&self, encoding: Encoding) -> Result<Source<'_>> {
                Scalar::of::<T>().require_for(encoding)?;
                Ok(Source::new(&self[..]))
            }
        }

        impl<T: Pod, $($generics)*> Pack for &mut $type {}
        impl<T: Pod, $($generics)*> sealed::Pack for &mut $type {
            fn sink<'a>(self, encoding: Encoding) -> Result<Sink<'a>> where Self: 'a {
                Scalar::of::<T>().require_for(encoding)?;
                Ok(Sink::new(&mut self[..]))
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
    fn source(&self, _: Encoding) -> Result<Source<'_>> {
        Ok(Source::offset(self.0))
    }
}

impl Pack for BufferOffset {}
impl sealed::Pack for BufferOffset {
    fn sink<'a>(self, _: Encoding) -> Result<Sink<'a>>
    where
        Self: 'a,
    {
        Ok(Sink::offset(self.0))
    }
}

impl Unpack for Null {}
impl sealed::Unpack for Null {
    fn source(&self, _: Encoding) -> Result<Source<'_>> {
        Ok(Source::nothing())
    }
}

pub(super) fn bytes(data: &[impl NoUninit]) -> &[u8] {
    bytemuck::cast_slice(data)
}

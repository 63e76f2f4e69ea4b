//! What takes the place of C's pointers, and of the suffixes for types.

use afterglow_state_tracker::buffer::BufferTarget;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::{Context as Gl, Number, Result};
use bytemuck::{NoUninit, Pod};

use super::{ComponentType, IndexType};

/// The traits' workings, which other crates can neither name nor implement.
pub(super) mod sealed {
    use super::{ComponentType, IndexType, Number, Pod};

    pub trait Component: Pod + Number + Send + Sync {
        const TYPE: ComponentType;
    }

    pub trait Index {
        const INDEX_TYPE: IndexType;
    }

    pub enum Place<Bytes> {
        Memory(Bytes),
        Buffer(usize),
        Nowhere,
    }

    pub trait Unpack {
        fn place(&self) -> Place<&[u8]>;
    }

    pub trait Pack {
        fn room(&mut self) -> Place<&mut [u8]>;
    }
}

use sealed::Place;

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
            fn place(&self) -> Place<&[u8]> {
                Place::Memory(bytes(&self[..]))
            }
        }

        impl<T: Pod, $($generics)*> Pack for &mut $type {}
        impl<T: Pod, $($generics)*> sealed::Pack for &mut $type {
            fn room(&mut self) -> Place<&mut [u8]> {
                Place::Memory(bytemuck::cast_slice_mut(&mut self[..]))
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
    fn place(&self) -> Place<&[u8]> {
        Place::Buffer(self.0)
    }
}

impl Pack for BufferOffset {}
impl sealed::Pack for BufferOffset {
    fn room(&mut self) -> Place<&mut [u8]> {
        Place::Buffer(self.0)
    }
}

impl Unpack for Null {}
impl sealed::Unpack for Null {
    fn place(&self) -> Place<&[u8]> {
        Place::Nowhere
    }
}

pub(super) fn bytes(data: &[impl NoUninit]) -> &[u8] {
    bytemuck::cast_slice(data)
}

/// Runs a command that reads `data`. The state tracker would take an address for an offset, if a buffer were bound.
pub(super) fn unpack<T>(
    gl: &mut Gl,
    data: impl Unpack,
    command: impl FnOnce(&mut Gl, Source) -> Result<T>,
) -> Result<T> {
    let source = match data.place() {
        Place::Buffer(offset) => return command(gl, Source::offset(offset)),
        Place::Memory(bytes) => Source::new(bytes),
        Place::Nowhere => Source::default(),
    };
    gl.without_buffer(BufferTarget::PixelUnpack, |gl| command(gl, source))
}

/// Runs a command that writes `data`.
pub(super) fn pack(gl: &mut Gl, mut data: impl Pack, command: impl FnOnce(&mut Gl, Sink) -> Result) -> Result {
    let sink = match data.room() {
        Place::Buffer(offset) => return command(gl, Sink::offset(offset)),
        Place::Memory(bytes) => Sink::new(bytes),
        Place::Nowhere => Sink::default(),
    };
    gl.without_buffer(BufferTarget::PixelPack, |gl| command(gl, sink))
}

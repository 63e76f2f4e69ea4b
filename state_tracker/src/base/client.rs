//! The program's own memory. This is the only `unsafe` in the state tracker.
//!
//! C hands over an address and leaves its length to be worked out from GL's state. With a buffer object bound, the
//! same argument is an offset into that buffer. Rust hands over a slice, which no binding turns into an offset.

#![allow(unsafe_code, reason = "client memory is reached through addresses")]

use std::marker::PhantomData;
use std::ops::Range;
use std::{ptr, slice};

use super::{Error, Result};

/// Whether `address` is in the first page, where no program has memory. Such a pointer is really an offset whose buffer
/// is not bound, or the address of a field of a null structure.
#[inline]
pub fn is_in_first_page(address: usize) -> bool {
    address < 4096
}

/// An address and the most that may be reached from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Span {
    address: usize,
    len: usize,
    kind: SpanKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum SpanKind {
    /// C's, which is an offset while a buffer object is bound, and otherwise an address.
    #[default]
    Pointer,
    /// The program's own memory, whatever is bound.
    Slice,
    /// An offset, which is a mistake unless a buffer object is bound.
    Offset,
}

impl Span {
    fn slice(address: usize, len: usize) -> Self {
        Self { address, len, kind: SpanKind::Slice }
    }

    fn offset(offset: usize) -> Self {
        Self { address: offset, len: 0, kind: SpanKind::Offset }
    }

    fn unbounded(address: usize) -> Self {
        let len = if is_in_first_page(address) { 0 } else { (usize::MAX - address).min(isize::MAX as usize) };
        Self { address, len, kind: SpanKind::Pointer }
    }

    /// The start of `range`, if all of it may be reached.
    #[inline]
    fn reach(self, range: &Range<usize>) -> Result<*mut u8> {
        if range.is_empty() {
            Ok(ptr::dangling_mut())
        } else if range.end <= self.len {
            Ok(ptr::with_exposed_provenance_mut(self.address + range.start))
        } else {
            Err(self.shortfall(range.end))
        }
    }

    #[cold]
    fn shortfall(self, needed: usize) -> Error {
        if self.kind == SpanKind::Slice {
            return invalid_operation!("{needed} bytes are needed, and the slice has {}", self.len);
        }
        invalid_operation!("{} is an offset, but no buffer object is bound for it", self.address)
    }
}

/// Memory that GL reads, or an offset into a buffer object. The default is the null pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Source<'a>(Span, PhantomData<&'a [u8]>);

impl<'a> Source<'a> {
    /// A C caller's pointer.
    ///
    /// # Safety
    /// For `'a`, whatever the specification has GL read through `pointer` must be readable, and not written meanwhile.
    #[inline]
    pub unsafe fn from_raw<T>(pointer: *const T) -> Self {
        Self(Span::unbounded(pointer.expose_provenance()), PhantomData)
    }

    /// A slice. Reading past its end is `GL_INVALID_OPERATION`.
    pub fn new<T: bytemuck::NoUninit>(data: &'a [T]) -> Self {
        Self(Span::slice(data.as_ptr().expose_provenance(), size_of_val(data)), PhantomData)
    }

    /// No data at all, whatever is bound. A null pointer differs: while a buffer object is bound, it means offset 0.
    pub fn nothing() -> Self {
        Self(Span::slice(0, 0), PhantomData)
    }

    /// An offset into the bound buffer object.
    pub fn offset(offset: usize) -> Self {
        Self(Span::offset(offset), PhantomData)
    }

    /// The address, or the offset.
    #[inline]
    pub fn address(self) -> usize {
        self.0.address
    }

    /// Whether it is the null pointer.
    pub fn is_null(self) -> bool {
        self.0.address == 0
    }

    /// Whether, with no buffer object bound, it stands for no data. An offset of 0 does not.
    pub(crate) fn is_no_data(self) -> bool {
        self.is_null() && self.0.kind != SpanKind::Offset
    }

    /// The most bytes that may be read from it. An offset has none, and a C caller's pointer has no known end.
    pub(crate) fn room(self) -> usize {
        self.0.len
    }

    /// The same memory, `bytes` further on.
    pub fn advanced(self, bytes: usize) -> Self {
        let address = self.0.address.wrapping_add(bytes);
        let len = self.0.len.saturating_sub(bytes);
        Self(Span { address, len, ..self.0 }, PhantomData)
    }

    /// The buffer object that it is an offset into, given the one that is `bound`.
    #[inline]
    pub(crate) fn buffer<B>(self, bound: Option<B>) -> Option<B> {
        bound.filter(|_| self.0.kind != SpanKind::Slice)
    }

    /// The bytes in `range`. Ask only for what the specification says is read.
    #[inline]
    pub fn bytes(self, range: Range<usize>) -> Result<&'a [u8]> {
        // SAFETY: the range lies inside a slice borrowed for 'a, or `from_raw`'s caller vouched for it.
        self.0.reach(&range).map(|start| unsafe { slice::from_raw_parts(start, range.len()) })
    }
}

/// Memory that GL writes, or an offset into a buffer object. The default is the null pointer.
#[derive(Debug, Default)]
pub struct Sink<'a>(Span, PhantomData<&'a mut [u8]>);

impl<'a> Sink<'a> {
    /// A C caller's pointer.
    ///
    /// # Safety
    /// For `'a`, whatever the specification has GL write through `pointer` must be writable, and not used meanwhile.
    pub unsafe fn from_raw<T>(pointer: *mut T) -> Self {
        Self(Span::unbounded(pointer.expose_provenance()), PhantomData)
    }

    /// A slice. Writing past its end is `GL_INVALID_OPERATION`.
    pub fn new<T: bytemuck::Pod>(data: &'a mut [T]) -> Self {
        Self(Span::slice(data.as_mut_ptr().expose_provenance(), size_of_val(data)), PhantomData)
    }

    /// An offset into the bound buffer object.
    pub fn offset(offset: usize) -> Self {
        Self(Span::offset(offset), PhantomData)
    }

    /// The address, or the offset.
    pub fn address(&self) -> usize {
        self.0.address
    }

    /// Whether it is the null pointer.
    pub fn is_null(&self) -> bool {
        self.0.address == 0
    }

    /// The buffer object that it is an offset into, given the one that is `bound`.
    pub(crate) fn buffer<B>(&self, bound: Option<B>) -> Option<B> {
        bound.filter(|_| self.0.kind != SpanKind::Slice)
    }

    /// The most bytes that may be written to it.
    pub(crate) fn room(&self) -> usize {
        self.0.len
    }

    /// The bytes in `range`. Ask only for what the specification says is written.
    pub fn bytes(&mut self, range: Range<usize>) -> Result<&mut [u8]> {
        // SAFETY: the range lies inside a slice borrowed mutably for 'a, or `from_raw`'s caller vouched for it.
        self.0.reach(&range).map(|start| unsafe { slice::from_raw_parts_mut(start, range.len()) })
    }
}

//! C's numbers and pointers as typed values, and back.
//!
//! Every `unsafe` function here has the same condition: a pointer that is not null points to what the specification
//! says that it does, for as long as the specification says.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};

use afterglow_state_tracker::client::{Sink, Source, is_in_first_page};
use afterglow_state_tracker::commands::SyncName;
use afterglow_state_tracker::objects::MapFlags;
use afterglow_state_tracker::objects::framebuffer::BufferMask;
use afterglow_state_tracker::state::{AttribMask, ClientAttribMask};
use afterglow_state_tracker::vertices::padded;
use afterglow_state_tracker::{
    Enumerant, Error, Fixed, Listed, Number, ParamName, Params, Result, Value, invalid_enum, invalid_value,
};
use glam::{Mat4, Vec2, Vec4};

/// A type that a command may take in place of the C type `C`.
pub(crate) trait FromC<C>: Sized {
    unsafe fn from_c(name: &'static str, value: C) -> Result<Self>;
}

/// The argument called `name`, as the type that the command takes.
#[inline]
pub(crate) unsafe fn arg<C, T: FromC<C>>(name: &'static str, value: C) -> Result<T> {
    // SAFETY: the module's condition.
    unsafe { T::from_c(name, value) }
}

/// The enumerant `value`, as the type that the command takes.
#[inline]
pub(crate) fn parse<E: Enumerant>(value: u32) -> Result<E> {
    E::parse(value)
}

macro_rules! from_c {
    ($([$($generics:tt)*] $c:ty => $rust:ty: |$name:pat_param, $value:ident| $convert:expr;)*) => {$(
        impl<$($generics)*> FromC<$c> for $rust {
            #[inline]
            unsafe fn from_c($name: &'static str, $value: $c) -> Result<Self> {
                Ok($convert)
            }
        }
    )*};
}

from_c! {
    [T] T => T: |_, value| value;
    [] u8 => bool: |_, value| value != 0;
    [] f64 => f32: |_, value| value as f32;
    [] f32 => f64: |_, value| value.into();
    [] i32 => f32: |_, value| value as f32;
    [] i16 => f32: |_, value| value.into();
    [] Fixed => f32: |_, value| value.to_f32();
    [] Fixed => f64: |_, value| value.widen();
    [] i32 => u32: |name, value| value.try_into().map_err(|_| negative(name))?;
    [] i32 => usize: |name, value| value.try_into().map_err(|_| negative(name))?;
    [] isize => usize: |name, value| value.try_into().map_err(|_| negative(name))?;
    [] [f32; 1] => f32: |_, value| value[0];
    [] [f32; 2] => Vec2: |_, value| value.into();
    [const N: usize] [f32; N] => Vec4: |_, value| padded(value);
    [] *const c_void => SyncName: |_, sync| Self(sync.addr());
    [] u32 => AttribMask: |_, bits| Self::from_bits_retain(bits);
    [] u32 => ClientAttribMask: |_, bits| Self::from_bits_retain(bits);
    [] u32 => BufferMask: |_, bits| Self::from_bits_retain(bits);
    [] u32 => MapFlags: |_, bits| Self::from_bits_retain(bits);
    // SAFETY: the module's condition.
    [T: Number] *const T => Vec4: |_, value| Vec4::from_array(unsafe { read(value) }?.map(T::to_f32));
    // SAFETY: the module's condition.
    [T: Number] *const T => Mat4: |_, value| Mat4::from_cols_array(&unsafe { read(value) }?.map(T::to_f32));
    // SAFETY: the module's condition.
    [T] *const T => Source<'_>: |_, value| unsafe { Source::from_raw(value) };
    // SAFETY: the module's condition.
    [T] *mut T => Sink<'_>: |_, value| unsafe { Sink::from_raw(value) };
    // SAFETY: the module's condition.
    [] *const c_char => &CStr: |_, value| unsafe { CStr::from_ptr(not_null(value)?) };
}

#[cold]
fn negative(name: &str) -> Error {
    invalid_value!("`{name}` is negative")
}

#[inline]
fn not_null<T>(pointer: *const T) -> Result<*const T> {
    if is_in_first_page(pointer.addr()) { Err(invalid_value!("a pointer is null, or nearly")) } else { Ok(pointer) }
}

/// The first `N` elements at `pointer`.
#[inline]
pub(crate) unsafe fn read<T: Copy, const N: usize>(pointer: *const T) -> Result<[T; N]> {
    // SAFETY: the module's condition. Programs point into packed files, so no alignment is assumed.
    Ok(unsafe { arrays(not_null(pointer)?).read_unaligned() })
}

/// `pointer`, stepping `N` elements at a time.
pub(crate) fn arrays<T, const N: usize>(pointer: *const T) -> *const [T; N] {
    pointer.cast()
}

/// An array of `count` elements. It is copied if it lies in a packed structure, as programs' arrays do.
#[inline]
pub(crate) unsafe fn slice<'a, T: Copy>(pointer: *const T, count: i32) -> Result<Cow<'a, [T]>> {
    let count = count.try_into().map_err(|_| negative("count"))?;
    let start = if count == 0 { std::ptr::dangling() } else { not_null(pointer)? };
    // SAFETY: the module's condition.
    unsafe {
        Ok(match start.is_aligned() {
            true => std::slice::from_raw_parts(start, count).into(),
            false => (0..count).map(|at| start.add(at).read_unaligned()).collect(),
        })
    }
}

/// An array of `count` vectors of `N` components, each made up to four.
pub(crate) unsafe fn vectors<T: Copy, const N: usize>(
    pointer: *const T,
    count: i32,
    convert: fn(T) -> f32,
) -> Result<Vec<[f32; 4]>> {
    // SAFETY: the module's condition.
    let given = unsafe { slice(arrays::<T, N>(pointer), count) }?;
    Ok(given.iter().map(|vector| padded(vector.map(convert)).into()).collect())
}

/// A copy of the program's array, which is written back when it is dropped.
pub(crate) struct Room<T: Copy> {
    pub elements: Vec<T>,
    out: *mut T,
}

impl<T: Copy> Drop for Room<T> {
    fn drop(&mut self) {
        // SAFETY: `room`'s caller vouched for that many elements.
        unsafe { write(self.elements.iter().copied(), self.out) };
    }
}

/// Room for `count` elements.
pub(crate) unsafe fn room<T: Copy>(out: *mut T, count: i32) -> Result<Room<T>> {
    // SAFETY: the module's condition.
    Ok(Room { elements: unsafe { slice(out, count) }?.into_owned(), out })
}

/// A string of `length` bytes, or up to its terminator if `length` is negative.
pub(crate) unsafe fn text<'a>(pointer: *const c_char, length: i32) -> Result<&'a [u8]> {
    let start = if length == 0 { c"".as_ptr() } else { not_null(pointer)? };
    // SAFETY: the module's condition.
    unsafe {
        Ok(usize::try_from(length).map_or_else(
            |_| CStr::from_ptr(start).to_bytes(),
            |length| std::slice::from_raw_parts(start.cast(), length),
        ))
    }
}

/// The one value of `glFogf` and its like.
#[inline]
pub(crate) fn scalar_params<T: Number>(name: impl ParamName, value: T) -> Result<Params> {
    if !name.takes_lone_value() {
        return Err(invalid_enum!("{} has several values, which only the vector spelling can pass", name.name()));
    }
    Ok(Params::new([value]))
}

/// The values of `glFogfv` and its like.
#[inline]
pub(crate) unsafe fn vector_params<T: Number>(name: impl ParamName, pointer: *const T) -> Result<Params> {
    let pointer = not_null(pointer)?;
    // SAFETY: the module's condition.
    Ok(Params::new((0..name.count()).map(|i| unsafe { pointer.add(i).read_unaligned() })))
}

/// Writes `values` to `out`, unless it is null, or nearly.
pub(crate) unsafe fn write<T>(values: impl IntoIterator<Item = T>, out: *mut T) {
    if !is_in_first_page(out.addr()) {
        // SAFETY: the module's condition.
        values.into_iter().enumerate().for_each(|(i, value)| unsafe { out.add(i).write_unaligned(value) });
    }
}

/// Writes a query's answer as numbers.
pub(crate) unsafe fn store<T: Number>(answer: &Value, out: *mut T) -> Result {
    // SAFETY: the module's condition.
    unsafe { write(answer.converted(), out) };
    Ok(())
}

/// Writes a query's answer as booleans.
pub(crate) unsafe fn store_booleans(answer: &Value, out: *mut u8) -> Result {
    // SAFETY: the module's condition.
    unsafe { write(answer.booleans().map(u8::from), out) };
    Ok(())
}

/// Writes as much of `text` as fits in `room` bytes with a terminator, and its length without one.
pub(crate) unsafe fn store_text(text: &[u8], room: usize, length: *mut i32, out: *mut c_char) {
    let text = &text[..text.len().min(room.saturating_sub(1))];
    // SAFETY: the module's condition.
    unsafe {
        write(text.iter().copied().chain([0]).take(room), out.cast());
        write([text.len() as i32], length);
    }
}

/// What a command returns, where its entry point returns `C`.
pub(crate) trait Outcome<C> {
    /// Whether display lists record the command.
    const LISTED: bool = false;

    fn into_c(self) -> C;
}

impl Outcome<()> for Listed {
    const LISTED: bool = true;

    fn into_c(self) {}
}

macro_rules! outcomes {
    ($($rust:ty => $c:ty: |$value:ident| $convert:expr;)*) => {$(
        impl Outcome<$c> for $rust {
            #[inline]
            fn into_c(self) -> $c {
                let $value = self;
                $convert
            }
        }
    )*};
}

outcomes! {
    () => (): |nothing| nothing;
    bool => u8: |value| value.into();
    u32 => u32: |value| value;
    i32 => i32: |value| value;
    *const c_char => *const u8: |text| text.cast();
    SyncName => *const c_void: |sync| std::ptr::without_provenance(sync.0);
    *mut u8 => *mut c_void: |pointer| pointer.cast();
}

//! Allocations whose size the program decides. One that fails is `GL_OUT_OF_MEMORY`, where `Vec` would abort. That does
//! happen: a 32-bit game runs out of addresses long before the machine runs out of memory.

use bytemuck::Zeroable;

use super::{Error, Result};

#[cold]
fn no_room<T>(len: usize) -> Error {
    gl_error!(OutOfMemory, "the process has no room for {} more bytes", len.saturating_mul(size_of::<T>()))
}

/// Makes `items` able to hold `len` in all.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, len: usize) -> Result {
    items.try_reserve(len.saturating_sub(items.len())).map_err(|_| no_room::<T>(len))
}

/// Gives `items` the length `len`, for the caller to overwrite.
#[inline]
pub(crate) fn resize<T: Clone + Zeroable>(items: &mut Vec<T>, len: usize) -> Result {
    reserve(items, len)?;
    items.resize(len, T::zeroed());
    Ok(())
}

pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| no_room::<T>(len))
}

pub(crate) fn with_capacity<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| no_room::<T>(len))?;
    Ok(items)
}

pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut collected = with_capacity(items.len())?;
    collected.extend(items);
    Ok(collected)
}

pub(crate) fn copy_of<T: Clone>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Adds to a vector that grows for as long as the program keeps calling.
#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result {
    reserve(items, items.len() + 1)?;
    items.push(item);
    Ok(())
}

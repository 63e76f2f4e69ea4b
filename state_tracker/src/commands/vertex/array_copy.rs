//! Arrays that keep a copy of their elements. They serve the Rust API, whose slices are borrowed only for the call.
//!
//! Each is like the pointer command of its name, and ignores the array buffer that is bound.

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::objects::{ArrayMemory, ArraySlot};
use crate::vertices::{ArrayFormat, ClientArray, ComponentType, InterleavedFormat, generic_attribute};

impl Context {
    /// [`Self::counted_pointer`], with a copy of `count` tightly packed `elements`.
    #[command]
    pub fn counted_pointer_copy(
        &mut self,
        array: ClientArray,
        size: i32,
        ty: ComponentType,
        count: u32,
        elements: &[u8],
    ) -> Result {
        let arrays = &mut self.objects.arrays;
        let slot = arrays.slot(array);
        arrays.set(slot, array.format(size, ty)?, 0, ArrayMemory::copy_of(elements)?)?;
        arrays.object[slot].count = count;
        Ok(())
    }

    /// [`Self::vertex_attrib_pointer`], with a copy of tightly packed `elements`.
    #[command]
    pub fn vertex_attrib_pointer_copy(
        &mut self,
        index: u32,
        size: i32,
        ty: ComponentType,
        normalized: bool,
        elements: &[u8],
    ) -> Result {
        let slot = ArraySlot::generic(generic_attribute(index)?);
        let format = ArrayFormat::new(size, 1..=4, ty, normalized)?;
        self.objects.arrays.set(slot, format, 0, ArrayMemory::copy_of(elements)?)
    }

    /// [`Self::interleaved_arrays`], with a copy of `vertices`.
    #[command]
    pub fn interleaved_arrays_copy(&mut self, format: InterleavedFormat, stride: u32, vertices: &[u8]) -> Result {
        self.set_interleaved(format, stride, ArrayMemory::copy_of(vertices)?)
    }
}

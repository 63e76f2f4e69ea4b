//! `glInterleavedArrays` (table 2.5).

use crate::base::Result;
use crate::command;
use crate::commands::Context;
use crate::objects::ArrayMemory;
use crate::vertices::{ArrayPointer, ClientArray, ComponentType, InterleavedFormat};

impl Context {
    /// `glInterleavedArrays`
    #[command]
    pub fn interleaved_arrays(&mut self, format: InterleavedFormat, stride: u32, pointer: ArrayPointer) -> Result {
        self.set_interleaved(format, stride, self.objects.arrays.memory_at(pointer))
    }

    pub(super) fn set_interleaved(
        &mut self,
        format: InterleavedFormat,
        stride: u32,
        mut memory: ArrayMemory,
    ) -> Result {
        use ClientArray::{Color, EdgeFlag, FogCoord, Index, Normal, SecondaryColor, TextureCoord, Vertex};
        let arrays = &mut self.objects.arrays;
        let stride = if stride == 0 { 4 * u32::from(format.words().iter().sum::<u8>()) } else { stride };
        // The only error that an array can give here does not keep it from being set, so the rest are set too.
        let mut result = Ok(());
        for (array, words) in [TextureCoord, Color, Normal, Vertex].into_iter().zip(format.words()) {
            let slot = arrays.slot(array);
            arrays.object.switch(slot, words != 0);
            let format = match words {
                0 => continue,
                // Only a colour of four bytes takes one word.
                1 => array.format(4, ComponentType::UnsignedByte)?,
                size => array.format(size.into(), ComponentType::Float)?,
            };
            result = result.and(arrays.set(slot, format, stride, memory.clone()));
            memory = memory.advanced(4 * usize::from(words));
        }
        for array in [EdgeFlag, Index, SecondaryColor, FogCoord] {
            arrays.object.switch(arrays.slot(array), false);
        }
        result
    }
}

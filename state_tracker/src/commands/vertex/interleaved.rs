//! `glInterleavedArrays` (table 2.5).

use afterglow_shader::Attribute;

use crate::base::Result;
use crate::base::limits::TEXTURE_UNITS;
use crate::command;
use crate::commands::Context;
use crate::objects::{ArrayMemory, ArraySlot};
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
        let [coord_words, color_words, normal_words, vertex_words] = format.words();
        let mut parts = Vec::new();
        match arrays.coord_sets.interleaved {
            1 => parts.push((TextureCoord, arrays.slot(TextureCoord), coord_words)),
            sets => parts.extend((0..TEXTURE_UNITS).map(|unit| {
                let words = if unit < sets { coord_words } else { 0 };
                (TextureCoord, ArraySlot::of(Attribute::TexCoord(unit as u8)), words)
            })),
        }
        let others = [(Color, color_words), (Normal, normal_words), (Vertex, vertex_words)];
        parts.extend(others.map(|(array, words)| (array, arrays.slot(array), words)));
        let stride = if stride == 0 { parts.iter().map(|&(_, _, words)| 4 * u32::from(words)).sum() } else { stride };
        // The only error that an array can give here does not keep it from being set, so the rest are set too.
        let mut result = Ok(());
        for (array, slot, words) in parts {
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

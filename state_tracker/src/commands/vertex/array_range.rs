//! `NV_vertex_array_range`, by which a program lets the GPU read its arrays at any later time.
//!
//! Every draw here has copied its vertices by the time it returns. That keeps any promise that the range makes, so the
//! range is only state.

use crate::base::{Result, consts};
use crate::command;
use crate::commands::Context;
use crate::vertices::{ArrayPointer, ClientArray};

impl Context {
    /// `glVertexArrayRangeNV`
    #[command]
    pub fn vertex_array_range_nv(&mut self, length: u32, pointer: ArrayPointer) -> Result {
        let range = &mut self.objects.arrays.range;
        range.address = pointer.address();
        range.length = length;
        Ok(())
    }

    /// `glFlushVertexArrayRangeNV`
    #[command]
    pub fn flush_vertex_array_range_nv(&mut self) -> Result {
        Ok(())
    }

    /// `glEnableClientState` or `glDisableClientState`, of a name that [`Self::is_array_range`] knows.
    #[command]
    pub fn switch_array_range(&mut self, on: bool) -> Result {
        self.objects.arrays.range.is_enabled = on;
        Ok(())
    }

    /// Whether `name` is one of the two for the range's switch.
    pub fn is_array_range(name: u32) -> bool {
        matches!(name, consts::VERTEX_ARRAY_RANGE_NV | consts::VERTEX_ARRAY_RANGE_WITHOUT_FLUSH_NV)
    }

    pub(crate) fn has_valid_array_range(&self) -> bool {
        let arrays = &self.objects.arrays;
        let range = arrays.range;
        range.is_enabled && range.address != 0 && range.length != 0 && arrays.is_enabled(ClientArray::Vertex)
    }
}

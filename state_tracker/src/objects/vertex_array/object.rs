//! A vertex array object (`ARB_vertex_array_object`). The one named 0 holds the arrays of programs that make none.

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use super::{Array, ArrayMemory, ArraySlot};
use crate::base::client::Source;
use crate::base::{Result, heap};
use crate::objects::{Buffer, BufferBinding};
use crate::vertices::{Aliases, IndexType};

/// The arrays, which of them are enabled, and the element buffer.
#[derive(Clone)]
pub(crate) struct ArrayObject {
    pub name: u32,
    pub elements: BufferBinding,
    arrays: [Array; ArraySlot::COUNT],
    /// A bit for each array. The low ones are an [`AttributeSet`].
    enabled: u64,
    /// The same for the arrays that have a divisor.
    divided: u64,
    /// Those of the vertex program that the arrays are being read for.
    pub aliases: Aliases,
    /// Whether its arrays may lie in client memory, as those of `APPLE_vertex_array_object` may.
    pub takes_client_memory: bool,
}

impl Default for ArrayObject {
    fn default() -> Self {
        let array = |slot: ArraySlot| Array {
            format: slot.initial_format(),
            stride: 0,
            memory: ArrayMemory::default(),
            count: 0,
            divisor: 0,
        };
        Self {
            name: 0,
            elements: None,
            arrays: ArraySlot::all().map(array),
            enabled: 0,
            divided: 0,
            aliases: Aliases::default(),
            takes_client_memory: true,
        }
    }
}

impl Index<ArraySlot> for ArrayObject {
    type Output = Array;

    #[inline]
    fn index(&self, slot: ArraySlot) -> &Array {
        &self.arrays[slot.index()]
    }
}

impl IndexMut<ArraySlot> for ArrayObject {
    #[inline]
    fn index_mut(&mut self, slot: ArraySlot) -> &mut Array {
        &mut self.arrays[slot.index()]
    }
}

impl ArrayObject {
    pub fn new(name: u32, takes_client_memory: bool) -> Self {
        Self { name, takes_client_memory, ..Self::default() }
    }

    #[inline]
    pub fn is_enabled(&self, slot: ArraySlot) -> bool {
        self.enabled & slot.bit() != 0
    }

    pub fn switch(&mut self, slot: ArraySlot, on: bool) {
        if on { self.enabled |= slot.bit() } else { self.enabled &= !slot.bit() }
    }

    pub fn set_divisor(&mut self, slot: ArraySlot, divisor: u32) {
        self[slot].divisor = divisor;
        if divisor != 0 { self.divided |= slot.bit() } else { self.divided &= !slot.bit() }
    }

    /// The attributes that an enabled array feeds, for each vertex or for each instance.
    #[inline]
    pub fn attributes(&self) -> AttributeSet {
        fed_by(self.enabled) | self.borrowed()
    }

    /// The attributes that the arrays of their aliases feed.
    #[inline]
    fn borrowed(&self) -> AttributeSet {
        self.aliases.borrowed(fed_by(self.enabled & !self.divided)) - self.per_instance()
    }

    /// Those that it feeds for each instance.
    #[inline]
    pub fn per_instance(&self) -> AttributeSet {
        fed_by(self.enabled & self.divided)
    }

    /// The attributes that differ from one of a draw's vertices to the next.
    #[inline]
    pub fn per_vertex(&self) -> AttributeSet {
        (self.attributes() - self.per_instance()) | AttributeSet::of(Attribute::VERTEX_ID)
    }

    /// The value of one of [those](Self::per_instance) in an instance.
    pub fn instance_value(&self, attribute: Attribute, instance: u32) -> Vec4 {
        let array = &self[ArraySlot::generic(attribute)];
        array.element((instance / array.divisor.max(1)) as usize)
    }

    /// The array in `slot`, if it is enabled.
    #[inline]
    pub fn enabled(&self, slot: ArraySlot) -> Option<&Array> {
        self.is_enabled(slot).then(|| &self[slot])
    }

    /// The enabled array that feeds `attribute`, unless it does so for each instance.
    #[inline]
    pub fn feeding(&self, attribute: Attribute) -> Option<&Array> {
        if !self.aliases.stand_ins.is_empty() && self.borrowed().contains(attribute) {
            return self.enabled(ArraySlot::of(attribute.alias()?));
        }
        self.enabled(ArraySlot::generic(attribute))
            .or_else(|| self.enabled(ArraySlot::of(attribute)))
            .filter(|array| array.divisor == 0)
    }

    /// Unbinds a buffer that is being deleted from every array.
    pub fn detach(&mut self, buffer: &Arc<Buffer>) {
        for array in &mut self.arrays {
            array.memory.buffer.take_if(|bound| Arc::ptr_eq(bound, buffer));
        }
    }

    /// Reads `count` indices into `out`, from client memory or the element buffer. Returns the range that they span.
    #[inline]
    pub fn read_indices(
        &self,
        ty: IndexType,
        count: usize,
        indices: Source,
        out: &mut Vec<u32>,
    ) -> Result<Range<usize>> {
        heap::reserve(out, count)?;
        let length = count * ty.size();
        let Some(buffer) = indices.buffer(self.elements.as_ref()) else {
            return Ok(ty.widen(indices.bytes(0..length)?, out));
        };
        let bytes = buffer.read_for_draw();
        let present = bytes.get(indices.address()..).unwrap_or_default();
        let range = ty.widen(&present[..length.min(present.len())], out);
        if out.len() == count {
            return Ok(range);
        }
        // Programs pass the buffer's size in bytes as the count. On Mesa an index past the end is 0, so the triangles
        // that are there are drawn, and the rest have no area.
        out.resize(count, 0);
        Ok(0..range.end.max(1))
    }
}

/// The attributes that the arrays with a bit in `slots` feed.
#[inline]
fn fed_by(slots: u64) -> AttributeSet {
    let named = AttributeSet::from_bits(slots as u32);
    if slots & ArraySlot::GENERIC_0.bit() != 0 { named | AttributeSet::of(Attribute::Position) } else { named }
}

//! The state of the vertex arrays, and the objects that hold it (`ARB_vertex_array_object`).

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use super::{Buffer, BufferBinding, BufferUsage};
use crate::base::client::Source;
use crate::base::{Names, Result, heap};
use crate::state::TextureUnit;
use crate::vertices::{ArrayElements, ArrayFormat, ArrayPointer, ClientArray, Column, ComponentType, IndexType};

/// One of a vertex array object's arrays.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ArraySlot(u8);

impl ArraySlot {
    /// Generic array 0. It feeds the position too, and wins over the vertex array.
    const GENERIC_0: Self = Self(Attribute::COUNT as u8);
    pub const COLOR_INDEX: Self = Self(Attribute::COUNT as u8 + 1);
    pub const EDGE_FLAG: Self = Self(Attribute::COUNT as u8 + 2);
    const COUNT: usize = Attribute::COUNT + 3;

    /// The array that has the name of `attribute`, and feeds it.
    #[inline]
    pub const fn of(attribute: Attribute) -> Self {
        Self(attribute.index() as u8)
    }

    /// The array that `glVertexAttribPointer` sets for a generic attribute.
    #[inline]
    pub fn generic(attribute: Attribute) -> Self {
        if attribute == Attribute::Position { Self::GENERIC_0 } else { Self::of(attribute) }
    }

    /// The format that the array starts with (table 6.6).
    fn initial_format(self) -> ArrayFormat {
        let is_any_of = |attributes: [Attribute; 2]| attributes.map(Self::of).contains(&self);
        let (ty, components) = match self {
            Self::EDGE_FLAG => (ComponentType::UnsignedByte, 1),
            Self::COLOR_INDEX => (ComponentType::Float, 1),
            _ if is_any_of([Attribute::FogCoord, Attribute::PointSize]) => (ComponentType::Float, 1),
            _ if is_any_of([Attribute::Normal, Attribute::SecondaryColor]) => (ComponentType::Float, 3),
            _ => (ComponentType::Float, 4),
        };
        ArrayFormat { ty, components, normalized: false, bgra: false, fixed: false }
    }

    #[inline]
    const fn bit(self) -> u64 {
        1 << self.0
    }
}

/// Where an array's elements are.
#[derive(Clone, Default)]
pub(crate) struct ArrayMemory {
    /// An offset into `buffer` if there is one, and otherwise an address in client memory.
    pub pointer: ArrayPointer,
    pub buffer: BufferBinding,
}

impl ArrayMemory {
    /// A copy of `bytes`, in a nameless buffer that lives for as long as an array lies in it.
    pub fn copy_of(bytes: &[u8]) -> Result<Self> {
        let buffer = Buffer::new(0);
        buffer.define(bytes.len(), Source::new(bytes), BufferUsage::StaticDraw)?;
        Ok(Self { pointer: Source::offset(0), buffer: Some(buffer) })
    }

    /// The same memory, `bytes` further on.
    pub fn advanced(&self, bytes: usize) -> Self {
        Self { pointer: self.pointer.advanced(bytes), buffer: self.buffer.clone() }
    }
}

#[derive(Clone)]
pub(crate) struct Array {
    pub format: ArrayFormat,
    /// As it was given: 0 means tightly packed.
    pub stride: u32,
    pub memory: ArrayMemory,
    /// How many elements `EXT_vertex_array` was told would stay the same.
    pub count: u32,
}

impl Array {
    /// The bytes from one element to the next.
    #[inline]
    pub fn step(&self) -> usize {
        if self.stride == 0 { self.format.size() } else { self.stride as usize }
    }

    /// Writes the selected elements. One that lies outside its buffer, or behind a null pointer, reads as zeros.
    #[inline]
    pub(super) fn fetch(&self, selection: &ArrayElements, column: &mut Column) {
        let Some(last) = selection.range.clone().next_back() else { return };
        let start = selection.range.start.saturating_mul(self.step());
        if let Some(buffer) = &self.memory.buffer {
            let store = buffer.read_for_draw();
            let bytes = store.get(start.saturating_add(self.memory.pointer.address())..);
            self.format.fetch(bytes.unwrap_or_default(), self.step(), selection, column);
        } else {
            let end = last.saturating_mul(self.step()).saturating_add(self.format.size());
            self.format.fetch(
                self.memory.pointer.bytes(start..end).unwrap_or_default(),
                self.step(),
                selection,
                column,
            );
        }
    }

    /// One element.
    pub fn element(&self, nth: usize) -> Vec4 {
        let mut value = [Vec4::W];
        self.fetch(&ArrayElements { range: nth..nth.saturating_add(1), picks: None }, &mut Column::of(&mut value));
        value[0]
    }
}

#[derive(Clone)]
pub(crate) struct ArrayObject {
    pub name: u32,
    pub elements: BufferBinding,
    arrays: [Array; ArraySlot::COUNT],
    /// A bit for each array. The low ones are an [`AttributeSet`].
    enabled: u64,
}

impl Default for ArrayObject {
    fn default() -> Self {
        let array = |slot: usize| {
            let format = ArraySlot(slot as u8).initial_format();
            Array { format, stride: 0, memory: ArrayMemory::default(), count: 0 }
        };
        Self { name: 0, elements: None, arrays: std::array::from_fn(array), enabled: 0 }
    }
}

impl Index<ArraySlot> for ArrayObject {
    type Output = Array;

    #[inline]
    fn index(&self, slot: ArraySlot) -> &Array {
        &self.arrays[usize::from(slot.0)]
    }
}

impl IndexMut<ArraySlot> for ArrayObject {
    #[inline]
    fn index_mut(&mut self, slot: ArraySlot) -> &mut Array {
        &mut self.arrays[usize::from(slot.0)]
    }
}

impl ArrayObject {
    #[inline]
    pub fn is_enabled(&self, slot: ArraySlot) -> bool {
        self.enabled & slot.bit() != 0
    }

    pub fn switch(&mut self, slot: ArraySlot, on: bool) {
        if on { self.enabled |= slot.bit() } else { self.enabled &= !slot.bit() }
    }

    /// The attributes that an enabled array feeds.
    #[inline]
    pub fn attributes(&self) -> AttributeSet {
        let named = AttributeSet::from_bits(self.enabled as u32);
        if self.is_enabled(ArraySlot::GENERIC_0) { named | AttributeSet::of(Attribute::Position) } else { named }
    }

    /// The array in `slot`, if it is enabled.
    #[inline]
    pub fn enabled(&self, slot: ArraySlot) -> Option<&Array> {
        self.is_enabled(slot).then(|| &self[slot])
    }

    /// The enabled array that feeds `attribute`.
    #[inline]
    pub fn feeding(&self, attribute: Attribute) -> Option<&Array> {
        self.enabled(ArraySlot::generic(attribute)).or_else(|| self.enabled(ArraySlot::of(attribute)))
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

/// The elements that `glLockArraysEXT` named.
#[derive(Clone, Copy, Default)]
pub(crate) struct LockedRange {
    pub first: u32,
    pub count: u32,
}

/// A context's vertex array state and objects.
#[derive(Default)]
pub(crate) struct Arrays {
    /// The bound object. Its place in `objects` is empty meanwhile.
    pub object: Box<ArrayObject>,
    pub buffer: BufferBinding,
    pub active_texture: TextureUnit,
    pub locked: Option<LockedRange>,
    pub objects: Names<Box<ArrayObject>>,
}

/// The vertex array group, on the client's attribute stack.
pub(crate) struct SavedArrays {
    object: Box<ArrayObject>,
    buffer: BufferBinding,
    active_texture: TextureUnit,
    locked: Option<LockedRange>,
}

impl Arrays {
    #[inline]
    pub fn slot(&self, array: ClientArray) -> ArraySlot {
        match array {
            ClientArray::Vertex => ArraySlot::of(Attribute::Position),
            ClientArray::Normal => ArraySlot::of(Attribute::Normal),
            ClientArray::Color => ArraySlot::of(Attribute::Color),
            ClientArray::SecondaryColor => ArraySlot::of(Attribute::SecondaryColor),
            ClientArray::FogCoord => ArraySlot::of(Attribute::FogCoord),
            ClientArray::TextureCoord => ArraySlot::of(Attribute::TexCoord(self.active_texture.index() as u8)),
            ClientArray::Index => ArraySlot::COLOR_INDEX,
            ClientArray::EdgeFlag => ArraySlot::EDGE_FLAG,
        }
    }

    pub fn named(&self, array: ClientArray) -> &Array {
        &self.object[self.slot(array)]
    }

    pub fn is_enabled(&self, array: ClientArray) -> bool {
        self.object.is_enabled(self.slot(array))
    }

    /// Whether OpenGL ES's array of point sizes is enabled.
    pub fn has_point_sizes(&self) -> bool {
        self.object.is_enabled(ArraySlot::of(Attribute::PointSize))
    }

    /// The memory that a pointer command's `pointer` stands for, given the array buffer that is bound.
    #[inline]
    pub fn memory_at(&self, pointer: ArrayPointer) -> ArrayMemory {
        match pointer.buffer(self.buffer.as_ref()) {
            Some(buffer) => ArrayMemory { pointer: Source::offset(pointer.address()), buffer: Some(buffer.clone()) },
            None => ArrayMemory { pointer, buffer: None },
        }
    }

    /// Describes one of the bound object's arrays.
    ///
    /// Client memory in a vertex array object is an error. The array is set in spite of it, because Mesa sets it, and
    /// programs that never ask for errors draw from it there.
    #[inline]
    pub fn set(&mut self, slot: ArraySlot, format: ArrayFormat, stride: u32, memory: ArrayMemory) -> Result {
        let is_refused = self.object.name != 0 && memory.buffer.is_none() && !memory.pointer.is_null();
        self.object[slot] = Array { format, stride, memory, count: 0 };
        if is_refused {
            return Err(invalid_operation!("the arrays of a vertex array object must lie in buffer objects"));
        }
        Ok(())
    }

    pub fn bind(&mut self, name: u32) -> Result {
        if name != self.object.name {
            if name != 0 && !self.objects.is_reserved(name) {
                return Err(invalid_operation!("glGenVertexArrays did not make the name {name}"));
            }
            let next = self.objects.take(name).unwrap_or_else(|| Box::new(ArrayObject { name, ..Default::default() }));
            let previous = std::mem::replace(&mut self.object, next);
            self.objects.insert(previous.name, previous);
        }
        Ok(())
    }

    pub fn save(&self) -> SavedArrays {
        let Self { object, buffer, active_texture, locked, .. } = self;
        SavedArrays { object: object.clone(), buffer: buffer.clone(), active_texture: *active_texture, locked: *locked }
    }

    pub fn restore(&mut self, saved: SavedArrays) {
        self.active_texture = saved.active_texture;
        self.locked = saved.locked;
        self.buffer = saved.buffer.filter(|buffer| !buffer.is_deleted());
        // An object that was deleted meanwhile stays deleted.
        if self.bind(saved.object.name).is_ok() {
            self.object = saved.object;
            self.object.elements.take_if(|buffer| buffer.is_deleted());
        }
    }
}

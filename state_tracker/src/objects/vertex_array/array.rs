//! One vertex array: its format, and where its elements are.

use afterglow_shader::Attribute;
use glam::Vec4;

use crate::base::Result;
use crate::base::client::Source;
use crate::objects::{Buffer, BufferBinding, BufferUsage};
use crate::vertices::{ArrayElements, ArrayFormat, ArrayPointer, Column, ComponentType};

/// One of a vertex array object's arrays.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ArraySlot(u8);

impl ArraySlot {
    /// Generic array 0. It feeds the position too, and wins over the vertex array.
    pub(super) const GENERIC_0: Self = Self(Attribute::COUNT as u8);
    pub const COLOR_INDEX: Self = Self(Attribute::COUNT as u8 + 1);
    pub const EDGE_FLAG: Self = Self(Attribute::COUNT as u8 + 2);
    pub(super) const COUNT: usize = Attribute::COUNT + 3;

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
    pub(super) fn initial_format(self) -> ArrayFormat {
        let is_any_of = |attributes: [Attribute; 2]| attributes.map(Self::of).contains(&self);
        let (ty, components) = match self {
            Self::EDGE_FLAG => (ComponentType::UnsignedByte, 1),
            Self::COLOR_INDEX => (ComponentType::Float, 1),
            _ if is_any_of([Attribute::FogCoord, Attribute::PointSize]) => (ComponentType::Float, 1),
            _ if is_any_of([Attribute::Normal, Attribute::SecondaryColor]) => (ComponentType::Float, 3),
            _ => (ComponentType::Float, 4),
        };
        ArrayFormat { ty, components, normalized: false, bgra: false, integer: false }
    }

    /// Every slot, in the order of their indices.
    pub(super) fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|index| Self(index as u8))
    }

    /// Its index in an object's table. An attribute's array has the attribute's index.
    #[inline]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) const fn bit(self) -> u64 {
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
    /// How many instances share each element, or 0 if each vertex has its own. [`ArrayObject`](super::ArrayObject) sets it.
    pub(super) divisor: u32,
}

impl Array {
    pub fn divisor(&self) -> u32 {
        self.divisor
    }

    /// The bytes from one element to the next.
    #[inline]
    pub fn step(&self) -> usize {
        if self.stride == 0 { self.format.element_bytes() } else { self.stride as usize }
    }

    /// How many whole elements its memory holds.
    pub fn capacity(&self) -> usize {
        let ArrayMemory { pointer, buffer } = &self.memory;
        let bytes = buffer.as_ref().map_or(pointer.room(), |buffer| buffer.size().saturating_sub(pointer.address()));
        bytes.checked_sub(self.format.element_bytes()).map_or(0, |after_first| after_first / self.step() + 1)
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
            let end = last.saturating_mul(self.step()).saturating_add(self.format.element_bytes());
            let bytes = self.memory.pointer.bytes(start..end);
            self.format.fetch(bytes.unwrap_or_default(), self.step(), selection, column);
        }
    }

    /// One element.
    #[inline]
    pub fn element(&self, nth: usize) -> Vec4 {
        let start = nth.saturating_mul(self.step());
        match &self.memory.buffer {
            Some(buffer) => {
                let store = buffer.read_for_draw();
                self.format.read(store.get(start.saturating_add(self.memory.pointer.address())..).unwrap_or_default())
            }
            None => {
                let bytes = self.memory.pointer.bytes(start..start.saturating_add(self.format.element_bytes()));
                self.format.read(bytes.unwrap_or_default())
            }
        }
    }
}

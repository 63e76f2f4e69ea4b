//! The state of the vertex arrays, and the objects that hold it (`ARB_vertex_array_object`).

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use afterglow_shader::fixed::POINT_SIZE_ATTRIBUTE;
use afterglow_shader::{Attribute, AttributeSet};

use super::fetch::Selection;
use super::{ArrayPointer, ClientArray, Column, ComponentType, Format};
use crate::buffer::{Buffer, BufferBinding};
use crate::client::Source;
use crate::state::TextureUnit;
use crate::{Context, Names, Result, command};

/// One of an object's arrays. Most feed the attribute of the same name; the rest borrow names that GL has no use for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ArraySlot(Attribute);

impl ArraySlot {
    /// It feeds the position too, and wins over the vertex array.
    const GENERIC_0: Self = Self(Attribute::Spare(0));
    pub const INDEX: Self = Self(Attribute::Spare(1));
    pub const EDGE_FLAG: Self = Self(Attribute::Spare(2));
    pub const POINT_SIZE: Self = Self(POINT_SIZE_ATTRIBUTE);

    pub fn generic(attribute: Attribute) -> Self {
        if attribute == Attribute::Position { Self::GENERIC_0 } else { Self(attribute) }
    }
}

#[derive(Clone)]
pub(crate) struct Array {
    pub format: Format,
    /// As it was given: 0 means tightly packed.
    pub stride: u32,
    pub pointer: ArrayPointer,
    pub buffer: BufferBinding,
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
    pub(super) fn fetch(&self, selection: &Selection, column: &mut Column) {
        let Some(last) = selection.range.clone().next_back() else { return };
        let start = selection.range.start.saturating_mul(self.step());
        if let Some(buffer) = &self.buffer {
            let store = buffer.read_for_draw();
            let bytes = store.get(start.saturating_add(self.pointer.address())..);
            self.format.fetch(bytes.unwrap_or_default(), self.step(), selection, column);
        } else {
            let end = last.saturating_mul(self.step()).saturating_add(self.format.size());
            self.format.fetch(self.pointer.bytes(start..end).unwrap_or_default(), self.step(), selection, column);
        }
    }
}

#[derive(Clone)]
pub(crate) struct ArrayObject {
    pub name: u32,
    pub elements: BufferBinding,
    arrays: [Array; Attribute::COUNT],
    enabled: AttributeSet,
}

impl Default for ArrayObject {
    fn default() -> Self {
        let array = |index| {
            let (ty, components) = match ArraySlot(Attribute::from_index(index)) {
                ArraySlot(Attribute::Normal | Attribute::SecondaryColor) => (ComponentType::Float, 3),
                ArraySlot(Attribute::FogCoord) | ArraySlot::INDEX | ArraySlot::POINT_SIZE => (ComponentType::Float, 1),
                ArraySlot::EDGE_FLAG => (ComponentType::UnsignedByte, 1),
                _ => (ComponentType::Float, 4),
            };
            let format = Format { ty, components, normalized: false, bgra: false, fixed: false };
            Array { format, stride: 0, pointer: Source::default(), buffer: None, count: 0 }
        };
        Self { name: 0, elements: None, arrays: std::array::from_fn(array), enabled: AttributeSet::EMPTY }
    }
}

impl Index<ArraySlot> for ArrayObject {
    type Output = Array;

    #[inline]
    fn index(&self, slot: ArraySlot) -> &Array {
        &self.arrays[slot.0.index()]
    }
}

impl IndexMut<ArraySlot> for ArrayObject {
    #[inline]
    fn index_mut(&mut self, slot: ArraySlot) -> &mut Array {
        &mut self.arrays[slot.0.index()]
    }
}

impl ArrayObject {
    #[inline]
    pub fn is_enabled(&self, slot: ArraySlot) -> bool {
        self.enabled.contains(slot.0)
    }

    pub fn switch(&mut self, slot: ArraySlot, on: bool) {
        if on { self.enabled.insert(slot.0) } else { self.enabled.remove(slot.0) }
    }

    /// The attributes that an enabled array feeds.
    #[inline]
    pub fn attributes(&self) -> AttributeSet {
        let others = AttributeSet::from_iter([ArraySlot::GENERIC_0.0, ArraySlot::INDEX.0, ArraySlot::EDGE_FLAG.0]);
        (self.enabled - others)
            | AttributeSet::from_iter(self.is_enabled(ArraySlot::GENERIC_0).then_some(Attribute::Position))
    }

    /// The array in `slot`, if it is enabled.
    #[inline]
    pub fn enabled(&self, slot: ArraySlot) -> Option<&Array> {
        self.is_enabled(slot).then(|| &self[slot])
    }

    /// The enabled array that feeds `attribute`.
    #[inline]
    pub fn feeding(&self, attribute: Attribute) -> Option<&Array> {
        self.enabled(ArraySlot::generic(attribute)).or_else(|| self.enabled(ArraySlot(attribute)))
    }

    /// Unbinds a buffer that is being deleted from every array.
    pub fn detach(&mut self, buffer: &Arc<Buffer>) {
        for array in &mut self.arrays {
            array.buffer.take_if(|bound| Arc::ptr_eq(bound, buffer));
        }
    }
}

#[derive(Default)]
pub(crate) struct Arrays {
    /// The bound object. Its place in `objects` is empty meanwhile.
    pub object: Box<ArrayObject>,
    pub buffer: BufferBinding,
    pub active_texture: TextureUnit,
    /// The first element and the count that `glLockArraysEXT` named.
    pub locked: Option<(u32, u32)>,
    /// Whether OpenGL ES's array of point sizes is enabled. It is kept apart from `object`, which a draw takes away.
    pub has_point_sizes: bool,
    pub objects: Names<Box<ArrayObject>>,
    /// Stands in for `object` while a draw has it.
    spare: Option<Box<ArrayObject>>,
    /// Room for a draw's indices.
    pub(super) indices: Vec<u32>,
}

/// The vertex array group, on the client's attribute stack.
pub(crate) struct SavedArrays {
    object: Box<ArrayObject>,
    buffer: BufferBinding,
    active_texture: TextureUnit,
    locked: Option<(u32, u32)>,
}

impl Arrays {
    #[inline]
    pub fn slot(&self, array: ClientArray) -> ArraySlot {
        match array {
            ClientArray::Vertex => ArraySlot(Attribute::Position),
            ClientArray::Normal => ArraySlot(Attribute::Normal),
            ClientArray::Color => ArraySlot(Attribute::Color),
            ClientArray::SecondaryColor => ArraySlot(Attribute::SecondaryColor),
            ClientArray::FogCoord => ArraySlot(Attribute::FogCoord),
            ClientArray::TextureCoord => ArraySlot(Attribute::TexCoord(self.active_texture.index() as u8)),
            ClientArray::Index => ArraySlot::INDEX,
            ClientArray::EdgeFlag => ArraySlot::EDGE_FLAG,
        }
    }

    pub fn named(&self, array: ClientArray) -> &Array {
        &self.object[self.slot(array)]
    }

    pub fn is_enabled(&self, array: ClientArray) -> bool {
        self.object.is_enabled(self.slot(array))
    }

    fn bind(&mut self, name: u32) -> Result {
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

impl Context {
    /// Takes the bound object out while `draw` runs, so that it can read the object and change the rest of the context.
    #[inline]
    pub(crate) fn with_array_object<T>(&mut self, draw: impl FnOnce(&mut Self, &ArrayObject) -> T) -> T {
        let spare = self.arrays.spare.take().unwrap_or_default();
        let object = std::mem::replace(&mut self.arrays.object, spare);
        let put_back = |gl: &mut Self, object| gl.arrays.spare = Some(std::mem::replace(&mut gl.arrays.object, object));
        self.holding(object, put_back, |gl, object| draw(gl, object))
    }

    /// `glGenVertexArrays`
    #[command]
    pub fn gen_vertex_arrays(&mut self, names: &mut [u32]) -> Result {
        names.fill_with(|| self.arrays.objects.generate());
        Ok(())
    }

    /// `glDeleteVertexArrays`
    #[command]
    pub fn delete_vertex_arrays(&mut self, names: &[u32]) -> Result {
        for &name in names.iter().filter(|&&name| name != 0) {
            if name == self.arrays.object.name {
                self.arrays.bind(0)?;
            }
            self.arrays.objects.remove(name);
        }
        Ok(())
    }

    /// `glIsVertexArray`
    #[command]
    pub fn is_vertex_array(&mut self, name: u32) -> Result<bool> {
        Ok(name != 0 && (name == self.arrays.object.name || self.arrays.objects.get(name).is_some()))
    }

    /// `glBindVertexArray`
    #[command]
    pub fn bind_vertex_array(&mut self, name: u32) -> Result {
        self.arrays.bind(name)
    }
}

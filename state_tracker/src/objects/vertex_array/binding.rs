//! A context's vertex array state.

use afterglow_shader::Attribute;

use super::{Array, ArrayMemory, ArrayObject, ArraySlot};
use crate::base::client::Source;
use crate::base::{Names, Result};
use crate::objects::BufferBinding;
use crate::state::TextureUnit;
use crate::vertices::{ArrayFormat, ArrayPointer, ClientArray};

/// The elements that `glLockArraysEXT` named.
#[derive(Clone, Copy, Default)]
pub(crate) struct LockedRange {
    pub first: u32,
    pub count: u32,
}

/// The memory that `glVertexArrayRangeNV` named.
#[derive(Clone, Copy, Default)]
pub(crate) struct ArrayRange {
    pub address: usize,
    pub length: u32,
    pub is_enabled: bool,
}

/// What `SGIS_multitexture` adds to the client's state.
#[derive(Clone, Copy)]
pub(crate) struct CoordSets {
    /// The set that `glTexCoord` changes.
    pub of_tex_coord: TextureUnit,
    /// How many sets each vertex of `glInterleavedArrays` has.
    pub interleaved: usize,
}

impl Default for CoordSets {
    fn default() -> Self {
        Self { of_tex_coord: TextureUnit::default(), interleaved: 1 }
    }
}

/// A context's vertex array state and objects.
#[derive(Default)]
pub(crate) struct Arrays {
    /// The bound object. It is taken out of `objects` while it is bound, so that a draw needs no lookup.
    pub object: Box<ArrayObject>,
    pub buffer: BufferBinding,
    pub active_texture: TextureUnit,
    pub coord_sets: CoordSets,
    pub range: ArrayRange,
    pub locked: Option<LockedRange>,
    pub objects: Names<Box<ArrayObject>>,
}

/// The vertex array group, on the client's attribute stack.
pub(crate) struct SavedArrays {
    object: Box<ArrayObject>,
    buffer: BufferBinding,
    active_texture: TextureUnit,
    coord_sets: CoordSets,
    range: ArrayRange,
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
            generic => ArraySlot::generic(Attribute::generic(generic as u8 - ClientArray::VertexAttrib0 as u8)),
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
    /// Client memory in a named vertex array object is an error, but the array is set anyway. Mesa sets it too, so
    /// programs that never check for errors have come to draw from such arrays.
    #[inline]
    pub fn set(&mut self, slot: ArraySlot, format: ArrayFormat, stride: u32, memory: ArrayMemory) -> Result {
        let is_refused = !self.object.takes_client_memory && memory.buffer.is_none() && !memory.pointer.is_null();
        self.object[slot] = Array { format, stride, memory, count: 0, divisor: self.object[slot].divisor };
        if is_refused {
            return Err(invalid_operation!("the arrays of a vertex array object must lie in buffer objects"));
        }
        Ok(())
    }

    pub fn bind(&mut self, name: u32) -> Result {
        if name != self.object.name && name != 0 && !self.objects.is_reserved(name) {
            return Err(invalid_operation!("glGenVertexArrays did not make the name {name}"));
        }
        self.bind_or_create(name, false);
        Ok(())
    }

    /// Binds an object of any name. `takes_client_memory` applies only if the object is new.
    pub fn bind_or_create(&mut self, name: u32, takes_client_memory: bool) {
        if name != self.object.name {
            // `take` leaves a name reserved, which this one may not be yet.
            self.objects.get_or_create(name, || Box::new(ArrayObject::new(name, takes_client_memory)));
            let next = self.objects.take(name).unwrap_or_default();
            let previous = std::mem::replace(&mut self.object, next);
            self.objects.insert(previous.name, previous);
        }
    }

    pub fn save(&self) -> SavedArrays {
        let Self { object, buffer, active_texture, locked, .. } = self;
        SavedArrays {
            object: object.clone(),
            buffer: buffer.clone(),
            active_texture: *active_texture,
            coord_sets: self.coord_sets,
            range: self.range,
            locked: *locked,
        }
    }

    pub fn restore(&mut self, saved: SavedArrays) {
        self.active_texture = saved.active_texture;
        self.coord_sets = saved.coord_sets;
        self.range = saved.range;
        self.locked = saved.locked;
        self.buffer = saved.buffer.filter(|buffer| !buffer.is_deleted());
        // An object that was deleted meanwhile stays deleted, unless it is one that any name makes by being bound.
        if saved.object.takes_client_memory {
            self.bind_or_create(saved.object.name, true);
        }
        if self.bind(saved.object.name).is_ok() {
            self.object = saved.object;
            self.object.elements.take_if(|buffer| buffer.is_deleted());
        }
    }
}

//! The vertices that gather between `glBegin` and `glEnd` (section 2.6).

use afterglow_shader::{Attribute, AttributeSet, MaterialProperty};
use arrayvec::ArrayVec;
use glam::Vec4;

use super::{Primitive, Vertices, id_value};
use crate::base::{Result, heap};
use crate::state::{AttributeValues, MaterialSlot, Materials, State};

/// The material properties that can differ from one vertex to the next.
const MATERIAL_SLOTS: usize = 2 * MaterialProperty::ALL.len();

/// The most values that a vertex can keep.
const VERTEX_WIDTH: usize = Attribute::COUNT + MATERIAL_SLOTS;

/// The primitive between `glBegin` and `glEnd`. Its vertices stay until the next `glBegin`.
#[derive(Default)]
pub(crate) struct Immediate {
    /// `None` outside `glBegin` and `glEnd`.
    primitive: Option<Primitive>,
    /// The current values that each vertex keeps: only those that the draw will read.
    attributes: AttributeSet,
    /// The properties that `glMaterial` has changed since the first vertex, in order. Each vertex keeps them after its
    /// attributes.
    materials: ArrayVec<MaterialSlot, MATERIAL_SLOTS>,
    /// For a vertex program, which sees a change of material only after `glEnd`: the materials at `glBegin`.
    held_materials: Option<Box<Materials>>,
    vertices: Vec<Vec4>,
    /// Kept only for a draw that may be of outlines, since only those depend on them.
    edge_flags: Option<Vec<bool>>,
    /// A vertex did not fit in memory, so `glEnd` draws nothing.
    is_out_of_memory: bool,
}

impl Immediate {
    /// Whether the context is between `glBegin` and `glEnd`.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.primitive.is_some()
    }

    /// Opens a primitive whose vertices keep `attributes`, and perhaps their edge flags.
    #[inline]
    pub fn begin(&mut self, primitive: Primitive, attributes: AttributeSet, keeps_edge_flags: bool) {
        self.primitive = Some(primitive);
        self.attributes = attributes | AttributeSet::of(Attribute::Position);
        self.materials.clear();
        self.held_materials = None;
        self.vertices.clear();
        self.edge_flags = keeps_edge_flags.then(Vec::new);
        self.is_out_of_memory = false;
    }

    /// Closes the primitive, and says which it was.
    #[inline]
    pub fn end(&mut self) -> Result<Primitive> {
        let primitive = self.primitive.take().ok_or_else(|| invalid_operation!("there is no glBegin to end"))?;
        if self.is_out_of_memory {
            return Err(gl_error!(OutOfMemory, "the process has no room for the vertices since glBegin"));
        }
        if let Some(column) = self.attributes.position(Attribute::VERTEX_ID) {
            let vertices = self.vertices.chunks_exact_mut(self.attributes.len() + self.materials.len());
            vertices.enumerate().for_each(|(number, vertex)| vertex[column] = id_value(number));
        }
        Ok(primitive)
    }

    /// Adds a vertex that has these `values`, and the materials and the edge flag of `state`.
    pub fn add_vertex(&mut self, values: &AttributeValues, state: &State) {
        if self.vertices.spare_capacity_mut().len() < VERTEX_WIDTH {
            self.grow();
            if self.is_out_of_memory {
                return;
            }
        }
        let mut remaining = self.attributes.bits();
        while remaining != 0 {
            self.vertices.push(values[remaining.trailing_zeros() as usize]);
            remaining &= remaining - 1;
        }
        for &slot in &self.materials {
            self.vertices.push(state.lighting.materials[slot]);
        }
        if let Some(flags) = &mut self.edge_flags {
            self.is_out_of_memory |= heap::push(flags, state.current.edge_flag).is_err();
        }
    }

    /// Makes room for another vertex, unless memory has run out.
    #[cold]
    fn grow(&mut self) {
        if !self.is_out_of_memory {
            self.is_out_of_memory = self.vertices.try_reserve(VERTEX_WIDTH).is_err();
        }
    }

    /// Keeps `materials`, which are about to change, for a vertex program to see. Only the first call counts.
    pub fn hold_materials(&mut self, materials: &Materials) {
        self.held_materials.get_or_insert_with(|| Box::new(*materials));
    }

    /// Gives the vertices so far their own copy of a property that is about to change, for fixed function to light.
    pub fn carry_material(&mut self, slot: MaterialSlot, materials: &Materials) {
        if self.vertices.is_empty() || slot.attribute().is_none() {
            return;
        }
        let Err(position) = self.materials.binary_search(&slot) else { return };
        let vertices = self.vertices.chunks_exact(self.attributes.len() + self.materials.len());
        let Ok(mut widened) = heap::with_capacity(self.vertices.len() + vertices.len()) else {
            self.is_out_of_memory = true;
            return;
        };
        for vertex in vertices {
            let (before, after) = vertex.split_at(self.attributes.len() + position);
            widened.extend_from_slice(before);
            widened.push(materials[slot]);
            widened.extend_from_slice(after);
        }
        self.vertices = widened;
        self.materials.insert(position, slot);
    }

    /// What [`Self::hold_materials`] kept.
    #[inline]
    pub fn held_materials(&self) -> Option<&Materials> {
        self.held_materials.as_deref()
    }

    /// The attributes in which the vertices carry material properties.
    #[inline]
    pub fn material_attributes(&self) -> AttributeSet {
        self.materials.iter().filter_map(|slot| slot.attribute()).collect()
    }

    #[inline]
    pub fn vertices(&self) -> Vertices<'_> {
        Vertices {
            attributes: self.attributes | self.material_attributes(),
            data: &self.vertices,
            edge_flags: self.edge_flags.as_deref().unwrap_or_default(),
        }
    }
}

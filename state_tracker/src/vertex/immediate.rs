//! `glBegin`, `glEnd` and the attribute commands (sections 2.6 and 2.7).

use afterglow_shader::{Attribute, AttributeSet, Face, MaterialProperty};
use arrayvec::ArrayVec;
use glam::Vec4;

use super::{Elements, Primitive, Vertices};
use crate::draw::Route;
use crate::limits::VERTEX_ATTRIBS;
use crate::list::Node;
use crate::state::{Dirty, Material, TextureUnit};
use crate::{Context, Listed, Result, command, heap};

/// The primitive between `glBegin` and `glEnd`.
#[derive(Default)]
pub(crate) struct Immediate {
    primitive: Option<Primitive>,
    /// The current values that each vertex keeps: only those that the draw will read.
    attributes: AttributeSet,
    /// The properties that `glMaterial` has changed since the first vertex, as a side and a place, in order.
    /// Each vertex keeps them after its attributes.
    materials: ArrayVec<(usize, usize), { 2 * MaterialProperty::ALL.len() }>,
    /// For a vertex program, which sees a change of material only after `glEnd`: the materials at `glBegin`.
    held_materials: Option<Box<[Material; 2]>>,
    vertices: Vec<Vec4>,
    /// Kept only for the CPU, which draws outlines.
    edge_flags: Option<Vec<bool>>,
    /// A vertex did not fit in memory, so `glEnd` draws nothing.
    is_out_of_memory: bool,
}

/// The most values that a vertex can keep.
const VERTEX_WIDTH: usize = Attribute::COUNT + 2 * MaterialProperty::ALL.len();

impl Immediate {
    /// Makes room for another vertex, and says whether it could.
    #[cold]
    fn grow(&mut self) -> bool {
        self.is_out_of_memory = self.is_out_of_memory || self.vertices.try_reserve(VERTEX_WIDTH).is_err();
        !self.is_out_of_memory
    }
}

/// Generic attribute `index`, if there are that many.
pub(crate) fn generic(index: u32) -> Result<Attribute> {
    match index as usize {
        ..VERTEX_ATTRIBS => Ok(Attribute::generic(index as u8)),
        _ => Err(invalid_value!("there is no attribute {index}: the limit is {VERTEX_ATTRIBS}")),
    }
}

impl Context {
    #[inline]
    pub(crate) fn inside_begin(&self) -> bool {
        self.immediate.primitive.is_some()
    }

    #[inline]
    pub(crate) fn require_outside_begin(&self) -> Result {
        if self.inside_begin() { Err(invalid_operation!("the call is between glBegin and glEnd")) } else { Ok(()) }
    }

    /// `glBegin`
    pub fn begin(&mut self, primitive: Primitive) -> Result<Listed> {
        if self.lists.is_recording() {
            return self.record_node(Node::Begin(primitive));
        }
        self.begin_now(primitive).map(|()| Listed)
    }

    pub(crate) fn begin_now(&mut self, primitive: Primitive) -> Result {
        self.require_outside_begin()?;
        let route = self.prepare(primitive)?;
        self.immediate.attributes = self.derived.inputs(route) | AttributeSet::of(Attribute::Position);
        self.immediate.edge_flags = (route == Route::Cpu).then(Vec::new);
        self.immediate.primitive = Some(primitive);
        Ok(())
    }

    /// `glEnd`
    pub fn end(&mut self) -> Result<Listed> {
        if self.lists.is_recording() {
            return self.record_node(Node::End);
        }
        self.end_now().map(|()| Listed)
    }

    pub(crate) fn end_now(&mut self) -> Result {
        let primitive =
            self.immediate.primitive.take().ok_or_else(|| invalid_operation!("there is no glBegin to end"))?;
        self.recorder.gl_calls.draws += 1;
        let mut data = std::mem::take(&mut self.immediate.vertices);
        let edge_flags = self.immediate.edge_flags.take().unwrap_or_default();
        let material = |(side, place): (usize, usize)| {
            Attribute::material([Face::Front, Face::Back][side], MaterialProperty::ALL[place])
        };
        let materials: AttributeSet = self.immediate.materials.drain(..).map(material).collect();

        let attributes = self.immediate.attributes | materials;
        let vertices = Vertices { attributes, data: &data, edge_flags: &edge_flags };
        self.dirty.assign(&mut self.derived.vertex_materials, materials, Dirty::LIGHTING);
        let mut held = self.immediate.held_materials.take();
        self.swap_materials(held.as_deref_mut());
        let put_back = |gl: &mut Self, mut held: Option<Box<_>>| {
            gl.swap_materials(held.as_deref_mut());
            gl.dirty.assign(&mut gl.derived.vertex_materials, AttributeSet::EMPTY, Dirty::LIGHTING);
        };
        let elements = Elements::Sequence(data.len() / attributes.len());
        let result = self.holding(held, put_back, |gl, _| {
            if std::mem::take(&mut gl.immediate.is_out_of_memory) {
                return Err(gl_error!(OutOfMemory, "the process has no room for the vertices since glBegin"));
            }
            gl.draw(primitive, &vertices, elements)
        });
        data.clear();
        self.immediate.vertices = data;
        result
    }

    fn swap_materials(&mut self, other: Option<&mut [Material; 2]>) {
        if let Some(other) = other {
            std::mem::swap(&mut self.state.lighting.materials, other);
            self.dirty |= Dirty::MATERIAL;
        }
    }

    /// Sets an attribute's current value. The position makes a vertex.
    #[inline]
    pub fn attribute(&mut self, attribute: Attribute, value: Vec4) -> Result<Listed> {
        if self.lists.is_recording() {
            return self.record_node(Node::Attribute(attribute, value));
        }
        self.attribute_now(attribute, value);
        Ok(Listed)
    }

    #[inline]
    pub(crate) fn attribute_now(&mut self, attribute: Attribute, value: Vec4) {
        self.state.current.attributes[attribute.index()] = value;
        if attribute == Attribute::Position && self.inside_begin() {
            self.emit_vertex();
        }
    }

    fn emit_vertex(&mut self) {
        let immediate = &mut self.immediate;
        let state = &self.state;
        if immediate.vertices.spare_capacity_mut().len() < VERTEX_WIDTH && !immediate.grow() {
            return;
        }
        let mut remaining = immediate.attributes.bits();
        while remaining != 0 {
            immediate.vertices.push(state.current.attributes[remaining.trailing_zeros() as usize]);
            remaining &= remaining - 1;
        }
        for &(side, place) in &immediate.materials {
            immediate.vertices.push(state.material_property(side, place));
        }
        if let Some(flags) = &mut immediate.edge_flags {
            immediate.is_out_of_memory |= heap::push(flags, state.current.edge_flag).is_err();
        }
    }

    /// Gives the primitive's vertices so far their own copy of a material property that is about to change.
    pub(crate) fn material_will_change(&mut self, side: usize, place: usize) {
        let immediate = &mut self.immediate;
        if immediate.primitive.is_some() && self.derived.has_vertex_program() {
            immediate.held_materials.get_or_insert_with(|| self.state.lighting.materials.into());
        }
        if immediate.vertices.is_empty() || place >= MaterialProperty::ALL.len() || !self.derived.has_fixed_lighting() {
            return;
        }
        let Err(slot) = immediate.materials.binary_search(&(side, place)) else { return };
        let old = [self.state.material_property(side, place)];
        let attributes = immediate.attributes.len();
        let vertices = immediate.vertices.chunks_exact(attributes + immediate.materials.len());
        let Ok(mut room) = heap::with_capacity(immediate.vertices.len() + vertices.len()) else {
            immediate.is_out_of_memory = true;
            return;
        };
        let widened =
            vertices.map(|vertex| vertex.split_at(attributes + slot)).flat_map(|(before, after)| [before, &old, after]);
        room.extend(widened.flatten());
        immediate.vertices = room;
        immediate.materials.insert(slot, (side, place));
    }

    /// `glVertex`
    #[inline]
    pub fn vertex(&mut self, position: Vec4) -> Result<Listed> {
        self.attribute(Attribute::Position, position)
    }

    /// `glNormal`
    #[inline]
    pub fn normal(&mut self, normal: Vec4) -> Result<Listed> {
        self.attribute(Attribute::Normal, normal)
    }

    /// `glColor`
    #[inline]
    pub fn color(&mut self, color: Vec4) -> Result<Listed> {
        self.attribute(Attribute::Color, color)
    }

    /// `glSecondaryColor`
    #[inline]
    pub fn secondary_color(&mut self, color: Vec4) -> Result<Listed> {
        self.attribute(Attribute::SecondaryColor, color)
    }

    /// `glFogCoord`
    #[inline]
    pub fn fog_coord(&mut self, coordinate: f32) -> Result<Listed> {
        self.attribute(Attribute::FogCoord, Vec4::W.with_x(coordinate))
    }

    /// `glTexCoord`
    #[inline]
    pub fn tex_coord(&mut self, coordinates: Vec4) -> Result<Listed> {
        self.attribute(Attribute::TexCoord(0), coordinates)
    }

    /// `glMultiTexCoord`
    #[inline]
    pub fn multi_tex_coord(&mut self, unit: TextureUnit, coordinates: Vec4) -> Result<Listed> {
        self.attribute(Attribute::TexCoord(unit.index() as u8), coordinates)
    }

    /// `glVertexAttrib`
    #[inline]
    pub fn vertex_attrib(&mut self, index: u32, value: Vec4) -> Result<Listed> {
        self.attribute(generic(index)?, value)
    }

    /// `glIndex`
    #[command(listed, inside)]
    pub fn index(&mut self, index: f32) -> Result {
        self.state.current.index = index;
        Ok(())
    }

    /// `glEdgeFlag`
    #[command(listed, inside)]
    pub fn edge_flag(&mut self, flag: bool) -> Result {
        self.state.current.edge_flag = flag;
        Ok(())
    }

    /// `glRect` (section 2.10)
    pub fn rect(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) -> Result<Listed> {
        self.require_outside_begin()?;
        // An open list needs all of it, even if it cannot be drawn now.
        let begun = self.begin(Primitive::Polygon);
        for [x, y] in [[x1, y1], [x2, y1], [x2, y2], [x1, y2]] {
            self.vertex(Vec4::new(x, y, 0.0, 1.0))?;
        }
        begun.and(self.end())
    }
}

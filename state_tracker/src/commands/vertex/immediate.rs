//! `glBegin`, `glEnd` and the attribute commands (sections 2.6 and 2.7).

use afterglow_shader::{Attribute, Stage};
use glam::Vec4;

use crate::base::{Listed, Number, Result};
use crate::command;
use crate::commands::{Context, Node};
use crate::derive::Snapshot;
use crate::state::{Capability, MaterialSlot, TextureUnit};
use crate::vertices::{Draw, Elements, Primitive, VertexSource, generic_attribute, padded_integers};

impl Context {
    #[inline]
    pub(crate) fn require_outside_begin(&self) -> Result {
        if self.immediate.is_open() { Err(invalid_operation!("the call is between glBegin and glEnd")) } else { Ok(()) }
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
        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects);
        // How many vertices will come is not known, and makes no difference to what each has to keep.
        let route = self.drawer.prepare(&gl, primitive, 0)?;
        self.immediate.begin(primitive, self.drawer.inputs(&gl, route), route.may_outline());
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
        let primitive = self.immediate.end()?;
        self.drawer.count_draws(1);
        self.resolve()?;
        let gl = Snapshot::new(&self.state, &self.objects).with_materials_of(&self.immediate);
        let source = &self.immediate.vertices();
        let draw = Draw { primitive, source, elements: Elements::Sequence(source.count()) };
        self.drawer.draw(&gl, draw, &mut self.results)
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
        if attribute == Attribute::Position {
            if self.immediate.is_open() {
                self.immediate.add_vertex(&self.state.current.attributes, &self.state);
            }
        } else if self.objects.programs.assembly.aliases.stand_ins.contains(attribute) {
            self.set_alias(attribute, value);
        }
    }

    /// Passes a value on to the alias that the bound vertex program reads, if that program is in use.
    #[cold]
    fn set_alias(&mut self, attribute: Attribute, value: Vec4) {
        let aliases = self.objects.programs.aliases(&self.state.enables);
        if let Some(alias) = attribute.alias().filter(|_| aliases.stand_ins.contains(attribute)) {
            self.state.current.attributes[alias.index()] = value;
        }
    }

    /// Keeps, for the vertices since `glBegin`, a material property that is about to change.
    pub(crate) fn material_will_change(&mut self, slot: MaterialSlot) {
        if !self.immediate.is_open() {
            return;
        }
        let materials = &self.state.lighting.materials;
        if self.objects.programs.active.has(Stage::Vertex) {
            self.immediate.hold_materials(materials);
        } else if self.state.enables.has(Capability::Lighting) {
            self.immediate.carry_material(slot, materials);
        }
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
        self.multi_tex_coord(self.objects.arrays.coord_sets.of_tex_coord, coordinates)
    }

    /// `glMultiTexCoord`
    #[inline]
    pub fn multi_tex_coord(&mut self, unit: TextureUnit, coordinates: Vec4) -> Result<Listed> {
        self.attribute(Attribute::TexCoord(unit.index() as u8), coordinates)
    }

    /// `glVertexAttrib`
    #[inline]
    pub fn vertex_attrib(&mut self, index: u32, value: Vec4) -> Result<Listed> {
        self.attribute(generic_attribute(index)?, value)
    }

    /// `glVertexAttribI`, of signed or unsigned integers.
    #[inline]
    pub fn vertex_attrib_i<T: Number, const N: usize>(&mut self, index: u32, value: [T; N]) -> Result<Listed> {
        self.vertex_attrib(index, padded_integers(value))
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
        // An open list has to record the vertices and the `glEnd` too, even if the `glBegin` fails now.
        let begun = self.begin(Primitive::Polygon);
        for [x, y] in [[x1, y1], [x2, y1], [x2, y2], [x1, y2]] {
            self.vertex(Vec4::new(x, y, 0.0, 1.0))?;
        }
        begun.and(self.end())
    }
}

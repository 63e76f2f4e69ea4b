//! Materials, and the properties of theirs that follow the current colour (sections 2.14.2 and 2.14.3).

use std::ops::{Index, IndexMut, Range};

use afterglow_shader::{self as shader, Attribute, MaterialProperty};
use glam::{Vec3, Vec4};

use super::{Capability, Dirty, Face, State, in_range, store};
use crate::base::{Enumerant, ParamName, Params, Result, Value};

gl_enum! {
    /// A parameter of a material.
    pub enum MaterialParam {
        Emission = EMISSION,
        Ambient = AMBIENT,
        Diffuse = DIFFUSE,
        Specular = SPECULAR,
        AmbientAndDiffuse = AMBIENT_AND_DIFFUSE,
        Shininess = SHININESS,
        ColorIndexes = COLOR_INDEXES,
    }
}

impl ParamName for MaterialParam {
    fn count(self) -> usize {
        match self {
            Self::Shininess => 1,
            Self::ColorIndexes => 3,
            _ => 4,
        }
    }
}

/// The properties in one side's material: those of [`MaterialProperty`] in its order, and then the colour indexes.
const PROPERTIES: usize = MaterialProperty::ALL.len() + 1;

impl MaterialParam {
    /// The properties that it names, as indices into one side's material.
    fn properties(self) -> Range<usize> {
        match self {
            Self::Ambient => 0..1,
            Self::Diffuse => 1..2,
            Self::AmbientAndDiffuse => 0..2,
            Self::Specular => 2..3,
            Self::Emission => 3..4,
            Self::Shininess => 4..5,
            Self::ColorIndexes => 5..6,
        }
    }

    /// The properties that it names in the material of `side`, which is one of [`Face::sides`].
    pub(crate) fn slots(self, side: usize) -> impl Iterator<Item = MaterialSlot> {
        self.properties().map(move |property| MaterialSlot { side, property })
    }

    /// Checks a value for it, and returns what a material stores.
    fn stored_value(self, value: Params) -> Result<Vec4> {
        Ok(match self {
            Self::Shininess => Vec4::W.with_x(in_range(self, value.float(), 0.0..=128.0)?),
            Self::ColorIndexes => value.vector(),
            _ => value.color(),
        })
    }
}

/// The arguments of a `glMaterial`, once they have been checked.
#[derive(Clone, Copy)]
pub(crate) struct MaterialChange {
    face: Face,
    name: MaterialParam,
    /// What a material stores.
    pub value: Vec4,
}

impl MaterialChange {
    pub fn new(face: Face, name: MaterialParam, value: Params) -> Result<Self> {
        Ok(Self { face, name, value: name.stored_value(value)? })
    }

    /// The properties that it sets.
    pub fn slots(self) -> impl Iterator<Item = MaterialSlot> {
        self.face.sides().flat_map(move |side| self.name.slots(side))
    }
}

/// One property of one side's material. Slots sort in the order of their [attributes](Self::attribute).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MaterialSlot {
    side: usize,
    property: usize,
}

impl MaterialSlot {
    #[inline]
    pub fn new(face: shader::Face, property: MaterialProperty) -> Self {
        Self { side: face as usize, property: property as usize }
    }

    /// The attribute that carries it when each vertex has its own. Colour indexes have none, as RGBA mode ignores them.
    pub fn attribute(self) -> Option<Attribute> {
        let face = [shader::Face::Front, shader::Face::Back][self.side];
        Some(Attribute::material(face, *MaterialProperty::ALL.get(self.property)?))
    }
}

/// The front material and the back one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Materials([[Vec4; PROPERTIES]; 2]);

impl Default for Materials {
    /// Table 2.10.
    fn default() -> Self {
        let grey = |level| Vec3::splat(level).extend(1.0);
        let ambient = grey(0.2);
        let diffuse = grey(0.8);
        let specular = grey(0.0);
        let emission = grey(0.0);
        let shininess = Vec4::W.with_x(0.0);
        let color_indexes = Vec4::new(0.0, 1.0, 1.0, 0.0);
        Self([[ambient, diffuse, specular, emission, shininess, color_indexes]; 2])
    }
}

impl Index<MaterialSlot> for Materials {
    type Output = Vec4;

    #[inline]
    fn index(&self, slot: MaterialSlot) -> &Vec4 {
        &self.0[slot.side][slot.property]
    }
}

impl IndexMut<MaterialSlot> for Materials {
    #[inline]
    fn index_mut(&mut self, slot: MaterialSlot) -> &mut Vec4 {
        &mut self.0[slot.side][slot.property]
    }
}

/// The arguments of `glColorMaterial`: what follows the current colour while `GL_COLOR_MATERIAL` is on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ColorMaterial {
    pub face: Face,
    pub parameter: MaterialParam,
}

impl State {
    /// Whether a property follows the current colour.
    ///
    /// `glColor` is called far too often to write to the materials too, so whoever reads one asks this first.
    #[inline]
    pub fn tracks_color(&self, slot: MaterialSlot) -> bool {
        let ColorMaterial { face, parameter } = self.lighting.color_material;
        self.enables.has(Capability::ColorMaterial)
            && face.sides().contains(&slot.side)
            && parameter.properties().contains(&slot.property)
    }

    /// Writes the current colour into the properties that track it. This must be done before they stop tracking it, and
    /// before the materials are saved or restored.
    pub(super) fn settle_color_material(&mut self) {
        if self.enables.has(Capability::ColorMaterial) {
            let ColorMaterial { face, parameter } = self.lighting.color_material;
            for slot in face.sides().flat_map(|side| parameter.slots(side)) {
                self.lighting.materials[slot] = self.current.color();
            }
        }
    }

    pub fn set_color_material(&mut self, tracked: ColorMaterial) -> Result<Dirty> {
        if tracked.parameter.count() != 4 {
            return Err(invalid_enum!("{} is not a colour", tracked.parameter.name()));
        }
        self.settle_color_material();
        Ok(store(&mut self.lighting.color_material, tracked, Dirty::LIGHTING))
    }

    pub fn get_material(&self, face: Face, name: MaterialParam) -> Result<Value> {
        if face == Face::FrontAndBack || name == MaterialParam::AmbientAndDiffuse {
            return Err(invalid_enum!("{} of {} is more than one value", name.name(), face.name()));
        }
        let slot = MaterialSlot { side: face.sides().start, property: name.properties().start };
        let value = if self.tracks_color(slot) { self.current.color() } else { self.lighting.materials[slot] };
        Ok(match name {
            MaterialParam::Shininess => value.x.into(),
            MaterialParam::ColorIndexes => value.truncate().into(),
            _ => Value::normalized(value),
        })
    }
}

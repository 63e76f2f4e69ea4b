//! Lights, materials and the shading model (section 2.14).

use std::ops::RangeInclusive;

use glam::{Vec3, Vec4};

use super::{Capability, Dirty, Face, State};
use crate::limits::LIGHTS;
use crate::{Context, Enumerant, Nth, ParamName, Params, Result, Value, command, consts};

gl_enum! {
    /// Whether colours vary across a primitive.
    pub enum ShadeModel {
        Flat = FLAT,
        Smooth = SMOOTH,
    }

    /// The vertex whose colour a flat-shaded primitive takes.
    pub enum ProvokingVertex {
        First = FIRST_VERTEX_CONVENTION,
        Last = LAST_VERTEX_CONVENTION,
    }

    /// Whether the specular colour is added before texturing or after it.
    pub enum ColorControl {
        SingleColor = SINGLE_COLOR,
        SeparateSpecularColor = SEPARATE_SPECULAR_COLOR,
    }

    /// A parameter of a light.
    pub enum LightParam {
        Ambient = AMBIENT,
        Diffuse = DIFFUSE,
        Specular = SPECULAR,
        Position = POSITION,
        SpotDirection = SPOT_DIRECTION,
        SpotExponent = SPOT_EXPONENT,
        SpotCutoff = SPOT_CUTOFF,
        ConstantAttenuation = CONSTANT_ATTENUATION,
        LinearAttenuation = LINEAR_ATTENUATION,
        QuadraticAttenuation = QUADRATIC_ATTENUATION,
    }

    /// A parameter of the lighting model.
    pub enum LightModelParam {
        Ambient = LIGHT_MODEL_AMBIENT,
        LocalViewer = LIGHT_MODEL_LOCAL_VIEWER,
        TwoSide = LIGHT_MODEL_TWO_SIDE,
        ColorControl = LIGHT_MODEL_COLOR_CONTROL,
    }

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

/// `GL_LIGHT0` and those after it.
pub type LightName = Nth<{ consts::LIGHT0 }, LIGHTS>;

impl ParamName for LightParam {
    fn count(self) -> usize {
        match self {
            Self::Ambient | Self::Diffuse | Self::Specular | Self::Position => 4,
            Self::SpotDirection => 3,
            _ => 1,
        }
    }
}

impl ParamName for LightModelParam {
    fn count(self) -> usize {
        if self == Self::Ambient { 4 } else { 1 }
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

impl MaterialParam {
    /// The places in a material that it names.
    pub(crate) fn places(self) -> RangeInclusive<usize> {
        match self {
            Self::Ambient => 0..=0,
            Self::Diffuse => 1..=1,
            Self::AmbientAndDiffuse => 0..=1,
            Self::Specular => 2..=2,
            Self::Emission => 3..=3,
            Self::Shininess => 4..=4,
            Self::ColorIndexes => 5..=5,
        }
    }
}

/// One side's properties, in the order of [`afterglow_shader::MaterialProperty`], and then its colour indexes.
pub(crate) type Material = [Vec4; 6];

/// A light. Its position and direction are in eye coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Light {
    pub ambient: Vec4,
    pub diffuse: Vec4,
    pub specular: Vec4,
    pub position: Vec4,
    pub spot_direction: Vec3,
    pub spot_exponent: f32,
    pub spot_cutoff: f32,
    /// Constant, linear and quadratic.
    pub attenuation: Vec3,
}

impl Light {
    /// The cutoff of a light that is not a spot light.
    pub const UNIFORM: f32 = 180.0;
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lighting {
    pub shade_model: ShadeModel,
    pub provoking_vertex: ProvokingVertex,
    pub lights: [Light; LIGHTS],
    /// Front, then back. Read them through [`State::material_property`].
    pub materials: [Material; 2],
    pub color_material: (Face, MaterialParam),
    pub ambient: Vec4,
    pub local_viewer: bool,
    pub two_side: bool,
    pub color_control: ColorControl,
}

impl Default for Lighting {
    /// Table 2.10.
    fn default() -> Self {
        let grey = |level| Vec3::splat(level).extend(1.0);
        let light = |index| Light {
            ambient: Vec4::W,
            diffuse: if index == 0 { Vec4::ONE } else { Vec4::W },
            specular: if index == 0 { Vec4::ONE } else { Vec4::W },
            position: Vec4::Z,
            spot_direction: Vec3::NEG_Z,
            spot_exponent: 0.0,
            spot_cutoff: Light::UNIFORM,
            attenuation: Vec3::X,
        };
        Self {
            shade_model: ShadeModel::Smooth,
            provoking_vertex: ProvokingVertex::Last,
            lights: std::array::from_fn(light),
            materials: [[grey(0.2), grey(0.8), Vec4::W, Vec4::W, Vec4::W, Vec4::new(0.0, 1.0, 1.0, 0.0)]; 2],
            color_material: (Face::FrontAndBack, MaterialParam::AmbientAndDiffuse),
            ambient: grey(0.2),
            local_viewer: false,
            two_side: false,
            color_control: ColorControl::SingleColor,
        }
    }
}

impl State {
    /// Whether a place in one side's material follows the current colour.
    #[inline]
    pub fn tracks_color(&self, side: usize, place: usize) -> bool {
        let (face, name) = self.lighting.color_material;
        self.enables.has(Capability::ColorMaterial) && face.sides().contains(&side) && name.places().contains(&place)
    }

    /// A place in one side's material. `glColor` is too hot to write to the material, so it is looked at here.
    #[inline]
    pub fn material_property(&self, side: usize, place: usize) -> Vec4 {
        if self.tracks_color(side, place) { self.current.color() } else { self.lighting.materials[side][place] }
    }

    /// Makes the tracked colours the material's own, before what is tracked changes.
    pub(super) fn settle_color_material(&mut self) {
        if self.enables.has(Capability::ColorMaterial) {
            self.lighting.materials =
                [0, 1].map(|side| std::array::from_fn(|place| self.material_property(side, place)));
        }
    }
}

fn in_range(name: impl Enumerant, value: f32, range: RangeInclusive<f32>) -> Result<f32> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(invalid_value!("{} is {value}, outside {range:?}", name.name()))
    }
}

impl Context {
    /// `glShadeModel`
    #[command(listed)]
    pub fn shade_model(&mut self, model: ShadeModel) -> Result {
        self.dirty.assign(&mut self.state.lighting.shade_model, model, Dirty::LIGHTING);
        Ok(())
    }

    /// `glProvokingVertexEXT`
    #[command(listed)]
    pub fn provoking_vertex(&mut self, vertex: ProvokingVertex) -> Result {
        self.dirty.assign(&mut self.state.lighting.provoking_vertex, vertex, Dirty::LIGHTING);
        Ok(())
    }

    /// `glLight`
    #[command(listed)]
    pub fn light(&mut self, which: LightName, name: LightParam, value: Params) -> Result {
        let mut light = self.state.lighting.lights[which.index()];
        let modelview = self.matrices.modelview.top;
        let attenuation = || in_range(name, value.float(), 0.0..=f32::INFINITY);
        match name {
            LightParam::Ambient => light.ambient = value.color(),
            LightParam::Diffuse => light.diffuse = value.color(),
            LightParam::Specular => light.specular = value.color(),
            LightParam::Position => light.position = modelview * value.vector(),
            LightParam::SpotDirection => light.spot_direction = (modelview * value.vector().with_w(0.0)).truncate(),
            LightParam::SpotExponent => light.spot_exponent = in_range(name, value.float(), 0.0..=128.0)?,
            LightParam::SpotCutoff if value.float() == Light::UNIFORM => light.spot_cutoff = Light::UNIFORM,
            LightParam::SpotCutoff => light.spot_cutoff = in_range(name, value.float(), 0.0..=90.0)?,
            LightParam::ConstantAttenuation => light.attenuation.x = attenuation()?,
            LightParam::LinearAttenuation => light.attenuation.y = attenuation()?,
            LightParam::QuadraticAttenuation => light.attenuation.z = attenuation()?,
        }
        self.dirty.assign(&mut self.state.lighting.lights[which.index()], light, Dirty::LIGHTING);
        Ok(())
    }

    /// `glGetLight`
    #[command]
    pub fn get_light(&mut self, which: LightName, name: LightParam) -> Result<Value> {
        let light = &self.state.lighting.lights[which.index()];
        Ok(match name {
            LightParam::Ambient => Value::normalized(light.ambient),
            LightParam::Diffuse => Value::normalized(light.diffuse),
            LightParam::Specular => Value::normalized(light.specular),
            LightParam::Position => light.position.into(),
            LightParam::SpotDirection => light.spot_direction.into(),
            LightParam::SpotExponent => light.spot_exponent.into(),
            LightParam::SpotCutoff => light.spot_cutoff.into(),
            LightParam::ConstantAttenuation => light.attenuation.x.into(),
            LightParam::LinearAttenuation => light.attenuation.y.into(),
            LightParam::QuadraticAttenuation => light.attenuation.z.into(),
        })
    }

    /// `glLightModel`
    #[command(listed)]
    pub fn light_model(&mut self, name: LightModelParam, value: Params) -> Result {
        let dirty = &mut self.dirty;
        let model = &mut self.state.lighting;
        let group = Dirty::LIGHTING;
        match name {
            LightModelParam::Ambient => dirty.assign(&mut model.ambient, value.color(), group),
            LightModelParam::LocalViewer => dirty.assign(&mut model.local_viewer, value.boolean(), group),
            LightModelParam::TwoSide => dirty.assign(&mut model.two_side, value.boolean(), group),
            LightModelParam::ColorControl => dirty.assign(&mut model.color_control, value.enumerant()?, group),
        }
        Ok(())
    }

    /// `glMaterial`
    #[command(listed, inside)]
    pub fn material(&mut self, face: Face, name: MaterialParam, value: Params) -> Result {
        let value = match name {
            MaterialParam::Shininess => Vec4::W.with_x(in_range(name, value.float(), 0.0..=128.0)?),
            MaterialParam::ColorIndexes => value.vector(),
            _ => value.color(),
        };
        for side in face.sides() {
            for place in name.places() {
                if self.state.lighting.materials[side][place] != value && !self.state.tracks_color(side, place) {
                    self.material_will_change(side, place);
                    self.state.lighting.materials[side][place] = value;
                    self.dirty |= Dirty::MATERIAL;
                }
            }
        }
        Ok(())
    }

    /// `glGetMaterial`
    #[command]
    pub fn get_material(&mut self, face: Face, name: MaterialParam) -> Result<Value> {
        if face == Face::FrontAndBack || name == MaterialParam::AmbientAndDiffuse {
            return Err(invalid_enum!("{} of {} is more than one value", name.name(), face.name()));
        }
        let value = self.state.material_property(face.sides().start, *name.places().start());
        Ok(match name {
            MaterialParam::Shininess => value.x.into(),
            MaterialParam::ColorIndexes => value.truncate().into(),
            _ => Value::normalized(value),
        })
    }

    /// `glColorMaterial`
    #[command(listed)]
    pub fn color_material(&mut self, face: Face, name: MaterialParam) -> Result {
        if name.count() != 4 {
            return Err(invalid_enum!("{} is not a colour", name.name()));
        }
        self.state.settle_color_material();
        self.dirty.assign(&mut self.state.lighting.color_material, (face, name), Dirty::LIGHTING);
        Ok(())
    }
}

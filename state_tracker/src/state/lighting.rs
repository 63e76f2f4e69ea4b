//! Lights, the lighting model and the shading model (section 2.14).

use afterglow_shader::fixed::LightKey;
use glam::{Mat4, Vec3, Vec4};

use super::{ColorMaterial, Dirty, Face, MaterialParam, Materials, in_range, store};
use crate::base::limits::LIGHTS;
use crate::base::{Nth, ParamName, Params, Result, Value, consts};

gl_enum! {
    /// Whether colours vary across a primitive.
    pub enum ShadeModel {
        Flat = FLAT,
        Smooth = SMOOTH,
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
}

numbered_gl_enum! {
    /// Whether specular light is added before texturing or after it.
    pub enum ColorControl {
        SingleColor = SINGLE_COLOR,
        SeparateSpecularColor = SEPARATE_SPECULAR_COLOR,
    }

    /// The vertex that gives a flat primitive its colour.
    pub enum ProvokingVertex {
        First = FIRST_VERTEX_CONVENTION,
        Last = LAST_VERTEX_CONVENTION,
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

    /// A light that adds nothing to any vertex. All but light 0 start like this.
    pub const DARK: Self = Self {
        ambient: Vec4::W,
        diffuse: Vec4::W,
        specular: Vec4::W,
        position: Vec4::Z,
        spot_direction: Vec3::NEG_Z,
        spot_exponent: 0.0,
        spot_cutoff: Self::UNIFORM,
        attenuation: Vec3::X,
    };

    /// Sets a parameter. `modelview` carries a position or a direction to eye coordinates.
    pub fn set(&mut self, name: LightParam, value: Params, modelview: Mat4) -> Result<Dirty> {
        let mut light = *self;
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
        let group = if light.key() == self.key() { Dirty::LIGHT_AND_FOG_VALUES } else { Dirty::LIGHTING };
        Ok(store(self, light, group))
    }

    /// All of it that fixed function's program depends on.
    pub fn key(&self) -> LightKey {
        let positional = self.position.w != 0.0;
        LightKey {
            positional,
            spot: self.spot_cutoff != Self::UNIFORM,
            attenuated: positional && self.attenuation != Vec3::X,
        }
    }

    pub fn get(&self, name: LightParam) -> Value {
        match name {
            LightParam::Ambient => Value::normalized(self.ambient),
            LightParam::Diffuse => Value::normalized(self.diffuse),
            LightParam::Specular => Value::normalized(self.specular),
            LightParam::Position => self.position.into(),
            LightParam::SpotDirection => self.spot_direction.into(),
            LightParam::SpotExponent => self.spot_exponent.into(),
            LightParam::SpotCutoff => self.spot_cutoff.into(),
            LightParam::ConstantAttenuation => self.attenuation.x.into(),
            LightParam::LinearAttenuation => self.attenuation.y.into(),
            LightParam::QuadraticAttenuation => self.attenuation.z.into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Lighting {
    pub shade_model: ShadeModel,
    pub provoking_vertex: ProvokingVertex,
    pub lights: [Light; LIGHTS],
    /// A property that [tracks the colour](super::State::tracks_color) is out of date here: the current colour is its
    /// value.
    pub materials: Materials,
    pub color_material: ColorMaterial,
    pub ambient: Vec4,
    pub local_viewer: bool,
    pub two_side: bool,
    pub color_control: ColorControl,
}

impl Default for Lighting {
    /// Table 2.10.
    fn default() -> Self {
        let mut lights = [Light::DARK; LIGHTS];
        lights[0].diffuse = Vec4::ONE;
        lights[0].specular = Vec4::ONE;
        Self {
            shade_model: ShadeModel::Smooth,
            provoking_vertex: ProvokingVertex::Last,
            lights,
            materials: Materials::default(),
            color_material: ColorMaterial { face: Face::FrontAndBack, parameter: MaterialParam::AmbientAndDiffuse },
            ambient: Vec3::splat(0.2).extend(1.0),
            local_viewer: false,
            two_side: false,
            color_control: ColorControl::SingleColor,
        }
    }
}

impl Lighting {
    /// Sets a parameter of the lighting model.
    pub fn set_model(&mut self, name: LightModelParam, value: Params) -> Result<Dirty> {
        Ok(match name {
            LightModelParam::Ambient => store(&mut self.ambient, value.color(), Dirty::LIGHT_AND_FOG_VALUES),
            LightModelParam::LocalViewer => store(&mut self.local_viewer, value.boolean(), Dirty::LIGHTING),
            LightModelParam::TwoSide => store(&mut self.two_side, value.boolean(), Dirty::LIGHTING),
            LightModelParam::ColorControl => store(&mut self.color_control, value.enumerant()?, Dirty::LIGHTING),
        })
    }
}

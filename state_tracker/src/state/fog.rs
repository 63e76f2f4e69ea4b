//! Fog (section 3.10).

use afterglow_shader::FogMode;
use glam::Vec4;

use super::{Dirty, store};
use crate::base::{ParamName, Params, Result};

gl_enum! {
    /// A parameter of fog.
    pub enum FogParam {
        Mode = FOG_MODE,
        Density = FOG_DENSITY,
        Start = FOG_START,
        End = FOG_END,
        Index = FOG_INDEX,
        Color = FOG_COLOR,
        CoordSource = FOG_COORD_SRC,
        DistanceMode = FOG_DISTANCE_MODE_NV,
    }
}

numbered_gl_enum! {
    /// Where the distance for fog comes from.
    pub enum FogCoordSource {
        FragmentDepth = FRAGMENT_DEPTH,
        FogCoord = FOG_COORD,
    }

    /// How a fragment's distance is measured, for fog.
    pub enum FogDistance {
        EyeRadial = EYE_RADIAL_NV,
        EyePlane = EYE_PLANE,
        EyePlaneAbsolute = EYE_PLANE_ABSOLUTE_NV,
    }
}

gl_enum! {
    impl FogMode { Linear = LINEAR, Exp = EXP, Exp2 = EXP2 }
}

impl ParamName for FogParam {
    fn count(self) -> usize {
        if self == Self::Color { 4 } else { 1 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Fog {
    pub mode: FogMode,
    pub density: f32,
    pub start: f32,
    pub end: f32,
    pub index: f32,
    pub color: Vec4,
    pub source: FogCoordSource,
    pub distance: FogDistance,
}

impl Default for Fog {
    fn default() -> Self {
        Self {
            mode: FogMode::Exp,
            density: 1.0,
            start: 0.0,
            end: 1.0,
            index: 0.0,
            color: Vec4::ZERO,
            source: FogCoordSource::FragmentDepth,
            distance: FogDistance::EyePlaneAbsolute,
        }
    }
}

impl Fog {
    pub fn set(&mut self, name: FogParam, value: Params) -> Result<Dirty> {
        let mut fog = *self;
        match name {
            FogParam::Mode => fog.mode = value.enumerant()?,
            FogParam::Density if value.float() < 0.0 => return Err(invalid_value!("the fog's density is negative")),
            FogParam::Density => fog.density = value.float(),
            FogParam::Start => fog.start = value.float(),
            FogParam::End => fog.end = value.float(),
            FogParam::Index => fog.index = value.float(),
            FogParam::Color => fog.color = value.color(),
            FogParam::CoordSource => fog.source = value.enumerant()?,
            FogParam::DistanceMode => fog.distance = value.enumerant()?,
        }
        let changes_key = matches!(name, FogParam::Mode | FogParam::CoordSource | FogParam::DistanceMode);
        Ok(store(self, fog, if changes_key { Dirty::FOG } else { Dirty::LIGHT_AND_FOG_VALUES }))
    }
}

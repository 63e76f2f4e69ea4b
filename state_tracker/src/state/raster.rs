//! How points, lines and polygons are rasterised (sections 3.3 to 3.5), and sample coverage.

use afterglow_renderer::Winding;
use glam::Vec3;

use super::{Dirty, Face, store};
use crate::base::limits::{POINT_SIZE, TEXTURE_UNITS};
use crate::base::{Enumerant, ParamName, Params, Result};

gl_enum! {
    /// A parameter of points.
    pub enum PointParam {
        SizeMin = POINT_SIZE_MIN,
        SizeMax = POINT_SIZE_MAX,
        DistanceAttenuation = POINT_DISTANCE_ATTENUATION,
        FadeThresholdSize = POINT_FADE_THRESHOLD_SIZE,
        SpriteCoordOrigin = POINT_SPRITE_COORD_ORIGIN,
        SpriteRMode = POINT_SPRITE_R_MODE_NV,
    }

    /// What is drawn of a polygon.
    pub enum PolygonMode {
        Point = POINT,
        Line = LINE,
        Fill = FILL,
    }
}

numbered_gl_enum! {
    /// The corner of a point sprite where its texture coordinates are 0.
    pub enum SpriteOrigin {
        UpperLeft = UPPER_LEFT,
        LowerLeft = LOWER_LEFT,
    }

    /// What becomes of r when a point sprite replaces a set of texture coordinates (`NV_point_sprite`).
    pub enum SpriteRMode {
        Zero = ZERO,
        S = S,
        R = R,
    }
}

gl_enum! {
    impl Winding { CounterClockwise = CCW, Clockwise = CW }
}

impl ParamName for PointParam {
    fn count(self) -> usize {
        if self == Self::DistanceAttenuation { 3 } else { 1 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Point {
    pub size: f32,
    pub size_min: f32,
    pub size_max: f32,
    pub fade_threshold: f32,
    /// Constant, linear and quadratic.
    pub attenuation: Vec3,
    pub sprite_origin: SpriteOrigin,
    pub sprite_r_mode: SpriteRMode,
    pub coord_replace: [bool; TEXTURE_UNITS],
}

impl Point {
    pub fn is_attenuated(&self) -> bool {
        self.attenuation != Vec3::X
    }

    pub fn set(&mut self, name: PointParam, value: Params) -> Result<Dirty> {
        let mut point = *self;
        let size = || match value.float() {
            size @ 0.0.. => Ok(size),
            size => Err(invalid_value!("{} is {size}, and must not be negative", name.name())),
        };
        match name {
            PointParam::SizeMin => point.size_min = size()?,
            PointParam::SizeMax => point.size_max = size()?,
            PointParam::FadeThresholdSize => point.fade_threshold = size()?,
            PointParam::DistanceAttenuation => point.attenuation = value.vector().truncate(),
            PointParam::SpriteCoordOrigin => point.sprite_origin = value.enumerant()?,
            PointParam::SpriteRMode => {
                point.sprite_r_mode =
                    value.enumerant().map_err(|_| invalid_value!("the r mode is not GL_ZERO, GL_S or GL_R"))?;
            }
        }
        Ok(store(self, point, Dirty::POINT))
    }
}

impl Default for Point {
    fn default() -> Self {
        Self {
            size: 1.0,
            size_min: 0.0,
            size_max: POINT_SIZE,
            fade_threshold: 1.0,
            attenuation: Vec3::X,
            sprite_origin: SpriteOrigin::UpperLeft,
            sprite_r_mode: SpriteRMode::Zero,
            coord_replace: [false; _],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Line {
    pub width: f32,
    pub stipple_pattern: u16,
    pub stipple_repeat: u16,
}

impl Default for Line {
    fn default() -> Self {
        Self { width: 1.0, stipple_pattern: u16::MAX, stipple_repeat: 1 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Polygon {
    pub cull_face: Face,
    pub front_face: Winding,
    /// Front, then back.
    pub modes: [PolygonMode; 2],
    pub offset_factor: f32,
    pub offset_units: f32,
}

impl Default for Polygon {
    fn default() -> Self {
        Self {
            cull_face: Face::Back,
            front_face: Winding::CounterClockwise,
            modes: [PolygonMode::Fill; 2],
            offset_factor: 0.0,
            offset_units: 0.0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Multisample {
    pub coverage: f32,
    pub invert: bool,
}

impl Default for Multisample {
    fn default() -> Self {
        Self { coverage: 1.0, invert: false }
    }
}

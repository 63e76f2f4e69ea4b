//! How points, lines and polygons are rasterised (sections 3.3 to 3.5), and sample coverage.

use afterglow_renderer::Winding;
use glam::Vec3;

use super::{Dirty, Face, saturate};
use crate::limits::{POINT_SIZE, TEXTURE_UNITS};
use crate::{Context, Enumerant, ParamName, Params, Result, command};

gl_enum! {
    /// A parameter of points.
    pub enum PointParam {
        SizeMin = POINT_SIZE_MIN,
        SizeMax = POINT_SIZE_MAX,
        DistanceAttenuation = POINT_DISTANCE_ATTENUATION,
        FadeThresholdSize = POINT_FADE_THRESHOLD_SIZE,
        SpriteCoordOrigin = POINT_SPRITE_COORD_ORIGIN,
    }

    /// The corner of a point sprite where t is 0.
    pub enum SpriteOrigin {
        UpperLeft = UPPER_LEFT,
        LowerLeft = LOWER_LEFT,
    }

    /// What is drawn of a polygon.
    pub enum PolygonMode {
        Point = POINT,
        Line = LINE,
        Fill = FILL,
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
    pub coord_replace: [bool; TEXTURE_UNITS],
}

impl Point {
    pub fn is_attenuated(&self) -> bool {
        self.attenuation != Vec3::X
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

fn positive(what: &str, size: f32) -> Result<f32> {
    if size > 0.0 { Ok(size) } else { Err(invalid_value!("the {what} is {size}, and must be positive")) }
}

impl Context {
    /// `glPointSize`
    #[command(listed)]
    pub fn point_size(&mut self, size: f32) -> Result {
        self.dirty.assign(&mut self.state.point.size, positive("point size", size)?, Dirty::POINT);
        Ok(())
    }

    /// `glPointParameter`
    #[command(listed)]
    pub fn point_parameter(&mut self, name: PointParam, value: Params) -> Result {
        let mut point = self.state.point;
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
        }
        self.dirty.assign(&mut self.state.point, point, Dirty::POINT);
        Ok(())
    }

    /// `glLineWidth`
    #[command(listed)]
    pub fn line_width(&mut self, width: f32) -> Result {
        self.dirty.assign(&mut self.state.line.width, positive("line width", width)?, Dirty::LINE);
        Ok(())
    }

    /// `glLineStipple`
    #[command(listed)]
    pub fn line_stipple(&mut self, repeat: i32, pattern: u16) -> Result {
        let line = Line { stipple_pattern: pattern, stipple_repeat: repeat.clamp(1, 256) as u16, ..self.state.line };
        self.dirty.assign(&mut self.state.line, line, Dirty::LINE);
        Ok(())
    }

    /// `glCullFace`
    #[command(listed)]
    pub fn cull_face(&mut self, face: Face) -> Result {
        self.dirty.assign(&mut self.state.polygon.cull_face, face, Dirty::POLYGON);
        Ok(())
    }

    /// `glFrontFace`
    #[command(listed)]
    pub fn front_face(&mut self, winding: Winding) -> Result {
        self.dirty.assign(&mut self.state.polygon.front_face, winding, Dirty::POLYGON);
        Ok(())
    }

    /// `glPolygonMode`
    #[command(listed)]
    pub fn polygon_mode(&mut self, face: Face, mode: PolygonMode) -> Result {
        for side in face.sides() {
            self.dirty.assign(&mut self.state.polygon.modes[side], mode, Dirty::POLYGON);
        }
        Ok(())
    }

    /// `glPolygonOffset`
    #[command(listed)]
    pub fn polygon_offset(&mut self, factor: f32, units: f32) -> Result {
        let polygon = Polygon { offset_factor: factor, offset_units: units, ..self.state.polygon };
        self.dirty.assign(&mut self.state.polygon, polygon, Dirty::POLYGON);
        Ok(())
    }

    /// `glSampleCoverage`
    #[command(listed)]
    pub fn sample_coverage(&mut self, coverage: f32, invert: bool) -> Result {
        let multisample = Multisample { coverage: saturate(coverage), invert };
        self.dirty.assign(&mut self.state.multisample, multisample, Dirty::MULTISAMPLE);
        Ok(())
    }
}

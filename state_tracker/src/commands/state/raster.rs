//! The commands that say how points, lines and polygons are rasterised (sections 3.3 to 3.5).

use afterglow_renderer::Winding;

use crate::base::{Params, Result};
use crate::command;
use crate::commands::Context;
use crate::state::{Dirty, Face, Line, Multisample, PointParam, Polygon, PolygonMode, saturate};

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
        self.dirty |= self.state.point.set(name, value)?;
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

fn positive(what: &str, size: f32) -> Result<f32> {
    if size > 0.0 { Ok(size) } else { Err(invalid_value!("the {what} is {size}, and must be positive")) }
}

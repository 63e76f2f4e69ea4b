//! The current raster position (section 2.13).

use afterglow_shader::{Attribute, AttributeSet};
use glam::{Vec4, vec4};

use super::Workspace;
use super::setup::{Draw, Setup, Shape};
use crate::limits::TEXTURE_UNITS;
use crate::state::{FogCoordSource, saturate};
use crate::vertex::{Elements, Primitive, Vertices};
use crate::{Context, Result, command};

/// Where bitmaps and pixel rectangles go, and the data that their fragments get.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RasterPosition {
    pub valid: bool,
    /// Window x, y and z, and clip w.
    pub window: Vec4,
    pub color: Vec4,
    pub secondary_color: Vec4,
    pub tex_coords: [Vec4; TEXTURE_UNITS],
    pub distance: f32,
}

impl Default for RasterPosition {
    fn default() -> Self {
        Self::new(Vec4::W, |attribute| if attribute == Attribute::Color { Vec4::ONE } else { Vec4::W })
    }
}

impl RasterPosition {
    /// The attributes that it has a value for.
    fn attributes() -> AttributeSet {
        let tex_coords = (0..TEXTURE_UNITS as u8).map(Attribute::TexCoord);
        tex_coords.chain([Attribute::Color, Attribute::SecondaryColor, Attribute::FogCoord]).collect()
    }

    fn new(window: Vec4, value: impl Fn(Attribute) -> Vec4) -> Self {
        Self {
            valid: true,
            window,
            color: value(Attribute::Color).map(saturate),
            secondary_color: value(Attribute::SecondaryColor).map(saturate),
            tex_coords: std::array::from_fn(|unit| value(Attribute::TexCoord(unit as u8))),
            distance: value(Attribute::FogCoord).x,
        }
    }

    /// What it gives a pass-through attribute.
    pub fn get(&self, attribute: Attribute) -> Vec4 {
        match attribute {
            Attribute::Color => self.color,
            Attribute::SecondaryColor => self.secondary_color,
            Attribute::FogCoord => Vec4::W.with_x(self.distance),
            Attribute::TexCoord(unit) => self.tex_coords[usize::from(unit)],
            _ => Vec4::W,
        }
    }
}

impl Context {
    /// `glRasterPos`
    #[command(listed)]
    pub fn raster_pos(&mut self, position: Vec4) -> Result {
        self.validate_program_in_use()?;
        let source =
            &Vertices { attributes: AttributeSet::of(Attribute::Position), data: &[position], edge_flags: &[] };
        self.with_workspace(|gl, Workspace { stages, vertices, outline, .. }| {
            stages.shade(gl, source, RasterPosition::attributes(), vertices)?;
            gl.state.current.raster.valid = false;
            let setup = Setup::new(gl, vertices);
            let draw = Draw { primitive: Primitive::Points, source, elements: Elements::Sequence(1) };
            setup.run(draw, vertices, outline, |vertices, piece| {
                if let Shape::Point(point) = piece.shape {
                    let window = setup.window.report(vertices.position(point));
                    gl.move_raster(RasterPosition::new(window, |attribute| {
                        vertices.get(point, piece.paint, attribute)
                    }));
                }
                Ok(())
            })
        })
    }

    /// `glWindowPos`. Only `MESA_window_pos` has spellings that give a w other than 1.
    #[command(listed)]
    pub fn window_pos(&mut self, position: Vec4) -> Result {
        let [near, far] = self.state.viewport.depth_range;
        let window = vec4(position.x, position.y, near + saturate(position.z) * (far - near), position.w);
        let mut raster = RasterPosition::new(window, |attribute| self.state.current.get(attribute));
        if self.state.fog.source != FogCoordSource::FogCoord {
            raster.distance = 0.0;
        }
        self.move_raster(raster);
        Ok(())
    }

    fn move_raster(&mut self, raster: RasterPosition) {
        self.state.current.raster = raster;
        if let Some(selection) = self.selection() {
            selection.hit(raster.window.z);
        }
    }
}

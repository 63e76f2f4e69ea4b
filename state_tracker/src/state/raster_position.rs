//! The current raster position (section 2.13).

use afterglow_shader::{Attribute, AttributeSet};
use glam::Vec4;

use crate::base::limits::TEXTURE_UNITS;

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
    pub fn attributes() -> AttributeSet {
        let tex_coords = (0..TEXTURE_UNITS as u8).map(Attribute::TexCoord);
        tex_coords.chain([Attribute::Color, Attribute::SecondaryColor, Attribute::FogCoord]).collect()
    }

    /// A valid position, whose attributes `value` gives.
    pub fn new(window: Vec4, value: impl Fn(Attribute) -> Vec4) -> Self {
        Self {
            valid: true,
            window,
            color: value(Attribute::Color),
            secondary_color: value(Attribute::SecondaryColor),
            tex_coords: std::array::from_fn(|unit| value(Attribute::TexCoord(unit as u8))),
            distance: value(Attribute::FogCoord).x,
        }
    }

    /// Its value of `attribute`, or (0, 0, 0, 1) if it has none.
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

//! The current values of the vertex attributes (section 2.7).

use afterglow_shader::Attribute;
use glam::Vec4;

use super::RasterPosition;

/// A value for each attribute, by [`Attribute::index`].
pub(crate) type AttributeValues = [Vec4; Attribute::COUNT];

#[derive(Clone, Copy)]
pub(crate) struct Current {
    pub attributes: AttributeValues,
    pub index: f32,
    pub edge_flag: bool,
    pub raster: RasterPosition,
}

impl Default for Current {
    fn default() -> Self {
        let mut attributes = [Vec4::W; _];
        attributes[Attribute::Normal.index()] = Vec4::new(0.0, 0.0, 1.0, 1.0);
        attributes[Attribute::Color.index()] = Vec4::ONE;
        Self { attributes, index: 1.0, edge_flag: true, raster: RasterPosition::default() }
    }
}

impl Current {
    #[inline]
    pub fn get(&self, attribute: Attribute) -> Vec4 {
        self.attributes[attribute.index()]
    }

    #[inline]
    pub fn color(&self) -> Vec4 {
        self.get(Attribute::Color)
    }
}

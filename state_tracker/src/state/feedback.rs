//! Feedback: what would have been rasterised, as tokens (section 5.3).

use afterglow_shader::Attribute;
use glam::Vec4;

use super::{RasterPosition, ResultArray};
use crate::base::{Enumerant, consts};

gl_enum! {
    /// The commands that draw at the raster position.
    pub(crate) enum PixelToken {
        Bitmap = BITMAP_TOKEN,
        Draw = DRAW_PIXEL_TOKEN,
        Copy = COPY_PIXEL_TOKEN,
    }
}

numbered_gl_enum! {
    /// What is fed back of each vertex.
    #[derive(Default)]
    pub enum FeedbackType {
        #[default]
        Xy = _2D,
        Xyz = _3D,
        XyzColor = _3D_COLOR,
        XyzColorTexture = _3D_COLOR_TEXTURE,
        XyzwColorTexture = _4D_COLOR_TEXTURE,
    }
}

impl FeedbackType {
    fn coordinates(self) -> usize {
        match self {
            Self::Xy => 2,
            Self::Xyz | Self::XyzColor | Self::XyzColorTexture => 3,
            Self::XyzwColorTexture => 4,
        }
    }

    /// What follows the coordinates.
    pub(crate) fn attributes(self) -> &'static [Attribute] {
        match self {
            Self::Xy | Self::Xyz => &[],
            Self::XyzColor => &[Attribute::Color],
            Self::XyzColorTexture | Self::XyzwColorTexture => &[Attribute::Color, Attribute::TexCoord(0)],
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Feedback {
    pub array: ResultArray<f32>,
    pub ty: FeedbackType,
}

impl Feedback {
    /// Writes a token, or the count of a polygon's vertices.
    pub fn number(&mut self, number: u32) {
        self.array.write(&[number as f32]);
    }

    /// Writes a vertex, whose attributes `value` gives.
    pub fn vertex(&mut self, window: Vec4, value: impl Fn(Attribute) -> Vec4) {
        self.array.write(&window.to_array()[..self.ty.coordinates()]);
        self.ty.attributes().iter().for_each(|&attribute| self.array.write(&value(attribute).to_array()));
    }

    pub fn pass_through(&mut self, token: f32) {
        self.array.write(&[consts::PASS_THROUGH_TOKEN as f32, token]);
    }

    /// Writes what stands for a bitmap or a pixel rectangle.
    pub fn pixels(&mut self, token: PixelToken, raster: &RasterPosition) {
        self.number(token.to_gl());
        self.vertex(raster.window, |attribute| raster.get(attribute));
    }
}

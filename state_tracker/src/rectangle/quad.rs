//! A quad in window coordinates, whose fragments take their data from the raster position.

use afterglow_renderer::Texture;
use afterglow_shader::{Attribute, PixelSource, Varying};
use arrayvec::ArrayVec;
use glam::Vec4;

use crate::vertex::Vertices;
use crate::{Context, Result};

impl Context {
    /// Draws the area `texels` of `texture` over `window`. Each is `[x0, y0, x1, y1]`.
    #[inline]
    pub(super) fn draw_quad(
        &mut self,
        source: PixelSource,
        texture: &Texture,
        window: [f32; 4],
        texels: [f32; 4],
    ) -> Result {
        let attributes = self.prepare_pixels(source, texture)?;
        let [width, height] = self.framebuffers.target().size.map(|side| side as f32);
        let raster = &self.state.current.raster;
        let mut data = ArrayVec::<Vec4, { 4 * Attribute::COUNT }>::new();
        for [x, y] in [[0, 1], [2, 1], [0, 3], [2, 3]] {
            data.extend(attributes.iter().map(|attribute| match attribute {
                Attribute::Position => {
                    Vec4::new(window[x] / width, window[y] / height, raster.window.z, 1.0) * 2.0 - 1.0
                }
                _ if Varying::fed_by(attribute) == Some(Varying::Raster) => Vec4::new(texels[x], texels[y], 0.0, 1.0),
                _ => raster.get(attribute),
            }));
        }
        self.draw_expanded(&Vertices { attributes, data: &data, edge_flags: &[] }, &[0, 1, 2, 2, 1, 3])
    }
}

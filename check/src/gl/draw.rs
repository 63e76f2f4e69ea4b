//! Drawing in a tile, where x and y are in pixels and z is the window's depth.

use afterglow_state_tracker::consts::*;
use glam::{Vec2, Vec4};

use super::Gl;
use crate::expected::{Area, TILE, WHOLE};

impl Gl {
    pub(crate) fn color(&self, color: Vec4) {
        self.Color4f(color.x, color.y, color.z, color.w);
    }

    pub(crate) fn clear_to(&self, color: Vec4) {
        self.ClearColor(color.x, color.y, color.z, color.w);
        self.Clear(COLOR_BUFFER_BIT);
    }

    /// One primitive, at depth 0.5.
    pub(crate) fn shape(&self, mode: u32, vertices: &[[f32; 2]]) {
        self.Begin(mode);
        for &[x, y] in vertices {
            self.Vertex3f(x, y, 0.5);
        }
        self.End();
    }

    /// An anticlockwise quad, whose corners `vertex` gives. Texture coordinates run from 0 to 1 across the tile.
    pub(crate) fn quad_with(&self, area: Area, vertex: impl Fn(Vec2)) {
        self.Begin(QUADS);
        for corner in area.corners().map(Vec2::from) {
            self.TexCoord2f(corner.x / TILE as f32, corner.y / TILE as f32);
            vertex(corner);
        }
        self.End();
    }

    pub(crate) fn quad_at(&self, area: Area, depth: f32) {
        self.quad_with(area, |corner| self.Vertex3f(corner.x, corner.y, depth));
    }

    /// Covers the tile with a quad whose depth runs from `left` to `right`.
    pub(crate) fn slope(&self, left: f32, right: f32) {
        let depth = |x: f32| left + (right - left) * x / TILE as f32;
        self.quad_with(WHOLE, |corner| self.Vertex3f(corner.x, corner.y, depth(corner.x)));
    }

    /// Covers the tile, in the current colour.
    pub(crate) fn cover(&self) {
        self.quad_at(WHOLE, 0.5);
    }

    pub(crate) fn fill(&self, area: Area, color: Vec4) {
        self.fill_at(area, 0.5, color);
    }

    pub(crate) fn fill_at(&self, area: Area, depth: f32, color: Vec4) {
        self.color(color);
        self.quad_at(area, depth);
    }

    /// Covers the tile with a clockwise quad.
    pub(crate) fn cover_from_behind(&self) {
        let mut corners = WHOLE.corners();
        corners.reverse();
        self.shape(QUADS, &corners);
    }

    /// Puts the raster position on the lower left corner of a pixel of the tile.
    pub(crate) fn raster_at(&self, x: i32, y: i32) {
        let [left, bottom] = self.tile_origin();
        self.WindowPos2i(left + x, bottom + y);
    }

    /// Confines drawing and clearing to a part of the tile.
    pub(crate) fn scissor_to(&self, area: Area) {
        let [left, bottom] = self.tile_origin();
        self.Enable(SCISSOR_TEST);
        self.Scissor(left + area.left, bottom + area.bottom, area.width(), area.height());
    }

    /// Adds each fragment to the framebuffer, which shows a pixel that is drawn twice.
    pub(crate) fn blend_by_adding(&self) {
        self.Enable(BLEND);
        self.BlendFunc(ONE, ONE);
    }

    /// Makes the texture coordinates of unit 0 run from `start` to `end` across the tile.
    pub(crate) fn map_texture(&self, start: f32, end: f32) {
        self.MatrixMode(TEXTURE);
        self.LoadIdentity();
        self.Translatef(start, start, 0.0);
        self.Scalef(end - start, end - start, 1.0);
        self.MatrixMode(MODELVIEW);
    }

    /// Sets the matrices that the other methods rely on.
    pub(crate) fn use_tile_coordinates(&self) {
        self.map_texture(0.0, 1.0);
        self.MatrixMode(PROJECTION);
        self.LoadIdentity();
        self.Ortho(0.0, TILE.into(), 0.0, TILE.into(), 0.0, -1.0);
        self.MatrixMode(MODELVIEW);
        self.LoadIdentity();
    }
}

//! What GL tells the program of primitives that it does not draw: hits, tokens and the raster position.

use glam::Vec4;

use super::{PieceShape, Setup, ShadedDraw, VertexId};
use crate::base::{Result, consts, heap};
use crate::derive::Snapshot;
use crate::state::{Feedback, ProvokingVertex, RasterPosition, Selection};
use crate::vertices::{Draw, Figure, Part, VertexSource, figures};

impl ShadedDraw {
    /// The position of each of the first `count` vertices, in clip coordinates.
    pub fn clip_positions(&self, count: usize) -> Result<Vec<Vec4>> {
        heap::collect((0..count).map(|vertex| self.vertices.position(VertexId(vertex))))
    }

    /// The polygons of `part` that the near or the far plane may cut in view.
    pub fn polygons_across_depth_planes(&self, part: Part, convention: ProvokingVertex) -> Result<Vec<Figure>> {
        let vertex_at = |step| VertexId(part.vertex_at(step) as usize);
        let planes_passed = |step| {
            let position = self.vertices.position(vertex_at(step));
            [position.z < -position.w, position.z > position.w]
        };
        let mut across = Vec::new();
        for polygon in figures(part.primitive, part.elements.len(), convention) {
            let first = planes_passed(polygon.provoking);
            let is_across = polygon.steps().any(|step| planes_passed(step) != first);
            if is_across && !self.vertices.are_beyond_one_side(polygon.steps().map(vertex_at)) {
                heap::push(&mut across, polygon)?;
            }
        }
        Ok(across)
    }

    /// The raster position that a draw of one point gives, unless the point is clipped (section 2.13).
    pub fn raster_position(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>) -> Result<Option<RasterPosition>> {
        let setup = Setup::new(gl, &self.vertices);
        let mut raster = None;
        setup.run(draw, &mut self.vertices, &mut self.polygon, |vertices, piece| {
            if let PieceShape::Point(point) = piece.shape {
                let window = setup.viewport.report(vertices.position(point));
                raster = Some(RasterPosition::new(window, |attribute| vertices.get(point, piece.colors, attribute)));
            }
            Ok(())
        })?;
        Ok(raster)
    }

    /// Adds a draw's hits to `selection` (section 5.2).
    pub fn select(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>, selection: &mut Selection) -> Result {
        let setup = Setup::new(gl, &self.vertices).ignoring_polygon_modes();
        setup.run(draw, &mut self.vertices, &mut self.polygon, |vertices, piece| {
            let mut hit = |vertex| selection.hit(setup.viewport.report(vertices.position(vertex)).z);
            match piece.shape {
                PieceShape::Point(point) => hit(point),
                PieceShape::Segment { ends, .. } => ends.into_iter().for_each(hit),
                PieceShape::Polygon(polygon) => polygon.edges.iter().for_each(|edge| hit(edge.start)),
            }
            Ok(())
        })
    }

    /// Adds a draw's tokens to `feedback` (section 5.3).
    pub fn feed_back(&mut self, gl: &Snapshot, draw: Draw<impl VertexSource>, feedback: &mut Feedback) -> Result {
        let setup = Setup::new(gl, &self.vertices);
        setup.run(draw, &mut self.vertices, &mut self.polygon, |vertices, piece| {
            let write = |feedback: &mut Feedback, vertex| {
                let window = setup.viewport.report(vertices.position(vertex));
                feedback.vertex(window, |attribute| vertices.get(vertex, piece.colors, attribute));
            };
            match piece.shape {
                PieceShape::Point(point) => {
                    feedback.number(consts::POINT_TOKEN);
                    write(feedback, point);
                }
                PieceShape::Segment { ends, resets_stipple } => {
                    feedback.number(if resets_stipple { consts::LINE_RESET_TOKEN } else { consts::LINE_TOKEN });
                    ends.into_iter().for_each(|end| write(feedback, end));
                }
                PieceShape::Polygon(polygon) => {
                    feedback.number(consts::POLYGON_TOKEN);
                    feedback.number(polygon.edges.len() as u32);
                    polygon.edges.iter().for_each(|edge| write(feedback, edge.start));
                }
            }
            Ok(())
        })
    }
}

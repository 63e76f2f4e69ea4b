//! What an edge of an outline takes from its whole polygon: the side that shows, and the depth slope.
//!
//! Each vertex carries the polygon's plane in object coordinates. Under fixed function's transformation, that gives
//! both without any of the polygon's other vertices.

use crate::Varying::{BackColor, BackSecondaryColor, Color, SecondaryColor};
use crate::ir::{Binary, Output, Program};
use crate::{Attribute, Builder, Face, OutlineKey, StateVar, Value};

pub(super) struct Facet<'b> {
    key: OutlineKey,
    /// The polygon's normal in normalised device coordinates. Its z is positive if the polygon winds counter-clockwise.
    normal: Value<'b>,
}

impl<'b> Facet<'b> {
    pub fn new(b: &'b Builder, key: OutlineKey) -> Self {
        let plane = b.load(Attribute::PLANE);
        Self { key, normal: b.compose((0..3).map(|row| b.load(StateVar::PlaneTransform(row)).dot(plane))) }
    }

    /// A polygon with no area shows its back (section 2.14.1).
    fn shows_front(&self) -> Value<'b> {
        if self.key.front_is_clockwise { self.normal.z().less(0.0) } else { self.normal.z().greater(0.0) }
    }

    pub fn is_drawn(&self) -> Value<'b> {
        match self.key.culled {
            None => self.normal.builder().literal(true),
            Some(Face::Front) => !self.shows_front(),
            Some(Face::Back) => self.shows_front(),
        }
    }

    /// Equations 3.10 and 3.11, in normalised device coordinates. A polygon that is seen edge-on has no slope.
    pub fn depth_offset(&self) -> Value<'b> {
        let b = self.normal.builder();
        if !self.key.has_offset {
            return b.literal(0.0);
        }
        let pixels_in_unit = b.load(StateVar::Viewport).zw() * 0.5;
        let rise = (self.normal.xy().abs() / pixels_in_unit).reduce(Binary::Max);
        let run = self.normal.z().abs();
        let slope = run.greater(0.0).select(rise / run, 0.0);
        let terms = b.load(StateVar::OutlineOffset);
        slope * terms.x() + terms.y()
    }
}

/// Gives the edges of a polygon that shows its back the back colours, if lighting is `two_sided`.
pub(super) fn choose_colors(vertex: &mut Program, key: OutlineKey, two_sided: bool) {
    for (front, back) in [(Color, BackColor), (SecondaryColor, BackSecondaryColor)] {
        if two_sided && vertex.writes(Output::Varying(back)) {
            let back = vertex.demote(Output::Varying(back));
            vertex.update(Output::Varying(front), |b, front| {
                Facet::new(b, key).shows_front().select(front, b.load(back))
            });
        }
    }
}

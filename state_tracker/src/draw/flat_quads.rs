//! Draws flat-shaded quads, whose provoking vertex is in only one of their two triangles.
//!
//! [`FlatQuadProgram`](afterglow_shader::lower::FlatQuadProgram) describes the method. Most such quads have one colour
//! and one normal anyway, and are drawn like any others.

use afterglow_shader::lower::ProvokedInputs;
use afterglow_shader::{Attribute, AttributeSet, Stage};

use super::{Derived, Route};
use crate::state::{Dirty, ProvokingVertex, ShadeModel};
use crate::vertex::{Elements, FlatQuads, Primitive, VertexSource, Vertices};
use crate::{Context, Result};

impl Derived {
    /// The inputs of the prepared draw that each quad's first vertex takes from its last. Other draws have none.
    #[inline]
    pub fn provoked_inputs(&self) -> ProvokedInputs {
        if self.flat_quads { self.stages.get(Stage::Vertex).for_flat_quads().inputs } else { ProvokedInputs::default() }
    }

    /// Whether the prepared draw can use its vertices as they are, given the attributes that differ within a quad.
    #[inline]
    pub fn has_colors_in_place(&self, varying: AttributeSet) -> bool {
        !self.flat_quads || self.provoked_inputs().are_in_place(self.attributes(), varying)
    }
}

impl Context {
    /// Notes whether the draw that is being prepared is of flat-shaded quads.
    #[inline]
    pub(super) fn note_flat_quads(&mut self, primitive: Primitive) {
        let lighting = &self.state.lighting;
        let flat_quads = primitive == Primitive::Quads
            && lighting.shade_model == ShadeModel::Flat
            && lighting.provoking_vertex == ProvokingVertex::Last;
        if self.derived.flat_quads != flat_quads {
            self.derived.flat_quads = flat_quads;
            // Otherwise quads and triangles share a shader. A change of the vertex stage chooses one in any case.
            if self.derived.stages.get(Stage::Vertex).for_flat_quads().program.is_some() {
                self.dirty |= Dirty::SHAPE;
            }
        }
    }

    /// Draws quads whose first vertices need attributes of their last, by a `route` that the GPU transforms.
    pub(super) fn draw_flat_quads(&mut self, route: Route, source: &impl VertexSource, elements: Elements) -> Result {
        let provoked = self.derived.provoked_inputs();
        let Elements::Indexed(indices) = elements else {
            return self.draw_on_gpu(route, Primitive::Quads, &FlatQuads { source, provoked }, elements);
        };
        // A vertex that several quads share needs other colours in each, so each quad gets copies of its own.
        let attributes = provoked.sources(self.derived.attributes()) | AttributeSet::of(Attribute::Position);
        let shared = source.collect(attributes, &self.state.current)?;
        let shared = Vertices { attributes, data: &shared, edge_flags: &[] };
        let copies = shared.gather(indices)?;
        let source = &Vertices { data: &copies, ..shared };
        self.draw_on_gpu(route, Primitive::Quads, &FlatQuads { source, provoked }, Elements::Sequence(indices.len()))
    }
}

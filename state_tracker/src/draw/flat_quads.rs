//! Draws flat-shaded quads, whose provoking vertex is in only one of their two triangles.
//!
//! [`FlatQuadProgram`](afterglow_shader::lower::FlatQuadProgram) describes the method. Most such quads have one colour
//! and one normal anyway, and are drawn like any others.

use afterglow_shader::lower::ProvokedInputs;
use afterglow_shader::{Attribute, AttributeSet, Stage};

use super::{Drawer, GpuPath, Route};
use crate::base::Result;
use crate::derive::Snapshot;
use crate::state::Dirty;
use crate::vertices::{Draw, Elements, FlatQuads, Primitive, VertexSource, Vertices};

impl GpuPath {
    /// Notes whether the draw that is being prepared is of flat-shaded quads.
    #[inline]
    pub fn note_flat_quads(&mut self, gl: &Snapshot, primitive: Primitive) {
        let flat_quads = gl.has_flat_quads(primitive);
        if self.flat_quads != flat_quads {
            self.flat_quads = flat_quads;
            // The shader changes only if the vertex program has a variant for flat quads. If that program is itself out
            // of date, its replacement has the shader chosen again in any case.
            if self.fixed_function.program(gl, Stage::Vertex).for_flat_quads().program.is_some() {
                self.dirty |= Dirty::DRAW_KIND;
            }
        }
    }

    /// The inputs of the prepared draw that each quad's first vertex takes from its last. Other draws have none.
    #[inline]
    pub fn provoked_inputs(&self, gl: &Snapshot) -> ProvokedInputs {
        if self.flat_quads {
            self.fixed_function.program(gl, Stage::Vertex).for_flat_quads().inputs
        } else {
            ProvokedInputs::default()
        }
    }

    /// Whether the prepared draw can use its vertices as they are, if only the attributes in `varying` differ within a
    /// quad. Any draw but one of flat-shaded quads can.
    #[inline]
    pub fn has_colors_in_place(&self, gl: &Snapshot, varying: AttributeSet) -> bool {
        !self.flat_quads || self.provoked_inputs(gl).are_in_place(self.attributes(), varying)
    }
}

impl Drawer {
    /// Draws quads whose first vertices need attributes of their last. `route` is not the software one.
    pub(super) fn draw_flat_quads(&mut self, gl: &Snapshot, route: Route, draw: Draw<impl VertexSource>) -> Result {
        let Draw { primitive, source, elements } = draw;
        let provoked = self.gpu.provoked_inputs(gl);
        let Elements::Indexed(indices) = elements else {
            return self.draw_on_gpu(gl, route, Draw { primitive, source: &FlatQuads { source, provoked }, elements });
        };
        // A vertex that several quads share needs other colours in each, so each quad gets copies of its own.
        let attributes = provoked.sources(self.gpu.attributes()) | AttributeSet::of(Attribute::Position);
        let shared = source.collect(attributes, &gl.state.current)?;
        let shared = Vertices { attributes, data: &shared, edge_flags: &[] };
        let copies = shared.gather(indices)?;
        let source = &FlatQuads { source: &Vertices { data: &copies, ..shared }, provoked };
        self.draw_on_gpu(gl, route, Draw { primitive, source, elements: Elements::Sequence(indices.len()) })
    }
}

//! What a draw needs for flat-shaded quads and outlines, parts of which lack their polygon's provoking vertex.
//!
//! [`FlatQuadProgram`](afterglow_shader::lower::FlatQuadProgram) describes the method. Most such quads have one colour
//! and one normal anyway, and are drawn like any others.

use afterglow_shader::lower::ProvokedInputs;
use afterglow_shader::{AttributeSet, Stage};

use super::GpuPath;
use crate::derive::Snapshot;
use crate::state::Dirty;

impl GpuPath {
    /// Notes whether the draw that is being prepared [shares flat colours](Snapshot::shares_flat_colors).
    #[inline]
    pub fn note_shared_colors(&mut self, gl: &Snapshot, shares_colors: bool) {
        if self.shares_colors != shares_colors {
            self.shares_colors = shares_colors;
            // The shader changes only if the vertex program has a variant for flat quads. If that program is itself out
            // of date, its replacement has the shader chosen again in any case.
            if self
                .fixed_function
                .program(gl, Stage::Vertex)
                .for_flat_quads(gl.state.lighting.shade_model)
                .program
                .is_some()
            {
                self.dirty |= Dirty::DRAW_KIND;
            }
        }
    }

    /// The inputs of the prepared draw that vertices take from their polygon's provoking vertex. Most draws have none.
    #[inline]
    pub fn provoked_inputs(&self, gl: &Snapshot) -> ProvokedInputs {
        if self.shares_colors {
            self.fixed_function.program(gl, Stage::Vertex).for_flat_quads(gl.state.lighting.shade_model).inputs
        } else {
            ProvokedInputs::default()
        }
    }

    /// Whether the prepared draw can use its vertices as they are, if only the attributes in `varying` differ within a
    /// quad. Any draw but one of flat-shaded quads can.
    #[inline]
    pub fn has_colors_in_place(&self, gl: &Snapshot, varying: AttributeSet) -> bool {
        !self.shares_colors || self.provoked_inputs(gl).are_in_place(self.attributes(), varying)
    }
}

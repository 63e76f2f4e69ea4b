//! Finds the draws under a logic op whose every channel is 0 or 1.
//!
//! Rubber bands and cursors are nearly always drawn in white or in a primary colour. The GPU's blender can apply the
//! common logic ops to those, so they need no copy of the target, and may overlap within one draw.

use afterglow_shader::{Attribute, AttributeSet, Stage};
use glam::Vec4;

use crate::base::Result;
use crate::derive::Snapshot;
use crate::state::Capability;
use crate::vertices::VertexSource;

/// What changes a fragment's colour, besides textures and programs.
const CHANGE_COLORS: [Capability; 8] = [
    Capability::RegisterCombiners,
    Capability::TextureShader,
    Capability::Lighting,
    Capability::Fog,
    Capability::ColorSum,
    Capability::PointSmooth,
    Capability::LineSmooth,
    Capability::PolygonSmooth,
];

/// Whether a logic op is in force, and a draw of `source` has pure colours that `gl` does not know of.
#[inline]
pub(super) fn gains_by_pure_colors(gl: &Snapshot, source: &impl VertexSource) -> Result<bool> {
    let could_gain = gl.is_on(Capability::ColorLogicOp) && gl.state.is_rendering() && !gl.has_pure_colors;
    if !could_gain || !keeps_vertex_colors(gl) {
        return Ok(false);
    }
    let colors = source.collect(AttributeSet::of(Attribute::Color), gl.current)?;
    let is_pure = |color: &Vec4| (color.cmpeq(Vec4::ZERO) | color.cmpeq(Vec4::ONE)).all();
    Ok(colors.first().is_some_and(is_pure) && colors.iter().all(|color| *color == colors[0]))
}

/// Whether the fragments of vertices that have one colour have that colour too.
fn keeps_vertex_colors(gl: &Snapshot) -> bool {
    let has_program = gl.programs().has(Stage::Vertex) || gl.programs().has(Stage::Fragment);
    let has_texture = gl.objects.samplers.iter().next().is_some();
    let is_changed = CHANGE_COLORS.into_iter().any(|capability| gl.is_on(capability));
    // A multisampled point fades as it shrinks.
    !(has_program || has_texture || is_changed || gl.is_multisampled())
}

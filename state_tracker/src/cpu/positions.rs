//! Where a draw's vertices land, for a draw that the GPU goes on to transform by itself.

use afterglow_shader::AttributeSet;
use glam::Vec4;

use super::Workspace;
use super::vertices::VertexId;
use crate::vertex::VertexSource;
use crate::{Context, Result};

impl Context {
    /// The position of each vertex of `source`, in clip coordinates.
    pub(crate) fn clip_positions(&mut self, source: &impl VertexSource) -> Result<Vec<Vec4>> {
        let mut positions = Vec::new();
        self.with_workspace(|gl, Workspace { stages, vertices, .. }| {
            stages.shade(gl, source, AttributeSet::EMPTY, vertices)?;
            positions.extend((0..source.count()).map(|vertex| vertices.position(VertexId(vertex))));
            Ok(())
        })?;
        Ok(positions)
    }
}

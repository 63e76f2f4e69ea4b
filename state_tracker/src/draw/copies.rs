//! Draws points, segments, outlines and flat quads from [copies](crate::vertices::Copier) of their vertices.

use afterglow_renderer::{MAX_PULLED_VERTICES, Mesh};
use afterglow_shader::{Attribute, AttributeSet};

use super::GpuPath;
use crate::base::Result;
use crate::derive::{DrawKind, Snapshot};
use crate::objects::Bounds;
use crate::vertices::{Copier, CopyShape, Copying, Part, VertexSource};

/// A mesh of copies, and the box around their positions if that is known.
pub(super) struct CopiedMesh {
    pub mesh: Mesh,
    pub bounds: Option<Bounds>,
}

impl GpuPath {
    /// How the prepared draw's vertices are copied to make `shape`.
    pub fn copying(&self, gl: &Snapshot, shape: CopyShape) -> Copying {
        let is_outlines = matches!(self.kind, DrawKind::Outlines(_));
        Copying {
            shape,
            convention: gl.state.lighting.provoking_vertex,
            provoked: self.provoked_inputs(gl),
            has_planes: is_outlines && self.attributes().contains(Attribute::PLANE),
            edge_flag: gl.current.edge_flag || !is_outlines,
        }
    }

    /// The attributes of the program's own vertices that the prepared draw reads.
    #[inline]
    pub fn source_attributes(&self, gl: &Snapshot) -> AttributeSet {
        self.provoked_inputs(gl).sources(self.attributes() - AttributeSet::of(Attribute::PLANE))
    }

    /// Adds the copies for `parts` of `source` to the open batch.
    pub fn stream_copies<'a>(
        &mut self,
        gl: &Snapshot,
        copying: Copying,
        source: &impl VertexSource,
        parts: impl IntoIterator<Item = Part<'a>, IntoIter: Clone>,
    ) -> Result {
        let parts = parts.into_iter();
        let mut copier = std::mem::take(&mut self.copier);
        load(&mut copier, gl, copying, source, self.source_attributes(gl), parts.clone())?;
        copier.copy(copying, parts, MAX_PULLED_VERTICES, |copies| self.stream_indexed(gl, copies, copies.indices))?;
        self.copier = copier;
        Ok(())
    }

    /// Puts the copies for `parts` of `source` on the GPU, with `attributes` of the source. `None` if there are no
    /// copies, or no room for them within `most_bytes`.
    pub fn create_copied_mesh<'a>(
        &mut self,
        gl: &Snapshot,
        copying: Copying,
        source: &impl VertexSource,
        attributes: AttributeSet,
        parts: impl IntoIterator<Item = Part<'a>, IntoIter: Clone>,
        most_bytes: usize,
    ) -> Option<CopiedMesh> {
        let parts = parts.into_iter();
        let mut copier = Copier::default();
        load(&mut copier, gl, copying, source, attributes, parts.clone()).ok()?;
        let bounds = Bounds::of(copier.positions());
        let mut mesh = None;
        let made = copier.copy(copying, parts, usize::MAX, |copies| {
            let layout = copies.plain_layout(copies.attributes(), gl.current);
            let bytes = layout.bytes(copies.count()).saturating_add(size_of_val(copies.indices));
            if bytes <= most_bytes && bytes as u64 <= self.recorder.device().limits().mesh_bytes {
                mesh = Some(self.create_mesh(gl, copies, layout.attributes(), copies.indices)?);
            }
            Ok(())
        });
        Some(CopiedMesh { mesh: made.ok().and(mesh)?, bounds })
    }
}

fn load<'a>(
    copier: &mut Copier,
    gl: &Snapshot,
    copying: Copying,
    source: &impl VertexSource,
    attributes: AttributeSet,
    mut parts: impl Iterator<Item = Part<'a>>,
) -> Result {
    copier.load(source, attributes, gl.current)?;
    // Edge flags are read only where they matter, since programs leave the array enabled after freeing it.
    if matches!(copying.shape, CopyShape::Outlines(_)) && parts.any(|part| part.primitive.has_edge_flags()) {
        copier.set_edge_flags(source.edge_flags()?);
    }
    Ok(())
}

//! Converted copies, on the GPU, of what programs keep in buffer objects.
//!
//! A draw from buffers that stay the same costs a few lookups, whatever its size. Vertices are kept for a set of arrays,
//! and serve every draw of those. Indices, and [copies](crate::vertices::Copier), are kept for one draw.

mod cache;
mod stored;
mod vertices;

use afterglow_renderer::VertexLayout;
use afterglow_shader::{Attribute, AttributeSet};
use smallvec::SmallVec;

pub(super) use cache::KeptMesh;
use cache::{Contents, MAX_BYTES, MeshCache};
use stored::Stored;

use super::{CopiedMesh, GpuPath};
use crate::base::heap;
use crate::derive::Snapshot;
use crate::objects::{ArrayObject, ArraySlot, ArraySource, ArrayVisit, shifted};
use crate::state::ProvokingVertex;
use crate::vertices::{CopyShape, Copying, Elements, Part, Primitive};

#[derive(Default)]
pub(super) struct KeptArrays {
    cache: MeshCache,
}

impl KeptArrays {
    /// Counts a draw of points or polygons. Returns its assembled indices, if they lie in a buffer that has been drawn
    /// often enough. They count from the first of the elements that they name, and so serve for any base vertex.
    pub fn indices(
        &mut self,
        gl: &Snapshot,
        gpu: &mut GpuPath,
        primitive: Primitive,
        convention: ProvokingVertex,
        visit: &ArrayVisit,
    ) -> Option<KeptMesh> {
        let arrays = &gl.objects.arrays.object;
        let stored = stored_indices(arrays, visit)?;
        let &ArrayVisit::Indexed { ty, count, indices: place, base_vertex } = visit else { return None };
        let named_by = |kept: KeptMesh| Some(KeptMesh { elements: shifted(&kept.elements, base_vertex)?, ..kept });
        let entry = self.cache.entry([stored].into_iter(), Contents::Indices { primitive, convention, count });
        if entry.take_changes(&[], Some((stored, count))).has_new_indices {
            entry.start_again();
        }
        if entry.kept.is_some() || !entry.count_draw() || !stored.holds(count) {
            return entry.kept.clone().and_then(named_by);
        }

        let mut indices = Vec::new();
        let elements = arrays.read_indices(ty, count, place, &mut indices).ok()?;
        let mut assembled = heap::zeroed(primitive.index_count(count)).ok()?;
        primitive.assemble(
            Elements::Indexed(&indices),
            convention,
            (elements.start as u32).wrapping_neg(),
            &mut assembled,
        );
        let fits = size_of_val(&assembled[..]) <= MAX_BYTES / 2;
        let Some(mesh) =
            fits.then(|| gpu.recorder.create_mesh(VertexLayout::default(), &[], &assembled).ok()).flatten()
        else {
            entry.wait_longer();
            return None;
        };
        let kept = KeptMesh { mesh, elements, bounds: None };
        entry.kept = Some(kept.clone());
        self.cache.count_new(&kept.mesh);
        named_by(kept)
    }

    /// Counts a draw that needs copies of its vertices. Returns those, if all that it reads lies in buffers that have been
    /// drawn often enough.
    pub fn copies(
        &mut self,
        gl: &Snapshot,
        gpu: &mut GpuPath,
        primitive: Primitive,
        copying: Copying,
        visit: &ArrayVisit,
    ) -> Option<KeptMesh> {
        let arrays = &gl.objects.arrays.object;
        // The copies always have a position, which must not be the current one.
        arrays.feeding(Attribute::Position)?;
        let attributes = (gpu.source_attributes(gl) | AttributeSet::of(Attribute::Position)) & arrays.per_vertex();
        let mut stored = stored_arrays(arrays, attributes)?;
        if let (CopyShape::Outlines(_), Some(flags)) = (copying.shape, arrays.enabled(ArraySlot::EDGE_FLAG)) {
            stored.push(Stored::array(flags)?);
        }
        let (visited, indices) = match visit {
            ArrayVisit::InTurn(range) => (range.clone(), None),
            ArrayVisit::Indexed { .. } => (0..visit.len(), Some(stored_indices(arrays, visit)?)),
        };
        let contents = Contents::Copies {
            attributes,
            primitive,
            copying,
            visited,
            is_indexed: indices.is_some(),
            base_vertex: visit.base_vertex(),
        };
        let entry = self.cache.entry(stored.iter().copied().chain(indices), contents);
        let changes = entry.take_changes(&stored, indices.map(|stored| (stored, visit.len())));
        // Until there is a mesh, it is not known which elements the indices name.
        let is_changed = if entry.kept.is_some() {
            changes.has_new_indices || !changes.elements.is_empty()
        } else {
            changes.has_writes
        };
        if is_changed {
            entry.start_again();
        }
        if entry.kept.is_some() || !entry.count_draw() {
            return entry.kept.clone();
        }

        let mut widened = Vec::new();
        let elements = visit.read(arrays, &mut widened).ok()?;
        let is_inside =
            stored.iter().all(|array| array.holds(elements.end)) && indices.is_none_or(|it| it.holds(visit.len()));
        let (source, order) = ArraySource::of_draw(arrays, elements.clone(), indices.map(|_| &mut widened[..]));
        let part = Part { primitive, elements: order, first_vertex: 0 };
        let made = is_inside.then(|| gpu.create_copied_mesh(gl, copying, &source, attributes, [part], MAX_BYTES / 2));
        let Some(CopiedMesh { mesh, bounds }) = made.flatten() else {
            entry.wait_longer();
            return None;
        };
        let kept = KeptMesh { mesh, elements: elements.clone(), bounds };
        entry.elements = elements;
        entry.kept = Some(kept.clone());
        self.cache.count_new(&kept.mesh);
        Some(kept)
    }
}

/// The arrays that feed `attributes`, if there are any and all lie in buffer objects.
fn stored_arrays(arrays: &ArrayObject, attributes: AttributeSet) -> Option<SmallVec<[Stored<'_>; 4]>> {
    let stored: Option<SmallVec<_>> =
        attributes.iter().filter_map(|attribute| arrays.feeding(attribute)).map(Stored::array).collect();
    stored.filter(|stored| !stored.is_empty())
}

/// A draw's indices, if it has any and they lie in a buffer object.
fn stored_indices<'a>(arrays: &'a ArrayObject, visit: &ArrayVisit) -> Option<Stored<'a>> {
    let &ArrayVisit::Indexed { ty, indices, .. } = visit else { return None };
    Stored::indices(indices.buffer(arrays.elements.as_ref())?, indices.address(), ty)
}

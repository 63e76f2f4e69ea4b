//! Converted vertices, which follow small changes to their buffers.

use std::ops::Range;

use afterglow_renderer::Mesh;
use rangemap::RangeSet;

use super::cache::{Contents, FlatQuadKey, KeptMesh, MAX_BYTES};
use super::{KeptArrays, stored_arrays};
use crate::base::Result;
use crate::derive::Snapshot;
use crate::draw::GpuPath;
use crate::objects::ArraySource;
use crate::vertices::{FlatQuads, VertexSource};

/// Sending one run of vertices to a mesh costs about as much as converting this many more.
const COST_OF_A_RUN: usize = 256;
/// From this many vertices on, streaming them costs more than ending the pass does.
const VERTICES_FOR_A_PASS: usize = 16384;

impl KeptArrays {
    /// Counts a draw of `range` of the arrays that the shader reads. Returns a mesh that holds those elements, if the
    /// arrays have been drawn often enough to have one.
    pub(in crate::draw) fn vertices(
        &mut self,
        gl: &Snapshot,
        gpu: &mut GpuPath,
        range: Range<usize>,
    ) -> Option<KeptMesh> {
        let arrays = &gl.objects.arrays.object;
        let needs_colors = !gpu.has_colors_in_place(gl, arrays.per_vertex());
        let flat_quads =
            needs_colors.then(|| FlatQuadKey { provoked: gpu.provoked_inputs(gl), phase: range.start % 4 });
        let provoked = flat_quads.map(|key| key.provoked).unwrap_or_default();
        let attributes = gpu.attributes() & provoked.supplied_by(arrays.per_vertex());
        let stored = stored_arrays(arrays, provoked.sources(attributes))?;
        let entry = self.cache.entry(stored.iter().copied(), Contents::Vertices { attributes, flat_quads });

        let changes = entry.take_changes(&stored, None);
        let is_known = entry.elements.start <= range.start && range.end <= entry.elements.end;
        if changes.has_writes {
            let cost: usize = changes.elements.iter().map(|run| run.len() + COST_OF_A_RUN).sum();
            // A program that writes to a buffer and then draws a new part of it is streaming.
            let is_edit = is_known && 2 * cost <= entry.elements.len() && (cost == 0 || flat_quads.is_none());
            let is_up_to_date =
                is_edit && entry.kept.as_ref().is_none_or(|kept| update(gl, gpu, kept, &changes.elements, range.len()));
            if !is_up_to_date {
                entry.start_again();
                entry.elements = range.clone();
            }
        }
        if let Some(kept) = &entry.kept
            && kept.elements.start <= range.start
            && range.end <= kept.elements.end
        {
            return Some(kept.clone());
        }
        // A draw that reaches new elements starts the count again. Many draws that each take the next part of a buffer
        // do not show that any part is drawn twice.
        if entry.elements.is_empty() {
            entry.elements = range;
        } else if range.start < entry.elements.start || entry.elements.end < range.end {
            entry.elements = entry.elements.start.min(range.start)..entry.elements.end.max(range.end);
            entry.restart_count();
        }
        let elements = entry.elements.clone();
        if !entry.count_draw() || !stored.iter().all(|array| array.holds(elements.end)) {
            return None;
        }

        let source = &FlatQuads { source: &ArraySource::new(arrays, elements.clone()), provoked };
        // A mesh that is too large to keep would be made again every few draws, however little of it they use.
        let bytes = source.plain_layout(attributes, gl.current).bytes(elements.len());
        if bytes > MAX_BYTES || bytes as u64 > gpu.recorder.device().limits().mesh_bytes {
            return None;
        }
        let kept = KeptMesh { mesh: gpu.create_mesh(gl, source, attributes, &[]).ok()?, elements, bounds: None };
        entry.kept = Some(kept.clone());
        self.cache.count_new(&kept.mesh);
        Some(kept)
    }
}

/// Sends the `changed` elements to their mesh, unless streaming a draw of `drawn` vertices costs less. Returns whether
/// the mesh is up to date.
fn update(gl: &Snapshot, gpu: &mut GpuPath, kept: &KeptMesh, changed: &RangeSet<usize>, drawn: usize) -> bool {
    let KeptMesh { mesh, elements, .. } = kept;
    let mut runs =
        changed.overlapping(elements).map(|run| run.start.max(elements.start)..run.end.min(elements.end)).peekable();
    if runs.peek().is_some() && drawn < VERTICES_FOR_A_PASS && gpu.recorder.is_drawing(mesh) {
        return false;
    }
    runs.try_for_each(|run| send(gl, gpu, mesh, run.start - elements.start, run)).is_ok()
}

fn send(gl: &Snapshot, gpu: &mut GpuPath, mesh: &Mesh, first_vertex: usize, run: Range<usize>) -> Result {
    let words = ArraySource::new(&gl.objects.arrays.object, run).pack(mesh.layout(), gl.current)?;
    Ok(gpu.recorder.update_mesh(mesh, first_vertex, &words)?)
}

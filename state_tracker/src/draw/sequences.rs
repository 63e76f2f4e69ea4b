//! The indices of primitives that take their vertices in turn. They are the same for every such draw, so the GPU keeps
//! one copy for each kind of primitive.

use afterglow_renderer::{IndexRun, Mesh, Recorder, VertexLayout};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::heap;
use crate::state::ProvokingVertex;
use crate::vertices::{Elements, Primitive};

/// The most vertices that a copy serves. A longer draw takes it several times, and it is a multiple of 12 so that each
/// time ends with a whole triangle or quad.
const LONGEST_RUN: usize = 12 << 13;

/// The indices of one draw.
pub(super) struct SequenceRuns {
    pub mesh: Mesh,
    pub runs: SmallVec<[IndexRun; 4]>,
}

#[derive(Default)]
pub(super) struct SequenceIndices(FxHashMap<(Primitive, ProvokingVertex), Mesh>);

impl SequenceIndices {
    /// The indices of polygons that are made of `count` vertices from `first` on. `None` if they have to be streamed.
    pub fn get(
        &mut self,
        recorder: &mut Recorder,
        primitive: Primitive,
        convention: ProvokingVertex,
        first: usize,
        count: usize,
    ) -> Option<SequenceRuns> {
        // How many vertices a run has in common with the one before it.
        let overlap = match primitive {
            Primitive::TriangleFan | Primitive::Polygon if count > LONGEST_RUN => return None,
            Primitive::TriangleStrip | Primitive::QuadStrip => 2,
            _ => 0,
        };
        let run_from = |start: usize| IndexRun {
            count: primitive.index_count((count - start).min(LONGEST_RUN)) as u32,
            base_vertex: (first + start) as i32,
        };
        let starts = (0..count.saturating_sub(overlap)).step_by(LONGEST_RUN - overlap);
        let runs: SmallVec<[_; 4]> = starts.map(run_from).collect();

        let needed = runs.first()?.count;
        let key = (primitive, convention);
        if self.0.get(&key).is_none_or(|mesh| mesh.index_count() < needed) {
            let vertices = count.next_power_of_two().min(LONGEST_RUN);
            let mut indices = heap::zeroed(primitive.index_count(vertices)).ok()?;
            primitive.assemble(Elements::Sequence(vertices), convention, 0, &mut indices);
            self.0.insert(key, recorder.create_mesh(VertexLayout::default(), &[], &indices).ok()?);
        }
        Some(SequenceRuns { mesh: self.0.get(&key)?.clone(), runs })
    }
}

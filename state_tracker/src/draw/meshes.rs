//! Converted copies, on the GPU, of vertex arrays whose buffer objects stay the same.

use std::ops::Range;
use std::sync::{Arc, Weak};

use afterglow_renderer::{Indices, Mesh, VertexLayout};
use afterglow_shader::AttributeSet;
use afterglow_shader::lower::ProvokedInputs;
use smallvec::SmallVec;

use super::{GpuPath, SMALL_DRAW};
use crate::base::{Result, SweptCache, heap};
use crate::derive::Snapshot;
use crate::objects::{ArrayObject, ArraySource, Buffer};
use crate::vertices::{ArrayFormat, Elements, FlatQuads, Primitive, VertexSource};

/// The draws that arrays must serve unchanged before they are worth a copy. Streamed data serves one or two.
const DRAWS_TO_KEEP: u32 = 3;
/// The most that the meshes hold together.
const MOST_BYTES: usize = 512 << 20;
/// The meshes of deleted buffers are looked for each time that this much more is kept.
const SWEEP_BYTES: usize = 32 << 20;

/// Where an array lies in its buffer, and how.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ArrayLayout {
    /// The buffer object, by its address.
    buffer: usize,
    offset: usize,
    /// The bytes from one element to the next.
    step: usize,
    format: ArrayFormat,
}

type Layouts = SmallVec<[ArrayLayout; 4]>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    /// The mesh's attributes.
    attributes: AttributeSet,
    layouts: Layouts,
    flat_quads: Option<FlatQuadKey>,
}

/// What sets apart a mesh in which the first vertex of each quad has inputs of the last.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FlatQuadKey {
    provoked: ProvokedInputs,
    /// Quads start at the elements that leave this remainder when divided by 4.
    phase: usize,
}

struct Entry {
    /// Each array's buffer. No other can take its address while this is held.
    buffers: Vec<Weak<Buffer>>,
    /// The sum of their versions, which only grow.
    version: u64,
    draws: u32,
    /// The draws that it takes to be kept. It doubles each time a change wastes the mesh.
    patience: u32,
    /// The elements that have been drawn.
    wanted: Range<usize>,
    kept: Option<KeptMesh>,
}

/// A copy on the GPU of some of the arrays' elements.
#[derive(Clone)]
pub(super) struct KeptMesh {
    elements: Range<usize>,
    mesh: Mesh,
}

impl Entry {
    fn is_alive(&self) -> bool {
        self.buffers.iter().all(|buffer| buffer.strong_count() > 0)
    }

    /// What its mesh takes, if it has one.
    fn bytes(&self) -> usize {
        self.kept
            .as_ref()
            .map_or(0, |KeptMesh { elements, mesh }| VertexLayout::stored(mesh.attributes()).bytes(elements.len()))
    }
}

#[derive(Default)]
pub(super) struct Meshes {
    cache: SweptCache<Key, Entry, { 1 << 15 }>,
    /// At least those of the meshes in `cache`.
    bytes: usize,
    /// What `bytes` was when it was last exact.
    swept_bytes: usize,
    /// Room for a draw's assembled indices.
    indices: Vec<u32>,
}

impl Meshes {
    /// The mesh for a draw of the arrays' elements in `range`, in turn or by `indices`, if there is one.
    #[inline]
    pub fn find(
        &mut self,
        gl: &Snapshot,
        gpu: &mut GpuPath,
        range: Range<usize>,
        indices: Option<&[u32]>,
    ) -> Option<KeptMesh> {
        let visited = indices.map_or(range.len(), <[u32]>::len);
        if range.len().min(visited) <= SMALL_DRAW {
            return None;
        }
        let flat_quads = match indices {
            _ if gpu.has_colors_in_place(gl, gl.objects.arrays.object.attributes()) => None,
            // Indexed quads share vertices, which would need other colours in each.
            Some(_) => return None,
            None => Some(FlatQuadKey { provoked: gpu.provoked_inputs(gl), phase: range.start % 4 }),
        };
        self.kept_mesh(gl, gpu, range, flat_quads)
    }

    /// Makes the draw for which [`Self::find`] gave `kept`.
    pub fn draw(
        &mut self,
        gl: &Snapshot,
        gpu: &mut GpuPath,
        kept: &KeptMesh,
        primitive: Primitive,
        range: Range<usize>,
        indices: Option<&[u32]>,
    ) -> Result {
        let (elements, first) = match indices {
            Some(indices) => (Elements::Indexed(indices), 0),
            None => (Elements::Sequence(range.len()), range.start as u32),
        };
        // The mesh's vertex 0 is the first element that it holds.
        let base = first.wrapping_sub(kept.elements.start as u32);
        heap::resize(&mut self.indices, primitive.index_count(elements.len()))?;
        primitive.assemble(elements, gl.state.lighting.provoking_vertex, base, &mut self.indices);
        gpu.draw_mesh(gl, &kept.mesh, Indices::Streamed(&self.indices));
        Ok(())
    }

    /// A mesh that holds `range` of the arrays that the shader reads, if they have earned one.
    fn kept_mesh(
        &mut self,
        gl: &Snapshot,
        gpu: &mut GpuPath,
        range: Range<usize>,
        flat_quads: Option<FlatQuadKey>,
    ) -> Option<KeptMesh> {
        let arrays = &gl.objects.arrays.object;
        let provoked = flat_quads.map(|key| key.provoked).unwrap_or_default();
        let attributes = gpu.attributes() & provoked.supplied_by(arrays.attributes());
        let sources = provoked.sources(attributes);
        let (layouts, version) = identify(arrays, sources, range.end)?;
        let key = Key { attributes, layouts, flat_quads };
        let Some(entry) = self.cache.get(&key) else {
            let buffers = sources.iter().filter_map(|attribute| arrays.feeding(attribute)?.memory.buffer.as_ref());
            let entry = Entry {
                buffers: buffers.map(Arc::downgrade).collect(),
                version,
                draws: 1,
                patience: DRAWS_TO_KEEP,
                wanted: range,
                kept: None,
            };
            self.cache.insert(key, entry, |_, entry| entry.is_alive());
            return None;
        };
        if entry.version != version {
            entry.patience = entry.patience.saturating_mul(if entry.kept.is_some() { 2 } else { 1 });
            entry.version = version;
            entry.draws = 0;
            entry.wanted = range.clone();
            entry.kept = None;
        }
        if let Some(kept) = &entry.kept
            && kept.elements.start <= range.start
            && range.end <= kept.elements.end
        {
            return Some(kept.clone());
        }
        // Only a draw of elements that were drawn before counts: a frame's first pass over a buffer proves nothing.
        let wanted = entry.wanted.start.min(range.start)..entry.wanted.end.max(range.end);
        entry.draws = if wanted == entry.wanted { entry.draws + 1 } else { 1 };
        entry.wanted = wanted.clone();
        if entry.draws < entry.patience {
            return None;
        }

        entry.draws = 0;
        // A mesh that is too large to keep would be made again every few draws, however little of it they use.
        let bytes = VertexLayout::stored(attributes).bytes(wanted.len());
        if bytes > MOST_BYTES {
            return None;
        }
        let source = &ArraySource::new(arrays, wanted.clone());
        let vertices = FlatQuads { source, provoked }.collect(attributes, &gl.state.current).ok()?;
        let mesh = gpu.recorder.create_mesh(attributes, bytemuck::cast_slice(&vertices), &[]).ok()?;
        let kept = KeptMesh { elements: wanted, mesh };
        entry.kept = Some(kept.clone());
        self.count_new(bytes);
        Some(kept)
    }

    /// Counts the bytes of a new mesh, and drops the meshes that have gone unused for longest if there are too many.
    fn count_new(&mut self, bytes: usize) {
        self.bytes += bytes;
        if self.bytes <= MOST_BYTES.min(self.swept_bytes + SWEEP_BYTES) {
            return;
        }
        self.cache.sweep(|_, entry| entry.is_alive());
        self.bytes = self.cache.values().map(Entry::bytes).sum();
        // An overflow leaves some room, or else each new mesh would cost another sweep.
        let most_left = if self.bytes > MOST_BYTES { (MOST_BYTES - SWEEP_BYTES).max(bytes) } else { MOST_BYTES };
        while self.bytes > most_left
            && let Some(evicted) = self.cache.evict()
        {
            self.bytes -= evicted.bytes();
        }
        self.swept_bytes = self.bytes;
    }
}

/// The arrays that feed `attributes`, and the sum of their versions, if each has `count` elements in a buffer.
/// A mapped buffer does not count, since the program can change it without a call.
fn identify(arrays: &ArrayObject, attributes: AttributeSet, count: usize) -> Option<(Layouts, u64)> {
    let mut layouts = SmallVec::new();
    let mut version = 0;
    for array in attributes.iter().filter_map(|attribute| arrays.feeding(attribute)) {
        let buffer = array.memory.buffer.as_ref().filter(|buffer| !buffer.is_mapped())?;
        let offset = array.memory.pointer.address();
        let room = buffer.size().checked_sub(offset)?.checked_sub(array.format.size())? / array.step() + 1;
        if count > room {
            return None;
        }
        layouts.push(ArrayLayout {
            buffer: Arc::as_ptr(buffer).addr(),
            offset,
            step: array.step(),
            format: array.format,
        });
        version += buffer.version();
    }
    (!layouts.is_empty()).then_some((layouts, version))
}

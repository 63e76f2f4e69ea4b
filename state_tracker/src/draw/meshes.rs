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

/// How often arrays must be drawn unchanged to be worth a copy. Data that a program streams is drawn once or twice.
const DRAWS_TO_KEEP: u32 = 3;
/// The most bytes that a context's meshes hold together.
const MAX_BYTES: usize = 512 << 20;
/// Each time that the meshes have grown by this much, those of deleted buffers are swept out.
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

/// Sets apart a mesh for flat-shaded quads, in which each quad's first vertex has copies of its last one's inputs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FlatQuadKey {
    provoked: ProvokedInputs,
    /// Quads start at the elements that leave this remainder when divided by 4.
    phase: usize,
}

/// A copy on the GPU of some of the arrays' elements.
#[derive(Clone)]
pub(super) struct KeptMesh {
    elements: Range<usize>,
    mesh: Mesh,
}

/// How a set of arrays has been drawn, and its mesh once it has one.
struct Entry {
    /// Each array's buffer. The key names them by address, which no other buffer can take while these are held.
    buffers: Vec<Weak<Buffer>>,
    /// The sum of their versions. Versions only grow, so a change to any buffer changes the sum.
    version: u64,
    /// The draws that count towards making a mesh.
    draws: u32,
    /// How many it takes. This doubles each time that a change to a buffer wastes the mesh.
    draws_needed: u32,
    /// A range that holds all the elements that have been drawn from this version.
    wanted: Range<usize>,
    kept: Option<KeptMesh>,
}

impl Entry {
    fn is_alive(&self) -> bool {
        self.buffers.iter().all(|buffer| buffer.strong_count() > 0)
    }

    /// The size of its mesh, if it has one.
    fn bytes(&self) -> usize {
        let Some(KeptMesh { elements, mesh }) = &self.kept else { return 0 };
        VertexLayout::stored(mesh.attributes()).bytes(elements.len())
    }
}

#[derive(Default)]
pub(super) struct Meshes {
    cache: SweptCache<Key, Entry, { 1 << 15 }>,
    /// The size of the meshes in `cache`, or more: a mesh that has been dropped counts until the next sweep.
    bytes: usize,
    /// What `bytes` was after the last sweep.
    swept_bytes: usize,
    /// A draw's assembled indices, kept so that it allocates nothing.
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
        if range.len().min(visited) <= SMALL_DRAW || gpu.shaders.pulls_attributes {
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

    /// Counts a draw of `range` of the arrays that the shader reads. Returns a mesh that holds those elements, if the
    /// arrays have been drawn often enough to have one.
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
                draws_needed: DRAWS_TO_KEEP,
                wanted: range,
                kept: None,
            };
            self.cache.insert(key, entry, |_, entry| entry.is_alive());
            return None;
        };
        if entry.version != version {
            if entry.kept.is_some() {
                entry.draws_needed = entry.draws_needed.saturating_mul(2);
            }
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
        // A draw that reaches new elements starts the count again. Many draws that each take the next part of a buffer
        // do not show that any part is drawn twice.
        let wanted = entry.wanted.start.min(range.start)..entry.wanted.end.max(range.end);
        entry.draws = if wanted == entry.wanted { entry.draws + 1 } else { 1 };
        entry.wanted = wanted.clone();
        if entry.draws < entry.draws_needed {
            return None;
        }

        entry.draws = 0;
        // A mesh that is too large to keep would be made again every few draws, however little of it they use.
        let bytes = VertexLayout::stored(attributes).bytes(wanted.len());
        if bytes > MAX_BYTES || bytes as u64 > gpu.recorder.device().limits().mesh_bytes {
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
        if self.bytes <= MAX_BYTES.min(self.swept_bytes + SWEEP_BYTES) {
            return;
        }
        self.cache.sweep(|_, entry| entry.is_alive());
        self.bytes = self.cache.values().map(Entry::bytes).sum();
        // Eviction goes some way below the limit, or else each new mesh would cost another sweep.
        let goal = if self.bytes > MAX_BYTES { (MAX_BYTES - SWEEP_BYTES).max(bytes) } else { MAX_BYTES };
        while self.bytes > goal
            && let Some(evicted) = self.cache.evict()
        {
            self.bytes -= evicted.bytes();
        }
        self.swept_bytes = self.bytes;
    }
}

/// The layouts of the arrays that feed `attributes`, and the sum of their buffers' versions.
///
/// `None` unless each array has at least `count` elements in a buffer object. That must not be mapped, since the
/// program could then change it without a call.
fn identify(arrays: &ArrayObject, attributes: AttributeSet, count: usize) -> Option<(Layouts, u64)> {
    let mut layouts = SmallVec::new();
    let mut version = 0;
    for array in attributes.iter().filter_map(|attribute| arrays.feeding(attribute)) {
        let buffer = array.memory.buffer.as_ref().filter(|buffer| !buffer.is_mapped())?;
        let offset = array.memory.pointer.address();
        let bytes_after_first = buffer.size().checked_sub(offset)?.checked_sub(array.format.element_bytes())?;
        let available = 1 + bytes_after_first / array.step();
        if count > available {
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

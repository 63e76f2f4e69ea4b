//! The meshes that a context has made of buffer objects, and the counts that decide when one is worth making.

use std::ops::Range;
use std::sync::{Arc, Weak};

use afterglow_renderer::Mesh;
use afterglow_shader::AttributeSet;
use afterglow_shader::lower::ProvokedInputs;
use rangemap::RangeSet;
use smallvec::SmallVec;

use super::stored::{Place, Stored};
use crate::base::SweptCache;
use crate::objects::{Bounds, Buffer};
use crate::state::ProvokingVertex;
use crate::vertices::{Copying, Primitive};

/// How often data must be drawn unchanged to be worth a mesh. Data that a program streams is drawn once or twice.
const DRAWS_TO_KEEP: u32 = 3;
/// The most bytes that a context's meshes hold together.
pub(super) const MAX_BYTES: usize = 512 << 20;
/// Each time that the meshes have grown by this much, those of deleted buffers are swept out.
const SWEEP_BYTES: usize = 32 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// Where the mesh's data comes from: its arrays in order, and then its indices if it has any.
    places: SmallVec<[Place; 4]>,
    contents: Contents,
}

/// What a mesh holds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Contents {
    /// Converted vertices, which any draw of these arrays can use.
    Vertices { attributes: AttributeSet, flat_quads: Option<FlatQuadKey> },
    /// The assembled indices of one draw.
    Indices { primitive: Primitive, convention: ProvokingVertex, count: usize },
    /// The copies for one draw: of `visited` elements, or else of as many indices.
    Copies {
        attributes: AttributeSet,
        primitive: Primitive,
        copying: Copying,
        visited: Range<usize>,
        is_indexed: bool,
        base_vertex: i32,
    },
}

/// Sets apart vertices for flat-shaded quads, in which each quad's first vertex has copies of its last one's inputs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FlatQuadKey {
    pub provoked: ProvokedInputs,
    /// Quads start at the elements that leave this remainder when divided by 4.
    pub phase: usize,
}

/// A mesh, and the arrays' elements that it has or names.
#[derive(Clone)]
pub(in crate::draw) struct KeptMesh {
    pub mesh: Mesh,
    pub elements: Range<usize>,
    /// The box around its positions, if it has copies.
    pub bounds: Option<Bounds>,
}

/// A buffer, and its version when it was last looked at.
struct SeenBuffer {
    /// A key names it by its address, which no other buffer can take while this is held.
    buffer: Weak<Buffer>,
    version: u64,
}

/// How some data has been drawn, and its mesh once it has one.
pub(super) struct Entry {
    /// One for each of the key's places.
    buffers: SmallVec<[SeenBuffer; 4]>,
    /// The draws that count towards making a mesh.
    draws: u32,
    /// How many it takes. This doubles each time that a mesh is wasted.
    draws_needed: u32,
    /// A range that holds all the arrays' elements that those draws have read.
    pub elements: Range<usize>,
    pub kept: Option<KeptMesh>,
}

/// What has happened to an entry's buffers since it last looked.
#[derive(Default)]
pub(super) struct Changes {
    /// Whether anything was written to them.
    pub has_writes: bool,
    /// The entry's elements that may differ.
    pub elements: RangeSet<usize>,
    /// Whether its indices may differ.
    pub has_new_indices: bool,
}

impl Entry {
    /// Catches up with the buffers of `arrays`, and of the first so many `indices`, which together are those of its key.
    #[inline]
    pub fn take_changes(&mut self, arrays: &[Stored], indices: Option<(Stored, usize)>) -> Changes {
        let mut changes = Changes::default();
        let all = arrays.iter().map(|&array| (array, None)).chain(indices.map(|(stored, count)| (stored, Some(count))));
        for (seen, (stored, index_count)) in self.buffers.iter_mut().zip(all) {
            let earlier = std::mem::replace(&mut seen.version, stored.buffer.version());
            if earlier == seen.version {
                continue;
            }
            changes.has_writes = true;
            match index_count {
                Some(count) => stored.changes_since(earlier, &(0..count), |_| changes.has_new_indices = true),
                None => stored.changes_since(earlier, &self.elements, |changed| changes.elements.insert(changed)),
            }
        }
        changes
    }

    /// Drops the mesh, and starts counting draws again.
    pub fn start_again(&mut self) {
        if self.kept.take().is_some() {
            self.wait_longer();
        }
        self.draws = 0;
    }

    /// Starts counting draws again, but keeps any mesh until there is another.
    pub fn restart_count(&mut self) {
        self.draws = 0;
    }

    pub fn wait_longer(&mut self) {
        self.draws_needed = self.draws_needed.saturating_mul(2);
    }

    /// Counts a draw that had no mesh, and says whether it is now time to make one.
    pub fn count_draw(&mut self) -> bool {
        self.draws += 1;
        let is_time = self.draws >= self.draws_needed;
        if is_time {
            self.draws = 0;
        }
        is_time
    }

    fn is_alive(&self) -> bool {
        self.buffers.iter().all(|seen| seen.buffer.strong_count() > 0)
    }

    fn bytes(&self) -> usize {
        self.kept.as_ref().map_or(0, |kept| kept.mesh.bytes())
    }
}

#[derive(Default)]
pub(super) struct MeshCache {
    entries: SweptCache<Key, Entry, { 1 << 15 }>,
    /// The size of the meshes in `entries`, or more: a mesh that has been dropped counts until the next sweep.
    bytes: usize,
    /// What `bytes` was after the last sweep.
    swept_bytes: usize,
}

impl MeshCache {
    /// The entry for a mesh of `contents` that is made from `sources`.
    #[inline]
    pub fn entry<'a>(&mut self, sources: impl Iterator<Item = Stored<'a>> + Clone, contents: Contents) -> &mut Entry {
        let key = Key { places: sources.clone().map(|source| source.place).collect(), contents };
        let seen = |Stored { buffer, .. }| SeenBuffer { buffer: Arc::downgrade(buffer), version: buffer.version() };
        let new = || Entry {
            buffers: sources.map(seen).collect(),
            draws: 0,
            draws_needed: DRAWS_TO_KEEP,
            elements: 0..0,
            kept: None,
        };
        self.entries.get_or_insert(key, new, |_, entry| entry.is_alive())
    }

    /// Counts the bytes of a new mesh, and drops the meshes that have gone unused for longest if there are too many.
    pub fn count_new(&mut self, mesh: &Mesh) {
        self.bytes += mesh.bytes();
        if self.bytes <= MAX_BYTES.min(self.swept_bytes + SWEEP_BYTES) {
            return;
        }
        self.entries.sweep(|_, entry| entry.is_alive());
        self.bytes = self.entries.values().map(Entry::bytes).sum();
        // Eviction goes some way below the limit, or else each new mesh would cost another sweep.
        let goal = if self.bytes > MAX_BYTES { (MAX_BYTES - SWEEP_BYTES).max(mesh.bytes()) } else { MAX_BYTES };
        while self.bytes > goal
            && let Some(evicted) = self.entries.evict()
        {
            self.bytes -= evicted.bytes();
        }
        self.swept_bytes = self.bytes;
    }
}

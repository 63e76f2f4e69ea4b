//! Finds the vertices that a display list repeats, so that the GPU shades and stores each of them once.
//!
//! A model that is given triangle by triangle has each vertex about six times.

use std::hash::BuildHasher;

use crate::base::heap;

/// How many recent vertices are remembered. A GPU reuses a shaded vertex only if it comes again much sooner than that.
const REMEMBERED: usize = 4096;

/// Vertices with few or no repeats.
pub(crate) struct Welded {
    pub words: Vec<u32>,
    /// For each of the original vertices, its index among these.
    pub places: Vec<u32>,
}

/// Welds vertices of `stride` words each. `None` if that would save less than an eighth of them, or memory is short.
pub(crate) fn weld(words: &[u32], stride: usize) -> Option<Welded> {
    let hasher = rustc_hash::FxBuildHasher;
    let mut recent = vec![0; REMEMBERED];
    let mut welded = Welded { words: Vec::new(), places: Vec::new() };
    let is_worthwhile = |welded: &Welded| welded.words.len() / stride * 8 <= welded.places.len() * 7;

    for vertex in words.chunks_exact(stride) {
        let place = &mut recent[hasher.hash_one(vertex) as usize % REMEMBERED];
        let start = *place as usize * stride;
        if welded.words.get(start..start + stride) != Some(vertex) {
            *place = (welded.words.len() / stride) as u32;
            let new_len = welded.words.len() + stride;
            heap::reserve(&mut welded.words, new_len).ok()?;
            welded.words.extend_from_slice(vertex);
        }
        heap::push(&mut welded.places, *place).ok()?;
        // A large model with a normal for each face has no repeats, which its start shows.
        if welded.places.len() == REMEMBERED && !is_worthwhile(&welded) {
            return None;
        }
    }
    is_worthwhile(&welded).then_some(welded)
}

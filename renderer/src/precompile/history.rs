//! Which pipelines each earlier run needed.
//!
//! One executable may play many levels, or many games, so only the latest run's are compiled at the start. An older
//! run's follow when a draw needs one of them.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::resource::{PipelineKey, Source};

/// The most pipelines that are remembered for one executable.
const MOST_ENTRIES: usize = 2048;

/// Names a shader's source, in any run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Digest(u128);

/// A shader's source as bytes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<u8>", into = "Vec<u8>")]
pub(crate) struct Packed(Digest, Arc<[u8]>);

impl Packed {
    pub fn new(source: &Source) -> Option<Self> {
        postcard::to_stdvec(source).ok().map(Self::from)
    }

    pub(super) fn digest(&self) -> Digest {
        self.0
    }

    pub(super) fn unpack(&self) -> Option<Source> {
        postcard::from_bytes(&self.1).ok()
    }
}

impl From<Vec<u8>> for Packed {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Digest(xxhash_rust::xxh3::xxh3_128(&bytes)), bytes.into())
    }
}

impl From<Packed> for Vec<u8> {
    fn from(packed: Packed) -> Self {
        packed.1.to_vec()
    }
}

/// One pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Entry {
    pub source: Digest,
    pub key: PipelineKey,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct History {
    sources: FxHashMap<Digest, Packed>,
    /// The latest first. Each entry is in the latest run that needed it, in the order of need.
    runs: Vec<Vec<Entry>>,
    /// The runs that are being compiled, by their place.
    #[serde(skip)]
    started: FxHashSet<usize>,
    #[serde(skip)]
    this_run: Vec<Entry>,
    /// Whether this run has needed something that the latest did not.
    #[serde(skip)]
    has_news: bool,
}

impl History {
    /// The entries to compile at the start.
    pub fn start_latest(&mut self) -> Vec<Entry> {
        self.start(0)
    }

    /// Notes that a draw needs `entry`, and returns others that are now likely to be needed.
    pub fn note(&mut self, entry: Entry, source: &Packed) -> Vec<Entry> {
        if !self.has_room() || self.this_run.contains(&entry) {
            return Vec::new();
        }
        self.this_run.push(entry);
        self.sources.entry(entry.source).or_insert_with(|| source.clone());
        let run = self.runs.iter().position(|run| run.contains(&entry));
        self.has_news |= run != Some(0);
        run.map(|run| self.start(run)).unwrap_or_default()
    }

    /// Whether this run can note another pipeline.
    pub fn has_room(&self) -> bool {
        self.this_run.len() < MOST_ENTRIES
    }

    pub fn has_news(&self) -> bool {
        self.has_news
    }

    pub fn source(&self, entry: Entry) -> Option<Packed> {
        self.sources.get(&entry.source).cloned()
    }

    /// What to save: this run, and then as much of the earlier ones as there is room for.
    pub fn for_next_run(&self) -> Self {
        let mut kept = FxHashSet::default();
        let mut keep = |entry: &Entry| kept.len() < MOST_ENTRIES && kept.insert(*entry);
        let runs = [&self.this_run].into_iter().chain(&self.runs);
        let mut runs: Vec<Vec<_>> = runs.map(|run| run.iter().copied().filter(&mut keep).collect()).collect();
        runs.retain(|run| !run.is_empty());
        let sources = kept.into_iter().filter_map(|entry| Some((entry.source, self.source(entry)?))).collect();
        Self { sources, runs, ..Self::default() }
    }

    fn start(&mut self, run: usize) -> Vec<Entry> {
        self.runs.get(run).filter(|_| self.started.insert(run)).cloned().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shader(number: usize) -> (Entry, Packed) {
        let source = Packed::from(number.to_le_bytes().to_vec());
        let key = PipelineKey { state: Default::default(), layout: Default::default(), vertices: Default::default() };
        (Entry { source: source.digest(), key }, source)
    }

    fn after(mut history: History, needed: impl IntoIterator<Item = usize>) -> History {
        needed.into_iter().map(shader).for_each(|(entry, source)| drop(history.note(entry, &source)));
        history.for_next_run()
    }

    #[test]
    fn an_older_run_waits_for_one_of_its_own_pipelines() {
        let mut history = after(after(History::default(), [0, 1, 2]), [0, 3]);
        assert_eq!(history.start_latest(), [0, 3].map(|number| shader(number).0));
        let mut note = |(entry, source): (Entry, Packed)| (history.note(entry, &source), history.has_news());
        assert_eq!(note(shader(0)), (vec![], false));
        assert_eq!(note(shader(1)), (vec![shader(1).0, shader(2).0], true));
        assert_eq!(note(shader(2)), (vec![], true));
    }

    #[test]
    fn the_oldest_entries_make_way() {
        let history = after(after(History::default(), 0..MOST_ENTRIES), MOST_ENTRIES..MOST_ENTRIES + 5);
        assert_eq!(history.runs.iter().map(Vec::len).collect::<Vec<_>>(), [5, MOST_ENTRIES - 5]);
        assert_eq!(history.sources.len(), MOST_ENTRIES);
    }
}

//! A map that forgets what has died, and never grows past a limit.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Holds at most `LIMIT` entries.
pub(super) struct Cache<K, V, const LIMIT: usize> {
    entries: FxHashMap<K, V>,
    /// The size at which the dead are next looked for. It doubles, so that looking costs little for each insertion.
    next_sweep: usize,
}

impl<K, V, const LIMIT: usize> Default for Cache<K, V, LIMIT> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), next_sweep: 0 }
    }
}

impl<K: Hash + Eq, V, const LIMIT: usize> Cache<K, V, LIMIT> {
    #[inline]
    pub fn get(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.values()
    }

    pub fn retain(&mut self, is_alive: impl Fn(&V) -> bool) {
        self.entries.retain(|_, value| is_alive(value));
    }

    /// Adds an entry. Those for which `is_alive` is false may go.
    pub fn insert(&mut self, key: K, value: V, is_alive: impl Fn(&K, &V) -> bool) {
        if self.entries.len() >= self.next_sweep {
            self.entries.retain(|key, value| is_alive(key, value));
            if self.entries.len() > LIMIT / 2 {
                self.entries.clear();
            }
            self.next_sweep = (2 * self.entries.len()).max(16);
        }
        self.entries.insert(key, value);
    }
}

impl<K: Hash + Eq + Clone, V: Clone, const LIMIT: usize> Cache<K, V, LIMIT> {
    /// The value for a key that never dies.
    pub fn get_or_make(&mut self, key: &K, make: impl FnOnce(&K) -> V) -> V {
        self.get(key).cloned().unwrap_or_else(|| {
            let value = make(key);
            self.insert(key.clone(), value.clone(), |_, _| true);
            value
        })
    }
}

//! A cache of things that are derived from objects, which the program may delete at any time.

use std::hash::Hash;
use std::num::NonZeroUsize;

use lru::LruCache;

/// Holds the `LIMIT` entries that were used last, and lets go of those whose objects are gone well before that.
pub(crate) struct SweptCache<K, V, const LIMIT: usize> {
    entries: LruCache<K, V>,
    /// The insertions left until the next sweep. A sweep visits every entry, so it is put off for as many insertions as
    /// the last one left entries. That keeps the cost of an insertion constant on average.
    insertions_to_sweep: usize,
}

impl<K: Hash + Eq, V, const LIMIT: usize> Default for SweptCache<K, V, LIMIT> {
    fn default() -> Self {
        Self { entries: LruCache::sparse(const { NonZeroUsize::new(LIMIT).unwrap() }), insertions_to_sweep: 0 }
    }
}

impl<K: Hash + Eq, V, const LIMIT: usize> SweptCache<K, V, LIMIT> {
    #[inline]
    pub fn get(&mut self, key: &K) -> Option<&mut V> {
        self.entries.get_mut(key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.iter().map(|(_, value)| value)
    }

    /// Adds an entry. Those for which `is_alive` is false may go.
    pub fn insert(&mut self, key: K, value: V, is_alive: impl Fn(&K, &V) -> bool) {
        if self.insertions_to_sweep == 0 {
            self.sweep(is_alive);
        }
        self.insertions_to_sweep -= 1;
        self.entries.put(key, value);
    }

    /// The entry for `key`, which `make` supplies if there is none. Others for which `is_alive` is false may go.
    #[inline]
    pub fn get_or_insert(&mut self, key: K, make: impl FnOnce() -> V, is_alive: impl Fn(&K, &V) -> bool) -> &mut V {
        if self.insertions_to_sweep == 0 {
            self.sweep(is_alive);
        }
        self.entries.get_or_insert_mut(key, || {
            self.insertions_to_sweep -= 1;
            make()
        })
    }

    /// Drops the entries for which `is_alive` is false.
    pub fn sweep(&mut self, is_alive: impl Fn(&K, &V) -> bool) {
        self.entries.retain(|key, value| is_alive(key, value));
        self.insertions_to_sweep = self.entries.len().max(16);
    }

    /// Takes out the entry that has gone unused for longest.
    pub fn evict(&mut self) -> Option<V> {
        self.entries.pop_lru().map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_what_is_in_use() {
        let mut cache = SweptCache::<u32, (), 64>::default();
        for key in 0..1000 {
            cache.insert(key, (), |_, ()| true);
            assert!(cache.get(&0).is_some());
        }
        assert_eq!(cache.values().count(), 64);
    }

    #[test]
    fn the_dead_go_long_before_it_is_full() {
        let mut cache = SweptCache::<u32, (), 1024>::default();
        for key in 0..1000 {
            cache.insert(key, (), |&key, ()| key < 4);
            assert!(cache.values().count() <= 20);
        }
        assert!((0..4).all(|key| cache.get(&key).is_some()));
    }
}

//! A map of bounded size.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Keeps the entries in recent use, in two generations: when the young one fills, the old one is forgotten.
#[derive(Debug)]
pub(crate) struct Cache<K, V> {
    young: FxHashMap<K, V>,
    old: FxHashMap<K, V>,
    generation_size: usize,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    /// A cache that holds at least `size` entries, and at most twice that.
    pub fn new(size: usize) -> Self {
        Self { young: FxHashMap::default(), old: FxHashMap::default(), generation_size: size }
    }

    pub fn get_or_make<Q>(&mut self, key: &Q, make: impl FnOnce() -> V) -> V
    where
        Q: Eq + Hash + ToOwned<Owned = K> + ?Sized,
        K: Borrow<Q>,
    {
        if let Some(value) = self.young.get(key) {
            return value.clone();
        }
        let (key, value) = self.old.remove_entry(key).unwrap_or_else(|| (key.to_owned(), make()));
        if self.young.len() >= self.generation_size {
            self.old = std::mem::take(&mut self.young);
        }
        self.young.insert(key, value.clone());
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_what_is_used_and_forgets_the_rest() {
        let mut cache = Cache::<u32, u32>::new(4);
        for key in 1..100 {
            cache.get_or_make(&key, || key);
            assert_eq!(cache.get_or_make(&0, || key), 1);
            assert!(cache.young.len() + cache.old.len() <= 8);
        }
        assert_eq!(cache.get_or_make(&2, || 0), 0);
    }
}

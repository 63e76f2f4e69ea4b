//! The table from the numbers that a program uses to the objects that they name.

use std::ops::Range;

use rangemap::RangeSet;
use rustc_hash::FxHashMap;

/// Objects' labels, by name.
pub(crate) type Labels = FxHashMap<u32, Vec<u8>>;

/// The names that can be handed out.
const ALL: Range<u64> = 1..u32::MAX as u64;

/// One namespace. Names are small and reused, as old programs index arrays with them. 0 is never handed out.
#[derive(Debug)]
pub(crate) struct Names<T> {
    objects: FxHashMap<u32, T>,
    /// The names that were generated or have an object. They are kept as runs, so that a free one is quick to find.
    reserved: RangeSet<u64>,
    /// What `glObjectLabel` has called the objects.
    labels: Labels,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { objects: FxHashMap::default(), reserved: RangeSet::new(), labels: Labels::default() }
    }
}

fn run_of_one(name: u32) -> Range<u64> {
    name.into()..u64::from(name) + 1
}

impl<T> Names<T> {
    /// Reserves the lowest free name. It is 0 if there is none.
    pub fn generate(&mut self) -> u32 {
        self.generate_run(1).map_or(0, |run| run.start)
    }

    /// Reserves the lowest run of `count` free names, if there is one.
    pub fn generate_run(&mut self, count: u32) -> Option<Range<u32>> {
        let first = self.reserved.gaps(&ALL).find(|gap| gap.end - gap.start >= count.into())?.start;
        if count > 0 {
            self.reserved.insert(first..first + u64::from(count));
        }
        Some(first as u32..first as u32 + count)
    }

    /// Whether no name is in use.
    pub fn is_empty(&self) -> bool {
        self.reserved.is_empty()
    }

    /// Whether `name` was generated or has an object.
    pub fn is_reserved(&self, name: u32) -> bool {
        self.reserved.contains(&name.into())
    }

    /// The object that `name` has.
    #[inline]
    pub fn get(&self, name: u32) -> Option<&T> {
        self.objects.get(&name)
    }

    /// The object that `name` has.
    pub fn get_mut(&mut self, name: u32) -> Option<&mut T> {
        self.objects.get_mut(&name)
    }

    /// All the objects, in no particular order.
    pub fn objects(&self) -> impl Iterator<Item = &T> {
        self.objects.values()
    }

    /// The object that `name` has, made now if this is its first binding.
    pub fn get_or_create(&mut self, name: u32, create: impl FnOnce() -> T) -> &mut T {
        self.objects.entry(name).or_insert_with(|| {
            self.reserved.insert(run_of_one(name));
            create()
        })
    }

    /// Gives `name` an object, and returns the one that it had.
    pub fn insert(&mut self, name: u32, object: T) -> Option<T> {
        let old = self.objects.insert(name, object);
        if old.is_none() && !self.is_reserved(name) {
            self.reserved.insert(run_of_one(name));
        }
        old
    }

    /// Takes the object away from `name`, which stays reserved.
    pub fn take(&mut self, name: u32) -> Option<T> {
        self.objects.remove(&name)
    }

    /// Frees `name`, and returns the object that it had.
    pub fn remove(&mut self, name: u32) -> Option<T> {
        self.reserved.remove(run_of_one(name));
        self.labels.remove(&name);
        self.objects.remove(&name)
    }

    /// Frees every name in `names`, in time bounded by the table's size.
    pub fn remove_run(&mut self, names: Range<u32>) {
        if names.len() <= self.objects.len() {
            names.for_each(|name| drop(self.remove(name)));
        } else {
            self.reserved.remove(names.start.into()..names.end.into());
            self.objects.retain(|name, _| !names.contains(name));
            self.labels.retain(|name, _| !names.contains(name));
        }
    }

    /// The labels, each of which goes when its name is freed.
    pub fn labels(&mut self) -> &mut Labels {
        &mut self.labels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_small_and_reused() {
        let mut names = Names::default();
        names.insert(2, "chosen by the program");
        assert_eq!([names.generate(), names.generate()], [1, 3]);
        names.remove(1);
        assert_eq!(names.generate_run(2), Some(4..6));
        assert_eq!(names.generate(), 1);
        names.remove_run(0..u32::MAX);
        assert_eq!(names.generate(), 1);
    }

    #[test]
    fn the_names_can_run_out() {
        let mut names = Names::default();
        names.insert(u32::MAX, ());
        assert_eq!(names.generate_run(u32::MAX - 1), Some(1..u32::MAX));
        assert_eq!((names.generate_run(1), names.generate()), (None, 0));
        names.remove(7);
        assert_eq!((names.generate_run(2), names.generate()), (None, 7));
    }
}

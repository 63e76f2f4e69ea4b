//! The table from the numbers that a program uses to the objects that they name.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// Objects' labels, by name.
pub type Labels = FxHashMap<u32, Vec<u8>>;

/// One namespace. Names are small and reused, as old programs index arrays with them. 0 is never handed out.
#[derive(Debug)]
pub struct Names<T> {
    /// `None` is a name that was generated and has no object yet.
    entries: FxHashMap<u32, Option<T>>,
    /// What `glObjectLabel` has called the objects.
    labels: Labels,
    /// No name below this one is free.
    lowest_free: u32,
}

impl<T> Default for Names<T> {
    fn default() -> Self {
        Self { entries: FxHashMap::default(), labels: Labels::default(), lowest_free: 1 }
    }
}

impl<T> Names<T> {
    /// Reserves the lowest free name.
    pub fn generate(&mut self) -> u32 {
        while self.entries.contains_key(&self.lowest_free) {
            self.lowest_free += 1;
        }
        self.entries.insert(self.lowest_free, None);
        self.lowest_free
    }

    /// Reserves the lowest run of `count` free names, if there is one.
    pub fn generate_run(&mut self, count: u32) -> Option<Range<u32>> {
        let mut run = self.lowest_free..self.lowest_free.checked_add(count)?;
        self.entries.try_reserve(run.len()).ok()?;
        while let Some(taken) = run.clone().rfind(|name| self.entries.contains_key(name)) {
            run = taken + 1..(taken + 1).checked_add(count)?;
        }
        if run.start == self.lowest_free {
            self.lowest_free = run.end;
        }
        self.entries.extend(run.clone().map(|name| (name, None)));
        Some(run)
    }

    /// Whether no name is in use.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether `name` was generated or has an object.
    pub fn is_reserved(&self, name: u32) -> bool {
        self.entries.contains_key(&name)
    }

    /// The object that `name` has.
    #[inline]
    pub fn get(&self, name: u32) -> Option<&T> {
        self.entries.get(&name)?.as_ref()
    }

    /// The object that `name` has.
    pub fn get_mut(&mut self, name: u32) -> Option<&mut T> {
        self.entries.get_mut(&name)?.as_mut()
    }

    /// The object that `name` has, made now if this is its first binding.
    pub fn get_or_create(&mut self, name: u32, create: impl FnOnce() -> T) -> &mut T {
        self.entries.entry(name).or_default().get_or_insert_with(create)
    }

    /// Gives `name` an object, and returns the one that it had.
    pub fn insert(&mut self, name: u32, object: T) -> Option<T> {
        self.entries.insert(name, Some(object)).flatten()
    }

    /// Takes the object away from `name`, which stays reserved.
    pub fn take(&mut self, name: u32) -> Option<T> {
        self.entries.get_mut(&name)?.take()
    }

    /// Frees `name`, and returns the object that it had.
    pub fn remove(&mut self, name: u32) -> Option<T> {
        let object = self.entries.remove(&name)?;
        self.labels.remove(&name);
        self.lowest_free = self.lowest_free.min(name).max(1);
        object
    }

    /// Frees every name in `names`, in time bounded by the table's size.
    pub fn remove_run(&mut self, names: Range<u32>) {
        if names.len() <= self.entries.len() {
            names.for_each(|name| drop(self.remove(name)));
        } else {
            self.entries.retain(|name, _| !names.contains(name));
            self.labels.retain(|name, _| !names.contains(name));
            self.lowest_free = self.lowest_free.min(names.start).max(1);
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
}

//! The pointer arguments of entry points.
//!
//! Only a C caller can make these types, and the API's contract for the argument is what makes their methods safe.

use std::ffi::{CStr, c_char, c_void};

/// The address of a C function, or null.
pub type ProcAddress = *const c_void;

/// Matches a name against a table of `"name" => function`, giving a [`ProcAddress`].
macro_rules! proc_table {
    ($name:expr; $($($alias:literal)|+ => $function:path,)*) => {
        match $name {
            $($($alias)|+ => Some(afterglow_gl_api::aligned_entry!($function).cast_const()),)*
            _ => None,
        }
    };
}
pub(crate) use proc_table;

/// A string, such as the name of a function.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Name(*const c_char);

impl Name {
    #[cfg(target_os = "linux")]
    pub fn as_ptr(&self) -> *const c_char {
        self.0
    }

    pub fn as_str(&self) -> &str {
        if self.0.is_null() {
            return "";
        }
        // SAFETY: the caller passes a terminated string that outlives the call.
        unsafe { CStr::from_ptr(self.0) }.to_str().unwrap_or_default()
    }
}

/// Where results go. Writing to a null one does nothing.
#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Out<T> {
    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn as_ptr(&self) -> *mut T {
        self.0
    }

    pub fn write(&self, value: T) {
        // SAFETY: every output argument has room for one value.
        unsafe { self.write_all([value]) };
    }

    /// # Safety
    /// The caller of the entry point must have promised room for all of `values`.
    pub unsafe fn write_all(&self, values: impl IntoIterator<Item = T>) {
        for (index, value) in values.into_iter().enumerate().filter(|_| !self.is_null()) {
            // SAFETY: there is room, by this function's contract.
            unsafe { self.0.add(index).write(value) };
        }
    }
}

/// Names and values in turn, up to the name `END`. A null list is empty.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct AttributeList<Word, const END: i32>(*const Word);

impl<Word: Copy + TryInto<i32>, const END: i32> AttributeList<Word, END> {
    pub const NULL: Self = Self(std::ptr::null());

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn read(self) -> Attributes {
        self.read_with_flags(&[])
    }

    /// Reads a list in which the attributes `flags` have no value, and mean true.
    pub fn read_with_flags(self, flags: &[i32]) -> Attributes {
        Attributes(self.pairs(flags).collect())
    }

    /// `None` at the first attribute that is not `known`. Nothing after that is read.
    pub fn read_only(self, known: &[i32]) -> Option<Attributes> {
        self.pairs(&[]).map(|pair| known.contains(&pair.0).then_some(pair)).collect::<Option<_>>().map(Attributes)
    }

    fn pairs(self, flags: &[i32]) -> impl Iterator<Item = (i32, i32)> {
        let mut words = (0..).take_while(move |_| !self.0.is_null()).map(move |index| {
            // SAFETY: the list is terminated, and the pairs end at the terminator.
            unsafe { self.0.add(index).read() }.try_into().unwrap_or(i32::MIN)
        });
        let pair = move || {
            let name = words.next().filter(|name| *name != END)?;
            Some((name, if flags.contains(&name) { 1 } else { words.next()? }))
        };
        std::iter::from_fn(pair).fuse()
    }
}

/// Attributes and their values. The last mention of one counts.
#[derive(Debug, Default)]
pub struct Attributes(Vec<(i32, i32)>);

impl Attributes {
    pub fn get(&self, name: i32) -> Option<i32> {
        self.0.iter().rfind(|pair| pair.0 == name).map(|pair| pair.1)
    }

    pub fn is_true(&self, name: i32) -> bool {
        self.get(name).is_some_and(|value| value != 0)
    }

    /// Each attribute with the value that counts.
    pub fn iter(&self) -> impl Iterator<Item = (i32, i32)> {
        self.0.iter().copied().filter(|(name, value)| self.get(*name) == Some(*value))
    }

    pub fn with_defaults(self, defaults: &[(i32, i32)]) -> Self {
        Self([defaults, &self.0].concat())
    }

    pub fn remove(&mut self, name: i32) {
        self.0.retain(|pair| pair.0 != name);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_may_equal_the_terminator_and_a_flag_has_none() {
        let words = [4, 8, 0, 12, 16, 12, 24, 0];
        let attributes = AttributeList::<i32, 0>(words.as_ptr()).read_with_flags(&[4]);
        assert_eq!(
            attributes.with_defaults(&[(8, 5), (9, 5)]).iter().collect::<Vec<_>>(),
            [(9, 5), (4, 1), (8, 0), (12, 24)]
        );
        assert_eq!(AttributeList::<i32, 0>(std::ptr::null()).read().iter().count(), 0);
    }
}

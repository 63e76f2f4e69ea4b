//! Environment and local parameters. Programs set thousands a frame, so nothing here takes a lock.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use afterglow_shader::assembly::{ENV_PARAMETERS, LOCAL_PARAMETERS};
use glam::Vec4;

use crate::base::Result;
use crate::state::Dirty;

pub(crate) struct EnvParameters(Box<[Vec4; ENV_PARAMETERS]>);

impl Default for EnvParameters {
    fn default() -> Self {
        Self(Box::new([Vec4::ZERO; ENV_PARAMETERS]))
    }
}

impl EnvParameters {
    #[inline]
    pub fn get(&self, index: usize) -> Vec4 {
        self.0[index]
    }

    #[inline]
    pub fn store(&mut self, range: Range<usize>, values: &[[f32; 4]]) -> Dirty {
        let mut dirty = Dirty::empty();
        for (parameter, &value) in self.0[range].iter_mut().zip(values) {
            dirty.assign(parameter, value.into(), Dirty::PARAMETERS);
        }
        dirty
    }
}

const PAGE_LENGTH: usize = 32;

/// Each parameter is the bits of its four floats, in two halves.
type Page = [[AtomicU64; 2]; PAGE_LENGTH];

/// A program object's own parameters. They are atomic because contexts share the object, and come in pages because
/// most programs use only the first few.
#[derive(Default)]
pub(crate) struct LocalParameters([OnceLock<Box<Page>>; LOCAL_PARAMETERS / PAGE_LENGTH]);

impl LocalParameters {
    #[inline]
    pub fn get(&self, index: usize) -> Vec4 {
        let Some(page) = self.0[index / PAGE_LENGTH].get() else { return Vec4::ZERO };
        bytemuck::cast(page[index % PAGE_LENGTH].each_ref().map(|half| half.load(Relaxed)))
    }

    /// Sets those from `first` on.
    #[inline]
    pub fn set(&self, first: usize, values: &[[f32; 4]]) -> Dirty {
        let mut dirty = Dirty::empty();
        for (index, &value) in (first..).zip(values) {
            if self.get(index) != value.into() {
                self.store(index, value.into());
                dirty = Dirty::PARAMETERS;
            }
        }
        dirty
    }

    #[inline]
    fn store(&self, index: usize, value: Vec4) {
        let [low, high] = &self.0[index / PAGE_LENGTH].get_or_init(Box::default)[index % PAGE_LENGTH];
        let halves: [u64; 2] = bytemuck::cast(value);
        low.store(halves[0], Relaxed);
        high.store(halves[1], Relaxed);
    }
}

/// The `count` parameters from `first` on, if all are among the `limit` that exist.
#[inline]
pub(crate) fn parameter_range(first: u32, count: usize, limit: usize) -> Result<Range<usize>> {
    let run = first as usize..(first as usize).saturating_add(count);
    if run.end > limit {
        return Err(invalid_value!("parameter {} is out of range: there are {limit}", run.end - 1));
    }
    Ok(run)
}

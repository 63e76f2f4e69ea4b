//! Where the constants in force lie in their streams.

use std::ops::Range;

use crate::Vec4;
use crate::submit::{MAX_BOUND_CONSTANTS, Op, Streams, UNIFORM_ALIGNMENT};

/// How many sets of shared constants are remembered.
const RECENT: usize = 8;

#[derive(Default)]
pub(super) struct Constants {
    /// The record in force is the tail of its stream.
    record: usize,
    /// The start of the part of the record table that draws can index.
    bound_from: usize,
    /// The shared constants in force, and then those before. Going back to one gives the same binding again.
    shared: [Range<usize>; RECENT],
}

/// The constants in force, between two batches.
pub(super) struct Saved {
    record: Vec<Vec4>,
    shared: Vec<Vec4>,
}

impl Constants {
    /// Returns whether the binding has to move.
    #[inline]
    pub fn set_record(&mut self, streams: &mut Streams, values: &[Vec4], reach: usize) -> bool {
        let records = &mut streams.records;
        if same_bits(&records[self.record..], values) {
            return false;
        }
        self.record = records.len();
        records.extend_from_slice(values);
        let overflows = records.len() - self.bound_from > reach;
        if overflows {
            self.bound_from = self.record - self.record % UNIFORM_ALIGNMENT;
        }
        overflows
    }

    /// Returns whether the binding has to move.
    #[inline]
    pub fn set_shared(&mut self, streams: &mut Streams, values: &[Vec4]) -> bool {
        let shared = &mut streams.shared;
        match self.shared.iter().position(|range| same_bits(&shared[range.clone()], values)) {
            Some(0) => return false,
            Some(age) => self.shared[..=age].rotate_right(1),
            None => {
                let start = shared.len().next_multiple_of(UNIFORM_ALIGNMENT);
                shared.resize(start, Vec4::default());
                shared.extend_from_slice(values);
                self.shared.rotate_right(1);
                self.shared[0] = start..shared.len();
            }
        }
        true
    }

    /// What a vertex carries to find the record in force.
    #[inline]
    pub fn record_word(&self) -> u32 {
        (self.record - self.bound_from) as u32
    }

    /// Binds them for a shader that reads `shared_len` shared constants.
    pub fn binding(&self, shared_len: usize) -> Op {
        let shared_len = shared_len.clamp(UNIFORM_ALIGNMENT, MAX_BOUND_CONSTANTS).next_power_of_two() as u32;
        Op::Constants { records: self.bound_from as u32, shared: self.shared[0].start as u32, shared_len }
    }

    pub fn save(&self, streams: &Streams) -> Saved {
        Saved {
            record: streams.records[self.record..].to_vec(),
            shared: streams.shared[self.shared[0].clone()].to_vec(),
        }
    }
}

impl Saved {
    /// Starts a new batch's empty streams with them.
    pub fn restore(self, streams: &mut Streams) -> Constants {
        streams.records.extend(self.record);
        streams.shared.extend(self.shared);
        let mut constants = Constants::default();
        constants.shared[0].end = streams.shared.len();
        constants
    }
}

#[inline]
fn same_bits(a: &[Vec4], b: &[Vec4]) -> bool {
    bytemuck::cast_slice::<_, u8>(a) == bytemuck::cast_slice::<_, u8>(b)
}

//! Shares out a pass's counter attachment among the segments of queries.
//!
//! Each segment adds to one channel, and only the rectangle around its draws is added up. So any number of segments can
//! have the same channel, as long as their rectangles do not overlap.

use crate::Rect;
use crate::submit::{CHANNELS, CountedArea, MAX_COUNTED_AREAS};

/// What a draw needs of the counter attachment.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    /// The pixels that it may cover.
    pub rect: Rect,
    /// The blend colour picks the channel, so a draw that blends by it has to make do with red.
    pub needs_red: bool,
}

impl Claim {
    fn channels(self) -> std::ops::Range<u8> {
        0..if self.needs_red { 1 } else { CHANNELS }
    }
}

/// The areas that have been given out, in order.
#[derive(Default)]
pub(super) struct CounterAreas(pub Vec<CountedArea>);

impl CounterAreas {
    /// The last area's rectangle with `claim`'s added, if no other area is in the way.
    pub fn last_grown_by(&self, claim: Claim) -> Option<Rect> {
        let (last, others) = self.0.split_last()?;
        let grown = last.rect.union(claim.rect);
        let fits = grown == last.rect || is_free(others, last.channel, grown);
        (fits && claim.channels().contains(&last.channel)).then_some(grown)
    }

    /// A channel in which `claim` can have an area of its own.
    pub fn free_channel(&self, claim: Claim) -> Option<u8> {
        let has_room = self.0.len() < MAX_COUNTED_AREAS;
        claim.channels().find(|&channel| has_room && is_free(&self.0, channel, claim.rect))
    }
}

fn is_free(areas: &[CountedArea], channel: u8, rect: Rect) -> bool {
    areas.iter().all(|area| area.channel != channel || area.rect.intersection(rect).is_empty())
}

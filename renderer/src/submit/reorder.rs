//! Brings together the draws of a pass that share their state, where the order makes no difference.
//!
//! Glows, sparks and lit passes only add to the picture, and programs switch textures or primitives between them freely.

use std::ops::Range;

use super::{Op, Order};

/// The most states that are gathered at a time, which keeps the search for a draw's group short.
const MOST_GROUPS: usize = 64;
/// Regrouping copies the indices, so it takes about this many at a time, and leaves a longer draw alone.
const MOST_MOVED: usize = 1 << 17;

/// The op in force for each piece of state.
type State<'a> = [Option<&'a Op>; Op::STATES];

#[derive(Default)]
struct Regrouper<'a> {
    out: Vec<Op>,
    /// The state that `out` has reached.
    written: State<'a>,
    /// The draws in free order since the last that was not.
    groups: Vec<(State<'a>, Vec<Range<u32>>)>,
    /// The stretch of the index stream that their streamed indices fill.
    stretch: Range<u32>,
}

/// Rewrites `ops`, and reorders the streamed `indices` to match.
pub(super) fn group_draws(ops: &mut Vec<Op>, indices: &mut [u32]) {
    if !ops.contains(&Op::Order(Order::Free)) {
        return;
    }
    let mut regrouper = Regrouper::default();
    let mut state = State::default();
    for op in ops.iter() {
        let holds = |wanted: Op| wanted.state().is_some_and(|piece| state[piece] == Some(&wanted));
        match (op, op.state()) {
            (_, Some(piece)) => state[piece] = Some(op),
            (Op::Draw(range), _)
                if range.len() <= MOST_MOVED && holds(Op::Order(Order::Free)) && holds(Op::Indices(None)) =>
            {
                regrouper.gather(state, range.clone(), indices);
            }
            _ => {
                regrouper.write_groups(indices);
                regrouper.write(state, op.clone());
            }
        }
    }
    regrouper.write_groups(indices);
    *ops = regrouper.out;
}

impl<'a> Regrouper<'a> {
    fn gather(&mut self, state: State<'a>, range: Range<u32>, indices: &mut [u32]) {
        if range.start != self.stretch.end || self.groups.len() == MOST_GROUPS || self.stretch.len() >= MOST_MOVED {
            self.write_groups(indices);
            self.stretch.start = range.start;
        }
        self.stretch.end = range.end;
        match self.groups.iter_mut().find(|(other, _)| *other == state) {
            Some((_, ranges)) => ranges.push(range),
            None => self.groups.push((state, vec![range])),
        }
    }

    /// Writes one draw for each group.
    fn write_groups(&mut self, indices: &mut [u32]) {
        let within = |range: &Range<u32>, start: u32| (range.start - start) as usize..(range.end - start) as usize;
        let first = self.stretch.start;
        let groups = std::mem::take(&mut self.groups);
        let recorded = indices[within(&self.stretch, 0)].to_vec();
        for (state, ranges) in groups {
            let start = self.stretch.start;
            for range in ranges {
                indices[self.stretch.start as usize..][..range.len()].copy_from_slice(&recorded[within(&range, first)]);
                self.stretch.start += range.len() as u32;
            }
            self.write(state, Op::Draw(start..self.stretch.start));
        }
    }

    fn write(&mut self, state: State<'a>, op: Op) {
        let changes = state.iter().zip(&self.written).filter(|(wanted, written)| wanted != written);
        self.out.extend(changes.filter_map(|(wanted, _)| wanted.cloned()).chain([op]));
        for (written, wanted) in self.written.iter_mut().zip(state) {
            *written = wanted.or(*written);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_draws_in_free_order_move() {
        let [a, b] = [1, 2].map(Op::StencilReference);
        let [free, fixed] = [Order::Free, Order::Fixed].map(Op::Order);
        let draw = |index: u32| Op::Draw(index..index + 1);
        let start = [Op::Indices(None), a.clone(), free];
        let end = [a.clone(), fixed, draw(4), b.clone(), draw(5), a.clone(), draw(6)];
        let mut ops = [&start[..], &[draw(0), b.clone(), draw(1), a, draw(2), b.clone(), draw(3)], &end].concat();
        let mut indices = [10, 11, 12, 13, 14, 15, 16];
        group_draws(&mut ops, &mut indices);
        assert!(ops == [&start[..], &[Op::Draw(0..2), b, Op::Draw(2..4)], &end].concat());
        assert_eq!(indices, [10, 12, 11, 13, 14, 15, 16]);
    }
}

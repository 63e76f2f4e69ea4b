//! Reorders the draws of a pass so that those with the same state become one, where order makes no difference.
//!
//! Glows, sparks and lit passes only add to the picture, and programs switch textures or primitives between them freely.
//! The recorder marks such draws [`Order::Free`]. A draw is a range of the index stream, so moving its indices next to
//! those of another draw joins the two.

use std::ops::Range;

use super::{Op, Order, PassState};

/// The most states that are gathered at a time, which keeps the search for a draw's group short.
const MOST_GROUPS: usize = 64;
/// Reordering copies the indices, so it takes about this many at a time, and leaves a longer draw alone.
const MOST_MOVED: usize = 1 << 17;

/// The op in force for each [`PassState`].
type State<'a> = [Option<&'a Op>; PassState::COUNT];

/// Rewrites `ops`, and reorders the streamed `indices` to match.
pub(super) fn group_draws(ops: &mut Vec<Op>, indices: &mut [u32]) {
    if !ops.contains(&Op::Order(Order::Free)) {
        return;
    }
    let mut grouper = Grouper::default();
    let mut state = State::default();
    for op in ops.iter() {
        if let Some(piece) = op.state() {
            state[piece as usize] = Some(op);
        } else if let Op::Draw(range) = op
            && can_move(&state, range)
        {
            grouper.gather(state, range.clone(), indices);
        } else {
            grouper.write_groups(indices);
            grouper.write(state, op.clone());
        }
    }
    grouper.write_groups(indices);
    *ops = grouper.ops;
}

/// Whether a draw of `range` may be moved. One with a mesh's indices may not, since those are on the GPU already.
fn can_move(state: &State<'_>, range: &Range<u32>) -> bool {
    let is_free = matches!(state[PassState::Order as usize], Some(Op::Order(Order::Free)));
    let is_streamed = matches!(state[PassState::Indices as usize], Some(Op::Indices(None)));
    is_free && is_streamed && range.len() <= MOST_MOVED
}

/// Draws that have the same state.
struct Group<'a> {
    state: State<'a>,
    draws: Vec<Range<u32>>,
}

#[derive(Default)]
struct Grouper<'a> {
    /// The new ops of the pass.
    ops: Vec<Op>,
    /// The state that `ops` have reached.
    written: State<'a>,
    /// The draws that have been gathered and are yet to be written.
    groups: Vec<Group<'a>>,
    /// The part of the index stream that those draws fill, with no gap.
    gathered: Range<u32>,
}

impl<'a> Grouper<'a> {
    fn gather(&mut self, state: State<'a>, draw: Range<u32>, indices: &mut [u32]) {
        let follows_on = draw.start == self.gathered.end;
        let is_full = self.groups.len() == MOST_GROUPS || self.gathered.len() >= MOST_MOVED;
        if is_full || !follows_on {
            self.write_groups(indices);
            self.gathered.start = draw.start;
        }
        self.gathered.end = draw.end;
        match self.groups.iter_mut().find(|group| group.state == state) {
            Some(group) => group.draws.push(draw),
            None => self.groups.push(Group { state, draws: vec![draw] }),
        }
    }

    /// Puts each group's indices side by side, and writes one draw for it.
    fn write_groups(&mut self, indices: &mut [u32]) {
        let first = self.gathered.start as usize;
        let recorded = indices[first..self.gathered.end as usize].to_vec();
        let mut end = first;
        for Group { state, draws } in std::mem::take(&mut self.groups) {
            let start = end;
            for draw in draws {
                let moved = &recorded[draw.start as usize - first..][..draw.len()];
                indices[end..][..moved.len()].copy_from_slice(moved);
                end += moved.len();
            }
            self.write(state, Op::Draw(start as u32..end as u32));
        }
        self.gathered.start = self.gathered.end;
    }

    /// Writes the ops that bring the pass to `state`, and then `op`.
    fn write(&mut self, state: State<'a>, op: Op) {
        for (written, wanted) in self.written.iter_mut().zip(state) {
            if let Some(wanted) = wanted
                && *written != Some(wanted)
            {
                self.ops.push(wanted.clone());
                *written = Some(wanted);
            }
        }
        self.ops.push(op);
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

//! Turns GL's clip coordinates into wgpu's: z runs from 0 to w, and y is negated so that GL's row 0 comes first.

use crate::StateVar;
use crate::ir::{Output, Program};

pub(super) fn lower(vertex: &mut Program) {
    vertex.update(Output::Position, |b, position| {
        let z = position.zw().dot(b.load(StateVar::DepthRemap).xy());
        b.compose([position.x(), -position.y(), z, position.w()])
    });
}

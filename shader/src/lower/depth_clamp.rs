//! `ARB_depth_clamp` on a device that always clips z: the true z goes round the clipper in a varying.

use crate::ir::{Input, Output, Program};
use crate::{LinkKey, StateVar, Varying};

pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) {
    if !key.emulate_depth_clamp {
        return;
    }
    vertex.update(Output::Position, |b, position| {
        b.store(Output::Varying(Varying::Depth), position);
        position.with_masked(0b0100, 0.0)
    });

    if !fragment.writes(Output::Depth) {
        fragment.append(|b| b.store(Output::Depth, b.load(Input::FragCoord).z()));
    }
    fragment.replace_loads(Input::FragCoord, |b| {
        let clip = b.load(Input::Varying(Varying::Depth));
        let range = b.load(StateVar::DepthRange);
        b.load(Input::FragCoord).with_masked(0b0100, range.x() + range.z() * (clip.z() / clip.w() * 0.5 + 0.5))
    });
    fragment.update(Output::Depth, |b, depth| {
        let range = b.load(StateVar::DepthRange);
        depth.clamp(range.x().min(range.y()), range.x().max(range.y()))
    });
}

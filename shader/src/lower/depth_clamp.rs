//! `ARB_depth_clamp` on a device that always clips z: the true z goes round the clipper in a varying.

use super::polygon_offset;
use crate::ir::{Input, Output, Program, Type};
use crate::{Builder, LinkKey, PolygonOffset, StateVar, Value, Varying};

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
    // The slope takes derivatives, so it is found before the program can branch or discard.
    let mut window_z = None;
    fragment.prepend(|b| {
        let local = b.local(Type::FLOAT);
        b.store(local, unclamped_depth(b, key));
        window_z = Some(local);
    });
    if let Some(window_z) = window_z {
        fragment.replace_loads(Input::FragCoord, |b| b.load(Input::FragCoord).with_masked(0b0100, b.load(window_z)));
    }
    fragment.update(Output::Depth, |b, depth| {
        let range = b.load(StateVar::DepthRange);
        depth.clamp(range.x().min(range.y()), range.x().max(range.y()))
    });
}

fn unclamped_depth<'b>(b: &'b Builder, key: &LinkKey) -> Value<'b> {
    let clip = b.load(Input::Varying(Varying::Depth));
    let range = b.load(StateVar::DepthRange);
    let depth = range.x() + range.z() * (clip.z() / clip.w() * 0.5 + 0.5);
    if key.polygon_offset == PolygonOffset::InShader { polygon_offset::offset(depth) } else { depth }
}

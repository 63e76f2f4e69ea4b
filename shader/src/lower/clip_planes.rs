//! User clip planes (section 2.12): the GPU's clip distances, or else varyings and a discard.

use crate::ir::{Input, Output, Program};
use crate::{LinkKey, MAX_CLIP_PLANES, StateVar, Varying};

pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) {
    let planes: Vec<u8> = (0..MAX_CLIP_PLANES as u8).filter(|plane| key.clip_planes >> plane & 1 != 0).collect();
    let (point, plane): (_, fn(u8) -> StateVar) = if vertex.writes(Output::ClipVertex) {
        (vertex.demote(Output::ClipVertex), StateVar::ClipPlane)
    } else {
        (Output::Position.into(), StateVar::ProjectedClipPlane)
    };

    for (n, &number) in (0..).zip(&planes) {
        vertex.append(|b| {
            let distance = b.load(plane(number)).dot(b.load(point));
            if key.capabilities.clip_distances {
                b.store(Output::ClipDistance(n), distance);
            } else {
                b.store_masked(Output::Varying(Varying::Clip(n / 4)), 1 << (n % 4), distance);
            }
        });
    }
    if !key.capabilities.clip_distances {
        for (n, group) in (0..).zip(planes.chunks(4)) {
            fragment.append(|b| {
                b.discard_if(b.load(Input::Varying(Varying::Clip(n))).truncate(group.len() as u8).less(0.0).any());
            });
        }
    }
}

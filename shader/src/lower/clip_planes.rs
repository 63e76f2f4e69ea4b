//! User clip planes (section 2.12): the GPU's clip distances, or else varyings and a discard.

use crate::ir::{Input, Output, Program, Type};
use crate::{LinkKey, MAX_CLIP_PLANES, StateVar, Varying};

/// How far right of a pixel's centre, and above it, the distances are taken. A pixel that lies on a plane then falls to
/// one side of it, the same as on a polygon's edge, so that opposite planes neither share a pixel nor lose one.
const TIE_BREAK: [f32; 2] = [1.0 / 512.0, 1.0 / 1400.0];

pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) {
    let planes: Vec<u8> = (0..MAX_CLIP_PLANES as u8).filter(|plane| key.clip_planes >> plane & 1 != 0).collect();
    let (point, plane): (_, fn(u8) -> StateVar) = if vertex.writes(Output::ClipVertex) {
        (vertex.demote(Output::ClipVertex), StateVar::ClipPlane)
    } else {
        (Output::Position.into(), StateVar::ProjectedClipPlane)
    };

    let own_distances =
        [0, 1].map(Output::PlaneDistances).map(|group| vertex.writes(group).then(|| vertex.demote(group)));
    for (n, &number) in (0..).zip(&planes) {
        vertex.append(|b| {
            let distance = match own_distances[usize::from(number / 4)] {
                Some(group) => b.load(group).component(number % 4),
                None => b.load(plane(number)).dot(b.load(point)),
            };
            if key.capabilities.clip_distances {
                b.store(Output::ClipDistance(n), distance);
            } else {
                b.store_masked(Output::Varying(Varying::Clip(n / 4)), 1 << (n % 4), distance);
            }
        });
    }
    if !key.capabilities.clip_distances {
        for (n, group) in (0..).zip(planes.chunks(4)) {
            discard_outside(fragment, Varying::Clip(n), group.len() as u8);
        }
    }
}

fn discard_outside(fragment: &mut Program, distances: Varying, count: u8) {
    // Derivatives are taken before the program can discard, and the discard comes after the program has taken its own.
    let mut outside = None;
    fragment.prepend(|b| {
        let distances = b.load(Input::Varying(distances)).truncate(count);
        let local = b.local(Type::BOOL);
        b.store(local, (distances + distances.ddx() * TIE_BREAK[0] + distances.ddy() * TIE_BREAK[1]).less(0.0).any());
        outside = Some(local);
    });
    if let Some(outside) = outside {
        fragment.append(|b| b.discard_if(b.load(outside)));
    }
}

//! Interpolates without perspective on a driver whose clipper cannot.
//!
//! lavapipe works out a clipped vertex's linear varyings from how far it has moved in x. When a triangle in perspective is
//! clipped by a side and then by the top or the bottom, that is 0 / 0, and a smooth line loses half of its width.
//! A value times w, interpolated in perspective and then divided by w, is the same as the value interpolated linearly.

use crate::ir::{Input, Output, Program};
use crate::{LinkKey, Varying};

pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) {
    if !key.capabilities.clipping_spoils_linear_varyings {
        return;
    }
    for input in fragment.inputs() {
        let Input::Varying(varying) = input else { continue };
        // A fragment knows its w only at its centre, and not at its centroid.
        let is_declared =
            fragment.options.no_perspective.contains(&varying) && !fragment.options.centroid.contains(&varying);
        if is_declared || varying == Varying::Coverage {
            vertex.update(Output::Varying(varying), |b, value| value * b.load(Output::Position).w());
            fragment.replace_loads(input, |b| b.load(input) * b.load(Input::FragCoord).w());
            vertex.options.no_perspective.retain(|&other| other != varying);
            fragment.options.no_perspective.retain(|&other| other != varying);
        }
    }
}

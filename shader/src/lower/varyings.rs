//! Makes the two stages agree on their varyings.

use crate::ir::{Input, Output, Program, UNWRITTEN};
use crate::{LinkKey, Varying};

/// Gives a first value to the position, and to the built-in varyings that the program writes.
pub(super) fn initialize(vertex: &mut Program) {
    let built_in =
        |output: &Output| matches!(output, Output::Varying(v) if !matches!(v, Varying::User(_) | Varying::Fog));
    let outputs: Vec<_> = vertex.outputs().into_iter().filter(built_in).chain([Output::Position]).collect();
    vertex.prepend(|b| outputs.into_iter().for_each(|output| b.store(output, UNWRITTEN)));
}

/// Makes a constant of each varying that only the fragment program names.
pub(super) fn supply_unwritten(vertex: &Program, fragment: &mut Program) {
    let written = vertex.outputs();
    for input in fragment.inputs() {
        if matches!(input, Input::Varying(varying) if !written.contains(&Output::Varying(varying))) {
            fragment.replace_loads(input, |b| b.literal(UNWRITTEN).truncate(input.ty().width));
        }
    }
}

/// Drops each varying that only the vertex program names.
pub(super) fn drop_unread(vertex: &mut Program, fragment: &Program) {
    let read = fragment.inputs();
    vertex.retain_outputs(|output| !matches!(output, Output::Varying(v) if !read.contains(&Input::Varying(v))));
}

/// How many of wgpu's inter-stage variables a pair takes, of which some built-in values count.
pub(crate) fn slots(vertex: &Program, fragment: &Program, key: &LinkKey) -> usize {
    let inputs = fragment.inputs();
    let varyings = inputs.iter().filter(|input| matches!(input, Input::Varying(_))).count();

    let distances = vertex.outputs().iter().filter(|output| matches!(output, Output::ClipDistance(_))).count();
    let has_point_size = key.point_list && (key.points.is_none() || key.has_sized_points());
    let vertex_built_ins = distances.div_ceil(4) + usize::from(has_point_size);

    let has_facing = inputs.contains(&Input::FrontFacing);
    let has_sample_index = key.multisampled_destination;
    let fragment_built_ins = usize::from(has_facing) + usize::from(has_sample_index);
    varyings + vertex_built_ins.max(fragment_built_ins)
}

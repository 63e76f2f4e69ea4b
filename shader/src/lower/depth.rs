//! Clamps the depth that a program writes, or drops it if there is no depth buffer, as wgpu then refuses it.

use crate::ir::{Output, Program};

pub(super) fn lower(fragment: &mut Program, depth_buffer: bool) {
    if !depth_buffer {
        fragment.retain_outputs(|output| output != Output::Depth);
    } else if fragment.writes(Output::Depth) {
        fragment.update(Output::Depth, |_, depth| depth.saturate());
    }
}

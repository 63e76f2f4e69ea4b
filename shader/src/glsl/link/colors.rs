//! Gives the fragment stage's own `out` variables their draw buffers.

use super::{Binding, Globals, refuse};
use crate::MAX_DRAW_BUFFERS;
use crate::glsl::report::Log;
use crate::glsl::tree::Storage;

/// OpenGL 2.1 has no call to bind them, so each that names no location follows the one declared before it.
pub(super) fn assign(fragment: &mut Globals) -> Result<(), Log> {
    let mut next = 0;
    for output in fragment.stored_as(Storage::Output).filter(|global| global.variable.builtin.is_none()) {
        let first = output.variable.location.map_or(next, u32::from);
        next = first + output.variable.ty.vectors();
        if next > MAX_DRAW_BUFFERS as u32 {
            refuse!("there is no room for `{}` among the {MAX_DRAW_BUFFERS} draw buffers", output.variable.name);
        }
        output.binding = Some(Binding::DrawBuffer(first as u8));
    }
    Ok(())
}

//! Gives the fragment stage's own outputs their draw buffers (`EXT_gpu_shader4`).

use std::collections::BTreeMap;

use super::{Binding, Globals, refuse};
use crate::MAX_DRAW_BUFFERS;
use crate::glsl::report::Log;
use crate::glsl::tree::Storage;

/// Those that ask for no buffer take the free ones, in the order of their declarations. Returns each one's buffer.
pub(super) fn assign(fragment: &mut Globals, bindings: &BTreeMap<String, u8>) -> Result<BTreeMap<String, u8>, Log> {
    let outputs = fragment.stored_as(Storage::Output).filter(|global| global.variable.builtin.is_none());
    let mut outputs: Vec<_> = outputs
        .map(|output| (output.variable.location.or(bindings.get(&output.variable.name).copied()), output))
        .collect();
    outputs.sort_by_key(|(wanted, _)| wanted.is_none());

    let mut is_taken = [false; MAX_DRAW_BUFFERS];
    let mut assigned = BTreeMap::new();
    for (wanted, output) in outputs {
        let name = &output.variable.name;
        let buffers = |first: u8| usize::from(first)..usize::from(first) + output.variable.ty.vectors() as usize;
        let is_free = |&first: &u8| is_taken.get(buffers(first)).is_some_and(|taken| !taken.contains(&true));
        let first = match wanted {
            Some(first) if is_free(&first) => first,
            Some(first) => refuse!("`{name}` is bound to colour {first}, which is taken or does not exist"),
            None => match (0..MAX_DRAW_BUFFERS as u8).find(is_free) {
                Some(first) => first,
                None => refuse!("there is no room for `{name}` among the {MAX_DRAW_BUFFERS} draw buffers"),
            },
        };
        is_taken[buffers(first)].fill(true);
        assigned.insert(name.clone(), first);
        output.binding = Some(Binding::DrawBuffer(first));
    }
    Ok(assigned)
}

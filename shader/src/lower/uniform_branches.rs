//! Keeps lavapipe from compiling a shader again for the values of its uniforms.
//!
//! lavapipe looks for branches that uniforms alone decide, and for numbers that are stored straight from uniforms. It
//! then puts the uniforms' values into a copy of the shader and compiles that. Mesa 22.3 does so each time that the
//! constants are bound, and frees no copy, which is megabytes in every frame. So each such value is joined to a
//! condition that always holds, but comes from an input whose range the compiler does not know.

use super::origins::{Origin, origins};
use crate::ir::{Id, Input, Instruction, Place, Program};
use crate::{Builder, LinkKey, Stage, Value};

pub(super) fn lower(program: &mut Program, key: &LinkKey) {
    if !key.capabilities.specializes_on_uniforms {
        return;
    }
    let origins = origins(program);
    let is_uniform = |id: Id| origins[id.index()] == Origin::State;
    let is_watched = |instruction: &Instruction| match *instruction {
        Instruction::If(condition) => is_uniform(condition),
        Instruction::Store { place: Place::Element(..), value, .. } => is_uniform(value),
        Instruction::Store { place: Place::Output(output), value, .. } => output.ty().width == 1 && is_uniform(value),
        _ => false,
    };
    let watched = Vec::from_iter(program.instructions().iter().map(is_watched));
    if !watched.contains(&true) {
        return;
    }
    let mut watched = watched.into_iter();
    program.rewrite(|b, mut instruction| {
        if watched.next() == Some(true)
            && let Instruction::If(id) | Instruction::Store { value: id, .. } = &mut instruction
        {
            let value = b.value(*id);
            *id = always(b).select(value, b.zero(value.ty())).id();
        }
        Some(b.emit(instruction))
    });
}

/// True in every invocation, though a compiler cannot tell.
pub(super) fn always(b: &Builder) -> Value<'_> {
    match b.stage() {
        Stage::Vertex => b.load(Input::Corner).xy().dot([1.0, 1.0]).less(3.0),
        Stage::Fragment => b.load(Input::FragCoord).x().greater(-1.0),
    }
}

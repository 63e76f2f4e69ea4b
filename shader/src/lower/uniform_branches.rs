//! Keeps lavapipe from compiling a shader again for the values of its uniforms.
//!
//! lavapipe looks for branches that uniforms alone decide, and for numbers that are stored straight from uniforms. It
//! then puts the uniforms' values into a copy of the shader and compiles that. Mesa 22.3 does so each time that the
//! constants are bound, and frees no copy, which is megabytes in every frame. So each such value is joined to a
//! condition that always holds, but comes from an input whose range the compiler does not know.

use crate::ir::{Expr, Id, Input, Instruction, Place, Program};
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

/// True in every invocation.
fn always(b: &Builder) -> Value<'_> {
    match b.stage() {
        Stage::Vertex => b.load(Input::Corner).dot([1.0, 1.0]).less(3.0),
        Stage::Fragment => b.load(Input::FragCoord).x().greater(-1.0),
    }
}

/// The most changeable thing that a value is computed from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    Literal,
    State,
    /// An input or a texture.
    Invocation,
}

/// The origin of each instruction's value.
///
/// A local counts as state if anything but a literal reaches it, since a compiler may be able to tell its stores apart.
/// That leaves alone the loops with literal bounds, which the compiler can unroll only if it sees their conditions.
fn origins(program: &Program) -> Vec<Origin> {
    let mut values = vec![Origin::Literal; program.instructions().len()];
    let mut locals = vec![Origin::Literal; program.locals().len()];
    // In a loop, a store can reach a load that comes before it.
    loop {
        let locals_before = locals.clone();
        for (index, instruction) in program.instructions().iter().enumerate() {
            let mut origin = match instruction {
                Instruction::Value(_, Expr::Load(Place::State(_) | Place::Table(..))) => Origin::State,
                Instruction::Value(_, Expr::Load(Place::Local(local) | Place::Element(local, _))) => {
                    locals[local.index()]
                }
                Instruction::Value(_, Expr::Load(_) | Expr::Sample(_) | Expr::Fetch(..)) => Origin::Invocation,
                _ => Origin::Literal,
            };
            instruction.operands(|id| origin = origin.max(values[id.index()]));
            values[index] = origin;
            if let Instruction::Store { place: Place::Local(local) | Place::Element(local, _), .. } = instruction
                && origin != Origin::Literal
            {
                locals[local.index()] = Origin::State;
            }
        }
        if locals == locals_before {
            return values;
        }
    }
}

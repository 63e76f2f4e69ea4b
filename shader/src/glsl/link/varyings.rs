//! Matches the stages' varyings, and packs those that the fragment stage reads, float by float, into vec4 slots.

use super::{Binding, Global, Globals, Tolerance, VaryingPlace, refuse};
use crate::MAX_USER_VARYINGS;
use crate::glsl::limits::VARYING_FLOATS;
use crate::glsl::report::Log;
use crate::glsl::syntax::Interpolation;
use crate::glsl::tree::{Storage, Variable};
use crate::glsl::types::{Scalar, Type};

pub(super) fn assign(
    vertex: &mut Globals,
    fragment: &mut Globals,
    is_es: bool,
    tolerance: &mut Tolerance,
) -> Result<(), Log> {
    if vertex.is_empty() || fragment.is_empty() {
        [vertex, fragment].into_iter().for_each(assign_alone);
        return Ok(());
    }
    let mut inputs: Vec<_> = fragment.stored_as(Storage::Varying).filter(|global| global.active).collect();
    // A slot is interpolated one way, so the varyings of each way come together and start a slot of their own.
    inputs.sort_by_key(|input| input.variable.interpolation);
    let mut floats = 0u32;
    let mut interpolation = Interpolation::Smooth;
    for input in inputs.into_iter().filter(|input| input.variable.builtin.is_none()) {
        let name = &input.variable.name;
        // In GLSL ES a declaration is enough.
        let is_supplied = |output: &&mut Global| output.variable.usage.written || is_es;
        let Some(output) = vertex.named(name, Storage::Varying).filter(is_supplied) else {
            tolerance.tolerate(format_args!("the fragment stage reads `{name}`, which no vertex shader writes"))?;
            continue;
        };
        if input.variable.interpolation != interpolation {
            interpolation = input.variable.interpolation;
            floats = floats.next_multiple_of(4);
        }
        let in_halves = is_flat_integer(&input.variable)
            && is_flat_integer(&output.variable)
            && input.variable.ty == output.variable.ty;
        input.binding = Some(Binding::Varying(VaryingPlace { first: floats, in_halves }));
        output.binding = input.binding;
        floats += input.variable.ty.components().max(output.variable.ty.components()) << u32::from(in_halves);
        // The advertised limit leaves room for what lowering adds. A program that goes over it may still fit.
        if floats > 4 * MAX_USER_VARYINGS as u32 {
            refuse!("with `{name}`, the varyings pass the limit of {VARYING_FLOATS} floats");
        }
    }
    Ok(())
}

fn is_flat_integer(varying: &Variable) -> bool {
    let element = if let Type::Array(element, _) = &varying.ty { element } else { &varying.ty };
    varying.interpolation == Interpolation::Flat && element.scalar().is_some_and(Scalar::is_integer)
}

/// A stage with no partner keeps the varyings that fit, so that its program can be read on its own. In a draw their
/// values are unread or undefined, and lowering removes them.
fn assign_alone(stage: &mut Globals) {
    let mut floats = 0u32;
    for varying in stage.stored_as(Storage::Varying).filter(|global| global.active && global.variable.builtin.is_none())
    {
        let first = floats;
        floats = floats.saturating_add(varying.variable.ty.components());
        varying.binding = (floats <= 4 * MAX_USER_VARYINGS as u32)
            .then_some(Binding::Varying(VaryingPlace { first, in_halves: false }));
    }
}

//! Carries a fragment program's few parameters from the draw's record in flat varyings, so that draws that differ only
//! in them still merge.

use super::{loop_derivatives, varyings};
use crate::ir::{Input, Output, Program};
use crate::{LinkKey, StateVar, Varying};

/// More than this would cost more in interpolation than merging saves.
const MOST: usize = 4;

pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) {
    // FXC takes any varying to differ between fragments, and so would refuse such a loop if it ran up to a parameter.
    if !key.capabilities.compiler.derivatives_in_any_loop && loop_derivatives::has_derivative_in_loop(fragment) {
        return;
    }
    let mut parameters: Vec<StateVar> = fragment.state().into_iter().filter(|&var| key.merging.records(var)).collect();
    let room = usize::from(key.capabilities.max_varyings).saturating_sub(varyings::slots(vertex, fragment, key));
    let fit = |parameters: &[StateVar]| parameters.len() <= MOST.min(room);
    if !fit(&parameters) {
        parameters.retain(|var| !var.is_light_or_fog());
    }
    if !fit(&parameters) {
        return;
    }
    for (n, var) in (0..).zip(parameters) {
        vertex.append(|b| b.store(Output::Varying(Varying::Parameter(n)), b.load(var)));
        fragment.replace_loads(var, |b| b.load(Input::Varying(Varying::Parameter(n))));
    }
}

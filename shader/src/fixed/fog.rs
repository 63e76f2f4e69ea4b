//! The fog factor (section 3.10).

use crate::ir::Input;
use crate::{Builder, FogMode, StateVar, Value, Varying};

/// How much of a fragment's own colour is left, from 0 to 1.
pub(crate) fn fog_factor(b: &Builder, mode: FogMode) -> Value<'_> {
    let c = b.load(Input::Varying(Varying::Fog));
    let parameters = b.load(StateVar::FogParameters);
    let [density, start, end, scale] = [0, 1, 2, 3].map(|n| parameters.component(n));
    let factor = match mode {
        // Fog that ends where it starts divides by zero. Mesa then takes c - end, so that a program which sets both
        // to 0 in order to turn fog off sees none beyond a distance of 1.
        FogMode::Linear => (end - c) * start.equal(end).select(-1.0, scale),
        FogMode::Exp => (-(density * c)).exp(),
        FogMode::Exp2 => (-((density * c) * (density * c))).exp(),
    };
    factor.saturate()
}

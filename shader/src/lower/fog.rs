//! Fog (section 3.10), for fixed function and for the `ARB_fog_*` options alike.

use crate::ir::{Input, Program};
use crate::{FogMode, StateVar, Varying};

pub(super) fn lower(fragment: &mut Program, mode: Option<FogMode>, clamps_colors: bool) {
    let Some(mode) = mode else { return };
    fragment.update_colors(|b, color| {
        let c = b.load(Input::Varying(Varying::Fog));
        let parameters = b.load(StateVar::FogParameters);
        let [density, start, end, scale] = [0, 1, 2, 3].map(|n| parameters.component(n));
        let f = match mode {
            // Fog that ends where it starts divides by zero. Mesa then takes c - end, so that a program which sets both
            // to 0 in order to turn fog off sees none beyond a distance of 1.
            FogMode::Linear => (end - c) * start.equal(end).select(-1.0, scale),
            FogMode::Exp => (-(density * c)).exp(),
            FogMode::Exp2 => (-((density * c) * (density * c))).exp(),
        };
        let own = if clamps_colors { color.xyz().saturate() } else { color.xyz() };
        b.load(StateVar::FogColor).xyz().mix(own, f.saturate()).extend(color.w())
    });
}

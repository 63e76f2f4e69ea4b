//! Fog (section 3.10), for fixed function and for the `ARB_fog_*` options alike.

use crate::ir::{Input, Program};
use crate::{FogMode, StateVar, Varying};

pub(super) fn lower(fragment: &mut Program, mode: Option<FogMode>) {
    let Some(mode) = mode else { return };
    fragment.update_colors(|b, color| {
        let c = b.load(Input::Varying(Varying::Fog));
        let parameters = b.load(StateVar::FogParameters);
        let (density, end, scale) = (parameters.x(), parameters.z(), parameters.w());
        let f = match mode {
            FogMode::Linear => (end - c) * scale,
            FogMode::Exp => (-(density * c)).exp(),
            FogMode::Exp2 => (-((density * c) * (density * c))).exp(),
        };
        b.load(StateVar::FogColor).xyz().mix(color.xyz().saturate(), f.saturate()).extend(color.w())
    });
}

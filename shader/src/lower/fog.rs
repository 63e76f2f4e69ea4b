//! Fog (section 3.10), for fixed function and for the `ARB_fog_*` options alike.

use crate::fixed::fog_factor;
use crate::ir::Program;
use crate::{FogMode, StateVar};

pub(super) fn lower(fragment: &mut Program, mode: Option<FogMode>, clamps_colors: bool) {
    let Some(mode) = mode else { return };
    fragment.update_colors(|b, color| {
        let factor = fog_factor(b, mode);
        let own = if clamps_colors { color.xyz().saturate() } else { color.xyz() };
        b.load(StateVar::FogColor).xyz().mix(own, factor).extend(color.w())
    });
}

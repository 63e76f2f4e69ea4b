//! Reads a 1D texture as the middle of an N×1 one, since wgpu's own have no mipmaps and no layers.

use crate::SamplerTarget;
use crate::ir::{Lod, Lookup, Program};

pub(in crate::lower) fn lower(program: &mut Program) {
    program.replace_lookups(
        |lookup| lookup.target.axes() == 1,
        |b, lookup| {
            let st = lookup.position().extend(if lookup.is_fetch() { 0.0 } else { 0.5 });
            let (target, coordinates) = match lookup.target {
                SamplerTarget::D1Array => (SamplerTarget::D2Array, st.extend(lookup.coordinates.y())),
                _ => (SamplerTarget::D2, st),
            };
            let lod = match lookup.lod {
                Lod::Gradients(x, y) => Lod::Gradients(x.extend(0.0), y.extend(0.0)),
                other => other,
            };
            b.sample(Lookup { target, coordinates, lod, ..lookup })
        },
    );
}

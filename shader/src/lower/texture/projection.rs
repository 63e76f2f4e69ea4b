//! Divides the coordinates and the reference of a projective lookup. A layer is not divided.

use crate::ir::{Lookup, Program};

pub(in crate::lower) fn lower(program: &mut Program) {
    program.replace_lookups(
        |lookup| lookup.projector.is_some(),
        |b, lookup| {
            let scale = lookup.projector.map_or(b.literal(1.0), |projector| 1.0 / projector);
            b.sample(Lookup {
                projector: None,
                reference: lookup.reference.map(|reference| reference * scale),
                ..lookup.at(lookup.position() * scale)
            })
        },
    );
}

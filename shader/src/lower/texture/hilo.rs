//! Derives the third component of a `HILO` texel, after filtering.

use crate::ir::Program;
use crate::{Hilo, LinkKey};

pub(in crate::lower) fn lower(program: &mut Program, key: &LinkKey) {
    program.replace_lookups(
        |lookup| key.sampler(lookup.sampler).hilo.is_some(),
        |b, lookup| {
            let hilo = b.sample(lookup).xy();
            let is_signed = key.sampler(lookup.sampler).hilo == Some(Hilo::Signed);
            let z = if is_signed { (1.0 - hilo.dot(hilo)).max(0.0).sqrt() } else { b.literal(1.0) };
            hilo.extend(z).extend(1.0)
        },
    );
}

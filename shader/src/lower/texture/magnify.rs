//! Goes on magnifying up to a level of detail of ½, for the filters of which section 3.8.9 asks that.

use super::cube::Face;
use super::level;
use crate::SamplerId;
use crate::ir::{Lookup, Program};

pub(in crate::lower) fn lower(program: &mut Program, id: SamplerId) {
    program.replace_lookups(
        |lookup| lookup.sampler == id && !lookup.is_fetch(),
        |b, lookup| {
            let flat = Face::read_by(lookup).map_or(lookup, |face| face.flatten(lookup));
            // Far enough below 0 that the GPU agrees, however it approximates the level.
            let bias = level::lambda(flat).less_equal(0.5).select(-2.0, 0.0);
            b.sample(Lookup { lod: level::biased(lookup.lod, bias), ..lookup })
        },
    );
}

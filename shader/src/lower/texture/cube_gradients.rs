//! Turns the gradients of a cube map lookup into a level, as the back ends differ in what they make of them.

use super::level;
use crate::ir::{Binary, Lod, Lookup, Program};
use crate::{Builder, SamplerTarget, StateVar, Value};

pub(in crate::lower) fn lower(program: &mut Program) {
    program.replace_lookups(
        |lookup| lookup.target == SamplerTarget::Cube && matches!(lookup.lod, Lod::Gradients(..)),
        sample,
    );
}

fn sample<'b>(b: &'b Builder, lookup: Lookup<Value<'b>>) -> Value<'b> {
    let Lod::Gradients(x, y) = lookup.lod else { return b.sample(lookup) };
    let (r, size) = (lookup.coordinates, b.load(StateVar::SamplerSize(lookup.sampler)).x());
    let ma = r.abs().reduce(Binary::Max);
    let is_major = r.abs().equal(ma);
    let major = |v: Value<'b>| is_major.z().select(v.z(), is_major.y().select(v.y(), v.x()));
    // A face's coordinates are ½ (r / |ma| + 1), by section 3.8.6. The derivative along the major axis comes out as 0.
    let on_face = |d: Value<'b>| (d - r * (major(d) / major(r))) * (0.5 * size / ma);
    b.sample(Lookup { lod: Lod::Level(level::from_gradients(on_face(x), on_face(y))), ..lookup })
}

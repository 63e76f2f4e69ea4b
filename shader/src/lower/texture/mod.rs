//! Lowers GL's texture lookups to those of a GPU, and decides how each texture is bound.

pub(super) mod bias;
pub(super) mod border;
pub(super) mod depth_mode;
pub(super) mod filter;
mod level;
pub(super) mod one_dimensional;
pub(super) mod projection;
pub(super) mod rectangle;

use crate::ir::{Program, sorted_set};
use crate::{LinkKey, SamplerBinding};

/// Afterwards every lookup is 2D, 2D array, 3D or cube, and one that compares has an implicit level or level 0.
pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) -> Vec<SamplerBinding> {
    let (in_vertex, in_fragment) = (vertex.samplers(), fragment.samplers());
    for program in [&mut *vertex, fragment] {
        projection::lower(program);
        rectangle::lower(program);
        bias::lower(program, key);
        depth_mode::lower(program, key);
        border::lower(program, key);
    }

    let samplers = sorted_set(in_vertex.iter().chain(&in_fragment).copied());
    let binding = |(n, (id, target)): (u32, _)| SamplerBinding {
        id,
        target,
        kind: filter::kind([vertex, fragment], id, key.sampler(id)),
        vertex: in_vertex.contains(&(id, target)),
        fragment: in_fragment.contains(&(id, target)),
        texture_binding: 2 * n,
        sampler_binding: 2 * n + 1,
    };
    let bindings: Vec<_> = (0..).zip(samplers).map(binding).collect();

    for program in [vertex, fragment] {
        for binding in &bindings {
            filter::lower(program, binding.id, binding.kind, key.sampler(binding.id));
        }
        one_dimensional::lower(program);
    }
    bindings
}

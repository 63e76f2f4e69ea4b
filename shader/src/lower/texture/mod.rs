//! Lowers GL's texture lookups to those of a GPU, and decides how each texture is bound.

pub(super) mod bias;
pub(super) mod border;
mod border_texels;
pub(super) mod cube;
pub(super) mod depth_mode;
pub(super) mod filter;
pub(super) mod footprint;
mod level;
pub(super) mod magnify;
pub(super) mod one_dimensional;
pub(super) mod projection;
pub(super) mod rectangle;

use crate::ir::{Program, sorted_set};
use crate::{LinkKey, SamplerBinding, SamplerId, SamplerTarget};

/// Afterwards every lookup is 2D, 2D array, 3D or cube, and one that compares has an implicit level or level 0.
pub(super) fn lower(vertex: &mut Program, fragment: &mut Program, key: &LinkKey) -> Vec<SamplerBinding> {
    let [in_vertex, in_fragment] = [&*vertex, &*fragment].map(|program| {
        let named = program.samplers();
        let bordered = named.iter().filter(|(id, _)| key.sampler(*id).border_texels.is_some());
        let tables: Vec<_> = bordered.map(|(id, _)| (id.border(), SamplerTarget::D2)).collect();
        [named, tables].concat()
    });
    for program in [&mut *vertex, fragment] {
        projection::lower(program);
        rectangle::lower(program);
        bias::lower(program, key);
        depth_mode::lower(program, key);
        border::lower(program, key);
        cube::lower(program, key);
    }

    let samplers = sorted_set(in_vertex.iter().chain(&in_fragment).copied());
    let binding = |(n, (id, target)): (u32, _)| SamplerBinding {
        id,
        target,
        kind: filter::kind([vertex, fragment], id, key.sampler(id)),
        multisampled: key.multisampled_destination && matches!(id, SamplerId::Destination(_)),
        vertex: in_vertex.contains(&(id, target)),
        fragment: in_fragment.contains(&(id, target)),
        texture_binding: 2 * n,
        sampler_binding: 2 * n + 1,
    };
    let bindings: Vec<_> = (0..).zip(samplers).map(binding).collect();

    for program in [vertex, &mut *fragment] {
        for binding in &bindings {
            filter::lower(program, binding.id, binding.kind, key.sampler(binding.id));
        }
        one_dimensional::lower(program);
    }
    footprint::lower(fragment, key);
    bindings
}

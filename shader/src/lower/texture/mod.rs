//! Lowers GL's texture lookups to those of a GPU, and decides how each texture is bound.

pub(super) mod anisotropy;
pub(super) mod bias;
pub(super) mod border;
mod border_texels;
pub(super) mod cube;
pub(super) mod depth_mode;
mod fetch;
pub(super) mod filter;
mod hilo;
mod layer;
pub(super) mod level;
pub(super) mod magnify;
mod offset;
pub(super) mod one_dimensional;
pub(super) mod projection;
pub(super) mod rectangle;
mod swizzle;

use crate::ir::{Expr, Program, sorted_set};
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
        swizzle::lower(program, key);
        hilo::lower(program, key);
        depth_mode::lower(program, key);
        fetch::lower(program);
        offset::lower(program, key);
        border::lower(program, key);
        cube::lower(program, key);
    }

    let samplers = sorted_set(in_vertex.iter().chain(&in_fragment).copied());
    let binding = |(n, (id, target)): (u32, _)| SamplerBinding {
        id,
        target: layer::bound_target(id, target, key),
        kind: filter::kind([vertex, fragment], id, key.sampler(id)),
        multisampled: key.multisampled_destination && matches!(id, SamplerId::Destination(_)),
        vertex: in_vertex.contains(&(id, target)),
        fragment: in_fragment.contains(&(id, target)),
        texture_binding: 2 * n,
        sampler_binding: 2 * n + 1,
        has_sampler: is_sampled(vertex, id) || is_sampled(fragment, id),
        spill_layer: None,
    };
    let mut bindings: Vec<_> = (0..).zip(samplers).map(binding).collect();
    spill(&mut bindings, key);

    for program in [vertex, &mut *fragment] {
        for binding in &bindings {
            filter::lower(program, binding.id, binding.kind, key.sampler(binding.id));
        }
        layer::lower(program, key);
        one_dimensional::lower(program);
    }
    anisotropy::lower(fragment, key);
    bindings
}

fn is_sampled(program: &Program, id: SamplerId) -> bool {
    program.exprs().any(|expr| matches!(expr, Expr::Sample(lookup) if lookup.sampler == id))
}

/// A program may use as many textures as wgpu promises, which leaves none for a stipple, a bitmap, a logic op or border
/// texels. Storage textures have a limit of their own, so those images then share one of them.
fn spill(bindings: &mut [SamplerBinding], key: &LinkKey) {
    let in_vertex = bindings.iter().filter(|binding| binding.vertex).count();
    let in_fragment = bindings.iter().filter(|binding| binding.fragment).count();
    if key.capabilities.max_textures.is_none_or(|most| in_vertex.max(in_fragment) <= most.into()) {
        return;
    }
    for (binding, layer) in bindings.iter_mut().filter(|binding| !binding.has_sampler).zip(0..) {
        binding.spill_layer = Some(layer);
    }
}

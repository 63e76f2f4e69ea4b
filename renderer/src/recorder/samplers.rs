//! From a shader's samplers to a bind group.
//!
//! Samplers are in a group apart from the textures, because on DX12 wgpu gives each bind group that has a sampler a
//! buffer of its own, which takes 64 KiB. A program has thousands of combinations of textures, and few of samplers.

use std::collections::hash_map::Entry;
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;

use afterglow_shader::{SampleKind, SamplerBinding};
use lru::LruCache;
use rustc_hash::FxHashMap;

use crate::gpu::{Gpu, Handle};
use crate::{Error, Filter, Sampler};

const MOST_GROUPS: NonZeroUsize = NonZeroUsize::new(512).unwrap();
/// Vulkan promises only 4,000 samplers at a time, and DX12 2,048.
const MOST_SAMPLERS: usize = 512;

/// What a group takes on DX12.
const GROUP_BYTES: u64 = 64 << 10;
/// A sampler takes next to no memory. But batches keep theirs alive after the cache has dropped them, so each counts as
/// enough to keep the batches that are under way within DX12's limit.
const SAMPLER_BYTES: u64 = 256 << 10;

/// Each of a shader's bindings, and how it samples.
pub(super) type SamplerKey = (SamplerBinding, Sampler);

pub(super) struct SamplerGroups {
    groups: LruCache<Vec<SamplerKey>, Option<Handle<wgpu::BindGroup>>>,
    samplers: FxHashMap<(Sampler, SampleKind), Handle<wgpu::Sampler>>,
}

impl Default for SamplerGroups {
    fn default() -> Self {
        Self { groups: LruCache::sparse(MOST_GROUPS), samplers: FxHashMap::default() }
    }
}

impl SamplerGroups {
    /// Finds or makes the group for `key`, whose layout is `layout`.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        key: &[SamplerKey],
    ) -> Option<Handle<wgpu::BindGroup>> {
        // Most changes of texture leave the samplers as they are, and comparing is quicker than hashing.
        if let Some((last_key, last_group)) = self.groups.peek_mru()
            && last_key == key
        {
            return last_group.clone();
        }
        if self.samplers.len() >= MOST_SAMPLERS {
            // A bind group keeps its samplers alive, so they go together.
            self.samplers.clear();
            self.groups.clear();
        }
        let create = || {
            let mut samplers = Vec::new();
            for &(binding, sampler) in key {
                samplers.push(match self.samplers.entry((sampler, binding.kind)) {
                    Entry::Occupied(known) => known.get().clone(),
                    Entry::Vacant(new) => new.insert(create_sampler(gpu, sampler, binding.kind)?).clone(),
                });
            }
            let entries = Vec::from_iter(key.iter().zip(&samplers).map(|((binding, _), sampler)| {
                let resource = wgpu::BindingResource::Sampler(sampler);
                wgpu::BindGroupEntry { binding: binding.sampler_binding, resource }
            }));
            gpu.made_bytes.fetch_add(GROUP_BYTES, Relaxed);
            Ok(gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries }))
        };
        self.groups.get_or_insert_ref(key, || gpu.make(create).ok()).clone()
    }

    #[cfg(test)]
    pub fn len(&self) -> usize {
        self.groups.len()
    }
}

fn create_sampler(gpu: &Gpu, sampler: Sampler, kind: SampleKind) -> Result<Handle<wgpu::Sampler>, Error> {
    let nearest =
        Sampler { mag: Filter::Nearest, min: Filter::Nearest, mip: Filter::Nearest, ..sampler.reaching_whole_levels() };
    let sampler = if kind == SampleKind::Nearest { nearest } else { sampler };
    gpu.made_bytes.fetch_add(SAMPLER_BYTES, Relaxed);
    gpu.make(|| Ok(sampler.create(&gpu.device, kind == SampleKind::Comparison)))
}

//! From the textures that are set to a bind group.

use std::collections::hash_map::Entry;
use std::num::NonZeroUsize;

use afterglow_shader::{Interface, SampleKind, SamplerBinding, SamplerId};
use lru::LruCache;
use rustc_hash::FxHashMap;

use super::{Purpose, Recorder};
use crate::gpu::{Gpu, Handle};
use crate::resource::{TextureId, View};
use crate::{
    Aspect, ColorAttachment, Dimension, Error, Filter, Format, Rect, Sampler, Shader, Texture, TextureBinding,
    TextureDescription,
};

const BIND_GROUPS: NonZeroUsize = NonZeroUsize::new(8192).unwrap();
/// Vulkan promises only 4,000 samplers at a time, and DX12 2,048.
const SAMPLERS: usize = 512;

/// A [`TextureBinding`] that keeps its texture.
#[derive(Clone)]
struct Bound {
    texture: Texture,
    lookup: Lookup,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lookup {
    base_level: u32,
    levels: u32,
    sampler: Sampler,
}

impl Lookup {
    const PLAIN: Self = Self { base_level: 0, levels: 1, sampler: Sampler::NEAREST };

    #[inline]
    fn of(&TextureBinding { base_level, levels, sampler, .. }: &TextureBinding<'_>) -> Self {
        Self { base_level, levels, sampler }
    }

    fn levels(&self) -> std::ops::Range<u32> {
        self.base_level..self.base_level + self.levels
    }
}

type BindingKey = (SamplerBinding, TextureId, Lookup);

pub(super) struct Textures {
    wanted: Vec<Option<Bound>>,
    /// The bind group in hand: its key, and the textures that it reads.
    key: Vec<BindingKey>,
    bound: Vec<Texture>,
    groups: LruCache<Vec<BindingKey>, Option<Handle<wgpu::BindGroup>>>,
    samplers: FxHashMap<(Sampler, SampleKind), Handle<wgpu::Sampler>>,
    /// What is read where no texture is given.
    placeholders: FxHashMap<(Dimension, Format), Texture>,
}

impl Default for Textures {
    fn default() -> Self {
        Self {
            wanted: Vec::new(),
            key: Vec::new(),
            bound: Vec::new(),
            groups: LruCache::sparse(BIND_GROUPS),
            samplers: FxHashMap::default(),
            placeholders: FxHashMap::default(),
        }
    }
}

impl Textures {
    /// Returns whether anything changed.
    #[inline]
    pub fn set(&mut self, bindings: &[Option<TextureBinding<'_>>]) -> bool {
        let mut changed = self.wanted.len() != bindings.len();
        self.wanted.resize(bindings.len(), None);
        for (old, new) in self.wanted.iter_mut().zip(bindings) {
            if old.as_ref().map(|old| (&old.texture, old.lookup))
                != new.as_ref().map(|new| (new.texture, Lookup::of(new)))
            {
                *old = new.as_ref().map(|new| Bound { texture: new.texture.clone(), lookup: Lookup::of(new) });
                changed = true;
            }
        }
        changed
    }

    /// The texture that is set for the shader's sampler of this index.
    pub fn wanted(&self, index: usize) -> Option<&Texture> {
        Some(&self.wanted.get(index)?.as_ref()?.texture)
    }

    /// The textures that the last bind group reads.
    pub fn drain_bound(&mut self) -> impl Iterator<Item = Texture> {
        self.bound.drain(..)
    }

    fn group(&mut self, gpu: &Gpu, shader: &Shader) -> Option<Handle<wgpu::BindGroup>> {
        if self.samplers.len() >= SAMPLERS {
            // A bind group keeps its samplers alive, so they go together.
            self.samplers.clear();
            self.groups.clear();
        }
        let layout = shader.texture_layout()?;
        let create = || {
            let slots = self.key.iter().zip(&self.bound).map(|(&(binding, _, lookup), texture)| {
                let Lookup { base_level, levels, sampler } = lookup;
                let sampler = match self.samplers.entry((sampler, binding.kind)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(gpu.make(|| Ok(create_sampler(&gpu.device, sampler, binding.kind)))?)
                    }
                };
                Ok((binding, texture.view(View::Sampled { base_level, levels }), sampler.clone()))
            });
            let slots = slots.collect::<Result<Vec<_>, Error>>()?;
            let mut entries = Vec::new();
            for (binding, view, sampler) in &slots {
                let number =
                    if binding.spill_layer.is_some() { Interface::SPILL_BINDING } else { binding.texture_binding };
                entries
                    .push(wgpu::BindGroupEntry { binding: number, resource: wgpu::BindingResource::TextureView(view) });
                if binding.has_sampler {
                    let resource = wgpu::BindingResource::Sampler(sampler);
                    entries.push(wgpu::BindGroupEntry { binding: binding.sampler_binding, resource });
                }
            }
            Ok(gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries }))
        };
        self.groups.get_or_insert_ref(self.key.as_slice(), || gpu.make(create).ok()).clone()
    }
}

fn create_sampler(device: &wgpu::Device, sampler: Sampler, kind: SampleKind) -> wgpu::Sampler {
    let nearest =
        Sampler { mag: Filter::Nearest, min: Filter::Nearest, mip: Filter::Nearest, ..sampler.reaching_whole_levels() };
    if kind == SampleKind::Nearest { nearest } else { sampler }.create(device, kind == SampleKind::Comparison)
}

impl Bound {
    /// Whether wgpu lets `binding` read it.
    fn suits(&self, binding: &SamplerBinding) -> bool {
        let &TextureDescription { dimension, format, levels, samples, .. } = self.texture.description();
        let holds = match binding.kind {
            SampleKind::Filtering => format.has(Aspect::Color),
            SampleKind::Comparison => format.has(Aspect::Depth),
            SampleKind::Nearest => format != Format::Stencil8,
        };
        let has_levels = self.lookup.levels > 0 && self.lookup.levels <= levels.saturating_sub(self.lookup.base_level);
        holds && has_levels && samples == 1 && dimension == binding.target.dimension().into()
    }
}

impl Recorder {
    /// The bind group for a shader's samplers.
    pub(super) fn bind_textures(&mut self, shader: &Shader) -> Option<Handle<wgpu::BindGroup>> {
        self.textures.key.clear();
        self.textures.bound.clear();
        for (index, binding) in shader.interface().samplers.iter().enumerate() {
            let wanted = self.textures.wanted.get(index).and_then(Option::as_ref).filter(|bound| bound.suits(binding));
            let Bound { texture, mut lookup } = match (binding.id, wanted.cloned()) {
                // All the spilled images are in one texture, which the first of them binds.
                _ if binding.spill_layer == Some(0) => {
                    Bound { texture: self.spill_texture(shader)?, lookup: Lookup::PLAIN }
                }
                _ if binding.spill_layer.is_some() => continue,
                (SamplerId::Destination(slot), _) => Bound { texture: self.destination(slot)?, lookup: Lookup::PLAIN },
                (_, Some(bound)) if self.is_attached(&bound) => self.snapshot(index, bound)?,
                (_, Some(bound)) => bound,
                (_, None) => Bound { texture: self.placeholder(binding)?, lookup: Lookup::PLAIN },
            };
            if binding.vertex && self.device.features().unbounded_anisotropy {
                // The filter would take the coordinates of unrelated vertices for the corners of a footprint.
                lookup.sampler.anisotropy = 1;
            }
            self.textures.key.push((*binding, texture.id(), lookup));
            self.textures.bound.push(texture);
        }
        self.textures.group(&self.device.gpu, shader)
    }

    /// Brings the copies that the shader reads up to date within `area`.
    pub(super) fn update_copies(&mut self, area: Rect) {
        let Some(shader) = self.shader.clone() else { return };
        self.spill(&shader, area);
        for slot in shader.destinations() {
            let attachment = self.target.colors[usize::from(slot)].clone();
            if let Some((attachment, copy)) = attachment.zip(self.destination(slot)) {
                self.copy_unflushed(&attachment.image, area, &copy.image(0, 0), [area.x, area.y]);
            }
        }
    }

    fn destination(&mut self, slot: u8) -> Option<Texture> {
        let attachment = self.target.colors[usize::from(slot)].as_ref();
        // The shader reads the colours as the GPU's blender would: decoded only if draws encode them.
        let format = attachment.map_or(Format::Rgba8, ColorAttachment::view_format);
        Some(self.scratch.flat(Purpose::Destination(slot), format, self.target.size, self.target.samples())?.texture)
    }

    fn is_attached(&self, Bound { texture, lookup }: &Bound) -> bool {
        self.target.images().any(|image| image.texture == *texture && lookup.levels().contains(&image.level))
    }

    /// wgpu cannot sample a level that is attached, so draws read it as it was when they bound it.
    fn snapshot(&mut self, index: usize, Bound { texture, lookup }: Bound) -> Option<Bound> {
        let copy = self.scratch.texture(Purpose::Snapshot(index as u8), texture.description())?;
        for level in lookup.levels() {
            for layer in 0..texture.description().layers_at(level) {
                let image = texture.image(level, layer);
                self.copy_unflushed(&image, image.rect(), &copy.image(level, layer), [0, 0]);
            }
        }
        Some(Bound { texture: copy, lookup })
    }

    /// A texture that reads (0, 0, 0, 1): a red one, full of zeros.
    fn placeholder(&mut self, binding: &SamplerBinding) -> Option<Texture> {
        let dimension = binding.target.dimension().into();
        let format = if binding.kind == SampleKind::Comparison { Format::Depth16 } else { Format::R8 };
        if let Some(texture) = self.textures.placeholders.get(&(dimension, format)) {
            return Some(texture.clone());
        }
        let layers = if dimension == Dimension::Cube { 6 } else { 1 };
        let description = TextureDescription { dimension, layers, ..TextureDescription::flat(format, [1, 1]) };
        let texture = self.device.create_texture(&description);
        let texture = texture.map_err(|error| self.device.gpu.note_dropped_work(error)).ok()?;
        self.textures.placeholders.insert((dimension, format), texture.clone());
        Some(texture)
    }
}

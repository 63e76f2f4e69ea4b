//! From the textures that are set to bind groups.

use std::num::NonZeroUsize;
use std::ops::Range;

use afterglow_shader::{Interface, SampleKind, SamplerBinding, SamplerId};
use lru::LruCache;
use rustc_hash::FxHashMap;

use super::samplers::{SamplerGroups, SamplerKey};
use super::{Purpose, Recorder};
use crate::gpu::{Gpu, Handle};
use crate::resource::{TextureId, View, WeakTexture};
use crate::{Aspect, Dimension, Format, Light, Sampler, Shader, Texture, TextureBinding, TextureDescription};

const MOST_GROUPS: NonZeroUsize = NonZeroUsize::new(8192).unwrap();
/// The fewest groups that are made between two sweeps for those of deleted textures.
const LEAST_BETWEEN_SWEEPS: usize = 64;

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
    light: Light,
}

impl Lookup {
    const PLAIN: Self = Self { base_level: 0, levels: 1, sampler: Sampler::NEAREST, light: Light::Linear };

    #[inline]
    fn of(&TextureBinding { base_level, levels, sampler, light, .. }: &TextureBinding<'_>) -> Self {
        Self { base_level, levels, sampler, light }
    }

    fn view(&self, dimension: Dimension) -> View {
        View::Sampled { dimension, base_level: self.base_level, levels: self.levels, light: self.light }
    }

    fn levels(&self) -> Range<u32> {
        self.base_level..self.base_level + self.levels
    }
}

/// One of a shader's bindings, and the view of a texture that it reads.
type TextureKey = (SamplerBinding, TextureId, View);

struct TextureGroup {
    /// `None` if the device refused it.
    group: Option<Handle<wgpu::BindGroup>>,
    textures: Vec<WeakTexture>,
}

/// What a draw binds for its shader's lookups.
pub(super) struct Groups {
    pub textures: Handle<wgpu::BindGroup>,
    /// `None` if the shader only fetches texels.
    pub samplers: Option<Handle<wgpu::BindGroup>>,
}

pub(super) struct Textures {
    wanted: Vec<Option<Bound>>,
    /// The bind groups in hand: their keys, and the textures that they read.
    key: Vec<TextureKey>,
    sampler_key: Vec<SamplerKey>,
    bound: Vec<Texture>,
    groups: LruCache<Vec<TextureKey>, TextureGroup>,
    /// How many more groups are made before the next sweep.
    until_sweep: usize,
    samplers: SamplerGroups,
    /// What is read where no texture is given.
    placeholders: FxHashMap<(Dimension, Format), Texture>,
}

impl Default for Textures {
    fn default() -> Self {
        Self {
            wanted: Vec::new(),
            key: Vec::new(),
            sampler_key: Vec::new(),
            bound: Vec::new(),
            groups: LruCache::sparse(MOST_GROUPS),
            until_sweep: LEAST_BETWEEN_SWEEPS,
            samplers: SamplerGroups::default(),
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

    fn groups(&mut self, gpu: &Gpu, shader: &Shader) -> Option<Groups> {
        let code = shader.code()?;
        let textures = self.texture_group(gpu, &code.textures)?;
        let samplers = match &code.samplers {
            Some(layout) => Some(self.samplers.get(gpu, layout, &self.sampler_key)?),
            None => None,
        };
        Some(Groups { textures, samplers })
    }

    fn texture_group(&mut self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Option<Handle<wgpu::BindGroup>> {
        if let Some(known) = self.groups.get(self.key.as_slice()) {
            return known.group.clone();
        }
        self.until_sweep -= 1;
        if self.until_sweep == 0 {
            self.sweep();
        }
        let group = gpu.make(|| Ok(self.create_group(gpu, layout))).ok();
        let textures = self.bound.iter().map(Texture::downgrade).collect();
        self.groups.put(self.key.clone(), TextureGroup { group: group.clone(), textures });
        group
    }

    fn create_group(&self, gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let views = Vec::from_iter(self.key.iter().zip(&self.bound).map(|(&(_, _, view), texture)| texture.view(view)));
        let entries = Vec::from_iter(self.key.iter().zip(&views).map(|((binding, ..), view)| {
            let resource = wgpu::BindingResource::TextureView(view);
            let number = if binding.spill_layer.is_some() { Interface::SPILL_BINDING } else { binding.texture_binding };
            wgpu::BindGroupEntry { binding: number, resource }
        }));
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// Drops the groups of deleted textures, which no draw can ask for again. The next sweep comes after as many new
    /// groups as this one leaves, so sweeping costs each new group a constant time.
    fn sweep(&mut self) {
        self.groups.retain(|_, group| group.textures.iter().all(WeakTexture::is_alive));
        self.until_sweep = self.groups.len().max(LEAST_BETWEEN_SWEEPS);
    }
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
        let wanted = Dimension::from(binding.target.dimension());
        let has_dimension = dimension == wanted || (dimension == Dimension::Cube && wanted == Dimension::D2Array);
        holds && has_levels && samples == 1 && has_dimension
    }
}

impl Recorder {
    /// The bind groups for a shader's lookups.
    pub(super) fn bind_textures(&mut self, shader: &Shader) -> Option<Groups> {
        self.textures.key.clear();
        self.textures.sampler_key.clear();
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
                (_, Some(Bound { texture, lookup })) => Bound { texture: self.latest_version(texture), lookup },
                (_, None) => Bound { texture: self.placeholder(binding)?, lookup: Lookup::PLAIN },
            };
            if binding.vertex && self.device.features().unbounded_anisotropy {
                // The filter would take the coordinates of unrelated vertices for the corners of a footprint.
                lookup.sampler.anisotropy = 1;
            }
            let dimension = match texture.description().dimension {
                Dimension::Cube => binding.target.dimension().into(),
                own => own,
            };
            self.textures.key.push((*binding, texture.id(), lookup.view(dimension)));
            if binding.has_sampler {
                self.textures.sampler_key.push((*binding, lookup.sampler));
            }
            self.textures.bound.push(texture);
        }
        self.textures.groups(&self.device.gpu, shader)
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

#[cfg(test)]
mod tests {
    use afterglow_shader::fixed::{self, FragmentKey, TexEnv, TexEnvFormat, UnitKey};
    use afterglow_shader::{LinkKey, SamplerTarget, link};

    use super::*;
    use crate::{Adapter, Device, DeviceOptions};

    /// Binds 1,000 new textures in turn, and keeps the first `kept` of them.
    fn bind_many(kept: usize) -> Recorder {
        let options = DeviceOptions { baseline: true, strict: true, ..DeviceOptions::default() };
        let device = Device::open(Adapter::noop().unwrap(), options).unwrap();
        let mut fragment = FragmentKey::default();
        let env = TexEnv::Replace(TexEnvFormat::ColorAlpha);
        fragment.units[0] = Some(UnitKey { target: SamplerTarget::D2, shadow: false, env });
        let mut key = LinkKey::default();
        key.targets[0] = Some(Default::default());
        let linked = link(&fixed::vertex(&Default::default()), &fixed::fragment(&fragment), &key).unwrap();
        let shader = device.create_shader(linked);
        let mut recorder = Recorder::new(device.clone());
        let mut textures = Vec::new();
        for _ in 0..1000 {
            let texture = device.create_texture(&TextureDescription::flat(Format::Rgba8, [1, 1])).unwrap();
            recorder.set_textures(&[Some(TextureBinding::new(&texture, Sampler::NEAREST))]);
            recorder.bind_textures(&shader).unwrap();
            textures.push(texture);
            textures.truncate(kept);
        }
        recorder
    }

    #[test]
    fn textures_that_are_sampled_alike_share_one_group_of_samplers() {
        let recorder = bind_many(1000);
        assert_eq!(recorder.textures.groups.len(), 1000);
        assert_eq!(recorder.textures.samplers.len(), 1);
    }

    #[test]
    fn the_groups_of_deleted_textures_are_dropped() {
        let groups = bind_many(10).textures.groups.len();
        assert!((10..=10 + LEAST_BETWEEN_SWEEPS).contains(&groups), "{groups}");
    }
}

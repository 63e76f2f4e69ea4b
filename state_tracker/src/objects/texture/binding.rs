//! What each texture unit has bound (section 3.8.12).

use std::sync::Arc;

use afterglow_renderer::Recorder;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::{
    CompleteTexture, ImageShape, Palette, SamplerObject, TARGETS, TextureObject, TextureParameters, TextureTarget,
};
use crate::base::limits::TEXTURE_IMAGE_UNITS;
use crate::base::{Enumerant, Names, Result, SamplingOverrides};
use crate::state::{Capability, Dirty, Enables};

/// The named textures of a share group.
pub(crate) type SharedTextures = Mutex<Names<Arc<TextureObject>>>;

/// A context's texture bindings, and the textures that it shares with no other.
#[derive(Debug)]
pub(crate) struct Textures {
    /// For each unit, a binding for each target.
    units: Box<[[Binding; TARGETS.len()]; TEXTURE_IMAGE_UNITS]>,
    /// The sampler object that each unit has bound.
    samplers: [Option<Arc<SamplerObject>>; TEXTURE_IMAGE_UNITS],
    /// The textures named 0.
    defaults: [Arc<TextureObject>; TARGETS.len()],
    /// The proxy images that could be defined, by target and level.
    pub proxies: FxHashMap<(TextureTarget, u32), ImageShape>,
    /// The proxy palettes that could be defined.
    pub proxy_palettes: FxHashMap<TextureTarget, Arc<Palette>>,
    /// The palette of `EXT_shared_texture_palette`, once it has been defined.
    pub shared_palette: Option<Arc<Palette>>,
    /// What stands in for a palette that has not.
    pub initial_palette: Arc<Palette>,
    overrides: SamplingOverrides,
}

#[derive(Debug)]
struct Binding {
    texture: Arc<TextureObject>,
    /// The generation of the texture that `complete` was taken from.
    generation: Option<u64>,
    complete: Option<Arc<CompleteTexture>>,
}

impl Binding {
    fn new(texture: Arc<TextureObject>) -> Self {
        Self { texture, generation: None, complete: None }
    }

    #[inline]
    fn is_stale(&self) -> bool {
        self.generation != Some(self.texture.generation())
    }
}

impl Textures {
    pub fn new(overrides: SamplingOverrides) -> Self {
        let defaults = TARGETS.map(|target| TextureObject::new(0, target));
        let units = Box::new(std::array::from_fn(|_| defaults.clone().map(Binding::new)));
        Self {
            units,
            samplers: std::array::from_fn(|_| None),
            defaults,
            proxies: FxHashMap::default(),
            proxy_palettes: FxHashMap::default(),
            shared_palette: None,
            initial_palette: Arc::default(),
            overrides,
        }
    }

    pub fn bound(&self, unit: usize, target: TextureTarget) -> &Arc<TextureObject> {
        &self.units[unit][target as usize].texture
    }

    /// What a draw takes from a unit's texture, or `None` if that is incomplete. It may move the texture's images,
    /// so it comes before the framebuffer's attachments are looked up.
    #[inline]
    pub fn complete(
        &mut self,
        unit: usize,
        target: TextureTarget,
        enables: &Enables,
        recorder: &mut Recorder,
    ) -> Result<Option<Arc<CompleteTexture>>> {
        let complete = self.complete_as_it_is(unit, target, recorder)?;
        if !complete.as_ref().is_some_and(|complete| complete.is_paletted()) {
            return Ok(complete);
        }
        self.apply_palette(self.bound(unit, target), enables, recorder)?;
        self.complete_as_it_is(unit, target, recorder)
    }

    /// Gives a texture's paletted images the colours of the palette that is in force for it.
    #[cold]
    pub fn apply_palette(&self, texture: &TextureObject, enables: &Enables, recorder: &mut Recorder) -> Result {
        texture.edit(|contents| {
            let is_shared = enables.has(Capability::SharedTexturePalette);
            let palette = if is_shared { self.shared_palette.clone() } else { contents.palette.clone() };
            contents.apply_palette(recorder, palette.as_ref().unwrap_or(&self.initial_palette))
        })
    }

    #[inline]
    fn complete_as_it_is(
        &mut self,
        unit: usize,
        target: TextureTarget,
        recorder: &mut Recorder,
    ) -> Result<Option<Arc<CompleteTexture>>> {
        let binding = &mut self.units[unit][target as usize];
        if binding.is_stale() {
            let (generation, complete) =
                binding.texture.complete(self.samplers[unit].as_deref(), self.overrides, recorder)?;
            binding.generation = Some(generation);
            binding.complete = complete;
        }
        Ok(binding.complete.clone())
    }

    pub fn sampler(&self, unit: usize) -> Option<&Arc<SamplerObject>> {
        self.samplers[unit].as_ref()
    }

    /// The units that have `sampler` bound.
    pub fn units_with(&self, sampler: &Arc<SamplerObject>) -> Vec<usize> {
        let has_it = |&unit: &usize| self.sampler(unit).is_some_and(|bound| Arc::ptr_eq(bound, sampler));
        (0..TEXTURE_IMAGE_UNITS).filter(has_it).collect()
    }

    /// Binds a sampler, or binds it again to take up a change to its parameters.
    pub fn bind_sampler(&mut self, unit: usize, sampler: Option<Arc<SamplerObject>>) -> Dirty {
        if sampler.is_none() && self.samplers[unit].is_none() {
            return Dirty::empty();
        }
        self.samplers[unit] = sampler;
        self.units[unit].iter_mut().for_each(|binding| binding.generation = None);
        Dirty::TEXTURES
    }

    /// Puts the default textures in the place of those that `unwanted` picks.
    pub fn unbind(&mut self, unwanted: impl Fn(&Arc<TextureObject>) -> bool) {
        for unit in self.units.iter_mut() {
            for (binding, default) in unit.iter_mut().zip(&self.defaults) {
                if unwanted(&binding.texture) {
                    *binding = Binding::new(default.clone());
                }
            }
        }
    }

    /// Binds the texture that has `name` among `shared`, which is made if this is its first binding.
    #[inline]
    pub fn bind(&mut self, unit: usize, target: TextureTarget, name: u32, shared: &SharedTextures) -> Result<Dirty> {
        let binding = &mut self.units[unit][target as usize];
        if binding.texture.name() == name && !binding.texture.is_deleted() {
            // Binding again is how a program picks up another context's changes.
            let is_paletted = binding.complete.as_ref().is_some_and(|complete| complete.is_paletted());
            let has_changed = binding.generation.is_some() && binding.is_stale() || is_paletted;
            return Ok(if has_changed { Dirty::TEXTURES } else { Dirty::empty() });
        }
        let texture = match name {
            0 => self.defaults[target as usize].clone(),
            _ => shared.lock().get_or_create(name, || TextureObject::new(name, target)).clone(),
        };
        if texture.target() != target {
            return Err(invalid_operation!("texture {name} is a {}, not a {}", texture.target().name(), target.name()));
        }
        *binding = Binding::new(texture);
        Ok(Dirty::TEXTURES)
    }

    pub fn save(&self) -> SavedTextures {
        let mut named = Vec::new();
        for (unit, bindings) in self.units.iter().enumerate() {
            for Binding { texture, .. } in bindings {
                if texture.name() != 0 {
                    named.push(SavedBinding { unit, texture: texture.clone(), parameters: texture.lock().parameters });
                }
            }
        }
        SavedTextures { defaults: self.defaults.each_ref().map(|texture| texture.lock().parameters), named }
    }

    /// A texture that has been deleted since it was saved stays deleted, and the default takes its place.
    pub fn restore(&mut self, saved: SavedTextures) -> Dirty {
        for (texture, parameters) in self.defaults.iter().zip(saved.defaults) {
            texture.edit(|texture| texture.parameters = parameters);
        }
        self.unbind(|texture| texture.name() != 0);
        for SavedBinding { unit, texture, parameters } in saved.named {
            if !texture.is_deleted() {
                texture.edit(|texture| texture.parameters = parameters);
                let target = texture.target();
                self.units[unit][target as usize] = Binding::new(texture);
            }
        }
        Dirty::TEXTURES
    }
}

/// The textures' part of `GL_TEXTURE_BIT`: the bindings, and the parameters of what is bound.
#[derive(Debug)]
pub(crate) struct SavedTextures {
    defaults: [TextureParameters; TARGETS.len()],
    /// The bindings that are not of a default texture.
    named: Vec<SavedBinding>,
}

#[derive(Debug)]
struct SavedBinding {
    unit: usize,
    texture: Arc<TextureObject>,
    parameters: TextureParameters,
}

//! Texture names, and what each unit has bound (section 3.8.12).

use std::sync::Arc;

use afterglow_renderer::Recorder;
use rustc_hash::FxHashMap;

use super::object::{Contents, TextureObject};
use super::parameters::Parameters;
use super::sampled::{Sampled, SamplingOverrides};
use super::shape::Shape;
use super::target::{TARGETS, TextureTarget};
use crate::limits::TEXTURE_IMAGE_UNITS;
use crate::pixel::PixelTransfer;
use crate::state::{Dirty, saturate};
use crate::{Context, Enumerant, Result, command};

/// A context's texture bindings, and the textures that it shares with no other.
#[derive(Debug)]
pub(crate) struct Textures {
    /// For each unit, a binding for each target.
    units: Box<[[Binding; TARGETS.len()]; TEXTURE_IMAGE_UNITS]>,
    /// The textures named 0.
    defaults: [Arc<TextureObject>; TARGETS.len()],
    /// The proxy images that could be defined, by target and level.
    pub(super) proxies: FxHashMap<(TextureTarget, u32), Shape>,
    overrides: SamplingOverrides,
}

#[derive(Debug)]
struct Binding {
    texture: Arc<TextureObject>,
    /// The generation of the texture that `sampled` was taken from.
    generation: Option<u64>,
    sampled: Option<Arc<Sampled>>,
}

impl Binding {
    fn new(texture: Arc<TextureObject>) -> Self {
        Self { texture, generation: None, sampled: None }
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
        Self { units, defaults, proxies: FxHashMap::default(), overrides }
    }

    pub fn bound(&self, unit: usize, target: TextureTarget) -> &Arc<TextureObject> {
        &self.units[unit][target as usize].texture
    }

    /// What a draw takes from a unit's texture, or `None` if that is incomplete. It may move the texture's images,
    /// so it comes before the framebuffer's attachments are looked up.
    #[inline]
    pub fn sampled(
        &mut self,
        unit: usize,
        target: TextureTarget,
        recorder: &mut Recorder,
    ) -> Result<Option<Arc<Sampled>>> {
        let binding = &mut self.units[unit][target as usize];
        if binding.is_stale() {
            let (generation, sampled) = binding.texture.sampled(self.overrides, recorder)?;
            binding.generation = Some(generation);
            binding.sampled = sampled;
        }
        Ok(binding.sampled.clone())
    }

    fn bindings(&mut self) -> &mut [Binding] {
        self.units.as_flattened_mut()
    }

    /// Puts the default textures in the place of those that `unwanted` picks.
    fn unbind(&mut self, unwanted: impl Fn(&Arc<TextureObject>) -> bool) {
        for unit in self.units.iter_mut() {
            for (binding, default) in unit.iter_mut().zip(&self.defaults) {
                if unwanted(&binding.texture) {
                    *binding = Binding::new(default.clone());
                }
            }
        }
    }
}

/// Where a texture's new texels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TexelOrigin {
    /// The program's memory, or a buffer object.
    Memory,
    /// The texture's own base level.
    BaseLevel,
    /// The read framebuffer, to which this context may still have draws on their way.
    Framebuffer,
}

/// The textures' part of `GL_TEXTURE_BIT`: the bindings, and the parameters of what is bound.
#[derive(Debug)]
pub(crate) struct SavedTextures {
    defaults: [Parameters; TARGETS.len()],
    /// The bindings of named textures, each with its place among all bindings.
    named: Vec<(usize, Arc<TextureObject>, Parameters)>,
}

impl Context {
    /// `glGenTextures`
    #[command]
    pub fn gen_textures(&mut self, names: &mut [u32]) -> Result {
        let mut textures = self.shared.textures.lock();
        names.fill_with(|| textures.generate());
        Ok(())
    }

    /// `glDeleteTextures`
    #[command]
    pub fn delete_textures(&mut self, names: &[u32]) -> Result {
        for &name in names {
            let Some(texture) = self.shared.textures.lock().remove(name) else { continue };
            texture.mark_deleted();
            self.textures.unbind(|bound| Arc::ptr_eq(bound, &texture));
            self.detach_texture(&texture);
            self.dirty |= Dirty::TEXTURES;
        }
        Ok(())
    }

    /// `glIsTexture`
    #[command]
    pub fn is_texture(&mut self, name: u32) -> Result<bool> {
        Ok(self.texture_named(name).is_some())
    }

    /// `glBindTexture`
    #[command(listed)]
    pub fn bind_texture(&mut self, target: TextureTarget, name: u32) -> Result {
        let binding = &mut self.textures.units[self.state.texturing.active.index()][target as usize];
        if binding.texture.name() == name && !binding.texture.is_deleted() {
            // Binding again is how a program picks up another context's changes.
            if binding.generation.is_some() && binding.is_stale() {
                self.dirty |= Dirty::TEXTURES;
            }
            return Ok(());
        }
        let texture = match name {
            0 => self.textures.defaults[target as usize].clone(),
            _ => self.shared.textures.lock().get_or_create(name, || TextureObject::new(name, target)).clone(),
        };
        if texture.target() != target {
            return Err(invalid_operation!("texture {name} is a {}, not a {}", texture.target().name(), target.name()));
        }
        *binding = Binding::new(texture);
        self.dirty |= Dirty::TEXTURES;
        Ok(())
    }

    /// `glPrioritizeTextures`
    #[command(listed)]
    pub fn prioritize_textures(&mut self, names: &[u32], priorities: &[f32]) -> Result {
        for (&name, &priority) in names.iter().zip(priorities) {
            if let Some(texture) = self.texture_named(name) {
                texture.edit(|texture| texture.parameters.priority = saturate(priority));
            }
        }
        Ok(())
    }

    /// `glAreTexturesResident`. There is no working set, so every texture is.
    #[command]
    pub fn are_textures_resident(&mut self, names: &[u32], _residences: &mut [u8]) -> Result<bool> {
        let textures = self.shared.textures.lock();
        match names.iter().find(|&&name| !textures.is_reserved(name)) {
            Some(name) => Err(invalid_value!("{name} is not the name of a texture")),
            None => Ok(true),
        }
    }

    pub(crate) fn texture_named(&self, name: u32) -> Option<Arc<TextureObject>> {
        self.shared.textures.lock().get(name).cloned()
    }

    /// The texture that the active unit has bound to `target`.
    pub(crate) fn bound_texture(&self, target: TextureTarget) -> &Arc<TextureObject> {
        self.textures.bound(self.state.texturing.active.index(), target)
    }

    /// Changes the texture that the active unit has bound to `target`.
    pub(super) fn edit_texture(
        &mut self,
        target: TextureTarget,
        edit: impl FnOnce(&mut Contents, &mut Recorder, &PixelTransfer) -> Result,
    ) -> Result {
        let texture = self.textures.bound(self.state.texturing.active.index(), target);
        let generation = texture.generation();
        let result = texture.edit(|contents| edit(contents, &mut self.recorder, &self.pixel.transfer));
        if texture.generation() != generation {
            self.dirty |= Dirty::TEXTURES;
        }
        result
    }

    /// [`Self::edit_texture`], for a change that gives the texture texels from `origin`.
    ///
    /// Many a loader thread never calls `glFlush`, since Mesa carries out its uploads at once. So where there is another
    /// context to see them, they do not wait for this one's batch unless they have to come after something in it.
    pub(super) fn edit_texels(
        &mut self,
        target: TextureTarget,
        origin: TexelOrigin,
        edit: impl FnOnce(&mut Contents, &mut Recorder, &PixelTransfer) -> Result,
    ) -> Result {
        let is_awaited = origin != TexelOrigin::Framebuffer && self.shares_objects();
        self.edit_texture(target, |contents, recorder, transfer| {
            if is_awaited && !contents.levels.are_used_by(recorder) {
                recorder.publish(|recorder| edit(contents, recorder, transfer))
            } else {
                edit(contents, recorder, transfer)
            }
        })
    }

    pub(crate) fn save_textures(&self) -> SavedTextures {
        let bound = self.textures.units.as_flattened().iter().map(|binding| &binding.texture).enumerate();
        let named = bound.filter(|(_, texture)| texture.name() != 0);
        SavedTextures {
            defaults: self.textures.defaults.each_ref().map(|texture| texture.lock().parameters),
            named: named.map(|(place, texture)| (place, texture.clone(), texture.lock().parameters)).collect(),
        }
    }

    /// A texture that has been deleted since it was saved stays deleted, and the default takes its place.
    pub(crate) fn restore_textures(&mut self, saved: SavedTextures) {
        for (texture, parameters) in self.textures.defaults.iter().zip(saved.defaults) {
            texture.edit(|texture| texture.parameters = parameters);
        }
        self.textures.unbind(|texture| texture.name() != 0);
        for (place, texture, parameters) in saved.named.into_iter().filter(|(_, texture, _)| !texture.is_deleted()) {
            texture.edit(|texture| texture.parameters = parameters);
            self.textures.bindings()[place] = Binding::new(texture);
        }
        self.dirty |= Dirty::TEXTURES;
    }
}

//! The texture behind each sampler that a draw's programs read.

use std::sync::Arc;

use afterglow_renderer::{Layer, Recorder, Sampler, TextureBinding};
use afterglow_shader::fixed::texture_shaders::{ShaderOperation, ShaderStage, ShaderStages, consistency};
use afterglow_shader::{SamplerId, SamplerKey, SamplerTarget, Stage};

use crate::base::Result;
use crate::base::limits::TEXTURE_UNITS;
use crate::objects::program::Programs;
use crate::objects::texture::{CompleteTexture, Textures};
use crate::state::{Capability, Dirty, State};

/// A sampler whose texture is complete.
pub(crate) struct BoundSampler {
    pub id: SamplerId,
    pub target: SamplerTarget,
    pub unit: usize,
    pub key: SamplerKey,
    pub texture: Arc<CompleteTexture>,
    /// A copy of the texture that is sampled in its place.
    pub layer: Option<Layer>,
}

impl BoundSampler {
    #[inline]
    pub fn binding(&self) -> TextureBinding<'_> {
        let own = self.texture.binding();
        // The coordinates jump where two faces meet, and lavapipe's anisotropic filter would take that for a footprint.
        let sampler = if self.key.within_face { Sampler { anisotropy: 1, ..own.sampler } } else { own.sampler };
        TextureBinding { texture: self.layer.as_ref().map_or(own.texture, |layer| &layer.array), sampler, ..own }
    }

    /// All of it that a shader depends on.
    fn shader_inputs(&self) -> impl PartialEq + use<> {
        (self.id, self.target, self.key, self.texture.env_format(), self.texture.texel_type())
    }
}

#[derive(Default)]
pub(crate) struct Samplers {
    bound: Vec<BoundSampler>,
    /// Empty between draws. [`Self::choose`] keeps the old samplers here to compare with, and so allocates nothing.
    previous: Vec<BoundSampler>,
    /// The texture shaders, if they are in force. A stage whose textures do not suit it has no operation here.
    pub texture_shaders: Option<ShaderStages>,
    /// Whether the context has ever shared its objects. A texture can then change without this context knowing.
    pub has_shared: bool,
}

impl Samplers {
    pub fn get(&self, id: SamplerId) -> Option<&BoundSampler> {
        self.iter().find(|sampler| sampler.id == id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &BoundSampler> {
        self.bound.iter()
    }

    /// Whether any samples a copy of its texture, which a change to the texels would leave behind.
    #[inline]
    pub fn has_layers(&self) -> bool {
        self.iter().any(|sampler| sampler.layer.is_some())
    }

    /// Whether any has to be chosen again after a change to texels. New indices may have no colours yet.
    #[inline]
    pub fn follow_texels(&self) -> bool {
        self.has_layers() || self.iter().any(|sampler| sampler.texture.is_paletted())
    }

    /// Whether a texture shader gives each fragment a depth of its own.
    #[inline]
    pub fn replace_depth(&self) -> bool {
        self.texture_shaders.iter().flatten().any(|stage| stage.operation == ShaderOperation::DotDepthReplace)
    }

    fn consistent_stages(&self, state: &State) -> ShaderStages {
        let stages = state.texturing.shaders.map(|shader| shader.stage);
        let types = std::array::from_fn(|unit| Some(self.get(SamplerId::Unit(unit as u8))?.texture.texel_type()));
        let is_consistent = consistency(&stages, &types);
        std::array::from_fn(|unit| if is_consistent[unit] { stages[unit] } else { ShaderStage::default() })
    }

    /// The keys of the samplers that need extra code in the shader.
    pub fn keys(&self) -> impl Iterator<Item = (SamplerId, SamplerKey)> {
        let special = self.iter().filter(|sampler| sampler.key != SamplerKey::default());
        special.map(|sampler| (sampler.id, sampler.key))
    }

    /// Finds the textures of the active programs, and those of the enabled units if fixed function reads them.
    pub(super) fn choose(
        &mut self,
        state: &State,
        programs: &Programs,
        textures: &mut Textures,
        dirty: &mut Dirty,
        recorder: &mut Recorder,
    ) -> Result {
        require_one_target_for_each_unit(state, programs)?;
        std::mem::swap(&mut self.bound, &mut self.previous);
        // A panic may have kept the last call from emptying it.
        self.bound.clear();
        let mut outcome = Ok(());
        let mut bind = |id, target, unit: usize| match textures.complete(unit, target, &state.enables, recorder) {
            Ok(None) => {}
            Ok(Some(texture)) => {
                let mut key = texture.key(state.texturing.lod_bias[unit]);
                if target == SamplerTarget::Cube && state.enables.has(Capability::TextureCubeMapSeamless) {
                    key = key.seamless();
                }
                let can_be_layer = !self.has_shared && target == SamplerTarget::D2 && texture.can_be_layer();
                let layer = if can_be_layer { recorder.layer_of(texture.binding().texture) } else { None };
                let key = SamplerKey { is_layer: layer.is_some(), ..key };
                self.bound.push(BoundSampler { id, target, unit, key, texture, layer });
            }
            Err(error) => outcome = Err(error),
        };
        for program in programs.active.iter() {
            for &(id, target) in &*program.samplers {
                if let Some(unit) = programs.sampler_unit(id) {
                    bind(id, target, unit);
                }
            }
        }
        if !programs.active.has(Stage::Fragment) {
            for unit in 0..TEXTURE_UNITS {
                if let Some(target) = state.fixed_target(unit) {
                    bind(SamplerId::Unit(unit as u8), target, unit);
                }
            }
        }

        let has_shaders = state.enables.has(Capability::TextureShader) && !programs.active.has(Stage::Fragment);
        let texture_shaders = has_shaders.then(|| self.consistent_stages(state));
        // One of the stages may turn clipping to the near and the far plane off.
        dirty.assign(&mut self.texture_shaders, texture_shaders, Dirty::SAMPLER_KEYS | Dirty::TRANSFORM);

        let before = self.previous.iter().map(BoundSampler::shader_inputs);
        if !self.iter().map(BoundSampler::shader_inputs).eq(before) {
            *dirty |= Dirty::SAMPLER_KEYS;
        }
        self.previous.clear();
        *dirty |= Dirty::BINDINGS;
        outcome
    }
}

/// A vertex program and the fragment stage cannot read two targets of one unit (`NV_vertex_program3`).
fn require_one_target_for_each_unit(state: &State, programs: &Programs) -> Result {
    for &(id, target) in programs.active.get(Stage::Vertex).into_iter().flat_map(|vertex| &*vertex.samplers) {
        let SamplerId::Unit(unit) = id else { continue };
        let in_fragment_stage = match programs.active.get(Stage::Fragment) {
            Some(fragment) => fragment.samplers.iter().find(|&&(other, _)| other == id).map(|&(_, target)| target),
            None if usize::from(unit) < TEXTURE_UNITS => state.fixed_target(unit.into()),
            None => None,
        };
        if in_fragment_stage.is_some_and(|other| other != target) {
            return Err(invalid_operation!("the vertex and the fragment stage read different targets of unit {unit}"));
        }
    }
    Ok(())
}

//! The program of each stage: the one in use, or else fixed function's, made from a key.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use afterglow_shader::fixed::{
    self, FogSource, LightKey, LightingKey, MaterialSource, NormalMode, TexCoordKey, UnitKey,
};
use afterglow_shader::ir::Program;
use afterglow_shader::lower::{self, FlatQuadProgram, ProvokedInputs};
use afterglow_shader::{
    Attribute, AttributeSet, Face, FragmentKey, MaterialProperty, SamplerId, SamplerTarget, Stage, VertexKey,
};
use glam::{Mat4, Vec3};
use lru::LruCache;

use super::cache::SweptCache;
use crate::state::{Capability, ColorControl, Dirty, FogCoordSource, FogDistance, Light};
use crate::{Context, Result};

/// A program, with what draws ask about it.
#[derive(Clone)]
pub(super) struct StageProgram {
    pub program: Arc<Program>,
    attributes: AttributeSet,
    pub samplers: Arc<[(SamplerId, SamplerTarget)]>,
    /// Made when it first draws flat-shaded quads.
    flat_quads: Arc<OnceLock<FlatQuadStage>>,
    /// Made when it first feeds fixed function's fragment stage: what runs in its place if it writes no colour.
    with_current_color: Arc<OnceLock<Option<StageProgram>>>,
}

/// A vertex program as it draws flat-shaded quads.
pub(super) struct FlatQuadStage {
    /// The program that runs in its place, if it needs another.
    pub program: Option<Arc<Program>>,
    pub inputs: ProvokedInputs,
}

impl StageProgram {
    fn new(program: Arc<Program>) -> Self {
        Self {
            attributes: program.attributes(),
            samplers: program.samplers().into(),
            program,
            flat_quads: Arc::default(),
            with_current_color: Arc::default(),
        }
    }

    #[inline]
    pub fn for_flat_quads(&self) -> &FlatQuadStage {
        self.flat_quads.get_or_init(|| {
            let FlatQuadProgram { program, inputs } = FlatQuadProgram::new(&self.program);
            FlatQuadStage { program: program.map(Arc::new), inputs }
        })
    }
}

/// The most programs that each stage of fixed function keeps.
const MOST_GENERATED: NonZeroUsize = NonZeroUsize::new(1024).unwrap();

/// One stage of fixed function.
struct Generated<K> {
    key: K,
    program: StageProgram,
    generate: fn(&K) -> Program,
    cache: LruCache<K, StageProgram>,
}

impl<K: Copy + Default + Eq + std::hash::Hash> Generated<K> {
    fn new(generate: fn(&K) -> Program) -> Self {
        let key = K::default();
        let program = StageProgram::new(generate(&key).into());
        let mut cache = LruCache::sparse(MOST_GENERATED);
        cache.put(key, program.clone());
        Self { key, program, generate, cache }
    }

    /// Returns what the key makes dirty.
    fn set(&mut self, key: K) -> Dirty {
        if self.key == key {
            return Dirty::empty();
        }
        self.key = key;
        self.program = self.cache.get_or_insert(key, || StageProgram::new((self.generate)(&key).into())).clone();
        Dirty::STAGES
    }
}

pub(super) struct Stages {
    /// The programs in use, by [`Stage`].
    programmed: [Option<StageProgram>; 2],
    /// Programs that have been in use, by address, so that switching between them does not read them again.
    known: SweptCache<usize, StageProgram, 4096>,
    vertex: Generated<VertexKey>,
    fragment: Generated<FragmentKey>,
    pub pass_through: Arc<Program>,
    /// Whether the vertex program in use has been made to write the current colour.
    pub supplies_current_color: bool,
}

impl Default for Stages {
    fn default() -> Self {
        Self {
            programmed: [None, None],
            known: SweptCache::default(),
            vertex: Generated::new(fixed::vertex),
            fragment: Generated::new(fixed::fragment),
            pass_through: fixed::pass_through().into(),
            supplies_current_color: false,
        }
    }
}

impl Stages {
    pub fn programmed(&self, stage: Stage) -> Option<&StageProgram> {
        self.programmed[stage as usize].as_ref()
    }

    pub fn is_programmed(&self, stage: Stage) -> bool {
        self.programmed(stage).is_some()
    }

    pub fn any_is_programmed(&self) -> bool {
        self.programmed.iter().any(Option::is_some)
    }

    pub fn get(&self, stage: Stage) -> &StageProgram {
        self.programmed(stage).unwrap_or(if stage == Stage::Vertex {
            &self.vertex.program
        } else {
            &self.fragment.program
        })
    }

    pub fn vertex_inputs(&self) -> AttributeSet {
        self.get(Stage::Vertex).attributes
    }

    pub fn has_fixed_lighting(&self) -> bool {
        !self.is_programmed(Stage::Vertex) && self.vertex.key.lighting.is_some()
    }

    fn set_programmed(&mut self, stage: Stage, program: Option<Arc<Program>>) {
        self.programmed[stage as usize] = program.map(|program| {
            let address = Arc::as_ptr(&program).addr();
            self.known.get(&address).cloned().unwrap_or_else(|| {
                let known = StageProgram::new(program);
                self.known.insert(address, known.clone(), |_, known| Arc::strong_count(&known.program) > 1);
                known
            })
        });
    }

    /// Has the vertex program in use write the current colour, if fixed function needs one that it does not write.
    fn supply_current_color(&mut self) {
        let supplying = match &self.programmed {
            [Some(vertex), None] => {
                let make = || lower::with_current_color(&vertex.program).map(|it| StageProgram::new(it.into()));
                vertex.with_current_color.get_or_init(make).clone()
            }
            _ => None,
        };
        self.supplies_current_color = supplying.is_some();
        if supplying.is_some() {
            self.programmed[Stage::Vertex as usize] = supplying;
        }
    }
}

impl Context {
    /// The vertex stage, for the CPU to run.
    pub(crate) fn vertex_program(&mut self) -> Result<Arc<Program>> {
        // Nothing is marked clean, as the raster position needs no framebuffer and so runs no other step.
        if self.dirty.contains(Dirty::PROGRAMS) {
            self.choose_programs()?;
        }
        if !(self.dirty - Dirty::MATRICES).is_empty() {
            self.generate_vertex_stage()?;
        }
        Ok(self.derived.stages.get(Stage::Vertex).program.clone())
    }

    /// A GLSL program's stage wins over an assembly program, which wins over `ATI_fragment_shader`.
    pub(super) fn choose_programs(&mut self) -> Result {
        let enables = self.state.enables;
        let [vertex, fragment] = self.glsl.stages();
        let vertex = match vertex {
            None if enables.has(Capability::VertexProgram) => Some(self.assembly.program(Stage::Vertex)?),
            vertex => vertex,
        };
        let fragment = match fragment {
            None if enables.has(Capability::FragmentProgram) => Some(self.assembly.program(Stage::Fragment)?),
            None if enables.has(Capability::FragmentShaderAti) => self.ati_program(),
            fragment => fragment,
        };
        self.derived.stages.set_programmed(Stage::Vertex, vertex);
        self.derived.stages.set_programmed(Stage::Fragment, fragment);
        self.derived.stages.supply_current_color();
        Ok(())
    }

    pub(super) fn generate_fragment_stage(&mut self) -> Result {
        let state = &self.state;
        let stages = &mut self.derived.stages;
        if stages.is_programmed(Stage::Fragment) {
            return Ok(());
        }
        let lit = state.enables.has(Capability::Lighting) && !stages.is_programmed(Stage::Vertex);
        let separate_specular = state.lighting.color_control == ColorControl::SeparateSpecularColor;
        let color_sum = if lit { separate_specular } else { state.enables.has(Capability::ColorSum) };
        let mut key = FragmentKey { color_sum, ..FragmentKey::default() };
        for (unit, target, texture) in self.derived.samplers.units() {
            let env = state.texturing.environments[unit].key(texture.env_format());
            key.units[unit] = Some(UnitKey { target, shadow: texture.is_shadow(), env });
        }
        self.dirty |= stages.fragment.set(key);
        Ok(())
    }

    pub(super) fn generate_vertex_stage(&mut self) -> Result {
        if !self.derived.stages.is_programmed(Stage::Vertex) {
            let key = self.vertex_key();
            self.dirty |= self.derived.stages.vertex.set(key);
        }
        Ok(())
    }

    fn vertex_key(&self) -> VertexKey {
        use Capability::{Lighting, Normalize, RescaleNormal, TextureGenQ, TextureGenR, TextureGenS, TextureGenT};
        let state = &self.state;
        let enables = &self.state.enables;
        let tex_coords = std::array::from_fn(|unit| {
            let generated =
                [TextureGenS, TextureGenT, TextureGenR, TextureGenQ].map(|name| enables.unit_has(unit, name));
            TexCoordKey {
                generate: std::array::from_fn(|at| generated[at].then_some(state.texturing.generate[unit].modes[at])),
                matrix: self.matrices.texture[unit].top != Mat4::IDENTITY,
            }
        });
        VertexKey {
            lighting: enables.has(Lighting).then(|| self.lighting_key()),
            normals: match (enables.has(Normalize), enables.has(RescaleNormal)) {
                (true, _) => NormalMode::Normalize,
                (false, true) => NormalMode::Rescale,
                (false, false) => NormalMode::Plain,
            },
            tex_coords,
            fog_source: match (state.fog.source, state.fog.distance) {
                (FogCoordSource::FogCoord, _) => FogSource::Coordinate,
                (_, FogDistance::EyeRadial) => FogSource::EyeRadial,
                (_, FogDistance::EyePlane) => FogSource::EyePlane,
                (_, FogDistance::EyePlaneAbsolute) => FogSource::EyePlaneAbsolute,
            },
            point_attenuation: state.point.is_attenuated(),
            point_size_array: self.arrays.has_point_sizes,
        }
    }

    fn lighting_key(&self) -> LightingKey {
        let state = &self.state;
        let lighting = &self.state.lighting;
        let light = |light: &Light| LightKey {
            positional: light.position.w != 0.0,
            spot: light.spot_cutoff != Light::UNIFORM,
            attenuated: light.position.w != 0.0 && light.attenuation != Vec3::X,
        };
        let source = |face: Face, property: MaterialProperty| {
            if state.tracks_color(face as usize, property as usize) {
                MaterialSource::Color
            } else if self.derived.vertex_materials.contains(Attribute::material(face, property)) {
                MaterialSource::Attribute
            } else {
                MaterialSource::State
            }
        };
        LightingKey {
            lights: std::array::from_fn(|at| {
                (state.enables.lights() >> at & 1 != 0).then(|| light(&lighting.lights[at]))
            }),
            local_viewer: lighting.local_viewer,
            two_sided: lighting.two_side,
            separate_specular: lighting.color_control == ColorControl::SeparateSpecularColor,
            materials: [Face::Front, Face::Back]
                .map(|face| MaterialProperty::ALL.map(|property| source(face, property))),
        }
    }
}

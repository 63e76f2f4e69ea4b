//! The keys from which fixed function's programs are made.

use afterglow_shader::fixed::combiners::CombinerKey;
use afterglow_shader::fixed::texture_shaders::ShaderOperation;
use afterglow_shader::fixed::{
    FogSource, LightingKey, MaterialSource, NormalMode, TexCoordKey, TexEnv, TexEnvFormat, UnitKey,
};
use afterglow_shader::{Attribute, Face, FragmentKey, MaterialProperty, SamplerId, SamplerTarget, Stage, VertexKey};
use glam::Mat4;

use super::Snapshot;
use crate::base::limits::TEXTURE_UNITS;
use crate::objects::BoundSampler;
use crate::objects::program::ProgramRules;
use crate::state::{Capability, ColorControl, FogCoordSource, FogDistance, MaterialSlot};

/// The key of fixed function's fragment program.
pub(crate) fn fragment_key(gl: &Snapshot) -> FragmentKey {
    let is_lit = gl.is_on(Capability::Lighting) && !gl.programs().has(Stage::Vertex);
    let separate_specular = gl.state.lighting.color_control == ColorControl::SeparateSpecularColor;
    let is_asked_for = gl.is_on(Capability::ColorSum) || gl.programs().rules.contains(ProgramRules::COLOR_SUM);
    let color_sum = if is_lit { separate_specular } else { is_asked_for };
    let mut key = FragmentKey { color_sum, unclamped: !gl.clamps_fragment_colors(), ..FragmentKey::default() };
    // The other samplers are the vertex stage's.
    key.texture_shaders = gl.objects.samplers.texture_shaders;
    let is_enabled = |unit: usize| match &gl.objects.samplers.texture_shaders {
        _ if unit >= TEXTURE_UNITS => false,
        Some(stages) => stages[unit].operation.target().is_some(),
        None => gl.state.enables.texture_target(unit).is_some(),
    };
    let units = gl.objects.samplers.iter().filter(|it| matches!(it.id, SamplerId::Unit(_)) && is_enabled(it.unit));
    for &BoundSampler { unit, target, ref texture, .. } in units {
        let environment = &gl.state.texturing.environments[unit];
        key.texel_types[unit] = texture.texel_type();
        let env = if key.texel_types[unit].has_color() { environment.key(texture.env_format()) } else { TexEnv::None };
        key.units[unit] = Some(UnitKey { target, shadow: texture.is_shadow(), env });
        key.coord_sets[unit] = environment.coord_set.map(|set| set.index() as u8);
        key.bump_targets[unit] = environment.bumped_unit().map(|target| target.index() as u8);
    }
    for (unit, stage) in gl.objects.samplers.texture_shaders.iter().flatten().enumerate() {
        // It has a colour without a texture, so the target is never used.
        if stage.operation == ShaderOperation::PassThrough {
            let env = gl.state.texturing.environments[unit].key(TexEnvFormat::ColorAlpha);
            key.units[unit] = Some(UnitKey { target: SamplerTarget::D2, shadow: false, env });
        }
    }
    key
}

/// The key of the register combiners' program.
pub(crate) fn combiner_key(gl: &Snapshot) -> CombinerKey {
    let combiners = &gl.state.combiners;
    let FragmentKey { units, coord_sets, texel_types, texture_shaders, .. } = fragment_key(gl);
    // Environments that play no part must not make keys differ.
    let units = units.map(|unit| unit.map(|unit| UnitKey { env: TexEnv::None, ..unit }));
    let depth_mode = |unit: usize| Some(gl.objects.samplers.get(SamplerId::Unit(unit as u8))?.key.depth?.mode);
    CombinerKey {
        lookups: FragmentKey { units, coord_sets, texel_types, texture_shaders, ..FragmentKey::default() },
        depth_modes: std::array::from_fn(depth_mode),
        fog: gl.fog(),
        general: std::array::from_fn(|stage| (stage < combiners.count).then_some(combiners.general[stage])),
        has_stage_constants: gl.is_on(Capability::PerStageConstants),
        last: combiners.last,
        clamps_sum: combiners.clamps_sum,
    }
}

/// The key of fixed function's vertex program.
pub(crate) fn vertex_key(gl: &Snapshot) -> VertexKey {
    use Capability::{Lighting, Normalize, RescaleNormal, TextureGenQ, TextureGenR, TextureGenS, TextureGenT};
    let state = gl.state;
    let enables = &state.enables;
    let tex_coords = std::array::from_fn(|unit| {
        let generated = [TextureGenS, TextureGenT, TextureGenR, TextureGenQ].map(|name| enables.unit_has(unit, name));
        TexCoordKey {
            generate: std::array::from_fn(|at| generated[at].then_some(state.texturing.generate[unit].modes[at])),
            matrix: state.matrices.texture[unit].top != Mat4::IDENTITY,
        }
    });
    VertexKey {
        lighting: enables.has(Lighting).then(|| lighting_key(gl)),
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
        point_size_array: gl.objects.arrays.has_point_sizes(),
    }
}

fn lighting_key(gl: &Snapshot) -> LightingKey {
    let state = gl.state;
    let lighting = &state.lighting;
    let is_enabled = |nth: usize| state.enables.lights() >> nth & 1 != 0;
    let source = |face: Face, property: MaterialProperty| {
        if state.tracks_color(MaterialSlot::new(face, property)) {
            MaterialSource::Color
        } else if gl.vertex_materials.contains(Attribute::material(face, property)) {
            MaterialSource::Attribute
        } else {
            MaterialSource::State
        }
    };
    LightingKey {
        lights: std::array::from_fn(|nth| is_enabled(nth).then(|| lighting.lights[nth].key())),
        local_viewer: lighting.local_viewer,
        two_sided: lighting.two_side,
        separate_specular: lighting.color_control == ColorControl::SeparateSpecularColor,
        materials: [Face::Front, Face::Back].map(|face| MaterialProperty::ALL.map(|property| source(face, property))),
    }
}

//! The keys from which fixed function's programs are made.

use afterglow_shader::fixed::combiners::CombinerKey;
use afterglow_shader::fixed::{
    FogSource, LightingKey, MaterialSource, NormalMode, TexCoordKey, TexEnv, TexEnvFormat, UnitKey,
};
use afterglow_shader::{Attribute, Face, FragmentKey, MaterialProperty, SamplerId, Stage, VertexKey};
use glam::Mat4;

use super::Snapshot;
use crate::base::limits::TEXTURE_UNITS;
use crate::objects::BoundSampler;
use crate::state::{Capability, ColorControl, FogCoordSource, FogDistance, MaterialSlot};

/// The key of fixed function's fragment program.
pub(crate) fn fragment_key(gl: &Snapshot) -> FragmentKey {
    let is_lit = gl.is_on(Capability::Lighting) && !gl.programs().has(Stage::Vertex);
    let separate_specular = gl.state.lighting.color_control == ColorControl::SeparateSpecularColor;
    let color_sum = if is_lit { separate_specular } else { gl.is_on(Capability::ColorSum) };
    let mut key = FragmentKey { color_sum, unclamped: !gl.clamps_fragment_colors(), ..FragmentKey::default() };
    // The other samplers are the vertex stage's.
    let is_enabled = |unit| unit < TEXTURE_UNITS && gl.state.enables.texture_target(unit).is_some();
    let units = gl.objects.samplers.iter().filter(|it| matches!(it.id, SamplerId::Unit(_)) && is_enabled(it.unit));
    for &BoundSampler { unit, target, ref texture, .. } in units {
        let environment = &gl.state.texturing.environments[unit];
        let env = environment.key(texture.env_format());
        key.units[unit] = Some(UnitKey { target, shadow: texture.is_shadow(), env });
        key.coord_sets[unit] = environment.coord_set.map(|set| set.index() as u8);
        key.bump_targets[unit] = environment.bumped_unit().map(|target| target.index() as u8);
    }
    key
}

/// The key of the register combiners' program.
pub(crate) fn combiner_key(gl: &Snapshot) -> CombinerKey {
    let combiners = &gl.state.combiners;
    let FragmentKey { units, coord_sets, .. } = fragment_key(gl);
    // Environments that play no part must not make keys differ.
    let units = units.map(|unit| unit.map(|unit| UnitKey { env: TexEnv::Replace(TexEnvFormat::Color), ..unit }));
    let depth_mode = |unit: usize| Some(gl.objects.samplers.get(SamplerId::Unit(unit as u8))?.key.depth?.mode);
    CombinerKey {
        lookups: FragmentKey { units, coord_sets, ..FragmentKey::default() },
        depth_modes: std::array::from_fn(depth_mode),
        fog: gl.is_on(Capability::Fog).then_some(gl.state.fog.mode),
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

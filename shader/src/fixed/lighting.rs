//! The lighting equation of section 2.14.1.
//!
//! The lights' terms are summed first and multiplied by the material once. The lights then stay in a batch's shared
//! constants, and a draw's record holds only its material.

use super::vertex::Eye;
use super::{LightKey, LightingKey, MaterialSource};
use crate::ir::{Output, Type};
use crate::{Attribute, Builder, Face, LightProperty, MaterialProperty, StateVar, Value, Varying};

/// One light as a vertex sees it, from either side.
struct Incidence<'b> {
    light: u8,
    /// The unit vector from the vertex to the light.
    direction: Value<'b>,
    /// The unit vector half way between that and the viewer.
    half: Value<'b>,
    /// Attenuation times the spotlight factor.
    strength: Value<'b>,
    /// Whether the attenuation divides by zero, if the light has any.
    is_infinite: Option<Value<'b>>,
}

/// The most that a highlight can be. A normal that is longer than 1 can raise it to infinity, and that times a black
/// specular colour would not be 0.
const MAX_HIGHLIGHT: f32 = 1e18;

/// The farthest that a vertex can be from a light. Infinity times a coefficient of 0 would not be 0.
const MAX_DISTANCE: f32 = 1e18;

/// Writes the colours of the front, and of the back if lighting is two-sided.
pub(super) fn light<'b>(b: &'b Builder, key: &LightingKey, eye: Eye<'b>) {
    let enabled = (0..).zip(key.lights).filter_map(|(number, light)| Some((number, light?)));
    let lights: Vec<_> = enabled.map(|(number, light)| incidence(b, number, light, key.local_viewer, eye)).collect();
    light_side(b, key, Face::Front, eye.normal, &lights);
    if key.two_sided {
        light_side(b, key, Face::Back, -eye.normal, &lights);
    }
}

fn light_side<'b>(b: &'b Builder, key: &LightingKey, face: Face, n: Value<'b>, lights: &[Incidence<'b>]) {
    let material = |property: MaterialProperty| match key.materials[face as usize][property as usize] {
        MaterialSource::State => b.load(StateVar::Material(face, property)),
        MaterialSource::Color => b.load(Attribute::Color),
        MaterialSource::Attribute => b.load(Attribute::material(face, property)),
    };

    let mut ambient = b.load(StateVar::LightModelAmbient).xyz();
    let mut diffuse = b.zero(Type::VEC3);
    let mut specular = b.zero(Type::VEC3);
    for &Incidence { light, direction, half, strength, .. } in lights {
        let color = |property| b.load(StateVar::Light(light, property)).xyz();
        let facing = n.dot(direction);
        let highlight = power(n.dot(half), material(MaterialProperty::Shininess).x()).min(MAX_HIGHLIGHT);
        ambient += color(LightProperty::Ambient) * strength;
        diffuse += color(LightProperty::Diffuse) * (strength * facing.max(0.0));
        specular += color(LightProperty::Specular) * (strength * facing.greater(0.0).select(highlight, 0.0));
    }

    let primary = material(MaterialProperty::Emission).xyz()
        + material(MaterialProperty::Ambient).xyz() * ambient
        + material(MaterialProperty::Diffuse).xyz() * diffuse;
    let specular = material(MaterialProperty::Specular).xyz() * specular;
    let (primary, secondary) =
        if key.separate_specular { (primary, specular) } else { (primary + specular, b.zero(Type::VEC3)) };

    // An infinitely strong light makes each channel infinite or NaN. llvmpipe shows both as 1, and GPUs differ.
    let primary = lights
        .iter()
        .filter_map(|light| light.is_infinite)
        .fold(primary, |color, is_infinite| is_infinite.select(1.0, color));

    let (primary_output, secondary_output) = match face {
        Face::Front => (Varying::Color, Varying::SecondaryColor),
        Face::Back => (Varying::BackColor, Varying::BackSecondaryColor),
    };
    b.store(Output::Varying(primary_output), primary.extend(material(MaterialProperty::Diffuse).w()));
    b.store(Output::Varying(secondary_output), secondary.extend(1.0));
}

fn incidence<'b>(b: &'b Builder, light: u8, key: LightKey, local_viewer: bool, eye: Eye<'b>) -> Incidence<'b> {
    let state = |property| b.load(StateVar::Light(light, property));
    let mut direction = state(LightProperty::NormalizedPosition).xyz();
    let mut strength = b.literal(1.0);
    let mut is_infinite = None;

    if key.positional {
        // Scaled by the vertex's w rather than divided, so that a vertex at infinity is lit too.
        let to_light = direction * eye.position.w() - eye.position.xyz();
        direction = unit(to_light);
        if key.attenuated {
            let k = state(LightProperty::Attenuation);
            let d = (to_light.dot(direction) / eye.position.w().abs()).min(MAX_DISTANCE);
            let divisor = k.x() + (k.y() + k.z() * d) * d;
            strength = 1.0 / divisor;
            is_infinite = Some(divisor.equal(0.0));
        }
    }
    if key.spot {
        let spot = state(LightProperty::NormalizedSpotDirection);
        let cosine = -direction.dot(spot.xyz());
        strength *= cosine.greater_equal(spot.w()).select(power(cosine, state(LightProperty::Attenuation).w()), 0.0);
    }
    let half = if local_viewer {
        unit(direction - unit(eye.position.xyz()))
    } else if key.positional {
        unit(direction + [0.0, 0.0, 1.0])
    } else {
        state(LightProperty::HalfVector).xyz()
    };
    Incidence { light, direction, half, strength, is_infinite }
}

/// max(base, 0) to a power, where 0⁰ is 1.
fn power<'b>(base: Value<'b>, exponent: Value<'b>) -> Value<'b> {
    base.max(f32::MIN_POSITIVE).pow(exponent)
}

/// The unit vector in a direction. A zero vector stays zero, as models do have zero normals.
pub(super) fn unit(vector: Value<'_>) -> Value<'_> {
    vector * vector.dot(vector).max(f32::MIN_POSITIVE).inverse_sqrt()
}

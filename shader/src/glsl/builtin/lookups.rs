//! The texture lookup functions of section 8.7 and the extensions. A function's name spells out what it does.

use super::functions::{Implementation, Need, Overload, signature};
use crate::SamplerTarget;
use crate::glsl::language::Extension;
use crate::glsl::types::{SamplerType, Scalar, Type};

#[derive(Clone, Copy, Debug)]
pub(in crate::glsl) struct Lookup {
    pub sampler: SamplerType,
    /// Whether the coordinates are divided by the last of them.
    pub projective: bool,
    pub detail: Detail,
    pub access: Access,
    /// Whether an argument shifts the position by whole texels. It comes after a level or gradients, and before a bias.
    pub has_offset: bool,
    /// How many components the result has.
    pub width: u8,
}

/// What a lookup gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::glsl) enum Access {
    Filtered,
    /// `texelFetch`: one texel, by integer coordinates.
    Texel,
    /// `textureSize`, which takes no coordinates.
    Size,
}

/// How the level of detail is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::glsl) enum Detail {
    Automatic,
    Bias,
    Level,
    Gradients,
    /// Cg passes the bias as the fourth coordinate.
    BiasInW,
    /// And likewise the level.
    LevelInW,
}

impl Lookup {
    /// The lookup of `texture2D` and its like.
    pub(super) fn plain(sampler: SamplerType) -> Self {
        Self {
            sampler,
            projective: false,
            detail: Detail::Automatic,
            access: Access::Filtered,
            has_offset: false,
            width: 4,
        }
    }

    /// Which coordinate a shadow lookup compares.
    pub fn reference_component(self) -> Option<u8> {
        self.sampler.shadow.then(|| self.sampler.target.reference_component())
    }

    /// Where the offset is among the arguments, of which the sampler is the first.
    pub fn offset_argument(self) -> Option<usize> {
        let levels_or_gradients = match self.detail {
            Detail::Level => 1,
            Detail::Gradients => 2,
            _ => 0,
        };
        self.has_offset.then_some(2 + levels_or_gradients)
    }

    /// What the components of its result are.
    pub fn result(self) -> Scalar {
        if self.access == Access::Size { Scalar::Int } else { self.sampler.texels }
    }

    fn exists(self) -> bool {
        let SamplerType { target, shadow, .. } = self.sampler;
        match (target, self.detail) {
            (SamplerTarget::Cube | SamplerTarget::D1Array | SamplerTarget::D2Array, _) if self.projective => false,
            (SamplerTarget::Cube, _) if self.has_offset => false,
            (SamplerTarget::Rectangle, Detail::Bias | Detail::Level | Detail::BiasInW | Detail::LevelInW) => false,
            (SamplerTarget::D2Array, Detail::Level) => !shadow,
            (SamplerTarget::Cube, Detail::Level) => !shadow,
            _ => true,
        }
    }

    /// One overload for each type that its coordinates may have, or none if there is no such lookup.
    pub(super) fn overloads(self) -> Vec<Overload> {
        if !self.exists() {
            return Vec::new();
        }
        let used = self.reference_component().map_or(self.sampler.target.coordinates(), |reference| reference + 1);
        let coordinates = match (self.access, self.detail) {
            (Access::Size, _) => vec![None],
            (Access::Texel, _) => vec![Some(Type::Vector(Scalar::Int, used))],
            (_, Detail::BiasInW | Detail::LevelInW) => vec![Some(Type::vec(4))],
            _ if self.projective && used < 3 => vec![Some(Type::vec(used + 1)), Some(Type::vec(4))],
            _ => vec![Some(Type::vec(used + u8::from(self.projective)))],
        };
        coordinates.into_iter().map(|coordinates| self.overload(coordinates)).collect()
    }

    pub(super) fn overload(self, coordinates: Option<Type>) -> Overload {
        let axes = self.sampler.target.axes();
        let mut parameters = vec![Type::Sampler(self.sampler)];
        parameters.extend(coordinates);
        match self.detail {
            Detail::Level if self.access == Access::Filtered => parameters.push(Type::FLOAT),
            Detail::Level => parameters.push(Type::INT),
            Detail::Gradients => parameters.extend([Type::vec(axes), Type::vec(axes)]),
            _ => {}
        }
        parameters.extend(self.has_offset.then_some(Type::Vector(Scalar::Int, axes)));
        parameters.extend((self.detail == Detail::Bias).then_some(Type::FLOAT));

        let need = match self.detail {
            Detail::Automatic | Detail::BiasInW | Detail::LevelInW => None,
            Detail::Bias => Some(Need::Bias),
            // EXT_texture_array sets no condition on its own `Lod` functions.
            Detail::Level if self.sampler.target.is_array() => None,
            Detail::Level => Some(Need::InFragments(Extension::ShaderTextureLod)),
            Detail::Gradients => Some(Need::Extension(Extension::ShaderTextureLod)),
        };

        Overload {
            signature: signature(Type::Vector(self.result(), self.width), parameters),
            implementation: Implementation::Lookup(self),
            needs: need.into_iter().collect(),
        }
    }
}

/// Takes `texture` or `shadow` off a name, and says whether it was `shadow`.
pub(super) fn strip_family(name: &str) -> Option<(&str, bool)> {
    name.strip_prefix("texture").zip(Some(false)).or(name.strip_prefix("shadow").zip(Some(true)))
}

pub(super) fn overloads(name: &str) -> Option<Vec<Overload>> {
    let (rest, shadow) = strip_family(name)?;
    let (rest, details): (_, &[Detail]) = match (rest.strip_suffix("Lod"), rest.strip_suffix("GradARB")) {
        (Some(rest), _) => (rest, &[Detail::Level]),
        (_, Some(rest)) => (rest, &[Detail::Gradients]),
        _ => (rest, &[Detail::Automatic, Detail::Bias]),
    };
    let sampler = SamplerType::new(rest.strip_suffix("Proj").unwrap_or(rest), shadow)?;
    let projective = rest.ends_with("Proj");
    if sampler.shadow && sampler.target == SamplerTarget::Cube {
        return None;
    }
    // ARB_shader_texture_lod knows nothing of array textures.
    if sampler.target.is_array() && details == [Detail::Gradients] {
        return None;
    }
    let lookups = details.iter().map(|&detail| Lookup { projective, detail, ..Lookup::plain(sampler) });
    Some(lookups.flat_map(Lookup::overloads).collect())
}

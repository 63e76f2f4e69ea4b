//! The texture lookup functions of section 8.7 and the extensions. A function's name spells out what it does.

use super::functions::{Implementation, Need, Overload, signature};
use crate::glsl::language::Extension;
use crate::glsl::types::{SamplerType, Type};
use crate::{SamplerTarget, Stage};

#[derive(Clone, Copy, Debug)]
pub(in crate::glsl) struct Lookup {
    pub sampler: SamplerType,
    /// Whether the coordinates are divided by the last of them.
    pub projective: bool,
    pub detail: Detail,
}

/// How the level of detail is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::glsl) enum Detail {
    Automatic,
    Bias,
    Level,
    Gradients,
}

impl Lookup {
    /// Which coordinate a shadow lookup compares.
    pub fn reference_component(self) -> Option<u8> {
        self.sampler.shadow.then(|| self.sampler.target.reference_component())
    }

    fn exists(self) -> bool {
        let SamplerType { target, shadow } = self.sampler;
        match (target, self.detail) {
            (SamplerTarget::Cube | SamplerTarget::D1Array | SamplerTarget::D2Array, _) if self.projective => false,
            (SamplerTarget::Rectangle, Detail::Bias | Detail::Level) => false,
            (SamplerTarget::D1Array | SamplerTarget::D2Array, Detail::Gradients) => false,
            (SamplerTarget::D2Array, Detail::Bias | Detail::Level) => !shadow,
            _ => true,
        }
    }

    fn overload(self, coordinates: u8) -> Overload {
        let gradient = Type::vec(self.sampler.target.axes());
        let (more, need) = match self.detail {
            Detail::Automatic => (vec![], None),
            Detail::Bias => (vec![Type::FLOAT], Some(Need::Stage(Stage::Fragment))),
            Detail::Level => (vec![Type::FLOAT], Some(Need::InFragments(Extension::ShaderTextureLod))),
            Detail::Gradients => (vec![gradient; 2], Some(Need::Extension(Extension::ShaderTextureLod))),
        };
        // EXT_texture_array sets no condition on its own `Lod` functions.
        let need = need.filter(|_| !(self.detail == Detail::Level && self.sampler.target.is_array()));
        let parameters = [Type::Sampler(self.sampler), Type::vec(coordinates)].into_iter().chain(more);
        Overload {
            signature: signature(Type::vec(4), parameters),
            implementation: Implementation::Lookup(self),
            needs: need.into_iter().collect(),
        }
    }
}

pub(super) fn overloads(name: &str) -> Option<Vec<Overload>> {
    let (rest, shadow) =
        name.strip_prefix("texture").zip(Some(false)).or(name.strip_prefix("shadow").zip(Some(true)))?;
    let (rest, details): (_, &[Detail]) = match (rest.strip_suffix("Lod"), rest.strip_suffix("GradARB")) {
        (Some(rest), _) => (rest, &[Detail::Level]),
        (_, Some(rest)) => (rest, &[Detail::Gradients]),
        _ => (rest, &[Detail::Automatic, Detail::Bias]),
    };
    let sampler = SamplerType::new(rest.strip_suffix("Proj").unwrap_or(rest), shadow)?;
    let projective = rest.ends_with("Proj");

    let mut overloads = Vec::new();
    for lookup in details.iter().map(|&detail| Lookup { sampler, projective, detail }).filter(|lookup| lookup.exists())
    {
        let used = lookup.reference_component().map_or(sampler.target.coordinates(), |reference| reference + 1);
        let size = used + u8::from(projective);
        overloads.push(lookup.overload(size));
        if projective && size < 4 {
            overloads.push(lookup.overload(4));
        }
    }
    Some(overloads)
}

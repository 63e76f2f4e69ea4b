//! The functions of a shader that enables `EXT_gpu_shader4`.
//!
//! GLSL 1.30 took them over, so all are among those that the lenient dialect borrows. This picks out the extension's own.

use super::{Access, Detail, Implementation, Lookup, Need, Overload, borrowed_overloads, functions};
use crate::glsl::types::{SamplerType, Scalar};

pub(super) fn overloads(name: &str) -> Vec<Overload> {
    let mut overloads = functions::overloads(name);
    if adds_to(name) {
        overloads.extend(borrowed_overloads(name).into_iter().map(with_stage_rule));
    }
    let of_integers: Vec<_> = overloads.iter().flat_map(for_integer_samplers).collect();
    overloads.extend(of_integers);
    overloads
}

fn adds_to(name: &str) -> bool {
    match name {
        "abs" | "sign" | "min" | "max" | "clamp" | "round" | "truncate" => true,
        "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal" | "notEqual" => true,
        _ => {
            // The extension's lookups name their target, and no vendor.
            let mut families = ["texelFetch", "textureSize", "texture", "shadow"].into_iter();
            let rest = families.find_map(|family| name.strip_prefix(family)).unwrap_or_default();
            let names_target = rest.starts_with(['1', '2', '3', 'C']);
            names_target && !["ARB", "EXT", "_ATI"].iter().any(|vendor| name.ends_with(vendor))
        }
    }
}

fn with_stage_rule(overload: Overload) -> Overload {
    let has_bias = matches!(overload.implementation, Implementation::Lookup(Lookup { detail: Detail::Bias, .. }));
    Overload { needs: Vec::from_iter(has_bias.then_some(Need::Bias)), ..overload }
}

/// The same lookup through an `isampler` and through a `usampler`.
fn for_integer_samplers(overload: &Overload) -> Vec<Overload> {
    let Implementation::Lookup(lookup) = overload.implementation else { return Vec::new() };
    if lookup.sampler.shadow {
        return Vec::new();
    }
    let coordinates = overload.signature.types().nth(1).filter(|_| lookup.access != Access::Size);
    let of = |texels| {
        let lookup = Lookup { sampler: SamplerType { texels, ..lookup.sampler }, ..lookup };
        Overload { needs: overload.needs.clone(), ..lookup.overload(coordinates.cloned()) }
    };
    vec![of(Scalar::Int), of(Scalar::Uint)]
}

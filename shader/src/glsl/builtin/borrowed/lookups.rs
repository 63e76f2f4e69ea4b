//! The names of texture lookups. As in GLSL 1.20, a name spells out what the function does.

use crate::SamplerTarget;
use crate::glsl::builtin::lookups::strip_family;
use crate::glsl::builtin::{self, Access, Detail, Lookup, Overload};
use crate::glsl::types::SamplerType;

pub(super) fn overloads(name: &str) -> Option<Vec<Overload>> {
    if !builtin::overloads(name).is_empty() {
        return None;
    }
    let lookups = unfiltered(name).or_else(|| filtered(name)).or_else(|| cg(name))?;
    // One warning, for the name, says enough.
    let unconditional = |overload| Overload { needs: Vec::new(), ..overload };
    Some(lookups.into_iter().flat_map(Lookup::overloads).map(unconditional).collect())
}

/// Takes `suffix` off the end of `name`, and says whether it was there.
fn take(name: &mut &str, suffix: &str) -> bool {
    name.strip_suffix(suffix).map(|rest| *name = rest).is_some()
}

/// GLSL 1.30's `texture[Proj][Lod|Grad][Offset]`, which take any sampler, and the extensions' names that have a target
/// in them, such as `texture2DGrad` and `texture2DLodEXT`.
fn filtered(name: &str) -> Option<Vec<Lookup>> {
    let (mut rest, shadow) = strip_family(name)?;
    rest = rest.strip_suffix("ARB").or(rest.strip_suffix("EXT")).unwrap_or(rest);
    let has_offset = take(&mut rest, "Offset");
    let details: &[Detail] = if take(&mut rest, "Lod") {
        &[Detail::Level]
    } else if take(&mut rest, "Grad") || take(&mut rest, "_ATI") {
        &[Detail::Gradients]
    } else {
        &[Detail::Automatic, Detail::Bias]
    };
    let projective = take(&mut rest, "Proj");
    let plain: Vec<_> = if rest.is_empty() && !shadow {
        // Since GLSL 1.30, a comparison gives one float.
        let width = |sampler: SamplerType| if sampler.shadow { 1 } else { 4 };
        SamplerType::all().map(|sampler| Lookup { width: width(sampler), ..Lookup::plain(sampler) }).collect()
    } else {
        vec![Lookup::plain(SamplerType::new(rest, shadow)?)]
    };
    let forms = |plain: Lookup| details.iter().map(move |&detail| Lookup { projective, detail, has_offset, ..plain });
    Some(plain.into_iter().flat_map(forms).collect())
}

/// `texelFetch[Offset]` and `textureSize`, with a target in the name or without.
fn unfiltered(name: &str) -> Option<Vec<Lookup>> {
    let (mut rest, access) = name
        .strip_prefix("texelFetch")
        .zip(Some(Access::Texel))
        .or(name.strip_prefix("textureSize").zip(Some(Access::Size)))?;
    let has_offset = access == Access::Texel && take(&mut rest, "Offset");
    let named = if rest.is_empty() { None } else { Some(SamplerType::new(rest, false)?.target) };
    let suits = |sampler: &SamplerType| {
        let has_texels = !sampler.shadow && sampler.target != SamplerTarget::Cube;
        named.is_none_or(|target| target == sampler.target) && (access == Access::Size || has_texels)
    };
    let lookup = |sampler: SamplerType| {
        let width = match (access, sampler.target) {
            (Access::Size, SamplerTarget::Cube) => 2,
            (Access::Size, target) => target.coordinates(),
            _ => 4,
        };
        let detail = if sampler.target == SamplerTarget::Rectangle { Detail::Automatic } else { Detail::Level };
        Lookup { access, detail, has_offset, width, ..Lookup::plain(sampler) }
    };
    Some(SamplerType::all().filter(suits).map(lookup).collect())
}

/// `tex2D[proj|lod|bias|grad]` and its like. A prefix such as the `h3` of `h3tex2D` gives the type of the result.
fn cg(name: &str) -> Option<Vec<Lookup>> {
    let (prefix, mut rest) = name.split_once("tex")?;
    let width = match prefix.as_bytes() {
        [] => 4,
        [b'f' | b'h' | b'x', width @ b'1'..=b'4'] => width - b'0',
        _ => return None,
    };
    let details: &[Detail] = if take(&mut rest, "lod") {
        &[Detail::LevelInW]
    } else if take(&mut rest, "bias") {
        &[Detail::BiasInW]
    } else if take(&mut rest, "grad") {
        &[Detail::Gradients]
    } else {
        &[Detail::Automatic, Detail::Gradients]
    };
    let projective = details.contains(&Detail::Automatic) && take(&mut rest, "proj");
    let target = match rest {
        "1D" => SamplerTarget::D1,
        "2D" => SamplerTarget::D2,
        "3D" => SamplerTarget::D3,
        "CUBE" => SamplerTarget::Cube,
        "RECT" => SamplerTarget::Rectangle,
        _ => return None,
    };
    let forms = |plain: Lookup| details.iter().map(move |&detail| Lookup { projective, detail, width, ..plain });
    Some(SamplerType::all().filter(|sampler| sampler.target == target).map(Lookup::plain).flat_map(forms).collect())
}

//! What GLSL ES 1.00 and its extensions predeclare. It is nearly all a part of what GLSL 1.20 does.

use super::{Detail, Implementation, Need, Overload, borrowed_overloads, functions};
use crate::Stage;
use crate::glsl::language::Extension;

/// The extension that makes a function legal, if it needs one.
fn extension_of(name: &str) -> Option<Extension> {
    match name {
        "dFdx" | "dFdy" | "fwidth" => Some(Extension::EsDerivatives),
        _ => name.ends_with("EXT").then_some(Extension::EsShaderTextureLod),
    }
}

pub(super) fn overloads(name: &str) -> Vec<Overload> {
    let mut overloads = match name {
        "ftransform" | "noise1" | "noise2" | "noise3" | "noise4" => Vec::new(),
        "texture2DLodEXT"
        | "texture2DProjLodEXT"
        | "textureCubeLodEXT"
        | "texture2DGradEXT"
        | "texture2DProjGradEXT"
        | "textureCubeGradEXT" => borrowed_overloads(name),
        _ if name.ends_with("ARB") => Vec::new(),
        _ => functions::overloads(name),
    };
    overloads.retain(
        |overload| !matches!(overload.implementation, Implementation::Lookup(lookup) if !lookup.sampler.is_in_es()),
    );
    for overload in &mut overloads {
        if let Implementation::Lookup(lookup) = overload.implementation
            && matches!(lookup.detail, Detail::Level | Detail::Gradients)
        {
            let is_core = extension_of(name).is_none();
            overload.needs = Vec::from_iter(is_core.then_some(Need::Stage(Stage::Vertex)));
        }
        overload.needs.extend(extension_of(name).map(Need::Extension));
    }
    overloads
}

/// Whether GLSL ES has a variable or a constant that GLSL 1.20 has.
pub(super) fn shares_variable(name: &str) -> bool {
    matches!(
        name,
        "gl_Position"
            | "gl_PointSize"
            | "gl_FragCoord"
            | "gl_FrontFacing"
            | "gl_PointCoord"
            | "gl_FragColor"
            | "gl_FragData"
            | "gl_DepthRange"
            | "gl_MaxVertexAttribs"
            | "gl_MaxVertexTextureImageUnits"
            | "gl_MaxCombinedTextureImageUnits"
            | "gl_MaxTextureImageUnits"
            | "gl_MaxDrawBuffers"
            | "gl_MaxVertexUniformVectors"
            | "gl_MaxFragmentUniformVectors"
            | "gl_MaxVaryingVectors"
    )
}

//! Built-in inputs, outputs and constants (sections 7.1 to 7.4 and 7.6).

use super::{TEXTURE_COORDINATES, es, state};
use crate::glsl::language::{Extension, Language};
use crate::glsl::limits::{IMAGE_UNITS, UNIFORM_COMPONENTS, VARYING_FLOATS, VERTEX_ATTRIBUTES};
use crate::glsl::tree::{Initializer, Storage, Variable};
use crate::glsl::types::Type;
use crate::{Attribute, MAX_CLIP_PLANES, MAX_DRAW_BUFFERS, MAX_LIGHTS, Stage, Varying};

/// What a built-in variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::glsl) enum BuiltinVariable {
    Attribute(Attribute),
    Varying(Varying),
    TexCoord,
    Position,
    PointSize,
    ClipVertex,
    FragCoord,
    FrontFacing,
    PointCoord,
    FragColor,
    FragData,
    FragDepth,
    /// `gl_VertexID` or `gl_InstanceID`, with the attribute that supplies it.
    Id(Attribute),
    PrimitiveId,
    /// One of the uniforms that [`state()`] describes.
    State,
}

pub(in crate::glsl) fn variable(name: &str, stage: Stage, language: &Language) -> Option<Variable> {
    let is_own_in_es = name == "gl_FragDepthEXT";
    if language.is_es() != is_own_in_es && !es::shares_variable(name) {
        return None;
    }
    let global = |ty, storage| Variable { is_global: true, ..Variable::new(name, ty, storage) };
    if let Some(value) = constant(name) {
        let initializer = Some(Initializer::Constant([(value as i32).into()].into()));
        return Some(Variable { initializer, ..global(Type::INT, Storage::Const) });
    }
    let (builtin, ty, storage) = match state(name) {
        Some(state) => (BuiltinVariable::State, state.ty, Storage::Uniform),
        None => interface(name, stage)?,
    };
    Some(Variable { builtin: Some(builtin), ..global(ty, storage) })
}

/// The extension that a shader has to enable before it uses a built-in variable.
pub(in crate::glsl) fn extension_of(name: &str) -> Option<Extension> {
    match name {
        "gl_VertexID" | "gl_InstanceID" | "gl_PrimitiveID" => Some(Extension::GpuShader4),
        "gl_InstanceIDARB" => Some(Extension::DrawInstanced),
        "gl_FragDepthEXT" => Some(Extension::EsFragDepth),
        _ => None,
    }
}

/// The fragment shader's name for a colour that the vertex shader writes. NVIDIA's compiler takes either.
pub(in crate::glsl) fn interpolated_color(name: &str) -> Option<&'static str> {
    match name {
        "gl_FrontColor" | "gl_BackColor" => Some("gl_Color"),
        "gl_FrontSecondaryColor" | "gl_BackSecondaryColor" => Some("gl_SecondaryColor"),
        _ => None,
    }
}

fn constant(name: &str) -> Option<u32> {
    Some(match name {
        "gl_MaxLights" => MAX_LIGHTS as u32,
        "gl_MaxClipPlanes" => MAX_CLIP_PLANES as u32,
        "gl_MaxTextureUnits" | "gl_MaxTextureCoords" => TEXTURE_COORDINATES,
        "gl_MaxVertexAttribs" => VERTEX_ATTRIBUTES,
        "gl_MaxVertexUniformComponents" | "gl_MaxFragmentUniformComponents" => UNIFORM_COMPONENTS,
        "gl_MaxVaryingFloats" => VARYING_FLOATS,
        "gl_MaxVertexUniformVectors" | "gl_MaxFragmentUniformVectors" => UNIFORM_COMPONENTS / 4,
        "gl_MaxVaryingVectors" => VARYING_FLOATS / 4,
        "gl_MaxVertexTextureImageUnits" | "gl_MaxTextureImageUnits" | "gl_MaxCombinedTextureImageUnits" => IMAGE_UNITS,
        "gl_MaxDrawBuffers" => MAX_DRAW_BUFFERS as u32,
        _ => return None,
    })
}

fn interface(name: &str, stage: Stage) -> Option<(BuiltinVariable, Type, Storage)> {
    use BuiltinVariable as Builtin;
    use Stage::{Fragment, Vertex};
    let attribute = |attribute, size| (Builtin::Attribute(attribute), Type::vec(size), Storage::Attribute);
    let varying = |varying, size| (Builtin::Varying(varying), Type::vec(size), Storage::Varying);
    let output = |builtin, size| (builtin, Type::vec(size), Storage::Output);
    Some(match (stage, name) {
        (Vertex, "gl_Vertex") => attribute(Attribute::Position, 4),
        (Vertex, "gl_Normal") => attribute(Attribute::Normal, 3),
        (Vertex, "gl_Color") => attribute(Attribute::Color, 4),
        (Vertex, "gl_SecondaryColor") => attribute(Attribute::SecondaryColor, 4),
        (Vertex, "gl_FogCoord") => attribute(Attribute::FogCoord, 1),
        (Vertex, "gl_VertexID") => (Builtin::Id(Attribute::VERTEX_ID), Type::INT, Storage::ReadOnly),
        (Vertex, "gl_InstanceID" | "gl_InstanceIDARB") => {
            (Builtin::Id(Attribute::INSTANCE_ID), Type::INT, Storage::ReadOnly)
        }
        (Fragment, "gl_PrimitiveID") => (Builtin::PrimitiveId, Type::INT, Storage::ReadOnly),
        (Vertex, "gl_Position") => output(Builtin::Position, 4),
        (Vertex, "gl_PointSize") => output(Builtin::PointSize, 1),
        (Vertex, "gl_ClipVertex") => output(Builtin::ClipVertex, 4),
        (Vertex, "gl_FrontColor") | (Fragment, "gl_Color") => varying(Varying::Color, 4),
        (Vertex, "gl_FrontSecondaryColor") | (Fragment, "gl_SecondaryColor") => varying(Varying::SecondaryColor, 4),
        (Vertex, "gl_BackColor") => varying(Varying::BackColor, 4),
        (Vertex, "gl_BackSecondaryColor") => varying(Varying::BackSecondaryColor, 4),
        (_, "gl_FogFragCoord") => varying(Varying::Fog, 1),
        (_, "gl_TexCoord") => (Builtin::TexCoord, Type::array(Type::vec(4), None), Storage::Varying),
        (Fragment, "gl_FragCoord") => (Builtin::FragCoord, Type::vec(4), Storage::ReadOnly),
        (Fragment, "gl_FrontFacing") => (Builtin::FrontFacing, Type::BOOL, Storage::ReadOnly),
        // It is new in GLSL 1.20, but OpenGL 2.0 describes it, and 1.10 shaders use it.
        (Fragment, "gl_PointCoord") => (Builtin::PointCoord, Type::vec(2), Storage::Varying),
        (Fragment, "gl_FragColor") => output(Builtin::FragColor, 4),
        (Fragment, "gl_FragDepth" | "gl_FragDepthEXT") => output(Builtin::FragDepth, 1),
        (Fragment, "gl_FragData") => {
            (Builtin::FragData, Type::array(Type::vec(4), Some(MAX_DRAW_BUFFERS as u32)), Storage::Output)
        }
        (Vertex, _) => match name.strip_prefix("gl_MultiTexCoord")?.as_bytes() {
            [digit @ b'0'..=b'7'] => attribute(Attribute::TexCoord(digit - b'0'), 4),
            _ => return None,
        },
        (Fragment, _) => return None,
    })
}

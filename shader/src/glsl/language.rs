//! The version and the extensions that a shader asks for.

use std::fmt::Display;

use super::report::{Report, Result, fail};
use super::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Version {
    /// The OpenGL ES Shading Language 1.00.
    Es100 = 100,
    V110 = 110,
    V120 = 120,
}

/// The API that a shader is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Api {
    /// It takes GLSL 1.10, which is the default, 1.20, and GLSL ES 1.00.
    #[default]
    OpenGl,
    /// OpenGL ES 2.0, which takes only GLSL ES 1.00.
    OpenGlEs,
}

/// An extension with a part in the shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extension {
    DrawBuffers,
    TextureRectangle,
    TextureArray,
    ShaderTextureLod,
    GpuShader4,
    DrawInstanced,
    FragCoordConventions,
    EsDerivatives,
    EsDrawBuffers,
    EsFragDepth,
    EsShaderTextureLod,
    EsTexture3d,
}

impl Extension {
    const DESKTOP: [Self; 7] = [
        Self::DrawBuffers,
        Self::TextureRectangle,
        Self::TextureArray,
        Self::ShaderTextureLod,
        Self::GpuShader4,
        Self::DrawInstanced,
        Self::FragCoordConventions,
    ];
    const ES: [Self; 5] =
        [Self::EsDerivatives, Self::EsDrawBuffers, Self::EsFragDepth, Self::EsShaderTextureLod, Self::EsTexture3d];

    /// Those that a version has.
    pub fn of(version: Version) -> &'static [Self] {
        if version == Version::Es100 { &Self::ES } else { &Self::DESKTOP }
    }

    /// The extension that gives the same functions and types as another vendor's.
    pub fn standing_in_for(name: &str) -> Option<Self> {
        match name {
            "GL_ATI_draw_buffers" | "GL_EXT_draw_buffers" => Some(Self::DrawBuffers),
            "GL_EXT_texture_rectangle" | "GL_NV_texture_rectangle" => Some(Self::TextureRectangle),
            "GL_ATI_shader_texture_lod" | "GL_EXT_shader_texture_lod" => Some(Self::ShaderTextureLod),
            "GL_EXT_draw_instanced" => Some(Self::DrawInstanced),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::DrawBuffers => "GL_ARB_draw_buffers",
            Self::TextureRectangle => "GL_ARB_texture_rectangle",
            Self::TextureArray => "GL_EXT_texture_array",
            Self::ShaderTextureLod => "GL_ARB_shader_texture_lod",
            Self::GpuShader4 => "GL_EXT_gpu_shader4",
            Self::DrawInstanced => "GL_ARB_draw_instanced",
            Self::FragCoordConventions => "GL_ARB_fragment_coord_conventions",
            Self::EsDerivatives => "GL_OES_standard_derivatives",
            Self::EsDrawBuffers => "GL_EXT_draw_buffers",
            Self::EsFragDepth => "GL_EXT_frag_depth",
            Self::EsShaderTextureLod => "GL_EXT_shader_texture_lod",
            Self::EsTexture3d => "GL_OES_texture_3D",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Behavior {
    Enable,
    Warn,
    Disable,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Language {
    pub version: Version,
    /// `#pragma STDGL invariant(all)`.
    pub all_invariant: bool,
    behaviors: [Behavior; Extension::DESKTOP.len() + Extension::ES.len()],
}

impl Language {
    pub fn new(version: Version) -> Self {
        let mut language = Self { version, all_invariant: false, behaviors: [Behavior::Disable; _] };
        // ARB_texture_rectangle predates `#extension`, and says that it starts enabled.
        if !language.is_es() {
            language.set(Extension::TextureRectangle, Behavior::Enable);
        }
        language
    }

    pub fn is_es(&self) -> bool {
        self.version == Version::Es100
    }

    pub fn set(&mut self, extension: Extension, behavior: Behavior) {
        self.behaviors[extension as usize] = behavior;
    }

    pub fn has(&self, extension: Extension) -> bool {
        self.behaviors[extension as usize] != Behavior::Disable
    }

    /// Checks a use of `what`, which `extension` provides.
    pub fn require(&self, extension: Extension, report: &mut Report, span: Span, what: impl Display) -> Result<()> {
        let name = extension.name();
        match self.behaviors[extension as usize] {
            Behavior::Enable => {}
            Behavior::Warn => report.warn(span, format_args!("{what} belongs to {name}")),
            Behavior::Disable if extension == Extension::TextureRectangle => {
                fail!(span, "{what} belongs to {name}, which this shader disables")
            }
            Behavior::Disable => report.tolerate(span, format_args!("{what} needs `#extension {name} : enable`"))?,
        }
        Ok(())
    }

    /// Checks something that only `extension` makes legal. `message` says what is wrong with it otherwise.
    pub fn tolerate_without(
        &self,
        extension: Extension,
        report: &mut Report,
        span: Span,
        message: impl Display,
    ) -> Result<()> {
        if self.has(extension) { self.require(extension, report, span, "this") } else { report.tolerate(span, message) }
    }

    /// Checks a use of `what`, which is new in GLSL 1.20.
    pub fn require_120(&self, report: &mut Report, span: Span, what: impl Display) -> Result<()> {
        match self.version {
            Version::Es100 => report.tolerate(span, format_args!("{what} is not part of GLSL ES 1.00")),
            Version::V110 => report.tolerate(span, format_args!("{what} needs `#version 120`")),
            Version::V120 => Ok(()),
        }
    }

    /// The same, for what GLSL ES 1.00 has too.
    pub fn require_120_or_es(&self, report: &mut Report, span: Span, what: impl Display) -> Result<()> {
        if self.is_es() { Ok(()) } else { self.require_120(report, span, what) }
    }
}

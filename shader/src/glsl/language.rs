//! The version and the extensions that a shader asks for.

use std::fmt::Display;

use super::report::{Report, Result, fail};
use super::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Version {
    V110 = 110,
    V120 = 120,
}

/// An extension with a part in the shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extension {
    DrawBuffers,
    TextureRectangle,
    TextureArray,
    ShaderTextureLod,
}

impl Extension {
    pub const ALL: [Self; 4] = [Self::DrawBuffers, Self::TextureRectangle, Self::TextureArray, Self::ShaderTextureLod];

    /// The extension that gives the same functions and types as another vendor's.
    pub fn standing_in_for(name: &str) -> Option<Self> {
        match name {
            "GL_ATI_draw_buffers" | "GL_EXT_draw_buffers" => Some(Self::DrawBuffers),
            "GL_EXT_texture_rectangle" | "GL_NV_texture_rectangle" => Some(Self::TextureRectangle),
            "GL_ATI_shader_texture_lod" | "GL_EXT_shader_texture_lod" => Some(Self::ShaderTextureLod),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::DrawBuffers => "GL_ARB_draw_buffers",
            Self::TextureRectangle => "GL_ARB_texture_rectangle",
            Self::TextureArray => "GL_EXT_texture_array",
            Self::ShaderTextureLod => "GL_ARB_shader_texture_lod",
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
    behaviors: [Behavior; Extension::ALL.len()],
}

impl Default for Language {
    fn default() -> Self {
        let behaviors = [Behavior::Disable; Extension::ALL.len()];
        let mut language = Self { version: Version::V110, all_invariant: false, behaviors };
        // ARB_texture_rectangle predates `#extension`, and says that it starts enabled.
        language.set(Extension::TextureRectangle, Behavior::Enable);
        language
    }
}

impl Language {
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

    /// Checks a use of `what`, which is new in GLSL 1.20.
    pub fn require_120(&self, report: &mut Report, span: Span, what: impl Display) -> Result<()> {
        match self.version {
            Version::V110 => report.tolerate(span, format_args!("{what} needs `#version 120`")),
            Version::V120 => Ok(()),
        }
    }
}

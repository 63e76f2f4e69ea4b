//! What whoever makes a context decides for it. The state tracker reads no settings itself.

use std::fmt::Debug;
use std::sync::Arc;

use afterglow_shader::ir::Program;
use afterglow_shader::{Dialect, LinkKey, Stage};

use super::Identity;

/// The API that a context presents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// OpenGL 2.1, with its extensions.
    #[default]
    OpenGl,
    /// OpenGL ES 1.1, Common profile.
    OpenGlEs1,
    /// OpenGL ES 2.0, with its extensions.
    OpenGlEs2,
}

/// What becomes of a context's pending commands when it stops being current (KHR_context_flush_control).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReleaseBehavior {
    /// They are flushed.
    #[default]
    Flush,
    /// They wait until it is current again.
    None,
}

/// Which API a context presents, and how it departs from the specification. The default is OpenGL, to the letter.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The API.
    pub profile: Profile,
    /// How strictly shaders and assembly programs are read.
    pub dialect: Dialect,
    /// What the program is told of the driver.
    pub identity: Identity,
    /// What is forced on textures.
    pub sampling: SamplingOverrides,
    /// Each of these is told of every shader.
    pub shader_observers: Vec<Arc<dyn ShaderObserver>>,
}

/// Is told of the shaders that a context uses, for example to write them to files.
pub trait ShaderObserver: Debug + Send + Sync {
    /// The program has given an assembly program's text, which may be invalid.
    fn assembly_text(&self, _stage: Stage, _text: &[u8]) {}

    /// A draw needs a new shader: these two stages, linked under `key`.
    fn linked(&self, vertex: &Program, fragment: &Program, key: &LinkKey);
}

/// What a player forces on every texture. GL's state does not show it.
#[derive(Clone, Copy, Debug, Default)]
pub struct SamplingOverrides {
    /// `GL_CLAMP` acts as `GL_CLAMP_TO_EDGE`.
    pub clamp_to_edge: bool,
    /// The least anisotropy of mipmapped textures.
    pub anisotropy: u8,
}

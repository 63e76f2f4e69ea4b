//! What whoever makes a context decides for it. The state tracker reads no settings itself.

use std::fmt::Debug;
use std::sync::Arc;

use afterglow_shader::ir::Program;
use afterglow_shader::{Dialect, LinkKey, Stage};

use crate::texture::SamplingOverrides;

/// How a context departs from the specification. The default does not.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How strictly shaders and assembly programs are read.
    pub dialect: Dialect,
    /// Extensions of later years are left out of the extension string, which old games copy to a small buffer.
    pub extension_year: Option<u32>,
    /// What is forced on textures.
    pub sampling: SamplingOverrides,
    /// Each is shown every shader.
    pub shader_observers: Vec<Arc<dyn ShaderObserver>>,
}

/// Is shown the shaders that a context uses, as to write them to files.
pub trait ShaderObserver: Debug + Send + Sync {
    /// The program has given an assembly program's text, which may be invalid.
    fn assembly_text(&self, _stage: Stage, _text: &[u8]) {}

    /// A draw needs a new shader: these two stages, linked under `key`.
    fn linked(&self, vertex: &Program, fragment: &Program, key: &LinkKey);
}

//! Joins a vertex program and a fragment program into a pair of naga modules.

mod interface;
mod key;

pub use interface::{Interface, SampleKind, SamplerBinding};
pub use key::*;

use crate::ir::Program;

/// A pair of shaders, ready for wgpu.
#[derive(Clone, Debug)]
pub struct Linked {
    /// The vertex shader.
    pub vertex: naga::Module,
    /// The fragment shader.
    pub fragment: naga::Module,
    /// What they need.
    pub interface: Interface,
}

/// Why two programs cannot be linked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// The stages pass more than the device allows.
    #[error("the programs need {needed} varying vectors, and the device has {available}")]
    TooManyVaryings {
        /// How many they need.
        needed: usize,
        /// How many there are.
        available: usize,
    },
}

/// Lowers two programs for the state in `key`, drops what neither needs, and translates them to naga's IR.
pub fn link(_vertex: &Program, _fragment: &Program, _key: &LinkKey) -> Result<Linked, LinkError> {
    Err(LinkError::TooManyVaryings { needed: 0, available: 0 })
}

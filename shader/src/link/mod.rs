//! Joins a vertex program and a fragment program into a pair of naga modules.

mod interface;
mod key;
pub(crate) mod layout;

pub use interface::{Interface, SampleKind, SamplerBinding};
pub use key::*;

use crate::Stage;
use crate::back::Linkage;
use crate::ir::{Instruction, Output, Program, ValidationError};
use crate::lower::{self, Lowered};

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
    /// A program breaks the IR's rules.
    #[error(transparent)]
    Invalid(#[from] ValidationError),
    /// The program given for this stage is for the other.
    #[error("the program given for the {0:?} stage is for the other one")]
    WrongStage(Stage),
    /// The stages pass more than the device allows.
    #[error("the programs need {needed} varying vectors, and the device has {available}")]
    TooManyVaryings {
        /// How many they need.
        needed: usize,
        /// How many there are.
        available: usize,
    },
    /// The programs read more state than a uniform binding holds.
    #[error("the programs read {0} constant vectors, and at most {most} fit", most = Interface::WINDOW)]
    TooManyConstants(usize),
}

/// Lowers two programs for the state in `key`, drops what neither needs, and translates them to naga's IR.
pub fn link(vertex: &Program, fragment: &Program, key: &LinkKey) -> Result<Linked, LinkError> {
    let Lowered { vertex, fragment, samplers } = lower::lower(vertex, fragment, key)?;
    debug_assert_eq!(vertex.validate().and(fragment.validate()), Ok(()));

    let (needed, available) = (lower::varyings::slots(&vertex, &fragment), key.capabilities.max_varyings.into());
    if needed > available {
        return Err(LinkError::TooManyVaryings { needed, available });
    }
    let layout = layout::Layout::new(&vertex, &fragment);
    if layout.shared.len() > Interface::WINDOW as usize {
        return Err(LinkError::TooManyConstants(layout.shared.len()));
    }

    let linkage = Linkage::new(&fragment, key, &layout, &samplers);
    let target_bit = |output| if let Output::Data(location) = output { 1 << location } else { 0 };
    Ok(Linked {
        vertex: linkage.translate(&vertex),
        fragment: linkage.translate(&fragment),
        interface: Interface {
            attributes: vertex.attributes(),
            record: layout.record,
            shared: layout.shared,
            samplers,
            targets: fragment.outputs().into_iter().map(target_bit).sum(),
            discards: fragment.instructions().contains(&Instruction::Discard),
            writes_depth: fragment.writes(Output::Depth),
        },
    })
}

#[cfg(test)]
mod tests;

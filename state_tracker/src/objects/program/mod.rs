//! The sources of programs, a folder for each, and the choice among them.
//!
//! Each implements `ProgramSource` (`source.rs`), which is all that a draw knows of it. Where no source gives a stage a
//! program, fixed function's runs. That is not a source itself: it has no objects, and it is derived from the textures,
//! which are found only after the choice has been made.

pub mod assembly;
pub mod ati;
pub mod glsl;
mod programs;
mod source;
mod stage;

pub(crate) use programs::*;
pub(crate) use source::ProgramRules;
use source::ProgramSource;
pub(crate) use stage::*;

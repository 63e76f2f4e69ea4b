//! The back end: lowered programs to naga's IR, and that to the languages of the graphics APIs.

mod expr;
mod function;
mod overflow;
mod resources;
mod stage_io;
mod text;

pub use text::{Language, WriteError, write};

use crate::ir::Program;
use crate::link::interpolation::Interpolated;
use crate::link::layout::Layout;
use crate::{AttributeSet, SamplerBinding};

/// What the two stages of a pair must agree on.
pub(crate) struct Linkage<'a> {
    /// In the order of their locations.
    pub varyings: &'a [Interpolated],
    pub layout: &'a Layout,
    pub samplers: &'a [SamplerBinding],
    /// See [`Interface::pulled`](crate::Interface::pulled).
    pub pulled: AttributeSet,
    /// See [`Interface::figure_vertices`](crate::Interface::figure_vertices).
    pub figure_vertices: u32,
    /// The shared constants that one binding reaches.
    pub bank_len: u32,
}

impl Linkage<'_> {
    /// The module of one lowered program.
    pub fn translate(&self, program: &Program) -> naga::Module {
        function::Translator::new(self, program).translate()
    }
}

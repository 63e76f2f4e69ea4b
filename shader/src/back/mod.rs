//! The back end: lowered programs to naga's IR, and that to the languages of the graphics APIs.

mod expr;
mod function;
mod resources;
mod stage_io;
mod text;

pub use text::{Language, WriteError, write};

use crate::ir::{Input, Program};
use crate::link::layout::Layout;
use crate::{LinkKey, SamplerBinding, Varying};

/// What the two stages of a pair must agree on.
pub(crate) struct Linkage<'a> {
    /// The varyings, in the order of their locations.
    varyings: Vec<(Varying, naga::Binding)>,
    layout: &'a Layout,
    samplers: &'a [SamplerBinding],
}

impl<'a> Linkage<'a> {
    pub fn new(fragment: &Program, key: &LinkKey, layout: &'a Layout, samplers: &'a [SamplerBinding]) -> Self {
        let read = fragment.inputs().into_iter().filter_map(|input| match input {
            Input::Varying(varying) => Some(varying),
            _ => None,
        });
        let bind = |(location, varying)| (varying, stage_io::varying_binding(location, varying, fragment, key));
        Self { varyings: (0..).zip(read).map(bind).collect(), layout, samplers }
    }

    /// The module of one lowered program.
    pub fn translate(&self, program: &Program) -> naga::Module {
        function::Translator::new(self, program).translate()
    }
}

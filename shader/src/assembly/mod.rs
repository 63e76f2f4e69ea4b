//! ARB's assembly languages with NVIDIA's options, and NVIDIA's own: text to an instruction list, and that to the IR.
//!
//! ```
//! use afterglow_shader::assembly::Assembly;
//! use afterglow_shader::Stage;
//!
//! let text = b"!!ARBfp1.0 OPTION ARB_fog_exp; MUL_SAT result.color, fragment.color, program.env[0]; END";
//! let assembly = Assembly::parse(Stage::Fragment, text)?;
//! assert_eq!(assembly.resources.parameters, 1);
//! println!("{}", assembly.translate());
//! # Ok::<(), afterglow_shader::assembly::Error>(())
//! ```

mod error;
mod flow;
mod instruction;
mod language;
mod opcode;
mod parse;
mod resources;
mod state_program;
#[cfg(test)]
mod tests;
mod translate;

pub use self::error::{Error, Warning};
pub use self::flow::{CALL_DEPTH, EXECUTED_INSTRUCTIONS, IF_DEPTH, LOOP_COUNT, LOOP_DEPTH};
pub use self::instruction::{
    AttributeArray, AttributeBinding, Clamp, Condition, Destination, Index, Instruction, Parameter, Register,
    ResultBinding, Select, Source, Texture, Written,
};
pub use self::language::{Language, NV_LOCAL_PARAMETERS, NV_VERTEX_PARAMETERS};
pub use self::opcode::{Generation, Opcode, Operands};
pub use self::parse::header;
pub use self::resources::{
    ENV_PARAMETERS, GENERIC_ATTRIBUTES, LOCAL_PARAMETERS, PROGRAM_MATRICES, Resources, TEXTURE_IMAGE_UNITS,
};
pub use self::state_program::StateProgram;
use crate::ir::Program;
use crate::{Dialect, FogMode, Stage};

/// A program that has loaded.
#[derive(Clone, Debug, PartialEq)]
pub struct Assembly {
    /// Which stage it is for.
    pub stage: Stage,
    /// What its `OPTION` statements ask for.
    pub options: Options,
    /// Its instructions, in order.
    pub instructions: Vec<Instruction>,
    /// The instruction that it starts at: the one after the label `main`, or else the first.
    pub start: usize,
    /// Its parameter arrays, in order of declaration.
    pub arrays: Vec<Vec<Parameter>>,
    /// The parameters that it `DECLARE`s.
    pub named: Vec<NamedParameter>,
    /// What it counts against the limits.
    pub resources: Resources,
}

impl Assembly {
    /// Reads a program's text to the letter of the specification.
    pub fn parse(stage: Stage, source: &[u8]) -> Result<Self, Error> {
        parse::parse(stage, source, Dialect::Strict).map(|(assembly, _)| assembly)
    }

    /// Reads a program's text, as `glProgramStringARB` does. A legal program has no warnings.
    pub fn parse_in(dialect: Dialect, stage: Stage, source: &[u8]) -> Result<(Self, Vec<Warning>), Error> {
        match Self::parse(stage, source) {
            Err(_) if dialect == Dialect::Lenient => parse::parse(stage, source, dialect),
            strict => strict.map(|assembly| (assembly, Vec::new())),
        }
    }

    /// The same program in the IR.
    ///
    /// # Panics
    ///
    /// If an instruction that did not come from [`parse`](Self::parse) lacks an operand, or names a missing array.
    pub fn translate(&self) -> Program {
        translate::translate(self)
    }
}

/// A parameter of a `!!FP1.0` program, which GL sets by its name.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedParameter {
    /// Its name.
    pub name: String,
    /// Which [`StateVar::NvLocal`](crate::StateVar::NvLocal) holds it.
    pub index: u16,
    /// Its value when the program has been loaded.
    pub initial: [f32; 4],
}

/// What a program's header and its `OPTION` statements ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The language that the header names.
    pub language: Language,
    /// `ARB_position_invariant`: fixed function computes the position, and user clip planes apply.
    pub position_invariant: bool,
    /// The latest of NVIDIA's options.
    pub generation: Generation,
    /// `ARB_fog_linear`, `ARB_fog_exp` or `ARB_fog_exp2`.
    pub fog: Option<FogMode>,
    /// `ARB_precision_hint_fastest` or `ARB_precision_hint_nicest`. Arithmetic is 32-bit under either.
    pub precision: Option<Precision>,
    /// How `fragment.position` counts.
    pub conventions: crate::FragCoordConventions,
    /// `ARB_draw_buffers` or `ATI_draw_buffers`: each draw buffer has a colour of its own.
    pub draw_buffers: bool,
    /// `ARB_fragment_program_shadow`: lookups may name the `SHADOW` targets.
    pub shadow: bool,
}

/// A precision hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Prefer speed.
    Fastest,
    /// Prefer precision.
    Nicest,
}

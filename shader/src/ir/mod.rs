//! The IR.

/// A program for one stage.
#[derive(Clone, Debug)]
pub struct Program;

//! Supplies the colour that a vertex program leaves unwritten.
//!
//! The specifications leave it undefined. Mesa's fixed-function fragment stage takes the current colour in its place, so
//! a program that writes only the position and texture coordinates shows its texture there, and not black.

use crate::ir::{Output, Program};
use crate::{StateVar, Varying};

const COLOR: Output = Output::Varying(Varying::Color);

/// The vertex program that also writes the current colour, unless it writes a colour of its own.
pub fn with_current_color(vertex: &Program) -> Option<Program> {
    if vertex.writes(COLOR) {
        return None;
    }
    let mut program = vertex.clone();
    program.append(|b| b.store(COLOR, b.load(StateVar::CurrentColor)));
    Some(program)
}

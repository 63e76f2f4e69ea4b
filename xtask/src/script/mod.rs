//! Scripts of GL calls, which the differential tester and the fuzzers make, play and shrink.
//!
//! A script is text that reads like C. Each line is a *step*: calls that make sense only together, such as those from
//! `glBegin` to `glEnd`. Any choice of a script's steps that keeps the first is a valid script too.
//!
//! ```text
//! glFogfv(GL_FOG_COLOR, {1, 0.5, 0, 1})
//! p = glCreateProgram(); glUniform1i(glGetUniformLocation(p, "image"), 0)
//! glDrawPixels(4, 4, GL_RGB, GL_FLOAT, random(GL_FLOAT, 48, 0, 1, 7))
//! glReadPixels(0, 0, 32, 32, GL_RGBA, GL_UNSIGNED_BYTE, color(GL_UNSIGNED_BYTE, 4096))
//! ```
//!
//! `random(type, count, least, most, seed)` is an array, and `length` is that of the next string. `exact`, `real`, `color` and `depth` are room for results,
//! each a [`Quantity`]. Those, return values that are not used, and each step's error are what a script *observes*.
//! `INF` and `NAN` are numbers, and `write_mapped(target, bytes, array)` writes to a buffer if it is mapped.
//! For long runs, `repeat(n);` repeats the rest of its step and counts in `nth`, and `usage()` observes the process.

mod context;
mod grammar;
mod observation;
mod player;
mod registry;
mod shrink;
mod usage;
mod worker;

pub use grammar::Grammar;
pub use observation::{Observation, Quantity};
pub use player::serve;
pub use shrink::shrink;
pub use usage::Usage;
pub use worker::{Driver, Failure, Worker};

/// A script's lines. A string may hold line breaks.
pub fn steps(script: &str) -> Vec<&str> {
    let mut in_string = false;
    let ends_step = |character| {
        in_string ^= character == '"';
        character == '\n' && !in_string
    };
    script.split(ends_step).map(str::trim).filter(|step| !step.is_empty()).collect()
}

//! The compiler for GLSL 1.10 and 1.20, and for GLSL ES 1.00.
//!
//! ```text
//! compile: source → lexer → preprocess → parse → syntax → check → tree
//! link:    trees → link (globals, calls, uniforms, attributes, varyings) → emit → one IR program for each stage
//! ```
//!
//! The IR has no functions, structures or matrices, so `emit` inlines every call and flattens every value into
//! vectors. The checker folds constant expressions through the same code, so each operation is defined once.
//! Section numbers are those of the GLSL 1.20 specification.
//!
//! Whatever only [`Dialect::Lenient`] takes goes through `Report::tolerate`, which is an error in one dialect and a
//! warning in the other. The types and functions that it borrows from Cg and from later versions are not keywords:
//! they are looked up only when the shader has not declared the name itself.

mod builtin;
mod check;
mod emit;
mod language;
mod lexer;
pub mod limits;
mod link;
mod parse;
mod preprocess;
mod report;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod types;

use std::mem;

use bumpalo::Bump;
pub use language::Api;
pub use link::{ActiveAttribute, ActiveSampler, ActiveUniform, Bindings, DataType, Executable};
pub use report::Log;
pub use types::{SamplerType, Scalar};

use self::report::Report;
use self::source::Source;
pub use crate::Dialect;
use crate::{Stage, stack};

/// A compiled shader.
#[derive(Debug)]
pub struct Shader {
    unit: tree::Unit,
    api: Api,
    dialect: Dialect,
    log: Log,
}

impl Shader {
    /// Its warnings.
    pub fn log(&self) -> &Log {
        &self.log
    }
}

impl Drop for Shader {
    fn drop(&mut self) {
        // Dropping a tree recurses as deep as making it did. If there is no room for a stack, it is dropped on this one.
        let empty = tree::Unit::new(self.unit.stage, self.unit.language);
        let unit = mem::replace(&mut self.unit, empty);
        on_own_stack(move || {
            drop(unit);
            Ok(())
        })
        .ok();
    }
}

/// Compiles the source strings of one shader, for OpenGL.
pub fn compile(stage: Stage, strings: &[impl AsRef<str>], dialect: Dialect) -> Result<Shader, Log> {
    compile_for(Api::OpenGl, stage, strings, dialect)
}

/// The same for either API.
pub fn compile_for(api: Api, stage: Stage, strings: &[impl AsRef<str>], dialect: Dialect) -> Result<Shader, Log> {
    if strings.iter().map(|string| string.as_ref().len()).sum::<usize>() > limits::SOURCE_BYTES {
        return Err(Log::error(format_args!("the source is longer than the limit of {} bytes", limits::SOURCE_BYTES)));
    }
    let source = Source::new(strings);
    on_own_stack(|| {
        // The strict reading comes first in either dialect, so that no leniency can change what a legal shader means.
        let mut outcome = analyze(&source, api, stage, Dialect::Strict);
        if outcome.is_err() && dialect == Dialect::Lenient {
            outcome = analyze(&source, api, stage, Dialect::Lenient);
        }
        outcome.map(|(unit, log)| Shader { unit, api, dialect, log })
    })
}

/// Gives the checked shader and its warnings.
fn analyze(source: &Source, api: Api, stage: Stage, dialect: Dialect) -> Result<(tree::Unit, Log), Log> {
    let mut report = Report::new(source, dialect);
    match run_passes(source, api, stage, &mut report) {
        Ok(unit) => Ok((unit, report.log(None))),
        Err(problem) => Err(report.log(Some(&problem))),
    }
}

fn run_passes(source: &Source, api: Api, stage: Stage, report: &mut Report) -> report::Result<tree::Unit> {
    let pasted_text = Bump::new();
    let (tokens, language) = preprocess::preprocess(source.text(), &pasted_text, api, stage, report)?;
    let syntax = parse::parse(&tokens, language, report)?;
    check::check(&syntax, stage, language, report)
}

/// Links shaders of either or both stages, any number of each.
pub fn link(shaders: &[&Shader], bindings: &Bindings) -> Result<Executable, Log> {
    on_own_stack(|| link::link(shaders, bindings))
}

/// The passes recurse as deep as [`limits`] allows.
fn on_own_stack<T>(work: impl FnOnce() -> Result<T, Log>) -> Result<T, Log> {
    const STACK_BYTES: usize = 64 << 20;
    stack::on_new_stack(STACK_BYTES, work)
        .map_err(|error| Log::error(format_args!("there is no memory for the compiler's stack: {error}")))?
}

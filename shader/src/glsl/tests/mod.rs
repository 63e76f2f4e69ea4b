//! Shaders are compiled, linked, and run by the interpreter.

mod diagnostics;
mod execution;
mod lenient;
mod limits;
mod linking;
mod preprocessor;
mod rules;

use glam::Vec4;

use super::{Bindings, Dialect, Executable, Log, compile, link};
use crate::interpret::{NoTextures, evaluate};
use crate::ir::{Input, Output};
use crate::testing::{linked, one_target};
use crate::{Stage, StateVar, fixed};

/// Compiles and links. Whatever links must be valid IR, which every back end can write.
fn build_with(dialect: Dialect, sources: &[(Stage, &str)], bindings: &Bindings) -> Result<Executable, Log> {
    let shaders =
        sources.iter().map(|&(stage, text)| compile(stage, &[text], dialect)).collect::<Result<Vec<_>, _>>()?;
    let executable = link(&shaders.iter().collect::<Vec<_>>(), bindings)?;
    let vertex = executable.vertex.clone().unwrap_or_else(|| fixed::vertex(&Default::default()));
    let fragment = executable.fragment.clone().unwrap_or_else(|| fixed::fragment(&Default::default()));
    vertex.validate().and(fragment.validate()).unwrap();
    linked(&vertex, &fragment, &one_target());
    Ok(executable)
}

fn build(sources: &[(Stage, &str)]) -> Result<Executable, Log> {
    build_with(Dialect::Strict, sources, &Default::default())
}

/// The colour of a fragment, with every uniform at its first value and every input (0, 1, 2, 3).
fn shade(executable: &Executable) -> Option<[f32; 4]> {
    let state = |var| match var {
        StateVar::Uniform(slot) => executable.initial_values[usize::from(slot)].into(),
        StateVar::Literal(bits) => bits.map(f32::from_bits).into(),
        _ => panic!("{var:?} is not expected"),
    };
    let input = |_: Input| Vec4::new(0.0, 1.0, 2.0, 3.0);
    Some(evaluate(executable.fragment.as_ref().unwrap(), state, input, &mut NoTextures)?[&Output::Color].into())
}

#[track_caller]
fn color_of(source: &str) -> [f32; 4] {
    shade(&build(&[(Stage::Fragment, source)]).unwrap_or_else(|log| panic!("{log}"))).unwrap()
}

#[track_caller]
fn assert_refused(outcome: Result<impl Sized, Log>, reason: &str) {
    let Err(log) = outcome else { panic!("accepted, though the log should say: {reason}") };
    assert!(log.as_str().contains(reason), "the log should say \"{reason}\":\n{log}");
}

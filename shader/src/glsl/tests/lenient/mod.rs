//! The lenient dialect. Each case is refused by the strict one, gives a warning, and computes the right value.

mod functions;
mod interface;
mod legal;
mod operators;
mod syntax;

use super::{build, build_with, shade};
use crate::Stage::{self, Fragment};
use crate::glsl::{Dialect, Executable, compile};

/// Links shaders that only the lenient dialect takes.
#[track_caller]
fn build_sloppy(sources: &[(Stage, &str)]) -> Executable {
    assert!(build(sources).is_err(), "the strict dialect takes {sources:?}");
    let executable = build_with(Dialect::Lenient, sources, &Default::default()).unwrap_or_else(|log| panic!("{log}"));
    let compile_log = |&(stage, text)| compile(stage, &[text], Dialect::Lenient).unwrap().log().clone();
    let mut logs = sources.iter().map(compile_log).chain([executable.log.clone()]);
    assert!(logs.any(|log| log.as_str().starts_with("warning")), "no warning for {sources:?}");
    executable
}

#[track_caller]
fn assert_close(actual: [f32; 4], expected: [f32; 4], source: &str) {
    let is_close = |(actual, expected): (f32, f32)| (actual - expected).abs() <= 1e-5 * expected.abs().max(1.0);
    assert!(actual.into_iter().zip(expected).all(is_close), "{actual:?}, not {expected:?}, from:\n{source}");
}

/// Checks the colour of a whole fragment shader.
#[track_caller]
fn assert_shades(source: &str, expected: [f32; 4]) {
    assert_close(shade(&build_sloppy(&[(Fragment, source)])).unwrap(), expected, source);
}

/// Checks what `body` leaves in `c`, in both versions. `v` is (0, 1, 2, 3) and `n` is 3, once as constants that the
/// compiler folds and once as inputs.
#[track_caller]
fn assert_computes(globals: &str, body: &str, expected: [f32; 4]) {
    let inputs =
        ["const vec4 v = vec4(0.0, 1.0, 2.0, 3.0); const int n = 3;", "vec4 v = gl_Color; int n = int(gl_Color.w);"];
    for version in ["", "#version 120"] {
        for input in inputs {
            let main = format!("void main() {{ vec4 c = vec4(0.0); {body} gl_FragColor = c; }}");
            assert_shades(&format!("{version}\n{input}\n{globals}\n{main}"), expected);
        }
    }
}

/// Checks the arguments of a `vec4` constructor.
#[track_caller]
fn assert_values(arguments: &str, expected: [f32; 4]) {
    assert_computes("", &format!("c = vec4({arguments});"), expected);
}

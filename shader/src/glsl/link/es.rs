//! The linker's rules that only GLSL ES 1.00 has.

use super::{LinkedStage, Tolerance, refuse};
use crate::glsl::report::Log;
use crate::glsl::{Api, Shader};

/// Whether the shaders are in GLSL ES, which they must all be or none.
pub(super) fn is_es(shaders: &[&Shader]) -> Result<bool, Log> {
    let count = shaders.iter().filter(|shader| shader.unit.language.is_es()).count();
    if count != 0 && count != shaders.len() {
        refuse!("shaders in GLSL ES cannot be linked with others");
    }
    Ok(count != 0)
}

pub(super) fn check(
    shaders: &[&Shader],
    vertex: Option<&LinkedStage>,
    fragment: Option<&LinkedStage>,
    tolerance: &mut Tolerance,
) -> Result<(), Log> {
    let (Some(vertex), Some(fragment)) = (vertex, fragment) else {
        // In OpenGL, fixed function does the work of the other stage.
        if shaders.iter().any(|shader| shader.api == Api::OpenGlEs) {
            refuse!("a program in OpenGL ES needs a vertex shader and a fragment shader");
        }
        return Ok(());
    };
    // Section 4.6.4.
    for (input, output) in [("gl_FragCoord", "gl_Position"), ("gl_PointCoord", "gl_PointSize")] {
        let is_all_invariant = vertex.units.iter().all(|unit| unit.language.all_invariant);
        if is_invariant(fragment, input) && !is_invariant(vertex, output) && !is_all_invariant {
            tolerance.tolerate(format_args!("`{input}` can be invariant only if `{output}` is"))?;
        }
    }
    Ok(())
}

fn is_invariant(stage: &LinkedStage, name: &str) -> bool {
    let mut variables = stage.units.iter().flat_map(|unit| &unit.variables);
    variables.any(|variable| variable.name == name && variable.invariant == Some(true))
}

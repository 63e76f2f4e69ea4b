//! A stage as a browser is given it.

use afterglow_shader::naga::Module;
use afterglow_shader::naga::back::wgsl::{self, WriterFlags};
use afterglow_shader::naga::valid::ModuleInfo;

/// GLSL allows a derivative in a branch, and leaves its value undefined only if neighbours go different ways. WGSL
/// refuses it unless it can prove that they do not. naga has no way to write this, so wgpu is given text.
const DIRECTIVES: &str = "diagnostic(off, derivative_uniformity);\n";

/// naga writes the largest float in the fewest digits that round to it. That number is a little larger, and WGSL refuses
/// a literal beyond the type's range before it rounds.
const ROUNDED_MAX: &str = "340282350000000000000000000000000000000f";
const EXACT_MAX: &str = "0x1.fffffep+127f";

pub(crate) fn write_wgsl(module: &Module, info: &ModuleInfo) -> Result<String, wgsl::Error> {
    let text = wgsl::write_string(module, info, WriterFlags::empty())?;
    Ok(DIRECTIVES.to_owned() + &text.replace(ROUNDED_MAX, EXACT_MAX))
}

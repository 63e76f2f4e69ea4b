//! GLSL shaders and programs (sections 2.15, 3.11 and 6.1.14). The compiler is [`afterglow_shader::glsl`].
//!
//! Shader and program objects live in the share group, behind a lock. A successful link makes an `Executable`, which
//! the contexts that use it hold directly, so that setting a uniform and drawing take no lock.

mod executable;
mod handles;
mod objects;
mod program;
mod shader;
mod uniform;
mod validate;
mod variables;

use std::sync::Arc;

use afterglow_shader::glsl::Dialect;
use afterglow_shader::ir::Program;
use glam::Vec4;
use parking_lot::Mutex;

use self::executable::Executable;
pub use self::handles::{HandleName, ObjectParam};
use self::objects::Objects;
pub use self::program::ProgramParam;
pub use self::shader::{ShaderParam, ShaderType};
pub use self::variables::{ActiveVariable, VariableType};
use crate::{Context, ShareGroup};

pub(crate) type SharedGlsl = Mutex<Objects>;

/// A context's part.
#[derive(Default)]
pub(crate) struct Glsl {
    in_use: Option<InUse>,
}

/// A context's use of a program, which puts off the program's deletion until this is dropped.
struct InUse {
    name: u32,
    /// It outlives a failed relink.
    executable: Arc<Executable>,
    group: Arc<ShareGroup>,
}

impl Drop for InUse {
    fn drop(&mut self) {
        self.group.glsl.lock().release(self.name);
    }
}

impl Glsl {
    /// `CURRENT_PROGRAM`.
    pub fn program_name(&self) -> u32 {
        self.in_use.as_ref().map_or(0, |in_use| in_use.name)
    }

    #[inline]
    fn executable(&self) -> Option<&Executable> {
        self.in_use.as_ref().map(|in_use| &*in_use.executable)
    }

    /// The vertex and fragment stages of the program in use.
    pub fn stages(&self) -> [Option<Arc<Program>>; 2] {
        self.executable().map_or([None, None], |executable| [executable.vertex.clone(), executable.fragment.clone()])
    }

    /// The value of [`StateVar::Uniform`](afterglow_shader::StateVar::Uniform).
    #[inline]
    pub fn uniform(&self, slot: u16) -> Vec4 {
        self.executable().map_or(Vec4::ZERO, |executable| executable.value(slot))
    }

    /// The texture image unit of [`SamplerId::Uniform`](afterglow_shader::SamplerId::Uniform).
    pub fn sampler_unit(&self, sampler: u8) -> usize {
        let unit = |executable: &Executable| Some(executable.unit(executable.samplers.get(usize::from(sampler))?));
        self.executable().and_then(unit).unwrap_or(0)
    }
}

impl Context {
    /// Chooses how strictly later `glCompileShader` and `glProgramStringARB` calls read their source, in place of
    /// [`Options::dialect`](crate::Options::dialect).
    pub fn set_glsl_dialect(&mut self, dialect: Dialect) {
        self.options.dialect = dialect;
    }
}

/// The length of a string as GL reports it: with its terminator, or 0 if there is none.
fn reported_length(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes + 1 }
}

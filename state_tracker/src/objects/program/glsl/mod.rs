//! GLSL shaders and programs (sections 2.15, 3.11 and 6.1.14). The compiler is [`afterglow_shader::glsl`].
//!
//! Shader and program objects live in the share group, behind a lock. A successful link makes an `Executable`, which
//! the contexts that use it hold directly, so that setting a uniform and drawing take no lock.

mod executable;
mod in_use;
mod names;
mod program;
mod shader;
mod uniform;
mod validate;
mod variables;

pub(crate) use executable::*;
pub(crate) use in_use::*;
pub(crate) use names::*;
pub use program::*;
pub use shader::*;
pub use variables::*;

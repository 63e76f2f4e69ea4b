//! `ATI_fragment_shader`.

mod object;
mod operands;

pub use object::*;
pub use operands::*;

//! Assembly programs: ARB's, and those in NVIDIA's own languages.

mod bindings;
mod object;
mod parameters;
mod tracking;

pub(crate) use bindings::*;
pub use object::*;
pub(crate) use parameters::*;
pub use tracking::*;

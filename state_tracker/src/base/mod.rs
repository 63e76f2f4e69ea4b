//! What every floor uses: errors, enumerants, values, names, client memory, limits and options.

#[macro_use]
mod macros;

pub mod client;
mod enumerant;
mod error;
mod fixed;
pub(crate) mod heap;
mod identity;
pub mod limits;
mod names;
mod options;
mod swept_cache;
mod value;

pub use enumerant::*;
pub use error::*;
pub use fixed::*;
pub use identity::*;
pub(crate) use names::*;
pub use options::*;
pub(crate) use swept_cache::*;
pub use value::*;

/// Every enumerant in Khronos's registry, without its `GL_`.
#[allow(missing_docs, non_upper_case_globals, reason = "generated")]
pub mod consts {
    include!(concat!(env!("OUT_DIR"), "/consts.rs"));
}

//! Debug output (`KHR_debug` and `ARB_debug_output`), which carries the sentence behind each error.

mod callback;
mod filter;
mod output;

pub use callback::*;
pub(crate) use filter::*;
pub use output::*;

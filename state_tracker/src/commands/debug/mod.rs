//! Debug output and labels (`KHR_debug` and `ARB_debug_output`).

mod label;
mod messages;
mod process_log;

pub use label::*;
use process_log::*;

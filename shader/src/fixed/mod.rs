//! The fixed-function pipeline, as programs made from keys.

pub mod combiners;
mod fog;
mod fragment;
mod key;
mod lighting;
mod lookup;
pub mod texture_shaders;
mod vertex;

pub use fragment::fragment;
pub use key::*;
pub use vertex::{pass_through, passed_to, vertex};

pub(crate) use fog::fog_factor;

//! GL commands against pixels and values worked out from the specification.

mod fragment_ops;
mod harness;
mod invariance;
mod lists;
mod queries;
mod state;
mod texture_images;
mod vertices;

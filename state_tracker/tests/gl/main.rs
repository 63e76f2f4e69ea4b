//! GL commands against pixels and values worked out from the specification.

mod harness;
mod invariance;
mod lists;
mod state;
mod texture_images;
mod vertices;

//! GL commands against pixels and values worked out from the specification.

mod harness;
mod texture_images;

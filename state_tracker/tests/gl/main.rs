//! GL commands against pixels and values worked out from the specification.

mod assembly;
mod assembly_invariance;
mod assembly_oracle;
mod errors;
mod fixed_function;
mod fragment_ops;
mod framebuffer_object;
mod framebuffer_window;
mod geometry;
mod glsl;
mod harness;
mod invariance;
mod lists;
mod order;
mod quads;
mod queries;
mod rectangle;
mod sloppy;
mod state;
mod state_tables;
mod sync;
mod texture_borders;
mod texture_floats;
mod texture_images;
mod texture_sampling;
mod vertices;

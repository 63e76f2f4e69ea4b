//! OpenGL's commands as methods of [`Context`](crate::Context): a table for each area, and the types that it needs.
//!
//! The enums in `enums!` are this crate's own, and `tests` checks that they keep up with the state tracker's. Those that
//! a table re-exports are public API too.

#[macro_use]
mod table;

/// Declares the tables, in the order of the specification, which is the order of the reference.
macro_rules! tables {
    ($($module:ident),*) => {
        $(mod $module; pub use $module::*;)*

        #[cfg(test)]
        const COMMANDS: &[&[&str]] = &[$($module::COMMANDS),*];
    };
}

tables!(
    vertex,
    array,
    buffer,
    transform,
    pixel,
    texture,
    environment,
    fragment,
    framebuffer,
    evaluator,
    selection,
    list,
    glsl,
    assembly,
    ati,
    query,
    sync,
    debug
);

mod data;
mod format;
mod state_name;
#[cfg(test)]
mod tests;

pub use data::{BufferOffset, Component, Index, Null, Pack, UniformComponent, Unpack};
pub use format::InternalFormat;
pub use state_name::StateName;

//! OpenGL's commands as methods of [`Context`](crate::Context): a table for each area, and the types that it needs.
//!
//! Most enums are the state tracker's, which makes those that a table re-exports public API. The ones in `enums!` are this
//! crate's own, because the state tracker reads their enumerants as a struct or as a type of the shader crate's.
//! `tests` checks that they keep up with it.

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

mod conversions;
mod data;
mod format;
mod state_name;
#[cfg(test)]
mod tests;

pub use data::{BufferOffset, Component, Index, Null, Pack, UniformComponent, Unpack};
pub use format::InternalFormat;
pub use state_name::StateName;

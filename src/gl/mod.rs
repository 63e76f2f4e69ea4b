//! OpenGL's commands as methods of [`Context`](crate::Context): a table for each area, and the types that it needs.
//!
//! Many enums are the state tracker's, which makes those that a table re-exports public API. The ones in `enums!` are this
//! crate's own, because the state tracker's type for them is a struct, or does not have GL's numbers as its discriminants.
//! `tests` checks that they keep up with it.

#[macro_use]
pub(crate) mod table;

/// Declares the tables, in the order of the specification, which is the order of the reference.
macro_rules! tables {
    ($($module:ident),*) => {
        $(
            mod $module;
            #[allow(unused_imports, reason = "some tables declare no type")]
            pub use $module::*;
        )*

        #[cfg(test)]
        const COMMANDS: &[&[&str]] = &[$($module::COMMANDS),*];
    };
}

tables!(
    vertex,
    vector,
    array,
    instanced,
    borrowed,
    buffer,
    transform,
    pixel,
    texture,
    palette,
    environment,
    sgis,
    fragment,
    framebuffer,
    evaluator,
    selection,
    list,
    glsl,
    assembly,
    assembly_nv,
    ati,
    combiners,
    query,
    sync,
    debug
);

mod any;
mod conversions;
mod data;
mod format;
mod scalar;
mod state_name;
#[cfg(test)]
mod tests;
mod texture_shader;

pub use any::{AnyMatrix, AnyVector};
pub use data::{BufferOffset, Component, Index, Normalized, Null, Pack, UniformComponent, Unpack};
pub use format::InternalFormat;
pub use state_name::StateName;
pub use texture_shader::{InputUnit, ShaderOperation};

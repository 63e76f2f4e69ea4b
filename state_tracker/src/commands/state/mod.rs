//! The commands that set and query plain state, a file for each attribute group.

mod attrib;
mod color_buffer;
mod depth_stencil;
mod enable;
mod fog;
mod hint;
mod lighting;
mod matrix;
mod raster;
mod stipple;
mod texgen;
mod texture_env;
mod viewport;

pub(crate) use attrib::*;

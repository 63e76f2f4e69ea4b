//! The commands that set and query plain state, a file for each attribute group.

mod attrib;
mod color_buffer;
mod combiners;
mod depth_stencil;
mod draw_buffer;
mod enable;
mod fog;
mod hint;
mod lighting;
mod matrix;
mod raster;
mod sgis_multitexture;
mod stipple;
mod texgen;
mod texture_env;
mod viewport;

pub(crate) use attrib::*;

pub use combiners::*;
pub use draw_buffer::IndexedCapability;

//! Pixels on their way between the program's memory and the renderer's textures (sections 3.6 and 4.3.2).
//!
//! | File | Job |
//! |---|---|
//! | `internal` | The table of internal formats |
//! | `encoding` | Client formats and types |
//! | `store`, `transfer`, `map` | The state of `glPixelStore`, `glPixelTransfer` and `glPixelMap` |
//! | `memory` | The images that commands take and return |
//! | `image` | Finds each row in those bytes |
//! | `convert`, `row`, `shuffle`, `to_bytes` | Converts rows, through floats or on the fast paths to bytes |
//! | `blocks`, `rgtc` | Compressed blocks |
//! | `zoom` | Where each pixel of a rectangle lands in the window |
//!
//! The renderer's texels are described by an [`Encoding`] too, so one path serves both directions.

pub(crate) mod blocks;
mod convert;
mod encoding;
mod image;
mod internal;
mod map;
mod memory;
mod rgtc;
mod row;
mod shuffle;
mod store;
mod swizzle;
#[cfg(test)]
mod tests;
mod to_bytes;
mod transfer;
mod zoom;

pub use convert::Conversion;
pub use encoding::{Encoding, PixelClass, PixelFormat, PixelType};
pub(crate) use image::ImageLayout;
pub use image::{Extent, ImageMut, ImageRef};
pub use internal::{BaseFormat, ComponentSizes, InternalFormat};
pub use map::{MAX_PIXEL_MAP_TABLE, PixelMap};
pub(crate) use memory::Unpacked;
pub use memory::{Pixels, PixelsMut};
pub(crate) use store::PixelStore;
pub use store::PixelStoreParameter;
pub(crate) use swizzle::Swizzle;
pub(crate) use transfer::TransferModes;
pub use transfer::{PixelTransfer, PixelTransferParameter};
pub(crate) use zoom::{PixelZoom, Zoom, tiles};

/// A context's pixel storage and transfer state.
#[derive(Clone, Debug, Default)]
pub(crate) struct PixelState {
    pub pack: PixelStore,
    pub unpack: PixelStore,
    pub transfer: PixelTransfer,
}

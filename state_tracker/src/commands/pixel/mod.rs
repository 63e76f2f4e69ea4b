//! The commands of pixel rectangles (sections 3.6, 3.7 and 4.3).

mod draw;
mod memory;
mod modes;
mod read;

pub use draw::*;

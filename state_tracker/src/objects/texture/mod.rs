//! Texture objects (section 3.8). What a unit does with its texture is in `state/texture_env.rs`.
//!
//! | File | Job |
//! |---|---|
//! | `binding` | What each unit has bound |
//! | `object`, `parameters` | The object that contexts share, and its parameters |
//! | `sampler` | Parameters that take the place of a texture's own |
//! | `target`, `shape` | The rules that the commands check |
//! | `levels`, `image`, `storage`, `border`, `drawn_border` | Where the texels are |
//! | `palette` | The colours of images that hold indices |
//! | `copy`, `drawable` | Images that come from a framebuffer |
//! | `complete` | What a draw takes from a texture |

mod binding;
mod border;
mod complete;
mod copy;
mod drawable;
mod drawn_border;
mod image;
mod levels;
mod object;
mod palette;
mod parameters;
mod sampler;
mod shape;
mod storage;
mod target;

pub(crate) use binding::*;
use border::*;
pub use complete::*;
pub(crate) use copy::*;
pub use drawable::*;
use drawn_border::*;
pub(crate) use image::*;
pub(crate) use levels::*;
pub(crate) use object::*;
pub(crate) use palette::*;
pub use parameters::*;
pub(crate) use sampler::*;
pub(crate) use shape::*;
use storage::*;
pub use target::*;

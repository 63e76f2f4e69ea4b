//! Texture objects (section 3.8). What a unit does with its texture is in `state/texture_env.rs`.
//!
//! | File | Job |
//! |---|---|
//! | `binding` | Names, and what each unit has bound |
//! | `object`, `parameters` | The object that contexts share, and `glTexParameter` |
//! | `specify`, `compressed`, `copy` | The commands that define images, and mipmap generation |
//! | `drawable` | A drawable's buffer as a texture's image |
//! | `query` | The commands that read them back |
//! | `target`, `shape` | The rules that those commands check |
//! | `levels`, `image`, `storage`, `border` | Where the texels are |
//! | `sampled` | What a draw takes from a texture |

mod binding;
mod border;
mod compressed;
mod copy;
mod drawable;
mod image;
mod levels;
mod object;
mod parameters;
mod query;
mod sampled;
mod shape;
mod specify;
mod storage;
mod target;

pub(crate) use binding::{SavedTextures, Textures};
pub use compressed::CompressedPixels;
pub use drawable::BoundImage;
pub(crate) use object::TextureObject;
pub use parameters::{CompareMode, MAX_ANISOTROPY, TexParameter, TextureFilter, WrapMode};
pub use query::LevelParameter;
pub(crate) use sampled::Sampled;
pub use sampled::{MAX_LOD_BIAS, SamplingOverrides};
pub(crate) use target::TargetRules;
pub use target::{ImageTarget, TextureTarget};

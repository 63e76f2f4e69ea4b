//! What a device makes. Each is a cheap, shared handle that lives for as long as recorded work needs it.

mod backup;
mod bindings;
mod canvas;
mod code;
mod fence;
mod mesh;
mod pipeline;
mod preserved;
mod query;
mod sampler;
mod texture;
mod vertex_inputs;
mod wgsl;

pub use backup::{Background, StoredTexels, TexelStore};
pub(crate) use backup::{Backup, Coverage, Layout};
pub(crate) use bindings::{IndexedConstants, SAMPLER_GROUP, SHARED_STORAGE_BINDING, rebind};
pub use canvas::Canvas;
pub(crate) use code::{Code, Source};
pub use fence::Fence;
pub(crate) use fence::{Progress, RecordedFence};
pub use mesh::Mesh;
pub(crate) use pipeline::{PipelineKey, TargetLayout};
pub use preserved::TextureRole;
pub(crate) use preserved::{Plane, Preservation, PreservedTextures};
pub use query::Query;
pub use texture::{Dimension, Image, Texture, TextureDescription, Usage};
pub(crate) use texture::{ImageVersion, TextureId, View, WeakTexture};
pub(crate) use vertex_inputs::{CONSTANTS_SLOT, VERTICES_SLOT, VertexInputs, next_vertices_slot};
pub(crate) use wgsl::write_wgsl;

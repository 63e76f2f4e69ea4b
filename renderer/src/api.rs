//! The signatures of the device, its resources and the recorder, ahead of their bodies.
#![allow(unused_variables, dead_code, missing_docs)]

use std::ops::Range;
use std::sync::Arc;

use afterglow_shader::{AttributeSet, Interface, Linked};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::*;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("no adapter")]
    NoAdapter(String),
    #[error("out of GPU memory")]
    OutOfMemory,
    #[error("device: {0}")]
    Device(String),
    #[error("surface: {0}")]
    Surface(String),
}

#[derive(Clone, Debug)]
pub struct Info {
    pub adapter: String,
    /// "Vulkan", "Metal", ...
    pub backend: &'static str,
    pub driver: String,
    pub vendor_id: u32,
    pub device_id: u32,
    pub is_software: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For 2D and cube textures, attachments and viewports.
    pub texture_size: u32,
    pub texture_size_3d: u32,
    pub texture_layers: u32,
    pub samples: u32,
    pub inter_stage_vectors: u32,
    pub vertex_attributes: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Features {
    pub depth_clamp: bool,
    pub clip_distances: bool,
    pub anisotropy: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    pub draws: u64,
    pub passes: u64,
    pub pipelines: u64,
    pub uploaded_bytes: u64,
}

#[derive(Debug)]
pub struct Device(Info, Limits, Features);

impl Device {
    /// The process's device, made at first use.
    pub fn shared() -> Result<Arc<Self>, Error> { unimplemented!() }
    /// A device that validates everything and draws nothing.
    pub fn noop() -> Result<Arc<Self>, Error> { unimplemented!() }
    pub fn info(&self) -> &Info { &self.0 }
    pub fn limits(&self) -> &Limits { &self.1 }
    pub fn features(&self) -> &Features { &self.2 }
    pub fn counters(&self) -> Counters { unimplemented!() }
    /// `format` if it can be filtered, drawn to and blended here (blocks: sampled), else the closest that can. Pass only results to `create_texture`.
    pub fn nearest_format(&self, format: Format) -> Format { format.stand_in() }
    /// The least sample count of `format` that is at least `samples`, or else the greatest. 0 gives 1.
    pub fn nearest_samples(&self, format: Format, samples: u32) -> u32 { unimplemented!() }
    /// A texture full of zeros. No side may be 0.
    pub fn create_texture(&self, description: &TextureDescription) -> Result<Texture, Error> { unimplemented!() }
    /// `vertices` holds, for each vertex, a vec4 for each of `attributes`. `indices` may be empty.
    pub fn create_mesh(&self, attributes: AttributeSet, vertices: &[Vec4], indices: &[u32]) -> Result<Mesh, Error> { unimplemented!() }
    pub fn create_shader(&self, linked: Linked) -> Shader { unimplemented!() }
    /// The surface keeps `window` (which should own its private connection) for as long as it needs it.
    pub fn create_surface(&self, window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static) -> Result<Surface, Error> { unimplemented!() }
    /// Waits for all that any recorder has flushed or presented.
    pub fn wait_idle(&self) { unimplemented!() }
}

/// A 1D texture is a 2D one of height 1, and a 1D array a 2D array of height 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension { D2, D2Array, Cube, D3 }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureDescription {
    pub dimension: Dimension,
    pub format: Format,
    pub width: u32,
    pub height: u32,
    /// Array layers, 6 faces, or the slices of a 3D texture's level 0.
    pub layers: u32,
    pub levels: u32,
    pub samples: u32,
}

impl TextureDescription {
    /// A 2D texture with one level and one sample.
    pub fn flat(format: Format, [width, height]: [u32; 2]) -> Self {
        Self { dimension: Dimension::D2, format, width, height, layers: 1, levels: 1, samples: 1 }
    }
}

/// Compares by identity.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Texture(Arc<TextureDescription>);

impl Texture {
    pub fn description(&self) -> &TextureDescription { &self.0 }
    pub fn image(&self, level: u32, layer: u32) -> Image { Image { texture: self.clone(), level, layer } }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub texture: Texture,
    pub level: u32,
    /// An array layer, a cube face or a 3D slice.
    pub layer: u32,
}

impl Image {
    pub fn size(&self) -> [u32; 2] { unimplemented!() }
    pub fn rect(&self) -> Rect { Rect::sized(self.size()) }
    pub fn format(&self) -> Format { self.texture.description().format }
}

#[derive(Clone, Debug)]
pub struct Mesh(AttributeSet);

impl Mesh {
    pub fn attributes(&self) -> AttributeSet { self.0 }
    pub fn vertex_count(&self) -> u32 { unimplemented!() }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader(Arc<()>);

impl Shader {
    pub fn interface(&self) -> &Interface { unimplemented!() }
}

#[derive(Debug)]
pub struct Surface(());

#[derive(Clone, Debug)]
pub struct Query(());

/// Room in the streams for one draw. All of both slices is to be written.
pub struct Stream<'a> {
    /// Each vertex is `f32::from_bits(record | corner << 30)`, then four floats for each of the shader's attributes.
    pub vertices: &'a mut [f32],
    /// `base` plus the number of a vertex of this draw.
    pub indices: &'a mut [u32],
    pub base: u32,
    pub record: u32,
}

#[derive(Clone, Debug)]
pub enum Indices<'a> {
    /// A range of the mesh's own indices.
    Stored(Range<u32>),
    /// Numbers of the mesh's vertices, each below its vertex count.
    Streamed(&'a [u32]),
}

pub struct Recorder(Arc<Device>);

impl Recorder {
    pub fn new(device: Arc<Device>) -> Self { Self(device) }
    pub fn device(&self) -> &Arc<Device> { &self.0 }
    pub fn set_target(&mut self, target: &Target) { unimplemented!() }
    pub fn set_pipeline(&mut self, shader: &Shader, state: &PipelineState) { unimplemented!() }
    /// One for each of `Interface::samplers`, in order. `None` reads (0, 0, 0, 1). Pass `None` for `Destination`, which the recorder supplies.
    pub fn set_textures(&mut self, textures: &[Option<TextureBinding<'_>>]) { unimplemented!() }
    pub fn set_dynamic(&mut self, dynamic: &Dynamic) { unimplemented!() }
    pub fn set_shared(&mut self, values: &[Vec4]) { unimplemented!() }
    pub fn set_record(&mut self, values: &[Vec4]) { unimplemented!() }
    /// `fill` is not called if the draw can have no effect. At most `MAX_STREAMED_VERTICES` vertices a call.
    pub fn draw_streamed(&mut self, vertex_count: usize, index_count: usize, fill: impl FnOnce(Stream<'_>)) { unimplemented!() }
    /// `constants` has a value for each of the shader's attributes that the mesh lacks, in order.
    pub fn draw_mesh(&mut self, mesh: &Mesh, indices: Indices<'_>, constants: &[Vec4]) { unimplemented!() }
    /// Independent of the setters, as is everything below.
    pub fn clear(&mut self, target: &Target, clear: &Clear) { unimplemented!() }
    /// `data` is tightly packed rows, row 0 first (see `Aspect`). `rect` lies inside the image; for blocks it starts on a block.
    pub fn write_texture(&mut self, image: &Image, aspect: Aspect, rect: Rect, data: &[u8]) { unimplemented!() }
    /// The inverse of `write_texture`. Waits. Resolves a multisampled image.
    pub fn read_texture(&mut self, image: &Image, aspect: Aspect, rect: Rect) -> Result<Vec<u8>, Error> { unimplemented!() }
    /// Copies every aspect that both images hold, unscaled, clipped to both. Blocks copy only to the same format.
    pub fn copy(&mut self, source: &Image, from: Rect, destination: &Image, to: [i32; 2]) { unimplemented!() }
    pub fn blit(&mut self, blit: &Blit<'_>) { unimplemented!() }
    /// Fills the levels after `levels.start` from it, in `layers` (a 3D texture ignores them). Not for blocks.
    pub fn generate_mipmaps(&mut self, texture: &Texture, levels: Range<u32>, layers: Range<u32>) { unimplemented!() }
    /// Counts the samples that draws pass until `end_query`.
    pub fn begin_query(&mut self) -> Query { unimplemented!() }
    pub fn end_query(&mut self) { unimplemented!() }
    /// Flushes if need be. `None` only if `wait` is false and the GPU is not done.
    pub fn query_result(&mut self, query: &Query, wait: bool) -> Option<u64> { unimplemented!() }
    /// Flushes, and shows `image` (flipped, resolved, scaled) in a window that is now `size`. `interval` is GLX's: 0, n or -n. It may finish on a worker; `finish` waits for it.
    pub fn present(&mut self, surface: &Surface, image: &Image, size: [u32; 2], interval: i32) { unimplemented!() }
    pub fn flush(&mut self) { unimplemented!() }
    pub fn finish(&mut self) { unimplemented!() }
}

/// The most vertices in one `draw_streamed`.
pub const MAX_STREAMED_VERTICES: usize = 1 << 18;

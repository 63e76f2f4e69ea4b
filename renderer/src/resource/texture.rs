//! Textures, their images and their views.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::Preservation;
use crate::gpu::{Gpu, Handle, WeakHandle};
use crate::{Aspect, Error, Format, Light, Rect};

/// A texture's shape. A 1D texture is a 2D one of height 1, and a 1D array a 2D array of height 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Dimension {
    D2,
    D2Array,
    Cube,
    /// Colour only, and no blocks.
    D3,
}

impl From<Dimension> for wgpu::TextureViewDimension {
    fn from(dimension: Dimension) -> Self {
        match dimension {
            Dimension::D2 => Self::D2,
            Dimension::D2Array => Self::D2Array,
            Dimension::Cube => Self::Cube,
            Dimension::D3 => Self::D3,
        }
    }
}

/// Whether a texture is made for passes to draw to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Usage {
    /// It is filled by uploads and copies. wgpu then makes no view of each of its images, and clears none of them with a
    /// pass. It can still be drawn to, at the cost of a copy to a scratch texture and back.
    Sampled,
    /// Passes draw straight to it.
    Drawn,
}

/// A texture's shape, size and format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureDescription {
    /// The shape.
    pub dimension: Dimension,
    /// How texels are stored.
    pub format: Format,
    /// Of level 0.
    pub width: u32,
    /// Of level 0.
    pub height: u32,
    /// Array layers, 6 faces, or the slices of a 3D texture's level 0.
    pub layers: u32,
    /// Mipmap levels.
    pub levels: u32,
    /// Samples for each texel. Only a 2D texture of one level has more than 1.
    pub samples: u32,
    /// What it is made for. Depth, stencil and several samples need [`Usage::Drawn`].
    pub usage: Usage,
}

impl TextureDescription {
    /// A 2D texture with one level and one sample, to draw to.
    pub fn flat(format: Format, [width, height]: [u32; 2]) -> Self {
        Self { dimension: Dimension::D2, format, width, height, layers: 1, levels: 1, samples: 1, usage: Usage::Drawn }
    }

    /// The width and height of a level.
    pub fn size_at(&self, level: u32) -> [u32; 2] {
        [self.width, self.height].map(|side| minify(side, level))
    }

    /// The layers, faces or slices of a level.
    pub fn layers_at(&self, level: u32) -> u32 {
        if self.dimension == Dimension::D3 { minify(self.layers, level) } else { self.layers }
    }

    /// Those of `layers` that a level has, or all of its slices, which cannot be reduced one by one.
    pub(crate) fn reduced_layers(&self, level: u32, layers: Range<u32>) -> Range<u32> {
        let count = self.layers_at(level);
        if self.dimension == Dimension::D3 { 0..count } else { layers.start..layers.end.min(count) }
    }

    /// Fails unless `new` can make such a texture, and do all with it that the device that it replaces could.
    pub(crate) fn require_support(&self, lost: &Gpu, new: &Gpu) -> Result<(), Error> {
        let &Self { dimension, format, width, height, layers, samples, .. } = self;
        let limits = &new.limits;
        let fits = match dimension {
            Dimension::D3 => width.max(height).max(layers) <= limits.max_texture_dimension_3d,
            _ => width.max(height) <= limits.max_texture_dimension_2d && layers <= limits.max_texture_array_layers,
        };
        if fits && new.can_replace(lost, format, samples) {
            return Ok(());
        }
        let texture = format!("{width}x{height}x{layers} texels of {format:?}, and a sample count of {samples}");
        Err(Error::Device(format!("the new adapter cannot take over a texture that has {texture}")))
    }

    /// Roughly how much memory level 0 takes.
    pub(crate) fn bytes(&self) -> u64 {
        let texel = self.format.aspects().map(|aspect| self.format.transfer_bytes(aspect)).max().unwrap_or(0);
        let factors = [self.width, self.height, self.layers, self.samples, texel];
        let bytes = factors.into_iter().map(u64::from).fold(1, u64::saturating_mul);
        if self.format.is_compressed() { bytes / 16 } else { bytes }
    }
}

fn minify(side: u32, level: u32) -> u32 {
    side.checked_shr(level).unwrap_or(0).max(1)
}

/// The most memory that one texture may take. Software adapters accept more, and then run the machine out of it.
const MAX_TEXTURE_BYTES: u64 = 1 << 31;

/// Names a texture without keeping it alive. Never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextureId(u64);

/// Names an image's contents, without keeping it alive. It changes whenever a step that writes the texture is recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct ImageVersion {
    texture: TextureId,
    level: u32,
    layer: u32,
    writes: u64,
}

/// A way of looking at a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum View {
    /// As a program samples it. The dimension is the texture's own, except for a cube map that is read as an array.
    Sampled { dimension: Dimension, base_level: u32, levels: u32, light: Light },
    /// The stored values of one image, or of one level of a 3D texture. With no aspect it is an attachment.
    Single { level: u32, layer: u32, aspect: Option<Aspect> },
    /// Like `Single`, with sRGB conversion.
    Decoded { level: u32, layer: u32 },
    /// One image as an array of one layer, for a shader to read. On DX12 wgpu makes any view of a later layer an array,
    /// and Direct3D leaves it undefined what a shader that expects a plain 2D texture reads from that.
    Layer { level: u32, layer: u32, aspect: Option<Aspect>, decode_srgb: bool },
}

/// Texels on the GPU. Compares by identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture(Handle<Storage>);

/// A [`Texture`] that is not kept alive.
pub(crate) struct WeakTexture(WeakHandle<Storage>);

#[derive(Debug)]
struct Storage {
    id: TextureId,
    description: TextureDescription,
    memory: Mutex<Memory>,
    /// A copy of [`Memory::gpu`], which can be read without the lock.
    gpu: AtomicU64,
    /// How many recorded steps change it.
    writes: AtomicU64,
    /// Set if it outlives a lost device.
    preservation: OnceLock<Preservation>,
}

/// What one device has made for a texture.
#[derive(Debug)]
pub(crate) struct Memory {
    /// The device's [`Gpu::id`].
    gpu: u64,
    raw: wgpu::Texture,
    views: FxHashMap<View, wgpu::TextureView>,
}

impl Memory {
    fn new(gpu: &Gpu, description: &TextureDescription) -> Result<Self, Error> {
        let &TextureDescription { dimension, format, width, height, layers, levels, samples, .. } = description;
        let mut usage =
            wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC | wgpu::TextureUsages::COPY_DST;
        usage.set(wgpu::TextureUsages::RENDER_ATTACHMENT, description.usage == Usage::Drawn);
        // Only such an array can hold a shader's spilled images. The usage can keep a GPU from compressing a texture.
        usage.set(
            wgpu::TextureUsages::STORAGE_BINDING,
            (format, dimension) == (Format::Rgba32Float, Dimension::D2Array),
        );
        usage &= gpu.format_features(format).allowed_usages;
        let decoded = [format.sampled()];
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count: levels,
            sample_count: samples,
            dimension: wgpu::TextureViewDimension::from(dimension).compatible_texture_dimension(),
            format: format.stored_with(gpu.depths),
            usage,
            view_formats: if format.sampled() == format.stored() { &[] } else { &decoded },
            texture_binding_view_dimension: None,
        };
        gpu.made_bytes.fetch_add(description.bytes(), Ordering::Relaxed);
        let raw = match gpu.checked(|device| device.create_texture(&descriptor)) {
            // A lost device gives an invalid texture, which holds the place until the next device makes a real one.
            Err(_) if gpu.awaits_replacement() => gpu.device.create_texture(&descriptor),
            raw => raw?,
        };
        Ok(Self { gpu: gpu.id, raw, views: FxHashMap::default() })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // Cached bind groups would otherwise keep the memory.
        self.raw.destroy();
    }
}

impl WeakTexture {
    pub fn upgrade(&self) -> Option<Texture> {
        self.0.upgrade().map(Texture)
    }

    pub fn is_alive(&self) -> bool {
        self.0.is_alive()
    }
}

impl Texture {
    pub(crate) fn new(gpu: &Gpu, description: &TextureDescription) -> Result<Self, Error> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        if description.bytes() >= MAX_TEXTURE_BYTES {
            return Err(Error::OutOfMemory);
        }
        let storage = || {
            Ok(Storage {
                id: TextureId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
                description: *description,
                memory: Mutex::new(Memory::new(gpu, description)?),
                gpu: gpu.id.into(),
                writes: 0.into(),
                preservation: OnceLock::new(),
            })
        };
        gpu.make(storage).map(Self)
    }

    /// What it was made from.
    pub fn description(&self) -> &TextureDescription {
        &self.0.description
    }

    /// Whether it is for `gpu` to use. A preserved texture is so for each device in turn.
    pub(crate) fn is_of(&self, gpu: &Gpu) -> bool {
        if self.preservation().is_some() { self.0.shares_gate_with(gpu) } else { self.is_on(gpu) }
    }

    /// Whether `gpu` has its memory.
    pub(crate) fn is_on(&self, gpu: &Gpu) -> bool {
        self.0.gpu.load(Ordering::Relaxed) == gpu.id
    }

    pub(crate) fn downgrade(&self) -> WeakTexture {
        WeakTexture(self.0.downgrade())
    }

    pub(crate) fn preserve(&self, preservation: Preservation) {
        self.0.preservation.get_or_init(|| preservation);
    }

    pub(crate) fn preservation(&self) -> Option<&Preservation> {
        self.0.preservation.get()
    }

    /// Says that it is drawn to, so that the log counts it among those whose contents go with a lost device.
    pub fn note_drawn(&self) {
        if let Some(preservation) = self.preservation() {
            preservation.is_drawn.store(true, Ordering::Relaxed);
        }
    }

    /// Empty memory on another device, for [`Self::set_memory`].
    pub(crate) fn new_memory(&self, gpu: &Gpu) -> Result<Memory, Error> {
        Memory::new(gpu, self.description())
    }

    pub(crate) fn set_memory(&self, memory: Memory) {
        self.0.gpu.store(memory.gpu, Ordering::Relaxed);
        *self.0.memory.lock() = memory;
    }

    /// Frees its memory on a device that is lost.
    pub(crate) fn free_memory(&self) {
        self.0.memory.lock().raw.destroy();
    }

    /// One layer, face or slice of one level.
    pub fn image(&self, level: u32, layer: u32) -> Image {
        Image { texture: self.clone(), level, layer }
    }

    pub(crate) fn raw(&self) -> wgpu::Texture {
        self.0.memory.lock().raw.clone()
    }

    pub(crate) fn id(&self) -> TextureId {
        self.0.id
    }

    pub(crate) fn note_write(&self) {
        self.0.writes.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn view(&self, view: View) -> wgpu::TextureView {
        let Memory { raw, views, .. } = &mut *self.0.memory.lock();
        views.entry(view).or_insert_with(|| self.create_view(raw, view)).clone()
    }

    fn create_view(&self, raw: &wgpu::Texture, view: View) -> wgpu::TextureView {
        let &TextureDescription { dimension, format, .. } = self.description();
        let single = |level, layer| {
            let is_volume = dimension == Dimension::D3;
            wgpu::TextureViewDescriptor {
                dimension: Some(if is_volume { Dimension::D3 } else { Dimension::D2 }.into()),
                base_mip_level: level,
                mip_level_count: Some(1),
                base_array_layer: if is_volume { 0 } else { layer },
                array_layer_count: Some(1),
                ..Default::default()
            }
        };
        let decoded = format.has(Aspect::Color).then(|| format.sampled());
        raw.create_view(&match view {
            View::Sampled { dimension, base_level, levels, light } => wgpu::TextureViewDescriptor {
                format: decoded.filter(|_| light == Light::Linear),
                dimension: Some(dimension.into()),
                aspect: if format.has(Aspect::Depth) { Aspect::Depth } else { Aspect::Color }.into(),
                base_mip_level: base_level,
                mip_level_count: Some(levels),
                ..Default::default()
            },
            View::Single { level, layer, aspect } => wgpu::TextureViewDescriptor {
                aspect: aspect.map_or(wgpu::TextureAspect::All, Into::into),
                ..single(level, layer)
            },
            View::Decoded { level, layer } => wgpu::TextureViewDescriptor { format: decoded, ..single(level, layer) },
            View::Layer { level, layer, aspect, decode_srgb } => wgpu::TextureViewDescriptor {
                format: decoded.filter(|_| decode_srgb),
                dimension: Some(Dimension::D2Array.into()),
                aspect: aspect.map_or(wgpu::TextureAspect::All, Into::into),
                ..single(level, layer)
            },
        })
    }
}

impl Hash for Texture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

/// A two-dimensional part of a texture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    /// The texture.
    pub texture: Texture,
    /// The mipmap level.
    pub level: u32,
    /// An array layer, a cube face or a 3D slice.
    pub layer: u32,
}

impl Image {
    /// Whether a pass can have it as an attachment.
    pub(crate) fn is_attachable(&self) -> bool {
        self.texture.description().usage == Usage::Drawn
    }

    /// The width and height.
    pub fn size(&self) -> [u32; 2] {
        self.texture.description().size_at(self.level)
    }

    /// All of its pixels.
    pub fn rect(&self) -> Rect {
        Rect::sized(self.size())
    }

    /// How its texels are stored.
    pub fn format(&self) -> Format {
        self.texture.description().format
    }

    /// Samples for each pixel.
    pub fn samples(&self) -> u32 {
        self.texture.description().samples
    }

    pub(crate) fn version(&self) -> ImageVersion {
        let writes = self.texture.0.writes.load(Ordering::Relaxed);
        ImageVersion { texture: self.texture.id(), level: self.level, layer: self.layer, writes }
    }

    /// Which slice it is, if the texture is 3D.
    pub(crate) fn slice(&self) -> Option<u32> {
        (self.texture.description().dimension == Dimension::D3).then_some(self.layer)
    }

    /// Whether wgpu takes the two for one subresource, which cannot be read and written at once.
    pub(crate) fn aliases(&self, other: &Self) -> bool {
        self.texture == other.texture
            && self.level == other.level
            && (self.layer == other.layer || self.slice().is_some())
    }

    /// A view of one aspect, or of them all.
    pub(crate) fn view(&self, aspect: Option<Aspect>, decode_srgb: bool) -> wgpu::TextureView {
        let level = self.level;
        let layer = if self.slice().is_some() { 0 } else { self.layer };
        let view = if decode_srgb { View::Decoded { level, layer } } else { View::Single { level, layer, aspect } };
        self.texture.view(view)
    }

    /// The view through which `fill.wgsl` reads it.
    pub(crate) fn source_view(&self, aspect: Option<Aspect>, decode_srgb: bool) -> wgpu::TextureView {
        if self.samples() > 1 || self.slice().is_some() {
            return self.view(aspect, decode_srgb);
        }
        self.texture.view(View::Layer { level: self.level, layer: self.layer, aspect, decode_srgb })
    }

    /// One end of a copy. `texture` is the [`Texture::raw`] of its texture.
    pub(crate) fn copy_info<'a>(
        &self,
        texture: &'a wgpu::Texture,
        rect: Rect,
        aspect: wgpu::TextureAspect,
    ) -> wgpu::TexelCopyTextureInfo<'a> {
        let origin = wgpu::Origin3d { x: rect.x as u32, y: rect.y as u32, z: self.layer };
        wgpu::TexelCopyTextureInfo { texture, mip_level: self.level, origin, aspect }
    }

    /// The size of a copy of `rect`, in whole blocks.
    pub(crate) fn copy_extent(&self, rect: Rect) -> wgpu::Extent3d {
        wgpu::Extent3d { width: rect.width, height: rect.height, depth_or_array_layers: 1 }
            .physical_size(self.format().stored())
    }
}

//! The renderer's textures that hold GL's images. One such texture is a *storage*, and an image has a *place* in it.

use afterglow_renderer::{
    self as renderer, Aspect, Background, Clear, Device, Format, Recorder, Rect, TextureDescription, TextureRole, Usage,
};

use super::{TargetRules, TextureTarget};
use crate::base::{Result, heap};
use crate::pixel::Extent;

/// A run of levels in one texture of the renderer's, with room for every face.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct TextureStorage {
    texture: renderer::Texture,
    target: TextureTarget,
    /// The GL level that is the texture's level 0.
    first_level: u32,
    /// The size of that level.
    extent: Extent,
}

/// What is asked of a [`TextureStorage`]: `levels` levels from `level`, which has the size `extent`.
#[derive(Clone, Copy, Debug)]
pub(super) struct StorageRequest {
    pub format: Format,
    pub level: u32,
    pub levels: u32,
    pub extent: Extent,
    pub usage: Usage,
}

impl TextureStorage {
    pub fn new(device: &Device, target: TextureTarget, request: StorageRequest) -> Result<Self> {
        let [width, height, layers] = target.in_storage(request.extent.into());
        let description = TextureDescription {
            dimension: target.storage_dimension(),
            format: request.format,
            width,
            height,
            layers: layers * target.faces(),
            levels: request.levels,
            samples: 1,
            // wgpu can write depth only by drawing it.
            usage: if request.format.has(Aspect::Color) { request.usage } else { Usage::Drawn },
        };
        let texture = device.create_texture(&description)?;
        device.preserve(&texture, TextureRole::Texture)?;
        Ok(Self { texture, target, first_level: request.level, extent: request.extent })
    }

    /// A drawable's colour buffer, as a 2D texture of one level.
    pub fn borrowed(texture: renderer::Texture, extent: Extent) -> Self {
        Self { texture, target: TextureTarget::D2, first_level: 0, extent }
    }

    /// Whether it has all the levels that are asked for, at their size and in their format, and serves the usage.
    pub fn satisfies(&self, request: StorageRequest) -> bool {
        let Some(level) = request.level.checked_sub(self.first_level) else { return false };
        self.format() == request.format
            && self.texture.description().usage >= request.usage
            && level + request.levels <= self.texture.description().levels
            && self.target.minified(self.extent, level) == request.extent
    }

    pub fn texture(&self) -> &renderer::Texture {
        &self.texture
    }

    pub fn format(&self) -> Format {
        self.texture.description().format
    }

    /// The renderer's number for a GL level.
    pub fn level(&self, level: u32) -> u32 {
        level - self.first_level
    }

    /// The place of one face of one level.
    pub fn place(&self, face: u32, level: u32) -> ImagePlace {
        ImagePlace { storage: self.clone(), face, level: self.level(level) }
    }
}

/// The place of one image in a [`TextureStorage`].
#[derive(Clone, Debug)]
pub(super) struct ImagePlace {
    pub storage: TextureStorage,
    face: u32,
    level: u32,
}

impl ImagePlace {
    /// One of the image's slices or layers.
    pub fn layer(&self, layer: u32) -> renderer::Image {
        self.storage.texture.image(self.level, self.face + layer)
    }

    /// The rectangle and the layers that a part of the image covers.
    pub fn part(&self, offset: [u32; 3], extent: Extent) -> (Rect, impl ExactSizeIterator<Item = renderer::Image>) {
        let [x, y, first] = self.storage.target.in_storage(offset);
        let [width, height, layers] = self.storage.target.in_storage(extent.into());
        (Rect::new(x as i32, y as i32, width, height), (first..first + layers).map(|layer| self.layer(layer)))
    }

    /// Replaces a part of the image, which is not empty, with tightly packed texels or blocks.
    pub fn write(&self, recorder: &mut Recorder, aspect: Aspect, offset: [u32; 3], extent: Extent, data: &[u8]) {
        let (rect, layers) = self.part(offset, extent);
        for (data, layer) in data.chunks(data.len() / layers.len()).zip(layers) {
            recorder.write_texture(&layer, aspect, rect, data);
        }
    }

    /// All of the image, tightly packed.
    pub fn read(&self, recorder: &mut Recorder, aspect: Aspect) -> Result<Vec<u8>> {
        let mut layers = self.layers().map(|layer| recorder.read_texture(&layer, aspect, layer.rect()));
        let mut texels = layers.next().transpose()?.unwrap_or_default();
        let len = texels.len().saturating_mul(1 + layers.len());
        heap::reserve(&mut texels, len)?;
        for layer in layers {
            texels.extend(layer?);
        }
        Ok(texels)
    }

    pub fn copy_to(&self, recorder: &mut Recorder, destination: &Self) {
        for (from, to) in self.layers().zip(destination.layers()) {
            recorder.copy(&from, from.rect(), &to, [0, 0]);
        }
    }

    /// Forgets what was uploaded for the last image in this place, so that a lost device does not bring it back.
    pub fn reset_backup(&self, recorder: &Recorder, background: Background) {
        self.layers().for_each(|layer| recorder.reset_backup(&layer, background));
    }

    pub fn fill(&self, recorder: &mut Recorder, color: [f32; 4]) {
        self.layers().for_each(|layer| recorder.clear(&renderer::Target::of(&layer), &Clear::color(color)));
    }

    fn layers(&self) -> impl ExactSizeIterator<Item = renderer::Image> {
        let extent = self.storage.target.minified(self.storage.extent, self.level);
        let (_, layers) = self.part([0; 3], extent);
        layers
    }
}

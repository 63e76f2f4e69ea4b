//! The recorder's own textures.

use std::sync::Arc;

use super::depth_stencil::Mirrored;
use crate::resource::TextureId;
use crate::{Device, Error, Format, Image, Texture, TextureDescription};

const MAX_TEXTURES: usize = 32;
/// A texture that goes unused for this many frames is dropped.
const MAX_IDLE_FRAMES: u32 = 8;
/// What the textures may take together, apart from the newest few.
const MAX_BYTES: u64 = 128 << 20;
const ALWAYS_KEPT: usize = 4;

/// What a texture is for. Those that are needed at the same time differ in this.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Between a buffer and an image that wgpu cannot copy to or from it.
    Transfer,
    /// The source of a blit within one image.
    Overlap,
    /// In place of an attachment that is too large, missing, or not made to be drawn to.
    StandIn(u8),
    /// In place of the destination of a blit, if that was not made to be drawn to.
    BlitStandIn,
    /// In place of this depth texture and a stencil buffer that is another image.
    DepthStencil(TextureId),
    /// A copy of an attached texture, for one of the shader's samplers.
    Snapshot(u8),
    /// A copy of a colour attachment, for a logic op.
    Destination(u8),
    /// A luminance attachment, before its red is spread.
    Spread,
    /// Counts a query's samples.
    Counter,
    /// The depth and stencil buffer of a pass that draws only some of a target's colours.
    ExtraPass,
    /// The images that a shader has no bindings for.
    Spill,
    /// Pixels that are about to go through curves.
    BeforeCurves,
    /// Pixels that have.
    AfterCurves,
    /// The tables of those curves.
    CurveTables,
}

/// Work happens in order, so a texture can serve its purpose again as soon as the last use is recorded.
pub(super) struct Scratch {
    device: Arc<Device>,
    /// The most recently used comes last.
    entries: Vec<Entry>,
}

struct Entry {
    purpose: Purpose,
    texture: Texture,
    idle_frames: u32,
    mirrored: Option<Mirrored>,
}

impl Scratch {
    pub fn new(device: Arc<Device>) -> Self {
        Self { device, entries: Vec::new() }
    }

    /// A texture with unspecified contents, unless memory has run out, which the device then reports.
    pub fn texture(&mut self, purpose: Purpose, description: &TextureDescription) -> Option<Texture> {
        self.try_texture(purpose, description).map_err(|error| self.device.gpu.note_dropped_work(error)).ok()
    }

    /// [`Self::texture`], for a caller that has another way to do its work.
    pub fn try_texture(&mut self, purpose: Purpose, description: &TextureDescription) -> Result<Texture, Error> {
        let matches = |entry: &Entry| entry.purpose == purpose && entry.texture.description() == description;
        let entry = match self.entries.iter().position(matches) {
            Some(index) => Entry { idle_frames: 0, ..self.entries.remove(index) },
            None => {
                self.trim();
                Entry { purpose, texture: self.device.create_texture(description)?, idle_frames: 0, mirrored: None }
            }
        };
        Ok(self.entries.push_mut(entry).texture.clone())
    }

    pub fn flat(&mut self, purpose: Purpose, format: Format, size: [u32; 2], samples: u32) -> Option<Image> {
        let description = TextureDescription { samples, ..TextureDescription::flat(format, size) };
        Some(self.texture(purpose, &description)?.image(0, 0))
    }

    /// What `image` is known to be a copy of, unless it has been dropped from the scratch textures.
    pub fn mirrored(&mut self, image: &Image) -> Option<&mut Option<Mirrored>> {
        self.entries.iter_mut().find(|entry| entry.texture == image.texture).map(|entry| &mut entry.mirrored)
    }

    /// Notes the end of a frame.
    pub fn age(&mut self) {
        self.entries.retain_mut(|entry| {
            entry.idle_frames += 1;
            entry.idle_frames <= MAX_IDLE_FRAMES
        });
    }

    fn trim(&mut self) {
        let bytes = |entries: &[Entry]| entries.iter().map(|entry| entry.texture.description().bytes()).sum::<u64>();
        while self.entries.len() >= MAX_TEXTURES || self.entries.len() > ALWAYS_KEPT && bytes(&self.entries) > MAX_BYTES
        {
            self.entries.remove(0);
        }
    }
}

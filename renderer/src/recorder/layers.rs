//! Copies of small textures in the layers of arrays, so that draws of different ones can merge.
//!
//! A tile game with no atlas binds another texture for each sprite, and each change of texture starts a new GPU draw.
//! Once a batch has many such draws, the small textures are copied into arrays that are bound in their place. A draw
//! then differs from the last only in its layer, which goes in its record.
//!
//! A layer is written once, before anything samples it, so filling one never ends a pass. A texture that changes gets
//! another layer. When the arrays are full, they are all dropped and filled again with what is still in use.

use rustc_hash::FxHashMap;

use super::Recorder;
use crate::resource::{ImageVersion, TextureId};
use crate::submit::Step;
use crate::{Aspect, Device, Dimension, Texture, TextureDescription, Usage};

/// The longest side of a texture that is copied. Those of tiles, sprites and glyphs are no longer.
const LONGEST_SIDE: u32 = 64;
/// Layers are used from the first batch in which this many draws could have merged with them.
const SPLITS_TO_START: u32 = 128;
/// An array is about this large, if the device allows it that many layers.
const ARRAY_BYTES: u64 = 4 << 20;
const MOST_LAYERS: u32 = 1024;
const MOST_ARRAYS: usize = 16;
/// The most textures that are remembered, deleted ones included.
const MOST_ENTRIES: usize = 1 << 15;
/// Arrays that fill up in fewer batches than this are saving nothing, and are given up for good.
const LEAST_BATCHES_TO_FILL: u32 = 32;

/// Where a texture has been copied to.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The array, which has the texture's size, format and levels.
    pub array: Texture,
    /// The layer in it.
    pub index: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Watching,
    InUse,
    GivenUp,
}

struct Entry {
    /// The texture's contents when it was last asked for.
    version: ImageVersion,
    /// The batch in which it first had those.
    since_batch: u32,
    layer: Option<Layer>,
}

#[derive(Default)]
pub(super) struct Layers {
    phase: Phase,
    /// The draws of this batch that differed from the one before only in a texture of the same description.
    splits: u32,
    last_split_by: Option<TextureDescription>,
    /// The batches since the arrays were empty.
    batches: u32,
    entries: FxHashMap<TextureId, Entry>,
    /// For each description of a texture, the next layer that is free.
    next_free: FxHashMap<TextureDescription, Layer>,
    arrays: usize,
}

fn can_copy(description: &TextureDescription) -> bool {
    let is_small = description.width.max(description.height) <= LONGEST_SIDE;
    is_small && description.dimension == Dimension::D2 && description.format.has(Aspect::Color)
}

impl Layers {
    /// Notes that nothing but a change of textures keeps a draw from merging. `texture` is the first that it reads.
    pub fn note_split_by(&mut self, texture: Option<&Texture>) {
        if self.phase != Phase::Watching {
            return;
        }
        let description = texture.map(|texture| *texture.description()).filter(can_copy);
        self.splits += u32::from(description.is_some() && description == self.last_split_by);
        self.last_split_by = description;
        if self.splits >= SPLITS_TO_START {
            self.phase = Phase::InUse;
        }
    }

    pub fn end_batch(&mut self) {
        self.splits = 0;
        if self.phase == Phase::InUse {
            self.batches = self.batches.saturating_add(1);
        }
    }

    fn start_again(&mut self, phase: Phase) {
        *self = Self { phase, ..Self::default() };
    }

    /// A layer that has never been used, for a texture of `description`.
    fn allocate(&mut self, device: &Device, description: &TextureDescription) -> Option<Layer> {
        let has_room = |free: &Layer| free.index < free.array.description().layers;
        let layer = match self.next_free.remove(description).filter(has_room) {
            Some(free) => free,
            None => Layer { array: self.create_array(device, description)?, index: 0 },
        };
        self.next_free.insert(*description, Layer { array: layer.array.clone(), index: layer.index + 1 });
        Some(layer)
    }

    fn create_array(&mut self, device: &Device, description: &TextureDescription) -> Option<Texture> {
        if self.arrays == MOST_ARRAYS {
            self.start_again(if self.batches < LEAST_BATCHES_TO_FILL { Phase::GivenUp } else { Phase::InUse });
            return None;
        }
        let layers = (ARRAY_BYTES / description.bytes().max(1)) as u32;
        let layers = layers.min(MOST_LAYERS).min(device.limits().texture_layers);
        let array = TextureDescription { dimension: Dimension::D2Array, layers, usage: Usage::Sampled, ..*description };
        let array = device.create_texture(&array);
        self.arrays += 1;
        array.inspect_err(|_| self.start_again(Phase::GivenUp)).ok()
    }
}

impl Recorder {
    /// A copy of `texture` as it is now, if sampling that instead is likely to let draws merge.
    ///
    /// Only this recorder may ever change the texture, and the caller has to ask again after each change.
    #[inline]
    pub fn layer_of(&mut self, texture: &Texture) -> Option<Layer> {
        let may_copy = self.layers.phase == Phase::InUse && can_copy(texture.description());
        if may_copy { self.find_or_fill_layer(texture) } else { None }
    }

    fn find_or_fill_layer(&mut self, texture: &Texture) -> Option<Layer> {
        // The program can write to the textures of its own device, and the open pass's writes have yet to be counted.
        if self.device.gpu.is_borrowed() || self.pass.as_ref().is_some_and(|pass| pass.changes(texture)) {
            return None;
        }
        if self.layers.entries.len() >= MOST_ENTRIES {
            self.layers.start_again(Phase::InUse);
        }
        let version = texture.image(0, 0).version();
        let batch = self.layers.batches;
        let unseen = || Entry { version, since_batch: batch, layer: None };
        let entry = self.layers.entries.entry(texture.id()).or_insert_with(unseen);
        if entry.version != version {
            *entry = unseen();
        }
        // A texture that is drawn once and deleted, or is changed in every frame, would only use up layers.
        if entry.layer.is_some() || entry.since_batch == batch {
            return entry.layer.clone();
        }

        self.make_room();
        let layer = self.layers.allocate(&self.device, texture.description())?;
        for level in 0..texture.description().levels {
            let source = texture.image(level, 0);
            let destination = layer.array.image(level, layer.index);
            let copy = Step::Copy { from: source.rect(), to: destination.rect(), source, destination };
            self.push_step(copy, Some(texture), None);
        }
        self.layers.entries.get_mut(&texture.id())?.layer = Some(layer.clone());
        Some(layer)
    }
}

//! Uploads to a small texture that the open pass has sampled, which would otherwise end the pass.
//!
//! Games upload part of a light map just before each surface that it lights. A transfer cannot happen inside a pass. So
//! the upload goes ahead of the pass, to a copy of the texture, and the draws that follow sample that *version*. When the
//! pass ends, the last version is copied back.

use super::{Dirty, Recorder};
use crate::submit::Step;
use crate::{Device, Dimension, Texture, TextureDescription};

/// Copying a larger texture costs about as much as a new pass.
const LARGEST_VERSIONED_BYTES: u64 = 256 << 10;
/// The most versions that one pass has, and so the most that are kept.
const MOST_VERSIONS: usize = 64;
/// The textures are dropped when none has been used for this many frames.
const MAX_IDLE_FRAMES: u32 = 64;

/// The textures that hold versions. Each pass uses them all again.
#[derive(Default)]
pub(super) struct VersionPool {
    /// Those that the open pass has taken come first.
    textures: Vec<Texture>,
    taken: usize,
    idle_frames: u32,
}

impl VersionPool {
    fn take(&mut self, device: &Device, description: &TextureDescription) -> Option<Texture> {
        if self.taken == MOST_VERSIONS {
            return None;
        }
        match self.textures[self.taken..].iter().position(|spare| spare.description() == description) {
            Some(place) => self.textures.swap(self.taken, self.taken + place),
            None => {
                self.textures.insert(self.taken, device.create_texture(description).ok()?);
                self.textures.truncate(MOST_VERSIONS);
            }
        }
        self.idle_frames = 0;
        self.taken += 1;
        Some(self.textures[self.taken - 1].clone())
    }

    /// Notes the end of a frame.
    pub fn age(&mut self) {
        self.idle_frames = self.idle_frames.saturating_add(1);
        if self.idle_frames > MAX_IDLE_FRAMES {
            self.textures.truncate(self.taken);
        }
    }
}

impl Recorder {
    /// What a draw has to sample in place of `texture`.
    #[inline]
    pub(super) fn latest_version(&self, texture: Texture) -> Texture {
        self.pass.as_ref().and_then(|pass| pass.versions.get(&texture).cloned()).unwrap_or(texture)
    }

    /// A version of `texture` that an upload ahead of the pass can change, if it needs one and can have one.
    pub(super) fn version_to_change(&mut self, texture: &Texture) -> Option<Texture> {
        let description = texture.description();
        let pass = self.pass.as_ref()?;
        let is_small = description.dimension == Dimension::D2 && description.bytes() <= LARGEST_VERSIONED_BYTES;
        if !is_small || !pass.samples(texture) || pass.writes(texture) {
            return None;
        }
        let mut version = self.latest_version(texture.clone());
        if pass.samples(&version) {
            let sampled = std::mem::replace(&mut version, self.version_pool.take(&self.device, description)?);
            self.copy_all_levels(&sampled, &version);
            self.pass.as_mut()?.versions.insert(texture.clone(), version.clone());
            self.dirty |= Dirty::TEXTURES;
        }
        texture.note_write();
        Some(version)
    }

    /// Gives each texture the contents of its last version. The pass that had those has just been closed.
    pub(super) fn settle_versions(&mut self, versions: impl IntoIterator<Item = (Texture, Texture)>) {
        for (texture, version) in versions {
            self.copy_all_levels(&version, &texture);
        }
        self.version_pool.taken = 0;
    }

    fn copy_all_levels(&mut self, source: &Texture, destination: &Texture) {
        for level in 0..source.description().levels {
            let [source, destination] = [source, destination].map(|texture| texture.image(level, 0));
            self.batch.steps.push(Step::Copy { from: source.rect(), to: destination.rect(), source, destination });
        }
    }
}

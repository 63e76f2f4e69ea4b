//! Keeping the backups of preserved textures up to date, and restoring the textures from them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use rustc_hash::FxHashMap;

use super::Recorder;
use crate::resource::{Backup, Coverage, Layout, Plane, Preservation, PreservedTextures};
use crate::{Aspect, Background, Clear, Dimension, Image, Light, Rect, Target, Texture, TextureRole};

/// An image whose uploads were left out of its backup is read back once it has not changed for this many frames.
const QUIET_FRAMES: u64 = 32;

/// What has become of the contents of the preserved textures.
#[derive(Clone, Copy, Debug, Default)]
pub struct Restored {
    whole_textures: usize,
    /// Those that have lost what was drawn, copied or streamed to them.
    damaged_textures: usize,
    renderbuffers: usize,
    drawable_buffers: usize,
}

impl fmt::Display for Restored {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { whole_textures, damaged_textures, renderbuffers, drawable_buffers } = self;
        write!(formatter, "Textures restored: {whole_textures}. What only the GPU held is lost, in textures: ")?;
        write!(formatter, "{damaged_textures}, renderbuffers: {renderbuffers}, window buffers: {drawable_buffers}")
    }
}

impl Recorder {
    fn preserved_textures(&self) -> Option<&Arc<PreservedTextures>> {
        self.device.succession.get().map(|succession| &succession.textures)
    }

    /// Changes the backups of `texture`, if it is preserved.
    #[inline]
    fn edit_backups(&self, texture: &Texture, edit: impl FnOnce(&mut FxHashMap<Plane, Backup>, &PreservedTextures)) {
        let Some((preservation, textures)) = texture.preservation().zip(self.preserved_textures()) else { return };
        let mut backups = preservation.backups.lock();
        edit(&mut backups, textures);
        // If the texture has moved on to a new device, this recorder's own write never reaches it.
        if !texture.is_on(&self.device.gpu) {
            textures.note_unrestored(texture);
        }
    }

    pub(super) fn back_up_upload(&self, image: &Image, aspect: Aspect, rect: Rect, texels: &[u8]) {
        self.edit_backups(&image.texture, |backups, textures| {
            let backup = backups.entry(Plane::of(image, aspect)).or_default();
            backup.write(&*textures.store, Layout::of(image, aspect), rect, texels, textures.frames.load(Relaxed));
            if backup.coverage == Coverage::AwaitsReadBack {
                textures.await_read_back.store(true, Relaxed);
            }
        });
    }

    /// Gives `destination` the backups of `source`, if all of the one is copied to the other.
    pub(super) fn back_up_copy(&self, source: &Image, from: Rect, destination: &Image, to: [i32; 2]) {
        let is_whole = from == source.rect() && to == [0, 0] && source.size() == destination.size();
        let is_exact = is_whole && source.format() == destination.format();
        let Some(preservation) = source.texture.preservation().filter(|_| is_exact) else {
            return destination.texture.note_drawn();
        };
        if preservation.is_drawn.load(Relaxed) {
            destination.texture.note_drawn();
        }
        for aspect in source.format().aspects() {
            let backup = preservation.backups.lock().get(&Plane::of(source, aspect)).cloned().unwrap_or_default();
            self.edit_backups(&destination.texture, |backups, _| {
                backups.insert(Plane::of(destination, aspect), backup);
            });
        }
    }

    /// Says that a preserved `image` has been defined anew, and is to be restored as `background` wherever nothing is
    /// uploaded from now on. This does not change the image.
    pub fn reset_backup(&self, image: &Image, background: Background) {
        self.edit_backups(&image.texture, |backups, _| {
            for aspect in image.format().aspects() {
                backups.insert(Plane::of(image, aspect), Backup::new(background));
            }
        });
    }

    /// Notes the end of a frame, by which the backups tell what is being streamed.
    pub fn count_frame(&mut self) {
        let Some(textures) = self.preserved_textures().filter(|_| !self.device.is_lost()).cloned() else { return };
        let frame = textures.frames.fetch_add(1, Relaxed) + 1;
        self.restore_textures();
        if !frame.is_multiple_of(QUIET_FRAMES) {
            return;
        }
        textures.store.release_spare();
        if textures.await_read_back.swap(false, Relaxed) {
            for texture in textures.all() {
                self.read_back_quiet_images(&texture, &textures, frame);
            }
        }
    }

    /// Gives back the room that the backups of deleted textures took.
    pub(super) fn release_spare_backups(&self) {
        if let Some(textures) = self.preserved_textures() {
            textures.store.release_spare();
        }
    }

    /// Completes the backups of images that were being streamed and no longer are, such as a video's last frame.
    fn read_back_quiet_images(&mut self, texture: &Texture, textures: &PreservedTextures, frame: u64) {
        let Some(preservation) = texture.preservation() else { return };
        let mut backups = preservation.backups.lock();
        for (plane, backup) in backups.iter_mut().filter(|(_, backup)| backup.coverage == Coverage::AwaitsReadBack) {
            if frame < backup.changed_in + QUIET_FRAMES {
                textures.await_read_back.store(true, Relaxed);
                continue;
            }
            let image = texture.image(plane.level, plane.layer);
            match self.read_texture(&image, plane.aspect, image.rect()) {
                Ok(texels) if !self.device.is_lost() => backup.replace(&*textures.store, image.rect(), &texels),
                _ => backup.coverage = Coverage::Incomplete,
            }
        }
    }

    /// Uploads the backups of the textures that have moved to this device, and of those that a thread has since
    /// written on the lost one. Whatever any recorder flushes afterwards sees them.
    pub fn restore_textures(&mut self) -> Restored {
        let mut restored = Restored::default();
        let textures = self.preserved_textures().filter(|textures| textures.need_restoring.swap(false, Acquire));
        let Some(textures) = textures.cloned() else { return restored };
        for texture in textures.all() {
            let Some(preservation) = texture.preservation() else { continue };
            if !preservation.needs_restoring.swap(false, Relaxed) {
                continue;
            }
            let is_whole = self.restore(&texture, preservation);
            match preservation.role {
                TextureRole::Texture if is_whole => restored.whole_textures += 1,
                TextureRole::Texture => restored.damaged_textures += 1,
                TextureRole::Renderbuffer => restored.renderbuffers += 1,
                TextureRole::DrawableBuffer => restored.drawable_buffers += 1,
            }
            // This device may be lost by now, and the texture be on the next.
            if !texture.is_on(&self.device.gpu) {
                textures.note_unrestored(&texture);
            }
        }
        self.flush();
        restored
    }

    /// Returns whether the backups had all that the texture held.
    fn restore(&mut self, texture: &Texture, preservation: &Preservation) -> bool {
        let backups = preservation.backups.lock();
        let mut is_whole = !preservation.is_drawn.load(Relaxed);
        // A level may be a reduction of the one above, which has to be restored first.
        for level in 0..texture.description().levels {
            let of_level = || backups.iter().filter(|(plane, _)| plane.level == level);
            for (plane, backup) in of_level() {
                is_whole &= self.restore_background(&texture.image(level, plane.layer), backup.background);
            }
            for (plane, backup) in of_level() {
                let image = texture.image(level, plane.layer);
                is_whole &= backup.replay(|rect, texels| self.upload(&image, plane.aspect, rect, texels));
                is_whole &= backup.coverage == Coverage::Complete;
            }
        }
        is_whole
    }

    /// Returns false if it cannot be made.
    fn restore_background(&mut self, image: &Image, background: Background) -> bool {
        let &Image { ref texture, level, layer } = image;
        match background {
            Background::Zero => {}
            Background::OpaqueBlack => self.clear(&Target::of(image), &Clear::color([0.0, 0.0, 0.0, 1.0])),
            Background::Mipmap(_) if level == 0 => return false,
            // All the slices of a level are reduced together, and that is done for the first.
            Background::Mipmap(_) if texture.description().dimension == Dimension::D3 && layer > 0 => {}
            Background::Mipmap(light) => self.draw_mipmaps(texture, level - 1..level + 1, layer..layer + 1, light),
        }
        true
    }

    /// Notes that the levels after the first of `levels` have become reductions, in `layers`.
    pub(super) fn back_up_mipmaps(&self, texture: &Texture, levels: Range<u32>, layers: Range<u32>, light: Light) {
        let description = texture.description();
        for level in levels.start + 1..levels.end.min(description.levels) {
            for layer in description.reduced_layers(level, layers.clone()) {
                self.reset_backup(&texture.image(level, layer), Background::Mipmap(light));
            }
        }
    }
}

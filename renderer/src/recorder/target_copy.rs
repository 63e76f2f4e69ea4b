//! Keeps the copy of the target that a logic op, or blending in the shader, reads.
//!
//! Making the copy ends the pass. Programs draw hundreds of small figures in a row with a logic op, and few of them
//! overlap. So the pass notes where each has drawn, and the copy is made again only for one that reaches such a place.

use super::{Purpose, Recorder};
use crate::{ColorAttachment, Format, Rect, Texture};

/// Each draw is compared with all the stale rectangles, so the copy is made again when there are this many.
const MOST_STALE: usize = 256;

/// How far the copy still matches the target. It is known only while the pass has nothing but draws that read it.
pub(super) struct TargetCopy {
    /// The textures that hold it, one for each attachment that is read.
    textures: Vec<Texture>,
    /// The part that was copied.
    copied: Rect,
    /// Where draws have changed the target since.
    stale: Vec<Rect>,
}

impl TargetCopy {
    fn is_current_in(&self, area: Rect) -> bool {
        let is_stale = self.stale.iter().any(|stale| !stale.intersection(area).is_empty());
        self.copied.contains(area) && self.stale.len() < MOST_STALE && !is_stale
    }
}

impl Recorder {
    /// Brings the copies that the shader reads up to date for a draw within `footprint`, of a run of draws that may reach
    /// all of `area`. Returns what is known of the target's copy after that draw.
    pub(super) fn update_copies(&mut self, area: Rect, footprint: Rect) -> Option<TargetCopy> {
        let shader = self.shader.clone()?;
        let textures: Vec<Texture> = shader.destinations().filter_map(|slot| self.destination(slot)).collect();
        let known = self.pass.as_mut().and_then(|pass| pass.target_copy.take()).filter(|it| it.textures == textures);
        self.spill(&shader, footprint);

        let mut copy = known.unwrap_or(TargetCopy { textures, copied: Rect::default(), stale: Vec::new() });
        if !copy.is_current_in(footprint) {
            let outdated = if copy.copied.is_empty() {
                // A single draw, such as a cursor, is as common as a run, and needs only its own part.
                copy.copied = footprint;
                footprint
            } else if copy.copied.contains(footprint) {
                copy.stale.iter().copied().fold(footprint, Rect::union)
            } else {
                copy.copied = area;
                area
            };
            copy.stale.clear();
            for (slot, texture) in shader.destinations().zip(&copy.textures) {
                let Some(attachment) = self.target.colors[usize::from(slot)].clone() else { continue };
                self.copy_unflushed(&attachment.image, outdated, &texture.image(0, 0), [outdated.x, outdated.y]);
            }
        }
        copy.stale.push(footprint);
        Some(copy)
    }

    /// The texture that holds the copy of one colour attachment.
    pub(super) fn destination(&mut self, slot: u8) -> Option<Texture> {
        let attachment = self.target.colors[usize::from(slot)].as_ref();
        // The shader reads the colours as the GPU's blender would: decoded only if draws encode them.
        let format = attachment.map_or(Format::Rgba8, ColorAttachment::view_format);
        Some(self.scratch.flat(Purpose::Destination(slot), format, self.target.size, self.target.samples())?.texture)
    }
}

//! Clears: a load operation where it covers a whole attachment, and a draw where it does not.

use super::draw::unit;
use super::{Dirty, Recorder};
use crate::builtin::{Fill, FillKey};
use crate::resource::TargetLayout;
use crate::submit::{Loads, Op};
use crate::{Aspect, Clear, Rect, Target, Vec4};

impl Recorder {
    /// Fills `target`. Like every operation but the draws, it neither heeds nor changes what the setters have set.
    pub fn clear(&mut self, target: &Target, clear: &Clear) {
        self.make_room();
        let area = Rect::sized(target.size).clipped(clear.scissor);
        let mut rest = clear.limited_to(target);
        if area.is_empty() || rest.is_empty() {
            return;
        }
        let is_whole = target.images().any(|image| area.contains(image.rect()));
        let loads = if is_whole { rest.take_unmasked(target) } else { Loads::default() };
        let can_continue = self
            .pass
            .as_ref()
            .is_some_and(|pass| pass.serves(target) && (pass.len() == 0 || loads == Loads::default()));
        if !can_continue {
            self.close_pass();
            self.open_pass(target, None);
        }
        let Some(pass) = &mut self.pass else { return };
        pass.loads().update(&loads);
        while !rest.is_empty() {
            self.draw_clear(area, &mut rest);
        }
    }

    /// Draws the depth, the stencil and one of the colours of `rest`, and takes them out of it.
    fn draw_clear(&mut self, area: Rect, rest: &mut Clear) {
        let Some(pass) = &mut self.pass else { return };
        let mut key = FillKey::new(Fill::Clear, *pass.layout());
        let color = rest.colors.iter().find_map(|&color| color).unwrap_or_default();
        for (slot, (wanted, mask)) in rest.colors.iter_mut().zip(&mut key.color_masks).enumerate() {
            if wanted.take_if(|wanted| wanted.map(f32::to_bits) == color.map(f32::to_bits)).is_some() {
                *mask = rest.color_masks.get(slot);
            }
        }
        let depth = rest.depth.take();
        let stencil = rest.stencil.take();
        key.depth_write = depth.is_some();
        key.stencil_mask = stencil.map_or(0, |_| rest.stencil_mask);

        let fill = |layout: &TargetLayout| self.device.builtins.fill(&key.with_layout(*layout));
        let Some(pipeline) = pass.pipeline(fill) else { return };
        pass.pause_count();
        pass.target_copy = None;
        pass.set(pipeline);
        pass.set(self.batch.streams.fill_parameters([color, Vec4::default()]));
        let area = area.intersection(pass.rect());
        pass.set(Op::Viewport { rect: area, depth_range: [depth.unwrap_or_default(); 2] });
        pass.set(Op::Scissor(area));
        pass.set(Op::StencilReference(stencil.unwrap_or_default()));
        pass.set(Op::Fill { instance: 0 });
        self.dirty = Dirty::all();
    }
}

impl Clear {
    fn is_empty(&self) -> bool {
        self.colors.iter().all(Option::is_none) && self.depth.is_none() && self.stencil.is_none()
    }

    /// Without the values that have no attachment, or are wholly masked.
    fn limited_to(&self, target: &Target) -> Self {
        let has = |aspect| target.images().any(|image| image.format().has(aspect));
        let changes = |slot: usize| {
            target.colors[slot].as_ref().is_some_and(|it| it.own_channels().intersects(self.color_masks.get(slot)))
        };
        Self {
            colors: std::array::from_fn(|slot| self.colors[slot].filter(|_| changes(slot))),
            depth: self.depth.filter(|_| has(Aspect::Depth)).map(unit),
            stencil: self.stencil.filter(|_| has(Aspect::Stencil) && self.stencil_mask != 0),
            ..*self
        }
    }

    /// Takes out the values that no mask applies to.
    fn take_unmasked(&mut self, target: &Target) -> Loads {
        let colors = std::array::from_fn(|slot| {
            let attachment = target.colors[slot].as_ref()?;
            let color =
                self.colors[slot].take_if(|_| self.color_masks.get(slot).contains(attachment.own_channels()))?;
            Some(attachment.expand(color))
        });
        Loads { colors, depth: self.depth.take(), stencil: self.stencil.take_if(|_| self.stencil_mask == u8::MAX) }
    }
}

impl Loads {
    fn update(&mut self, later: &Self) {
        self.colors = std::array::from_fn(|slot| later.colors[slot].or(self.colors[slot]));
        self.depth = later.depth.or(self.depth);
        self.stencil = later.stencil.or(self.stencil);
    }
}

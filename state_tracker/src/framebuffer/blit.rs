//! `glBlitFramebuffer` (ARB_framebuffer_object, section 4.3.3).

use afterglow_renderer::{Aspect, Blit, Filter};

use super::storage::Contents;
use super::{BufferMask, Role};
use crate::{Context, Result, command};

gl_enum! {
    /// How a blit stretches colours.
    pub enum BlitFilter {
        Nearest = NEAREST,
        Linear = LINEAR,
    }
}

impl Context {
    /// `glBlitFramebuffer`
    #[command]
    pub fn blit_framebuffer(
        &mut self,
        from_x0: i32,
        from_y0: i32,
        from_x1: i32,
        from_y1: i32,
        to_x0: i32,
        to_y0: i32,
        to_x1: i32,
        to_y1: i32,
        mask: BufferMask,
        filter: BlitFilter,
    ) -> Result {
        let from = [from_x0, from_y0, from_x1, from_y1];
        let to = [to_x0, to_y0, to_x1, to_y1];
        mask.require_within(BufferMask::all() - BufferMask::ACCUMULATION)?;
        if filter == BlitFilter::Linear && mask.intersects(BufferMask::DEPTH | BufferMask::STENCIL) {
            return Err(invalid_operation!("depth and stencil cannot be filtered"));
        }
        let read = self.complete_framebuffer(Role::Read)?;
        let draw = self.complete_framebuffer(Role::Draw)?;
        let size = |[x0, y0, x1, y1]: [i32; 4]| [x0.abs_diff(x1), y0.abs_diff(y1)];
        let multisampled = read.samples > 0 || draw.samples > 0;
        let stretched = size(from) != size(to);
        if read.samples > 0 && draw.samples > 0 && read.samples != draw.samples {
            return Err(invalid_operation!("{} samples cannot be copied to {}", read.samples, draw.samples));
        }
        if multisampled && stretched {
            return Err(invalid_operation!("a multisampled blit cannot stretch"));
        }

        let mut copies = Vec::new();
        for (bit, aspect) in [(BufferMask::DEPTH, Aspect::Depth), (BufferMask::STENCIL, Aspect::Stencil)] {
            if mask.contains(bit)
                && let Some(source) = read.buffer(&mut self.recorder, aspect)?
                && let Some(destination) = draw.buffer(&mut self.recorder, aspect)?
            {
                let [a, b] = [&source, &destination].map(|buffer| buffer.format.sizes(&self.device).depth);
                if a != b && a != 0 && b != 0 {
                    return Err(invalid_operation!("{a} bits of depth cannot be copied to {b}"));
                }
                copies.push((source, destination, aspect));
            }
        }
        if mask.contains(BufferMask::COLOR) {
            // Making a window's buffers ready to draw to can move its front buffer, so that comes first.
            let destinations = draw.draw_colors(&mut self.recorder, Contents::Kept)?;
            if let Some(mut source) = read.buffer(&mut self.recorder, Aspect::Color)? {
                // Only forced multisampling has samples to stretch, and a filter needs them resolved.
                if stretched && source.image.texture.description().samples > 1 {
                    source = source.snapshot(
                        &mut self.recorder,
                        Aspect::Color,
                        source.rect(),
                        source.format,
                        source.scale,
                    )?;
                }
                copies.extend(destinations.into_iter().flatten().map(|it| (source.clone(), it, Aspect::Color)));
            }
        }

        if size(from).contains(&0) || size(to).contains(&0) {
            return Ok(());
        }
        for (source, destination, aspect) in &copies {
            let filter = match filter {
                _ if !stretched => source.filter_to(destination),
                BlitFilter::Linear => Filter::Linear,
                BlitFilter::Nearest => Filter::Nearest,
            };
            let scissor = Some(destination.texel_rect(self.scissored(draw.size())));
            self.recorder.blit(&Blit { filter, scissor, ..source.blit_to(from, destination, to, *aspect) });
        }
        Ok(())
    }
}

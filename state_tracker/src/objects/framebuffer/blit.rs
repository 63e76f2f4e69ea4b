//! Copies from the read framebuffer to the draw framebuffer (ARB_framebuffer_object, section 4.3.3).

use afterglow_renderer::{Aspect, Blit, Filter, Light, Recorder, Rect};

use super::{BufferMask, CompleteFramebuffer, Framebuffers, OldColors, Role};
use crate::base::Result;
use crate::objects::LogicalBuffer;

gl_enum! {
    /// How a blit stretches colours.
    pub enum BlitFilter {
        Nearest = NEAREST,
        Linear = LINEAR,
    }
}

/// The arguments of `glBlitFramebuffer`, and the state that it heeds.
pub(crate) struct FramebufferBlit {
    /// x0, y0, x1 and y1, in either order along each axis.
    pub from: [i32; 4],
    pub to: [i32; 4],
    pub mask: BufferMask,
    pub filter: BlitFilter,
    pub scissor: Option<Rect>,
    /// `GL_FRAMEBUFFER_SRGB` decodes the source as well as encoding the destination (OpenGL 4.4, section 18.3.1).
    pub light: Light,
}

/// One buffer's part of a blit.
struct BufferCopy {
    source: LogicalBuffer,
    destination: LogicalBuffer,
    aspect: Aspect,
}

fn size([x0, y0, x1, y1]: [i32; 4]) -> [u32; 2] {
    [x0.abs_diff(x1), y0.abs_diff(y1)]
}

impl FramebufferBlit {
    pub fn run(&self, framebuffers: &Framebuffers, recorder: &mut Recorder) -> Result {
        self.mask.require_within(BufferMask::all() - BufferMask::ACCUMULATION)?;
        if self.filter == BlitFilter::Linear && self.mask.intersects(BufferMask::DEPTH | BufferMask::STENCIL) {
            return Err(invalid_operation!("depth and stencil cannot be filtered"));
        }
        framebuffers.begin_frame();
        let read = framebuffers.complete(Role::Read, recorder.device())?;
        let draw = framebuffers.complete(Role::Draw, recorder.device())?;
        if read.samples > 0 && draw.samples > 0 && read.samples != draw.samples {
            return Err(invalid_operation!("{} samples cannot be copied to {}", read.samples, draw.samples));
        }
        if (read.samples > 0 || draw.samples > 0) && self.stretches() {
            return Err(invalid_operation!("a multisampled blit cannot stretch"));
        }

        let mut copies = self.depth_stencil_copies(&read, &draw, recorder)?;
        if self.mask.contains(BufferMask::COLOR) {
            copies.extend(self.color_copies(&read, &draw, recorder)?);
        }
        if size(self.from).contains(&0) || size(self.to).contains(&0) {
            return Ok(());
        }
        let area = Rect::sized(draw.size()).clipped(self.scissor);
        for BufferCopy { source, destination, aspect } in &copies {
            let filter = match self.filter {
                _ if !self.stretches() => source.filter_to(destination),
                BlitFilter::Linear => Filter::Linear,
                BlitFilter::Nearest => Filter::Nearest,
            };
            let scissor = Some(destination.texel_rect(area));
            let blit = source.blit_to(self.from, destination, self.to, *aspect);
            recorder.blit(&Blit { filter, scissor, light: self.light, ..blit });
        }
        Ok(())
    }

    fn stretches(&self) -> bool {
        size(self.from) != size(self.to)
    }

    fn depth_stencil_copies(
        &self,
        read: &CompleteFramebuffer,
        draw: &CompleteFramebuffer,
        recorder: &mut Recorder,
    ) -> Result<Vec<BufferCopy>> {
        let mut copies = Vec::new();
        for (bit, aspect) in [(BufferMask::DEPTH, Aspect::Depth), (BufferMask::STENCIL, Aspect::Stencil)] {
            if self.mask.contains(bit)
                && let Some(source) = read.buffer(recorder, aspect)?
                && let Some(destination) = draw.buffer(recorder, aspect)?
            {
                let [from, to] = [&source, &destination].map(|buffer| buffer.format.sizes(recorder.device()).depth);
                // A program that asks GLX for 24 bits gets the deepest buffer, which is 24 bits with most drivers and
                // 32 here. Its blits to and from a 24-bit renderbuffer have to keep working.
                let is_deep_window =
                    |framebuffer: &CompleteFramebuffer, bits| bits == 32 && framebuffer.drawable().is_some();
                let is_excused = from.min(to) == 24 && (is_deep_window(read, from) || is_deep_window(draw, to));
                if from != to && from != 0 && to != 0 && !is_excused {
                    return Err(invalid_operation!("{from} bits of depth cannot be copied to {to}"));
                }
                copies.push(BufferCopy { source, destination, aspect });
            }
        }
        Ok(copies)
    }

    fn color_copies(
        &self,
        read: &CompleteFramebuffer,
        draw: &CompleteFramebuffer,
        recorder: &mut Recorder,
    ) -> Result<Vec<BufferCopy>> {
        let aspect = Aspect::Color;
        // Making a drawable's buffers ready to draw to can move its front buffer's picture to another texture, so the
        // source is looked up after that.
        let destinations = draw.draw_colors(recorder, OldColors::Kept)?;
        let Some(mut source) = read.buffer(recorder, aspect)? else { return Ok(Vec::new()) };
        // A multisampled blit may not stretch, but a drawable can have forced samples that the program does not know
        // of. Those have to be resolved before they can be filtered.
        if self.stretches() {
            source = source.with_one_sample(recorder)?;
        }
        let copy = |destination| BufferCopy { source: source.clone(), destination, aspect };
        Ok(destinations.into_iter().flatten().map(copy).collect())
    }
}

//! Submitting a batch when the GPU has no room to stage it.
//!
//! The program has already been told that its uploads succeeded, and it will never repeat them. So the data travel
//! piece by piece through a small buffer that is set aside at the start, with a wait after each piece. That is slow, but
//! it needs no memory. Only draws can be lost, if their vertices have no room on the GPU either.

use std::sync::mpsc;
use std::time::Duration;

use super::encode::Encoder;
use super::{RowLayout, Step, Streams};
use crate::gpu::Gpu;
use crate::{Aspect, Error, Rect};

/// It holds a row of the widest texture in the largest format.
const RESERVE_BYTES: usize = 1 << 20;

/// The staging buffer that is always there. It is mapped between uses.
pub(super) struct ReserveBuffer(wgpu::Buffer);

impl ReserveBuffer {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        gpu.staging_buffer(RESERVE_BYTES as u64).map(Self)
    }

    /// Uploads the streams, and encodes the steps. What comes before each upload is submitted on the way.
    pub fn encode(&self, encoder: &mut Encoder<'_>, streams: &Streams, steps: &[Step]) -> Result<(), Error> {
        for (start, part) in encoder.streams.places(streams) {
            for (offset, piece) in (start..).step_by(RESERVE_BYTES).zip(part.chunks(RESERVE_BYTES)) {
                self.send(encoder, piece, |encoder| {
                    encoder.commands.copy_buffer_to_buffer(
                        &self.0,
                        0,
                        encoder.streams.raw(),
                        offset,
                        piece.len() as u64,
                    );
                })?;
            }
        }
        for step in steps {
            match step {
                Step::Upload { .. } => self.upload(encoder, step, &streams.texels)?,
                _ => encoder.step(step),
            }
        }
        Ok(())
    }

    fn upload(&self, encoder: &mut Encoder<'_>, step: &Step, texels: &[u8]) -> Result<(), Error> {
        let &Step::Upload { ref image, aspect, rect, offset, pitch } = step else { return Ok(()) };
        let rows = RowLayout::of(image.format(), aspect, rect);
        let texels = &texels[offset as usize..][..rows.count * rows.pitch];
        let part = |rect| Step::Upload { image: image.clone(), aspect, rect, offset: 0, pitch };
        // wgpu copies stencil only as a whole.
        if aspect == Aspect::Stencil && texels.len() > RESERVE_BYTES {
            encoder.texels = Some(encoder.gpu.staged(&[texels])?);
            encoder.step(&part(rect));
            return Ok(());
        }
        encoder.texels = Some(self.0.clone());
        let rows_in_band = RESERVE_BYTES / rows.pitch;
        let band_height = rows_in_band as u32 * image.format().block_side();
        for (nth, band) in (0..).zip(texels.chunks(rows_in_band * rows.pitch)) {
            let below = nth * band_height;
            let band_rect = Rect { y: rect.y + below as i32, height: band_height.min(rect.height - below), ..rect };
            self.send(encoder, band, |encoder| encoder.step(&part(band_rect)))?;
        }
        Ok(())
    }

    /// Puts `bytes` in the buffer, submits what `copy` encodes, and waits until the buffer is free again.
    fn send(&self, encoder: &mut Encoder<'_>, bytes: &[u8], copy: impl FnOnce(&mut Encoder<'_>)) -> Result<(), Error> {
        let mut view = self.0.get_mapped_range_mut(..).map_err(|error| Error::Device(error.to_string()))?;
        view.slice(..bytes.len()).copy_from_slice(bytes);
        drop(view);
        self.0.unmap();
        copy(encoder);

        let gpu = encoder.gpu;
        let commands = std::mem::replace(&mut encoder.commands, gpu.command_encoder());
        let (mapped, when_mapped) = mpsc::channel::<()>();
        commands.map_buffer_on_submit(&self.0, wgpu::MapMode::Write, .., move |_| drop(mapped));
        gpu.wait(gpu.queue.submit([commands.finish()]));
        // Another thread's poll may be the one that maps it. If none does, the next piece fails.
        let _ = when_mapped.recv_timeout(Duration::from_secs(1));
        gpu.require_device()
    }
}

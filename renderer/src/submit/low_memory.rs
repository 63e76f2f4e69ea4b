//! Submitting a batch when the GPU has no room to stage it.
//!
//! The program has already been told that its uploads succeeded, and it will never repeat them. So the data travel
//! piece by piece through a small buffer that is set aside at the start, with a wait after each piece. That is slow, but
//! it needs no memory. Only draws can be lost, if their vertices have no room on the GPU either.

use super::encode::Encoder;
use super::mapping::MapWait;
use super::{RowLayout, Step, Streams, Upload};
use crate::gpu::Gpu;
use crate::{Aspect, Error, Rect};

/// Enough for a row of the widest texture in the largest format, which is the least that an upload can be cut into.
const RESERVE_BYTES: usize = 1 << 20;

/// The staging buffer that is always there. It is mapped between uses.
pub(super) struct ReserveBuffer {
    buffer: wgpu::Buffer,
}

impl ReserveBuffer {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        Ok(Self { buffer: gpu.staging_buffer(RESERVE_BYTES as u64)? })
    }

    /// Uploads the streams, and encodes the steps. What comes before each upload is submitted on the way.
    pub fn encode(&self, encoder: &mut Encoder<'_>, streams: &Streams, steps: &[Step]) -> Result<(), Error> {
        self.upload_streams(encoder, streams)?;
        for step in steps {
            match step {
                Step::Upload(upload) => self.upload_texels(encoder, upload, streams.texels.as_slice())?,
                _ => encoder.step(step),
            }
        }
        Ok(())
    }

    fn upload_streams(&self, encoder: &mut Encoder<'_>, streams: &Streams) -> Result<(), Error> {
        for stream in encoder.streams.placed(streams) {
            let offsets = (stream.offset..).step_by(RESERVE_BYTES);
            for (offset, piece) in offsets.zip(stream.bytes.chunks(RESERVE_BYTES)) {
                self.fill(piece)?;
                let size = piece.len() as u64;
                encoder.commands.copy_buffer_to_buffer(&self.buffer, 0, encoder.streams.raw(), offset, size);
                self.submit_and_wait(encoder)?;
            }
        }
        Ok(())
    }

    /// Sends an upload in bands of as many rows as the buffer holds.
    fn upload_texels(&self, encoder: &mut Encoder<'_>, upload: &Upload, texel_stream: &[u8]) -> Result<(), Error> {
        let &Upload { ref image, aspect, rect, offset, .. } = upload;
        let rows = RowLayout::of(image.format(), aspect, rect);
        let texels = &texel_stream[offset as usize..][..rows.count * rows.pitch];
        // wgpu copies stencil only as a whole, so a large one needs a buffer of its own after all.
        if aspect == Aspect::Stencil && texels.len() > RESERVE_BYTES {
            let staged = encoder.gpu.staged(&[texels])?;
            Upload { offset: 0, ..upload.clone() }.encode(&mut encoder.commands, &staged);
            return Ok(());
        }
        let rows_in_band = RESERVE_BYTES / rows.pitch;
        let band_height = rows_in_band as u32 * image.format().block_side();
        for (nth, band) in (0..).zip(texels.chunks(rows_in_band * rows.pitch)) {
            let height_sent = nth * band_height;
            let height = band_height.min(rect.height - height_sent);
            let rect = Rect { y: rect.y + height_sent as i32, height, ..rect };
            self.fill(band)?;
            Upload { rect, offset: 0, ..upload.clone() }.encode(&mut encoder.commands, &self.buffer);
            self.submit_and_wait(encoder)?;
        }
        Ok(())
    }

    /// Puts `bytes` at the start of the buffer, and hands it to the GPU.
    fn fill(&self, bytes: &[u8]) -> Result<(), Error> {
        let mut view = self.buffer.get_mapped_range_mut(..).map_err(|error| Error::Device(error.to_string()))?;
        view.slice(..bytes.len()).copy_from_slice(bytes);
        drop(view);
        self.buffer.unmap();
        Ok(())
    }

    /// Submits the commands so far, and waits until the buffer is mapped again.
    fn submit_and_wait(&self, encoder: &mut Encoder<'_>) -> Result<(), Error> {
        let gpu = encoder.gpu;
        let commands = std::mem::replace(&mut encoder.commands, gpu.command_encoder());
        let (mapping, on_mapped) = MapWait::new();
        commands.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Write, .., move |_| drop(on_mapped));
        let submission = gpu.submit(commands.finish());
        mapping.wait(gpu, submission);
        gpu.require_device()
    }
}

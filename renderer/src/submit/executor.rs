//! Submitting and presenting one batch after another.

use std::collections::VecDeque;
use std::sync::Arc;

use super::counts::Counts;
use super::encode::Encoder;
use super::retouch::Retoucher;
use super::regroup::regroup;
use super::streams::StreamBuffer;
use super::{Batch, Presentation, Step, Streams};
use crate::builtin::Builtins;
use crate::device::Gpu;
use crate::{Error, Surface};

/// How many submissions may be unfinished. More would only add latency and hold memory.
const MAX_IN_FLIGHT: usize = 2;

pub(super) struct Executor {
    gpu: Arc<Gpu>,
    builtins: Arc<Builtins>,
    stream_buffer: Option<StreamBuffer>,
    in_flight: VecDeque<wgpu::SubmissionIndex>,
    has_failed: bool,
    retoucher: Retoucher,
}

impl Executor {
    pub fn new(gpu: Arc<Gpu>, builtins: Arc<Builtins>) -> Self {
        Self {
            gpu,
            builtins,
            stream_buffer: None,
            in_flight: VecDeque::new(),
            has_failed: false,
            retoucher: Retoucher::new(),
        }
    }

    /// Carries out a batch, and returns its streams' memory.
    pub fn execute(&mut self, mut batch: Batch) -> Streams {
        self.gpu.counters.lock().asked += batch.asked;
        if batch.has_commands()
            && let Err(error) = self.submit(&mut batch)
            && !std::mem::replace(&mut self.has_failed, true)
        {
            log::error!("some drawing is lost: {error}");
        }
        if let Some(presentation) = &batch.presentation {
            // No present mode waits for more than one refresh, so a longer interval repeats the frame.
            for _refresh in 0..presentation.interval.clamp(1, Surface::MAX_SWAP_INTERVAL) {
                self.present(presentation);
            }
            if let Some(overlay) = presentation.retouch.as_ref().and_then(|retouch| retouch.overlay.as_ref()) {
                // Its window may have gone.
                let _ = overlay.counters.send(*self.gpu.counters.lock());
            }
            log::debug!(target: "afterglow::frame", "so far: {}", *self.gpu.counters.lock());
        }
        batch.streams.clear();
        batch.streams
    }

    fn submit(&mut self, batch: &mut Batch) -> Result<(), Error> {
        use wgpu::BufferUsages as Usage;
        let gpu = &*self.gpu;
        for step in &mut batch.steps {
            if let Step::Pass(pass) = step {
                regroup(&mut pass.ops, batch.streams.indices.as_mut_slice());
            }
        }
        let streams = StreamBuffer::fill(gpu, self.stream_buffer.take(), &batch.streams)?;
        let texels = Some(&batch.streams.texels).filter(|texels| !texels.is_empty());
        let segments = Some(std::mem::take(&mut batch.segments)).filter(|segments| !segments.is_empty());
        let mut encoder = Encoder {
            gpu,
            builtins: &self.builtins,
            commands: gpu.device.create_command_encoder(&Default::default()),
            streams: self.stream_buffer.insert(streams),
            texels: texels.map(|texels| gpu.buffer_of(&[texels], Usage::MAP_WRITE | Usage::COPY_SRC)).transpose()?,
            counts: segments.map(|segments| Counts::new(gpu, segments)).transpose()?,
        };
        for step in &batch.steps {
            encoder.step(step);
        }
        self.in_flight.extend(gpu.queue.submit([encoder.finish()]));
        if self.in_flight.len() > MAX_IN_FLIGHT {
            gpu.wait(self.in_flight.pop_front());
        }
        Ok(())
    }

    fn present(&mut self, Presentation { swapchain, image, size, interval, retouch }: &Presentation) {
        let Some(frame) = swapchain.acquire(&self.gpu, *size, *interval) else { return };
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        match retouch {
            Some(retouch) => self.retoucher.show(&self.gpu, &mut commands, image, retouch, &frame.texture),
            None => self.builtins.show(&mut commands, image, &frame.texture),
        }
        self.gpu.queue.submit([commands.finish()]);
        self.gpu.queue.present(frame);
    }
}

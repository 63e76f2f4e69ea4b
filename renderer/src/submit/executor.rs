//! Submitting and presenting one batch after another.

use std::collections::VecDeque;
use std::sync::Arc;

use super::encode::Encoder;
use super::low_memory::ReserveBuffer;
use super::presenter::Presenter;
use super::queries::QueryBuffers;
use super::reorder::group_draws;
use super::scene_cuts;
use super::staging::StagingPool;
use super::streams::StreamBuffer;
use super::{Batch, JobRunner, Published, Step, Streams};
use crate::Error;
use crate::builtin::Builtins;
use crate::gpu::{Gpu, Submission};
use crate::resource::{Progress, RecordedFence};

/// How many submissions may be unfinished. More would only add latency and hold memory.
const MAX_IN_FLIGHT: usize = 2;

/// Turns batches into wgpu's commands, and submits them.
///
/// Its [`Scheduler`](super::Scheduler) decides when, and on which thread.
pub struct Executor {
    gpu: Arc<Gpu>,
    builtins: Arc<Builtins>,
    published: Published,
    /// The batches whose order is settled, and which are yet to run.
    queued: VecDeque<Batch>,
    staging: StagingPool,
    reserve: ReserveBuffer,
    stream_buffer: StreamBuffer,
    /// See [`scene_cuts`].
    timestamps: Option<wgpu::QuerySet>,
    in_flight: VecDeque<InFlight>,
    /// Whether nothing has been started since [`Self::wait_idle`].
    is_idle: bool,
    presenter: Presenter,
}

/// A submission that the GPU may still be working on.
struct InFlight {
    submission: Submission,
    fences: Vec<RecordedFence>,
}

impl InFlight {
    fn new(submission: Submission, fences: Vec<RecordedFence>) -> Self {
        for RecordedFence(fence) in &fences {
            fence.advance(Progress::Submitted(submission.clone()));
        }
        Self { submission, fences }
    }

    fn note_done(self) {
        for RecordedFence(fence) in &self.fences {
            fence.advance(Progress::Passed);
        }
    }
}

impl Executor {
    pub(crate) fn new(
        gpu: Arc<Gpu>,
        builtins: Arc<Builtins>,
        published: Published,
        jobs: Arc<dyn JobRunner>,
    ) -> Result<Self, Error> {
        Ok(Self {
            presenter: Presenter::new(gpu.clone(), builtins.clone(), jobs),
            builtins,
            published,
            queued: VecDeque::new(),
            staging: StagingPool::new(),
            reserve: ReserveBuffer::new(&gpu)?,
            stream_buffer: StreamBuffer::new(&gpu)?,
            timestamps: scene_cuts::create_timestamps(&gpu),
            in_flight: VecDeque::new(),
            is_idle: true,
            gpu,
        })
    }

    /// Puts `batch` after those so far, and after the transfers that have been published up to now.
    pub fn enqueue(&mut self, batch: Batch) {
        let published = std::mem::take(&mut *self.published.lock());
        if published.has_commands() {
            self.queued.push_back(published);
        }
        self.queued.push_back(batch);
    }

    /// Carries out the queued batches. Returns the last one's streams, emptied, so that their memory is used again.
    pub fn run_queued(&mut self) -> Streams {
        let mut spare = Streams::default();
        while let Some(batch) = self.queued.pop_front() {
            spare = self.execute(batch);
        }
        spare
    }

    fn execute(&mut self, mut batch: Batch) -> Streams {
        self.is_idle = false;
        self.gpu.counters.lock().gl_calls += batch.gl_calls;
        if batch.has_commands() {
            let submitted = self.submit(&mut batch);
            submitted.unwrap_or_else(|error| self.gpu.note_dropped_work(error));
        }
        // The picture of a batch that was submitted has gone with it.
        if let Some(presentation) = &batch.presentation
            && !self.gpu.is_lost()
        {
            self.presenter.present(presentation);
        }
        batch.streams.clear();
        batch.streams
    }

    fn submit(&mut self, batch: &mut Batch) -> Result<(), Error> {
        self.gpu.require_device()?;
        self.gpu.submit_fills();
        for step in &mut batch.steps {
            if let Step::Pass(pass) = step {
                group_draws(&mut pass.ops, batch.streams.indices.as_mut_slice());
            }
        }
        let mut commands = match self.encode(batch) {
            Err(Error::OutOfMemory) => self.encode_in_low_memory(batch)?,
            encoded => encoded?,
        };
        // A submission of its own would start only when the GPU had come to a stop.
        let presentation = batch.presentation.take();
        let canvas_frame = presentation.as_ref().and_then(|it| self.presenter.encode(&mut commands, it));
        let submission = self.gpu.submit(commands.finish());
        if let Some(submission) = submission.clone() {
            let fences = std::mem::take(&mut batch.fences);
            self.in_flight.push_back(InFlight::new(submission, fences));
        }
        if let Some(canvas_frame) = canvas_frame {
            self.presenter.show_after(submission, canvas_frame);
        }
        if self.in_flight.len() > MAX_IN_FLIGHT {
            self.wait_for_oldest();
        }
        Ok(())
    }

    fn wait_for_oldest(&mut self) {
        let Some(oldest) = self.in_flight.pop_front() else { return };
        let is_done = self.gpu.wait(Some(oldest.submission.clone()));
        if is_done {
            oldest.note_done();
        }
    }

    fn encode(&mut self, batch: &mut Batch) -> Result<wgpu::CommandEncoder, Error> {
        let gpu = &*self.gpu;
        let streams = &mut self.stream_buffer;
        streams.lay_out(gpu, &batch.streams)?;
        let mut commands = gpu.command_encoder();
        let texels = streams.upload(gpu, &self.staging, &mut commands, &batch.streams)?;
        let queries = QueryBuffers::new(gpu, &mut batch.segments)?;
        let timestamps = self.timestamps.as_ref();
        let mut encoder = Encoder { gpu, builtins: &self.builtins, commands, streams, texels, queries, timestamps };
        for step in &batch.steps {
            encoder.step(step);
        }
        Ok(encoder.finish())
    }

    /// [`Self::encode`], for a GPU that is full. It submits all but the last of the commands itself.
    fn encode_in_low_memory(&mut self, batch: &mut Batch) -> Result<wgpu::CommandEncoder, Error> {
        // What has been deleted holds its memory until the GPU is known to be done with it.
        self.gpu.wait(None);
        self.staging.free_spares();
        let queries = self.shrink_to_fit(batch)?;

        let gpu = &*self.gpu;
        let commands = gpu.command_encoder();
        let streams = &mut self.stream_buffer;
        let mut encoder =
            Encoder { gpu, builtins: &self.builtins, commands, streams, texels: None, queries, timestamps: None };
        self.reserve.encode(&mut encoder, &batch.streams, &batch.steps)?;
        Ok(encoder.finish())
    }

    /// Lays out as much of `batch` as there is room for: all of it, or all but its draws, or only its transfers.
    /// Returns the buffers for its queries, if it still has any.
    fn shrink_to_fit(&mut self, batch: &mut Batch) -> Result<Option<QueryBuffers>, Error> {
        let gpu = &*self.gpu;
        let laid_out = self.stream_buffer.lay_out(gpu, &batch.streams);
        let queries = laid_out.and_then(|()| QueryBuffers::new(gpu, &mut batch.segments));
        match queries {
            Ok(queries) => return Ok(queries),
            Err(error) => gpu.note_dropped_work(error),
        }

        batch.drop_draws();
        let laid_out = self.stream_buffer.lay_out(gpu, &batch.streams);
        if laid_out.is_err() {
            batch.drop_passes();
            self.stream_buffer.lay_out(gpu, &batch.streams)?;
        }
        Ok(None)
    }

    /// Waits for the GPU, and for the frames on their way to a canvas.
    pub fn wait_idle(&mut self) {
        // Even a wait for nothing is a call into the GPU's driver, which `exit` may have destroyed.
        if self.is_idle && self.gpu.gate.is_closing() {
            return;
        }
        self.presenter.wait_idle();
        self.is_idle = self.gpu.wait(None);
        if self.is_idle {
            self.in_flight.drain(..).for_each(InFlight::note_done);
        }
    }
}

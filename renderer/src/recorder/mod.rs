//! Recording: descriptions in, a batch of steps out.
//!
//! Setters only note what is wanted. A draw works out what really changed, so state that is set and put back costs no
//! GPU draw. One pass stays open for as long as it can, and other work goes in ahead of it unless the two conflict.

mod blit;
mod clear;
mod constants;
mod counter;
mod curves;
mod depth_stencil;
mod draw;
mod fence;
mod geometry;
mod head_start;
mod layers;
mod pass;
mod present;
mod publish;
mod query;
mod read_back;
mod read_cache;
mod read_mode;
mod restore;
mod samplers;
mod scratch;
mod spill;
mod split;
mod target_copy;
mod textures;
mod transfer;
mod versions;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use constants::Constants;
use geometry::StreamTail;
pub use geometry::{IndexRun, Indices, MAX_PULLED_VERTICES, MAX_STREAMED_VERTICES, Stream, VertexData};
use head_start::HeadStart;
pub use layers::Layer;
use layers::Layers;
use pass::OpenPass;
pub use read_back::PendingRead;
use read_cache::ReadCache;
pub use read_mode::{ReadMode, StartedReads};
pub use restore::Restored;
use scratch::{Purpose, Scratch};
use textures::Textures;
use versions::VersionPool;

use crate::submit::{Batch, MAX_SEGMENTS, Op, Timing};
use crate::{CallCounts, Device, Dynamic, PipelineState, Query, Shader, Target, TextureBinding, Vec4, VertexLayout};

/// A batch is flushed when it reaches one of these sizes, so a program that never swaps uses bounded memory.
const MAX_BATCH_BYTES: usize = 16 << 20;
const MAX_BATCH_MADE_BYTES: u64 = 64 << 20;
/// On Metal a pass takes two command buffers, and wgpu gives up the device at 4,096 that are not yet submitted.
const MAX_BATCH_STEPS: usize = 1024;
const MAX_BATCH_OPS: usize = 1 << 16;

bitflags::bitflags! {
    /// What the next draw has to look at.
    #[derive(Clone, Copy, PartialEq)]
    struct Dirty: u8 {
        /// The target, or how samples are counted.
        const PASS = 1;
        const PIPELINE = 1 << 1;
        const TEXTURES = 1 << 2;
        const DYNAMIC = 1 << 3;
        const CONSTANTS = 1 << 4;
        /// A streamed draw cannot simply be appended to the pass.
        const GEOMETRY = 1 << 5;
        /// Where a query's draws may land.
        const FOOTPRINT = 1 << 6;
    }
}

/// Records one context's work. Everything takes effect in the order of the calls, and the setters' values persist.
pub struct Recorder {
    /// The caller's own counts since the last flush.
    pub gl_calls: CallCounts,
    device: Arc<Device>,
    batch: Batch,
    /// It follows all of the batch's steps.
    pass: Option<OpenPass>,
    /// The ops of the batch's closed passes.
    closed_ops: usize,
    /// The device's count of what it has made, when the batch began.
    made_before: u64,
    dirty: Dirty,
    /// False if each operation is to have a batch of its own.
    merges: bool,

    target: Target,
    shader: Option<Shader>,
    state: PipelineState,
    dynamic: Dynamic,
    textures: Textures,
    constants: Constants,
    max_bound_records: usize,
    query: Option<Query>,

    vertex_layout: VertexLayout,
    plan: draw::Plan,
    tail: StreamTail,
    scratch: Scratch,
    version_pool: VersionPool,
    layers: Layers,
    read_cache: ReadCache,
    read_mode: ReadMode,
    head_start: HeadStart,
    /// How many batches it has ended.
    batches: u64,
    /// Records what is [published](Self::publish).
    publisher: Option<Box<Recorder>>,
}

impl Recorder {
    /// A recorder with no target and no shader.
    pub fn new(device: Arc<Device>) -> Self {
        Self {
            gl_calls: CallCounts::default(),
            batch: Batch::default(),
            pass: None,
            closed_ops: 0,
            made_before: device.gpu.made_bytes.load(Relaxed),
            dirty: Dirty::all(),
            merges: !device.gpu.options.separate_batches,
            target: Target::default(),
            shader: None,
            state: PipelineState::default(),
            dynamic: Dynamic::default(),
            textures: Textures::default(),
            constants: Constants::default(),
            max_bound_records: device.gpu.max_bound_records() as usize,
            query: None,
            vertex_layout: VertexLayout::default(),
            tail: StreamTail::default(),
            version_pool: VersionPool::default(),
            layers: Layers::default(),
            read_cache: ReadCache::default(),
            read_mode: ReadMode::default(),
            head_start: HeadStart::new(),
            batches: 0,
            plan: draw::Plan::default(),
            scratch: Scratch::new(device.clone()),
            publisher: None,
            device,
        }
    }

    /// Says that this thread will record. Call it before `exit` can: a thread that first flushes in an exit handler
    /// could not otherwise tell that the Vulkan driver is being torn down.
    pub fn adopt_thread(&self) {
        self.device.queue.scheduler.adopt_thread();
    }

    /// The device that it records for.
    pub fn device(&self) -> &Arc<Device> {
        &self.device
    }

    /// Chooses where draws go.
    pub fn set_target(&mut self, target: &Target) {
        if self.target != *target {
            self.target = target.clone();
            self.dirty = Dirty::all();
        }
    }

    /// Chooses how draws are shaded, tested and blended.
    #[inline]
    pub fn set_pipeline(&mut self, shader: &Shader, state: &PipelineState) {
        if self.shader.as_ref() != Some(shader) {
            self.shader = Some(shader.clone());
            self.dirty |= Dirty::PASS | Dirty::PIPELINE | Dirty::TEXTURES | Dirty::CONSTANTS;
        }
        if self.state != *state {
            self.state = *state;
            self.dirty |= Dirty::PIPELINE;
        }
    }

    /// Gives a texture for each of the shader's [`samplers`](afterglow_shader::Interface::samplers), in order.
    ///
    /// `None` reads (0, 0, 0, 1), except for a `Destination`, which the recorder supplies.
    #[inline]
    pub fn set_textures(&mut self, textures: &[Option<TextureBinding<'_>>]) {
        if self.textures.set(textures) {
            self.dirty |= Dirty::TEXTURES;
        }
    }

    /// Sets the viewport, the scissor and the other values that need no new pipeline.
    #[inline]
    pub fn set_dynamic(&mut self, dynamic: &Dynamic) {
        if self.dynamic != *dynamic {
            // The references decide whether one pipeline serves both faces.
            if self.dynamic.stencil_reference != dynamic.stencil_reference {
                self.dirty |= Dirty::PIPELINE;
            }
            self.dynamic = *dynamic;
            self.dirty |= Dirty::DYNAMIC;
        }
    }

    /// Gives the values of the shader's [`shared`](afterglow_shader::Interface::shared) constants.
    #[inline]
    pub fn set_shared(&mut self, values: &[Vec4]) {
        if self.constants.set_shared(&mut self.batch.streams, values) {
            self.rebind_constants();
        }
    }

    /// Gives the values of the shader's [`record`](afterglow_shader::Interface::record). Draws merge across this.
    #[inline]
    pub fn set_record(&mut self, values: &[Vec4]) {
        if self.constants.set_record(&mut self.batch.streams, values, self.max_bound_records) {
            self.rebind_constants();
        }
    }

    fn rebind_constants(&mut self) {
        self.dirty |= Dirty::CONSTANTS;
        // No draw need follow. The constants in force pass to the next batch.
        self.make_room();
    }

    /// Starts all that is recorded. Whatever any recorder of the device flushes afterwards comes after it.
    pub fn flush(&mut self) {
        self.submit(Timing::Later);
    }

    /// Flushes, and waits for the GPU.
    pub fn finish(&mut self) {
        self.submit(Timing::Now);
        self.wait_for_gpu();
        self.release_spare_backups();
    }

    fn wait_for_gpu(&mut self) {
        self.device.gpu.counters.lock().waits += 1;
        self.device.wait_idle();
        self.head_start.note_wait();
    }

    /// A number that changes at each flush.
    #[inline]
    pub fn batch_number(&self) -> u64 {
        self.batches
    }

    /// Whether all the work since the last flush is draws and clears of `target`, in one pass.
    pub fn has_only_drawn_to(&self, target: &Target) -> bool {
        !self.batch.has_commands() && self.pass.as_ref().is_none_or(|pass| pass.serves(target))
    }

    fn submit(&mut self, timing: Timing) {
        self.close_pass();

        let mut batch = std::mem::take(&mut self.batch);
        batch.gl_calls = if batch.is_empty() { CallCounts::default() } else { std::mem::take(&mut self.gl_calls) };
        let constants = self.constants.save(&batch.streams);
        self.batch.streams = self.device.queue.submit(batch, timing);
        self.constants = constants.restore(&mut self.batch.streams);
        self.tail = StreamTail::default();
        self.layers.end_batch();
        self.head_start.begin_batch();
        self.batches += 1;
        self.closed_ops = 0;
        self.made_before = self.device.gpu.made_bytes.load(Relaxed);
        self.dirty = Dirty::all();
    }

    /// Flushes a batch that has grown large. Each public operation calls this before it puts anything in the streams.
    fn make_room(&mut self) {
        let bytes = self.batch.streams.bytes() + self.batch.mesh_bytes;
        let ops = self.closed_ops + self.pass.as_ref().map_or(0, OpenPass::len);
        let is_due = self.head_start.is_due(bytes + ops * size_of::<Op>());
        if is_due
            || bytes >= MAX_BATCH_BYTES
            || self.device.gpu.made_bytes.load(Relaxed) - self.made_before >= MAX_BATCH_MADE_BYTES
            || self.batch.steps.len() + self.batch.fences.len() >= MAX_BATCH_STEPS
            || self.batch.segments.len() >= MAX_SEGMENTS / 2
            || ops >= MAX_BATCH_OPS
            || !self.merges
        {
            self.flush();
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // Other contexts may share the textures that this one has written.
        if !std::thread::panicking() {
            self.submit(Timing::Now);
        }
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Recorder").field("target", &self.target).finish_non_exhaustive()
    }
}

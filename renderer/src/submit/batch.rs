//! Recorded work. Each step is something that wgpu can do as it stands.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::{Count, Download, MapSignal, Presentation, QuerySegment, Streams, Upload};
use crate::gpu::Handle;
use crate::resource::RecordedFence;
use crate::{Aspect, CallCounts, Filter, Image, MAX_COLOR_ATTACHMENTS, Mesh, Rect, Target, Texture, Vec4};

/// The transfers that recorders have [published](crate::Recorder::publish). They run ahead of the next batch.
pub(crate) type Published = Arc<Mutex<Batch>>;

/// The work of one submission.
#[derive(Default)]
pub struct Batch {
    pub(crate) steps: Vec<Step>,
    pub(crate) streams: Streams,
    /// The occlusion counts that the steps produce. A segment's index is that of its query in the query set.
    pub(crate) segments: Vec<QuerySegment>,
    /// The fences that the GPU passes when the steps are done.
    pub(crate) fences: Vec<RecordedFence>,
    /// The textures that the steps read and write. They are held here because a bind group does not keep them alive.
    pub(crate) textures: FxHashSet<Texture>,
    /// The size of the meshes made for it. Their staging buffers are freed only by a submission, so it counts towards
    /// the size at which a batch is flushed.
    pub(crate) mesh_bytes: usize,
    pub(crate) presentation: Option<Presentation>,
    pub(crate) gl_calls: CallCounts,
}

impl Batch {
    pub(crate) fn has_commands(&self) -> bool {
        !self.steps.is_empty() || !self.segments.is_empty() || !self.fences.is_empty() || self.mesh_bytes > 0
    }

    /// Whether the recorder is waiting to read its results.
    pub fn reads_back(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Download(..)))
    }

    /// Keeps its picture from being shown.
    pub fn drop_presentation(&mut self) {
        self.presentation = None;
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.has_commands() && self.presentation.is_none()
    }

    /// Moves all of `later`, which has only transfers and clears, to the end of this batch.
    pub(crate) fn take_transfers(&mut self, later: &mut Self) {
        let texels_before = self.streams.texels.append(&mut later.streams.texels);
        let parameters_before = self.streams.parameters.len();
        self.streams.parameters.append(&mut later.streams.parameters);
        for step in &mut later.steps {
            match step {
                Step::Upload(upload) => upload.offset += texels_before as u64,
                Step::Pass(pass) => pass.move_parameters(parameters_before as u32),
                Step::Download(..) | Step::Copy { .. } | Step::UpdateMesh { .. } | Step::Count(_) => {}
            }
        }
        self.steps.append(&mut later.steps);
        self.textures.extend(later.textures.drain());
    }

    /// Leaves out the program's draws and queries. Its transfers, clears and blits stay.
    pub(crate) fn drop_draws(&mut self) {
        self.streams.clear_draws();
        self.segments.clear();
        self.steps.retain(|step| !matches!(step, Step::Count(_)));
        for step in &mut self.steps {
            if let Step::Pass(pass) = step {
                pass.ops.retain(|op| !op.serves_only_draws());
            }
        }
    }

    /// Leaves only the steps that need nothing but the texel stream.
    pub(crate) fn drop_passes(&mut self) {
        self.streams.parameters.clear();
        self.steps.retain(|step| !matches!(step, Step::Pass(_)));
    }
}

pub(crate) enum Step {
    Pass(Box<Pass>),
    Upload(Upload),
    Download(Download, MapSignal),
    /// Copies all of a staging buffer into a mesh, from the byte at `offset` on.
    UpdateMesh {
        staged: Handle<wgpu::Buffer>,
        mesh: Mesh,
        offset: u64,
    },
    Copy {
        source: Image,
        from: Rect,
        destination: Image,
        to: Rect,
    },
    Count(Count),
}

/// A render pass. Its attachments have one size.
pub(crate) struct Pass {
    pub target: Target,
    pub loads: Loads,
    pub ops: Vec<Op>,
    /// Gets the average of the first colour attachment's samples, when the pass ends.
    pub resolved: Option<Image>,
}

impl Pass {
    pub fn new(target: Target) -> Self {
        Self { target, loads: Loads::default(), ops: Vec::new(), resolved: None }
    }

    /// Keeps the ops pointing at their parameters, when `count` vec4s have been put in front of those.
    fn move_parameters(&mut self, count: u32) {
        for op in &mut self.ops {
            if let Op::Parameters { offset, .. } = op {
                *offset += count;
            }
        }
    }
}

/// The attachments that start a pass cleared.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Loads {
    pub colors: [Option<Vec4>; MAX_COLOR_ATTACHMENTS],
    pub depth: Option<f32>,
    pub stencil: Option<u8>,
}

/// A command in a pass. Offsets count vec4s from the start of their stream.
#[derive(Clone, PartialEq)]
pub(crate) enum Op {
    Pipeline(Handle<wgpu::RenderPipeline>),
    /// Group 0 of a shader's pipeline: where its table of records and its shared constants start, and how many of the
    /// latter are bound.
    Constants {
        records: u32,
        shared: u32,
        shared_len: u32,
    },
    /// The textures of a shader's pipeline.
    Textures(Handle<wgpu::BindGroup>),
    /// The samplers of those textures.
    Samplers(Handle<wgpu::BindGroup>),
    /// The texture of the built-in pipeline in force, and its sampler if it has one.
    Source {
        image: Image,
        aspect: Option<Aspect>,
        decode_srgb: bool,
        filter: Option<Filter>,
    },
    /// The second texture of the built-in pipeline in force, which maps colours.
    Tables(Image),
    /// A vertex buffer: a mesh's, or else the stream, without its first few bytes.
    Vertices {
        slot: u32,
        mesh: Option<Mesh>,
        skipped_bytes: u32,
    },
    /// The stream again, as the storage buffer that a vertex stage pulls attributes from.
    PulledVertices,
    /// A vertex buffer of stride 0, from the parameter stream.
    Parameters {
        slot: u32,
        offset: u32,
    },
    /// The index buffer: a mesh's, or else the stream.
    Indices(Option<Mesh>),
    Viewport {
        rect: Rect,
        depth_range: [f32; 2],
    },
    Scissor(Rect),
    StencilReference(u8),
    BlendColor(Vec4),
    Order(Order),
    Draw(Range<u32>),
    /// The same, with `base_vertex` added to each index.
    DrawFrom {
        indices: Range<u32>,
        instances: u32,
        base_vertex: i32,
    },
    /// Draws vertices in turn, with no indices.
    DrawConsecutive {
        vertices: Range<u32>,
        instances: u32,
    },
    /// Draws a built-in pipeline's one triangle. The shader reads `instance` as an argument, such as a stencil bit.
    Fill {
        instance: u32,
    },
    /// Starts counting for the batch's segment of this index.
    BeginQuery(u32),
    EndQuery,
}

/// Whether a draw may change places with others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// It may not.
    Fixed,
    /// It may, with any other draws that are free.
    Free,
}

/// A piece of a pass's state. An op that sets one replaces the last op that set the same one.
#[derive(Clone, Copy)]
pub(crate) enum PassState {
    Pipeline,
    BindGroup0,
    Textures,
    Samplers,
    VertexBuffer0,
    VertexBuffer1,
    VertexBuffer2,
    PulledVertices,
    Indices,
    Viewport,
    Scissor,
    StencilReference,
    BlendColor,
    Order,
}

impl PassState {
    pub const COUNT: usize = Self::Order as usize + 1;
}

impl Op {
    /// Whether clears and blits do without it.
    fn serves_only_draws(&self) -> bool {
        let is_query = matches!(self, Self::BeginQuery(_) | Self::EndQuery);
        let is_geometry = matches!(self, Self::Vertices { .. } | Self::PulledVertices | Self::Indices(_));
        let is_draw = matches!(self, Self::Draw(_) | Self::DrawFrom { .. } | Self::DrawConsecutive { .. });
        is_query || is_geometry || is_draw || matches!(self, Self::Constants { .. })
    }

    /// The piece of state that the op sets, if it does nothing else.
    pub fn state(&self) -> Option<PassState> {
        Some(match *self {
            Self::Pipeline(_) => PassState::Pipeline,
            Self::Constants { .. } | Self::Source { .. } => PassState::BindGroup0,
            Self::Textures(_) | Self::Tables(_) => PassState::Textures,
            Self::Samplers(_) => PassState::Samplers,
            Self::Vertices { slot, .. } | Self::Parameters { slot, .. } => match slot {
                0 => PassState::VertexBuffer0,
                1 => PassState::VertexBuffer1,
                _ => PassState::VertexBuffer2,
            },
            Self::PulledVertices => PassState::PulledVertices,
            Self::Indices(_) => PassState::Indices,
            Self::Viewport { .. } => PassState::Viewport,
            Self::Scissor(_) => PassState::Scissor,
            Self::StencilReference(_) => PassState::StencilReference,
            Self::BlendColor(_) => PassState::BlendColor,
            Self::Order(_) => PassState::Order,
            Self::Draw(_) | Self::DrawFrom { .. } | Self::DrawConsecutive { .. } | Self::Fill { .. } => return None,
            Self::BeginQuery(_) | Self::EndQuery => return None,
        })
    }
}

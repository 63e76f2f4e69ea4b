//! Recorded work. Each step is something that wgpu can do as it stands.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashSet;

use super::{CounterChannels, Download, Presentation, QuerySegment, Streams, TEXEL_ALIGNMENT};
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
    /// The occlusion counts that the steps produce, by slot.
    pub(crate) segments: Vec<QuerySegment>,
    /// The fences that the GPU passes when the steps are done.
    pub(crate) fences: Vec<RecordedFence>,
    /// What the steps read and write. A bind group does not keep its textures alive.
    pub(crate) textures: FxHashSet<Texture>,
    /// The size of the meshes made for it, whose staging is held until a submission.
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
        self.steps.iter().any(|step| matches!(step, Step::Download(_)))
    }

    /// Leaves out the showing of its picture.
    pub fn drop_presentation(&mut self) {
        self.presentation = None;
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.has_commands() && self.presentation.is_none()
    }

    /// Moves all of `later`, which has only transfers and clears, to the end of this batch.
    pub(crate) fn take_transfers(&mut self, later: &mut Self) {
        let texels_before = self.streams.texels.len().next_multiple_of(TEXEL_ALIGNMENT);
        let parameters_before = self.streams.parameters.len();
        self.streams.texels.resize(texels_before, 0);
        self.streams.texels.append(&mut later.streams.texels);
        self.streams.parameters.append(&mut later.streams.parameters);
        for step in &mut later.steps {
            match step {
                Step::Upload { offset, .. } => *offset += texels_before as u64,
                Step::Pass(pass) => pass.move_parameters(parameters_before as u32),
                Step::Download(_) | Step::Copy { .. } | Step::Count { .. } => {}
            }
        }
        self.steps.append(&mut later.steps);
        self.textures.extend(later.textures.drain());
    }

    /// Leaves out the program's draws and queries. Its transfers, clears and blits stay.
    pub(crate) fn drop_draws(&mut self) {
        self.streams.clear_draws();
        self.segments.clear();
        self.steps.retain(|step| !matches!(step, Step::Count { .. }));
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
    /// From `offset` in the texel stream, with rows `pitch` bytes apart.
    Upload {
        image: Image,
        aspect: Aspect,
        rect: Rect,
        offset: u64,
        pitch: u32,
    },
    Download(Download),
    Copy {
        source: Image,
        from: Rect,
        destination: Image,
        to: Rect,
    },
    /// Adds up each channel of a counter attachment into a segment's slot.
    Count {
        counter: Image,
        slots: CounterChannels,
    },
}

/// A render pass. Its attachments have one size.
pub(crate) struct Pass {
    pub target: Target,
    pub encode_srgb: bool,
    pub loads: Loads,
    pub ops: Vec<Op>,
}

impl Pass {
    pub fn new(target: Target) -> Self {
        Self { target, encode_srgb: false, loads: Loads::default(), ops: Vec::new() }
    }

    /// Follows the parameter stream, which has had `count` vec4s put in front of it.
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
    /// Group 0 of a shader's pipeline.
    Constants {
        records: u32,
        shared: u32,
        shared_len: u32,
    },
    /// The textures of a shader's pipeline.
    Textures(Handle<wgpu::BindGroup>),
    /// Group 0 of the built-in pipeline in force.
    Source {
        image: Image,
        aspect: Option<Aspect>,
        decode_srgb: bool,
        filter: Option<Filter>,
    },
    /// Vertex buffer 0: a mesh's, or else the stream.
    Vertices(Option<Mesh>),
    /// A vertex buffer of stride 0, from the parameter stream.
    Parameters {
        slot: u32,
        offset: u32,
    },
    /// The index buffer: a mesh's, or else the stream.
    Indices(Option<Mesh>),
    Viewport(Rect, [f32; 2]),
    Scissor(Rect),
    StencilReference(u8),
    BlendColor(Vec4),
    Order(Order),
    Draw(Range<u32>),
    /// A built-in pipeline's one triangle, as this instance.
    Fill(u32),
    BeginQuery(u32),
    EndQuery,
}

/// Whether a draw may change places with others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Fixed,
    /// With any other draws that may.
    Free,
}

impl Op {
    /// How many pieces of a pass's state there are.
    pub const STATES: usize = 11;

    /// Whether clears and blits do without it.
    fn serves_only_draws(&self) -> bool {
        let is_query = matches!(self, Self::BeginQuery(_) | Self::EndQuery);
        is_query || matches!(self, Self::Constants { .. } | Self::Vertices(_) | Self::Indices(_) | Self::Draw(_))
    }

    /// The piece of state that the op sets, if it does nothing else.
    pub fn state(&self) -> Option<usize> {
        Some(match *self {
            Self::Pipeline(_) => 0,
            Self::Constants { .. } | Self::Source { .. } => 1,
            Self::Textures(_) => 2,
            Self::Vertices(_) | Self::Parameters { slot: 0, .. } => 3,
            Self::Parameters { .. } => 4,
            Self::Indices(_) => 5,
            Self::Viewport(..) => 6,
            Self::Scissor(_) => 7,
            Self::StencilReference(_) => 8,
            Self::BlendColor(_) => 9,
            Self::Order(_) => 10,
            Self::Draw(_) | Self::Fill(_) | Self::BeginQuery(_) | Self::EndQuery => return None,
        })
    }
}

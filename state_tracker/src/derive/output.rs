//! From GL's rasterisation and per-fragment state (sections 3.5 and 4.1) to the renderer's descriptions, and to the
//! part of the link key that makes up for what a GPU's fixed stages lack.

use afterglow_renderer::{self as gpu, Cull, DepthBias, Device, Dynamic, PipelineState, Rect, Topology, Winding};
use afterglow_shader::{Channel, LinkKey};
use glam::Vec4;

use super::{ColorOperation, DepthBiases, DrawKind, FillOffset, GpuShape, Snapshot};
use crate::objects::framebuffer::DrawTarget;
use crate::objects::scaled;
use crate::state::{Capability, Face, State, StencilFace};

/// All that follows the fragment stage, worked out for one framebuffer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Output {
    /// The state for polygons. [`Self::describe`] adapts it to other kinds of draw.
    pipeline: PipelineState,
    dynamic: Dynamic,
    color: ColorOperation,
    coverage: Coverage,
    offset: FillOffset,
    emulates_depth_clamp: bool,
    has_samples: bool,
    count_target: Option<u8>,
    /// Whether overlapping primitives need separate GPU draws to stay in order.
    pub needs_order: bool,
}

impl Output {
    /// `count_target` is the colour location at which the renderer counts samples for a query, if it does so.
    pub fn new(gl: &Snapshot, device: &Device, count_target: Option<u8>, biases: &mut DepthBiases) -> Self {
        let state = gl.state;
        let destination = gl.target();
        let on = |capability| state.enables.has(capability);
        let color = ColorOperation::new(gl, device);
        let hides_alpha =
            || color.writes_ones || !device.draws_in_one_pass(&destination.target, count_target.is_some());
        let coverage = Coverage::new(state, destination, hides_alpha);
        let native_depth_clamp = device.features().depth_clamp;
        let emulates_depth_clamp = gl.clamps_depth() && !native_depth_clamp;
        let offset = FillOffset::new(state, destination, device, emulates_depth_clamp, biases);
        let tests_depth = on(Capability::DepthTest) && destination.depth.is_some();
        let stencil = (on(Capability::StencilTest) && destination.stencil.is_some()).then(|| state.stencil_faces());
        let pipeline = PipelineState {
            topology: Topology::Triangles,
            front: state.polygon.front_face,
            cull: match state.polygon.cull_face {
                _ if !on(Capability::CullFace) => Cull::None,
                Face::Front => Cull::Front,
                Face::Back => Cull::Back,
                Face::FrontAndBack => Cull::Both,
            },
            depth_clamp: gl.clamps_depth() && native_depth_clamp,
            depth_bias: offset.bias,
            depth_compare: if tests_depth { state.depth_buffer.func } else { gpu::Compare::Always },
            depth_write: tests_depth && state.depth_buffer.mask,
            stencil: stencil.map(|faces| faces.map(stencil_face)).unwrap_or_default(),
            blend: color.blend,
            unblended: color.unblended,
            color_masks: destination.masks(state.color_buffer.masks),
            alpha_to_coverage: coverage.from_alpha && !coverage.in_shader,
        };
        let dynamic = Dynamic {
            viewport: scaled(state.viewport.rect, destination.scale),
            depth_range: state.viewport.depth_range,
            scissor: state.scissor_box().map(|scissor| scaled(scissor, destination.scale)),
            stencil_reference: stencil
                .map(|faces| faces.map(|face| face.reference.clamp(0, 0xff) as u8))
                .unwrap_or_default(),
            blend_color: color.constant.into(),
        };
        let needs_order = color.reads_target() || pipeline.draws_faces_apart(dynamic.stencil_reference);
        let has_samples = destination.target.samples() > 1;
        Self {
            pipeline,
            dynamic,
            color,
            coverage,
            offset,
            emulates_depth_clamp,
            has_samples,
            count_target,
            needs_order,
        }
    }

    /// Whether the shader reads a copy of the target.
    pub fn reads_target(&self) -> bool {
        self.color.reads_target()
    }

    /// Whether culling, if there is any, spares the triangles that segments are made of. Their pipeline then keeps it,
    /// for the polygons that may be drawn among them.
    #[inline]
    pub fn culls_only_clockwise(&self) -> bool {
        match self.pipeline.cull {
            Cull::None => true,
            Cull::Back => self.pipeline.front == Winding::CounterClockwise,
            Cull::Front => self.pipeline.front == Winding::Clockwise,
            Cull::Both => false,
        }
    }

    /// The renderer's state for a draw of `kind`, which reaches the GPU as `shape`.
    #[inline]
    pub fn describe(&self, kind: DrawKind, shape: GpuShape, target: &DrawTarget) -> (PipelineState, Dynamic) {
        let mut pipeline = PipelineState { topology: shape.topology(), ..self.pipeline };
        let mut dynamic = self.dynamic;
        // What is not a polygon shows one side and is neither culled nor offset, even if it is drawn as triangles.
        if let Some(face) = kind.facing() {
            let culls_only_polygons = shape.passes_polygons(kind) && self.culls_only_clockwise();
            if !culls_only_polygons {
                pipeline.cull = Cull::None;
            }
            pipeline.depth_bias = DepthBias::default();
            pipeline.stencil = [pipeline.stencil[face as usize]; 2];
            dynamic.stencil_reference = [dynamic.stencil_reference[face as usize]; 2];
        }
        if shape.spans_target() {
            dynamic.viewport = Rect::sized(target.target.size);
        }
        if let DrawKind::Pixels(_) = kind {
            dynamic.depth_range = [0.0, 1.0];
        }
        (pipeline, dynamic)
    }

    /// Adds to `key` what the shader has to do in place of the GPU's fixed stages. Its `targets` must be set already.
    pub fn add_emulations(&self, kind: DrawKind, key: &mut LinkKey) {
        let Self { color, coverage, .. } = self;
        key.emulate_depth_clamp = self.emulates_depth_clamp;
        if kind.facing().is_none() {
            key.polygon_offset = self.offset.in_shaders;
        }
        key.count_target = self.count_target;
        key.blend = color.shader_blend;
        key.logic_op = color.logic_op;
        key.multisampled_destination = self.has_samples && color.reads_target();
        key.scale_source = color.source_scale.is_some();
        key.sample_mask = coverage.mask.is_some();
        key.alpha_to_one = coverage.alpha_to_one;
        key.alpha_to_coverage = (coverage.from_alpha && coverage.in_shader).then_some(coverage.samples);
        if color.unblended != 0 {
            for (location, target) in key.targets.iter_mut().enumerate() {
                target.iter_mut().for_each(|target| target.unblended = color.unblended >> location & 1 != 0);
            }
        }
        if color.writes_ones {
            for target in key.targets.iter_mut().flatten() {
                target.swizzle = [Channel::One; 4];
            }
        }
    }

    /// Whether the renderer counts samples itself for a query, which costs less if it knows where they land.
    #[inline]
    pub fn is_counted(&self) -> bool {
        self.count_target.is_some()
    }

    /// `StateVar::PolygonOffset`.
    pub fn polygon_offset(&self) -> Vec4 {
        self.offset.terms
    }

    /// `StateVar::SampleMask`.
    pub fn sample_mask(&self) -> Vec4 {
        Vec4::X * f32::from(self.coverage.mask.unwrap_or(u16::MAX))
    }

    /// `StateVar::SourceScale`.
    pub fn source_scale(&self) -> Vec4 {
        self.color.source_scale.unwrap_or(Vec4::ONE)
    }

    /// `StateVar::DepthRemap`. The GPU's range always ascends, so a reversed one mirrors z.
    pub fn depth_remap(&self) -> Vec4 {
        let [near, far] = self.dynamic.depth_range;
        Vec4::new(if near > far { -0.5 } else { 0.5 }, 0.5, 0.0, 0.0)
    }
}

fn stencil_face(face: StencilFace) -> gpu::StencilFace {
    let StencilFace { func, fail, depth_fail, pass, value_mask, write_mask, .. } = face;
    gpu::StencilFace {
        compare: func,
        fail,
        depth_fail,
        pass,
        read_mask: value_mask as u8,
        write_mask: write_mask as u8,
    }
}

/// The multisample fragment operations (section 4.1.3).
#[derive(Clone, Copy, Default)]
struct Coverage {
    samples: u8,
    /// The samples that `glSampleCoverage` lets through.
    mask: Option<u16>,
    from_alpha: bool,
    alpha_to_one: bool,
    /// The shader has to turn alpha into coverage, because the fragment's own alpha never reaches the GPU's stage for
    /// it.
    in_shader: bool,
}

impl Coverage {
    /// `hides_alpha` says whether the GPU's stage for coverage would get another alpha than the fragment's, or none.
    fn new(state: &State, destination: &DrawTarget, hides_alpha: impl FnOnce() -> bool) -> Self {
        let target = &destination.target;
        let has_samples = destination.samples > 0;
        let samples = target.samples();
        let on = |capability| state.enables.has(capability);
        if !has_samples || samples == 1 || !on(Capability::Multisample) {
            return Self::default();
        }
        let covered_count = (state.multisample.coverage * samples as f32).round() as u32;
        let covered = (1u32 << covered_count) - 1;
        let mask = if state.multisample.invert { !covered } else { covered };
        let alpha_to_one = on(Capability::SampleAlphaToOne);
        Self {
            samples: samples as u8,
            mask: on(Capability::SampleCoverage).then_some(mask as u16),
            from_alpha: on(Capability::SampleAlphaToCoverage),
            alpha_to_one,
            in_shader: alpha_to_one || target.colors[0].is_none() || hides_alpha(),
        }
    }
}

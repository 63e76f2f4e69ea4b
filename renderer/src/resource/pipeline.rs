//! The key of a pipeline, and its translation for wgpu.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::format::DepthStorage;
use crate::{
    Aspect, Blend, BlendEquation, BlendFactor, BlendOp, Channel, ColorAttachment, ColorMask, Compare, Cull, DepthBias,
    Format, MAX_COLOR_ATTACHMENTS, PipelineState, StencilFace, StencilOp, Target, Topology, VertexLayout, Winding,
};

/// All that a pipeline has to know of a pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct TargetLayout {
    pub colors: [Option<ColorLayout>; MAX_COLOR_ATTACHMENTS],
    pub depth_stencil: Option<Format>,
    pub samples: u8,
    /// The colour attachment that counts samples for a query.
    pub counter: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ColorLayout {
    format: Format,
    own_channels: ColorMask,
    /// It is an intensity buffer. The pass keeps its value only in red, and copies that to alpha at the end.
    alpha_is_red: bool,
}

impl ColorLayout {
    fn of(attachment: &ColorAttachment) -> Self {
        Self {
            format: attachment.view_format(),
            own_channels: attachment.own_channels(),
            alpha_is_red: attachment.expansion[3] == Channel::Red,
        }
    }

    fn target(self, blend: Option<Blend>, mask: ColorMask) -> wgpu::ColorTargetState {
        let factor = |factor| match factor {
            BlendFactor::DestinationAlpha if self.alpha_is_red => BlendFactor::DestinationColor,
            BlendFactor::OneMinusDestinationAlpha if self.alpha_is_red => BlendFactor::OneMinusDestinationColor,
            other => other,
        };
        let equation = |it: BlendEquation| {
            BlendEquation { source: factor(it.source), destination: factor(it.destination), ..it }.into()
        };
        wgpu::ColorTargetState {
            format: self.format.sampled(),
            blend: blend.map(|blend| wgpu::BlendState { color: equation(blend.color), alpha: equation(blend.alpha) }),
            write_mask: wgpu::ColorWrites::from_bits_truncate((mask & self.own_channels).bits().into()),
        }
    }
}

impl TargetLayout {
    pub fn of(target: &Target, counter: Option<u8>) -> Self {
        Self {
            colors: target.colors.each_ref().map(|color| color.as_ref().map(ColorLayout::of)),
            depth_stencil: target.depth_stencil.as_ref().map(|image| image.format()),
            samples: target.samples() as u8,
            counter,
        }
    }

    pub fn has(&self, aspect: Aspect) -> bool {
        self.depth_stencil.is_some_and(|format| format.has(aspect))
    }

    /// The colour targets, up to the last one. `state` gives each one's blending and mask.
    pub fn color_targets(
        &self,
        state: impl Fn(usize) -> (Option<Blend>, ColorMask),
    ) -> Vec<Option<wgpu::ColorTargetState>> {
        let count = self.colors.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let target = |slot: usize| {
            let (blend, mask) = state(slot);
            Some(self.colors[slot]?.target(blend, mask))
        };
        (0..count).map(target).collect()
    }

    /// The same, with no colour attachments but those at `locations`.
    pub fn only(mut self, locations: &Range<usize>) -> Self {
        self.colors = std::array::from_fn(|location| self.colors[location].filter(|_| locations.contains(&location)));
        self
    }

    /// The tests of `state`, on a device that keeps its depths in this way.
    pub fn depth_stencil(&self, state: &PipelineState, depths: DepthStorage) -> Option<wgpu::DepthStencilState> {
        let [front, back] = state.stencil;
        let has_depth = self.has(Aspect::Depth);
        self.depth_stencil.map(|format| wgpu::DepthStencilState {
            format: format.stored_with(depths),
            depth_write_enabled: has_depth.then_some(state.depth_write),
            depth_compare: has_depth.then(|| comparison(state.depth_compare)),
            stencil: wgpu::StencilState {
                front: front.into(),
                back: back.into(),
                // wgpu turns the test off when both masks are 0, which would let `Never` pass.
                read_mask: if front.reads() || back.reads() { (front.read_mask | back.read_mask).into() } else { 0xFF },
                write_mask: (front.write_mask | back.write_mask).into(),
            },
            bias: wgpu::DepthBiasState {
                constant: state.depth_bias.units,
                slope_scale: state.depth_bias.factor.get().clamp(f32::MIN, f32::MAX),
                clamp: 0.0,
            },
        })
    }

    pub fn multisample(&self, alpha_to_coverage_enabled: bool) -> wgpu::MultisampleState {
        wgpu::MultisampleState { count: self.samples.into(), mask: !0, alpha_to_coverage_enabled }
    }
}

/// What tells one shader's pipelines apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PipelineKey {
    /// Canonical, and with stencil masks that the two faces can share.
    pub state: PipelineState,
    pub layout: TargetLayout,
    pub vertices: VertexLayout,
}

impl PipelineState {
    /// The same behaviour on this target, with all that has no effect at its default. That makes fewer pipelines,
    /// and removes the combinations that wgpu refuses.
    pub(crate) fn canonical(mut self, layout: &TargetLayout) -> Self {
        let none = Self::default();
        if self.topology != Topology::Triangles {
            self.front = none.front;
            self.cull = none.cull;
            self.depth_bias = none.depth_bias;
            self.stencil[1] = self.stencil[0];
        }
        if !layout.has(Aspect::Depth) {
            self.depth_compare = Compare::Always;
            self.depth_write = false;
            self.depth_bias = DepthBias::default();
        }
        self.stencil = match self.cull {
            _ if !layout.has(Aspect::Stencil) => none.stencil,
            Cull::Back => [self.stencil[0].canonical(); 2],
            Cull::Front => [self.stencil[1].canonical(); 2],
            Cull::None | Cull::Both => self.stencil.map(StencilFace::canonical),
        };
        if self.color_masks.are_empty() || self.blend == Some(Blend::add(BlendFactor::One, BlendFactor::Zero)) {
            self.blend = None;
        }
        if self.blend.is_none() {
            self.unblended = 0;
        }
        self.alpha_to_coverage &= layout.samples > 1 && layout.colors[0].is_some() && layout.counter != Some(0);
        self
    }

    /// Whether the two faces' stencil tests conflict, so that a draw takes all its front faces and then all its back ones.
    pub fn draws_faces_apart(&self, references: [u8; 2]) -> bool {
        let stencil = self.stencil.map(StencilFace::canonical);
        Self { stencil, ..*self }.common_stencil_reference(references).is_none()
    }

    /// Whether it blends by the blend colour. The answer is the same for its [canonical](Self::canonical) form.
    pub(crate) fn reads_blend_color(&self) -> bool {
        let is_constant = |factor| matches!(factor, BlendFactor::Constant | BlendFactor::OneMinusConstant);
        let reads = |equation: BlendEquation| is_constant(equation.source) || is_constant(equation.destination);
        !self.color_masks.are_empty() && self.blend.is_some_and(|blend| reads(blend.color) || reads(blend.alpha))
    }

    /// How draws add to a counter attachment: in the channel that the blend colour picks, or in red if that is taken.
    pub(crate) fn counting(&self) -> (Option<Blend>, ColorMask) {
        let (weight, mask) = match self.reads_blend_color() {
            true => (BlendFactor::One, ColorMask::RED),
            false => (BlendFactor::Constant, ColorMask::all()),
        };
        (Some(Blend::add(weight, BlendFactor::One)), mask)
    }

    /// Whether draws in a canonical state only add to 8-bit colours. Each term is rounded by itself and the sum
    /// saturates, so their order has no effect.
    pub(crate) fn only_adds(&self, layout: &TargetLayout) -> bool {
        use BlendFactor::*;
        let adds = |BlendEquation { source, destination, op }| {
            (op, destination) == (BlendOp::Add, One)
                && matches!(source, Zero | One | SourceColor | OneMinusSourceColor | SourceAlpha | OneMinusSourceAlpha)
        };
        self.blend.is_some_and(|blend| adds(blend.color) && adds(blend.alpha))
            && self.unblended == 0
            && !self.depth_write
            && !self.stencil.into_iter().any(StencilFace::writes)
            && layout.colors.iter().flatten().all(|color| color.format == Format::Rgba8)
    }

    /// The stencil reference that serves both faces of a canonical state, if one reference and one pair of masks can.
    pub(crate) fn common_stencil_reference(&self, references: [u8; 2]) -> Option<u8> {
        let [front, back] = self.stencil;
        if self.topology != Topology::Triangles || self.cull == Cull::Back {
            return Some(references[0]);
        }
        if self.cull == Cull::Front {
            return Some(references[1]);
        }
        let reads_agree = !front.reads() || !back.reads() || front.read_mask == back.read_mask;
        let writes_agree = !front.writes() || !back.writes() || front.write_mask == back.write_mask;
        let reference = match (front.uses_reference(), back.uses_reference()) {
            (true, true) => (references[0] == references[1]).then_some(references[0]),
            (true, false) => Some(references[0]),
            (false, true) => Some(references[1]),
            (false, false) => Some(0),
        };
        reference.filter(|_| reads_agree && writes_agree)
    }

    pub(crate) fn primitive(&self) -> wgpu::PrimitiveState {
        wgpu::PrimitiveState {
            topology: match self.topology {
                Topology::Points => wgpu::PrimitiveTopology::PointList,
                Topology::Lines => wgpu::PrimitiveTopology::LineList,
                Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
            },
            // wgpu sees the picture upside down.
            front_face: match self.front {
                Winding::CounterClockwise => wgpu::FrontFace::Cw,
                Winding::Clockwise => wgpu::FrontFace::Ccw,
            },
            cull_mode: match self.cull {
                Cull::Front => Some(wgpu::Face::Front),
                Cull::Back => Some(wgpu::Face::Back),
                Cull::None | Cull::Both => None,
            },
            unclipped_depth: self.depth_clamp,
            ..Default::default()
        }
    }
}

impl StencilFace {
    /// Sets the bits of `write_mask` to the reference's, wherever a fragment lands.
    pub(crate) fn replace(write_mask: u8) -> Self {
        Self { pass: StencilOp::Replace, write_mask, ..Self::default() }
    }

    fn canonical(mut self) -> Self {
        if self.reads() && self.read_mask == 0 {
            // It compares 0 with 0.
            let passes = matches!(self.compare, Compare::Equal | Compare::LessEqual | Compare::GreaterEqual);
            self.compare = if passes { Compare::Always } else { Compare::Never };
        }
        if !self.reads() {
            self.read_mask = 0;
        }
        if !self.writes() {
            self = Self { compare: self.compare, read_mask: self.read_mask, ..Self::default() };
        }
        self
    }

    fn ops(self) -> [StencilOp; 3] {
        [self.fail, self.depth_fail, self.pass]
    }

    fn reads(self) -> bool {
        !matches!(self.compare, Compare::Never | Compare::Always)
    }

    fn writes(self) -> bool {
        self.write_mask != 0 && self.ops() != [StencilOp::Keep; 3]
    }

    fn uses_reference(self) -> bool {
        self.reads() || self.ops().contains(&StencilOp::Replace)
    }
}

impl From<StencilFace> for wgpu::StencilFaceState {
    fn from(face: StencilFace) -> Self {
        let [fail_op, depth_fail_op, pass_op] = face.ops().map(|op| match op {
            StencilOp::Keep => wgpu::StencilOperation::Keep,
            StencilOp::Zero => wgpu::StencilOperation::Zero,
            StencilOp::Replace => wgpu::StencilOperation::Replace,
            StencilOp::Increment => wgpu::StencilOperation::IncrementClamp,
            StencilOp::Decrement => wgpu::StencilOperation::DecrementClamp,
            StencilOp::Invert => wgpu::StencilOperation::Invert,
            StencilOp::IncrementWrap => wgpu::StencilOperation::IncrementWrap,
            StencilOp::DecrementWrap => wgpu::StencilOperation::DecrementWrap,
        });
        Self { compare: comparison(face.compare), fail_op, depth_fail_op, pass_op }
    }
}

pub(super) fn comparison(compare: Compare) -> wgpu::CompareFunction {
    match compare {
        Compare::Never => wgpu::CompareFunction::Never,
        Compare::Less => wgpu::CompareFunction::Less,
        Compare::Equal => wgpu::CompareFunction::Equal,
        Compare::LessEqual => wgpu::CompareFunction::LessEqual,
        Compare::Greater => wgpu::CompareFunction::Greater,
        Compare::NotEqual => wgpu::CompareFunction::NotEqual,
        Compare::GreaterEqual => wgpu::CompareFunction::GreaterEqual,
        Compare::Always => wgpu::CompareFunction::Always,
    }
}

impl From<BlendEquation> for wgpu::BlendComponent {
    fn from(BlendEquation { source, destination, op }: BlendEquation) -> Self {
        let weighted = |operation| Self { src_factor: source.into(), dst_factor: destination.into(), operation };
        let plain =
            |operation| Self { src_factor: wgpu::BlendFactor::One, dst_factor: wgpu::BlendFactor::One, operation };
        match op {
            BlendOp::Add => weighted(wgpu::BlendOperation::Add),
            BlendOp::Subtract => weighted(wgpu::BlendOperation::Subtract),
            BlendOp::ReverseSubtract => weighted(wgpu::BlendOperation::ReverseSubtract),
            BlendOp::Min => plain(wgpu::BlendOperation::Min),
            BlendOp::Max => plain(wgpu::BlendOperation::Max),
        }
    }
}

impl From<BlendFactor> for wgpu::BlendFactor {
    fn from(factor: BlendFactor) -> Self {
        match factor {
            BlendFactor::Zero => Self::Zero,
            BlendFactor::One => Self::One,
            BlendFactor::SourceColor => Self::Src,
            BlendFactor::OneMinusSourceColor => Self::OneMinusSrc,
            BlendFactor::SourceAlpha => Self::SrcAlpha,
            BlendFactor::OneMinusSourceAlpha => Self::OneMinusSrcAlpha,
            BlendFactor::DestinationColor => Self::Dst,
            BlendFactor::OneMinusDestinationColor => Self::OneMinusDst,
            BlendFactor::DestinationAlpha => Self::DstAlpha,
            BlendFactor::OneMinusDestinationAlpha => Self::OneMinusDstAlpha,
            BlendFactor::SourceAlphaSaturate => Self::SrcAlphaSaturated,
            BlendFactor::Constant => Self::Constant,
            BlendFactor::OneMinusConstant => Self::OneMinusConstant,
        }
    }
}

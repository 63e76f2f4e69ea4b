//! From GL's rasterisation and per-fragment state (sections 3.5 and 4.1) to the renderer's descriptions, and to the
//! part of the link key that makes up for what a GPU's fixed stages lack.

use afterglow_renderer::{
    self as gpu, Blend, BlendEquation, BlendOp, Cull, DepthBias, Device, Dynamic, PipelineState, Recorder, Target,
    Topology,
};
use afterglow_shader::{self as shader, BlendKey, Channel, LinkKey, LogicOp, Weight};
use glam::Vec4;

use crate::framebuffer::{DrawTarget, scaled};
use crate::state::{BlendFactor, Capability, ColorBuffer, Face, State, StencilFace};

/// All that follows the fragment stage, worked out for one framebuffer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Output {
    /// For polygons.
    pipeline: PipelineState,
    dynamic: Dynamic,
    combiner: Combiner,
    coverage: Coverage,
    emulates_depth_clamp: bool,
    has_samples: bool,
    count_target: Option<u8>,
    /// The renderer cannot keep the primitives of one draw in order.
    pub needs_order: bool,
}

impl Output {
    pub fn new(state: &State, destination: &DrawTarget, recorder: &Recorder) -> Self {
        let on = |capability| state.enables.has(capability);
        let combiner = Combiner::new(state, &destination.target, recorder.device());
        let coverage = Coverage::new(state, destination, combiner.whitens);
        let native_depth_clamp = recorder.device().features().depth_clamp;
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
            depth_clamp: on(Capability::DepthClamp) && native_depth_clamp,
            depth_bias: if on(Capability::PolygonOffsetFill) {
                depth_bias(state, destination.scale)
            } else {
                DepthBias::default()
            },
            depth_compare: if tests_depth { state.depth_buffer.func } else { gpu::Compare::Always },
            depth_write: tests_depth && state.depth_buffer.mask,
            stencil: stencil.map(|faces| faces.map(stencil_face)).unwrap_or_default(),
            blend: combiner.blend,
            color_mask: state.color_buffer.mask.into(),
            alpha_to_coverage: coverage.from_alpha && !coverage.in_shader,
        };
        let dynamic = Dynamic {
            viewport: scaled(state.viewport.rect, destination.scale),
            depth_range: state.viewport.depth_range,
            scissor: on(Capability::ScissorTest).then(|| scaled(state.scissor, destination.scale)),
            stencil_reference: stencil
                .map(|faces| faces.map(|face| face.reference.clamp(0, 0xff) as u8))
                .unwrap_or_default(),
            blend_color: combiner.constant.into(),
        };
        let emulates_depth_clamp = on(Capability::DepthClamp) && !native_depth_clamp;
        let count_target = recorder.counter_location(&destination.target);
        let needs_order = combiner.reads_target() || pipeline.draws_faces_apart(dynamic.stencil_reference);
        let has_samples = destination.target.samples() > 1;
        Self { pipeline, dynamic, combiner, coverage, emulates_depth_clamp, has_samples, count_target, needs_order }
    }

    /// Whether the shader reads a copy of the target.
    pub fn reads_target(&self) -> bool {
        self.combiner.reads_target()
    }

    /// The renderer's state for a draw.
    ///
    /// `facing` is `None` for polygons. Anything else, even if it is drawn as triangles, shows one side and is neither
    /// culled nor offset.
    #[inline]
    pub fn describe(&self, topology: Topology, facing: Option<shader::Face>) -> (PipelineState, Dynamic) {
        let mut pipeline = PipelineState { topology, ..self.pipeline };
        let mut dynamic = self.dynamic;
        if let Some(face) = facing {
            (pipeline.cull, pipeline.depth_bias) = Default::default();
            pipeline.stencil = [pipeline.stencil[face as usize]; 2];
            dynamic.stencil_reference = [dynamic.stencil_reference[face as usize]; 2];
        }
        (pipeline, dynamic)
    }

    /// Fills in the emulations. The key's `targets` have to be there already.
    pub fn complete(&self, key: &mut LinkKey) {
        let Self { combiner, coverage, .. } = self;
        key.emulate_depth_clamp = self.emulates_depth_clamp;
        key.count_target = self.count_target;
        key.blend = combiner.shader_blend;
        key.logic_op = combiner.logic_op;
        key.multisampled_destination = self.has_samples && combiner.reads_target();
        key.scale_source = combiner.source_scale.is_some();
        key.sample_mask = coverage.mask.is_some();
        key.alpha_to_one = coverage.alpha_to_one;
        key.alpha_to_coverage = (coverage.from_alpha && coverage.in_shader).then_some(coverage.samples);
        for target in key.targets.iter_mut().flatten().filter(|_| combiner.whitens) {
            target.swizzle = [Channel::One; 4];
        }
    }

    /// `StateVar::SampleMask`.
    pub fn sample_mask(&self) -> Vec4 {
        Vec4::X * f32::from(self.coverage.mask.unwrap_or(u16::MAX))
    }

    /// `StateVar::SourceScale`.
    pub fn source_scale(&self) -> Vec4 {
        self.combiner.source_scale.unwrap_or(Vec4::ONE)
    }

    /// `StateVar::DepthRemap`. The GPU's range always ascends, so a reversed one mirrors z.
    pub fn depth_remap(&self) -> Vec4 {
        let [near, far] = self.dynamic.depth_range;
        Vec4::new(if near > far { -0.5 } else { 0.5 }, 0.5, 0.0, 0.0)
    }
}

fn depth_bias(state: &State, scale: u32) -> DepthBias {
    let units = state.polygon.offset_units;
    DepthBias {
        // The slope is for each of the target's pixels.
        factor: (state.polygon.offset_factor * scale as f32).into(),
        // The GPU takes whole units, and a fraction of one is still meant to separate two surfaces.
        units: units.abs().ceil().copysign(units) as i32,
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
    /// The GPU never sees the fragment's alpha, so it cannot make coverage of it.
    in_shader: bool,
}

impl Coverage {
    fn new(state: &State, destination: &DrawTarget, alpha_is_replaced: bool) -> Self {
        let target = &destination.target;
        let has_samples = destination.samples > 0;
        let samples = target.samples();
        let on = |capability| state.enables.has(capability);
        if !has_samples || samples == 1 || !on(Capability::Multisample) {
            return Self::default();
        }
        let covered = (1u32 << (state.multisample.coverage * samples as f32).round() as u32) - 1;
        let alpha_to_one = on(Capability::SampleAlphaToOne);
        Self {
            samples: samples as u8,
            mask: on(Capability::SampleCoverage)
                .then_some(if state.multisample.invert { !covered } else { covered } as u16),
            from_alpha: on(Capability::SampleAlphaToCoverage),
            alpha_to_one,
            in_shader: alpha_to_one || alpha_is_replaced || target.colors[0].is_none(),
        }
    }
}

/// How a fragment's colour meets the stored one: by blending, or by a logic op.
#[derive(Clone, Copy, Default)]
struct Combiner {
    blend: Option<Blend>,
    constant: Vec4,
    /// The source's weight, where the shader applies it.
    source_scale: Option<Vec4>,
    /// The blend equations, where the shader applies them.
    shader_blend: Option<[BlendKey; 2]>,
    /// The logic op, where the shader applies it.
    logic_op: Option<shader::LogicOp>,
    /// The shader writes 1 in every channel.
    whitens: bool,
}

impl Combiner {
    fn new(state: &State, target: &Target, device: &Device) -> Self {
        // An intensity is drawn as red, and its alpha catches up only after the pass. The renderer can have a factor
        // read red in place of alpha, but not this one.
        let saturates = state.color_buffer.blend_rgb.contains(&BlendFactor::SrcAlphaSaturate);
        let can_blend = |color: &gpu::ColorAttachment| {
            device.can_blend(color.image.format()) && !(saturates && color.expansion[3] == gpu::Channel::Red)
        };
        // A logic op turns blending off (section 4.1.10).
        if state.enables.has(Capability::ColorLogicOp) {
            Self::logic(state.color_buffer.logic_op, target)
        } else if !state.enables.has(Capability::Blend) {
            Self::default()
        } else if target.colors.iter().flatten().all(can_blend) {
            Self::blending(&state.color_buffer)
        } else {
            let ColorBuffer { blend_rgb, blend_alpha, blend_equations: [color_op, alpha_op], .. } = state.color_buffer;
            let equation = |factors: [BlendFactor; 2], op| BlendKey { weights: factors.map(weight), op };
            Self {
                shader_blend: Some([equation(blend_rgb, color_op), equation(blend_alpha, alpha_op)]),
                ..Self::default()
            }
        }
    }

    fn reads_target(&self) -> bool {
        self.logic_op.is_some() || self.shader_blend.is_some()
    }

    /// Blending does the ops that ignore the source, which spares a copy of the target.
    fn logic(op: LogicOp, target: &Target) -> Self {
        use gpu::BlendFactor::{One, OneMinusDestinationColor, Zero};
        let blended = |source, destination| Self { blend: Some(Blend::add(source, destination)), ..Self::default() };
        // Logic ops leave a floating-point colour as it is (ARB_color_buffer_float), which only the shader knows to do.
        let all_fixed = target.colors.iter().flatten().all(|color| !color.image.format().is_float());
        match op {
            LogicOp::Copy => Self::default(),
            LogicOp::Clear if all_fixed => blended(Zero, Zero),
            LogicOp::Noop if all_fixed => blended(Zero, One),
            LogicOp::Invert if all_fixed => Self { whitens: true, ..blended(OneMinusDestinationColor, Zero) },
            LogicOp::Set if all_fixed => Self { whitens: true, ..Self::default() },
            op => Self { logic_op: Some(op), ..Self::default() },
        }
    }

    /// The GPU has one constant, where GL has the constant colour and its alpha. If the two factors of the colour
    /// equation want different ones, the destination's takes it, and the shader weighs the source.
    fn blending(buffer: &ColorBuffer) -> Self {
        let weighs = |op| !matches!(op, BlendOp::Min | BlendOp::Max);
        let [color_op, alpha_op] = buffer.blend_equations;
        let [source, destination] = if weighs(color_op) { buffer.blend_rgb } else { [BlendFactor::One; 2] };
        let alpha = if weighs(alpha_op) { buffer.blend_alpha } else { [BlendFactor::One; 2] };
        let constant_of = |factor| match factor {
            BlendFactor::ConstantColor | BlendFactor::OneMinusConstantColor => Some(buffer.blend_color),
            BlendFactor::ConstantAlpha | BlendFactor::OneMinusConstantAlpha => Some(Vec4::splat(buffer.blend_color.w)),
            _ => None,
        };
        let constant = [destination, source, alpha[0], alpha[1]].into_iter().find_map(constant_of).unwrap_or_default();
        let is_inverted = blend_factor(source) == gpu::BlendFactor::OneMinusConstant;
        let source_scale = constant_of(source).filter(|&own| own != constant);
        let source_scale = source_scale.map(|own| if is_inverted { 1.0 - own } else { own });
        let equation = |[source, destination]: [BlendFactor; 2], op| BlendEquation {
            source: blend_factor(source),
            destination: blend_factor(destination),
            op,
        };
        let color = equation([if source_scale.is_some() { BlendFactor::One } else { source }, destination], color_op);
        Self {
            blend: Some(Blend { color, alpha: equation(alpha, alpha_op) }),
            constant,
            source_scale,
            ..Self::default()
        }
    }
}

fn blend_factor(factor: BlendFactor) -> gpu::BlendFactor {
    use gpu::BlendFactor as Gpu;
    match factor {
        BlendFactor::Zero => Gpu::Zero,
        BlendFactor::One => Gpu::One,
        BlendFactor::SrcColor => Gpu::SourceColor,
        BlendFactor::OneMinusSrcColor => Gpu::OneMinusSourceColor,
        BlendFactor::DstColor => Gpu::DestinationColor,
        BlendFactor::OneMinusDstColor => Gpu::OneMinusDestinationColor,
        BlendFactor::SrcAlpha => Gpu::SourceAlpha,
        BlendFactor::OneMinusSrcAlpha => Gpu::OneMinusSourceAlpha,
        BlendFactor::DstAlpha => Gpu::DestinationAlpha,
        BlendFactor::OneMinusDstAlpha => Gpu::OneMinusDestinationAlpha,
        BlendFactor::ConstantColor | BlendFactor::ConstantAlpha => Gpu::Constant,
        BlendFactor::OneMinusConstantColor | BlendFactor::OneMinusConstantAlpha => Gpu::OneMinusConstant,
        BlendFactor::SrcAlphaSaturate => Gpu::SourceAlphaSaturate,
    }
}

/// What a factor is made from, and whether it is 1 minus that.
fn weight(factor: BlendFactor) -> (Weight, bool) {
    use BlendFactor::*;
    match factor {
        Zero | One => (Weight::Zero, factor == One),
        SrcColor | OneMinusSrcColor => (Weight::SourceColor, factor != SrcColor),
        DstColor | OneMinusDstColor => (Weight::DestinationColor, factor != DstColor),
        SrcAlpha | OneMinusSrcAlpha => (Weight::SourceAlpha, factor != SrcAlpha),
        DstAlpha | OneMinusDstAlpha => (Weight::DestinationAlpha, factor != DstAlpha),
        ConstantColor | OneMinusConstantColor => (Weight::ConstantColor, factor != ConstantColor),
        ConstantAlpha | OneMinusConstantAlpha => (Weight::ConstantAlpha, factor != ConstantAlpha),
        SrcAlphaSaturate => (Weight::SourceAlphaSaturate, false),
    }
}

//! The accumulation buffer (section 4.2.4): a float texture, on which each operation is one blended triangle.

use afterglow_renderer::{
    Aspect, Blend, BlendFactor, ColorMask, Device, Dynamic, Light, PipelineState, Rect, Sampler, Shader, Stream,
    Target, TextureBinding, VertexLayout,
};
use afterglow_shader::ir::{Input, Lookup, Output};
use afterglow_shader::{
    Attribute, AttributeSet, BlendKey, BlendOp, Builder, LinkKey, SamplerId, SamplerTarget, Stage, StateVar, TargetKey,
    Varying, Weight, fixed, link,
};
use glam::vec4;

use super::Drawer;
use crate::base::Result;
use crate::derive::Snapshot;
use crate::objects::LogicalBuffer;
use crate::objects::framebuffer::AccumOp;
use crate::pixel::InternalFormat;
use crate::state::Current;
use crate::state::Dirty;
use crate::vertices::{VertexSource, Vertices};

/// The shaders that work out a [`Sum`], each made at its first use.
#[derive(Default)]
pub(super) struct AccumulationShaders {
    /// Leaves the destination's term to the GPU's blender.
    plain: Option<Shader>,
    /// Adds that term itself, for a format that the GPU cannot blend.
    blending: Option<Shader>,
}

impl AccumulationShaders {
    fn get(&mut self, device: &Device, blends: bool) -> Result<Shader> {
        let cached = if blends { &mut self.blending } else { &mut self.plain };
        match cached {
            Some(shader) => Ok(shader.clone()),
            None => Ok(cached.insert(sum_shader(device, blends)?).clone()),
        }
    }
}

/// `destination = source * scale + bias + destination * keep`, in the channels of `mask`.
struct Sum<'a> {
    source: Option<&'a LogicalBuffer>,
    scale: f32,
    bias: f32,
    /// `None` replaces the destination.
    keep: Option<f32>,
    mask: ColorMask,
    /// What the sum stands for, if the destination is an sRGB buffer.
    light: Light,
}

impl Drawer {
    /// Carries out `glAccum` on the accumulation `buffer`.
    pub fn accumulate(&mut self, gl: &Snapshot, buffer: &LogicalBuffer, op: AccumOp, value: f32) -> Result {
        let area = gl.state.scissored(buffer.size);
        if area.is_empty() {
            return Ok(());
        }
        let light = gl.state.framebuffer_light();
        let sum = Sum { source: None, scale: 0.0, bias: 0.0, keep: Some(1.0), mask: ColorMask::all(), light };
        match op {
            AccumOp::Add => self.draw_sum(buffer, area, Sum { bias: value, ..sum }),
            AccumOp::Mult => self.draw_sum(buffer, area, Sum { keep: Some(value), ..sum }),
            AccumOp::Accum | AccumOp::Load => {
                let colors = gl.objects.framebuffers.read_source(self.recorder(), Aspect::Color)?;
                let colors = self.prepare_to_sample(colors, light)?;
                let keep = (op == AccumOp::Accum).then_some(1.0);
                self.draw_sum(buffer, area, Sum { source: Some(&colors), scale: value, keep, ..sum })
            }
            AccumOp::Return => gl.target().colors.iter().flatten().try_for_each(|colors| {
                let mask = gl.state.color_buffer.masks.get(0);
                self.draw_sum(colors, area, Sum { source: Some(buffer), scale: value, keep: None, mask, ..sum })
            }),
        }
    }

    /// A buffer in which a lookup finds the colours of `colors`, as they are in `light`.
    fn prepare_to_sample(&mut self, colors: LogicalBuffer, light: Light) -> Result<LogicalBuffer> {
        if colors.format.is_srgb() && light == Light::AsStored {
            // A lookup in an sRGB texture always decodes it.
            return colors.copy_of_area(
                self.recorder(),
                Aspect::Color,
                colors.rect(),
                InternalFormat::RGBA8,
                colors.scale,
            );
        }
        colors.with_one_sample(self.recorder())
    }

    fn draw_sum(&mut self, destination: &LogicalBuffer, area: Rect, sum: Sum) -> Result {
        let device = self.gpu.recorder.device();
        let shader_blends = sum.keep.is_some() && !device.can_blend(destination.image.format());
        let gpu_blends = sum.keep.is_some() && !shader_blends;
        let shader = self.accumulation.get(device, shader_blends)?;
        let mut target = Target::of(&destination.image);
        target.colors[0] = Some(destination.attachment());
        let keep = [sum.keep.unwrap_or(0.0); 4];
        let blend = gpu_blends.then(|| Blend::add(BlendFactor::One, BlendFactor::Constant));
        let texture = sum.source.map(|source| TextureBinding::new(&source.image.texture, Sampler::NEAREST));

        // These settings replace the ones that GL's state gave the recorder.
        self.invalidate(Dirty::all());
        let recorder = self.recorder();
        recorder.set_target(&target.in_light(sum.light));
        recorder
            .set_pipeline(&shader, &PipelineState { blend, color_masks: sum.mask.into(), ..PipelineState::default() });
        recorder.set_textures(&[texture]);
        recorder.set_dynamic(&Dynamic {
            viewport: destination.image.rect(),
            scissor: Some(destination.texel_rect(area)),
            blend_color: keep,
            ..Dynamic::default()
        });
        // Besides the blend colour, the shader reads only the scale and bias of clip z. Depth is unused, so zeros do.
        let value = |&var: &StateVar| if var == StateVar::BlendColor { keep } else { [0.0; 4] };
        recorder.set_shared(&shader.interface().shared.iter().map(value).collect::<Vec<_>>());
        recorder.set_record(&[]);
        // One triangle covers the viewport.
        let corner = |[s, t]: [f32; 2]| [vec4(2.0 * s - 1.0, 2.0 * t - 1.0, 0.0, 1.0), vec4(s, t, sum.scale, sum.bias)];
        let corners = [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]].map(corner);
        let attributes = AttributeSet::from_iter([Attribute::Position, Attribute::TexCoord(0)]);
        let layout = VertexLayout::merging(attributes, AttributeSet::EMPTY);
        let fill = |Stream { vertices, indices, base }: Stream| {
            let triangle = Vertices { attributes, data: corners.as_flattened(), edge_flags: &[] };
            triangle.interleave(layout, &Current::default(), vertices);
            indices.copy_from_slice(&[base, base + 1, base + 2]);
        };
        recorder.uncounted(|recorder| recorder.draw_small(layout, 3, 3, fill));
        Ok(())
    }
}

/// Gives `texel * scale + bias`, where texture coordinate 0 is (s, t, scale, bias). If it `blends`, it adds the
/// destination times the blend colour.
fn sum_shader(device: &Device, blends: bool) -> Result<Shader> {
    let b = Builder::new(Stage::Fragment);
    let input = b.load(Input::Varying(Varying::TexCoord(0)));
    let texel = b.sample(Lookup::new(SamplerId::PixelRectangle, SamplerTarget::D2, input.xy()));
    b.store(Output::Color, texel * input.z() + input.w());

    let one_minus_zero = (Weight::Zero, true);
    let sum = BlendKey { weights: [one_minus_zero, (Weight::ConstantColor, false)], op: BlendOp::Add };
    let mut key = LinkKey { blend: blends.then_some([sum; 2]), ..LinkKey::default() };
    key.targets[0] = Some(TargetKey { bits: 0, ..TargetKey::default() });
    let linked = link(&fixed::pass_through(), &b.finish(), &key);
    Ok(device.create_shader(linked.map_err(|error| invalid_operation!("accumulation has no shader: {error}"))?))
}

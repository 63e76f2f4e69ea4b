//! Steps become wgpu commands.

use afterglow_shader::Interface;
use arrayvec::ArrayVec;

use super::queries::QueryBuffers;
use super::streams::StreamBuffer;
use super::{Op, Pass, Step};
use crate::builtin::Builtins;
use crate::gpu::Gpu;
use crate::{Aspect, MAX_COLOR_ATTACHMENTS, Vec4};

/// A command encoder, and the buffers of the batch that it encodes.
pub(super) struct Encoder<'a> {
    pub gpu: &'a Gpu,
    pub builtins: &'a Builtins,
    pub commands: wgpu::CommandEncoder,
    pub streams: &'a mut StreamBuffer,
    pub texels: Option<wgpu::Buffer>,
    pub counts: Option<QueryBuffers>,
}

impl Encoder<'_> {
    pub fn step(&mut self, step: &Step) {
        match *step {
            Step::Pass(ref pass) => self.pass(pass),
            Step::Upload { ref image, aspect, rect, offset, pitch } => {
                let Some(texels) = &self.texels else { return };
                let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(pitch), rows_per_image: None };
                let from = wgpu::TexelCopyBufferInfo { buffer: texels, layout };
                let to = image.copy_info(rect, aspect.into());
                self.commands.copy_buffer_to_texture(from, to, image.copy_extent(rect));
            }
            Step::Download(ref download) => download.encode(&mut self.commands, || ()),
            Step::Copy { ref source, from, ref destination, to } => {
                let all = wgpu::TextureAspect::All;
                let extent = source.copy_extent(from);
                self.commands.copy_texture_to_texture(
                    source.copy_info(from, all),
                    destination.copy_info(to, all),
                    extent,
                );
            }
            Step::Count { ref counter, ref slots } => {
                let Some(counts) = &self.counts else { return };
                counts.add_up(&mut self.commands, self.builtins, counter, slots);
            }
        }
    }

    pub fn finish(mut self) -> wgpu::CommandBuffer {
        if let Some(counts) = self.counts {
            counts.deliver(&mut self.commands);
        }
        self.commands.finish()
    }

    fn pass(&mut self, recorded: &Pass) {
        let query_set = self.counts.as_ref().map(|counts| &counts.query_set);
        let mut pass = begin(&mut self.commands, recorded, query_set);
        let mut draws = 0;
        let mut in_force = None;
        for op in &recorded.ops {
            draws += u64::from(matches!(op, Op::Draw(_) | Op::Fill(_)));
            match *op {
                Op::Pipeline(ref pipeline) => pass.set_pipeline(in_force.insert(&**pipeline)),
                Op::Constants { records, shared, shared_len } => {
                    let (group, offsets) = self.streams.constants(self.gpu, records, shared, shared_len);
                    pass.set_bind_group(0, group, &offsets);
                }
                Op::Textures(ref group) => pass.set_bind_group(Interface::TEXTURE_GROUP, &**group, &[]),
                Op::Source { ref image, aspect, decode_srgb, filter } => {
                    let view = image.view(aspect, decode_srgb);
                    let group = in_force.map(|pipeline| self.builtins.source(pipeline, &view, filter));
                    pass.set_bind_group(0, group.as_ref(), &[]);
                }
                Op::Vertices(ref mesh) => {
                    pass.set_vertex_buffer(
                        0,
                        mesh.as_ref().map_or(self.streams.vertices(), |mesh| mesh.buffer().slice(..)),
                    );
                }
                Op::Parameters { slot, offset } => pass.set_vertex_buffer(slot, self.streams.parameters(offset)),
                Op::Indices(ref mesh) => {
                    let indices = mesh.as_ref().map_or(self.streams.indices(), |mesh| mesh.buffer().slice(..));
                    pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
                }
                Op::Viewport(rect, [near, far]) => {
                    pass.set_viewport(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32, near, far);
                }
                Op::Scissor(rect) => pass.set_scissor_rect(rect.x as u32, rect.y as u32, rect.width, rect.height),
                Op::StencilReference(reference) => pass.set_stencil_reference(reference.into()),
                Op::BlendColor(value) => pass.set_blend_constant(color(value)),
                Op::Order(_) => {}
                Op::Draw(ref indices) => pass.draw_indexed(indices.clone(), 0, 0..1),
                Op::Fill(instance) => pass.draw(0..3, instance..instance + 1),
                Op::BeginQuery(slot) => pass.begin_occlusion_query(slot),
                Op::EndQuery => pass.end_occlusion_query(),
            }
        }
        let mut counters = self.gpu.counters.lock();
        counters.draws += draws;
        counters.passes += 1;
    }
}

fn begin<'a>(
    commands: &'a mut wgpu::CommandEncoder,
    Pass { target, loads, encode_srgb, .. }: &Pass,
    occlusion_query_set: Option<&wgpu::QuerySet>,
) -> wgpu::RenderPass<'a> {
    let color_views = target.colors.each_ref().map(|it| it.as_ref().map(|it| it.image.view(None, *encode_srgb)));
    let color_attachment = |slot: usize| {
        Some(wgpu::RenderPassColorAttachment {
            view: color_views[slot].as_ref()?,
            depth_slice: target.colors[slot].as_ref()?.image.slice(),
            resolve_target: None,
            ops: operations(loads.colors[slot].map(color)),
        })
    };
    let count = target.colors.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let colors: ArrayVec<_, MAX_COLOR_ATTACHMENTS> = (0..count).map(color_attachment).collect();
    let depth_stencil = target.depth_stencil.as_ref().map(|image| (image.view(None, false), image.format()));
    commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colors,
        depth_stencil_attachment: depth_stencil.as_ref().map(|(view, format)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: format.has(Aspect::Depth).then(|| operations(loads.depth)),
            stencil_ops: format.has(Aspect::Stencil).then(|| operations(loads.stencil.map(u32::from))),
        }),
        occlusion_query_set,
        ..Default::default()
    })
}

fn operations<V>(clear: Option<V>) -> wgpu::Operations<V> {
    wgpu::Operations { load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear), store: wgpu::StoreOp::Store }
}

fn color(value: Vec4) -> wgpu::Color {
    let [r, g, b, a] = value.map(f64::from);
    wgpu::Color { r, g, b, a }
}

//! Steps become wgpu commands.

use std::ops::Range;

use afterglow_shader::Interface;
use arrayvec::ArrayVec;

use super::queries::QueryBuffers;
use super::scene_cuts::SceneCutter;
use super::streams::StreamBuffer;
use super::{Op, Pass, Step};
use crate::builtin::Builtins;
use crate::gpu::Gpu;
use crate::resource::SAMPLER_GROUP;
use crate::{Aspect, ColorAttachment, Info, MAX_COLOR_ATTACHMENTS, Vec4};

const INDEX_FORMAT: wgpu::IndexFormat = wgpu::IndexFormat::Uint32;

/// The most vertices in one draw on a software adapter, which holds a whole number of any primitive.
const LONGEST_SOFTWARE_DRAW: u32 = 6 << 13;

/// A command encoder, and the buffers of the batch that it encodes.
pub(super) struct Encoder<'a> {
    pub gpu: &'a Gpu,
    pub builtins: &'a Builtins,
    pub commands: wgpu::CommandEncoder,
    pub streams: &'a mut StreamBuffer,
    /// The staging buffer that starts with the texel stream. `None` if the batch has not been staged.
    pub texels: Option<wgpu::Buffer>,
    /// `None` if the batch has no queries.
    pub queries: Option<QueryBuffers>,
    /// What a [`SceneCutter`] writes.
    pub timestamps: Option<&'a wgpu::QuerySet>,
}

impl Encoder<'_> {
    pub fn step(&mut self, step: &Step) {
        match step {
            Step::Pass(pass) => self.pass(pass),
            Step::Upload(upload) => {
                let Some(texels) = &self.texels else { return };
                upload.encode(&mut self.commands, texels);
            }
            Step::Download(download, mapped) => download.encode(&mut self.commands, mapped.clone()),
            Step::UpdateMesh { staged, mesh, offset } => {
                self.commands.copy_buffer_to_buffer(staged, 0, mesh.buffer(), *offset, staged.size());
            }
            Step::Copy { source, from, destination, to } => {
                let extent = source.copy_extent(*from);
                let source_texture = source.texture.raw();
                let destination_texture = destination.texture.raw();
                let from = source.copy_info(&source_texture, *from, wgpu::TextureAspect::All);
                let to = destination.copy_info(&destination_texture, *to, wgpu::TextureAspect::All);
                self.commands.copy_texture_to_texture(from, to, extent);
            }
            Step::Count(count) => {
                let Some(queries) = &self.queries else { return };
                queries.add_up(&mut self.commands, self.builtins, self.streams, count);
            }
        }
    }

    /// Ends the batch's own commands. More may follow in the same submission.
    pub fn finish(mut self) -> wgpu::CommandEncoder {
        if let Some(queries) = self.queries {
            queries.deliver(&mut self.commands);
        }
        self.commands
    }

    fn pass(&mut self, recorded: &Pass) {
        let query_set = self.queries.as_ref().map(|queries| &queries.query_set);
        let mut pass = begin_pass(&mut self.commands, recorded, query_set);
        let mut cutter = SceneCutter::new(self.timestamps);
        let mut draws = 0;
        let mut current_pipeline = None;
        for op in &recorded.ops {
            match *op {
                Op::Pipeline(ref pipeline) => {
                    pass.set_pipeline(pipeline);
                    current_pipeline = Some(&**pipeline);
                }
                Op::Constants { records, shared, shared_len } => {
                    let offsets = self.streams.constant_offsets(self.gpu, records, shared);
                    pass.set_bind_group(0, self.streams.constant_group(self.gpu, shared_len), &offsets);
                }
                Op::Textures(ref group) => pass.set_bind_group(Interface::TEXTURE_GROUP, &**group, &[]),
                Op::Samplers(ref group) => pass.set_bind_group(SAMPLER_GROUP, &**group, &[]),
                Op::Source { ref image, aspect, decode_srgb, filter } => {
                    let Some(pipeline) = current_pipeline else { continue };
                    let groups = self.builtins.source(pipeline, &image.source_view(aspect, decode_srgb), filter);
                    groups.iter().zip(0..).for_each(|(group, index)| pass.set_bind_group(index, group, &[]));
                }
                Op::Tables(ref image) => {
                    let Some(pipeline) = current_pipeline else { continue };
                    pass.set_bind_group(1, &self.builtins.tables(pipeline, &image.source_view(None, false)), &[]);
                }
                Op::Vertices { slot, ref mesh, skipped_bytes } => {
                    let vertices = mesh.as_ref().map_or_else(|| self.streams.vertices(), |it| it.buffer().slice(..));
                    pass.set_vertex_buffer(slot, vertices.slice(u64::from(skipped_bytes)..));
                }
                Op::PulledVertices => {
                    pass.set_bind_group(Interface::VERTEX_GROUP, &self.streams.vertex_group(self.gpu), &[]);
                }
                Op::Parameters { slot, offset } => pass.set_vertex_buffer(slot, self.streams.parameters(offset)),
                Op::Indices(Some(ref mesh)) => pass.set_index_buffer(mesh.buffer().slice(..), INDEX_FORMAT),
                Op::Indices(None) => pass.set_index_buffer(self.streams.indices(), INDEX_FORMAT),
                Op::Viewport { rect, depth_range: [near, far] } => {
                    pass.set_viewport(rect.x as f32, rect.y as f32, rect.width as f32, rect.height as f32, near, far);
                }
                Op::Scissor(rect) => pass.set_scissor_rect(rect.x as u32, rect.y as u32, rect.width, rect.height),
                Op::StencilReference(reference) => pass.set_stencil_reference(reference.into()),
                Op::BlendColor(value) => pass.set_blend_constant(color(value)),
                // Only the reordering of draws reads it, and that is over.
                Op::Order(_) => {}
                Op::Draw(ref indices) => {
                    for run in runs(self.gpu, indices) {
                        cutter.before_draw(&mut pass, run.len());
                        pass.draw_indexed(run, 0, 0..1);
                    }
                    draws += 1;
                }
                Op::DrawFrom { ref indices, base_vertex, instances } => {
                    for run in runs(self.gpu, indices) {
                        cutter.before_draw(&mut pass, run.len().saturating_mul(instances as usize));
                        pass.draw_indexed(run, base_vertex, 0..instances);
                    }
                    draws += 1;
                }
                Op::DrawConsecutive { ref vertices, instances } => {
                    for run in runs(self.gpu, vertices) {
                        cutter.before_draw(&mut pass, run.len().saturating_mul(instances as usize));
                        pass.draw(run, 0..instances);
                    }
                    draws += 1;
                }
                Op::Fill { instance } => {
                    pass.draw(0..3, instance..instance + 1);
                    draws += 1;
                }
                Op::BeginQuery(segment) => pass.begin_occlusion_query(segment),
                Op::EndQuery => pass.end_occlusion_query(),
            }
        }
        let mut counters = self.gpu.counters.lock();
        counters.draws += draws;
        counters.passes += 1;
    }
}

fn begin_pass<'a>(
    commands: &'a mut wgpu::CommandEncoder,
    Pass { target, loads, resolved, .. }: &Pass,
    occlusion_query_set: Option<&wgpu::QuerySet>,
) -> wgpu::RenderPass<'a> {
    let color_view = |color: &ColorAttachment| color.image.view(None, color.converts_srgb());
    let color_views = target.colors.each_ref().map(|color| color.as_ref().map(color_view));
    let is_linear = target.colors[0].as_ref().is_some_and(ColorAttachment::converts_srgb);
    let resolved_view = resolved.as_ref().map(|image| image.view(None, is_linear));
    let color_attachment = |location: usize| {
        Some(wgpu::RenderPassColorAttachment {
            view: color_views[location].as_ref()?,
            depth_slice: target.colors[location].as_ref()?.image.slice(),
            resolve_target: resolved_view.as_ref().filter(|_| location == 0),
            ops: operations(loads.colors[location].map(color)),
        })
    };
    // Empty locations at the end are left off, since a device may have fewer than a target has room for.
    let color_count = target.colors.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let color_attachments: ArrayVec<_, MAX_COLOR_ATTACHMENTS> = (0..color_count).map(color_attachment).collect();

    let depth_stencil_view = target.depth_stencil.as_ref().map(|image| image.view(None, false));
    let has = |aspect| target.depth_stencil.as_ref().is_some_and(|image| image.format().has(aspect));
    let depth_stencil_attachment = depth_stencil_view.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: has(Aspect::Depth).then(|| operations(loads.depth)),
        stencil_ops: has(Aspect::Stencil).then(|| operations(loads.stencil.map(u32::from))),
    });

    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: &color_attachments,
        depth_stencil_attachment,
        occlusion_query_set,
        ..Default::default()
    };
    #[cfg(target_family = "wasm")]
    return crate::gpu::occlusion_set::begin_render_pass(commands, &descriptor);
    #[cfg(not(target_family = "wasm"))]
    commands.begin_render_pass(&descriptor)
}

fn operations<V>(clear: Option<V>) -> wgpu::Operations<V> {
    wgpu::Operations { load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear), store: wgpu::StoreOp::Store }
}

fn color(value: Vec4) -> wgpu::Color {
    let [r, g, b, a] = value.map(f64::from);
    wgpu::Color { r, g, b, a }
}

/// The parts in which `vertices` are drawn. lavapipe faults in far more memory for one long draw than for several
/// shorter ones.
fn runs(gpu: &Gpu, vertices: &Range<u32>) -> impl Iterator<Item = Range<u32>> + use<> {
    let is_split = vertices.len() > LONGEST_SOFTWARE_DRAW as usize && Info::of(gpu).is_software;
    let longest = if is_split { LONGEST_SOFTWARE_DRAW } else { u32::MAX };
    let end = vertices.end;
    vertices.clone().step_by(longest as usize).map(move |first| first..end.min(first.saturating_add(longest)))
}

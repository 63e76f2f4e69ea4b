//! Showing a picture through the caller's own fragment shader, which leaves the program's image as it is.

use std::num::NonZeroUsize;

use lru::LruCache;

use crate::builtin::{self, Builtins};
use crate::gpu::Gpu;
use crate::{Filter, Float, Image, Rect};

const MOST_PIPELINES: NonZeroUsize = NonZeroUsize::new(32).unwrap();

/// How to draw a picture into its window, in place of a plain copy.
#[derive(Clone, Debug)]
pub struct PostProcess {
    /// What computes each of the window's pixels.
    pub shader: PostProcessShader,
    /// The part of the window that the picture fills, counted from the top left corner. The rest is black.
    pub area: Rect,
    /// Further images for the shader to read.
    pub images: [Option<Image>; 2],
    /// Its uniforms.
    pub constants: [f32; 8],
}

/// A fragment stage in WGSL. Each different one costs a pipeline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PostProcessShader {
    /// Group 0 has the picture and the two further images as `texture_2d<f32>`, and then the constants. Group 1 has a
    /// linear sampler. Its input `@location(0) @interpolate(linear)` is the pixel's place in the picture, a `vec2f` from 0
    /// to 1.
    pub source: &'static str,
    /// The name of the stage's function.
    pub entry_point: &'static str,
    /// The name and the value of each `override`.
    pub overrides: Vec<(&'static str, Float)>,
}

#[derive(PartialEq, Eq, Hash)]
struct PipelineKey {
    shader: PostProcessShader,
    frame_format: wgpu::TextureFormat,
}

pub(super) struct PostProcessor {
    pipelines: LruCache<PipelineKey, wgpu::RenderPipeline>,
    constants: Option<wgpu::Buffer>,
}

impl PostProcessor {
    pub fn new() -> Self {
        Self { pipelines: LruCache::sparse(MOST_PIPELINES), constants: None }
    }

    /// Draws `picture` into a window's `frame`.
    pub fn show(
        &mut self,
        gpu: &Gpu,
        builtins: &Builtins,
        commands: &mut wgpu::CommandEncoder,
        picture: &Image,
        post_process: &PostProcess,
        frame: &wgpu::Texture,
    ) {
        let key = PipelineKey { shader: post_process.shader.clone(), frame_format: frame.format() };
        let pipeline = self.pipelines.get_or_insert_with_key(key, |key| create_pipeline(builtins, key));

        let constants = self.constants.get_or_insert_with(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size_of_val(&post_process.constants) as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        gpu.queue.write_buffer(constants, 0, bytemuck::bytes_of(&post_process.constants));

        // The shader has an image's binding even when it does not read it, so something has to be bound there.
        let [first, second] = post_process.images.each_ref().map(|image| image.as_ref().unwrap_or(picture));
        let views = [picture, first, second].map(|image| image.view(None, false));
        let [picture, first, second] = views.each_ref().map(wgpu::BindingResource::TextureView);
        let resources = [picture, first, second, constants.as_entire_binding()];
        let groups = [
            builtins.bind(&pipeline.get_bind_group_layout(0), resources),
            builtins.sampler_group(pipeline, Filter::Linear),
        ];
        builtin::cover(commands, frame, post_process.area, pipeline, &groups);
    }
}

fn create_pipeline(builtins: &Builtins, PipelineKey { shader, frame_format }: &PipelineKey) -> wgpu::RenderPipeline {
    let module = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(shader.source.into()) };
    let overrides: Vec<_> = shader.overrides.iter().map(|&(name, value)| (name, value.get().into())).collect();
    builtins.covering_pipeline(module, shader.entry_point, &overrides, *frame_format)
}

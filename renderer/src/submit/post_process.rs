//! Showing a picture through the caller's own fragment shader, which leaves the program's image as it is.

use std::num::NonZeroUsize;

use lru::LruCache;

use crate::builtin::{self, Builtins};
use crate::gpu::Gpu;
use crate::{Float, Image};

const MOST_PIPELINES: NonZeroUsize = NonZeroUsize::new(32).unwrap();

/// How to draw a picture into its window, in place of a plain copy.
#[derive(Clone, Debug)]
pub struct PostProcess {
    /// What computes each of the window's pixels.
    pub shader: PostProcessShader,
    /// A second image for the shader to read.
    pub overlay: Option<Image>,
}

/// A fragment stage in WGSL. Each different one costs a pipeline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PostProcessShader {
    /// It reads the picture at binding 0 of group 0 and the overlay at binding 1, both as `texture_2d<f32>`. Its input
    /// `@location(0) @interpolate(linear)` is the pixel's place in the picture, a `vec2f` from 0 to 1.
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
}

impl PostProcessor {
    pub fn new() -> Self {
        Self { pipelines: LruCache::sparse(MOST_PIPELINES) }
    }

    /// Draws `picture` over the whole of a window's `frame`.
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

        // The shader has the overlay's binding even when it does not read it, so something has to be bound there.
        let overlay = post_process.overlay.as_ref().unwrap_or(picture);
        let views = [picture, overlay].map(|image| image.view(None, false));
        let entry = |binding| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::TextureView(&views[binding as usize]),
        };
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[entry(0), entry(1)],
        });
        builtin::cover(commands, frame, pipeline, &[group]);
    }
}

fn create_pipeline(builtins: &Builtins, PipelineKey { shader, frame_format }: &PipelineKey) -> wgpu::RenderPipeline {
    let module = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(shader.source.into()) };
    let overrides: Vec<_> = shader.overrides.iter().map(|&(name, value)| (name, value.get().into())).collect();
    builtins.covering_pipeline(module, shader.entry_point, &overrides, *frame_format)
}

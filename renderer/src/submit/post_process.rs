//! Changes to a picture on its way to the window, which leave the program's own image as it is.

use std::num::NonZeroUsize;
use std::sync::mpsc::Sender;

use lru::LruCache;

use crate::gpu::Gpu;
use crate::{Counters, Float, Image};

/// What to do to a picture as it is presented.
#[derive(Clone, Debug)]
pub struct PostProcess {
    /// Each pixel is the mean of a square of this many texels a side.
    pub scale: u32,
    /// Colours are raised to this power.
    pub exponent: f32,
    /// Then they are multiplied by this.
    pub brightness: f32,
    /// What goes over the window's top left corner.
    pub overlay: Option<Overlay>,
}

/// An image to blend over a picture by its alpha.
#[derive(Clone, Debug)]
pub struct Overlay {
    /// Its top row is first.
    pub image: Image,
    /// The window's pixels along each side of one of its own.
    pub zoom: u32,
    /// Is sent the device's totals as they stand at the end of this frame.
    pub counters: Sender<Counters>,
}

/// The window's format, and the values of the shader's overrides.
type Key = (wgpu::TextureFormat, [Float; 4]);

const MOST_PIPELINES: NonZeroUsize = NonZeroUsize::new(32).unwrap();

pub(super) struct PostProcessor(LruCache<Key, wgpu::RenderPipeline>);

impl PostProcessor {
    pub fn new() -> Self {
        Self(LruCache::sparse(MOST_PIPELINES))
    }

    /// Draws `image` over the whole of a window's `frame`.
    pub fn show(
        &mut self,
        gpu: &Gpu,
        commands: &mut wgpu::CommandEncoder,
        image: &Image,
        post_process: &PostProcess,
        frame: &wgpu::Texture,
    ) {
        // The shader has the binding even where it does not read it.
        let (overlay, zoom) =
            post_process.overlay.as_ref().map_or((image, 0), |overlay| (&overlay.image, overlay.zoom));
        let overrides = [post_process.scale as f32, post_process.exponent, post_process.brightness, zoom as f32];
        let key = (frame.format(), overrides.map(Float::new));
        let pipeline = self.0.get_or_insert(key, || create_pipeline(&gpu.device, key));
        let views = [image, overlay].map(|image| image.view(None, false));
        let entry = |binding| wgpu::BindGroupEntry {
            binding,
            resource: wgpu::BindingResource::TextureView(&views[binding as usize]),
        };
        let layout = &pipeline.get_bind_group_layout(0);
        let entries = &[0, 1].map(entry);
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        crate::builtin::cover(commands, frame, pipeline, &group);
    }
}

fn create_pipeline(device: &wgpu::Device, (format, overrides): Key) -> wgpu::RenderPipeline {
    let [scale, exponent, brightness, zoom] = overrides.map(|value| value.get().into());
    let constants = [("scale", scale), ("exponent", exponent), ("brightness", brightness), ("zoom", zoom)];
    crate::builtin::covering_pipeline(
        device,
        wgpu::include_wgsl!("post_process.wgsl"),
        "post_process",
        &constants,
        format,
    )
}

//! The renderer's own shaders and their pipelines, each made at first use.

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;
use lru::LruCache;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::gpu::{Gpu, Handle, catching};
use crate::resource::TargetLayout;
use crate::{
    Channel, ColorMask, Compare, Filter, Image, MAX_COLOR_ATTACHMENTS, PipelineState, Rect, Sampler, StencilFace,
};

/// The invocations in a workgroup of `count.wgsl`.
pub(crate) const COUNT_WORKGROUP: u32 = 64;
/// The rows of an area that one such workgroup adds up.
const COUNTED_ROWS: u32 = 32;

/// The most pipelines for clears and blits that are kept.
const MOST_FILLS: NonZeroUsize = NonZeroUsize::new(512).unwrap();
const MOST_SAMPLER_GROUPS: NonZeroUsize = NonZeroUsize::new(32).unwrap();

/// A fragment stage of `fill.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fill {
    Clear,
    ColorNearest,
    ColorFiltered,
    ColorWeighed,
    ColorVolume,
    VolumeWeighed,
    VolumeNearest,
    ColorResolved,
    ColorSample,
    ColorOfOneSample,
    DepthNearest,
    DepthFiltered,
    DepthSample,
    StencilNearest,
    StencilSample,
    StencilOfRed,
    RedOfStencil,
    RedOfStencilSample,
    CurvesUnclamped,
    CurvesClamped,
    CurvesMapped,
}

impl Fill {
    fn entry_point(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::ColorNearest => "color_nearest",
            Self::ColorFiltered => "color_filtered",
            Self::ColorWeighed => "color_weighed",
            Self::ColorVolume => "color_volume",
            Self::VolumeWeighed => "volume_weighed",
            Self::VolumeNearest => "volume_nearest",
            Self::ColorResolved => "color_resolved",
            Self::ColorSample => "color_sample",
            Self::ColorOfOneSample => "color_of_one_sample",
            Self::DepthNearest => "depth_nearest",
            Self::DepthFiltered => "depth_filtered",
            Self::DepthSample => "depth_sample",
            Self::StencilNearest => "stencil_nearest",
            Self::StencilSample => "stencil_sample",
            Self::StencilOfRed => "stencil_of_red",
            Self::RedOfStencil => "red_of_stencil",
            Self::RedOfStencilSample => "red_of_stencil_sample",
            Self::CurvesUnclamped => "curves_unclamped",
            Self::CurvesClamped => "curves_clamped",
            Self::CurvesMapped => "curves_mapped",
        }
    }

    pub fn has_sampler(self) -> bool {
        matches!(self, Self::ColorFiltered | Self::ColorVolume)
    }
}

/// A pipeline of `fill.wgsl`: what it computes, and what it may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FillKey {
    pub fill: Fill,
    pub layout: TargetLayout,
    pub swizzle: [Channel; 4],
    pub color_masks: [ColorMask; MAX_COLOR_ATTACHMENTS],
    pub depth_compare: Compare,
    pub depth_write: bool,
    /// The stencil bits that become the reference's.
    pub stencil_mask: u8,
}

impl FillKey {
    /// A pipeline that changes nothing yet.
    pub fn new(fill: Fill, layout: TargetLayout) -> Self {
        Self {
            fill,
            layout,
            swizzle: Channel::IDENTITY,
            color_masks: [ColorMask::empty(); MAX_COLOR_ATTACHMENTS],
            depth_compare: Compare::Always,
            depth_write: false,
            stencil_mask: 0,
        }
    }

    /// The same, for a pass with other attachments.
    pub fn with_layout(self, layout: TargetLayout) -> Self {
        Self { layout, ..self }
    }
}

pub(crate) struct Builtins {
    gpu: Arc<Gpu>,
    fill_module: OnceLock<wgpu::ShaderModule>,
    cover_module: OnceLock<wgpu::ShaderModule>,
    fills: Mutex<LruCache<FillKey, Option<Handle<wgpu::RenderPipeline>>>>,
    shows: Mutex<FxHashMap<wgpu::TextureFormat, wgpu::RenderPipeline>>,
    /// By the format of the program's texture.
    receives: Mutex<FxHashMap<wgpu::TextureFormat, wgpu::RenderPipeline>>,
    /// For plain and for multisampled counters.
    counts: [OnceLock<wgpu::ComputePipeline>; 2],
    nearest: wgpu::Sampler,
    linear: wgpu::Sampler,
    /// These are kept, since on DX12 each takes 64 KiB. A derived layout fits only the pipeline that it came from.
    sampler_groups: Mutex<LruCache<(wgpu::RenderPipeline, Filter), wgpu::BindGroup>>,
}

impl Builtins {
    pub fn new(gpu: Arc<Gpu>) -> Self {
        let sampler = |filter| Sampler { mag: filter, min: filter, ..Sampler::NEAREST }.create(&gpu.device, false);
        Self {
            fill_module: OnceLock::new(),
            cover_module: OnceLock::new(),
            fills: Mutex::new(LruCache::sparse(MOST_FILLS)),
            shows: Mutex::default(),
            receives: Mutex::default(),
            counts: Default::default(),
            nearest: sampler(Filter::Nearest),
            linear: sampler(Filter::Linear),
            sampler_groups: Mutex::new(LruCache::sparse(MOST_SAMPLER_GROUPS)),
            gpu,
        }
    }

    /// `None` if the process has ended or forked.
    pub fn fill(&self, key: &FillKey) -> Option<Handle<wgpu::RenderPipeline>> {
        let make = || self.gpu.make(|| Ok(self.create_fill(key))).ok();
        // The refusal in the cache may have been another thread's.
        self.fills.lock().get_or_insert(*key, make).clone().or_else(make)
    }

    /// The bind groups through which a pipeline reads `view`: one for that, and one for its sampler if it has one.
    pub fn source(
        &self,
        pipeline: &wgpu::RenderPipeline,
        view: &wgpu::TextureView,
        filter: Option<Filter>,
    ) -> ArrayVec<wgpu::BindGroup, 2> {
        self.quietly_if_lost(|| {
            let texture = self.bind(&pipeline.get_bind_group_layout(0), [wgpu::BindingResource::TextureView(view)]);
            let sampler = filter.map(|filter| self.sampler_group(pipeline, filter));
            [texture].into_iter().chain(sampler).collect()
        })
    }

    /// The bind group 1 of a pipeline of [`Fill::CurvesMapped`].
    pub fn tables(&self, pipeline: &wgpu::RenderPipeline, view: &wgpu::TextureView) -> wgpu::BindGroup {
        let resources = [wgpu::BindingResource::TextureView(view)];
        self.quietly_if_lost(|| self.bind(&pipeline.get_bind_group_layout(1), resources))
    }

    /// A pipeline that was made on a lost device has no layout, which is not for the program's handler to hear.
    fn quietly_if_lost<T>(&self, bind: impl FnOnce() -> T) -> T {
        if self.gpu.is_lost() { catching(&self.gpu.device, bind).0 } else { bind() }
    }

    /// The bind group 1 of `pipeline`, which has only a sampler.
    pub fn sampler_group(&self, pipeline: &wgpu::RenderPipeline, filter: Filter) -> wgpu::BindGroup {
        let sampler = if filter == Filter::Linear { &self.linear } else { &self.nearest };
        let create = || self.bind(&pipeline.get_bind_group_layout(1), [wgpu::BindingResource::Sampler(sampler)]);
        self.sampler_groups.lock().get_or_insert((pipeline.clone(), filter), create).clone()
    }

    /// Draws `image` over the whole of a window's `frame`, or of level 0 and layer 0 of a program's texture.
    pub fn show(&self, commands: &mut wgpu::CommandEncoder, image: &Image, frame: &wgpu::Texture) {
        let format = frame.format();
        let pipeline = self.shows.lock().entry(format).or_insert_with(|| self.create_show(format)).clone();
        let filter = if image.size() == [frame.width(), frame.height()] { Filter::Nearest } else { Filter::Linear };
        let whole = Rect::sized([frame.width(), frame.height()]);
        cover(commands, frame, whole, &pipeline, &self.source(&pipeline, &image.view(None, false), Some(filter)));
    }

    /// Draws level 0 and layer 0 of a program's `texture` over `image`, which has the same size.
    pub fn receive(&self, commands: &mut wgpu::CommandEncoder, texture: &wgpu::Texture, image: &Image) {
        let frame = image.texture.raw();
        let fragment = if texture.format().has_srgb_suffix() { "receive_from_srgb" } else { "receive" };
        let create = || self.covering_pipeline(wgpu::include_wgsl!("receive.wgsl"), fragment, &[], frame.format());
        let pipeline = self.receives.lock().entry(texture.format()).or_insert_with(create).clone();
        cover(commands, &frame, image.rect(), &pipeline, &self.source(&pipeline, &first_image(texture), None));
    }

    /// A pipeline of `cover.wgsl` and the stage `fragment` of `shader`, whose overrides are `constants`.
    pub fn covering_pipeline(
        &self,
        shader: wgpu::ShaderModuleDescriptor<'_>,
        fragment: &str,
        constants: &[(&str, f64)],
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        let cover = self.cover_module.get_or_init(|| device.create_shader_module(wgpu::include_wgsl!("cover.wgsl")));
        let module = &device.create_shader_module(shader);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module: cover,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Adds up the areas of `counter` that `tallies` lists, which `count.wgsl` lays out. `areas` are the same ones.
    pub fn add_up(
        &self,
        commands: &mut wgpu::CommandEncoder,
        counter: &Image,
        areas: impl ExactSizeIterator<Item = Rect>,
        tallies: &wgpu::Buffer,
    ) {
        let multisampled = counter.samples() > 1;
        let pipeline = self.counts[usize::from(multisampled)].get_or_init(|| {
            self.gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self.gpu.device.create_shader_module(wgpu::include_wgsl!("count.wgsl")),
                entry_point: Some(if multisampled { "add_samples" } else { "add_pixels" }),
                compilation_options: Default::default(),
                cache: None,
            })
        });
        let view = counter.view(None, false);
        let resources = [wgpu::BindingResource::TextureView(&view), tallies.as_entire_binding()];
        let group = self.bind(&pipeline.get_bind_group_layout(0), resources);
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        let area_count = areas.len() as u32;
        let most_rows = areas.map(|area| area.height).max().unwrap_or(0);
        pass.dispatch_workgroups(most_rows.div_ceil(COUNTED_ROWS), area_count, 1);
    }

    pub fn bind<const COUNT: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; COUNT],
    ) -> wgpu::BindGroup {
        let entries = resources.into_iter().zip(0..);
        let entries = Vec::from_iter(entries.map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource }));
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    fn create_fill(&self, key: &FillKey) -> wgpu::RenderPipeline {
        let device = &self.gpu.device;
        let module = self.fill_module.get_or_init(|| device.create_shader_module(wgpu::include_wgsl!("fill.wgsl")));
        let state = PipelineState {
            depth_compare: key.depth_compare,
            depth_write: key.depth_write,
            stencil: [StencilFace::replace(key.stencil_mask); 2],
            ..PipelineState::default()
        };
        let targets = key.layout.color_targets(|slot| (None, key.color_masks[slot]));
        let [red, green, blue, alpha] = key.swizzle.map(|channel| f64::from(channel as u8));
        let constants = [("red", red), ("green", green), ("blue", blue), ("alpha", alpha)];
        let has_few = (self.gpu.limits.max_color_attachments as usize) < MAX_COLOR_ATTACHMENTS;
        let entry_point = if key.fill == Fill::Clear && has_few { "clear_four" } else { key.fill.entry_point() };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry_point),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: 0,
                    step_mode: wgpu::VertexStepMode::Vertex,
                    attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
                })],
            },
            primitive: Default::default(),
            depth_stencil: key.layout.depth_stencil(&state.canonical(&key.layout), self.gpu.depths),
            multisample: key.layout.multisample(false),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    fn create_show(&self, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let fragment = if format.has_srgb_suffix() { "show_in_srgb" } else { "show" };
        self.covering_pipeline(wgpu::include_wgsl!("show.wgsl"), fragment, &[], format)
    }
}

/// Draws over `area` of level 0 and layer 0 of `frame`, with a [`Builtins::covering_pipeline`]. The rest becomes black.
pub(crate) fn cover(
    commands: &mut wgpu::CommandEncoder,
    frame: &wgpu::Texture,
    area: Rect,
    pipeline: &wgpu::RenderPipeline,
    groups: &[wgpu::BindGroup],
) {
    let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &first_image(frame),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
    // A swapchain may have another size than was asked for, while its window is being resized.
    let area = area.intersection(Rect::sized([frame.width(), frame.height()]));
    pass.set_viewport(area.x as f32, area.y as f32, area.width as f32, area.height as f32, 0.0, 1.0);
    pass.set_pipeline(pipeline);
    groups.iter().zip(0..).for_each(|(group, index)| pass.set_bind_group(index, group, &[]));
    pass.draw(0..3, 0..1);
}

/// A view of level 0 and layer 0.
fn first_image(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::D2),
        mip_level_count: Some(1),
        array_layer_count: Some(1),
        ..Default::default()
    })
}

//! Old drawing code inside a wgpu program: `glBegin` draws into a texture of the program's own device, and a WGSL shader
//! puts that on an old monitor.

#![forbid(unsafe_code)]

use std::f32::consts::TAU;
use std::sync::Arc;

use afterglow::runner::{Frame, Redraw, Result, Runner};
use afterglow::wgpu::{self, TextureFormat, TextureUsages};
use afterglow::{Capability, ClearMask, Config, Context, Primitive};
use fastnoise_lite::FastNoiseLite;
use glam::{FloatExt, Vec2, vec3};
use pollster::block_on;

const PICTURE: [u32; 2] = [640, 480];

/// The old code, which knows nothing of wgpu.
fn valley(gl: &Context, seconds: f32) {
    gl.clear(ClearMask::DEPTH);
    gl.load_perspective(58.0, 0.5, 200.0);
    gl.begin(Primitive::QuadStrip);
    for (y, color) in
        [(-60.0, [0.1, 0.0, 0.2]), (0.0, [0.85, 0.2, 0.5]), (27.0, [0.22, 0.05, 0.38]), (56.0, [0.04, 0.02, 0.16])]
    {
        gl.color(color);
        gl.vertex([-80.0, y, -100.0]);
        gl.vertex([80.0, y, -100.0]);
    }
    gl.end();
    gl.begin(Primitive::Polygon);
    for rim in (0..64u8).map(|n| Vec2::from_angle(TAU * f32::from(n) / 64.0)) {
        gl.color([1.0, 0.6 + 0.35 * rim.y, 0.3 - 0.1 * rim.y]);
        gl.vertex([15.0 * rim.x, 8.0 + 15.0 * rim.y, -60.0]);
    }
    gl.end();

    let noise = FastNoiseLite::new();
    let travelled = 3.0 * seconds;
    let point = |x: i32, row: i32| {
        let rough = 0.5 + 0.4 * noise.get_noise_2d(20.0 * x as f32, 20.0 * (row as f32 + travelled.floor()));
        let height = 6.5 * rough * (x.abs() as f32).smoothstep(2.0, 11.0);
        vec3(x as f32, height - 2.0, travelled.fract() - row as f32).to_array()
    };
    gl.enable(Capability::DepthTest);
    gl.enable(Capability::PolygonOffsetFill);
    gl.polygon_offset(2.0, 2.0);
    for (primitive, near) in
        [(Primitive::TriangleFan, vec3(0.04, 0.0, 0.14)), (Primitive::LineLoop, vec3(0.1, 0.9, 1.0))]
    {
        for (x, row) in (-24..24).flat_map(|x| (2..32).map(move |row| (x, row))) {
            let far = if primitive == Primitive::LineLoop { vec3(0.9, 0.15, 0.7) } else { vec3(0.25, 0.02, 0.3) };
            gl.color_v(near.lerp(far, (row as f32).smoothstep(2.0, 22.0)));
            gl.begin(primitive);
            [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().for_each(|(i, j)| gl.vertex(point(x + i, row + j)));
            gl.end();
        }
    }
}

fn texture(device: &wgpu::Device, [width, height]: [u32; 2], usage: TextureUsages) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: TextureFormat::Rgba8UnormSrgb,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

/// The modern program.
struct Monitor {
    device: wgpu::Device,
    queue: wgpu::Queue,
    gl: Context,
    picture: wgpu::Texture,
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

impl Monitor {
    async fn new(adapter: &wgpu::Adapter, format: TextureFormat) -> Result<Self> {
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let gl = Context::for_device(&device, &queue, PICTURE, Config::default())?;
        let picture = texture(&device, PICTURE, TextureUsages::TEXTURE_BINDING);

        let module = &device.create_shader_module(wgpu::include_wgsl!("programs/monitor.wgsl"));
        let (entry_point, options) = (None, wgpu::PipelineCompilationOptions::default);
        let targets = &[Some(format.into())];
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState { module, entry_point, compilation_options: options(), buffers: &[] },
            fragment: Some(wgpu::FragmentState { module, entry_point, compilation_options: options(), targets }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let (view, linear) = (picture.create_view(&Default::default()), wgpu::FilterMode::Linear);
        let sampler = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(&device.create_sampler(&sampler)),
                },
            ],
        });
        Ok(Self { device, queue, gl, picture, pipeline, bindings })
    }

    /// Submits OpenGL's frame, and records the pass that shows it.
    fn draw(&self, target: &wgpu::Texture, seconds: f32) -> Result<wgpu::CommandEncoder> {
        valley(&self.gl, seconds);
        self.gl.get_error()?;
        self.gl.swap_buffers_to(&self.picture)?;

        let mut commands = self.device.create_command_encoder(&Default::default());
        let format = Some(target.format().add_srgb_suffix());
        let view = &target.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() });
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let mut pass = commands
            .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        Ok(commands)
    }
}

async fn in_window(window: Arc<winit::window::Window>) -> Result<Redraw> {
    let instance = wgpu::Instance::default();
    let surface = instance.create_surface(window)?;
    let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
    let adapter = instance.request_adapter(&options).await?;
    let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw to the window")?;
    // A browser's canvas has no sRGB format, but it can be viewed as one.
    let format = config.format.add_srgb_suffix();
    config.view_formats.push(format);
    let monitor = Monitor::new(&adapter, format).await?;
    Ok(Box::new(move |frame| {
        if [config.width, config.height] != frame.size {
            [config.width, config.height] = frame.size;
            surface.configure(&monitor.device, &config);
        }
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        if let Success(target) | Suboptimal(target) = surface.get_current_texture() {
            monitor.queue.submit([monitor.draw(&target.texture, frame.seconds)?.finish()]);
            monitor.queue.present(target);
        }
        Ok(())
    }))
}

fn headless(frame: &Frame) -> Result<Vec<u8>> {
    let size @ [width, height] = frame.size;
    let pitch = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let adapter = block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let monitor = block_on(Monitor::new(&adapter, TextureFormat::Rgba8UnormSrgb))?;
    let target = texture(&monitor.device, size, TextureUsages::COPY_SRC);
    let buffer = &monitor.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (pitch * height).into(),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let mut commands = monitor.draw(&target, frame.seconds)?;
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(pitch), ..Default::default() };
    commands.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        target.size(),
    );
    monitor.queue.submit([commands.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    monitor.device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(buffer
        .get_mapped_range(..)?
        .chunks(pitch as usize)
        .flat_map(|row| &row[..4 * width as usize])
        .copied()
        .collect())
}

pub(crate) fn main() -> Result {
    Runner::new("Inside a wgpu program").run_on_own_surface(in_window, headless)
}

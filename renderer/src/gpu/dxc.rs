//! Choosing between DX12's two shader compilers.
//!
//! FXC is part of Windows. DXC is used if `dxcompiler.dll` is found and works. wgpu would take any DXC that loads, and
//! then hide each adapter that lacks shader model 6, or fail every pipeline if that DXC is too old or cannot sign its
//! output. So the adapter is chosen with FXC, and is exchanged for its twin with DXC only after a trial.

use pollster::block_on;

use super::{Adapter, catching};

/// It samples a texture, since wgpu's HLSL for that asks the most of a compiler.
const TRIAL: &str = "
    @group(0) @binding(0) var picture: texture_2d<f32>;
    @group(0) @binding(1) var filtering: sampler;
    @vertex fn vertex() -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn fragment() -> @location(0) vec4f { return textureSample(picture, filtering, vec2f()); }
";

impl Adapter {
    /// The same adapter with DXC, if it is DX12's, DXC works on it, and `WGPU_DX12_COMPILER` leaves the choice open.
    pub(super) fn preferring_dxc(self) -> Self {
        if self.raw.get_info().backend != wgpu::Backend::Dx12 || wgpu::Dx12Compiler::from_env().is_some() {
            return self;
        }
        match self.twin_with_dxc() {
            Ok(twin) => {
                log::info!("DXC compiles the shaders");
                twin
            }
            Err(reason) => {
                log::info!("FXC compiles the shaders: {reason}");
                self
            }
        }
    }

    fn twin_with_dxc(&self) -> Result<Self, String> {
        let instance = super::open::instance(Some(wgpu::Backend::Dx12), wgpu::Dx12Compiler::default_dynamic_dxc());
        let adapters = block_on(instance.enumerate_adapters(wgpu::Backends::DX12));
        let raw = adapters.into_iter().find(|adapter| adapter.get_info() == self.raw.get_info());
        let raw = raw.ok_or("there is no usable dxcompiler.dll, or the adapter lacks shader model 6")?;
        try_pipeline(&raw).map_err(|error| format!("dxcompiler.dll does not work: {error}"))?;
        Ok(Self { instance, raw })
    }
}

/// Makes a pipeline on a device of its own, since a failure may lose the device.
fn try_pipeline(adapter: &wgpu::Adapter) -> Result<(), String> {
    let descriptor = wgpu::DeviceDescriptor {
        // The default is a heap of a million descriptors.
        required_limits: wgpu::Limits { max_non_sampler_bindings: 1024, ..wgpu::Limits::downlevel_defaults() },
        ..Default::default()
    };
    let (device, _queue) = block_on(adapter.request_device(&descriptor)).map_err(|error| error.to_string())?;
    #[cfg(all(windows, target_pointer_width = "32"))]
    super::pipeline_stream::mend(&device);
    let (_pipeline, error) = catching(&device, || {
        let source = wgpu::ShaderSource::Wgsl(TRIAL.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::TextureFormat::Rgba8Unorm.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    });
    // No scope hears of a loss.
    let is_lost = device.as_core().is_some_and(|core| !core.is_valid());
    match error {
        Some(error) => Err(error.to_string()),
        None if is_lost => Err("the device was lost".into()),
        None => Ok(()),
    }
}

//! Drawing into the textures of a program's own wgpu device.

use std::sync::{Arc, LazyLock, Mutex};

use afterglow::wgpu::{TextureFormat, TextureUsages};
use afterglow::*;
use pollster::block_on;

/// A program's device, and the errors that have reached its handler.
struct Program {
    device: wgpu::Device,
    queue: wgpu::Queue,
    errors: Arc<Mutex<Vec<String>>>,
}

impl Program {
    fn new(required_limits: wgpu::Limits) -> Self {
        static ADAPTER: LazyLock<wgpu::Adapter> =
            LazyLock::new(|| block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap());
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = block_on(ADAPTER.request_device(&descriptor)).unwrap();
        let errors = Arc::<Mutex<Vec<_>>>::default();
        let heard = errors.clone();
        device.on_uncaptured_error(Arc::new(move |error| heard.lock().unwrap().push(error.to_string())));
        Self { device, queue, errors }
    }

    fn texture(&self, change: impl FnOnce(&mut wgpu::TextureDescriptor)) -> wgpu::Texture {
        let mut descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 64, height: 4, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        change(&mut descriptor);
        self.device.create_texture(&descriptor)
    }

    /// The first 64 by 4 texels.
    fn read(&self, texture: &wgpu::Texture) -> Vec<[u8; 4]> {
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let descriptor = wgpu::BufferDescriptor { label: None, size: 1024, usage, mapped_at_creation: false };
        let (buffer, mut commands) =
            (&self.device.create_buffer(&descriptor), self.device.create_command_encoder(&Default::default()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(256), ..Default::default() };
        let size = wgpu::Extent3d { width: 64, height: 4, depth_or_array_layers: 1 };
        commands.copy_texture_to_buffer(texture.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer, layout }, size);
        self.queue.submit([commands.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().as_chunks().0.to_vec()
    }

    fn errors(&self) -> Vec<String> {
        self.errors.lock().unwrap().clone()
    }
}

#[test]
fn every_value_arrives_the_right_way_up_in_each_format() {
    use TextureFormat::*;
    let program = Program::new(Default::default());
    let gl = Context::for_device(&program.device, &program.queue, [64, 4], Config::default()).unwrap();
    let bottom_first = Vec::from_iter((0..=255u8).map(|n| [n, !n, n / 2, n ^ 0x55]));
    gl.draw_pixels([64, 4], PixelFormat::Rgba, PixelType::UnsignedByte, &bottom_first);
    let top_first = Vec::from_iter(bottom_first.rchunks(64).flatten().copied());
    for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb] {
        let texture =
            program.texture(|it| (it.format, it.mip_level_count, it.size.depth_or_array_layers) = (format, 2, 2));
        gl.swap_buffers_to(&texture).unwrap();
        let mut texels = program.read(&texture);
        if format.remove_srgb_suffix() == Bgra8Unorm {
            texels.iter_mut().for_each(|texel| texel.swap(0, 2));
        }
        let off = texels.as_flattened().iter().zip(top_first.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(off <= Some(format.has_srgb_suffix().into()), "{format:?} is off by {off:?}");
    }
    assert_eq!(program.errors(), [""; 0]);
}

#[test]
fn each_frame_is_in_order_with_the_programs_submissions() {
    let program = Program::new(Default::default());
    let gl = Context::for_device(&program.device, &program.queue, [8, 8], Config::default().with_samples(4)).unwrap();
    let texture = program.texture(|_| {});
    for frame in 1..=20u8 {
        gl.color_normalized([frame, 0, 0]);
        gl.rect(-1.0, -1.0, 1.0, 1.0);
        gl.flush();
        assert_eq!(program.read(&texture)[0][0], frame - 1, "only a swap changes the texture");
        gl.swap_buffers_to(&texture).unwrap();
        assert_eq!(program.read(&texture), [[frame, 0, 0, 255]; 256]);
    }
    assert_eq!(program.errors(), [""; 0]);
}

#[test]
fn the_lowest_limits_will_do_and_become_opengls() {
    for limits in [wgpu::Limits::downlevel_defaults(), wgpu::Limits::downlevel_webgl2_defaults()] {
        let program = Program::new(limits);
        let gl = Context::for_device(&program.device, &program.queue, [64, 4], Config::default()).unwrap();
        assert_eq!(gl.get(StateName::MaxTextureSize).int(), 2048);
        // More matrices than one uniform binding of such a device holds.
        gl.ortho(0.0, 64.0, 4.0, 0.0, -1.0, 1.0);
        gl.begin_query(QueryTarget::SamplesPassed, 1);
        for n in 0..1024u16 {
            gl.color_normalized([n as u8, (n >> 8) as u8, 0]);
            gl.push_matrix();
            gl.translate((n % 64).into(), (n / 64 % 4).into(), 0.0);
            gl.rect(0.0, 0.0, 1.0, 1.0);
            gl.pop_matrix();
        }
        gl.end_query(QueryTarget::SamplesPassed);
        assert_eq!(gl.get_query_object(1, QueryObjectName::Result).uint(), 1024);
        let texture = program.texture(|_| {});
        gl.swap_buffers_to(&texture).unwrap();
        assert_eq!(program.read(&texture), Vec::from_iter((0..=255).map(|n| [n, 3, 0, 255])));
        gl.get_error().unwrap();
        assert_eq!(program.errors(), [""; 0]);
    }
    let program = Program::new(wgpu::Limits { max_vertex_attributes: 2, ..Default::default() });
    let refusal =
        Context::for_device(&program.device, &program.queue, [1, 1], Config::default()).unwrap_err().to_string();
    assert!(refusal.contains("max_vertex_attributes is 2"), "{refusal}");
}

#[test]
fn an_unsuitable_texture_is_an_error_and_the_handler_stays_the_programs() {
    let (program, other) = (Program::new(Default::default()), Program::new(Default::default()));
    let gl = Context::for_device(&program.device, &program.queue, [64, 4], Config::default()).unwrap();
    let destroyed = program.texture(|_| {});
    destroyed.destroy();
    for (texture, reason) in [
        (program.texture(|it| it.usage = TextureUsages::COPY_SRC), "RENDER_ATTACHMENT"),
        (program.texture(|it| (it.sample_count, it.usage) = (4, TextureUsages::RENDER_ATTACHMENT)), "4 samples"),
        (program.texture(|it| it.format = TextureFormat::Rgba8Uint), "Rgba8Uint"),
        (program.texture(|it| it.format = TextureFormat::Depth32Float), "Depth32Float"),
        (program.texture(|it| it.dimension = wgpu::TextureDimension::D3), "two-dimensional"),
        (other.texture(|_| {}), "Device"),
        (destroyed, "destroyed"),
    ] {
        let result = gl.swap_buffers_to(&texture);
        assert!(matches!(&result, Err(Error::Texture(message)) if message.contains(reason)), "{reason}: {result:?}");
    }
    let texture = program.texture(|_| {});
    let elsewhere = Context::offscreen([1, 1], Config::default()).unwrap().swap_buffers_to(&texture);
    assert!(elsewhere.unwrap_err().to_string().contains("for_device"));
    gl.swap_buffers_to(&texture).unwrap();
    gl.share_group().offscreen([1, 1], Config::default()).swap_buffers_to(&texture).unwrap();
    assert_eq!((program.errors(), other.errors()), (vec![], vec![]));

    program.texture(|it| it.size.width = 0);
    assert_eq!(program.errors().len(), 1);
}

#[test]
fn a_lost_device_gives_errors_and_never_reaches_the_handler() {
    let program = Program::new(Default::default());
    let gl = Context::for_device(&program.device, &program.queue, [64, 4], Config::default()).unwrap();
    let texture = program.texture(|_| {});
    gl.rect(-1.0, -1.0, 1.0, 1.0);
    gl.swap_buffers_to(&texture).unwrap();
    gl.tex_image_2d(
        ImageTarget::Texture2d,
        0,
        InternalFormat::Rgba,
        [2, 2],
        PixelFormat::Rgba,
        PixelType::UnsignedByte,
        &[0; 16],
    );
    gl.generate_mipmap(TextureTarget::Texture2d);
    gl.rect(-1.0, -1.0, 1.0, 1.0);
    program.device.destroy();

    for _frame in 0..3 {
        gl.begin_query(QueryTarget::SamplesPassed, 1);
        gl.enable(Capability::Texture2d);
        gl.rect(-1.0, -1.0, 1.0, 1.0);
        gl.end_query(QueryTarget::SamplesPassed);
        gl.blit_framebuffer([0, 0, 2, 1], [4, 0, 8, 2], ClearMask::COLOR, Filter::Linear);
        gl.generate_mipmap(TextureTarget::Texture2d);
        assert_eq!(gl.get_query_object(1, QueryObjectName::Result).uint(), 0);
        gl.finish();
        let error = gl.get_error().unwrap_err();
        assert!(
            matches!(&error, Error::Gl { code: ErrorCode::OutOfMemory, message } if message.contains("lost")),
            "{error}"
        );
        assert!(matches!(gl.swap_buffers_to(&texture), Err(Error::Device(message)) if message.contains("lost")));
        assert!(gl.screenshot().is_err());
        gl.get_error().unwrap_err();
    }
    gl.share_group().offscreen([1, 1], Config::default()).clear(ClearMask::COLOR);
    drop(gl);
    assert_eq!(program.errors(), [""; 0]);
}

#[test]
fn every_uniform_arrives_on_a_device_whose_bindings_hold_1024_vectors() {
    let program = Program::new(wgpu::Limits { max_uniform_buffer_binding_size: 16 << 10, ..Default::default() });
    let gl = Context::for_device(&program.device, &program.queue, [64, 4], Config::default()).unwrap();
    // The fragment stage's table comes first, so the vertex stage's begins in one binding and ends in the next.
    let vertex = "uniform vec4 first[1000]; uniform int index; varying vec4 picked;
        void main() { picked = first[index]; gl_Position = gl_Vertex; }";
    let fragment = "uniform vec4 second[1000]; uniform int index; varying vec4 picked;
        void main() { gl_FragColor = vec4(picked.xy, second[index].zw); }";
    let shaders = gl.create_program();
    for (stage, source) in [(ShaderType::Vertex, vertex), (ShaderType::Fragment, fragment)] {
        let shader = gl.create_shader(stage);
        gl.shader_source(shader, &[source]);
        gl.compile_shader(shader);
        gl.attach_shader(shaders, shader);
    }
    gl.link_program(shaders);
    gl.use_program(shaders);
    let color = |n: u16| [n as u8, (n >> 8) as u8, !n as u8, 255];
    let table = Vec::from_iter((0..1000).map(|n| color(n).map(|channel| f32::from(channel) / 255.0)));
    gl.uniform_slice(gl.get_uniform_location(shaders, "first"), &table);
    gl.uniform_slice(gl.get_uniform_location(shaders, "second"), &table);
    let texture = program.texture(|_| {});
    for index in [0, 22, 23, 24, 25, 999] {
        gl.uniform(gl.get_uniform_location(shaders, "index"), [i32::from(index)]);
        gl.rect(-1.0, -1.0, 1.0, 1.0);
        gl.swap_buffers_to(&texture).unwrap();
        assert_eq!(program.read(&texture)[0], color(index), "entry {index}");
    }
    gl.get_error().unwrap();
    assert_eq!(program.errors(), [""; 0]);
}

#[test]
fn a_screenshot_larger_than_the_devices_textures_is_an_error() {
    let program = Program::new(wgpu::Limits::downlevel_webgl2_defaults());
    let gl = Context::for_device(&program.device, &program.queue, [2048, 2], Config::default()).unwrap();
    assert_eq!(gl.screenshot().unwrap().len(), 2048 * 2 * 4);
    for size in [[2560, 2], [2, 2560]] {
        gl.resize(size);
        assert!(matches!(gl.screenshot(), Err(Error::Device(message)) if message.contains("2560")));
    }
}

#[test]
fn another_devices_queue_is_refused() {
    let [program, other] = [(); 2].map(|()| Program::new(wgpu::Limits::default()));
    let error = Context::for_device(&program.device, &other.queue, [1, 1], Config::default()).unwrap_err();
    assert!(error.to_string().ends_with("the queue is another device's"), "{error}");
}

#[test]
fn a_programs_texture_becomes_one_of_gls_with_every_value_as_it_was() {
    use TextureFormat::*;
    let program = Program::new(Default::default());
    let gl = Context::for_device(&program.device, &program.queue, [64, 4], Config::default()).unwrap();
    let bottom_first = Vec::from_iter((0..=255u8).map(|n| [n, !n, n / 2, n ^ 0x55]));
    for format in [Rgba8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb, Rgba16Float, Rgba32Float] {
        let texture = program.texture(|it| {
            it.format = format;
            it.usage |= TextureUsages::TEXTURE_BINDING;
        });
        gl.draw_pixels([64, 4], PixelFormat::Rgba, PixelType::UnsignedByte, &bottom_first);
        gl.swap_buffers_to(&texture).unwrap();
        gl.tex_image_from_wgpu(ImageTarget::Texture2d, &texture).unwrap();
        // What happens to the program's texture from here on does not matter.
        gl.clear(ClearMask::COLOR);
        gl.swap_buffers_to(&texture).unwrap();

        let mut texels = vec![[0u8; 4]; 256];
        gl.get_tex_image(ImageTarget::Texture2d, 0, PixelFormat::Rgba, PixelType::UnsignedByte, &mut texels);
        gl.get_error().unwrap();
        assert_eq!(texels, bottom_first, "{format:?}");
    }
    let refusal = gl.tex_image_from_wgpu(ImageTarget::Texture2d, &program.texture(|_| {})).unwrap_err();
    assert!(refusal.to_string().contains("TEXTURE_BINDING"), "{refusal}");
    assert_eq!(program.errors(), [""; 0]);
}

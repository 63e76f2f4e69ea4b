//! An off-screen context, and ways to look at what it drew.

use std::fmt::Debug;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use afterglow_process::HostedDevice;
use afterglow_renderer::Device;
use afterglow_shader::Dialect;
use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::objects::framebuffer::{BufferMask, Drawable, DrawableConfig};
use afterglow_state_tracker::objects::{BufferTarget, BufferUsage};
use afterglow_state_tracker::pixel::{Encoding, Extent, PixelsMut};
use afterglow_state_tracker::{AnyEnum, Context, Enumerant, ErrorCode, Options, Profile, Result, ShareGroup};

pub type Color = [f32; 4];

pub const BLACK: Color = [0.0, 0.0, 0.0, 1.0];
pub const WHITE: Color = [1.0; 4];
pub const RED: Color = [1.0, 0.0, 0.0, 1.0];
pub const GREEN: Color = [0.0, 1.0, 0.0, 1.0];
pub const BLUE: Color = [0.0, 0.0, 1.0, 1.0];

/// The side of the drawable that [`Gl::new`] makes.
pub const SIZE: u32 = 16;

pub const FULL: DrawableConfig = DrawableConfig::FULL;

/// The machine's adapter, as the environment's settings choose it.
pub fn shared_device() -> Arc<Device> {
    HostedDevice::shared().expect("a GPU or lavapipe").device()
}

/// A context as the driver makes it, with no drawable.
pub fn context_on(device: Arc<Device>, share: Option<&Arc<ShareGroup>>) -> Context {
    afterglow_process::new_context(&device, share, Profile::OpenGl)
}

/// A context that is bound to a drawable of its own.
pub struct Gl {
    context: Context,
    pub drawable: Arc<Drawable>,
}

impl Gl {
    /// A context in its initial state, whose buffers are all cleared: colour to transparent black, and depth to 1.
    pub fn new() -> Self {
        Self::with(Drawable::offscreen(FULL, [SIZE; 2]))
    }

    pub fn with(drawable: Arc<Drawable>) -> Self {
        Self::on(shared_device(), drawable)
    }

    pub fn on(device: Arc<Device>, drawable: Arc<Drawable>) -> Self {
        Self::binding(context_on(device, None), drawable)
    }

    /// [`Self::new`], but it reads shaders and assembly programs in `dialect` whatever the settings say.
    pub fn in_dialect(dialect: Dialect) -> Self {
        Self::with_options(Options { dialect, ..Options::default() })
    }

    pub fn with_options(mut options: Options) -> Self {
        options.shader_observers.extend(afterglow_process::shader_observers(afterglow_settings::get()));
        let context = Context::new(shared_device(), None, options);
        Self::binding(context, Drawable::offscreen(FULL, [SIZE; 2]))
    }

    fn binding(mut context: Context, drawable: Arc<Drawable>) -> Self {
        context.bind_drawables(Some(drawable.clone()), Some(drawable.clone()));
        context.clear(BufferMask::all()).unwrap();
        Self { context, drawable }
    }

    /// Multiplies the current matrix so that x and y are window coordinates, and z runs from 1 at depth 0 to -1.
    pub fn use_window_coordinates(&mut self) {
        let [width, height] = self.drawable.size().map(f64::from);
        self.ortho(0.0, width, 0.0, height, -1.0, 1.0).unwrap();
    }

    /// Clears the colour buffers to `color`.
    pub fn fill(&mut self, [red, green, blue, alpha]: Color) {
        self.clear_color(red, green, blue, alpha).unwrap();
        self.clear(BufferMask::COLOR).unwrap();
    }

    /// One pixel of the read framebuffer, as a `T`.
    #[track_caller]
    pub fn read<T: bytemuck::Pod>(&mut self, encoding: Encoding, x: i32, y: i32) -> T {
        let mut value = [T::zeroed()];
        self.read_pixels(x, y, PixelsMut::new(encoding, Extent::new(1, 1, 1), Sink::new(&mut value))).unwrap();
        value[0]
    }

    #[track_caller]
    pub fn pixel(&mut self, x: i32, y: i32) -> Color {
        self.read(Encoding::RGBA_FLOAT, x, y)
    }

    #[track_caller]
    pub fn depth_at(&mut self, x: i32, y: i32) -> f32 {
        self.read(Encoding::DEPTH_FLOAT, x, y)
    }

    #[track_caller]
    pub fn stencil_at(&mut self, x: i32, y: i32) -> u8 {
        self.read(Encoding::STENCIL8, x, y)
    }

    /// Asserts a pixel's colour, to within the rounding of 8 bits and of one more step.
    #[track_caller]
    pub fn assert_pixel(&mut self, x: i32, y: i32, expected: Color) {
        let found = self.pixel(x, y);
        let close = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= 1.6 / 255.0);
        assert!(close, "pixel ({x}, {y}) is {found:?}, not {expected:?}");
    }

    /// All of the read framebuffer, the bottom row first.
    pub fn picture(&mut self) -> Vec<[u8; 4]> {
        let [width, height] = self.drawable.size();
        let mut pixels = vec![[0; 4]; (width * height) as usize];
        self.read_pixels(0, 0, PixelsMut::new(Encoding::RGBA8, Extent::new(width, height, 1), Sink::new(&mut pixels)))
            .unwrap();
        pixels
    }

    /// Gives buffer `name` this data, and leaves it bound to `target`.
    pub fn fill_buffer<T: bytemuck::NoUninit>(&mut self, target: BufferTarget, name: u32, data: &[T]) {
        self.bind_buffer(target, name).unwrap();
        self.buffer_data(target, size_of_val(data), Source::new(data), BufferUsage::StaticDraw).unwrap();
    }

    /// `glGetIntegerv`, for a single value.
    #[track_caller]
    pub fn integer(&mut self, name: u32) -> i32 {
        self.get(AnyEnum(name)).unwrap().ints()[0]
    }
}

impl Deref for Gl {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl DerefMut for Gl {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.context
    }
}

/// The typed value of an enumerant, such as `named(consts::LESS)`.
#[track_caller]
pub fn named<E: Enumerant>(value: u32) -> E {
    E::parse(value).unwrap()
}

/// The kind of error that a refused command gave.
#[track_caller]
pub fn refusal<T: Debug>(result: Result<T>) -> ErrorCode {
    result.unwrap_err().code()
}

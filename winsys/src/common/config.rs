//! The combinations of buffers on offer, and how a request selects among them.

use afterglow_renderer::{Device, Format};
use afterglow_state_tracker::objects::framebuffer::{ColorFormat, DepthStencil, DrawableConfig};

use super::ffi::Attributes;

/// The value that matches anything, in GLX and EGL alike.
pub const DONT_CARE: i32 = -1;

/// One combination of buffers, under the number that its API knows it by.
#[derive(Clone, Copy)]
pub struct Config {
    pub id: i32,
    pub buffers: DrawableConfig,
}

/// Every combination of buffers that goes with `color`. The plainer of two comes first.
pub fn combinations(device: &Device, color: ColorFormat) -> Vec<DrawableConfig> {
    use DepthStencil::*;
    let mut all = Vec::new();
    for alpha in [false, true].into_iter().filter(|&alpha| !alpha || color != ColorFormat::Rgb565) {
        for double_buffered in [false, true] {
            for depth_stencil in [None, Depth16, Depth24, Depth24Stencil8, Depth32] {
                let plain = DrawableConfig { color, alpha, double_buffered, depth_stencil, ..Default::default() };
                for samples in [0, 2, 4, 8, 16] {
                    all.extend([false, true].map(|accumulation| DrawableConfig { samples, accumulation, ..plain }));
                }
            }
        }
    }
    all.retain(|buffers| can_multisample(device, buffers));
    all
}

/// [`combinations`], after those of the colour's sRGB form if it has one.
///
/// sRGB comes first because it makes no difference until `GL_FRAMEBUFFER_SRGB` is enabled, and programs enable that
/// without having asked for it. With Mesa every 8-bit window then converts.
pub fn combinations_with_srgb(device: &Device, color: ColorFormat) -> Vec<DrawableConfig> {
    let mut all = if color == ColorFormat::Rgb8 { combinations(device, ColorFormat::Srgb8) } else { Vec::new() };
    all.extend(combinations(device, color));
    all
}

/// Whether the device has the number of samples that `buffers` need, in each of their formats.
fn can_multisample(device: &Device, buffers: &DrawableConfig) -> bool {
    let color = if buffers.color == ColorFormat::Rgb10 { Format::Rgb10A2 } else { Format::Rgba8 };
    let depth = match buffers.depth_stencil {
        DepthStencil::Depth16 => Format::Depth16,
        DepthStencil::Depth24 => Format::Depth24,
        DepthStencil::Depth32 => Format::Depth32Float,
        DepthStencil::None | DepthStencil::Depth24Stencil8 => Format::Depth24Stencil8,
    };
    let samples = buffers.samples;
    samples == 0 || [color, depth].into_iter().all(|format| device.nearest_samples(format, samples) == samples)
}

impl Config {
    /// The bits of red, green, blue and alpha.
    pub fn color_bits(&self) -> [i32; 4] {
        self.buffers.color_bits().map(i32::from)
    }

    /// The bits in a pixel of a colour buffer, alpha included.
    pub fn buffer_bits(&self) -> i32 {
        self.color_bits().iter().sum()
    }

    /// The total of the colour bits in the channels that a request wants, by which GLX and EGL sort. `names` are the
    /// attributes for red, green, blue and alpha.
    #[cfg(target_os = "linux")]
    pub fn wanted_color_bits(&self, request: &Attributes, names: [i32; 4]) -> i32 {
        let channels = names.into_iter().zip(self.color_bits());
        channels.filter(|&(name, _)| wants(request, name)).map(|(_, bits)| bits).sum()
    }

    pub fn is_srgb(&self) -> bool {
        self.buffers.color == ColorFormat::Srgb8
    }

    pub fn depth_bits(&self) -> i32 {
        self.buffers.depth_stencil.depth_bits().into()
    }

    pub fn stencil_bits(&self) -> i32 {
        self.buffers.depth_stencil.stencil_bits().into()
    }

    /// Bits in each channel of the accumulation buffer.
    pub fn accumulation_bits(&self) -> i32 {
        16 * i32::from(self.buffers.accumulation)
    }

    pub fn samples(&self) -> i32 {
        self.buffers.samples as i32
    }

    pub fn sample_buffers(&self) -> i32 {
        (self.buffers.samples > 0).into()
    }
}

/// A config's value for an attribute, and how a requested value is compared with it.
#[derive(Clone, Copy)]
pub enum Attribute {
    AtLeast(i32),
    Exact(i32),
    Mask(i32),
    /// It can be queried, but selects nothing.
    Ignored(i32),
}

impl Attribute {
    pub fn value(self) -> i32 {
        let (Self::AtLeast(value) | Self::Exact(value) | Self::Mask(value) | Self::Ignored(value)) = self;
        value
    }

    fn satisfies(self, wanted: i32) -> bool {
        match self {
            _ if wanted == DONT_CARE => true,
            Self::AtLeast(value) => value >= wanted,
            Self::Exact(value) => value == wanted,
            Self::Mask(value) => value & wanted == wanted,
            Self::Ignored(_) => true,
        }
    }
}

/// Whether a request asks for at least one bit of the size `name`.
pub fn wants(request: &Attributes, name: i32) -> bool {
    request.get(name).is_some_and(|bits| bits > 0)
}

/// Whether the config that `attribute` describes meets a request. A request for the attribute `id` overrides the
/// rest, and an attribute that the API lacks matches nothing.
pub fn matches(request: &Attributes, id: i32, attribute: impl Fn(i32) -> Option<Attribute>) -> bool {
    let satisfied = |(name, wanted)| attribute(name).is_some_and(|attribute| attribute.satisfies(wanted));
    match request.get(id) {
        None | Some(DONT_CARE) => request.iter().all(satisfied),
        Some(wanted) => satisfied((id, wanted)),
    }
}

//! The combinations of buffers on offer, and how a request selects among them.

use afterglow_renderer::{Device, Format};
use afterglow_state_tracker::objects::framebuffer::DrawableConfig;

use super::ffi::Attributes;

/// Bits in each colour channel, alpha included.
pub const CHANNEL_BITS: i32 = 8;
/// The value that matches anything, in GLX and EGL alike.
pub const DONT_CARE: i32 = -1;

/// One combination of buffers, under the number that its API knows it by.
#[derive(Clone, Copy)]
pub struct Config {
    pub id: i32,
    pub buffers: DrawableConfig,
}

impl Config {
    /// Every combination, in GLX's order of preference (GLX 1.4, section 3.3.3).
    ///
    /// Each has alpha, and a depth buffer comes before none, since programs use both without asking.
    pub fn all(device: &Device) -> Vec<Self> {
        // Colour may have counts that depth and stencil lack.
        let counts = [2, 4, 8, 16].into_iter().filter(|n| *n <= device.limits().samples);
        let multisampled = counts.filter(|n| device.nearest_samples(Format::Rgba8, *n) == *n);
        let mut all = Vec::new();
        for double_buffered in [false, true] {
            for samples in [0].into_iter().chain(multisampled.clone()) {
                for (depth, stencil) in [(true, false), (true, true), (false, false)] {
                    for accumulation in [false, true] {
                        let buffers = DrawableConfig {
                            double_buffered,
                            front_is_back: false,
                            alpha: true,
                            depth,
                            stencil,
                            accumulation,
                            samples,
                        };
                        all.push(Self { id: all.len() as i32 + 1, buffers });
                    }
                }
            }
        }
        all
    }

    pub fn depth_bits(&self) -> i32 {
        24 * i32::from(self.buffers.depth)
    }

    pub fn stencil_bits(&self) -> i32 {
        8 * i32::from(self.buffers.stencil)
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

/// Whether the config that `attribute` describes meets a request. A request for the attribute `id` overrides the
/// rest, and an attribute that the API lacks matches nothing.
pub fn matches(request: &Attributes, id: i32, attribute: impl Fn(i32) -> Option<Attribute>) -> bool {
    let satisfied = |(name, wanted)| attribute(name).is_some_and(|attribute| attribute.satisfies(wanted));
    match request.get(id) {
        None | Some(DONT_CARE) => request.iter().all(satisfied),
        Some(wanted) => satisfied((id, wanted)),
    }
}

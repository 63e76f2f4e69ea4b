//! Which buffers a drawable has.

use crate::pixel::InternalFormat;

/// The size and encoding of a drawable's red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ColorFormat {
    /// 5, 6 and 5 bits, for a 16-bit screen. It never has alpha.
    Rgb565,
    /// 8 bits each.
    #[default]
    Rgb8,
    /// 8 bits each, which `GL_FRAMEBUFFER_SRGB` treats as sRGB.
    Srgb8,
    /// 10 bits each, for a 30-bit screen. Its alpha has 2 bits.
    Rgb10,
}

/// A drawable's depth and stencil buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum DepthStencil {
    #[default]
    None,
    Depth16,
    Depth24,
    Depth24Stencil8,
    Depth32,
}

impl DepthStencil {
    /// The bits in the depth buffer.
    pub fn depth_bits(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Depth16 => 16,
            Self::Depth24 | Self::Depth24Stencil8 => 24,
            Self::Depth32 => 32,
        }
    }

    /// The bits in the stencil buffer.
    pub fn stencil_bits(self) -> u8 {
        if self == Self::Depth24Stencil8 { 8 } else { 0 }
    }

    pub(super) fn format(self) -> Option<InternalFormat> {
        match self {
            Self::None => None,
            Self::Depth16 => Some(InternalFormat::DEPTH16),
            Self::Depth24 => Some(InternalFormat::DEPTH24),
            Self::Depth24Stencil8 => Some(InternalFormat::DEPTH24_STENCIL8),
            Self::Depth32 => Some(InternalFormat::DEPTH32),
        }
    }
}

/// Which buffers a [`Drawable`](super::Drawable) has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawableConfig {
    /// Whether there is a back buffer.
    pub double_buffered: bool,
    /// Whether the back buffer is the only one, and answers to the front buffer's names too.
    pub front_is_back: bool,
    /// Red, green and blue.
    pub color: ColorFormat,
    /// Whether colour has alpha.
    pub alpha: bool,
    /// Whether the window is given an alpha of 1, whatever the colour buffers hold.
    pub shows_opaque: bool,
    /// Depth and stencil.
    pub depth_stencil: DepthStencil,
    /// Whether there are 16 bits of accumulation for each channel.
    pub accumulation: bool,
    /// Samples for each pixel, or 0 for no multisample buffer.
    pub samples: u32,
}

impl DrawableConfig {
    /// Every buffer, with 8 bits of colour and without multisampling.
    pub const FULL: Self = Self {
        double_buffered: true,
        front_is_back: false,
        color: ColorFormat::Rgb8,
        alpha: true,
        shows_opaque: false,
        depth_stencil: DepthStencil::Depth24Stencil8,
        accumulation: true,
        samples: 0,
    };

    /// The bits of red, green, blue and alpha.
    pub fn color_bits(&self) -> [u8; 4] {
        let [red, green, blue, alpha] = match self.color {
            ColorFormat::Rgb565 => [5, 6, 5, 0],
            ColorFormat::Rgb8 | ColorFormat::Srgb8 => [8; 4],
            ColorFormat::Rgb10 => [10, 10, 10, 2],
        };
        [red, green, blue, if self.alpha { alpha } else { 0 }]
    }

    pub(super) fn color_format(&self) -> InternalFormat {
        match (self.color, self.alpha) {
            (ColorFormat::Rgb565, _) => InternalFormat::RGB565,
            (ColorFormat::Rgb8, false) => InternalFormat::RGB8,
            (ColorFormat::Rgb8, true) => InternalFormat::RGBA8,
            (ColorFormat::Srgb8, false) => InternalFormat::SRGB8,
            (ColorFormat::Srgb8, true) => InternalFormat::SRGB8_ALPHA8,
            (ColorFormat::Rgb10, false) => InternalFormat::WINDOW_RGB10,
            (ColorFormat::Rgb10, true) => InternalFormat::WINDOW_RGB10_A2,
        }
    }
}

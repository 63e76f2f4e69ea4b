//! Where drawing goes.

use super::{Channel, ColorMask, ColorMasks, Rect, Vec4};
use crate::{Format, Image};

/// How many colour attachments a target can have.
pub const MAX_COLOR_ATTACHMENTS: usize = 8;

/// What the colours that go to an sRGB image, or come from one, stand for. It has no effect on any other image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Light {
    /// They are the stored values.
    #[default]
    AsStored,
    /// They are linear, so they are encoded as they are written and decoded as they are read.
    Linear,
}

impl Light {
    /// Whether it makes colours differ from what `image` stores.
    pub fn converts(self, image: &Image) -> bool {
        self == Self::Linear && image.format() == Format::Rgba8Srgb
    }
}

/// An image that receives one of the fragment stage's colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColorAttachment {
    /// The image.
    pub image: Image,
    /// What each channel holds, such as (red, red, red, one) for a luminance. Drawing and clearing keep it so.
    pub expansion: [Channel; 4],
    /// What the colours of draws, blending and clears stand for.
    pub light: Light,
}

impl ColorAttachment {
    /// An image whose channels each stand for themselves.
    pub fn new(image: Image) -> Self {
        Self { image, expansion: Channel::IDENTITY, light: Light::AsStored }
    }

    /// Whether colours are encoded as sRGB on their way to the image, and decoded for blending.
    pub fn converts_srgb(&self) -> bool {
        self.light.converts(&self.image)
    }

    /// The format as draws see it, which is an sRGB one only if they convert.
    pub(crate) fn view_format(&self) -> Format {
        match self.image.format() {
            Format::Rgba8Srgb if !self.converts_srgb() => Format::Rgba8,
            format => format,
        }
    }

    /// The channels that hold neither a constant nor a copy of another.
    pub(crate) fn own_channels(&self) -> ColorMask {
        std::array::from_fn(|channel| self.expansion[channel] == Channel::IDENTITY[channel]).into()
    }

    /// Whether other channels are copies of red.
    pub(crate) fn spreads_red(&self) -> bool {
        self.expansion[1..].contains(&Channel::Red)
    }

    /// A colour as it is stored.
    pub(crate) fn expand(&self, [red, green, blue, alpha]: Vec4) -> Vec4 {
        self.expansion.map(|channel| [red, green, blue, alpha, 0.0, 1.0][channel as usize])
    }
}

/// The images that draws change. They have one sample count, but may differ in size, and there may be none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Target {
    /// By the fragment stage's output location.
    pub colors: [Option<ColorAttachment>; MAX_COLOR_ATTACHMENTS],
    /// A depth, stencil or depth-stencil image.
    pub depth_stencil: Option<Image>,
    /// An image whose stencil is used in place of any that `depth_stencil`, which then has depth, may have.
    pub separate_stencil: Option<Image>,
    /// The area drawn, from the origin. No attachment is smaller.
    pub size: [u32; 2],
}

impl Target {
    /// The whole of one image, of any kind.
    pub fn of(image: &Image) -> Self {
        let mut target = Self { size: image.size(), ..Self::default() };
        if image.format().has(crate::Aspect::Color) {
            target.colors[0] = Some(ColorAttachment::new(image.clone()));
        } else {
            target.depth_stencil = Some(image.clone());
        }
        target
    }

    /// The same images, with colours that stand for `light`.
    #[must_use]
    pub fn in_light(mut self, light: Light) -> Self {
        // The other attachments are left as they are, so that a change of `light` does not end a pass that draws to them.
        for color in self.colors.iter_mut().flatten().filter(|color| color.image.format() == Format::Rgba8Srgb) {
            color.light = light;
        }
        self
    }

    /// Samples for each pixel; 1 without multisampling.
    pub fn samples(&self) -> u32 {
        self.images().next().map_or(1, |image| image.texture.description().samples)
    }

    /// The format that depths are tested in. A buffer with a separate stencil is drawn by way of one that has both.
    pub fn tested_depth_format(&self) -> Option<Format> {
        let own = self.depth_stencil.as_ref()?.format();
        Some(if self.separate_stencil.is_some() { own.with_stencil() } else { own })
    }

    /// Every attached image.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.colors.iter().flatten().map(|color| &color.image).chain(&self.depth_stencil).chain(&self.separate_stencil)
    }
}

/// Values to fill a target with. Those for which it has no attachment are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clear {
    /// For each colour attachment.
    pub colors: [Option<Vec4>; MAX_COLOR_ATTACHMENTS],
    /// The channels to change.
    pub color_masks: ColorMasks,
    /// From 0 to 1.
    pub depth: Option<f32>,
    /// The stencil value.
    pub stencil: Option<u8>,
    /// The stencil bits to change.
    pub stencil_mask: u8,
    /// The pixels to change.
    pub scissor: Option<Rect>,
}

impl Clear {
    /// Fills every colour attachment with one colour.
    pub fn color(color: Vec4) -> Self {
        Self { colors: [Some(color); MAX_COLOR_ATTACHMENTS], ..Self::default() }
    }
}

impl Default for Clear {
    /// Clears nothing, and masks nothing.
    fn default() -> Self {
        Self {
            colors: [None; MAX_COLOR_ATTACHMENTS],
            color_masks: ColorMasks::default(),
            depth: None,
            stencil: None,
            stencil_mask: u8::MAX,
            scissor: None,
        }
    }
}

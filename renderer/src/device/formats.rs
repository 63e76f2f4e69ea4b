//! What the device can do with each format.

use wgpu::TextureFormatFeatureFlags as Flags;

use super::Device;
use crate::{Format, Target};

impl Device {
    /// `format` if the device has it, or else its [stand-in](Format::stand_in).
    /// 32-bit floats are always there, but see
    /// [`Self::can_filter`] and [`Self::can_blend`].
    pub fn nearest_format(&self, format: Format) -> Format {
        if self.gpu.supports(format) { format } else { format.stand_in() }
    }

    /// The least sample count of `format` that is at least `samples`, or else the greatest. 0 gives 1.
    pub fn nearest_samples(&self, format: Format, samples: u32) -> u32 {
        let counts = self.gpu.format_features(format).flags.supported_sample_counts();
        // A request for one sample still asks for multisampling (ARB_framebuffer_object, 4.4.2.1).
        let wanted = if samples == 1 { 2 } else { samples };
        let least_enough = counts.iter().find(|&&count| count >= wanted);
        least_enough.or(counts.last()).copied().unwrap_or(1)
    }

    /// Whether the adapter can draw to a target. Draws to any other target do nothing.
    pub fn can_draw_to(&self, target: &Target) -> bool {
        let colors_fit = target.colors.iter().skip(self.limits.color_attachments as usize).all(Option::is_none);
        let samples = target.samples();
        let samples_agree = target.images().all(|image| image.samples() == samples);
        let is_compressed = target.images().any(|image| image.format().is_compressed());
        colors_fit && samples_agree && !is_compressed && !repeats_an_image(target)
    }

    /// Whether one pass can hold all of a target's colours, and a counter attachment too if there is one. If not, each
    /// draw is made several times, and only one of those has an alpha that the GPU can turn into coverage.
    pub fn draws_in_one_pass(&self, target: &Target, has_counter: bool) -> bool {
        let colors = target.colors.iter().flatten().map(|color| color.image.format());
        self.gpu.fits_attachments(colors.chain(has_counter.then(|| self.counter_format())))
    }

    /// The format of a counter attachment. Half floats count to 2,048 layers on a sample.
    pub(crate) fn counter_format(&self) -> Format {
        self.nearest_blendable(Format::Rgba32Float)
    }

    /// Whether a depth format holds floats, or may.
    pub fn has_float_depth(&self, format: Format) -> bool {
        match self.nearest_format(format) {
            Format::Depth32Float | Format::Depth32FloatStencil8 => true,
            Format::Depth24 | Format::Depth24Stencil8 => self.features.float_depth,
            _ => false,
        }
    }

    /// Whether a sampler can filter a colour format. If not, shaders read it as `SampleKind::Nearest`.
    pub fn can_filter(&self, format: Format) -> bool {
        self.gpu.format_features(format).flags.contains(Flags::FILTERABLE)
    }

    /// Whether a pipeline can blend into a colour format.
    pub fn can_blend(&self, format: Format) -> bool {
        self.gpu.format_features(format).flags.contains(Flags::BLENDABLE)
    }

    /// [`Self::nearest_format`], or half floats where that cannot be blended.
    pub fn nearest_blendable(&self, format: Format) -> Format {
        let nearest = self.nearest_format(format);
        if self.can_blend(nearest) { nearest } else { nearest.halved() }
    }
}

/// Whether one image is attached twice.
fn repeats_an_image(target: &Target) -> bool {
    target.images().enumerate().any(|(nth, image)| target.images().take(nth).any(|earlier| earlier == image))
}

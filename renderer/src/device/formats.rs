//! What the adapter can do with each format.

use wgpu::TextureFormatFeatureFlags as Flags;

use super::Device;
use crate::Format;

impl Device {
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

//! What the adapter can do with each format.

use wgpu::TextureFormatFeatureFlags as Flags;

use super::Gpu;
use crate::format::DepthStorage;
use crate::{Aspect, Format};

const MULTISAMPLING: Flags =
    Flags::MULTISAMPLE_X2.union(Flags::MULTISAMPLE_X4).union(Flags::MULTISAMPLE_X8).union(Flags::MULTISAMPLE_X16);

/// The formats that a window's buffers can have.
const WINDOW_FORMATS: [Format; 6] =
    [Format::Rgba8, Format::Rgb10A2, Format::Depth16, Format::Depth24, Format::Depth24Stencil8, Format::Depth32Float];

/// Filled once, since each question to an adapter is a call into the GPU's driver.
#[derive(Debug)]
pub(crate) struct FormatTable([wgpu::TextureFormatFeatures; Format::ALL.len()]);

impl FormatTable {
    pub(crate) fn new(adapter: Option<&wgpu::Adapter>, features: wgpu::Features, depths: DepthStorage) -> Self {
        let adapter = adapter.filter(|_| features.contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES));
        let mut table = Format::ALL.map(|format| match adapter {
            Some(adapter) => adapter.get_texture_format_features(format.stored_with(depths)),
            None => format.stored_with(depths).guaranteed_format_features(features),
        });
        // A pass needs one sample count for all its attachments, and their formats are chosen one at a time. So a
        // count is offered only if every format of a window has it.
        let lacking = |format: Format| MULTISAMPLING - table[format as usize].flags;
        let not_shared: Flags = WINDOW_FORMATS.into_iter().map(lacking).collect();
        for features in &mut table {
            features.flags -= not_shared;
        }
        Self(table)
    }
}

impl Gpu {
    pub(crate) fn format_features(&self, format: Format) -> wgpu::TextureFormatFeatures {
        self.formats.0[format as usize]
    }

    /// Whether textures of this format can do all that the renderer promises of them.
    pub(crate) fn supports(&self, format: Format) -> bool {
        let features = self.format_features(format);
        let drawable = features.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
            && features.flags.contains(Flags::FILTERABLE | Flags::BLENDABLE);
        let needs_blending = format.has(Aspect::Color) && !format.is_compressed();
        self.features.contains(format.stored().required_features()) && (drawable || !needs_blending)
    }

    /// Whether it can do all that `lost` could with a texture of this format and number of samples.
    pub(crate) fn can_replace(&self, lost: &Self, format: Format, samples: u32) -> bool {
        use wgpu::TextureUsages as Usages;
        let had = lost.format_features(format);
        let has = self.format_features(format);
        self.features.contains(format.stored().required_features())
            && has.allowed_usages.contains(had.allowed_usages & (Usages::TEXTURE_BINDING | Usages::RENDER_ATTACHMENT))
            && has.flags.contains(had.flags & (Flags::FILTERABLE | Flags::BLENDABLE))
            && has.flags.sample_count_supported(samples)
    }

    /// Whether a pass can have colour attachments of all these formats.
    pub(crate) fn fits_attachments(&self, formats: impl Iterator<Item = Format>) -> bool {
        let bytes = formats.map(Format::stored).fold(0, |bytes: u32, format| {
            let alignment = format.target_component_alignment().unwrap_or(1);
            bytes.next_multiple_of(alignment) + format.target_pixel_byte_cost().unwrap_or(0)
        });
        bytes <= self.limits.max_color_attachment_bytes_per_sample
    }
}

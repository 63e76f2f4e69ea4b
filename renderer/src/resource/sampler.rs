//! Sampler descriptions, as wgpu wants them.

use super::pipeline::comparison;
use crate::{Filter, Sampler, Wrap};

impl Sampler {
    pub(crate) fn create(&self, device: &wgpu::Device, shadow: bool) -> wgpu::Sampler {
        let [address_mode_u, address_mode_v, address_mode_w] = self.wrap.map(|wrap| match wrap {
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::MirroredRepeat => wgpu::AddressMode::MirrorRepeat,
            Wrap::ClampToEdge => wgpu::AddressMode::ClampToEdge,
        });
        let [mag_filter, min_filter] = [self.mag, self.min].map(|filter| match filter {
            Filter::Nearest => wgpu::FilterMode::Nearest,
            Filter::Linear => wgpu::FilterMode::Linear,
        });
        // wgpu allows anisotropy only where all three filters are linear.
        let anisotropic = self.is_anisotropic();
        let lod_min_clamp = self.min_lod.get().clamp(0.0, 32.0);
        device.create_sampler(&wgpu::SamplerDescriptor {
            label: None,
            address_mode_u,
            address_mode_v,
            address_mode_w,
            mag_filter,
            min_filter,
            mipmap_filter: if anisotropic || self.mip == Filter::Linear {
                wgpu::MipmapFilterMode::Linear
            } else {
                wgpu::MipmapFilterMode::Nearest
            },
            lod_min_clamp,
            lod_max_clamp: self.max_lod.get().clamp(lod_min_clamp, 32.0),
            compare: shadow.then(|| comparison(self.compare)),
            anisotropy_clamp: if anisotropic { self.anisotropy.min(16).into() } else { 1 },
            border_color: None,
        })
    }
}

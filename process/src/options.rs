//! The player's settings, as the options that the lower crates take. None of those reads a setting itself.

use std::sync::Arc;

use afterglow_renderer::{Device, DeviceOptions};
use afterglow_settings::{Backend, Features, Settings};
use afterglow_shader::Dialect;
use afterglow_state_tracker::{Context, Identity, Options, Profile, SamplingOverrides, ShaderObserver, ShareGroup};

/// Which adapter to take, and how to use it.
pub fn device_options(settings: &Settings) -> DeviceOptions {
    DeviceOptions {
        backend: match settings.backend {
            Backend::Auto => None,
            Backend::Vulkan => Some(wgpu::Backend::Vulkan),
            Backend::Metal => Some(wgpu::Backend::Metal),
            Backend::Dx12 => Some(wgpu::Backend::Dx12),
        },
        adapter: settings.adapter.clone(),
        baseline: settings.features == Features::Baseline,
        strict: settings.strict,
        separate_batches: !settings.merge,
        ..DeviceOptions::default()
    }
}

/// A context under the process's settings, with no drawable.
pub fn new_context(device: &Arc<Device>, share: Option<&Arc<ShareGroup>>, profile: Profile) -> Context {
    Context::new(device.clone(), share, context_options(afterglow_settings::get(), profile))
}

/// How a context departs from what the program asks for.
fn context_options(settings: &Settings, profile: Profile) -> Options {
    Options {
        profile,
        dialect: Dialect::lenient_if(settings.lenient_glsl),
        identity: identity(settings),
        sampling: SamplingOverrides { clamp_to_edge: settings.clamp_to_edge, anisotropy: settings.anisotropy as u8 },
        shader_observers: shader_observers(settings),
    }
}

/// What a program is told of the driver.
pub fn identity(settings: &Settings) -> Identity {
    let chosen = |text: &String| (!text.is_empty()).then(|| text.clone());
    Identity {
        vendor: chosen(&settings.gl_vendor),
        renderer: chosen(&settings.gl_renderer),
        version: chosen(&settings.gl_version),
        extension_year: Some(settings.extension_year).filter(|year| *year != 0),
        hidden_extensions: settings.hide_extensions.clone(),
        added_extensions: settings.add_extensions.clone(),
    }
}

/// A page has no folder to save shaders in.
#[cfg(target_family = "wasm")]
pub fn shader_observers(_: &Settings) -> Vec<Arc<dyn ShaderObserver>> {
    Vec::new()
}

/// Whoever is to be told of a context's shaders.
#[cfg(not(target_family = "wasm"))]
pub fn shader_observers(settings: &Settings) -> Vec<Arc<dyn ShaderObserver>> {
    use crate::portability::PortabilityCheck;
    use crate::shader_corpus::ShaderCorpus;
    use crate::shader_dump::ShaderDump;

    let mut observers: Vec<Arc<dyn ShaderObserver>> = Vec::new();
    if let Some(folder) = &settings.dump {
        observers.push(Arc::new(ShaderDump { folder: folder.clone() }));
    }
    if let Some(folder) = &settings.corpus {
        observers.push(Arc::new(ShaderCorpus { folder: folder.clone() }));
    }
    if cfg!(debug_assertions) {
        observers.push(Arc::new(PortabilityCheck));
    }
    observers
}

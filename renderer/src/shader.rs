//! A linked pair of shaders, and the pipelines made from it.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use afterglow_shader::{Interface, Linked, SamplerId};
use lru::LruCache;
use parking_lot::Mutex;

use crate::gpu::{Gpu, Handle};
use crate::precompile::{Packed, Precompiler};
use crate::resource::{Code, PipelineKey, Source, VertexInputs};

/// About the addresses that one takes on lavapipe. No API tells.
const PIPELINE_BYTES: u64 = 1 << 20;

/// The most pipelines that one shader keeps.
const PIPELINES: NonZeroUsize = NonZeroUsize::new(512).unwrap();

/// A vertex and a fragment stage. Compares by identity.
#[derive(Clone, Debug)]
pub struct Shader(Arc<Stages>);

#[derive(Debug)]
struct Stages {
    interface: Interface,
    /// `None` if the device refused it.
    code: Option<Handle<Code>>,
    /// `None` unless the device keeps pipelines between runs.
    remembered: Option<Remembered>,
    pipelines: Mutex<LruCache<PipelineKey, Option<Handle<wgpu::RenderPipeline>>>>,
}

/// A shader whose pipelines may have been compiled ahead, and are noted for the next run.
#[derive(Debug)]
struct Remembered {
    precompiler: Arc<Precompiler>,
    source: Packed,
}

impl Shader {
    pub(crate) fn new(gpu: &Gpu, precompiler: Option<&Arc<Precompiler>>, linked: Linked) -> Self {
        let Linked { vertex, fragment, interface } = linked;
        let inputs = VertexInputs::of(&interface);
        let source =
            Source { vertex, fragment, inputs, samplers: interface.samplers.clone(), targets: interface.targets };
        let remembered = precompiler.and_then(|precompiler| {
            Some(Remembered { precompiler: precompiler.clone(), source: Packed::new(&source)? })
        });
        let code = gpu.make(|| gpu.compiled(&Default::default(), |_| Code::new(gpu, source))).ok();
        Self(Arc::new(Stages { interface, code, remembered, pipelines: Mutex::new(LruCache::sparse(PIPELINES)) }))
    }

    /// What it needs from a draw.
    #[inline]
    pub fn interface(&self) -> &Interface {
        &self.0.interface
    }

    pub(crate) fn writes(&self, location: u8) -> bool {
        self.interface().targets >> location & 1 != 0
    }

    /// The colour attachments that it reads copies of, apart from those that are spilled.
    pub(crate) fn destinations(&self) -> impl Iterator<Item = u8> {
        self.interface().samplers.iter().filter_map(|sampler| match sampler.id {
            SamplerId::Destination(slot) if sampler.spill_layer.is_none() => Some(slot),
            _ => None,
        })
    }

    /// Whether it reads copies that have to be brought up to date for each draw.
    pub(crate) fn reads_copies(&self) -> bool {
        self.destinations().next().is_some() || self.interface().samplers.iter().any(|it| it.spill_layer.is_some())
    }

    /// `None` if the device refused it.
    pub(crate) fn code(&self) -> Option<&Code> {
        self.0.code.as_deref()
    }

    /// `None` if the device refuses it.
    pub(crate) fn pipeline(&self, gpu: &Gpu, key: &PipelineKey) -> Option<Handle<wgpu::RenderPipeline>> {
        let code = self.0.code.as_ref()?;
        let compile = || match &self.0.remembered {
            Some(Remembered { precompiler, source }) => precompiler.pipeline(source, code, key),
            None => code.pipeline_for_draw(gpu, key),
        };
        let make = || {
            gpu.made_bytes.fetch_add(PIPELINE_BYTES, Ordering::Relaxed);
            gpu.make(compile).ok()
        };
        self.0.pipelines.lock().get_or_insert_ref(key, make).clone()
    }
}

impl PartialEq for Shader {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Shader {}

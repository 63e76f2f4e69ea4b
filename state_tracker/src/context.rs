//! The context, and the objects that several contexts share.

use std::sync::Arc;

use afterglow_renderer::{Device, Fence, Recorder};
use parking_lot::Mutex;

use crate::buffer::{Buffer, BufferBindings};
use crate::debug::DebugOutput;
use crate::draw::Derived;
use crate::list::{Lists, SharedLists};
use crate::state::{AttribStacks, Dirty, Matrices, State};
use crate::vertex::{Arrays, Immediate};
use crate::{
    ErrorCode, Names, Options, assembly, ati, cpu, evaluator, framebuffer, glsl, pixel, query, rectangle, texture,
};

/// An OpenGL context. Its methods are GL's commands, each written beside the state that it changes.
pub struct Context {
    pub(crate) device: Arc<Device>,
    pub(crate) options: Options,
    pub(crate) recorder: Recorder,
    pub(crate) shared: Arc<ShareGroup>,
    /// A clone of its group's `members`.
    membership: Arc<()>,
    pub(crate) error: Option<ErrorCode>,
    pub(crate) debug: DebugOutput,

    pub(crate) state: State,
    pub(crate) matrices: Matrices,
    pub(crate) attrib_stacks: AttribStacks,
    /// What has changed since `derived` was brought up to date.
    pub(crate) dirty: Dirty,
    pub(crate) derived: Derived,

    pub(crate) immediate: Immediate,
    pub(crate) arrays: Arrays,
    pub(crate) buffers: BufferBindings,
    pub(crate) lists: Lists,
    pub(crate) evaluators: evaluator::Evaluators,
    pub(crate) cpu: cpu::Cpu,
    pub(crate) pixel: pixel::PixelState,
    pub(crate) textures: texture::Textures,
    pub(crate) framebuffers: framebuffer::Framebuffers,
    pub(crate) atlas: rectangle::Atlas,
    pub(crate) queries: query::Queries,
    pub(crate) assembly: assembly::Assembly,
    pub(crate) ati: ati::Ati,
    pub(crate) glsl: glsl::Glsl,
}

/// The objects that a group of contexts has in common (appendix D.1).
#[derive(Default)]
pub struct ShareGroup {
    pub(crate) lists: SharedLists,
    pub(crate) buffers: Mutex<Names<Arc<Buffer>>>,
    pub(crate) textures: Mutex<Names<Arc<texture::TextureObject>>>,
    pub(crate) framebuffers: framebuffer::SharedFramebuffers,
    pub(crate) assembly: assembly::SharedAssembly,
    pub(crate) ati: ati::SharedAti,
    pub(crate) glsl: glsl::SharedGlsl,
    pub(crate) syncs: Mutex<Names<Fence>>,
    /// Each of the group's contexts holds a clone, so this counts them.
    members: Arc<()>,
}

impl Context {
    /// A context in its initial state, with no drawable. It joins `share`, or else starts a group of its own.
    pub fn new(device: Arc<Device>, share: Option<&Arc<ShareGroup>>, options: Options) -> Self {
        let shared = share.cloned().unwrap_or_default();
        Self {
            recorder: Recorder::new(device.clone()),
            device,
            membership: shared.members.clone(),
            shared,
            error: None,
            debug: Default::default(),
            state: Default::default(),
            matrices: Default::default(),
            attrib_stacks: Default::default(),
            dirty: Dirty::all(),
            derived: Default::default(),
            immediate: Default::default(),
            arrays: Default::default(),
            buffers: Default::default(),
            lists: Default::default(),
            evaluators: Default::default(),
            cpu: Default::default(),
            pixel: Default::default(),
            textures: texture::Textures::new(options.sampling),
            framebuffers: Default::default(),
            atlas: Default::default(),
            queries: Default::default(),
            assembly: Default::default(),
            ati: Default::default(),
            glsl: Default::default(),
            options,
        }
    }

    /// The group whose objects it shares.
    pub fn share_group(&self) -> &Arc<ShareGroup> {
        &self.shared
    }

    /// Whether its group has another context.
    pub(crate) fn shares_objects(&self) -> bool {
        // The group holds one reference, and this context another.
        Arc::strong_count(&self.membership) > 2
    }

    /// Counts a call through an entry point, for the HUD and the benchmarks.
    #[inline]
    pub fn count_call(&mut self) {
        self.recorder.gl_calls.calls += 1;
    }

    /// Whether its group has no objects, nor names reserved for any.
    pub fn has_no_objects(&self) -> bool {
        let ShareGroup { lists, buffers, textures, framebuffers, assembly, ati, glsl, syncs, members: _ } =
            &*self.shared;
        lists.read().is_empty()
            && buffers.lock().is_empty()
            && textures.lock().is_empty()
            && framebuffers.objects.lock().is_empty()
            && framebuffers.renderbuffers.lock().is_empty()
            && assembly.lock().is_empty()
            && ati.lock().is_empty()
            && glsl.lock().is_empty()
            && syncs.lock().is_empty()
    }

    /// Moves a context that [has no objects](Self::has_no_objects) to another group.
    pub fn join(&mut self, group: Arc<ShareGroup>) {
        self.membership = group.members.clone();
        self.shared = group;
    }

    /// The device that it draws with.
    pub fn device(&self) -> &Arc<Device> {
        &self.device
    }
}

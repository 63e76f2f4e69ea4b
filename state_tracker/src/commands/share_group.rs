//! The objects that several contexts share (appendix D.1).

use std::sync::Arc;

use afterglow_renderer::Fence;
use parking_lot::Mutex;

use super::{Context, SharedLists};
use crate::base::Names;
use crate::objects::Buffer;
use crate::objects::framebuffer::{FramebufferObject, Renderbuffer};
use crate::objects::program::assembly::SharedAssembly;
use crate::objects::program::ati::SharedAti;
use crate::objects::program::glsl::SharedGlsl;
use crate::objects::texture::{SharedSamplers, SharedTextures};

/// The objects that a group of contexts has in common.
// It is on this floor, and not among the objects, because display lists are made of commands.
#[derive(Default)]
pub struct ShareGroup {
    pub(super) lists: SharedLists,
    pub(super) buffers: Mutex<Names<Arc<Buffer>>>,
    pub(super) textures: SharedTextures,
    pub(super) samplers: SharedSamplers,
    pub(super) framebuffers: Mutex<Names<Arc<FramebufferObject>>>,
    pub(super) renderbuffers: Mutex<Names<Arc<Renderbuffer>>>,
    pub(super) assembly: SharedAssembly,
    pub(super) ati: SharedAti,
    pub(super) glsl: SharedGlsl,
    pub(super) syncs: Mutex<Names<Fence>>,
    /// Each of the group's contexts holds a clone, so this counts them.
    pub(super) members: Arc<()>,
}

impl Context {
    /// The group whose objects it shares.
    pub fn share_group(&self) -> &Arc<ShareGroup> {
        &self.shared
    }

    /// Whether its group has another context.
    pub(super) fn shares_objects(&self) -> bool {
        // The group holds one reference, and this context another.
        Arc::strong_count(&self.membership) > 2
    }

    /// Whether its group has no objects, nor names reserved for any.
    pub fn has_no_objects(&self) -> bool {
        let ShareGroup {
            lists,
            buffers,
            textures,
            samplers,
            framebuffers,
            renderbuffers,
            assembly,
            ati,
            glsl,
            syncs,
            members: _,
        } = &*self.shared;
        lists.read().is_empty()
            && buffers.lock().is_empty()
            && textures.lock().is_empty()
            && samplers.lock().is_empty()
            && framebuffers.lock().is_empty()
            && renderbuffers.lock().is_empty()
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
}

//! The [`Context`], whose methods are GL's commands. There is a file or a folder for each part of the specification.
//!
//! A command checks what only the whole context can know, and hands each lower floor the narrowest borrow that it
//! needs. The rules that all commands share are here too: the `glBegin` check, display lists and the error flag.

mod buffer;
mod debug;
mod error;
pub mod es1;
pub mod es2;
mod fence;
mod framebuffer;
mod get;
mod list;
mod pixel;
mod program;
mod query;
mod recovery;
mod render_mode;
mod share_group;
mod state;
mod sync;
mod texture;
mod vertex;

pub use debug::*;
pub use fence::*;
use framebuffer::WindowUse;
pub use get::*;
pub use list::*;
pub use pixel::*;
pub use program::*;
pub use query::ConditionMode;
pub use share_group::*;
use state::*;
pub use state::{BumpParameterName, IndexedCapability};
pub use sync::*;
pub use texture::*;

use std::sync::Arc;

use afterglow_renderer::Device;

use crate::base::{ErrorCode, Options, Profile, ReleaseBehavior, Result};
use crate::draw::Drawer;
use crate::objects::Objects;
use crate::state::{DebugOutput, Dirty, RenderResults, State};
use crate::vertices::Immediate;

/// An OpenGL context.
pub struct Context {
    device: Arc<Device>,
    options: Options,
    release_behavior: ReleaseBehavior,
    window_use: WindowUse,
    /// It comes before the objects, so that its last batch is submitted before they and the drawables are dropped.
    drawer: Drawer,
    shared: Arc<ShareGroup>,
    /// A clone of its group's `members`, by which the group counts its contexts.
    membership: Arc<()>,
    /// The error flag: the first error since `glGetError`.
    error: Option<ErrorCode>,
    debug: DebugOutput,

    state: State,
    objects: Objects,
    /// What has changed in `state` and `objects` since the last [`Self::resolve`].
    dirty: Dirty,

    attrib_stacks: AttribStacks,
    lists: Lists,
    immediate: Immediate,
    /// What selection and feedback have gathered.
    results: RenderResults,
}

impl Context {
    /// A context in its initial state, with no drawable. It joins `share`, or else starts a group of its own.
    pub fn new(device: Arc<Device>, share: Option<&Arc<ShareGroup>>, options: Options) -> Self {
        let shared = share.cloned().unwrap_or_default();
        Self {
            membership: shared.members.clone(),
            shared,
            release_behavior: ReleaseBehavior::default(),
            window_use: WindowUse::default(),
            error: None,
            debug: DebugOutput::default(),
            state: State::initial(options.profile),
            objects: Objects::new(options.sampling),
            dirty: Dirty::all(),
            drawer: Drawer::new(device.clone(), options.shader_observers.clone()),
            attrib_stacks: AttribStacks::default(),
            lists: Lists::default(),
            immediate: Immediate::default(),
            results: RenderResults::default(),
            device,
            options,
        }
    }

    /// The device that it draws with.
    pub fn device(&self) -> &Arc<Device> {
        &self.device
    }

    /// The API that it presents.
    #[inline]
    pub fn profile(&self) -> Profile {
        self.options.profile
    }

    /// Counts a call through an entry point, for the HUD and the benchmarks.
    #[inline]
    pub fn count_call(&mut self) {
        self.drawer.recorder().gl_calls.calls += 1;
    }

    /// The first phase of a draw: finds its target, programs and textures, and tells the drawer what has changed.
    /// The second phase gives the drawer a [`Snapshot`](crate::derive::Snapshot), which it can only read.
    #[inline]
    fn resolve(&mut self) -> Result {
        if !self.objects.samplers.has_shared && self.shares_objects() {
            self.objects.samplers.has_shared = true;
            self.dirty |= Dirty::TEXTURES;
        }
        self.objects.resolve(&self.state, self.options.dialect, &mut self.dirty, self.drawer.recorder())?;
        self.drawer.invalidate(std::mem::take(&mut self.dirty));
        Ok(())
    }

    /// Finds only the target, for a command that may make no fragments.
    #[inline]
    fn resolve_target(&mut self) -> Result {
        self.objects.resolve_target(&self.state, &mut self.dirty, self.drawer.recorder())
    }
}

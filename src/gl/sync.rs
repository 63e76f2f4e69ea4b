//! Sync objects, and fences.

use std::time::Duration;

pub use afterglow_state_tracker::commands::SyncParameterName;
pub use afterglow_state_tracker::commands::WaitStatus;
use afterglow_state_tracker::{Result, consts};
use afterglow_state_tracker::commands::{FenceCondition, SyncCondition, SyncName, TIMEOUT_IGNORED};

use super::Value;
use super::table::Argument;

/// The name of a sync object, in any context of its share group. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SyncObject(SyncName);

impl Argument<SyncName> for SyncObject {
    fn convert(self) -> Result<SyncName> {
        Ok(self.0)
    }
}

commands! {
    /// Makes a sync object, which is signalled once the GPU has carried out every earlier command.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// gl.clear(ClearMask::COLOR);
    /// let cleared = gl.fence_sync();
    /// assert_ne!(gl.client_wait_sync(cleared, std::time::Duration::MAX), WaitStatus::TimeoutExpired);
    /// gl.delete_sync(cleared);
    /// gl.get_error()?;
    /// # Ok::<(), Error>(())
    /// ```
    "glFenceSync" fn fence_sync() -> SyncObject
        = |gl| gl.fence_sync(SyncCondition::GpuCommandsComplete, 0).map(SyncObject);
    /// Whether `sync` is a sync object that has not been deleted.
    "glIsSync" fn is_sync(sync: SyncObject) -> bool;
    /// Deletes a sync object.
    "glDeleteSync" fn delete_sync(sync: SyncObject);
    /// Waits until a sync object is signalled, or for `timeout`. It flushes first, as with
    /// `GL_SYNC_FLUSH_COMMANDS_BIT`.
    "glClientWaitSync" fn client_wait_sync(sync: SyncObject, timeout: Duration) -> WaitStatus = |gl| {
        let nanoseconds = timeout.as_nanos().try_into().unwrap_or(u64::MAX);
        gl.client_wait_sync(sync.0, consts::SYNC_FLUSH_COMMANDS_BIT, nanoseconds)
    };
    /// Has the GPU put off this context's later commands until a sync object is signalled. The caller does not wait.
    "glWaitSync" fn wait_sync(sync: SyncObject) = |gl| gl.wait_sync(sync.0, 0, TIMEOUT_IGNORED);
    /// Reads whether a sync object is signalled, or another of its parameters.
    "glGetSync" fn get_sync(sync: SyncObject, name: SyncParameterName) -> Value;
    /// Gives a sync object a name for people to read.
    "glObjectPtrLabel" fn object_ptr_label(sync: SyncObject, label: &str);
    /// The label of a sync object, which is empty if it has none.
    "glGetObjectPtrLabel" fn get_object_ptr_label(sync: SyncObject) -> String;

    /// Fills `names` with unused names for the fences of `NV_fence`, which came before sync objects.
    "glGenFencesNV" fn gen_fences_nv(names: &mut [u32]);
    /// Deletes fences.
    "glDeleteFencesNV" fn delete_fences_nv(names: &[u32]);
    /// Whether `name` is that of a fence which has been set.
    "glIsFenceNV" fn is_fence_nv(name: u32) -> bool;
    /// Sets a fence, which is finished once the GPU has carried out every earlier command.
    "glSetFenceNV" fn set_fence_nv(name: u32) = |gl| gl.set_fence_nv(name, FenceCondition::AllCompleted);
    /// Whether a fence is finished.
    "glTestFenceNV" | "glGetFenceivNV" fn test_fence_nv(name: u32) -> bool;
    /// Waits until a fence is finished.
    "glFinishFenceNV" fn finish_fence_nv(name: u32);
}

//! Sync objects (`ARB_sync`).

use std::time::Duration;

use afterglow_renderer::Fence;

use super::{Context, require_label_fits};
use crate::base::{Result, Value, consts};
use crate::command;

/// `GL_TIMEOUT_IGNORED`
pub const TIMEOUT_IGNORED: u64 = u64::MAX;

/// `GL_MAX_SERVER_WAIT_TIMEOUT`. The GPU carries out every context's work in the order of the flushes, so `glWaitSync`
/// never has to wait.
pub(super) const SERVER_WAIT_TIMEOUT: u32 = 0;

/// The name of a sync object, which C holds as a `GLsync`. The default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SyncName(pub usize);

impl SyncName {
    /// Its number in the share group's table. A pointer that is too large to be one gives 0, which is never in use.
    fn number(self) -> u32 {
        self.0.try_into().unwrap_or(0)
    }
}

gl_enum! {
    /// What a fence waits for.
    pub enum SyncCondition {
        GpuCommandsComplete = SYNC_GPU_COMMANDS_COMPLETE,
    }

    /// How a wait for a sync object ended.
    #[derive(Default)]
    pub enum WaitStatus {
        AlreadySignaled = ALREADY_SIGNALED,
        TimeoutExpired = TIMEOUT_EXPIRED,
        ConditionSatisfied = CONDITION_SATISFIED,
        #[default]
        WaitFailed = WAIT_FAILED,
    }
}

numbered_gl_enum! {
    /// A property of a sync object.
    pub enum SyncParameterName {
        ObjectType = OBJECT_TYPE,
        Condition = SYNC_CONDITION,
        Status = SYNC_STATUS,
        Flags = SYNC_FLAGS,
    }
}

fn require_flags_within(flags: u32, allowed: u32) -> Result {
    match flags & !allowed {
        0 => Ok(()),
        stray => Err(invalid_value!("the flags have bits that this command does not take, {stray:#x}")),
    }
}

impl Context {
    fn fence(&self, sync: SyncName) -> Result<Fence> {
        let fence = self.shared.syncs.lock().get(sync.number()).cloned();
        fence.ok_or_else(|| invalid_value!("{:#x} is not a sync object", sync.0))
    }

    /// `glFenceSync`
    #[command]
    pub fn fence_sync(&mut self, condition: SyncCondition, flags: u32) -> Result<SyncName> {
        let SyncCondition::GpuCommandsComplete = condition;
        require_flags_within(flags, 0)?;
        self.follow_device();
        let fence = self.drawer.recorder().fence();
        // Programs wait for another thread's fence without the flush that the specification asks for, since Mesa
        // flushes here whenever there is another context.
        if self.shares_objects() {
            self.drawer.recorder().flush();
        }
        let mut syncs = self.shared.syncs.lock();
        let name = syncs.generate();
        syncs.insert(name, fence);
        Ok(SyncName(name as usize))
    }

    /// `glIsSync`
    #[command]
    pub fn is_sync(&mut self, sync: SyncName) -> Result<bool> {
        Ok(self.shared.syncs.lock().get(sync.number()).is_some())
    }

    /// `glDeleteSync`. A thread that is waiting for it goes on waiting.
    #[command]
    pub fn delete_sync(&mut self, sync: SyncName) -> Result {
        if sync != SyncName::default() {
            self.fence(sync)?;
            self.shared.syncs.lock().remove(sync.number());
        }
        Ok(())
    }

    /// `glClientWaitSync`. A fence of this context's is flushed even without the flag, or the wait could only time out.
    #[command]
    pub fn client_wait_sync(&mut self, sync: SyncName, flags: u32, nanoseconds: u64) -> Result<WaitStatus> {
        let fence = self.fence(sync)?;
        require_flags_within(flags, consts::SYNC_FLUSH_COMMANDS_BIT)?;
        if self.drawer.recorder().wait_for(&fence, Duration::ZERO) {
            return Ok(WaitStatus::AlreadySignaled);
        }
        if flags & consts::SYNC_FLUSH_COMMANDS_BIT != 0 {
            self.flush()?;
        }
        if nanoseconds > 0 && self.drawer.recorder().wait_for(&fence, Duration::from_nanos(nanoseconds)) {
            return Ok(WaitStatus::ConditionSatisfied);
        }
        Ok(WaitStatus::TimeoutExpired)
    }

    /// `glWaitSync`
    #[command]
    pub fn wait_sync(&mut self, sync: SyncName, flags: u32, timeout: u64) -> Result {
        self.fence(sync)?;
        require_flags_within(flags, 0)?;
        if timeout != TIMEOUT_IGNORED {
            return Err(invalid_value!("the timeout must be GL_TIMEOUT_IGNORED"));
        }
        Ok(())
    }

    /// `glGetSynciv`
    #[command]
    pub fn get_sync(&mut self, sync: SyncName, name: SyncParameterName) -> Result<Value> {
        let fence = self.fence(sync)?;
        Ok(Value::from(match name {
            SyncParameterName::ObjectType => consts::SYNC_FENCE,
            SyncParameterName::Condition => consts::SYNC_GPU_COMMANDS_COMPLETE,
            SyncParameterName::Status if self.drawer.recorder().wait_for(&fence, Duration::ZERO) => consts::SIGNALED,
            SyncParameterName::Status => consts::UNSIGNALED,
            SyncParameterName::Flags => 0,
        }))
    }

    /// `glObjectPtrLabel`
    #[command]
    pub fn object_ptr_label(&mut self, sync: SyncName, label: &[u8]) -> Result {
        self.fence(sync)?;
        require_label_fits(label)?;
        self.shared.syncs.lock().labels().insert(sync.number(), label.to_vec());
        Ok(())
    }

    /// `glGetObjectPtrLabel`
    #[command]
    pub fn get_object_ptr_label(&mut self, sync: SyncName) -> Result<Vec<u8>> {
        self.fence(sync)?;
        Ok(self.shared.syncs.lock().labels().get(&sync.number()).cloned().unwrap_or_default())
    }
}

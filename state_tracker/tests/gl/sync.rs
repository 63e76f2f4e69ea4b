//! Sync objects.

use afterglow_state_tracker::ErrorCode::InvalidValue;
use afterglow_state_tracker::commands::{SyncCondition, SyncName, TIMEOUT_IGNORED, WaitStatus};
use afterglow_state_tracker::consts::*;

use crate::harness::{Gl, context_on, named, refusal};

fn fence(gl: &mut Gl) -> SyncName {
    gl.rect(-1.0, -1.0, 1.0, 1.0).unwrap();
    gl.fence_sync(SyncCondition::GpuCommandsComplete, 0).unwrap()
}

fn property(gl: &mut Gl, sync: SyncName, name: u32) -> u32 {
    gl.get_sync(sync, named(name)).unwrap().ints()[0] as u32
}

#[test]
fn a_fence_is_signaled_by_a_wait_by_asking_or_by_a_finish() {
    let mut gl = Gl::new();
    let waited = fence(&mut gl);
    assert_ne!(gl.client_wait_sync(waited, 0, u64::MAX).unwrap(), WaitStatus::TimeoutExpired);
    assert_eq!(gl.client_wait_sync(waited, 0, 0).unwrap(), WaitStatus::AlreadySignaled);

    let asked = fence(&mut gl);
    let mut answers = (0..60_000).map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        property(&mut gl, asked, SYNC_STATUS)
    });
    assert!(answers.any(|status| status == SIGNALED));

    let finished = fence(&mut gl);
    gl.finish().unwrap();
    let properties = [OBJECT_TYPE, SYNC_CONDITION, SYNC_STATUS, SYNC_FLAGS].map(|it| property(&mut gl, finished, it));
    assert_eq!(properties, [SYNC_FENCE, SYNC_GPU_COMMANDS_COMPLETE, SIGNALED, 0]);
}

#[test]
fn a_fence_that_another_context_has_not_flushed_times_out() {
    let mut gl = Gl::new();
    let sync = fence(&mut gl);
    let mut other = context_on(gl.device().clone(), Some(gl.share_group()));
    assert_eq!(other.client_wait_sync(sync, SYNC_FLUSH_COMMANDS_BIT, 1_000_000).unwrap(), WaitStatus::TimeoutExpired);
    gl.flush().unwrap();
    assert_ne!(other.client_wait_sync(sync, 0, u64::MAX).unwrap(), WaitStatus::TimeoutExpired);
}

#[test]
fn names_flags_and_timeouts_are_checked() {
    let mut gl = Gl::new();
    let sync = fence(&mut gl);
    assert_eq!(refusal(gl.fence_sync(SyncCondition::GpuCommandsComplete, 1)), InvalidValue);
    assert_eq!(refusal(gl.client_wait_sync(sync, 2, 0)), InvalidValue);
    assert_eq!(refusal(gl.wait_sync(sync, 1, TIMEOUT_IGNORED)), InvalidValue);
    assert_eq!(refusal(gl.wait_sync(sync, 0, 0)), InvalidValue);
    gl.wait_sync(sync, 0, TIMEOUT_IGNORED).unwrap();
    gl.object_ptr_label(sync, b"frame").unwrap();
    assert_eq!(gl.get_object_ptr_label(sync).unwrap(), b"frame");

    gl.delete_sync(SyncName::default()).unwrap();
    assert!(gl.is_sync(sync).unwrap());
    gl.delete_sync(sync).unwrap();
    assert!(!gl.is_sync(sync).unwrap());
    assert_eq!(refusal(gl.delete_sync(sync)), InvalidValue);
    assert_eq!(refusal(gl.get_object_ptr_label(sync)), InvalidValue);
}

//! Deep recursion, away from the caller: that may be a game's thread, with little stack to give.

use std::{io, panic, thread};

/// Runs `work` on a thread with `bytes` of stack, and waits for it. A panic passes to the caller.
pub fn on_thread<T: Send>(name: &str, bytes: usize, work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().name(name.into()).stack_size(bytes).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}

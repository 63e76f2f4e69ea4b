//! Showing only the last of many quick flushes of the front buffer.
//!
//! A single-buffered program may flush after every line that it draws. Nobody could see each of those pictures, but the
//! last has to appear even if the program never calls GL again. So a thread shows it a refresh later.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::JoinHandle;

use crate::output::Output;
use crate::pacing::NOMINAL_REFRESH;

/// The thread that shows an output's put-off frames.
pub(crate) struct LateFlusher {
    pub output: Arc<Output>,
    /// `None` only while it is dropped.
    running: Option<Running>,
}

struct Running {
    wake_ups: SyncSender<()>,
    thread: JoinHandle<()>,
}

impl LateFlusher {
    pub fn start(output: Arc<Output>) -> io::Result<Self> {
        let (wake_ups, received) = mpsc::sync_channel(1);
        let on_thread = output.clone();
        let thread = afterglow_process::thread::spawn("afterglow-flush", move || work(&on_thread, received))?;
        Ok(Self { output, running: Some(Running { wake_ups, thread }) })
    }

    /// Says that a frame has been put off.
    pub fn wake(&self) {
        if let Some(running) = &self.running {
            // If the channel is full, the thread is going to look anyway.
            let _ = running.wake_ups.try_send(());
        }
    }
}

impl Drop for LateFlusher {
    fn drop(&mut self) {
        let Some(running) = self.running.take() else { return };
        if self.output.is_inherited() {
            // A child of `fork` has no such thread.
            std::mem::forget(running);
            return;
        }
        drop(running.wake_ups);
        // A panic of the thread's has been reported already.
        let _ = running.thread.join();
    }
}

/// Runs until the sender is dropped.
fn work(output: &Output, wake_ups: Receiver<()>) {
    for () in wake_ups {
        std::thread::sleep(NOMINAL_REFRESH);
        output.show_put_off();
    }
}

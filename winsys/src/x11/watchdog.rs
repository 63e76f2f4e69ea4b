//! Giving up a connection that the server has stopped serving.
//!
//! X.Org's server has a flaw: a connection that ignores grabs is still put aside if it has a request waiting at the very
//! moment that one begins. The program then waits for its frame, and the frame waits for the program to end its grab.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::common::fork_handlers;

/// A wait has stalled after this many ticks. They are counted, so that time in which the process is stopped is not.
const STALL_TICKS: u32 = 10;
const TICK: Duration = Duration::from_millis(50);

/// A thread that notices a wait that does not end. It ends when this is dropped.
pub(super) struct Watchdog(Sender<Wait>);

enum Wait {
    Begins,
    Ends,
}

impl Watchdog {
    pub fn start(on_stall: impl FnOnce() + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let work = move || {
            if stalls(&receiver) {
                on_stall();
            }
        };
        fork_handlers::prepare_to_start_thread();
        afterglow_process::thread::spawn("afterglow-watch", work)?;
        Ok(Self(sender))
    }

    pub fn watch<T>(&self, wait: impl FnOnce() -> T) -> T {
        // After a stall, nobody is listening.
        let _ = self.0.send(Wait::Begins);
        let result = wait();
        let _ = self.0.send(Wait::Ends);
        result
    }
}

/// Returns true at the first stall, and false once the watchdog is dropped.
fn stalls(news: &Receiver<Wait>) -> bool {
    let mut waits = 0_u32;
    let mut ticks = 0;
    while ticks < STALL_TICKS {
        let first = if waits == 0 {
            let Ok(first) = news.recv() else { return false };
            Some(first)
        } else {
            None
        };
        // The news is read only at each tick. A thread that waited for it would be woken four times in every frame.
        std::thread::sleep(TICK);
        ticks += 1;
        for wait in first.into_iter().chain(news.try_iter()) {
            match wait {
                Wait::Begins => waits += 1,
                Wait::Ends => {
                    waits -= 1;
                    ticks = 0;
                }
            }
        }
    }
    true
}

//! Waiting for Afterglow's threads at `exit` or `fork`, which a signal handler may have called.
//!
//! The call that the handler interrupted never goes on. If it holds what a worker needs, such as its turn at the X
//! connection, the worker never finishes either. So these waits end when no other thread is getting anywhere.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// The other threads have stalled if they use no CPU time for this long. A slow compile uses plenty.
const STALL: Duration = Duration::from_secs(1);
/// Their time is measured to within this.
const CLOCK_NOISE: Duration = Duration::from_millis(5);
/// For a program whose own threads stay busy, such as one that plays sound.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

thread_local! {
    /// When this thread last gave up a wait.
    static GAVE_UP_AT: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Waits until `is_done`, and returns false if the other threads stall first.
pub(crate) fn wait_until(mut is_done: impl FnMut() -> bool) -> bool {
    retry(|| is_done().then_some(())).is_some()
}

/// Repeats `attempt` until it gives a value, or the other threads stall.
pub(crate) fn retry<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    let mut progress_at = start;
    let mut time_used = time_of_other_threads();
    // Many exit handlers wait, one straight after another, and one stall must not cost each of them the whole time.
    let has_just_given_up = GAVE_UP_AT.get().is_some_and(|then| then.elapsed() < STALL);
    loop {
        if let Some(value) = attempt() {
            return Some(value);
        }
        let time_used_now = time_of_other_threads();
        if time_used_now > time_used + CLOCK_NOISE {
            progress_at = Instant::now();
            time_used = time_used_now;
        }
        if has_just_given_up || progress_at.elapsed() > STALL || start.elapsed() > LONGEST_WAIT {
            GAVE_UP_AT.set(Some(Instant::now()));
            return None;
        }
        std::thread::sleep(Duration::from_micros(500));
    }
}

/// The CPU time that the rest of the process has used.
#[cfg(unix)]
fn time_of_other_threads() -> Duration {
    let read = |clock| {
        // SAFETY: a time is plain data, and the call gets a valid pointer to one.
        let time = unsafe {
            let mut time = std::mem::zeroed();
            libc::clock_gettime(clock, &mut time);
            time
        };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    };
    read(libc::CLOCK_PROCESS_CPUTIME_ID).saturating_sub(read(libc::CLOCK_THREAD_CPUTIME_ID))
}

/// Without signal handlers nothing stalls, so all the time that passes counts.
#[cfg(not(unix))]
fn time_of_other_threads() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_stall_is_waited_out_once_even_if_other_waits_succeed_meanwhile() {
        assert!(!wait_until(|| false));
        assert!(wait_until(|| true));
        let mut attempts = 0;
        let never = || {
            attempts += 1;
            false
        };
        assert!(!wait_until(never));
        assert_eq!(attempts, 1);
    }
}

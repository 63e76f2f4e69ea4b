//! Finding the threads of the GPU's driver, and waiting for them to fall asleep, before a `fork`.
//!
//! They go on for a moment after the GPU is idle, and Mesa writes its shader cache in the background. If one of them
//! holds the lock of its queue at the `fork`, the child waits for that lock for ever in Mesa's exit handler. No API
//! waits for them, so this asks the kernel what they are doing.

use std::fs;
use std::time::{Duration, Instant};

/// On a busy machine Mesa's cache threads, which have the lowest priority, can be a long time in getting their turn.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// One of the signals that glibc keeps for itself. It is blocked only while a thread is starting or ending.
const GLIBC_SIGNAL: libc::c_int = 32;

/// What `/proc` says of a thread.
#[derive(Debug, PartialEq)]
struct Thread {
    id: libc::pid_t,
    is_asleep: bool,
    /// Signal 1 is bit 0.
    blocked_signals: u64,
    /// How often it has gone to sleep. Some kernels do not say.
    sleeps: Option<u64>,
}

impl Thread {
    fn parse(status: &str) -> Option<Self> {
        let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        Some(Self {
            id: field("Pid:")?.parse().ok()?,
            is_asleep: !field("State:")?.starts_with(['R', 'D']),
            blocked_signals: u64::from_str_radix(field("SigBlk:")?, 16).ok()?,
            sleeps: field("voluntary_ctxt_switches:").and_then(|count| count.parse().ok()),
        })
    }

    fn blocks(&self, signal: libc::c_int) -> bool {
        self.blocked_signals & (1 << (signal - 1)) != 0
    }

    /// Whether it has the mask that Mesa and Afterglow give their threads, or is too new to have a mask of its own.
    ///
    /// That mask has every signal but a few faults. A program's threads nearly always block either fewer, or all.
    fn may_be_drivers(&self) -> bool {
        let blocks_most = [libc::SIGINT, libc::SIGUSR1, libc::SIGURG].into_iter().all(|signal| self.blocks(signal));
        (blocks_most && !self.blocks(libc::SIGSYS)) || self.blocks(GLIBC_SIGNAL)
    }
}

/// Waits until the threads of the GPU's driver are all asleep at once. Nothing may give them new work meanwhile.
pub(crate) fn wait_until_asleep() {
    let start = Instant::now();
    while !are_asleep() && start.elapsed() < LONGEST_WAIT {
        std::thread::sleep(Duration::from_micros(500));
    }
}

/// The handles of the driver's threads, but for any that is starting or ending.
pub(crate) fn handles() -> Vec<libc::pthread_t> {
    let settled = drivers_threads().into_iter().filter(|thread| !thread.blocks(GLIBC_SIGNAL));
    settled.filter_map(|thread| handle_of(thread.id)).collect()
}

/// glibc has no call that turns a thread's number into its handle. But the kernel knows where each thread's list of
/// robust mutexes starts, which is at the same distance from every handle.
fn handle_of(id: libc::pid_t) -> Option<libc::pthread_t> {
    const THIS_THREAD: libc::pid_t = 0;
    let robust_list = |id: libc::pid_t| {
        let (mut start, mut size) = (0_usize, 0_usize);
        // SAFETY: the kernel writes one word through each pointer.
        let status = unsafe { libc::syscall(libc::SYS_get_robust_list, id, &raw mut start, &raw mut size) };
        (status == 0 && start != 0).then_some(start)
    };
    // SAFETY: it has no preconditions.
    let own_handle = unsafe { libc::pthread_self() } as usize;
    let distance = robust_list(THIS_THREAD)?.wrapping_sub(own_handle);
    Some(robust_list(id)?.wrapping_sub(distance) as libc::pthread_t)
}

fn are_asleep() -> bool {
    let threads = drivers_threads();
    // They are read one by one, so a later one may have woken an earlier one. A second reading would then differ.
    threads.iter().all(|thread| thread.is_asleep) && threads == drivers_threads()
}

fn drivers_threads() -> Vec<Thread> {
    // SAFETY: it has no preconditions. glibc has had a function for it only since 2.30.
    let this_thread = unsafe { libc::syscall(libc::SYS_gettid) }.to_string();
    let Ok(tasks) = fs::read_dir("/proc/self/task") else { return Vec::new() };
    let others = tasks.flatten().filter(|task| task.file_name() != *this_thread);
    let statuses = others.filter_map(|task| fs::read(task.path().join("status")).ok());
    let threads = statuses.filter_map(|status| Thread::parse(&String::from_utf8_lossy(&status)));
    threads.filter(Thread::may_be_drivers).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_busy_thread_with_the_drivers_mask_is_waited_for() {
        static IS_DONE: AtomicBool = AtomicBool::new(false);
        let work = || {
            let start = Instant::now();
            while start.elapsed() < Duration::from_millis(50) {}
            IS_DONE.store(true, SeqCst);
        };
        let start = Instant::now();
        crate::thread::spawn("busy", work).unwrap();
        wait_until_asleep();
        assert!(IS_DONE.load(SeqCst) || start.elapsed() >= LONGEST_WAIT);
    }

    #[test]
    fn a_threads_number_gives_its_handle() {
        // SAFETY: neither call has preconditions.
        let (id, handle) = unsafe { (libc::syscall(libc::SYS_gettid) as libc::pid_t, libc::pthread_self()) };
        assert_eq!(std::thread::spawn(move || handle_of(id)).join().unwrap(), Some(handle));
    }

    #[test]
    fn the_programs_own_threads_are_told_by_their_masks() {
        let may_be_drivers =
            |mask| Thread::parse(&format!("State:\tR (running)\nPid:\t7\nSigBlk:\t{mask}\n")).unwrap().may_be_drivers();
        let [none, sdl, all] = ["0000000000000000", "000000000e017007", "fffffffe7ffbfeff"];
        let [mesa, starting] = ["fffffffe3ffbfaff", "fffffffffffbfeff"];
        assert_eq!([none, sdl, all].map(may_be_drivers), [false; 3]);
        assert_eq!([mesa, starting].map(may_be_drivers), [true; 2]);
    }
}

//! Fitting into a process whose addresses are limited, as by the `ulimit -v` of a batch queue.

use afterglow_renderer::Error;

/// What a device, its threads and a small window's first frames take.
const LEAST_ROOM: usize = 144 << 20;

/// Under this limit, what is only reserved would leave the program too little.
#[cfg(target_os = "linux")]
const TIGHT_LIMIT: u64 = 2 << 30;

/// Whether the process may map so little that addresses have to be saved.
#[cfg(target_os = "linux")]
pub(crate) fn is_tight() -> bool {
    let mut limit = libc::rlimit64 { rlim_cur: u64::MAX, rlim_max: u64::MAX };
    // SAFETY: the pointer is valid.
    unsafe { libc::getrlimit64(libc::RLIMIT_AS, &mut limit) };
    limit.rlim_cur < TIGHT_LIMIT
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn is_tight() -> bool {
    false
}

/// Has new threads share `malloc`'s arena, if addresses are tight.
///
/// glibc reserves 64 MiB for each thread that allocates, for as long as it can. The threads of the renderer and of the
/// GPU's driver would take all that there is, and leave no room for the next one's stack.
pub(crate) fn prepare_for_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if is_tight() {
        // SAFETY: it changes only where later allocations come from.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// Refuses to go on if the limit leaves too little, since the small allocations that would then fail end the process.
pub(crate) fn require_room() -> Result<(), Error> {
    let mut probe = Vec::<u8>::new();
    if is_tight() && probe.try_reserve_exact(LEAST_ROOM).is_err() {
        return Err(Error::Device("the limit on the process's address space (`ulimit -v`) leaves it no room".into()));
    }
    std::hint::black_box(probe);
    Ok(())
}

/// Keeps glibc from handing lavapipe's scene memory back to the kernel after each frame, to be faulted in again.
///
/// A thread's memory comes in heaps of 64 MiB, and glibc unmaps an empty one unless it is to keep that much in hand. A
/// frame of 200,000 triangles takes more than one heap, and would spend most of its time in page faults.
pub(crate) fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
    if !is_tight() {
        const HEAP: libc::c_int = 64 << 20;
        // SAFETY: these change only where later allocations come from, and when free pages go back.
        unsafe {
            libc::mallopt(libc::M_TOP_PAD, HEAP);
            // Setting any parameter stops glibc from raising these two by itself, so they get the most that it would.
            libc::mallopt(libc::M_MMAP_THRESHOLD, HEAP / 2);
            libc::mallopt(libc::M_TRIM_THRESHOLD, HEAP);
        }
    }
}

/// Hands the heap's free pages back to the kernel.
///
/// glibc keeps what a thread has freed in that thread's own arena. Each device has new threads, so on a software adapter
/// the process would otherwise grow with each of its first dozen losses.
pub(crate) fn release_freed_memory() {
    // SAFETY: it touches only memory that is free.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0);
    }
}

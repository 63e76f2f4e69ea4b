//! What the program lends the driver: its allocator, and a way to wait.

use std::alloc::{GlobalAlloc, Layout};
use std::pin::pin;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::task::{self, Poll, Wake, Waker};

/// What Emscripten's `malloc` and `realloc` promise.
const MALLOC_ALIGNMENT: usize = 8;

static HOST: OnceLock<&Host> = OnceLock::new();

/// `struct afterglow_host` of `c/driver.c`.
#[repr(C)]
pub struct Host {
    memalign: unsafe extern "C" fn(alignment: usize, size: usize) -> *mut u8,
    realloc: unsafe extern "C" fn(*mut u8, usize) -> *mut u8,
    free: unsafe extern "C" fn(*mut u8),
    /// Lets the page's event loop run, until that calls `resume`.
    suspend: extern "C" fn(),
    resume: extern "C" fn(),
}

impl Host {
    /// Has to come before anything allocates. Only the first call counts.
    pub fn connect(&'static self) {
        if HOST.set(self).is_ok() {
            afterglow_process::browser::log_to_console();
            afterglow_process::browser::allow_waits(|future| block_on(future));
        }
    }

    fn get() -> &'static Self {
        HOST.get().expect("`afterglow_find` is the only way in, and it connects")
    }
}

/// Suspends the program until `future` is over.
///
/// The page's event handlers may call the program meanwhile. They find no context current, since the suspended call may be
/// in the middle of changing it.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let current = afterglow_gl_api::current();
    // SAFETY: there is no pointer to keep valid.
    unsafe { afterglow_gl_api::set_current(None) };
    let alarm = Arc::new(Alarm::default());
    let waker = Waker::from(alarm.clone());
    let mut future = pin!(future);
    let output = loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut task::Context::from_waker(&waker)) {
            break output;
        }
        while !alarm.has_rung.swap(false, Relaxed) {
            (Host::get().suspend)();
        }
    };
    // SAFETY: it was current when this call began, and only the suspended program may destroy it.
    unsafe { afterglow_gl_api::set_current(current) };
    output
}

#[derive(Default)]
struct Alarm {
    has_rung: AtomicBool,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.has_rung.store(true, Relaxed);
        (Host::get().resume)();
    }
}

/// Two allocators cannot both grow one memory, so the driver uses the program's.
struct ProgramsAllocator;

#[global_allocator]
static ALLOCATOR: ProgramsAllocator = ProgramsAllocator;

// SAFETY: these are C's functions of the same meaning, and `realloc` is used only where it keeps the alignment.
unsafe impl GlobalAlloc for ProgramsAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: a layout's alignment is a power of two.
        unsafe { (Host::get().memalign)(layout.align(), layout.size()) }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the block is from this allocator.
        unsafe { (Host::get().free)(block) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if layout.align() <= MALLOC_ALIGNMENT {
            // SAFETY: the block is from this allocator.
            return unsafe { (Host::get().realloc)(block, size) };
        }
        // SAFETY: the blocks are apart and each holds what is copied. The old one is freed only if there is a new one.
        unsafe {
            let moved = (Host::get().memalign)(layout.align(), size);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

//! Acting when one of the program's threads ends, as to release the context that it has left current.
//!
//! A `thread_local` destructor will not do, since those also run at `exit`, before the handlers in which programs go
//! on calling GL. A POSIX key's destructor runs only when the thread itself ends.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::sync::LazyLock;

thread_local! {
    /// It has no destructor, so it can still be read when the key's runs.
    static ACTION: Cell<Option<fn()>> = const { Cell::new(None) };
}

/// The values of the key. The program's own keys may have destructors that call GL, and they come in no known order.
/// But a key that is set again gets a second round, after all of the first.
const FIRST_ROUND: usize = 1;
const SECOND_ROUND: usize = 2;

static KEY: LazyLock<Option<libc::pthread_key_t>> = LazyLock::new(|| {
    let mut key = 0;
    // SAFETY: the library is never unloaded, so the destructor lasts.
    (unsafe { libc::pthread_key_create(&mut key, Some(thread_ends)) } == 0).then_some(key)
});

/// Has `action` run when this thread ends, in place of any that was given before. It must not panic.
pub fn then(action: fn()) {
    ACTION.set(Some(action));
    set(FIRST_ROUND);
}

fn set(round: usize) {
    if let Some(key) = *KEY {
        // SAFETY: the key is never deleted, and its value is never dereferenced.
        unsafe { libc::pthread_setspecific(key, ptr::without_provenance(round)) };
    }
}

extern "C" fn thread_ends(round: *mut c_void) {
    if round.addr() == FIRST_ROUND {
        set(SECOND_ROUND);
    } else if let Some(action) = ACTION.take() {
        action();
    }
}

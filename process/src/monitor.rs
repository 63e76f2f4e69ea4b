//! A lock that a signal handler may ask for, whatever its thread was doing with it.
//!
//! Games call `exit` from one, most often while they wait for the worker. The standard library's lock allows a wait
//! inside a wait. parking_lot's has one place in its queue for each thread, and hands the lock to the interrupted wait.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, TryLockError};

use crate::thread::Uncancellable;

thread_local!(static IS_HOLDER: Cell<bool> = const { Cell::new(false) });

/// A value, and a way to wait for it to change. A thread holds at most one. A panic does not spoil it.
pub(crate) struct Monitor<T> {
    value: Mutex<T>,
    changed: Condvar,
}

impl<T> Monitor<T> {
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(value), changed: Condvar::new() }
    }

    /// Waits until the value `is_ready`, unless this thread is the holder and would wait for ever.
    pub fn when(&self, is_ready: impl Fn(&T) -> bool) -> Option<Held<'_, T>> {
        if IS_HOLDER.get() {
            return None;
        }
        let mut value = self.value.lock().unwrap_or_else(PoisonError::into_inner);
        while !is_ready(&value) {
            value = self.changed.wait(value).unwrap_or_else(PoisonError::into_inner);
        }
        Some(Held::new(value))
    }

    pub fn is_held_by_this_thread(&self) -> bool {
        IS_HOLDER.get()
    }

    pub fn if_free(&self) -> Option<Held<'_, T>> {
        match self.value.try_lock() {
            Ok(value) => Some(Held::new(value)),
            Err(TryLockError::Poisoned(error)) => Some(Held::new(error.into_inner())),
            Err(TryLockError::WouldBlock) => None,
        }
    }

    pub fn notify(&self) {
        self.changed.notify_all();
    }
}

/// The holder calls the GPU's driver.
pub(crate) struct Held<'a, T> {
    value: MutexGuard<'a, T>,
    _uncancellable: Uncancellable,
}

impl<'a, T> Held<'a, T> {
    fn new(value: MutexGuard<'a, T>) -> Self {
        IS_HOLDER.set(true);
        Self { value, _uncancellable: Uncancellable::begin() }
    }
}

impl<T> Drop for Held<'_, T> {
    fn drop(&mut self) {
        IS_HOLDER.set(false);
    }
}

impl<T> Deref for Held<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Held<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

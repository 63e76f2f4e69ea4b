//! The thread's current context, and the way into it.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::sync::{Mutex, PoisonError};

use afterglow_state_tracker::{Context, Error, Result, is_strict};

use crate::convert::Outcome;

thread_local! {
    static CURRENT: Cell<Option<NonNull<Context>>> = const { Cell::new(None) };
}

/// Makes `context` the one that this thread's GL calls reach.
///
/// # Safety
/// While it is current, the context must stay where it is, and nothing else may use it during a GL call on this thread.
pub unsafe fn set_current(context: Option<NonNull<Context>>) {
    CURRENT.set(context);
}

/// The context that this thread's GL calls reach.
pub fn current() -> Option<NonNull<Context>> {
    CURRENT.get()
}

/// The context as an entry point sees it: with the methods of `calls` in front of its own.
#[repr(transparent)]
pub(crate) struct Edge(pub(crate) Context);

impl Deref for Edge {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.0
    }
}

impl DerefMut for Edge {
    #[inline]
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.0
    }
}

/// Runs the entry point `name`. It returns `fallback` if the call is refused or the thread has no context.
#[inline]
pub(crate) fn enter<C, T: Outcome<C>>(name: &'static str, fallback: C, call: impl FnOnce(&mut Edge) -> Result<T>) -> C {
    let Some(context) = CURRENT.get() else { return fallback };
    // SAFETY: `set_current`'s caller gave this thread sole use of the context, and `Edge` has its layout.
    let gl = unsafe { context.cast::<Edge>().as_mut() };
    gl.count_call();
    match catch_unwind(AssertUnwindSafe(|| call(gl))) {
        Ok(Ok(outcome)) => return outcome.into_c(),
        Ok(Err(error)) => refused(gl, name, error, T::LISTED),
        Err(_) => panicked(name),
    }
    fallback
}

#[cold]
fn refused(gl: &mut Context, name: &'static str, error: Error, listed: bool) {
    let report = if listed { Context::report_listed } else { Context::report };
    if catch_unwind(AssertUnwindSafe(|| report(gl, name, &error))).is_err() {
        panicked(name);
    }
}

#[cold]
fn panicked(name: &'static str) {
    static MENTIONED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    if is_strict() {
        std::process::abort();
    }
    if MENTIONED.lock().unwrap_or_else(PoisonError::into_inner).insert(name) {
        log::error!("{name} met a bug in Afterglow, and was abandoned");
    }
}

//! The thread's current context, and the way into it.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::NonNull;
use std::sync::{Mutex, OnceLock, PoisonError};

use afterglow_state_tracker::{Context, Error, Profile, Result, invalid_operation};

use crate::convert::Outcome;
use crate::x86_abi::Work;

/// A thread's context, under its [`Profile`], so that one comparison tells an entry point whether it may use it.
#[derive(Clone, Copy)]
enum Current {
    OpenGl(NonNull<Context>),
    OpenGlEs1(NonNull<Context>),
    OpenGlEs2(NonNull<Context>),
    None,
}

thread_local! {
    static CURRENT: Cell<Current> = const { Cell::new(Current::None) };
}

static WITHOUT_CONTEXT: OnceLock<fn(&'static str)> = OnceLock::new();

/// Has `observer` told the name of each command that is called in a thread without a context. It must not panic.
pub fn on_call_without_context(observer: fn(&'static str)) {
    WITHOUT_CONTEXT.get_or_init(|| observer);
}

/// Makes `context` the one that this thread's GL calls reach.
///
/// # Safety
/// Nothing may be changing the context during this call. While it is current, it must stay where it is, and nothing
/// else may use it during a GL call on this thread.
pub unsafe fn set_current(context: Option<NonNull<Context>>) {
    // SAFETY: the caller vouches that the context is alive, and that nothing is changing it.
    CURRENT.set(context.map_or(Current::None, |context| match unsafe { context.as_ref() }.profile() {
        Profile::OpenGl => Current::OpenGl(context),
        Profile::OpenGlEs1 => Current::OpenGlEs1(context),
        Profile::OpenGlEs2 => Current::OpenGlEs2(context),
    }));
}

/// The context that this thread's GL calls reach.
pub fn current() -> Option<NonNull<Context>> {
    match CURRENT.get() {
        Current::OpenGl(context) | Current::OpenGlEs1(context) | Current::OpenGlEs2(context) => Some(context),
        Current::None => None,
    }
}

/// The profile of that context.
pub fn current_profile() -> Option<Profile> {
    match CURRENT.get() {
        Current::OpenGl(_) => Some(Profile::OpenGl),
        Current::OpenGlEs1(_) => Some(Profile::OpenGlEs1),
        Current::OpenGlEs2(_) => Some(Profile::OpenGlEs2),
        Current::None => None,
    }
}

/// The context as C's entry points see it: with the methods of `calls`, which hide its own of the same name.
#[repr(transparent)]
pub(crate) struct CContext(pub(crate) Context);

impl CContext {
    #[inline]
    fn of(context: &mut Context) -> &mut Self {
        // SAFETY: `CContext` is transparent, so it has the context's layout.
        unsafe { &mut *std::ptr::from_mut(context).cast() }
    }
}

impl Deref for CContext {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.0
    }
}

impl DerefMut for CContext {
    #[inline]
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.0
    }
}

/// Runs the entry point `name` of `profile`, or `otherwise` if the thread has no context of that profile. It returns
/// `fallback` if the call is refused.
#[inline]
pub(crate) fn enter<C, T: Outcome<C>>(
    profile: Profile,
    name: &'static str,
    work: Work,
    fallback: C,
    call: impl FnOnce(&mut CContext) -> Result<T>,
    otherwise: impl FnOnce() -> C,
) -> C {
    let mut context = match (profile, CURRENT.get()) {
        (Profile::OpenGl, Current::OpenGl(context))
        | (Profile::OpenGlEs1, Current::OpenGlEs1(context))
        | (Profile::OpenGlEs2, Current::OpenGlEs2(context)) => context,
        _ => return otherwise(),
    };
    // SAFETY: `set_current`'s caller gave this thread sole use of the context.
    let gl = unsafe { context.as_mut() };
    let returned = guard(name, work, fallback, gl, |gl| call(CContext::of(gl)));
    if gl.has_deliveries() {
        deliver_debug_messages();
    }
    returned
}

#[inline]
fn guard<C, T: Outcome<C>>(
    name: &'static str,
    work: Work,
    fallback: C,
    gl: &mut Context,
    call: impl FnOnce(&mut Context) -> Result<T>,
) -> C {
    gl.count_call();
    match work.run_in_default_modes(|| catch_unwind(AssertUnwindSafe(|| call(gl)))) {
        Ok(Ok(outcome)) => return outcome.into_c(),
        Ok(Err(error)) => refused(gl, name, error, T::LISTED),
        Err(_) => {
            gl.recover_from_panic();
            panicked(gl, name);
        }
    }
    fallback
}

/// Gives the program's debug callback what the command had to say.
///
/// The command is over and nothing borrows the context, so the callback may call GL, release the context or throw.
#[cold]
fn deliver_debug_messages() {
    // SAFETY: whoever made it current gave this thread sole use of the context, and the borrow ends before the call.
    while let Some(delivery) = current().and_then(|mut context| unsafe { context.as_mut() }.take_delivery()) {
        delivery.make();
    }
}

/// Refuses a command that the thread's context, if it has one, lacks.
#[cold]
pub(crate) fn foreign(name: &'static str) {
    let Some(mut context) = current() else {
        WITHOUT_CONTEXT.get().inspect(|observer| observer(name));
        return;
    };
    // SAFETY: whoever made it current gave this thread sole use of the context.
    let gl = unsafe { context.as_mut() };
    let api = match gl.profile() {
        Profile::OpenGl => "OpenGL 2.1 without the imaging subset",
        Profile::OpenGlEs1 => "OpenGL ES 1.1",
        Profile::OpenGlEs2 => "OpenGL ES 2.0",
    };
    refused(gl, name, invalid_operation!("{api} has no such command"), false);
    deliver_debug_messages();
}

#[cold]
fn refused(gl: &mut Context, name: &'static str, error: Error, listed: bool) {
    let report = if listed { Context::report_listed } else { Context::report };
    if catch_unwind(AssertUnwindSafe(|| report(gl, name, &error))).is_err() {
        panicked(gl, name);
    }
}

#[cold]
fn panicked(gl: &Context, name: &'static str) {
    static MENTIONED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    if gl.device().is_strict() {
        std::process::abort();
    }
    if MENTIONED.lock().unwrap_or_else(PoisonError::into_inner).insert(name) {
        log::error!("{name} met a bug in Afterglow, and was abandoned");
    }
}

//! Contexts, and the calling thread's binding of one to its surfaces.

use std::cell::{RefCell, UnsafeCell};
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use afterglow_process::HostedDevice;
use afterglow_state_tracker::state::{AttribMask, Capability};
use afterglow_state_tracker::{AnyEnum, Context as Gl, Profile, ReleaseBehavior, ShareGroup};
use parking_lot::Mutex;

use super::config::Config;
use super::process;
use super::surface::Surface;

thread_local! {
    // It has no destructor, because programs call GL from `atexit` handlers, which run after those.
    static BINDING: RefCell<ManuallyDrop<Option<Binding>>> = const { RefCell::new(ManuallyDrop::new(None)) };
}

/// Uses this thread's binding, unless a call that is using it was interrupted: Quake's engines shut down from a signal
/// handler, most often in the middle of a swap.
fn with_binding<T>(action: impl FnOnce(&mut Option<Binding>) -> Option<T>) -> Option<T> {
    BINDING.with(|binding| action(&mut *binding.try_borrow_mut().ok()?))
}

/// A GL context, which one thread at a time may claim.
pub struct Context {
    pub profile: Profile,
    /// `None` for a context that was made without a config.
    pub config: Option<Config>,
    pub screen: i32,
    hosted: &'static HostedDevice,
    share_group: Mutex<Arc<ShareGroup>>,
    claimed: AtomicBool,
    /// What it last drew to.
    last_surface: Mutex<Weak<Surface>>,
    gl: UnsafeCell<Gl>,
}

// SAFETY: `gl` is reached only through a `Claim`, and `claimed` allows one of those at a time.
unsafe impl Sync for Context where Gl: Send {}

/// A context or a buffer is in use elsewhere.
pub struct Busy;

impl Context {
    /// An OpenGL context. `None` if there is no device.
    pub fn new(config: Option<Config>, screen: i32, share: Option<&Self>, debug: bool) -> Option<Arc<Self>> {
        Self::with_profile(Profile::OpenGl, config, screen, share, debug)
    }

    pub fn with_profile(
        profile: Profile,
        config: Option<Config>,
        screen: i32,
        share: Option<&Self>,
        debug: bool,
    ) -> Option<Arc<Self>> {
        super::version::note_settled();
        // Objects belong to a device, so a context that shares them stays on theirs, even in a child of `fork`.
        let hosted = share.map_or_else(|| process::hosted_device_to_draw_with().ok(), |share| Some(share.hosted))?;
        let device = hosted.device().or_successor();
        let mut gl = afterglow_process::new_context(&device, share.map(Self::share_group).as_ref(), profile);
        // While it had its objects to itself, a context kept their texels back until its next flush.
        if share.is_some_and(|share| current().is_some_and(|current| std::ptr::eq(&*current, share))) {
            with_current(flush);
        }
        if debug {
            gl.enable(Capability::DebugOutput).ok()?;
        }
        let share_group = Mutex::new(gl.share_group().clone());
        Some(Arc::new(Self {
            profile,
            config,
            screen,
            hosted,
            share_group,
            claimed: AtomicBool::new(false),
            last_surface: Mutex::default(),
            gl: UnsafeCell::new(gl),
        }))
    }

    fn share_group(&self) -> Arc<ShareGroup> {
        self.share_group.lock().clone()
    }

    /// Starts to share with `other`, unless that would leave objects or other contexts behind. Returns whether the two
    /// share now.
    #[cfg(windows)]
    pub fn join(self: &Arc<Self>, other: &Self) -> Result<bool, Busy> {
        let wanted = other.share_group();
        let mut own = self.share_group.lock();
        if Arc::ptr_eq(&own, &wanted) {
            return Ok(true);
        }
        let mut join = |gl: &mut Gl| {
            // This value holds one reference, and `gl` the other.
            let is_free = Arc::strong_count(&own) == 2 && gl.has_no_objects();
            if is_free {
                gl.join(wanted.clone());
                *own = wanted.clone();
            }
            is_free
        };
        Ok(if is_current(self) { with_current(join) == Some(true) } else { join(Claim::new(self)?.gl()) })
    }

    /// Whether it is current in some thread.
    #[cfg(windows)]
    pub fn is_claimed(&self) -> bool {
        self.claimed.load(Ordering::Relaxed)
    }

    /// Says whether a context that is not current yet is to be flushed whenever it is released.
    pub fn set_release_behavior(self: &Arc<Self>, behavior: ReleaseBehavior) {
        if let Ok(mut claim) = Claim::new(self) {
            claim.gl().set_release_behavior(behavior);
        }
    }

    /// Copies the attribute groups in `mask` from `source`, which may be current in this thread.
    pub fn copy_from(self: &Arc<Self>, source: &Arc<Self>, mask: u32) -> Result<(), Busy> {
        let mut destination = Claim::new(self)?;
        let mut copy = |source: &mut Gl| {
            flush(source);
            destination.gl().copy_state_from(source, AttribMask::from_bits_truncate(mask));
        };
        if is_current(source) {
            with_current(copy);
        } else if !Arc::ptr_eq(self, source) {
            copy(Claim::new(source)?.gl());
        }
        Ok(())
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Some(surface) = self.last_surface.get_mut().upgrade() {
            surface.note_context_destroyed();
        }
    }
}

/// The sole right to use a context.
struct Claim(Arc<Context>);

impl Claim {
    fn new(context: &Arc<Context>) -> Result<Self, Busy> {
        if context.claimed.swap(true, Ordering::Acquire) { Err(Busy) } else { Ok(Self(context.clone())) }
    }

    fn gl(&mut self) -> &mut Gl {
        // SAFETY: this is the only claim. The GL entry points use the context too, but only on this same thread, and
        // not during a window-system call.
        unsafe { &mut *self.0.gl.get() }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.claimed.store(false, Ordering::Release);
    }
}

/// The surfaces that a context draws to and reads from.
#[derive(Clone)]
pub struct Surfaces {
    pub draw: Arc<Surface>,
    pub read: Arc<Surface>,
}

struct Binding {
    claim: Claim,
    surfaces: Option<Surfaces>,
    /// It came through `fork`, and GL's entry points are not to reach the context.
    is_inherited: bool,
}

impl Binding {
    fn bind(&mut self, surfaces: Option<Surfaces>) {
        let gl = self.claim.gl();
        if gl.release_behavior() == ReleaseBehavior::Flush {
            flush(gl);
        }
        if let Some(new) = &surfaces {
            new.draw.choose_adapter(gl.device());
        }
        let (draw, read) = surfaces.as_ref().map(|new| (new.draw.drawable.clone(), new.read.drawable.clone())).unzip();
        gl.bind_drawables(draw, read);
        for surface in surfaces.iter().flat_map(|new| [&new.draw, &new.read]) {
            surface.note_bound();
        }
        for surface in self.surfaces.iter().flat_map(|old| [&old.draw, &old.read]) {
            surface.note_unbound();
        }
        if let Some(new) = &surfaces {
            *self.claim.0.last_surface.lock() = Arc::downgrade(&new.draw);
        }
        self.surfaces = surfaces;
        self.is_inherited = false;
    }
}

/// Makes `context` this thread's. If it cannot, the thread keeps the one that it has.
pub fn make_current(context: &Arc<Context>, surfaces: Option<Surfaces>) -> Result<(), Busy> {
    if is_interrupting() {
        return Err(Busy);
    }
    if !is_current(context) {
        let claim = Claim::new(context)?;
        release();
        // If the thread ends with the context still current, another thread must be able to take it over.
        #[cfg(unix)]
        afterglow_process::thread_end::then(|| _ = process::guard(release));
        BINDING.with_borrow_mut(|binding| **binding = Some(Binding { claim, surfaces: None, is_inherited: false }));
    }
    with_bound(|binding| binding.bind(surfaces));
    Ok(())
}

/// Flushes this thread's context, and leaves the thread without one.
pub fn release() {
    // SAFETY: there is no pointer to keep valid.
    unsafe { afterglow_gl_api::set_current(None) };
    if let Some(mut binding) = with_binding(Option::take) {
        binding.bind(None);
    }
}

/// [`release`] without the device: what the context has not flushed waits for the next thread that binds it.
#[cfg(windows)]
pub fn abandon() {
    // SAFETY: there is no pointer to keep valid.
    unsafe { afterglow_gl_api::set_current(None) };
    with_binding(Option::take);
}

/// For a child of `fork`: GL's entry points do nothing until it binds a context.
#[cfg(target_os = "linux")]
pub(super) fn disown() {
    // SAFETY: there is no pointer to keep valid.
    unsafe { afterglow_gl_api::set_current(None) };
    with_binding(|binding| binding.as_mut().map(|binding| binding.is_inherited = true));
}

/// Whether this call is a signal handler's or a window procedure's, and has interrupted one that is using the binding.
pub fn is_interrupting() -> bool {
    with_binding(|_| Some(())).is_none()
}

/// This thread's context.
pub fn current() -> Option<Arc<Context>> {
    with_binding(|binding| Some(binding.as_ref()?.claim.0.clone()))
}

/// Whether `context` is this thread's.
pub fn is_current(context: &Arc<Context>) -> bool {
    current().is_some_and(|current| Arc::ptr_eq(&current, context))
}

/// The surfaces of this thread's context.
pub fn current_surfaces() -> Option<Surfaces> {
    with_binding(|binding| binding.as_ref()?.surfaces.clone())
}

/// Uses this thread's context, if it has one.
pub fn with_current<T>(action: impl FnOnce(&mut Gl) -> T) -> Option<T> {
    with_bound(|binding| action(binding.claim.gl()))
}

/// Uses this thread's binding, and then lets GL's entry points reach its context. Meanwhile they do nothing: a signal
/// handler or a debug callback would find the context half changed.
fn with_bound<T>(action: impl FnOnce(&mut Binding) -> T) -> Option<T> {
    struct Hidden<'a>(&'a mut Binding);
    impl Drop for Hidden<'_> {
        fn drop(&mut self) {
            let context = &self.0.claim.0;
            // SAFETY: the binding keeps the context alive and claimed until `release` takes the pointer back, and
            // `action` is done with it.
            unsafe { afterglow_gl_api::set_current(NonNull::new(context.gl.get()).filter(|_| !self.0.is_inherited)) };
        }
    }
    with_binding(|binding| {
        let hidden = Hidden(binding.as_mut()?);
        // SAFETY: there is no pointer to keep valid.
        unsafe { afterglow_gl_api::set_current(None) };
        Some(action(hidden.0))
    })
}

/// What the value of a context's attribute for its release behaviour asks for, or `None` if the value is unknown.
/// GLX, EGL and WGL use the same numbers.
pub fn release_behavior(value: Option<i32>) -> Option<ReleaseBehavior> {
    const NONE: i32 = 0;
    const FLUSH: i32 = 0x2098;
    match value.unwrap_or(FLUSH) {
        NONE => Some(ReleaseBehavior::None),
        FLUSH => Some(ReleaseBehavior::Flush),
        _ => None,
    }
}

/// Runs `wait`, which may be inside a GL call. A signal handler or a window procedure that interrupts it finds the
/// thread without a context, and so waits for no lock that the call holds.
pub fn while_hidden<T>(wait: impl FnOnce() -> T) -> T {
    let current = afterglow_gl_api::current();
    // SAFETY: there is no pointer to keep valid.
    unsafe { afterglow_gl_api::set_current(None) };
    // SAFETY: the binding keeps that context alive and claimed, and nothing can change it while it is borrowed.
    scopeguard::defer!(unsafe { afterglow_gl_api::set_current(current) });
    BINDING.with(|binding| {
        let _borrowed = binding.try_borrow_mut();
        wait()
    })
}

/// An implicit `glFlush`. Inside `glBegin` it does nothing, and raises no error since the program did not call it.
pub fn flush(gl: &mut Gl) {
    gl.flush_at_once().ok();
}

/// `glGetIntegerv` on this thread's context. `None` without one, and inside `glBegin`.
pub fn integer(name: u32) -> Option<u32> {
    with_current(|gl| gl.get(AnyEnum(name)).ok()?.converted().next())?
}

/// Uses this thread's context, or else a temporary one. It does nothing if it interrupts another such use.
pub(super) fn with_any(action: impl Fn(&mut Gl)) {
    if with_current(&action).is_some() {
        return;
    }
    with_binding(|_| {
        let mut gl = afterglow_process::new_context(&process::device()?, None, Profile::OpenGl);
        action(&mut gl);
        flush(&mut gl);
        Some(())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_that_interrupts_a_call_leaves_that_call_its_context() {
        let context = Context::new(None, 0, None, false).unwrap();
        assert!(make_current(&context, None).is_ok());
        let seen = with_current(|_| {
            release();
            (current().is_some(), afterglow_gl_api::current().is_some(), Claim::new(&context).is_ok())
        });
        assert_eq!(seen, Some((false, false, false)));
        release();
        assert!(Claim::new(&context).is_ok());
    }
}

//! Pipelines that earlier runs of the program needed, compiled before a draw asks for them.
//!
//! The host keeps the saved bytes between runs, and lends the thread that compiles. A draw finds a pipeline by its
//! shader's bytes and its key, so a stale entry is never drawn with. It only wastes a compile.

mod history;
mod saved;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

pub(crate) use history::Packed;
use history::{Entry, History};
use rustc_hash::FxHashMap;
use saved::Saved;
use web_time::Instant;

use crate::Error;
use crate::gpu::{Gpu, catching};
use crate::resource::{Code, PipelineKey};

/// The history is saved this long after it changes, with whatever else has changed by then. Games are often killed, so
/// exit would be too late.
const SAVE_DELAY: Duration = Duration::from_millis(500);

/// The driver's cache gathers the pipelines of every run. Past this size, the next run starts it afresh.
const MOST_DRIVER_BYTES: usize = 64 << 20;

/// Where a pipeline is put when it has been compiled ahead. A draw that comes in the middle of that waits.
type PendingPipeline = Arc<OnceLock<Option<wgpu::RenderPipeline>>>;

/// Compiles the pipelines of earlier runs, and notes this run's for the next.
#[derive(Debug)]
pub struct Precompiler {
    gpu: Arc<Gpu>,
    /// The driver's own cache, on the back ends that have one.
    driver_cache: Option<wgpu::PipelineCache>,
    /// The standard library's lock, because the thread is usually waiting when the program forks (see `clippy.toml`).
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    history: History,
    /// What is yet to be compiled, the most urgent first.
    jobs: VecDeque<Entry>,
    /// The pipelines that no draw has taken yet.
    pending: FxHashMap<Entry, PendingPipeline>,
    /// When the history is to be saved, if it has changed.
    save_at: Option<Instant>,
    /// The thread is inside the GPU's driver, or is saving.
    is_busy: bool,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    /// The thread keeps out of the driver, which `exit` may be tearing down.
    #[default]
    Paused,
    Working,
    /// It is paused for good, because the process is ending.
    Halted,
    /// The device is going, so the thread saves and returns.
    Stopped,
}

impl Precompiler {
    /// Takes up what an earlier run saved. It is paused until [`Self::resume`].
    pub(crate) fn new(gpu: Arc<Gpu>, saved: &[u8]) -> Self {
        let Saved { mut history, driver_data } = Saved::from_bytes(saved).unwrap_or_default();
        let driver_cache = driver_cache(&gpu, driver_data.as_deref()).or_else(|| driver_cache(&gpu, None));
        let latest = history.start_latest();
        let mut state = State { history, ..State::default() };
        state.add_jobs(latest);
        Self { gpu, driver_cache, state: state.into(), changed: Condvar::new() }
    }

    /// The pipeline for a draw: one that has been compiled ahead, or else a new one.
    pub(crate) fn pipeline(
        &self,
        source: &Packed,
        code: &Code,
        key: &PipelineKey,
    ) -> Result<wgpu::RenderPipeline, Error> {
        let entry = Entry { source: source.digest(), key: *key };
        let mut state = self.lock();
        let has_room = state.history.has_room();
        let likely_next = state.history.note(entry, source);
        state.add_jobs(likely_next);
        if has_room && state.history.has_news() {
            state.save_at.get_or_insert_with(|| Instant::now() + SAVE_DELAY);
        }
        state.resume();
        let pending = state.pending.remove(&entry);
        drop(state);
        self.changed.notify_all();

        // If the thread has not begun on it, this keeps it from doing so.
        if let Some(pipeline) = pending.and_then(|pending| pending.get_or_init(|| None).clone()) {
            return Ok(pipeline);
        }
        let gpu = &*self.gpu;
        gpu.counters.lock().pipelines += 1;
        // The driver's cache forgets nothing, so it stops growing when the history does.
        let cache = self.driver_cache.as_ref().filter(|_| has_room);
        gpu.compiled(&code.was_refused, |device| {
            // A failure may be the cache's doing, so it counts only if it comes again without one.
            let cached = cache.map(|cache| catching(device, || code.pipeline(device, key, Some(cache))));
            match cached {
                Some((pipeline, None)) => pipeline,
                _ => code.pipeline(device, key, None),
            }
        })
    }

    /// Lets the compiling go on. A draw that needs a new pipeline does so too.
    pub fn resume(&self) {
        let was_paused = self.lock().resume();
        if was_paused {
            self.changed.notify_all();
        }
    }

    /// Holds back every job after the one in hand. Returns whether that one is over; if not, ask again.
    pub fn try_pause(&self) -> bool {
        self.try_enter(Mode::Paused)
    }

    /// [`Self::try_pause`], and nothing resumes it.
    pub fn try_halt(&self) -> bool {
        self.try_enter(Mode::Halted)
    }

    /// A signal handler may call this while its own thread holds the lock, so it never waits for that.
    fn try_enter(&self, mode: Mode) -> bool {
        let mut state = match self.state.try_lock() {
            Ok(state) => state,
            Err(TryLockError::Poisoned(error)) => error.into_inner(),
            Err(TryLockError::WouldBlock) => return false,
        };
        if !matches!(state.mode, Mode::Halted | Mode::Stopped) {
            state.mode = mode;
        }
        !state.is_busy
    }

    /// Makes [`Self::work`] save and return.
    pub fn stop(&self) {
        self.lock().mode = Mode::Stopped;
        self.changed.notify_all();
    }

    /// The body of the thread that compiles. `save` is given the bytes for the next run whenever they have changed.
    pub fn work(&self, save: impl Fn(&[u8])) {
        let mut state = self.lock();
        loop {
            let mode = state.mode;
            match mode {
                Mode::Stopped => return drop(self.save(state, &save)),
                Mode::Working if let Some(entry) = state.jobs.pop_front() => {
                    if let Some(pending) = state.pending.get(&entry).cloned()
                        && let Some(source) = state.history.source(entry)
                    {
                        state = self.unlocked(state, || self.compile(&pending, &source, &entry.key));
                    }
                }
                Mode::Working if let Some(save_at) = state.save_at => {
                    state = match save_at.checked_duration_since(Instant::now()) {
                        Some(left) => self.changed.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0,
                        None => self.save(state, &save),
                    };
                }
                Mode::Working | Mode::Paused | Mode::Halted => {
                    state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                }
            }
        }
    }

    fn compile(&self, pending: &PendingPipeline, source: &Packed, key: &PipelineKey) {
        let Some(source) = source.unpack() else { return };
        let device = &self.gpu.device;
        pending.get_or_init(|| {
            // The entry may have been saved with other features, so an error is nobody's bug.
            let make = || Code::new(&self.gpu, source).pipeline(device, key, self.driver_cache.as_ref());
            let (pipeline, error) = catching(device, make);
            error.is_none().then_some(pipeline)
        });
    }

    fn save<'a>(&'a self, mut state: MutexGuard<'a, State>, save: &impl Fn(&[u8])) -> MutexGuard<'a, State> {
        if state.save_at.take().is_none() {
            return state;
        }
        let history = state.history.for_next_run();
        self.unlocked(state, || {
            let driver_data = self.driver_cache.as_ref().and_then(wgpu::PipelineCache::get_data);
            let driver_data = driver_data.filter(|data| data.len() <= MOST_DRIVER_BYTES);
            if let Some(bytes) = (Saved { history, driver_data }).to_bytes() {
                save(&bytes);
            }
        })
    }

    /// Runs a slow `job` without the lock. A panic costs only that job.
    fn unlocked<'a>(&'a self, mut state: MutexGuard<'a, State>, job: impl FnOnce()) -> MutexGuard<'a, State> {
        state.is_busy = true;
        drop(state);
        let _ = catch_unwind(AssertUnwindSafe(job));
        let mut state = self.lock();
        state.is_busy = false;
        state
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Returns whether it was paused.
    fn resume(&mut self) -> bool {
        let was_paused = self.mode == Mode::Paused;
        if was_paused {
            self.mode = Mode::Working;
        }
        was_paused
    }

    fn add_jobs(&mut self, entries: Vec<Entry>) {
        self.pending.extend(entries.iter().map(|&entry| (entry, PendingPipeline::default())));
        // What a draw has just pointed to is needed soonest.
        entries.into_iter().rev().for_each(|entry| self.jobs.push_front(entry));
    }
}

/// The driver's own cache, if it has one and takes `data`.
///
/// wgpu refuses the data of another device, even when asked to fall back. The cache that it gives then is invalid, and
/// so is every pipeline that is made with it.
fn driver_cache(gpu: &Gpu, data: Option<&[u8]>) -> Option<wgpu::PipelineCache> {
    if !gpu.features.contains(wgpu::Features::PIPELINE_CACHE) {
        return None;
    }
    let descriptor = wgpu::PipelineCacheDescriptor { label: None, data, fallback: true };
    // SAFETY: the data came from `get_data`, as its checksum shows. wgpu checks that this driver made it.
    let (cache, error) = catching(&gpu.device, || unsafe { gpu.device.create_pipeline_cache(&descriptor) });
    error.is_none().then_some(cache)
}

//! Pipelines that earlier runs of the program needed, compiled on a worker before a draw asks for them.
//!
//! A draw finds one by its shader's bytes and its key, so a stale entry is never drawn with. It only wastes a compile.

mod file;
mod history;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};
use rustc_hash::FxHashMap;

pub(crate) use history::Packed;
use history::{Entry, History};

use crate::device::{Gpu, catching};
use crate::resource::{Code, Loops, PipelineKey};
use crate::{Error, stall};

/// The history is saved once no pipeline has been new for this long. Games are often killed, so exit would be too late.
const QUIET: Duration = Duration::from_secs(1);

/// The driver's cache gathers the pipelines of every run. Past this size, the next run starts it afresh.
const MOST_DRIVER_BYTES: usize = 64 << 20;

/// Where the worker puts a pipeline. A draw that comes while it is at work on it waits.
type Slot = Arc<OnceLock<Option<wgpu::RenderPipeline>>>;

#[derive(Debug)]
pub(crate) struct Ahead {
    shared: Arc<Shared>,
    worker: Option<JoinHandle<()>>,
}

#[derive(Debug)]
struct Shared {
    device: wgpu::Device,
    loops: Loops,
    /// The driver's own cache, on the back ends that have one.
    cache: Option<wgpu::PipelineCache>,
    path: PathBuf,
    desk: Mutex<Desk>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Desk {
    history: History,
    jobs: VecDeque<Entry>,
    /// The pipelines that no draw has taken yet.
    slots: FxHashMap<Entry, Slot>,
    is_unsaved: bool,
    is_busy: bool,
    mode: Mode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Mode {
    /// The worker keeps out of the driver, which `exit` may be tearing down.
    #[default]
    Resting,
    Working,
    /// It rests for good, because the process is ending.
    Halted,
    /// The device is going, and the worker saves and returns.
    Stopped,
}

impl Ahead {
    /// Reads this executable's history from `folder`. The worker rests until [`Self::resume`].
    pub fn start(device: &wgpu::Device, loops: Loops, folder: &Path) -> std::io::Result<Self> {
        let adapter = device.adapter_info();
        let path = file::path(folder, &format!("{} {}", adapter.backend, adapter.name))?;
        let (mut history, driver_data) = file::read(&path).unwrap_or_default();
        let cache = driver_cache(device, driver_data.as_deref()).or_else(|| driver_cache(device, None));
        let latest = history.start_latest();
        let mut desk = Desk { history, ..Desk::default() };
        desk.add_jobs(latest);
        let shared =
            Arc::new(Shared { device: device.clone(), loops, cache, path, desk: desk.into(), changed: Condvar::new() });
        let worker = crate::thread::spawn("afterglow-ahead", {
            let shared = shared.clone();
            move || shared.work()
        })?;
        Ok(Self { shared, worker: Some(worker) })
    }

    /// The pipeline for a draw: the worker's, or else a new one.
    pub fn pipeline(
        &self,
        gpu: &Gpu,
        source: &Packed,
        code: &Code,
        key: &PipelineKey,
    ) -> Result<wgpu::RenderPipeline, Error> {
        let entry = Entry { source: source.digest(), key: *key };
        let (slot, cache) = {
            let mut desk = self.shared.desk.lock();
            let has_room = desk.history.has_room();
            let companions = desk.history.note(entry, source);
            desk.add_jobs(companions);
            desk.is_unsaved |= has_room && desk.history.has_news();
            desk.wake();
            // The driver's cache forgets nothing, so it too stops growing when the history does.
            (desk.slots.remove(&entry), self.shared.cache.as_ref().filter(|_| has_room))
        };
        self.shared.changed.notify_all();
        let ready = slot.and_then(|slot| slot.get_or_init(|| None).clone());
        if let Some(pipeline) = ready {
            return Ok(pipeline);
        }
        gpu.counters.lock().pipelines += 1;
        // A failure may be the cache's doing, so it counts only if it comes again without one.
        match catching(&gpu.device, || code.pipeline(&gpu.device, key, cache)) {
            (pipeline, None) => gpu.require_device().map(|()| pipeline),
            (_, Some(_)) => gpu.checked(|device| code.pipeline(device, key, None)),
        }
    }

    /// Lets the worker go on.
    pub fn resume(&self) {
        if self.shared.desk.lock().wake() {
            self.shared.changed.notify_all();
        }
    }

    /// Waits for the job in hand, and holds back the rest.
    pub fn rest(&self) {
        self.pause(Mode::Resting);
    }

    /// [`Self::rest`], and nothing resumes it.
    pub fn halt(&self) {
        self.pause(Mode::Halted);
    }

    fn pause(&self, mode: Mode) {
        stall::retry(|| {
            let mut desk = self.shared.desk.try_lock()?;
            if desk.mode != Mode::Halted {
                desk.mode = mode;
            }
            (!desk.is_busy).then_some(())
        });
    }
}

/// The driver's own cache, if it has one and takes `data`.
///
/// wgpu refuses the data of another device, even when asked to fall back. The cache that it gives then is invalid, and
/// so is every pipeline that is made with it.
fn driver_cache(device: &wgpu::Device, data: Option<&[u8]>) -> Option<wgpu::PipelineCache> {
    if !device.features().contains(wgpu::Features::PIPELINE_CACHE) {
        return None;
    }
    let descriptor = wgpu::PipelineCacheDescriptor { label: None, data, fallback: true };
    // SAFETY: the data came from `get_data`, as its checksum shows. wgpu checks that this driver made it.
    let (cache, error) = catching(device, || unsafe { device.create_pipeline_cache(&descriptor) });
    error.is_none().then_some(cache)
}

impl Drop for Ahead {
    fn drop(&mut self) {
        self.shared.desk.lock().mode = Mode::Stopped;
        self.shared.changed.notify_all();
        // The worker catches its own panics.
        let _ = self.worker.take().map(JoinHandle::join);
    }
}

impl Desk {
    /// Returns whether the worker was resting.
    fn wake(&mut self) -> bool {
        let was_resting = self.mode == Mode::Resting;
        if was_resting {
            self.mode = Mode::Working;
        }
        was_resting
    }

    fn add_jobs(&mut self, entries: Vec<Entry>) {
        self.slots.extend(entries.iter().map(|&entry| (entry, Slot::default())));
        // What a draw has just pointed to is needed soonest.
        entries.into_iter().rev().for_each(|entry| self.jobs.push_front(entry));
    }
}

impl Shared {
    fn work(&self) {
        let mut desk = self.desk.lock();
        loop {
            let mode = desk.mode;
            match mode {
                Mode::Stopped => return self.save(&mut desk),
                Mode::Working if let Some(entry) = desk.jobs.pop_front() => {
                    if let Some((slot, source)) = desk.slots.get(&entry).cloned().zip(desk.history.source(entry)) {
                        self.unlocked(&mut desk, || self.compile(&slot, &source, &entry.key));
                    }
                }
                Mode::Working if desk.is_unsaved => {
                    if self.changed.wait_for(&mut desk, QUIET).timed_out() && desk.mode == Mode::Working {
                        self.save(&mut desk);
                    }
                }
                Mode::Working | Mode::Resting | Mode::Halted => self.changed.wait(&mut desk),
            }
        }
    }

    fn compile(&self, slot: &Slot, source: &Packed, key: &PipelineKey) {
        let Some(source) = source.unpack() else { return };
        slot.get_or_init(|| {
            // The entry may have been saved with other features, so an error is nobody's bug.
            let make = || Code::new(&self.device, source, self.loops).pipeline(&self.device, key, self.cache.as_ref());
            let (pipeline, error) = catching(&self.device, make);
            error.is_none().then_some(pipeline)
        });
    }

    fn save(&self, desk: &mut MutexGuard<'_, Desk>) {
        if std::mem::take(&mut desk.is_unsaved) {
            let history = desk.history.for_next_run();
            self.unlocked(desk, || {
                let driver_data = self.cache.as_ref().and_then(wgpu::PipelineCache::get_data);
                let driver_data = driver_data.filter(|data| data.len() <= MOST_DRIVER_BYTES);
                if let Err(error) = file::write(&self.path, &(history, driver_data)) {
                    log::info!("the pipelines are not saved in {}: {error}", self.path.display());
                }
            });
        }
    }

    fn unlocked(&self, desk: &mut MutexGuard<'_, Desk>, job: impl FnOnce()) {
        desk.is_busy = true;
        let _ = MutexGuard::unlocked(desk, || catch_unwind(AssertUnwindSafe(job)));
        desk.is_busy = false;
    }
}

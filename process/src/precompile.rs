//! The thread that compiles the pipelines of earlier runs, and saves this run's.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::{fs, io};

use afterglow_renderer::{Device, Precompiler};

use crate::{cache_file, stall, thread};

pub(crate) struct PrecompileThread {
    precompiler: Arc<Precompiler>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl PrecompileThread {
    /// Reads this executable's file from `folder`. The thread is paused until [`Self::resume`].
    pub fn start(device: &Device, folder: &Path) -> io::Result<Self> {
        let info = device.info();
        let path = cache_file::path(folder, &format!("{} {}", info.backend, info.adapter))?;
        let precompiler = device.precompile(&fs::read(&path).unwrap_or_default()).clone();
        let save = move |bytes: &[u8]| {
            if let Err(error) = cache_file::write(&path, bytes) {
                log::info!("the pipelines are not saved in {}: {error}", path.display());
            }
        };
        let on_thread = precompiler.clone();
        let thread = thread::spawn("afterglow-precompile", move || on_thread.work(save))?;
        Ok(Self { precompiler, thread: Some(thread).into() })
    }

    pub fn resume(&self) {
        self.precompiler.resume();
    }

    /// Waits for the job in hand, and holds back the rest.
    pub fn pause(&self) {
        stall::wait_until(|| self.precompiler.try_pause());
    }

    /// [`Self::pause`], and nothing resumes it.
    pub fn halt(&self) {
        stall::wait_until(|| self.precompiler.try_halt());
    }

    /// Saves what is new, and ends the thread.
    pub fn stop(&self) {
        self.precompiler.stop();
        let thread = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take();
        // The thread catches its own panics.
        let _ = thread.map(JoinHandle::join);
    }
}

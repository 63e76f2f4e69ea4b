//! A player in a process of its own, under a cap on memory and time, so that a crash or a hang is only a result.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, fmt, thread};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::Observation;
use crate::gallery::MESA_EGL;

/// What plays the scripts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    Afterglow,
    /// Afterglow with each draw in a batch of its own.
    Unmerged,
    /// Afterglow without lavapipe's disk cache, which starts more threads whenever its writes fall behind.
    Uncached,
    /// Afterglow on wgpu's back end that validates everything and draws nothing.
    Noop,
    Llvmpipe,
}

/// A crash or a hang, with what the player wrote on standard error.
pub struct Failure(String);

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// It starts a new process after each failure.
pub struct Worker {
    /// The most time that one script may take.
    pub seconds: u64,
    driver: Driver,
    afterglow: PathBuf,
    process: Option<Process>,
}

struct Process {
    child: Child,
    answers: Receiver<Vec<Observation>>,
    log: File,
    _cache: TempDir,
}

impl Worker {
    /// What counts as a hang, unless [`Self::seconds`] is changed.
    pub const SECONDS: u64 = 60;
    /// The argument of `prlimit` that caps a process's memory at 4 GiB.
    pub const MEMORY: &str = "--data=4294967296";

    /// Checks that the driver loads. `afterglow` is the path of that command.
    pub fn start(driver: Driver, afterglow: &Path) -> Result<Self> {
        if driver == Driver::Llvmpipe {
            crate::install_packages(&["libegl-mesa0", "libgl1-mesa-dri"])?;
        }
        let mut worker = Self { seconds: Self::SECONDS, driver, afterglow: afterglow.into(), process: None };
        if let Err(failure) = worker.play("", 0)? {
            bail!("{failure}");
        }
        Ok(worker)
    }

    /// Plays a script in a new context. Each `nudge` but 0 moves its real numbers a little, in a way of its own.
    pub fn play(&mut self, script: &str, nudge: u64) -> Result<Result<Vec<Observation>, Failure>> {
        let mut process = self.process.take().map_or_else(|| self.spawn(), Ok)?;
        // A player that has died gives no answer, which is dealt with below.
        let request = format!("{nudge} {}\n{script}", script.len());
        _ = process.child.stdin.as_ref().context("the player has no input")?.write_all(request.as_bytes());
        let fate = match process.answers.recv_timeout(Duration::from_secs(self.seconds)) {
            Ok(observations) => {
                self.process = Some(process);
                return Ok(Ok(observations));
            }
            Err(RecvTimeoutError::Timeout) => format!("hung for {} s", self.seconds),
            Err(RecvTimeoutError::Disconnected) => format!("ended with {}", process.child.wait()?),
        };
        process.log.rewind()?;
        Ok(Err(Failure(format!("{:?} {fate}\n{}", self.driver, io::read_to_string(&process.log)?.trim_end()))))
    }

    fn spawn(&self) -> Result<Process> {
        let mut command = Command::new("prlimit");
        command.args([Self::MEMORY, "--core=0"]);
        if self.driver != Driver::Llvmpipe {
            command.arg(&self.afterglow).args(["run", "--"]).envs(crate::process::NO_SETTINGS);
            command.env("AFTERGLOW_STRICT", "1").env("AFTERGLOW_LOG", "error");
        }
        let renderer = if self.driver == Driver::Llvmpipe { "llvmpipe" } else { "Afterglow" };
        command.arg(env::current_exe()?).args(["play", renderer]).envs(match self.driver {
            Driver::Afterglow => vec![],
            Driver::Unmerged => vec![("AFTERGLOW_MERGE", "0")],
            Driver::Uncached => vec![("MESA_SHADER_CACHE_DISABLE", "true")],
            Driver::Noop => crate::process::NOOP.into(),
            Driver::Llvmpipe => vec![("LIBGL_ALWAYS_SOFTWARE", "1"), ("MESA_GL_VERSION_OVERRIDE", "2.1"), MESA_EGL],
        });
        // For llvmpipe and lavapipe alike. A picture is so small that compiling its shaders is nearly all of its cost,
        // and their shortcuts in filtering and rasterising would only add noise.
        command.env("GALLIVM_PERF", "nopt,no_aos_sampling,no_quad_lod").env("LP_PERF", "no_rast_linear");
        command.env("LP_NUM_THREADS", "0").env("MESA_SHADER_CACHE_DIR", crate::target_folder()?.join("player-cache"));
        // Or else Afterglow would compile the pipelines of the last run's scripts, which have nothing to do with these.
        let cache = TempDir::new()?;
        command.env("XDG_CACHE_HOME", cache.path());

        let log = tempfile::tempfile()?;
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log.try_clone()?).spawn();
        let mut child = child.context("cannot run prlimit (Debian's package util-linux)")?;
        let mut pipe = BufReader::new(child.stdout.take().context("the player has no output")?);
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || while Observation::read(&mut pipe).is_ok_and(|answer| sender.send(answer).is_ok()) {});
        Ok(Process { child, answers, log, _cache: cache })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

//! Runs a program on one of the drivers, and reads what it reports.

use std::ffi::OsStr;
use std::fmt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, ensure};

use super::Bench;
use crate::process::{MESA_AS_GL_2_1, ZINK, renderers};

const PEAK_LABEL: &str = " KiB at most";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Driver {
    #[value(skip)]
    Afterglow,
    /// Mesa's OpenGL on Vulkan, on lavapipe
    Zink,
    /// Mesa's software OpenGL, with lavapipe's rasteriser
    Llvmpipe,
    /// The GPU's own OpenGL, as the environment selects it
    Native,
}

impl Driver {
    /// A command that runs `program` on this driver.
    pub fn command(self, bench: &Bench, program: impl AsRef<OsStr>) -> Command {
        let mut command =
            bench.launcher.command(if self == Self::Afterglow { bench.afterglow.as_ref() } else { program.as_ref() });
        if self == Self::Afterglow {
            command.envs(bench.options.baseline.then_some(("AFTERGLOW_FEATURES", "baseline")));
            command.args(["run", "--"]).arg(program).env_remove("AFTERGLOW_STRICT");
            command.env("AFTERGLOW_LOG", "error,afterglow::frame=debug").envs(crate::process::NO_SETTINGS);
        } else if self != Self::Native {
            command.envs(MESA_AS_GL_2_1).env("MESA_EXTENSION_MAX_YEAR", "2008");
        }
        if self == Self::Zink {
            command.envs(ZINK);
        }
        command.env("CLIFFS_CPU", "1").envs(bench.options.no_raster.then_some(("LP_NO_RAST", "1")));
        command.env("DISPLAY", bench.xvfb.display()).env("XDG_RUNTIME_DIR", &bench.folder);
        command
    }

    pub fn run(self, bench: &Bench, program: impl AsRef<OsStr>, arguments: &[impl AsRef<OsStr>]) -> Result<Run> {
        // Zink can crash in `exit`, by when the program has made its report.
        let run = if self == Self::Zink { Run::however_it_ends } else { Run::of };
        run(self.command(bench, program).args(arguments))
    }

    /// [`Self::run`], for a run that also has its [peak memory](Run::peak_mebibytes).
    ///
    /// It is `None` if a peer has not finished within `seconds`, as Zink never does in selection mode.
    pub fn run_measuring_memory(
        self,
        bench: &Bench,
        program: &Path,
        arguments: &[String],
        seconds: u32,
    ) -> Result<Option<Run>> {
        const TIMED_OUT: i32 = 124;
        let launchers = [format!("--format=%M{PEAK_LABEL}"), "timeout".into(), seconds.to_string()];
        let run = self.run(bench, "time", &[&launchers[..], &[super::text(program)], arguments].concat())?;
        Ok(Some(run).filter(|run| run.status.code() != Some(TIMED_OUT)))
    }

    /// Loaders fall back without a word, so every benchmark checks the renderer first.
    pub fn check(self, bench: &Bench) -> Result<()> {
        let info = self.run(bench, "glxinfo", &["-B"])?.report;
        let renderer = renderers(&info).next().with_context(|| format!("{self:?} names no renderer: {info}"))?;
        let is_right = match self {
            Self::Afterglow => renderer.starts_with("Afterglow"),
            Self::Zink => renderer.starts_with("zink"),
            Self::Llvmpipe => renderer.starts_with("llvmpipe"),
            Self::Native => !["Afterglow", "zink", "llvmpipe"].iter().any(|other| renderer.contains(other)),
        };
        ensure!(is_right, "{self:?} did not load: {info}");
        println!("{self:?} is {renderer}");
        Ok(())
    }
}

/// What a program wrote.
pub struct Run {
    pub report: String,
    pub log: String,
    status: ExitStatus,
}

impl Run {
    pub fn of(command: &mut Command) -> Result<Self> {
        let run = Self::however_it_ends(command)?;
        ensure!(run.status.success(), "{command:?} failed: {}", run.log);
        Ok(run)
    }

    fn however_it_ends(command: &mut Command) -> Result<Self> {
        let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
        let [report, log] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Ok(Self { report, log, status: output.status })
    }

    /// The last word before `label` in the report.
    pub fn number_before(&self, label: &str) -> Result<f64> {
        number_before(&self.report, label)
    }

    /// The CPU time that a frame took the program's own thread, in milliseconds, if the program tells.
    pub fn thread_time(&self) -> Option<f64> {
        self.log.rsplit_once(", thread ")?.1.split_whitespace().next()?.parse().ok()
    }

    pub fn peak_mebibytes(&self) -> Result<f64> {
        Ok(number_before(&self.log, PEAK_LABEL)? / 1024.0)
    }

    /// The work of Afterglow's mean frame in the second half of the run, when the loading is over.
    pub fn work(&self) -> Option<Work> {
        let totals = |line: &str| -> Option<[u64; 7]> {
            let words = line.split_once("so far:")?.1.split_whitespace();
            Vec::from_iter(words.filter_map(|word| word.parse().ok())).try_into().ok()
        };
        let frames = Vec::from_iter(self.log.lines().filter_map(totals));
        let [first, later @ .., last] = &frames[frames.len() / 2..] else { return None };
        let [calls, gl_draws, draws, passes, _, bytes, waits] =
            std::array::from_fn(|count| (last[count] - first[count]) / (later.len() as u64 + 1));
        Some(Work { calls, gl_draws, draws, passes, kibibytes: bytes / 1024, waits, pipelines: last[4] })
    }
}

fn number_before(text: &str, label: &str) -> Result<f64> {
    let word = text.rsplit_once(label).and_then(|(before, _)| before.split_whitespace().next_back());
    word.and_then(|word| word.parse().ok()).with_context(|| format!("there is no{label} in: {text}"))
}

/// The work of one frame.
#[derive(Clone, Copy, Default)]
pub struct Work {
    calls: u64,
    gl_draws: u64,
    draws: u64,
    passes: u64,
    kibibytes: u64,
    waits: u64,
    /// Those that the whole run waited for.
    pipelines: u64,
}

impl Work {
    pub const HEADINGS: &str = "GL calls | GL draws | GPU draws | Passes | KiB uploaded | Waits | Pipelines";
}

impl fmt::Display for Work {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { calls, gl_draws, draws, passes, kibibytes, waits, pipelines } = self;
        write!(formatter, "{calls} | {gl_draws} | {draws} | {passes} | {kibibytes} | {waits} | {pipelines}")
    }
}

//! Running the checks that are asked for, and writing the report.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use afterglow_renderer::Device;
use afterglow_settings::Reading;

use crate::privacy::Secrets;
use crate::runner::Runner;
use crate::{CHECKS, Check, messages, picture, system};

/// The keys of the settings that the checks honour and the report shows. Those that change pictures are ignored.
pub const DEVICE_SETTINGS: [&str; 4] = ["adapter", "backend", "features", "merge"];

/// wgpu reads these itself.
const WGPU_VARIABLES: [&str; 5] =
    ["WGPU_ADAPTER_NAME", "WGPU_BACKEND", "WGPU_DX12_COMPILER", "WGPU_POWER_PREF", "WGPU_VALIDATION"];

/// The most lines that one message gets. A compiler's may quote a whole shader.
const LONGEST_MESSAGE: usize = 12;

/// What to do, besides the report.
#[derive(Debug, Default)]
pub struct Request {
    /// The names of the checks to run. If there is none, all of them run.
    pub only: Vec<String>,
    /// The names of checks to leave out.
    pub skip: Vec<String>,
    /// The folder to save each check's picture in.
    pub pictures: Option<PathBuf>,
}

/// Why there is no whole report.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request has a name that no check has.
    #[error("there is no check `{0}`")]
    UnknownCheck(String),
    /// The report cannot be written.
    #[error("cannot write the report: {0}")]
    Report(io::Error),
    /// A picture cannot be saved.
    #[error("cannot save the pictures: {0}")]
    Pictures(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Report(error)
    }
}

impl Request {
    fn checks(&self) -> Result<Vec<&'static Check>, Error> {
        let is_unknown = |name: &&String| CHECKS.iter().all(|check| check.name != *name);
        if let Some(unknown) = self.only.iter().chain(&self.skip).find(is_unknown) {
            return Err(Error::UnknownCheck(unknown.clone()));
        }
        let is_among = |names: &[String], check: &Check| names.iter().any(|name| name == check.name);
        let wanted = CHECKS.iter().filter(|check| self.only.is_empty() || is_among(&self.only, check));
        Ok(wanted.filter(|check| !is_among(&self.skip, check)).collect())
    }
}

/// Runs the checks on the device that `settings` choose, and returns whether they all pass.
///
/// The report goes to `out` as it grows, so if the GPU's driver ends the process, its last line names the check that
/// was running. This takes over the process's log and panic hook. Devices are opened only on the calling thread.
pub fn run(request: &Request, settings: &Reading, out: &mut dyn Write) -> Result<bool, Error> {
    let checks = request.checks()?;
    if let Some(folder) = &request.pictures {
        fs::create_dir_all(folder).map_err(Error::Pictures)?;
    }
    messages::collect();
    let start = Instant::now();
    let mut report = Report { out, secrets: Secrets::of_this_process() };
    report.introduce(settings)?;
    let opened = Runner::new(&settings.settings);
    if let Ok(runner) = &opened {
        report.describe(&runner.device)?;
    }
    for message in messages::take() {
        report.detail(&message.text)?;
    }
    let mut runner = match opened {
        Ok(runner) => runner,
        Err(error) => {
            writeln!(report.out, "\nFAILED: {}", report.secrets.remove_from(&error.to_string()))?;
            return Ok(false);
        }
    };

    writeln!(report.out)?;
    let mut verdicts = Vec::new();
    for check in checks {
        verdicts.push(report.check(check, &mut runner, request)?);
    }
    let count = |wanted| verdicts.iter().filter(|verdict| **verdict == wanted).count();
    let [passed, failed, skipped] = [Verdict::Passed, Verdict::Failed, Verdict::Skipped].map(count);
    let seconds = start.elapsed().as_secs_f32();
    writeln!(report.out, "\n{passed} passed, {failed} failed, {skipped} skipped, in {seconds:.1} s")?;
    Ok(failed == 0)
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Passed,
    Failed,
    Skipped,
}

struct Report<'a> {
    out: &'a mut dyn Write,
    secrets: Secrets,
}

impl Report<'_> {
    fn field(&mut self, name: &str, value: &str) -> io::Result<()> {
        writeln!(self.out, "{:10} {}", format!("{name}:"), if value.is_empty() { "none" } else { value })?;
        self.out.flush()
    }

    /// An indented message, whose text may have come from anywhere.
    fn detail(&mut self, text: &str) -> io::Result<()> {
        let text = self.secrets.remove_from(text);
        for (number, line) in text.lines().filter(|line| !line.trim().is_empty()).take(LONGEST_MESSAGE).enumerate() {
            let indent = if number == 0 { "    " } else { "        " };
            writeln!(self.out, "{indent}{line}")?;
        }
        Ok(())
    }

    /// What is known before a device is opened.
    fn introduce(&mut self, settings: &Reading) -> io::Result<()> {
        let build = if cfg!(debug_assertions) { ", debug build" } else { "" };
        self.field("Afterglow", &format!("{}{build}", env!("CARGO_PKG_VERSION")))?;
        self.field("System", &system::describe())?;

        let choices = DEVICE_SETTINGS.iter().filter_map(|key| settings.choices.get(*key));
        let choices = choices.map(|choice| choice.setting.line(&choice.value));
        let variables = WGPU_VARIABLES.iter().filter_map(|name| Some(format!("{name}={}", std::env::var(name).ok()?)));
        let chosen = Vec::from_iter(choices.chain(variables)).join(", ");
        self.field("Settings", &self.secrets.remove_from(&chosen))?;
        settings
            .problems
            .iter()
            .try_for_each(|problem| self.detail(&format!("a setting is ignored: {}", problem.message)))
    }

    fn describe(&mut self, device: &Device) -> io::Result<()> {
        let info = device.info();
        let kind = if info.is_software { ", on the CPU" } else { "" };
        self.field("Adapter", &format!("{} [{:04x}:{:04x}]{kind}", info.adapter, info.vendor_id, info.device_id))?;
        self.field("Back end", info.backend)?;
        self.field("Driver", &info.driver)?;
        let features = device.wgpu_features();
        self.field("Features", &Vec::from_iter(features.iter_names().map(|(name, _)| name)).join(", "))?;
        let limits = device.limits();
        let features = device.features();
        let limits = [
            format!("{} texels", limits.texture_size),
            format!("{} samples", limits.samples),
            format!("{} varyings", features.shaders.max_varyings),
            format!("{} depth", if features.float_depth { "float" } else { "fixed-point" }),
        ];
        self.field("Limits", &limits.join(", "))
    }

    fn check(&mut self, check: &'static Check, runner: &mut Runner, request: &Request) -> Result<Verdict, Error> {
        write!(self.out, "{:24} ", check.name)?;
        self.out.flush()?;
        let outcome = runner.run(check);
        let messages = messages::take();

        let (verdict, word) = if !outcome.faults.is_empty() || messages.iter().any(|message| message.is_fault) {
            (Verdict::Failed, "FAILED")
        } else if outcome.cases == 0 {
            (Verdict::Skipped, "skipped: the adapter does not have it")
        } else {
            (Verdict::Passed, "ok")
        };
        writeln!(self.out, "{word}")?;
        for text in outcome.faults.iter().chain(messages.iter().map(|message| &message.text)) {
            self.detail(text)?;
        }
        if let Some(folder) = &request.pictures
            && !outcome.pixels.is_empty()
        {
            picture::save(&outcome.pixels, &folder.join(format!("{}.png", check.name))).map_err(Error::Pictures)?;
        }
        Ok(verdict)
    }
}

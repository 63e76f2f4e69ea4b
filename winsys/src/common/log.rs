//! The log: to standard error and the player's file, starting with the settings in force.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use afterglow_settings::{Choice, Reading};
use log::{Level, LevelFilter, Log, Metadata, Record};

struct Logger {
    /// Only its filter is used.
    chosen: env_logger::Logger,
    /// It is opened for each line. A program may close every descriptor as it starts, and the lines would then go to
    /// whatever it opened next.
    file: Option<PathBuf>,
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        let explains = metadata.level() <= Level::Info && metadata.target().starts_with("afterglow");
        self.chosen.enabled(metadata) || (self.file.is_some() && explains)
    }

    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let _uncancellable = afterglow_process::thread::Uncancellable::begin();
        // One write, so that the lines of several threads and processes do not mix. There is nowhere to report a failure.
        let line = format!("afterglow: {}: {}\n", record.level().as_str().to_lowercase(), record.args());
        if self.chosen.matches(record) {
            let _ = io::stderr().write_all(line.as_bytes());
        }
        if let Some(path) = &self.file {
            let _ = open(path).and_then(|mut file| file.write_all(line.as_bytes()));
        }
    }

    fn flush(&self) {}
}

/// A launcher and its game may share the file, so it is added to.
fn open(path: &Path) -> io::Result<File> {
    File::options().append(true).create(true).open(path)
}

/// Makes the file, and returns a path that still names it when the program has changed its directory.
fn create(path: &Path) -> io::Result<PathBuf> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    open(path)?;
    std::path::absolute(path)
}

/// Starts the log, unless it is running: GLX and EGL both ask.
pub(super) fn start(Reading { settings, choices, profile, problems }: &Reading) {
    let mut filters = env_logger::Builder::new();
    // Afterglow reports what matters of theirs, and only once: a shader's error, a lost device, a window that refuses a
    // swapchain, and having no back end at all.
    for module in
        ["wgpu_core::device::resource", "wgpu_core::instance", "wgpu_hal::vulkan::swapchain", "wgpu_hal::auxil::dxgi"]
    {
        filters.filter_module(module, LevelFilter::Off);
    }
    let chosen = filters.parse_filters(&settings.log).build();
    let (file, failure) = match settings.log_file.as_deref().map(|path| (path, create(path))) {
        Some((path, Err(error))) => (None, Some(format!("cannot write the log to {}: {error}", path.display()))),
        opened => (opened.and_then(|(_, file)| file.ok()), None),
    };
    let level = chosen.filter().max(if file.is_some() { LevelFilter::Info } else { LevelFilter::Off });
    if log::set_boxed_logger(Box::new(Logger { chosen, file })).is_err() {
        return;
    }
    log::set_max_level(level);

    let names = afterglow_settings::Executable::current().names.join("] or [");
    log::info!("version {}, in process {}, whose section is [{names}]", env!("CARGO_PKG_VERSION"), std::process::id());
    match profile {
        Some(profile) => log::info!("the profile is that of {}", profile.game),
        None => log::info!("no profile is in force"),
    }
    for Choice { setting, value, origin } in choices.values() {
        log::info!("{}, from {origin}", setting.line(value));
    }
    problems.iter().map(ToString::to_string).chain(failure).for_each(|problem| log::warn!("{problem}"));
}

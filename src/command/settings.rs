//! `afterglow settings`: checks the file of settings, or makes one.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use afterglow_settings::{self as settings, Choice, Executable, Reading};
use anyhow::{Context, Result};

use super::print;
use super::program::{self, Kind};

/// Which file, and what to do with it.
#[derive(clap::Args)]
pub struct Options {
    /// Print a file that explains every setting
    #[arg(long, exclusive = true)]
    sample: bool,
    /// Write that file, unless there is one already
    #[arg(long, conflicts_with = "executable")]
    init: bool,
    /// The file [default: $AFTERGLOW_CONFIG, or afterglow/afterglow.toml in your configuration folder]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Show the settings that hold for this executable, and not only those for every game
    executable: Option<PathBuf>,
}

impl Options {
    /// Fails if the file or a variable has a mistake.
    pub fn run(self) -> Result<ExitCode> {
        if self.sample {
            return print(settings::sample());
        }
        let file = self.config.clone().or_else(settings::user_file).context("there is no home folder: use --config")?;
        if self.init {
            fs::create_dir_all(file.parent().unwrap_or(&file))
                .and_then(|()| File::create_new(&file)?.write_all(settings::sample().as_bytes()))
                .with_context(|| format!("cannot make {}", file.display()))?;
            return print(format!("{}\n", file.display()));
        }

        let files = self.config.map_or_else(|| settings::files(None), |file| vec![file]);
        let executable = self.executable.as_deref().map(executable).unwrap_or_default();
        let Reading { choices, problems, .. } = Reading::new(&files, &executable, std::env::vars_os());
        let absent = if files.is_empty() { " does not exist; `afterglow settings --init` makes it" } else { "" };
        let line = |Choice { setting, value, origin }: &Choice| format!("{:31} # {origin}\n", setting.line(value));
        print(format!("# {}{absent}\n{}", file.display(), choices.values().map(line).collect::<String>()))?;
        problems.iter().for_each(|problem| eprintln!("afterglow: {problem}"));
        Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// The program that the driver would find itself in, if `name` were run. A script is none, since it only starts others.
fn executable(name: &Path) -> Executable {
    let Some(file) = program::find(name) else { return Executable::at([name.to_owned()]) };
    if program::kind(&file) == Kind::Script {
        eprintln!(
            "afterglow: {} is a launcher script, so a section of its name is never in force. `afterglow run --log info` \
             shows the section of the program that it starts",
            file.display()
        );
        return Executable::default();
    }
    Executable::at(file.canonicalize().into_iter().chain([file]))
}

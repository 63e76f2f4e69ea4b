//! `afterglow settings`: checks the file of settings, or makes one.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use afterglow_settings::{self as settings, Choice, Reading};
use anyhow::{Context, Result};

use super::print;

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
        let names = Vec::from_iter(self.executable.and_then(|path| Some(path.file_name()?.to_string_lossy().into())));
        let Reading { choices, problems, .. } = Reading::new(&files, &names, std::env::vars_os());
        let absent = if files.is_empty() { " does not exist; `afterglow settings --init` makes it" } else { "" };
        let line = |Choice { setting, value, origin }: &Choice| format!("{:31} # {origin}\n", setting.line(value));
        print(format!("# {}{absent}\n{}", file.display(), choices.values().map(line).collect::<String>()))?;
        problems.iter().for_each(|problem| eprintln!("afterglow: {problem}"));
        Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

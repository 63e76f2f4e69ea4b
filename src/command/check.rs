//! `afterglow check`: draws known pictures, and prints a report.

use std::env;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;

use afterglow_check::{CHECKS, Error, Request};
use afterglow_settings::{FILE_VARIABLE, Reading};
use anyhow::Result;
use clap::builder::PossibleValuesParser;

use super::flags::Flags;

/// Which checks to run, and on which device.
#[derive(clap::Args)]
pub struct Options {
    /// Run only these checks
    #[arg(value_name = "CHECK", value_parser = names(), hide_possible_values = true)]
    only: Vec<String>,
    /// Leave a check out, such as one that crashes the GPU's driver
    #[arg(long, value_name = "CHECK", value_parser = names(), hide_possible_values = true)]
    skip: Vec<String>,
    /// Save a PNG for each check in this folder: what was drawn, what was expected, and which pixels are wrong
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// List the checks, and run none
    #[arg(long, exclusive = true)]
    list: bool,
    #[command(flatten)]
    flags: Flags<true>,
}

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(CHECKS.iter().map(|check| check.name))
}

impl Options {
    /// Fails if any check does.
    pub fn run(self) -> Result<ExitCode> {
        if self.list {
            return super::print(String::from_iter(CHECKS.iter().map(|it| format!("{:24} {}\n", it.name, it.about))));
        }
        let settings = self.settings();
        let request = Request { only: self.only, skip: self.skip, pictures: self.pictures };
        match afterglow_check::run(&request, &settings, &mut io::stdout()) {
            Ok(true) => Ok(ExitCode::SUCCESS),
            Ok(false) => Ok(ExitCode::FAILURE),
            // The reader has had enough, which needs no message. Not every check has passed, though.
            Err(Error::Report(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(ExitCode::FAILURE),
            Err(error) => Err(error.into()),
        }
    }

    /// The flags override the variables, which override the file.
    fn settings(&self) -> Reading {
        let flags = &self.flags.variables;
        let files = flags.get(FILE_VARIABLE).map_or_else(|| afterglow_settings::files(None), |file| vec![file.into()]);
        let flags = flags.iter().map(|(variable, value)| (variable.into(), value.clone()));
        Reading::new(&files, &Default::default(), env::vars_os().chain(flags))
    }
}

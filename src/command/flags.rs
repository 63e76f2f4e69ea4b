//! A flag for each setting. A flag reaches the driver as the setting's variable, through any launcher script.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use afterglow_check::DEVICE_SETTINGS;
use afterglow_settings::{DEFINITIONS, Definition, FILE_VARIABLE, Kind};
use clap::builder::{OsStringValueParser, PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};

const HEADING: &str = "Settings";
const CONFIG: &str = "config";

/// The settings that were given as flags. With `ONLY_DEVICE`, only those that choose the device have one.
#[derive(Default)]
pub struct Flags<const ONLY_DEVICE: bool = false> {
    /// Each one's variable, and its value.
    pub variables: BTreeMap<String, OsString>,
}

impl<const ONLY_DEVICE: bool> Flags<ONLY_DEVICE> {
    fn settings() -> impl Iterator<Item = &'static Definition> {
        DEFINITIONS.iter().filter(|setting| !ONLY_DEVICE || DEVICE_SETTINGS.contains(&setting.key().as_str()))
    }
}

fn flag(setting: &'static Definition) -> Arg {
    let check = move |typed: OsString| setting.kind.check(&typed, Path::new(""));
    let values = match setting.kind {
        Kind::Whole(_) | Kind::Number(_) | Kind::Word(_) | Kind::Words(_) => format!(" Takes {}.", setting.kind),
        _ => String::new(),
    };
    // Without its `string` feature, clap wants names that last.
    let key = &*setting.key().leak();
    let flag = Arg::new(key)
        .long(key)
        .overrides_with(key)
        .value_name(setting.kind.placeholder())
        .value_parser(OsStringValueParser::new().try_map(check))
        .help(format!("{}{values} [env: {}]", setting.help(), setting.variable()))
        .help_heading(HEADING);
    match setting.kind {
        Kind::Switch => flag.num_args(0..=1).require_equals(true).default_missing_value("true"),
        _ => flag,
    }
}

impl<const ONLY_DEVICE: bool> clap::Args for Flags<ONLY_DEVICE> {
    fn augment_args(command: Command) -> Command {
        let config = Arg::new(CONFIG)
            .long(CONFIG)
            .value_name("FILE")
            .value_parser(PathBufValueParser::new().try_map(|file: PathBuf| file.canonicalize()))
            .help(format!("Read this file of settings in place of the usual one. [env: {FILE_VARIABLE}]"))
            .help_heading(HEADING);
        command.arg(config).args(Self::settings().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ONLY_DEVICE: bool> clap::FromArgMatches for Flags<ONLY_DEVICE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let given = |setting: &Definition| Some((setting.variable(), matches.get_one(&setting.key()).cloned()?));
        self.variables.extend(Self::settings().filter_map(given));
        self.variables.extend(matches.get_one::<PathBuf>(CONFIG).map(|file| (FILE_VARIABLE.into(), file.into())));
        Ok(())
    }
}

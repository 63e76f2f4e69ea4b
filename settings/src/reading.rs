//! From files and variables to one executable's settings.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::file::{Contents, Entry};
use crate::kind::{nearest, slip_of};
use crate::{DEFINITIONS, Definition, Executable, Profile, Settings};

/// wgpu reads these itself. As variables, they outrank the file's choice of the same thing.
const WGPU_VARIABLES: [(&str, &str); 2] = [("WGPU_ADAPTER_NAME", "adapter"), ("WGPU_BACKEND", "backend")];

/// Where something was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A file as a whole.
    File(PathBuf),
    /// A line of a file, counted from 1.
    Line(PathBuf, usize),
    /// An environment variable.
    Variable(String),
    /// The built-in profile of a game.
    Profile(&'static Profile),
    /// The program's own code.
    Program,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => write!(f, "{}", path.display()),
            Self::Line(path, line) => write!(f, "{}:{line}", path.display()),
            Self::Variable(name) => f.write_str(name),
            Self::Profile(profile) => write!(f, "the profile of {}", profile.game),
            Self::Program => f.write_str("the program"),
        }
    }
}

/// Something that was written and cannot be used. All else still holds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {message}")]
pub struct Problem {
    /// Where it is.
    pub origin: Origin,
    /// What is wrong, and what may have been meant.
    pub message: String,
}

/// A value that is in force because the player or a profile chose it.
#[derive(Debug)]
pub struct Choice {
    /// The setting.
    pub setting: &'static Definition,
    /// The value, in its plain spelling.
    pub value: OsString,
    /// Where it was chosen.
    pub origin: Origin,
}

/// One executable's settings, and how they came about.
#[derive(Debug, Default)]
pub struct Reading {
    /// The values.
    pub settings: Settings,
    /// Those that were chosen, by key.
    pub choices: BTreeMap<String, Choice>,
    /// The built-in profile that is in force.
    pub profile: Option<&'static Profile>,
    /// What was wrong, in any executable's section.
    pub problems: Vec<Problem>,
}

impl Reading {
    /// The settings of `executable`. A variable outranks the files, a later file an earlier one, a section the top level,
    /// and all of those the game's profile.
    pub fn new(
        files: &[PathBuf],
        executable: &Executable,
        variables: impl Iterator<Item = (OsString, OsString)>,
    ) -> Self {
        let mut reading = Self::default();
        for path in files {
            match fs::read_to_string(path) {
                Ok(text) => reading.read_file(path, &text, executable),
                Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                    reading.complain(Origin::File(path.clone()), "cannot be read: save it as UTF-8".into());
                }
                Err(error) => reading.complain(Origin::File(path.clone()), format!("cannot be read: {error}")),
            }
        }
        reading.read_variables(variables);
        reading.assign_choices();
        if let Some(profile) = Profile::of(executable).filter(|_| reading.settings.profiles) {
            reading.add_profile(profile);
            reading.assign_choices();
        }
        reading
    }

    /// The settings of a program that makes `choices` in its code. A variable outranks those.
    pub(crate) fn of_program(
        choices: &[(String, String)],
        variables: impl Iterator<Item = (OsString, OsString)>,
    ) -> Result<Self, String> {
        let mut reading = Self::default();
        for (key, value) in choices {
            let setting = find_key(key)?;
            let value = check_value(setting, key, value, Path::new(""))?;
            reading.choose(setting, value, Origin::Program);
        }
        reading.read_variables(variables);
        reading.assign_choices();
        Ok(reading)
    }

    fn assign_choices(&mut self) {
        for choice in self.choices.values() {
            (choice.setting.assign)(&mut self.settings, &choice.value);
        }
    }

    fn add_profile(&mut self, profile: &'static Profile) {
        self.profile = Some(profile);
        for &(key, value) in profile.settings {
            if let Some(setting) = find(&key.replace('-', "_")).filter(|_| !self.choices.contains_key(key)) {
                self.choose(setting, value.into(), Origin::Profile(profile));
            }
        }
    }

    fn read_file(&mut self, path: &Path, text: &str, executable: &Executable) {
        let Contents { entries, mut faults } = Contents::parse(text);
        for entry in entries {
            match check(&entry, path.parent().unwrap_or(path)) {
                Ok((setting, value)) if entry.holds_for(executable) => {
                    self.choose(setting, value, Origin::Line(path.into(), entry.line));
                }
                Ok(_) => {}
                Err(message) => _ = faults.insert(entry.line, message),
            }
        }
        faults.into_iter().for_each(|(line, message)| self.complain(Origin::Line(path.into(), line), message));
    }

    fn read_variables(&mut self, variables: impl Iterator<Item = (OsString, OsString)>) {
        let variables: BTreeMap<_, _> = variables
            .filter(|(_, value)| !value.to_string_lossy().trim().is_empty())
            .filter_map(|(name, value)| Some((name.into_string().ok()?.to_uppercase(), value)))
            .collect();
        for (_, key) in WGPU_VARIABLES.into_iter().filter(|(name, _)| variables.contains_key(*name)) {
            self.choices.remove(key);
        }
        for (name, value) in variables {
            let Some(field) = name.strip_prefix("AFTERGLOW_").map(str::to_lowercase) else { continue };
            let origin = Origin::Variable(name);
            if let Some(setting) = find(&field) {
                match setting.kind.check(&value, Path::new("")) {
                    Ok(value) => self.choose(setting, value, origin),
                    Err(message) => self.complain(origin, message),
                }
            } else if let Some(meant) = slip_of(&field, DEFINITIONS.iter().map(|setting| setting.field)) {
                self.complain(origin, format!("no such setting; did you mean `AFTERGLOW_{}`?", meant.to_uppercase()));
            }
        }
    }

    fn choose(&mut self, setting: &'static Definition, value: OsString, origin: Origin) {
        self.choices.insert(setting.key(), Choice { setting, value, origin });
    }

    fn complain(&mut self, origin: Origin, message: String) {
        self.problems.push(Problem { origin, message });
    }
}

fn find(field: &str) -> Option<&'static Definition> {
    DEFINITIONS.iter().find(|setting| setting.field == field)
}

fn find_key(key: &str) -> Result<&'static Definition, String> {
    let field = key.to_lowercase().replace('-', "_");
    find(&field).ok_or_else(|| {
        let meant = nearest(field.trim_start_matches("afterglow_"), DEFINITIONS.iter().map(|setting| setting.field));
        format!("there is no setting `{key}`; did you mean `{}`?", meant.replace('_', "-"))
    })
}

fn check(Entry { key, value, is_list, .. }: &Entry, folder: &Path) -> Result<(&'static Definition, OsString), String> {
    let setting = find_key(key)?;
    if *is_list && !setting.kind.is_list() {
        return Err(format!("`{key}` takes {}", setting.kind));
    }
    Ok((setting, check_value(setting, key, value, folder)?))
}

fn check_value(setting: &Definition, key: &str, value: &str, folder: &Path) -> Result<OsString, String> {
    setting.kind.check(value.as_ref(), folder).map_err(|message| format!("{key}: {message}"))
}

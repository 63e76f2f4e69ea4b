//! What is known of a setting: its names, its help and its lines in the sample file.

use std::ffi::OsStr;

use crate::{DEFINITIONS, Kind, Settings};

/// One setting.
#[derive(Debug)]
pub struct Definition {
    pub(crate) field: &'static str,
    pub(crate) doc: &'static [&'static str],
    /// Its value until one is chosen.
    pub default: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    pub(crate) assign: fn(&mut Settings, &OsStr),
}

impl Definition {
    /// Its key in the file, which is its flag without the leading dashes.
    pub fn key(&self) -> String {
        self.field.replace('_', "-")
    }

    /// Its environment variable.
    pub fn variable(&self) -> String {
        format!("AFTERGLOW_{}", self.field.to_uppercase())
    }

    /// What it does, in a sentence or two.
    pub fn help(&self) -> String {
        self.doc.concat().trim().to_owned()
    }

    /// The line of the file that gives it a checked value.
    pub fn line(&self, value: &OsStr) -> String {
        let value = value.to_string_lossy();
        match self.kind {
            Kind::Switch | Kind::Whole(_) | Kind::Number(_) => format!("{} = {value}", self.key()),
            _ => format!("{} = {}", self.key(), toml::Value::from(&*value)),
        }
    }
}

/// A file that explains every setting and chooses none.
pub fn sample() -> String {
    let entries = DEFINITIONS.iter().map(|setting| {
        let help: String = setting.doc.iter().map(|line| format!("#{line}\n")).collect();
        let values = &setting.kind;
        let key = setting.key();
        let variable = setting.variable();
        format!("\n{help}# Takes {values}. Also --{key} and {variable}.\n#{}\n", setting.line(setting.default.as_ref()))
    });
    format!("{PREFACE}{}{SECTIONS}", entries.collect::<String>())
}

const PREFACE: &str = "\
# Afterglow's settings. Each is shown with its default: take away the # to change it.
# Up here, before any [section], a setting holds for every game. `afterglow settings` checks this file.
";

const SECTIONS: &str = "
# A section holds for one executable: the game's own, not a script that starts it. Letter case and \".exe\" do not
# matter, and a name with spaces needs quotes. `afterglow run --log info -- GAME` shows the name.
#[ioquake3]
#scale = 2
#hud = true
";

//! The settings that players choose.
//!
//! Each is declared once, in `table.rs`. That gives its field of [`Settings`] and its [`Definition`], from which come
//! its flag, its environment variable, its key in the file, its help and its lines in the [`sample`] file.
//!
//! The driver calls [`load`] before anything else, and every crate then asks [`get`]. A flag of `afterglow run`
//! reaches the driver as the setting's variable.

#![forbid(unsafe_code)]

mod definition;
mod executable;
mod file;
mod kind;
mod profiles;
mod reading;
mod shortcut;
mod table;
#[cfg(test)]
mod tests;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use definition::{Definition, sample};
pub use executable::Executable;
pub use kind::Kind;
pub use profiles::Profile;
pub use reading::{Choice, Origin, Problem, Reading};
pub use shortcut::{Key, Modifiers, Shortcut};
pub use table::{Backend, Corner, DEFINITIONS, Features, Fullscreen, HudPart, Settings, Vsync};

/// The variable that names a file to read in place of the usual ones.
pub const FILE_VARIABLE: &str = "AFTERGLOW_CONFIG";
const FILE_NAME: &str = "afterglow.toml";

static PROCESS: OnceLock<Reading> = OnceLock::new();

/// The process's settings. Unless [`load`] came first they are from the environment alone, as befits a library.
pub fn get() -> &'static Settings {
    &PROCESS.get_or_init(|| logged(Reading::new(&[], &Executable::default(), environment()))).settings
}

/// Fixes the process's settings, from a program's own `choices` of keys and values, which the environment outranks.
///
/// It fails with a sentence if a choice is wrong, or if the settings are fixed already.
pub fn choose(choices: &[(String, String)]) -> Result<(), String> {
    let reading = logged(Reading::of_program(choices, environment())?);
    PROCESS
        .set(reading)
        .map_err(|_| "the settings are in use already: apply them once, before the first context".into())
}

/// A page has none, and the standard library panics if it is asked there.
fn environment() -> impl Iterator<Item = (OsString, OsString)> {
    cfg!(not(target_family = "wasm")).then(env::vars_os).into_iter().flatten()
}

fn logged(reading: Reading) -> Reading {
    reading.problems.iter().for_each(|problem| log::warn!("{problem}"));
    reading
}

/// Fixes the process's settings, from its [`files`] and the environment. The caller reports the problems, since the
/// log is itself a setting.
pub fn load(folder: Option<&Path>) -> &'static Reading {
    PROCESS.get_or_init(|| Reading::new(&files(folder), &Executable::current(), environment()))
}

/// The user's own file, which need not exist. There is none without a home.
pub fn user_file() -> Option<PathBuf> {
    named_file().or_else(|| Some(dirs::config_dir()?.join("afterglow").join(FILE_NAME)))
}

/// The files to read, each overriding the one before: the user's, then the one in `folder`.
pub fn files(folder: Option<&Path>) -> Vec<PathBuf> {
    match named_file() {
        Some(file) => vec![file],
        None => user_file().into_iter().chain(folder.map(|at| at.join(FILE_NAME))).filter(|at| at.exists()).collect(),
    }
}

fn named_file() -> Option<PathBuf> {
    env::var_os(FILE_VARIABLE).filter(|file| !file.is_empty()).map(PathBuf::from)
}

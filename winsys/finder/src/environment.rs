//! The variables that select Afterglow, which a launcher may leave out of the environment that it gives its game.

use std::env;
use std::os::unix::ffi::OsStrExt;
use std::sync::OnceLock;

const VENDOR: &[u8] = b"__GLX_VENDOR_LIBRARY_NAME=";
const PRELOAD: &[u8] = b"LD_PRELOAD=";
const OWN_FILE: &[u8] = b"/libafterglow_finder.so";

/// The starts of the other variables that `afterglow run` sets, or that hold the player's settings.
const OTHERS: [&[u8]; 2] = [b"__EGL_VENDOR_LIBRARY_FILENAMES=", b"AFTERGLOW_"];

static AT_START: OnceLock<Environment> = OnceLock::new();

/// Variables, each as `NAME=value`.
#[derive(Clone, PartialEq, Eq)]
pub struct Environment(pub Vec<Vec<u8>>);

/// Remembers the environment, before the program can change it.
pub fn remember() {
    let variables = env::vars_os().map(|(name, value)| [name.as_bytes(), value.as_bytes()].join(&b'='));
    let is_wanted =
        |variable: &Vec<u8>| [VENDOR, PRELOAD].iter().chain(&OTHERS).any(|start| variable.starts_with(start));
    AT_START.get_or_init(|| Environment(variables.filter(is_wanted).collect()));
}

impl Environment {
    /// Whether it leaves the choice of a driver to Afterglow. A launcher that names another vendor means to.
    pub fn allows_afterglow(&self) -> bool {
        self.value(VENDOR).is_none_or(|vendor| vendor == b"afterglow")
    }

    /// Puts back what this process started with and it lacks.
    pub fn restore(&mut self) {
        let Some(at_start) = AT_START.get() else { return };
        // Only a launcher that has dropped the vendor has made a new environment. Otherwise it means what it leaves out.
        if self.value(VENDOR).is_none() {
            for variable in at_start.0.iter().filter(|variable| !variable.starts_with(PRELOAD)) {
                let name = variable.split_inclusive(|byte| *byte == b'=').next().unwrap_or_default();
                if self.value(name).is_none() {
                    self.0.push(variable.clone());
                }
            }
        }
        if let (None, Some(finder)) = (self.finder(), at_start.finder()) {
            self.set_preloads(Vec::from_iter(self.preloads().chain([finder])).join(&b':'));
        }
    }

    /// Whether there is a driver for 32-bit programs. The entry in `LD_PRELOAD` then stands for both widths.
    pub fn serves_both_widths(&self) -> bool {
        self.finder().is_some_and(|finder| finder.contains(&b'$'))
    }

    pub fn remove_finder(&mut self) {
        self.set_preloads(Vec::from_iter(self.preloads().filter(|library| !library.ends_with(OWN_FILE))).join(&b':'));
    }

    fn value(&self, start: &[u8]) -> Option<&[u8]> {
        self.0.iter().find_map(|variable| variable.strip_prefix(start))
    }

    fn preloads(&self) -> impl Iterator<Item = &[u8]> {
        let libraries = self.value(PRELOAD).unwrap_or_default().split(|byte| b": ".contains(byte));
        libraries.filter(|library| !library.is_empty())
    }

    fn finder(&self) -> Option<&[u8]> {
        self.preloads().find(|library| library.ends_with(OWN_FILE))
    }

    fn set_preloads(&mut self, libraries: Vec<u8>) {
        self.0.retain(|variable| !variable.starts_with(PRELOAD));
        self.0.push([PRELOAD, &libraries].concat());
    }
}

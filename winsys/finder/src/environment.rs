//! The variables that select Afterglow, which a launcher may leave out of the environment that it gives its game.

use std::env;
use std::os::unix::ffi::OsStrExt;
use std::sync::OnceLock;

const VENDOR: &[u8] = b"__GLX_VENDOR_LIBRARY_NAME=";
const PRELOAD: &[u8] = b"LD_PRELOAD=";
const LIBRARY_PATH: &[u8] = b"LD_LIBRARY_PATH=";
const SANITIZER: &[u8] = b"ASAN_OPTIONS=";
const OWN_FILE: &[u8] = b"/libafterglow_finder.so";
/// Without this option, AddressSanitizer refuses to start behind a preloaded library.
const ALLOW_PRELOADS: &[u8] = b"verify_asan_link_order=0";

/// The starts of the other variables that `afterglow run` sets, or that hold the player's settings.
const OTHERS: [&[u8]; 2] = [b"__EGL_VENDOR_LIBRARY_FILENAMES=", b"AFTERGLOW_"];

static AT_START: OnceLock<Environment> = OnceLock::new();

/// Variables, each as `NAME=value`.
#[derive(Clone, PartialEq, Eq)]
pub struct Environment(pub Vec<Vec<u8>>);

/// Remembers the environment, before the program can change it.
pub fn remember() {
    let variables = env::vars_os().map(|(name, value)| [name.as_bytes(), value.as_bytes()].join(&b'='));
    AT_START.get_or_init(|| Environment(variables.collect()));
}

impl Environment {
    /// Whether it leaves the choice of a driver to Afterglow. A launcher that names another vendor means to.
    pub fn allows_afterglow(&self) -> bool {
        self.value(VENDOR).is_none_or(|vendor| vendor == b"afterglow")
    }

    /// Puts back what this process started with and it lacks.
    pub fn restore(&mut self) {
        let Some(at_start) = AT_START.get() else { return };
        let is_ours = |variable: &&Vec<u8>| [VENDOR].iter().chain(&OTHERS).any(|start| variable.starts_with(start));
        // Only a launcher that has dropped the vendor has made a new environment. Otherwise it means what it leaves out.
        if self.value(VENDOR).is_none() {
            for variable in at_start.0.iter().filter(is_ours) {
                let name = variable.split_inclusive(|byte| *byte == b'=').next().unwrap_or_default();
                if self.value(name).is_none() {
                    self.0.push(variable.clone());
                }
            }
        }
        if let (None, Some(finder)) = (self.finder(), at_start.finder()) {
            self.set(PRELOAD, Vec::from_iter(self.preloads().chain([finder])).join(&b':'));
        }
        if self.finder().is_some() {
            self.put_first(SANITIZER, &[ALLOW_PRELOADS]);
        }
        // Only the library path leads a program to the driver in OSMesa's place.
        self.put_first(LIBRARY_PATH, &Vec::from_iter(at_start.list(LIBRARY_PATH).filter(|folder| is_vendors(folder))));
    }

    /// Whether there is a driver for 32-bit programs. The entry in `LD_PRELOAD` then stands for both widths.
    pub fn serves_both_widths(&self) -> bool {
        self.finder().is_some_and(|finder| finder.contains(&b'$'))
    }

    pub fn remove_finder(&mut self) {
        self.set(PRELOAD, Vec::from_iter(self.preloads().filter(|library| !library.ends_with(OWN_FILE))).join(&b':'));
    }

    fn value(&self, start: &[u8]) -> Option<&[u8]> {
        self.0.iter().find_map(|variable| variable.strip_prefix(start))
    }

    /// The entries of a variable that separates them with colons.
    fn list(&self, start: &[u8]) -> impl Iterator<Item = &[u8]> {
        self.value(start).into_iter().flat_map(|list| list.split(|byte| *byte == b':'))
    }

    /// Adds to the front of such a variable whichever of `entries` it lacks.
    fn put_first(&mut self, start: &[u8], entries: &[&[u8]]) {
        let is_missing = |entry: &&[u8]| !self.list(start).any(|present| present == *entry);
        let mut list = Vec::from_iter(entries.iter().copied().filter(is_missing));
        if !list.is_empty() {
            // An empty entry would put the working directory on a path.
            list.extend(self.value(start).filter(|rest| !rest.is_empty()));
            self.set(start, list.join(&b':'));
        }
    }

    fn preloads(&self) -> impl Iterator<Item = &[u8]> {
        let libraries = self.value(PRELOAD).unwrap_or_default().split(|byte| b": ".contains(byte));
        libraries.filter(|library| !library.is_empty())
    }

    fn finder(&self) -> Option<&[u8]> {
        self.preloads().find(|library| library.ends_with(OWN_FILE))
    }

    fn set(&mut self, start: &[u8], value: Vec<u8>) {
        self.0.retain(|variable| !variable.starts_with(start));
        self.0.push([start, &value].concat());
    }
}

/// Whether `afterglow run` has made this folder, which is then in one called `afterglow-UID`.
fn is_vendors(folder: &[u8]) -> bool {
    let parent = folder.rsplit(|byte| *byte == b'/').nth(1).unwrap_or_default();
    parent.strip_prefix(b"afterglow-").is_some_and(|user| user.iter().all(u8::is_ascii_digit))
}

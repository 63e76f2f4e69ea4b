//! Which program the settings are for.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// A program, as its section and its profile know it.
#[derive(Clone, Debug, Default)]
pub struct Executable {
    /// What its section may be called: as its file is, or the link that it was started by.
    pub names: Vec<String>,
    /// Where its data may lie.
    pub folders: Vec<PathBuf>,
}

impl Executable {
    /// This process's.
    pub fn current() -> Self {
        let own = env::current_exe().ok();
        let mut executable = Self::at(own.into_iter().chain(env::args_os().next().map(PathBuf::from)));
        if let Some(name) = name_under_wine() {
            executable.names.insert(0, name);
        }
        // Under Wine this is the only way to the game's folder, and old games have to be started there anyway.
        executable.folders.extend(env::current_dir());
        executable
    }

    /// The one that each of `paths` leads to.
    pub fn at(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut executable = Self::default();
        for path in paths {
            executable.names.extend(path.file_name().map(|name| name.to_string_lossy().into_owned()));
            executable.folders.extend(path.parent().map(Path::to_owned));
        }
        executable.names.dedup();
        executable
    }

    /// The name to show for it.
    pub fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// Whether it goes by `name`. Letter case and ".exe" do not matter.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        let plain = |name: &str| name.trim().to_lowercase().trim_end_matches(".exe").to_owned();
        self.names.iter().any(|own| plain(own) == plain(name))
    }

    /// Whether the file or folder at `path`, whose parts are divided by slashes, lies beside it in any letter case.
    pub(crate) fn has_beside(&self, path: &str) -> bool {
        let enter = |folder: PathBuf, part: &str| {
            let mut entries = fs::read_dir(Path::new(".").join(folder)).ok()?.flatten();
            entries.find(|entry| entry.file_name().eq_ignore_ascii_case(part)).map(|entry| entry.path())
        };
        self.folders.iter().any(|folder| path.split('/').try_fold(folder.clone(), enter).is_some())
    }
}

/// The Windows program that this Linux process runs. Its executable is Wine's loader, which rewrites the command line.
fn name_under_wine() -> Option<String> {
    let command_line = fs::read("/proc/self/cmdline").ok().filter(|_| cfg!(target_os = "linux"))?;
    let program = String::from_utf8_lossy(command_line.split(|byte| *byte == 0).next()?);
    let name = program.rsplit(['\\', '/']).next()?;
    name.to_lowercase().ends_with(".exe").then(|| name.to_owned())
}

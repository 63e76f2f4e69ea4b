//! The libraries inside the command, as files that the loader can map.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail, ensure};
use rustix::fs::{StatVfsMountFlags, statvfs};
use xxhash_rust::xxh3::xxh3_64;

use super::private;

/// How long another version's library stays after its last use. A launcher that is still open may yet load it.
const KEPT: Duration = Duration::from_hours(7 * 24);

/// A file that holds `library`: in the user's cache, or else in the temporary folder.
pub fn unpack(name: &str, library: &[u8]) -> Result<PathBuf> {
    // Named by its contents, so that an upgrade never changes the file under a running game.
    let file = format!("{:016x}-{name}", xxh3_64(library));
    let cache = dirs::cache_dir().map(|cache| private::folder(&cache.join("afterglow/libraries")));
    let temporary = || private::folder(&private::folder(&private::temporary())?.join("libraries"));
    let mut reasons = String::new();
    for folder in cache.into_iter().chain(std::iter::once_with(temporary)) {
        match folder.and_then(|folder| unpack_in(&folder, &file, library)) {
            Ok(file) => return Ok(file),
            Err(reason) => reasons += &format!("{reason:#}; "),
        }
    }
    bail!("cannot unpack {name}: {reasons}set XDG_CACHE_HOME or TMPDIR to a folder of yours that may hold programs")
}

fn unpack_in(folder: &Path, name: &str, library: &[u8]) -> Result<PathBuf> {
    // glvnd would meet this only when it loads the driver, and would use the system's OpenGL without a word.
    ensure!(!statvfs(folder)?.f_flag.contains(StatVfsMountFlags::NOEXEC), "{} is mounted noexec", folder.display());
    let file = folder.join(name);
    private::ensure_contents(&file, library)?;
    // The folder may have become read-only, and the library is no worse for that.
    let _ = File::open(&file).and_then(|file| file.set_modified(SystemTime::now())).and_then(|()| prune(folder));
    Ok(file)
}

fn prune(folder: &Path) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.metadata()?.modified()?.elapsed().is_ok_and(|unused| unused > KEPT) {
            // A folder is the draft of a command that was killed.
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))?;
        }
    }
    Ok(())
}

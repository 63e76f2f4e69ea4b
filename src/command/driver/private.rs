//! Folders that only this user can write to, since programs load code from them.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

fn user() -> u32 {
    rustix::process::geteuid().as_raw()
}

/// This user's part of the temporary folder.
pub fn temporary() -> PathBuf {
    std::env::temp_dir().join(format!("afterglow-{}", user()))
}

/// Makes `folder` if need be, and returns its absolute path.
pub fn folder(folder: &Path) -> Result<PathBuf> {
    let folder = std::path::absolute(folder)?;
    let created = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    let metadata = created.and_then(|()| fs::symlink_metadata(&folder));
    let metadata = metadata.with_context(|| format!("cannot make {}", folder.display()))?;
    ensure!(
        metadata.is_dir() && metadata.uid() == user() && metadata.mode() & 0o022 == 0,
        "{} is not a folder that only you can write to",
        folder.display()
    );
    Ok(folder)
}

/// Makes `file` hold `contents`. It changes whole, by a rename, because several programs may start at once.
pub fn ensure_contents(file: &Path, contents: &[u8]) -> Result<()> {
    if fs::read(file).is_ok_and(|found| found == contents) {
        return Ok(());
    }
    replace(file, |draft| fs::write(draft, contents))
}

/// Puts what `make` makes in the place of `file`.
pub fn replace(file: &Path, make: impl FnOnce(&Path) -> std::io::Result<()>) -> Result<()> {
    let drafts = tempfile::tempdir_in(file.parent().unwrap_or(file));
    let replaced = drafts.and_then(|drafts| {
        let draft = drafts.path().join("draft");
        make(&draft).and_then(|()| fs::rename(draft, file))
    });
    replaced.with_context(|| format!("cannot write {}", file.display()))
}

//! An executable's file of pipelines in the cache folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The most files that the folder holds.
const MOST_FILES: usize = 64;

/// Each adapter has a file of its own, so that a laptop's two GPUs do not keep replacing each other's data.
pub(crate) fn path(folder: &Path, adapter: &str) -> io::Result<PathBuf> {
    let executable = env::current_exe()?;
    let name = executable.file_name().unwrap_or_default();
    let hash = xxh3_64_with_seed(executable.as_os_str().as_encoded_bytes(), xxh3_64(adapter.as_bytes()));
    Ok(folder.join(format!("{}-{hash:016x}.pipelines", name.display())))
}

/// Replaces the file at one stroke, so that another process sees the old one or the new.
pub(crate) fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().suffix(".pipelines").tempfile_in(folder)?;
    file.write_all(contents)?;
    file.persist(path)?;

    let files = fs::read_dir(folder)?.flatten().filter(|file| file.path().extension() == path.extension());
    let mut files: Vec<_> =
        files.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file.path()))).collect();
    files.sort();
    // Another process may have removed one first.
    files.iter().rev().skip(MOST_FILES).for_each(|(_, oldest)| drop(fs::remove_file(oldest)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Windows's error codes.
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;

    #[test]
    fn writers_at_once_leave_a_whole_file_at_every_moment() {
        let folder = tempfile::tempdir().unwrap();
        let path = path(folder.path(), "adapter").unwrap();
        let write_and_read = |writer| {
            for _ in 0..50 {
                match write(&path, &[writer; 1 << 14]).and_then(|()| fs::read(&path)) {
                    Ok(data) => assert_eq!(data, [data[0]; 1 << 14]),
                    // Windows refuses to replace a file that is open, and to open one that is being replaced.
                    Err(error) => assert!(
                        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)),
                        "{error}"
                    ),
                }
            }
        };
        std::thread::scope(|scope| (0..4).for_each(|writer| drop(scope.spawn(move || write_and_read(writer)))));
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn the_folder_has_a_bounded_number_of_files() {
        let folder = tempfile::tempdir().unwrap();
        for game in 0..MOST_FILES + 5 {
            write(&folder.path().join(format!("{game}.pipelines")), &[0]).unwrap();
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), MOST_FILES);
    }
}

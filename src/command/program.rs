//! What kind of file a program is.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// How a program is run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Script,
    Windows,
    Other,
}

/// The file that a shell would run for `name`.
pub fn find(name: &Path) -> Option<PathBuf> {
    let is_bare = name.parent() == Some(Path::new(""));
    let folders = env::var_os("PATH").filter(|_| is_bare).unwrap_or_default();
    env::split_paths(&folders).map(|folder| folder.join(name)).chain([name.to_owned()]).find(|file| file.is_file())
}

pub fn kind(file: &Path) -> Kind {
    let mut start = [0; 2];
    match File::open(file).and_then(|mut file| file.read_exact(&mut start)).map(|()| &start) {
        Ok(b"#!") => Kind::Script,
        Ok(b"MZ") => Kind::Windows,
        _ => Kind::Other,
    }
}

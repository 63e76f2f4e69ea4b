//! Emscripten, from conda-forge.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::cross::{self, script};
use crate::process::succeed;

pub struct Emscripten {
    binaryen: PathBuf,
    /// Its tools find each other there.
    search_path: OsString,
}

impl Emscripten {
    pub fn fetch() -> Result<Self> {
        let prefix = cross::folder("emscripten")?;
        succeed(script("fetch_emscripten").arg(&prefix))?;
        let inherited = env::var_os("PATH").unwrap_or_default();
        let binaryen = prefix.join("binaryen");
        let folders = [binaryen.join("bin"), prefix.join("bin")].into_iter().chain(env::split_paths(&inherited));
        Ok(Self { search_path: env::join_paths(folders)?, binaryen })
    }

    /// `emcc`, `emar`, `wasm-opt` or `npm`.
    pub fn tool(&self, name: &str) -> Command {
        let mut tool = Command::new(name);
        tool.env("PATH", &self.search_path).env("EM_BINARYEN_ROOT", &self.binaryen);
        tool.env("EMCC_CFLAGS", "-Wno-version-check");
        tool
    }

    /// Compiles `sources`, whose names differ, to objects in `folder`, and returns those.
    pub fn compile(
        &self,
        sources: &[PathBuf],
        flags: &[impl AsRef<std::ffi::OsStr>],
        folder: &Path,
    ) -> Result<Vec<PathBuf>> {
        fs::create_dir_all(folder)?;
        succeed(self.tool("emcc").current_dir(folder).args(["-c", "-O2"]).args(flags).args(sources))?;
        Ok(sources.iter().filter_map(|source| Some(folder.join(source.file_name()?).with_extension("o"))).collect())
    }
}

//! `afterglow run`: points libglvnd at the driver, then becomes the program.
//!
//! No adapter is opened here, since that would delay every start. The driver reports a missing one.

use std::ffi::OsString;
use std::fs::{self, DirBuilder};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::ErrorKind;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, iter};

use anyhow::{Context, Result, ensure};

use super::flags::Flags;

/// The driver's name as Cargo builds it.
const DRIVER: &str = "libafterglow_driver.so";
/// glvnd loads the GLX vendor NAME from the library path, as `libGLX_NAME.so.0`.
const VENDOR: &str = "afterglow";
const EGL_MANIFEST: &str = "egl.json";

/// The program, and the driver to run it on.
#[derive(clap::Args)]
pub struct Options {
    /// The driver [default: libafterglow_driver.so, beside this command]
    #[arg(long, env = "AFTERGLOW_DRIVER", value_name = "FILE")]
    driver: Option<PathBuf>,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
    #[command(flatten)]
    settings: Flags,
}

impl Options {
    /// Returns only if the program cannot be started.
    pub fn run(self) -> Result<ExitCode> {
        let driver = match self.driver {
            Some(driver) => driver,
            None => env::current_exe()?.with_file_name(DRIVER),
        };
        let driver = driver.canonicalize().with_context(|| {
            format!("no driver at {} (`cargo build` in the workspace makes it beside the command)", driver.display())
        })?;
        let folder = vendor_folder(&driver)?;
        // An empty entry would put the working directory on the path.
        let inherited = env::var_os("LD_LIBRARY_PATH").filter(|paths| !paths.is_empty());
        let library_path =
            env::join_paths(iter::once(folder.clone()).chain(inherited.iter().flat_map(env::split_paths)))?;

        let error = Command::new(&self.command[0])
            .args(&self.command[1..])
            .env("LD_LIBRARY_PATH", library_path)
            .env("__GLX_VENDOR_LIBRARY_NAME", VENDOR)
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.join(EGL_MANIFEST))
            .envs(self.settings.variables)
            .exec();
        eprintln!("afterglow: cannot run {}: {error}", self.command[0].display());
        // The statuses that a shell gives.
        Ok(ExitCode::from(if error.kind() == ErrorKind::NotFound { 127 } else { 126 }))
    }
}

/// A folder that shows `driver` as glvnd looks for it. The driver's own folder and the home may be read-only.
fn vendor_folder(driver: &Path) -> Result<PathBuf> {
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(driver);
    let folder = private_folder()?.join(format!("{key:016x}"));
    let library = format!("libGLX_{VENDOR}.so.0");
    if folder.join(&library).exists() && folder.join(EGL_MANIFEST).exists() {
        return Ok(folder);
    }
    // Each file appears whole, by a rename, because several programs may start at once.
    let draft = folder.join(std::process::id().to_string());
    let manifest = format!(r#"{{"file_format_version": "1.0.0", "ICD": {{"library_path": "{library}"}}}}"#);
    fs::create_dir_all(&folder)
        .and_then(|()| symlink(driver, &draft))
        .and_then(|()| fs::rename(&draft, folder.join(&library)))
        .and_then(|()| fs::write(&draft, manifest))
        .and_then(|()| fs::rename(&draft, folder.join(EGL_MANIFEST)))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(folder)
}

/// A temporary folder that only this user can write to: it goes on the program's library path.
fn private_folder() -> Result<PathBuf> {
    let user = fs::metadata("/proc/self")?.uid();
    let folder = std::path::absolute(env::temp_dir().join(format!("afterglow-{user}")))?;
    let created = DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    let metadata = created.and_then(|()| fs::symlink_metadata(&folder));
    let metadata = metadata.with_context(|| format!("cannot make {} (TMPDIR moves it)", folder.display()))?;
    ensure!(
        metadata.is_dir() && metadata.uid() == user && metadata.mode() & 0o022 == 0,
        "{} is not a folder that only you can write to: remove it, or set TMPDIR",
        folder.display()
    );
    Ok(folder)
}

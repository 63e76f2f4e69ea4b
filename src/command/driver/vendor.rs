//! A folder that shows a driver as glvnd looks for it. The driver's own folder and the home may be read-only.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use afterglow_process::glvnd;
use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64;

use super::private;

/// glvnd loads the GLX vendor NAME from the library path, as `libGLX_NAME.so.0`.
pub const NAME: &str = "afterglow";

/// The names that programs load OSMesa by. glvnd has no part in that API, so the driver takes the library's place.
const OSMESA: [&str; 3] = ["libOSMesa.so", "libOSMesa.so.6", "libOSMesa.so.8"];

/// The folder for one driver. It holds only links and text, so it works where the temporary folder is `noexec`.
pub struct Vendor {
    folder: PathBuf,
    driver: PathBuf,
}

impl Vendor {
    pub fn new(driver: &Path) -> Result<Self> {
        let temporary = private::folder(&private::temporary()).context("set TMPDIR to another folder")?;
        let key = xxh3_64(driver.as_os_str().as_bytes());
        let vendor =
            Self { folder: private::folder(&temporary.join(format!("{key:016x}")))?, driver: driver.to_owned() };
        let library = vendor.link(&format!("libGLX_{NAME}.so.0"), driver)?;
        for name in OSMESA {
            vendor.link(name, driver)?;
        }

        // EGL takes a whole path, which no script can take away.
        let manifest = glvnd::egl_manifest(library.as_os_str().as_bytes());
        private::ensure_contents(&vendor.egl_manifest(), &manifest)?;
        Ok(vendor)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn driver(&self) -> &Path {
        &self.driver
    }

    pub fn egl_manifest(&self) -> PathBuf {
        self.folder.join("egl.json")
    }

    /// Shows `library` in the folder, as `name`.
    pub fn link(&self, name: &str, library: &Path) -> Result<PathBuf> {
        let link = self.folder.join(name);
        if !fs::read_link(&link).is_ok_and(|target| target == library) {
            private::replace(&link, |draft| symlink(library, draft))?;
        }
        Ok(link)
    }
}

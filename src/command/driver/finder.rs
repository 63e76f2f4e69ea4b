//! The library that keeps a driver within glvnd's reach when a launcher replaces `LD_LIBRARY_PATH`.

use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::carried;
use super::vendor::Vendor;

pub const FILE: &str = "libafterglow_finder.so";

/// What glibc's loader may put for `$PLATFORM` in a 64-bit program, and in a 32-bit one.
const PLATFORMS: [&[&str]; 2] = [&["x86_64", "haswell", "xeon_phi"], &["i686", "i586"]];

/// The entry for `LD_PRELOAD`. `vendors` has the command's own width first, and then any 32-bit driver.
pub fn preload(vendors: &[Vendor]) -> Result<PathBuf> {
    let wide = &vendors[0];
    let mut entry = wide.link(FILE, &carried::unpack(FILE, afterglow_carry::library!(afterglow_finder))?)?;
    if let Some(narrow) = vendors.get(1)
        && let Ok(finder) = narrow.driver().with_file_name(FILE).canonicalize()
    {
        narrow.link(FILE, &finder)?;
        // A loader warns of each entry of the wrong width, so one entry has to mean both.
        for (vendor, platforms) in vendors.iter().zip(PLATFORMS) {
            for platform in platforms {
                wide.link(&format!("for-{platform}"), vendor.folder())?;
            }
        }
        entry = wide.folder().join("for-$PLATFORM").join(FILE);
    }
    ensure!(!entry.as_os_str().as_bytes().contains(&b' '), "LD_PRELOAD cannot hold the space in {}", entry.display());
    Ok(entry)
}

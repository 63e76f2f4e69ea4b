//! Finds the driver, and points a program's libglvnd at it.
//!
//! | Module | Job |
//! |---|---|
//! | `carried` | Makes a file of a library that is inside the command |
//! | `vendor` | Shows a driver as glvnd looks for it |
//! | `finder` | Preloads the library that keeps a driver in reach of a launcher's programs |
//! | `steam` | Keeps a driver in sight of a game in Steam's container |
//! | `private` | Folders that are safe to load code from |

mod carried;
mod finder;
mod private;
mod steam;
mod vendor;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use afterglow_process::glvnd::{EGL_MANIFESTS, nvidia_manifest, paths_in};
use anyhow::{Result, bail};

use vendor::Vendor;

/// The driver's name as Cargo builds it.
const DRIVER: &str = "libafterglow_driver.so";
/// The folder, beside a driver, of the one for 32-bit programs.
const NARROW: &str = "i686";

/// Sets the variables that make `program` use the driver `chosen`, or else the one that came with this command.
pub fn select(program: &mut Command, chosen: Option<PathBuf>) -> Result<()> {
    let drivers = find(chosen)?.into_iter().map(steam::reachable).collect::<Result<Vec<_>>>()?;
    let vendors = drivers.iter().map(|driver| Vendor::new(driver)).collect::<Result<Vec<_>>>()?;

    // The loader passes over a library of the wrong class, so each program gets the driver that fits it.
    let folders = vendors.iter().map(|vendor| vendor.folder().to_owned());
    let manifests = vendors.iter().map(Vendor::egl_manifest).chain(nvidia_manifest());
    program
        .env("__GLX_VENDOR_LIBRARY_NAME", vendor::NAME)
        .env("LD_LIBRARY_PATH", env::join_paths(folders.chain(paths_in("LD_LIBRARY_PATH")))?)
        .env(EGL_MANIFESTS, env::join_paths(manifests)?);

    let finder = finder::preload(&vendors).inspect_err(|error| {
        eprintln!("afterglow: launchers, display modes, gamma ramps and keys may not work: {error:#}");
    });
    steam::share(program, &vendors)?;
    // AddressSanitizer would otherwise refuse to start behind a preloaded library.
    let mut sanitizer = OsString::from("verify_asan_link_order=0:");
    sanitizer.push(env::var_os("ASAN_OPTIONS").unwrap_or_default());
    program.env("ASAN_OPTIONS", sanitizer);
    // The finder of an `afterglow run` further out would lead to that one's driver.
    let preloads: Vec<_> =
        paths_in("LD_PRELOAD").filter(|library| !library.ends_with(finder::FILE)).chain(finder).collect();
    if preloads.is_empty() {
        program.env_remove("LD_PRELOAD");
    } else {
        program.env("LD_PRELOAD", env::join_paths(preloads)?);
    }
    Ok(())
}

/// The driver, and then the 32-bit one if there is one.
fn find(chosen: Option<PathBuf>) -> Result<Vec<PathBuf>> {
    let command = env::current_exe()?;
    let prefix = command.parent().filter(|folder| folder.ends_with("bin")).and_then(Path::parent);
    let installed = prefix.map(|prefix| prefix.join("lib/afterglow").join(DRIVER));
    let usual = || [command.with_file_name(DRIVER)].into_iter().chain(installed).collect();
    let places: Vec<_> = chosen.as_ref().map_or_else(usual, |driver| vec![driver.clone()]);

    let driver = match places.iter().find(|place| place.exists()) {
        Some(driver) => driver.clone(),
        #[cfg(feature = "driver")]
        None if chosen.is_none() => carried::unpack(DRIVER, afterglow_carry::library!(afterglow_driver))?,
        None => bail!("no driver at {}", places[places.len() - 1].display()),
    };
    let narrow = places.iter().find_map(|place| place.with_file_name(NARROW).join(DRIVER).canonicalize().ok());
    Ok([driver.canonicalize()?].into_iter().chain(narrow).collect())
}

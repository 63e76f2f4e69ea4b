//! Steam runs many games in a container, which has a `/usr` of its own and shares only some of the other folders.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use afterglow_process::glvnd::paths_in;
use anyhow::Result;

use super::vendor::Vendor;
use super::{NARROW, carried, finder, private};

/// The variable that lists further folders for the container to share.
const SHARED_FOLDERS: &str = "PRESSURE_VESSEL_FILESYSTEMS_RO";

fn is_steams_game() -> bool {
    ["SteamAppId", "STEAM_COMPAT_APP_ID"].iter().any(|variable| env::var_os(variable).is_some())
}

/// `driver`, or a copy of it if a game of Steam's would not see it.
pub fn reachable(driver: PathBuf) -> Result<PathBuf> {
    if !is_steams_game() || !driver.starts_with("/usr") {
        return Ok(driver);
    }
    if !driver.parent().is_some_and(|folder| folder.ends_with(NARROW)) {
        return carried::unpack(super::DRIVER, &fs::read(driver)?);
    }
    // The 32-bit driver has its finder beside it.
    let folder = private::folder(&private::folder(&private::temporary())?.join(NARROW))?;
    for file in [super::DRIVER, finder::FILE] {
        private::ensure_contents(&folder.join(file), &fs::read(driver.with_file_name(file))?)?;
    }
    Ok(folder.join(super::DRIVER))
}

/// Has the container share the folders that the game loads Afterglow from.
pub fn share(program: &mut Command, vendors: &[Vendor]) -> Result<()> {
    if is_steams_game() {
        let links = vendors.iter().flat_map(|vendor| [vendor.driver().to_owned(), vendor.folder().join(finder::FILE)]);
        let homes = links.filter_map(|link| link.canonicalize().ok()?.parent().map(Path::to_owned));
        let folders = vendors.iter().map(|vendor| vendor.folder().to_owned()).chain(homes);
        program.env(SHARED_FOLDERS, env::join_paths(paths_in(SHARED_FOLDERS).chain(folders))?);
    }
    Ok(())
}

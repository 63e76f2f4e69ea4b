//! The pictures that the Windows ones must match.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::SCENES;
use crate::cross::folder;
use crate::cross::sandbox::Sandbox;
use crate::process::{output, succeed};

/// The same scenes on the Linux driver.
pub struct Linux<'a> {
    afterglow: PathBuf,
    sandbox: &'a Sandbox,
    folder: PathBuf,
}

impl<'a> Linux<'a> {
    pub fn new(afterglow: PathBuf, sandbox: &'a Sandbox) -> Result<Self> {
        let folder = folder("linux")?;
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir(&folder)?;
        let mut cc = Command::new("cc");
        cc.current_dir(&folder).arg(crate::workspace().join(SCENES));
        succeed(cc.args(["-O1", "-oscenes", "-lGL", "-lX11", "-lm"]))?;
        Ok(Self { afterglow, sandbox, folder })
    }

    /// Their names, a line each.
    pub fn scenes(&self) -> Result<String> {
        output(&mut Command::new(self.folder.join("scenes")))
    }

    pub fn picture(&self, scene: &str, file: &str) -> Result<Vec<u8>> {
        if !self.folder.join(file).exists() {
            let mut command = self.sandbox.command(&self.folder, &self.afterglow);
            let report = output(command.args(["run", "--", "./scenes", scene, "0", file]))?;
            ensure!(report.contains(" on Afterglow"), "Afterglow did not load: {report}");
        }
        Ok(fs::read(self.folder.join(file))?)
    }
}

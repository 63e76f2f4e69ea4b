//! Starting and stopping Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cross::folder;
use crate::cross::sandbox::Sandbox;
use crate::process::succeed;

/// A Wine server with a prefix of its own.
pub struct Wine<'a> {
    pub sandbox: Sandbox,
    prefix: PathBuf,
    backend: &'a str,
}

impl<'a> Wine<'a> {
    pub fn start(backend: &'a str) -> Result<Self> {
        let wine = Self { sandbox: Sandbox::start()?, prefix: folder("wine-prefix")?, backend };
        fs::create_dir_all(&wine.prefix)?;
        // What these start lives on, and must not hold a pipe of ours open.
        let started = wine.command(&wine.prefix, "wineserver").arg("--persistent").status()?.success()
            && wine.command(&wine.prefix, "wineboot").status()?.success();
        ensure!(started, "Wine does not start");
        // Xvfb has one display mode. A desktop in a window has many, for the client that changes them.
        for (key, name, value) in
            [(r"AppDefaults\quake.exe\Explorer", "Desktop", "modes"), (r"Explorer\Desktops", "modes", "1024x768")]
        {
            let key = format!(r"HKCU\Software\Wine\{key}");
            let mut reg = wine.command(&wine.prefix, "wine");
            succeed(reg.args(["reg", "add", &key, "/v", name, "/d", value, "/f"]))?;
        }
        Ok(wine)
    }

    fn command(&self, folder: &Path, program: &str) -> Command {
        let mut command = self.sandbox.command(folder, program);
        command.envs([("WINEPREFIX", &self.prefix), ("XDG_RUNTIME_DIR", &self.prefix)]);
        command.env("WINEDEBUG", std::env::var("WINEDEBUG").unwrap_or("-all".into()));
        // The first keeps Wine from taking its own opengl32.dll. The others would fetch installers and write menus.
        command.env("WINEDLLOVERRIDES", "opengl32=n;mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    pub fn run(&self, folder: &Path, program: &str) -> Command {
        let mut command = self.command(folder, "wine");
        command.arg(program).env("AFTERGLOW_BACKEND", self.backend);
        command
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        let _ = self.command(&self.prefix, "wineserver").arg("--kill").status();
    }
}

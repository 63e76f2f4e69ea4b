//! Starting and stopping Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::cross::folder;
use crate::cross::sandbox::Sandbox;
use crate::cross::target::Target;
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
        ensure!(wine.command(&wine.prefix, "wineboot").status()?.success(), "Wine does not start");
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

    /// Ends every program. The next one then opens the desktop, and so has the kind that is set for it.
    pub fn stop(&self) {
        for action in ["--kill", "--wait"] {
            // It fails if no server is running.
            let _ = self.command(&self.prefix, "wineserver").arg(action).status();
        }
    }

    fn command(&self, folder: &Path, program: &str) -> Command {
        let mut command = self.sandbox.command(folder, program);
        command.envs([("WINEPREFIX", &self.prefix), ("XDG_RUNTIME_DIR", &self.prefix)]);
        command.env("WINEDEBUG", std::env::var("WINEDEBUG").unwrap_or("-all".into()));
        // The first keeps Wine from taking its own opengl32.dll. The others would fetch installers and write menus.
        command.env("WINEDLLOVERRIDES", "opengl32=n;mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    pub fn run(&self, target: Target, folder: &Path, program: &str) -> Command {
        // The 32-bit loader runs a 64-bit program through start.exe, whose desktop it would then inherit.
        let mut command = self.command(folder, if target == Target::Win64 { "/usr/lib/wine/wine64" } else { "wine" });
        command.arg(program).env("AFTERGLOW_BACKEND", self.backend);
        // Otherwise Wine's DXGI is built on OpenGL, and has no adapter without its own DLL.
        command.envs((self.backend == "dx12").then_some(("WINE_D3D_CONFIG", "renderer=vulkan")));
        command
    }
}

impl Drop for Wine<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}

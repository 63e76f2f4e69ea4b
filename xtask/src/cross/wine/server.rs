//! Starting and stopping Wine.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::cross::sandbox::Sandbox;
use crate::cross::target::Target;
use crate::cross::{folder, script};
use crate::process::succeed;

/// Debian keeps Wine's programs here. The names in `/usr/bin` are made only by installing it.
const LOADER_64: &str = "/usr/lib/wine/wine64";
const LOADER_32: &str = "/usr/lib/wine/wine";
const SERVER: &str = "/usr/lib/wine/wineserver";

/// A value of the `backend` setting.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Backend {
    Auto,
    Vulkan,
    Dx12,
}

impl Backend {
    pub fn name(self) -> String {
        self.to_possible_value().expect("none is skipped").get_name().to_owned()
    }
}

/// A Wine server with a prefix of its own.
pub struct Wine {
    pub sandbox: Sandbox,
    prefix: PathBuf,
}

impl Wine {
    /// The machine's own Wine and lavapipe.
    pub fn start() -> Result<Self> {
        crate::install_packages(&["wine", "wine64", "fonts-wine"])?;
        Self::boot(Sandbox::start()?, folder("wine-prefix")?)
    }

    /// A Wine and a lavapipe that are new enough to draw with DX12. The 32-bit half is fetched only for `targets` that
    /// need it.
    pub fn start_for_dx12(targets: &[Target]) -> Result<Self> {
        let architectures = if targets.contains(&Target::Win32) { &["amd64", "i386"][..] } else { &["amd64"] };
        let mut layers = Vec::new();
        for architecture in architectures {
            let root = folder(&format!("wine10-{architecture}"))?;
            succeed(script("unpack_wine").arg(&root).arg(architecture))?;
            layers.push(root.join("usr"));
        }
        layers.push("/usr".into());
        // A prefix has 32-bit system libraries only if Wine had its 32-bit half when the prefix was made.
        let prefix = folder(&format!("wine10-prefix-{}", architectures.join("-")))?;
        Self::boot(Sandbox::with_layers(&layers)?, prefix)
    }

    fn boot(sandbox: Sandbox, prefix: PathBuf) -> Result<Self> {
        fs::create_dir_all(&prefix)?;
        let wine = Self { sandbox, prefix };
        wine.restart()?;
        // Xvfb has one display mode. A desktop in a window has many, for the client that changes them.
        for (key, name, value) in
            [(r"AppDefaults\quake.exe\Explorer", "Desktop", "modes"), (r"Explorer\Desktops", "modes", "1024x768")]
        {
            let key = format!(r"HKCU\Software\Wine\{key}");
            let mut reg = wine.command(&wine.prefix, LOADER_64);
            succeed(reg.args(["reg", "add", &key, "/v", name, "/d", value, "/f"]))?;
        }
        Ok(wine)
    }

    /// Ends every program. The next one then opens the desktop, and so has the kind that is set for it.
    pub fn restart(&self) -> Result<()> {
        self.stop();
        // Otherwise the server ends with each program, and the next has to wait for all of Wine's services to start.
        let mut server = self.command(&self.prefix, SERVER);
        server.arg("--persistent").stdout(Stdio::null()).stderr(Stdio::null());
        ensure!(server.status()?.success(), "Wine's server does not start");
        // The services keep the first program's output open, so that program must be one whose output nobody reads.
        let mut first = self.command(&self.prefix, LOADER_64);
        first.args(["cmd", "/c", "exit"]).stdout(Stdio::null()).stderr(Stdio::null());
        ensure!(first.status()?.success(), "Wine does not start");
        Ok(())
    }

    fn stop(&self) {
        for action in ["--kill", "--wait"] {
            // It fails if no server is running.
            let _ = self.command(&self.prefix, SERVER).arg(action).status();
        }
    }

    fn command(&self, folder: &Path, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.sandbox.command(folder, program);
        command.envs([("WINEPREFIX", &self.prefix), ("XDG_RUNTIME_DIR", &self.prefix)]);
        command.env("WINEDEBUG", std::env::var("WINEDEBUG").unwrap_or("-all".into()));
        // The first two are taken from beside the program. The others would fetch installers and write menus.
        command.env("WINEDLLOVERRIDES", "opengl32=n;d3dcompiler_47=n,b;mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    /// Runs a 64-bit program with Wine's own `opengl32.dll`, which calls the Linux driver that `afterglow` selects.
    pub fn run_on_linux_driver(&self, afterglow: &Path, folder: &Path, program: &str) -> Command {
        let mut command = self.command(folder, afterglow);
        command.args(["run", "--", LOADER_64, program]);
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    pub fn run(&self, target: Target, backend: Backend, folder: &Path, program: &str) -> Command {
        // The 32-bit loader runs a 64-bit program through start.exe, whose desktop it would then inherit.
        let mut command = self.command(folder, if target == Target::Win64 { LOADER_64 } else { LOADER_32 });
        command.arg(program).env("AFTERGLOW_BACKEND", backend.name());
        if backend == Backend::Dx12 {
            // Otherwise Wine's DXGI is built on OpenGL, and has no adapter without its own DLL.
            command.env("WINE_D3D_CONFIG", "renderer=vulkan");
            // The renderer's own tests read no settings.
            command.env("WGPU_BACKEND", "dx12");
        }
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        self.stop();
    }
}

//! Where the tests run: with an X server of their own, no network, and unpacked packages laid into `/usr`.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

use super::{folder, script};
use crate::process::succeed;
use crate::xvfb::Xvfb;

const I386_PACKAGES: [&str; 6] = ["mesa-vulkan-drivers", "libvulkan1", "libgl1", "libegl1", "mesa-utils-bin", "wine32"];
/// Seconds after which a program has hung. The DLL's check compiles hundreds of pipelines, slowly on a busy machine.
const PATIENCE: &str = "300";

/// The folder that holds the 32-bit `usr`, which is fetched the first time.
pub fn i386_root() -> Result<PathBuf> {
    let root = folder("i386")?;
    succeed(script("unpack_i386").arg(&root).args(I386_PACKAGES))?;
    Ok(root)
}

pub struct Sandbox {
    /// The namespaces last as long as this process.
    holder: Child,
    xvfb: Xvfb,
}

impl Sandbox {
    /// With Debian's 32-bit libraries under the machine's own files.
    pub fn start() -> Result<Self> {
        Self::with_layers(&["/usr".into(), i386_root()?.join("usr")])
    }

    /// Its `/usr` is the folders of `layers`, with each laid over the next.
    pub fn with_layers(layers: &[PathBuf]) -> Result<Self> {
        let xvfb = Xvfb::start()?;
        let holder = script("isolate").args(layers).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let mut sandbox = Self { holder, xvfb };
        let ready = BufReader::new(sandbox.holder.stdout.take().expect("it is piped")).lines().next();
        ready.context("the tests need user namespaces, with overlayfs in them (Linux 5.11)")??;
        Ok(sandbox)
    }

    /// Runs `program` inside, in `folder`, with none of the user's settings or cached pipelines.
    pub fn command(&self, folder: &Path, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args([
            "--user",
            "--mount",
            "--net",
            "--preserve-credentials",
            "--target",
            &self.holder.id().to_string(),
        ]);
        command.args(["env", "--chdir"]).arg(folder).args(["timeout", PATIENCE]).arg(program);
        command.envs([("XDG_CONFIG_HOME", folder), ("XDG_CACHE_HOME", folder), ("XDG_RUNTIME_DIR", folder)]);
        command.env("DISPLAY", self.xvfb.display()).env("AFTERGLOW_STRICT", "1");
        command
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        // Waiting closes its standard input, which ends it.
        let _ = self.holder.wait();
    }
}

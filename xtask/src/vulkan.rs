//! The Vulkan drivers that the tests can run on with no GPU (docs/backends.md).

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::cross::{folder, script};
use crate::piglit::lists::failures_in;
use crate::process::{NO_SETTINGS, output, succeed};

/// lavapipe, and Zink as a control.
const NEW_MESA_PACKAGES: [&str; 5] =
    ["mesa-vulkan-drivers", "libgl1-mesa-dri", "libglx-mesa0", "libegl-mesa0", "libvulkan1"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Vulkan {
    /// The machine's own driver, which without a GPU is Debian's lavapipe
    #[default]
    Own,
    /// The same, as the least device that wgpu supports
    Baseline,
    /// The lavapipe of Debian unstable
    NewLavapipe,
    /// Google's software driver, from Debian's Chromium
    Swiftshader,
}

impl Vulkan {
    pub fn name(self) -> String {
        self.to_possible_value().expect("none is skipped").get_name().to_owned()
    }

    /// The tests that fail on it, beyond those that fail everywhere.
    pub fn expected_failures(self) -> Result<BTreeSet<String>> {
        match self {
            Self::Own => Ok(BTreeSet::new()),
            _ => failures_in(&crate::workspace().join(format!("tests/backends/{}.txt", self.name()))),
        }
    }

    /// Fetches the driver, and checks that the `afterglow` command draws with it.
    pub fn prepare(self, afterglow: &Path) -> Result<Launcher> {
        let mut words = vec!["env".to_owned()];
        match self {
            Self::Own => {}
            Self::Baseline => words.push("AFTERGLOW_FEATURES=baseline".into()),
            Self::Swiftshader => {
                crate::install_packages(&["chromium-common"])?;
                words.push("VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json".into());
            }
            Self::NewLavapipe => {
                let root = folder("new-mesa")?;
                succeed(script("unpack_suite").arg(&root).args(["sid", "amd64"]).args(NEW_MESA_PACKAGES))?;
                let mut overlay = script("with_layer");
                overlay.arg(root.join("usr"));
                words.push("VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.json".into());
                // Its swapchains present on a thread of their own, for which the test clients have to wait.
                words.push("SWAPCHAINS_ARE_LATE=1".into());
                let overlay = [overlay.get_program()].into_iter().chain(overlay.get_args());
                words.extend(overlay.map(|word| word.to_string_lossy().into_owned()));
            }
        }
        let launcher = Launcher { words };
        let driver = launcher.driver(afterglow)?;
        let is_right = match self {
            Self::Own | Self::Baseline => true,
            Self::Swiftshader => driver.contains("SwiftShader"),
            Self::NewLavapipe => driver.contains("llvmpipe") && driver != Launcher::own().driver(afterglow)?,
        };
        ensure!(is_right, "{} did not load: the back end is {driver}", self.name());
        println!("{}: {driver}", self.name());
        Ok(launcher)
    }
}

/// Starts programs on one of the drivers.
pub struct Launcher {
    /// What goes before the program on a command line.
    pub words: Vec<String>,
}

impl Launcher {
    /// For the machine's own driver.
    pub fn own() -> Self {
        Self { words: vec!["env".into()] }
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).arg(program);
        command
    }

    fn driver(&self, afterglow: &Path) -> Result<String> {
        let info = output(self.command(afterglow).arg("info").envs(NO_SETTINGS).env("AFTERGLOW_LOG", "error"))?;
        let driver = info.lines().find_map(|line| line.strip_prefix("Back end: "));
        Ok(driver.context("`afterglow info` names no back end")?.to_owned())
    }
}

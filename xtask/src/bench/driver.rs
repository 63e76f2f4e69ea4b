//! Runs a scene on one of the three drivers.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::xvfb::Xvfb;

#[derive(Clone, Copy, Debug)]
pub enum Driver {
    Afterglow,
    /// Mesa's OpenGL on Vulkan. With lavapipe, all three end in the same rasteriser.
    Zink,
    Llvmpipe,
}

/// The program that draws the scenes, and what it runs on.
pub struct Scenes {
    pub program: PathBuf,
    pub afterglow: PathBuf,
    pub xvfb: Xvfb,
}

impl Scenes {
    pub fn names(&self) -> Result<Vec<String>> {
        Ok(String::from_utf8(Command::new(&self.program).output()?.stdout)?.lines().map(str::to_owned).collect())
    }

    /// The milliseconds that a frame takes.
    pub fn time(&self, driver: Driver, scene: &str, seconds: f64) -> Result<f64> {
        let (report, _) = finish(driver, self.command(driver, scene).arg(seconds.to_string()))?;
        Ok(report.split(' ').nth(1).context("the scene reported no time")?.parse()?)
    }

    pub fn save_picture(&self, driver: Driver, scene: &str, path: &Path) -> Result<()> {
        finish(driver, self.command(driver, scene).arg("0").arg(path)).map(drop)
    }

    /// The GPU draws, passes and uploaded bytes of one of Afterglow's frames, and the pipelines of all of them.
    pub fn work(&self, scene: &str) -> Result<([u64; 3], u64)> {
        let mut command = self.command(Driver::Afterglow, scene);
        let (_, log) = finish(Driver::Afterglow, command.arg("0").env("AFTERGLOW_LOG", "afterglow::frame=debug"))?;
        let totals = |line: &str| Vec::from_iter(line.split([' ', ',']).filter_map(|word| word.parse::<u64>().ok()));
        let frames = Vec::from_iter(log.lines().filter_map(|line| Some(totals(line.split_once("so far:")?.1))));
        let [.., before, after] = &frames[..] else { bail!("the driver logged no frames") };
        let [draws, passes, pipelines, bytes] = after[..] else { bail!("the driver's log has changed") };
        Ok(([draws - before[0], passes - before[1], bytes - before[3]], pipelines))
    }

    fn command(&self, driver: Driver, scene: &str) -> Command {
        let mut command = Command::new(if let Driver::Afterglow = driver { &self.afterglow } else { &self.program });
        let software = [("MESA_GL_VERSION_OVERRIDE", "2.1"), ("LIBGL_ALWAYS_SOFTWARE", "1")];
        match driver {
            Driver::Afterglow => command.args(["run", "--"]).arg(&self.program),
            Driver::Zink => {
                command.envs(software).envs([("MESA_LOADER_DRIVER_OVERRIDE", "zink"), ("GALLIUM_DRIVER", "zink")])
            }
            Driver::Llvmpipe => command.envs(software),
        };
        command.arg(scene).env("DISPLAY", self.xvfb.display());
        command
    }
}

/// Runs a scene, and returns its report and its log. Loaders fall back without a word, so the renderer is checked.
fn finish(driver: Driver, command: &mut Command) -> Result<(String, String)> {
    let output = command.output()?;
    let [report, log] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    ensure!(output.status.success(), "the scene failed on {driver:?}: {log}");
    let renderer = report.split_once(" on ").map(|(_, renderer)| renderer.to_lowercase()).unwrap_or_default();
    ensure!(renderer.starts_with(&format!("{driver:?}").to_lowercase()), "{driver:?} did not load: {report}");
    Ok((report, log))
}

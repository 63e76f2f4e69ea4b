//! The benchmarks' forty scenes, in a page.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use base64::prelude::*;

use super::bundle::Bundle;
use super::{Browser, Server, folder, site};
use crate::pictures::{self, Tolerance};
use crate::process::{NO_SETTINGS, output, succeed};
use crate::vulkan::{Launcher, Vulkan};
use crate::workspace;
use crate::xvfb::Xvfb;

const PROGRAMS: [&str; 2] = ["scenes", "cliffs"];
const LABEL: &str = " ms/frame";

/// Makes plain lines of the emulation's warnings. A function that it lacks still ends the run.
const QUIETEN: &str = "const error = console.error;
    console.error = console.warn = line => (/Abort|missing|TODO/.test(line) ? error : console.log)(line);";

/// The benchmarks' own, against llvmpipe.
const TOLERANCE: Tolerance = Tolerance { channel: 8, pixels: 0.01 };

pub struct Scene {
    pub name: String,
    program: &'static str,
}

/// What draws in the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    Afterglow,
    /// Emscripten's `LEGACY_GL_EMULATION`, on WebGL.
    Emulation,
}

/// Afterglow on Vulkan. Like Chromium it has SwiftShader, since lavapipe puts the edges of tiny triangles elsewhere.
pub struct Native {
    afterglow: PathBuf,
    launcher: Launcher,
    xvfb: Xvfb,
}

impl Native {
    pub fn prepare(afterglow: PathBuf) -> Result<Self> {
        Ok(Self { launcher: Vulkan::Swiftshader.prepare(&afterglow)?, afterglow, xvfb: Xvfb::start()? })
    }
}

pub struct Run {
    milliseconds: f64,
    /// The first frame, as a PPM file.
    picture: Vec<u8>,
}

fn source(program: &str) -> PathBuf {
    workspace().join(format!("xtask/src/bench/{program}.c"))
}

/// Builds the native programs, which list them.
pub fn all() -> Result<Vec<Scene>> {
    crate::install_packages(&["libgl-dev", "libx11-dev", "xvfb"])?;
    let mut scenes = Vec::new();
    for program in PROGRAMS {
        let native = folder("scenes")?.join(program);
        succeed(Command::new("cc").arg("-O2").arg(source(program)).arg("-o").arg(&native).args(["-lGL", "-lX11"]))?;
        scenes.extend(output(&mut Command::new(native))?.lines().map(|name| Scene { name: name.into(), program }));
    }
    Ok(scenes)
}

/// Builds the pages, and returns their folder.
pub fn build(bundle: &Bundle, driver: Driver) -> Result<PathBuf> {
    let pages = folder("scenes")?;
    for program in PROGRAMS {
        let name = format!("{program}-{driver:?}");
        let script = pages.join(format!("{name}.js"));
        let mut emcc = match driver {
            Driver::Afterglow => bundle.emcc(&script)?,
            Driver::Emulation => emulating_emcc(bundle, &script),
        };
        emcc.arg(source(program)).arg("-I").arg(workspace().join("xtask/src/web/include"));
        succeed(emcc.args(["-O2", "-sEXPORTED_RUNTIME_METHODS=FS"]))?;
        fs::write(script.with_extension("html"), site::program_page(&name, ""))?;
    }
    Ok(pages)
}

/// A function that the emulation lacks stops only the scenes that call it.
fn emulating_emcc(bundle: &Bundle, script: &Path) -> Command {
    let mut emcc = bundle.emscripten.tool("emcc");
    emcc.args(["-DEMULATION", "-sLEGACY_GL_EMULATION", "-sJSPI", "-sINITIAL_MEMORY=512MB", "-sGL_UNSAFE_OPTS=0"]);
    emcc.args(["-sWARN_ON_UNDEFINED_SYMBOLS=0", "-sERROR_ON_UNDEFINED_SYMBOLS=0", "-Wno-experimental", "-o"])
        .arg(script);
    emcc
}

impl Scene {
    /// Runs it for a second, and for eight frames at the least.
    pub fn run(&self, browser: &mut Browser, server: &Server, driver: Driver) -> Result<Run> {
        let Self { name, program } = self;
        let page = server.address(&format!("{program}-{driver:?}.html?argument={name}&argument=1&argument=/first.ppm"));
        // The emulation always warns that it is incomplete, and Chromium that it is slow. Its picture is what is judged.
        browser.open_after(if driver == Driver::Emulation { QUIETEN } else { "" }, &page)?;
        let report = browser.wait_for("the report", |browser| {
            browser.evaluate::<u8>("0")?;
            browser.complaints.retain(|complaint| driver == Driver::Afterglow || !complaint.contains("Performance"));
            ensure!(browser.complaints.is_empty(), "{}", browser.complaints[0]);
            Ok(browser.lines.iter().find(|line| line.contains(LABEL)).cloned())
        })?;
        ensure!(report.contains("Afterglow") == (driver == Driver::Afterglow), "the wrong driver drew: {report}");
        let milliseconds = report.split(' ').nth(1).context("the report has no time")?.parse()?;
        let picture: String = browser.evaluate("Module.FS.readFile('/first.ppm').toBase64()")?;
        let picture = BASE64_STANDARD.decode(picture)?;
        fs::write(folder("pictures")?.join(format!("{name}-{driver:?}.ppm")), &picture)?;
        Ok(Run { milliseconds, picture })
    }

    pub fn compare_with_native(&self, run: &Run, native: &Native) -> Result<()> {
        let file = folder("pictures")?.join(format!("{}-native.ppm", self.name));
        let mut command = native.launcher.command(&native.afterglow);
        command.args(["run", "--log=error", "--"]).arg(folder("scenes")?.join(self.program));
        command.args([&self.name, "0"]).arg(&file);
        let report = output(command.env("DISPLAY", native.xvfb.display()).envs(NO_SETTINGS))?;
        ensure!(report.contains("Afterglow"), "another driver drew: {report}");
        pictures::compare(&run.picture, &fs::read(file)?, &TOLERANCE)
    }
}

/// `cargo xtask web bench`
pub fn time(bundle: &Bundle, names: &[String]) -> Result<()> {
    /// The emulation need only draw roughly the same.
    const LOOSE: Tolerance = Tolerance { channel: 32, pixels: 0.1 };
    /// It hangs in some scenes.
    const PATIENCE: Duration = Duration::from_secs(10);
    let scenes = all()?;
    build(bundle, Driver::Emulation)?;
    let server = Server::start(&build(bundle, Driver::Afterglow)?, 0)?;
    println!("| Scene | Afterglow, ms | The emulation, ms | Ratio |\n|---|--:|--:|--:|");
    for scene in scenes.iter().filter(|scene| names.is_empty() || names.contains(&scene.name)) {
        // A browser for each run, so that none inherits work that is still queued.
        let ours = scene.run(&mut Browser::start()?, &server, Driver::Afterglow)?;
        let theirs = match scene.run(&mut Browser::start()?.with_patience(PATIENCE), &server, Driver::Emulation) {
            Err(error) => format!("{} |", error.to_string().lines().next().unwrap_or_default()),
            Ok(run) => {
                let is_right = pictures::compare(&run.picture, &ours.picture, &LOOSE).is_ok();
                let remark = if is_right { "" } else { ", with a wrong picture" };
                format!("{:.1}{remark} | {:.2}", run.milliseconds, run.milliseconds / ours.milliseconds)
            }
        };
        println!("| {} | {:.1} | {theirs} |", scene.name, ours.milliseconds);
    }
    Ok(())
}

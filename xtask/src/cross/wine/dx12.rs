//! `cargo xtask wine --backend dx12` (docs/dx12.md). Each picture must match the one that the same DLL draws on Vulkan.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::game::Game;
use super::server::{Backend, Wine};
use super::{Options, SCENES, rust_tests};
use crate::cross::target::Target;
use crate::cross::{folder, script};
use crate::pictures::{Tolerance, compare};
use crate::piglit::lists::failures_in;
use crate::process::{output, succeed};
use crate::tally::{Tally, cases, client};

const CLIFFS: &str = "xtask/src/bench/cliffs.c";

/// One rasteriser draws both pictures, but FXC and vkd3d rearrange the shaders' arithmetic, and so a colour may round
/// to the next step.
const TOLERANCE: Tolerance = Tolerance { channel: 1, pixels: 0.0 };

/// A name for each of the viewer's pictures, and the arguments that make it.
const PANDA3D_VIEWS: [(&str, &[&str]); 3] =
    [("environment", &["environment"]), ("panda", &["panda"]), ("lit_teapot", &["-L", "teapot"])];

pub fn run(options: &Options) -> Result<()> {
    crate::install_packages(&["xvfb"])?;
    let targets = options.targets();
    let wine = Wine::start_for_dx12(&targets)?;
    let features = if options.baseline { "baseline" } else { "all" };
    let expected_failures = failures_in(&crate::workspace().join(format!("tests/dx12/expected/{features}.txt")))?;
    let mut tally = Tally::new(&options.filter).expecting(expected_failures).sampling(options.every);
    for target in targets {
        let game = Game::new(target, &options.build, folder(&format!("{}-dx12", target.name()))?)?;
        let rig = Rig { wine: &wine, game, target, features };
        rig.install_fxc()?;
        rig.test_controls(&mut tally)?;
        let run = |program: &str| rig.run(Backend::Dx12, program);
        tally.test(&format!("{} check", target.name()), || super::check::test(target, &rig.game.folder, "DX12", run));
        rig.test_clients(&mut tally)?;
        rig.test_scenes(&mut tally, SCENES, "scenes")?;
        rig.test_scenes(&mut tally, CLIFFS, "cliffs")?;
        for (view, arguments) in PANDA3D_VIEWS {
            tally.test(&format!("{} panda3d {view}", target.name()), || rig.test_panda3d(view, arguments));
        }
        if target == Target::Win64 {
            tally.test("win64 an unusable DXC gives way to FXC", || rig.test_unusable_dxc());
            rust_tests::install(target, &options.build, &rig.game.folder)?;
            for suite in &rust_tests::SUITES {
                suite.run(target, &mut tally, |program| rig.run(Backend::Dx12, program))?;
            }
        }
    }
    tally.finish()
}

/// One width's DLL and programs, and the Wine that runs them.
struct Rig<'a> {
    wine: &'a Wine,
    game: Game,
    target: Target,
    /// The `features` setting.
    features: &'static str,
}

impl Rig<'_> {
    fn run(&self, backend: Backend, program: &str) -> Command {
        let mut command = self.wine.run(self.target, backend, &self.game.folder, program);
        command.env("AFTERGLOW_FEATURES", self.features);
        command
    }

    /// Wine's own HLSL compiler cannot take wgpu's samplers, so Microsoft's goes beside the programs.
    fn install_fxc(&self) -> Result<()> {
        let fxc = folder("fxc")?;
        succeed(script("fetch_fxc").arg(&fxc))?;
        let copy_to = |folder: &Path| fs::copy(fxc.join("d3dcompiler_47.dll"), folder.join("d3dcompiler_47.dll"));
        if self.target == Target::Win64 {
            copy_to(&self.game.folder)?;
            return Ok(());
        }
        let far_end = self.game.folder.join("fxc");
        fs::create_dir_all(&far_end)?;
        copy_to(&far_end)?;
        Target::Win64.install_tools()?;
        let relay = client("windows/fxc_relay.c");
        succeed(Target::Win64.compiler(&far_end).arg(&relay).args(["-orelay.exe", "-ld3dcompiler_47"]))?;
        let library = ["-DLIBRARY", "-shared", "-static", "-Wl,--kill-at", "-od3dcompiler_47.dll", "-ld3dcompiler_43"];
        succeed(self.target.compiler(&self.game.folder).arg(&relay).args(library))
    }

    /// Plain Direct3D shows that Wine lacks what the expected failures are put down to.
    fn test_controls(&self, tally: &mut Tally<'_>) -> Result<()> {
        let source = "windows/d3d12.c";
        succeed(self.target.compiler(&self.game.folder).arg(client(source)).args([
            "-ocontrols.exe",
            "-ld3d12",
            "-ld3dcompiler_47",
        ]))?;
        for case in cases(source)? {
            tally.test(&format!("{} controls.exe {case}", self.target.name()), || {
                let mut control = self.run(Backend::Dx12, "controls.exe");
                // Wine's Direct3D links to opengl32.dll, and here it is to get Wine's own.
                log_of(control.env("WINEDLLOVERRIDES", "opengl32=b").arg(&case)).map(drop)
            });
        }
        Ok(())
    }

    fn test_clients(&self, tally: &mut Tally<'_>) -> Result<()> {
        for (source, program) in self.game.compile_clients()? {
            self.wine.restart()?;
            for case in cases(source)? {
                let name = format!("{} {program} {case}", self.target.name());
                tally.test(&name, || log_of(self.run(Backend::Dx12, program).arg(&case)).map(drop));
            }
        }
        Ok(())
    }

    fn test_scenes(&self, tally: &mut Tally<'_>, source: &str, name: &str) -> Result<()> {
        let program = format!("{name}.exe");
        self.game.compile_scenes(source, &program)?;
        for scene in output(&mut self.run(Backend::Dx12, &program))?.lines() {
            tally.test(&format!("{} {program} {scene}", self.target.name()), || {
                self.compare(scene, |backend, file| log_of(self.run(backend, &program).args([scene, "0", file])))
            });
        }
        Ok(())
    }

    /// Has `draw` save a picture with each back end, in a file of the game's folder, and return its log.
    fn compare(&self, name: &str, draw: impl Fn(Backend, &str) -> Result<String>) -> Result<()> {
        let picture = |backend: Backend| {
            let file = format!("{name}-{}.ppm", backend.name());
            let path = self.game.folder.join(&file);
            if path.exists() {
                fs::remove_file(&path)?;
            }
            let log = draw(backend, &file)?;
            let has_drawn =
                |line: &str| line.starts_with("afterglow: info") && line.to_lowercase().contains(&backend.name());
            ensure!(log.lines().any(has_drawn), "Afterglow did not draw with {}: {log}", backend.name());
            fs::read(path).with_context(|| format!("{file} was not saved"))
        };
        compare(&picture(Backend::Dx12)?, &picture(Backend::Vulkan)?, &TOLERANCE)
    }

    /// A real program, as its makers built it: the model viewer of the game engine Panda3D.
    fn test_panda3d(&self, view: &str, arguments: &[&str]) -> Result<()> {
        let panda3d = folder(&format!("panda3d-{}", self.target.name()))?;
        let platform = if self.target == Target::Win64 { "win_amd64" } else { "win32" };
        succeed(script("fetch_panda3d").arg(&panda3d).arg(platform))?;
        for library in ["opengl32.dll", "d3dcompiler_47.dll"] {
            fs::copy(self.game.folder.join(library), panda3d.join(library))?;
        }
        let viewer = panda3d.join("pview.exe");
        self.compare(view, |backend, file| {
            log_of(self.run(backend, &viewer.to_string_lossy()).args(["-c", "-s", file]).args(arguments))
        })
    }

    /// Wine has no shader model 6, without which wgpu hides the adapter as soon as it finds DXC.
    fn test_unusable_dxc(&self) -> Result<()> {
        let dxc = folder("dxc")?;
        succeed(script("fetch_dxc").arg(&dxc))?;
        let mut client = self.run(Backend::Dx12, "wgl.exe");
        let log =
            log_of(client.env("WINEPATH", &dxc).env("WINEDEBUG", "-all,+loaddll").arg("glu_draws_through_the_dll"))?;
        ensure!(log.contains("dxcompiler.dll\" at"), "DXC was not loaded: {log}");
        ensure!(log.contains("FXC compiles the shaders"), "FXC was not chosen: {log}");
        Ok(())
    }
}

/// Runs a program that must succeed, and returns its standard error, with Afterglow's log in it.
fn log_of(command: &mut Command) -> Result<String> {
    // A pipe would stay open until Wine closes its desktop, a second later.
    let file = tempfile::NamedTempFile::new()?;
    let status = command.env("AFTERGLOW_LOG", "info").stdout(Stdio::null()).stderr(file.reopen()?).status()?;
    let log = String::from_utf8_lossy(&fs::read(file.path())?).into_owned();
    ensure!(status.success(), "{status}: {log}");
    Ok(log)
}

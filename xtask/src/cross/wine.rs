//! `cargo xtask wine`: Windows programs, with `opengl32.dll` beside them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::sandbox::Sandbox;
use super::{Tally, Target, cases, client, folder, script};
use crate::dist::{output, succeed};

const SCENES: &str = "xtask/src/bench/scenes.c";
/// The share of a scene's pixels that may differ from Linux's. The two C libraries round their sines differently.
const MOST_DIFFERENT: f64 = 0.001;

/// Which tests to run, and on which builds.
#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests with this in their names
    #[arg(default_value = "")]
    filter: String,
    /// The width to test
    #[arg(long, default_values = ["64", "32"], value_parser = ["64", "32"])]
    bits: Vec<String>,
    /// wgpu's back end
    #[arg(long, default_value = "auto", value_parser = ["auto", "vulkan", "dx12"])]
    backend: String,
    #[command(flatten)]
    build: crate::Build,
}

pub fn run(options: &Options) -> Result<()> {
    crate::install_packages(&["wine", "wine64", "fonts-wine", "xvfb", "libgl-dev", "libx11-dev"])?;
    let afterglow = options.build.command()?;
    let wine = Wine::start(&options.backend)?;
    let linux = Linux::new(afterglow, &wine.sandbox)?;
    let mut tally = Tally { filter: &options.filter, ..Default::default() };
    for bits in &options.bits {
        let target = if bits == "64" { Target::Win64 } else { Target::Win32 };
        let game = Game::new(target, &target.driver(&options.build)?)?;
        let name = target.name();
        tally.test(&format!("{name} exports"), || game.check_exports());
        for (source, program) in game.compile_clients()? {
            for case in cases(source)? {
                tally.test(&format!("{name} {program} {case}"), || succeed(wine.run(&game.folder, program).arg(&case)));
            }
        }
        game.compile_scenes()?;
        for scene in linux.scenes()?.lines() {
            tally.test(&format!("{name} scene {scene}"), || {
                let file = format!("{scene}.ppm");
                succeed(wine.run(&game.folder, "scenes.exe").args([scene, "0", &file]))?;
                compare(&fs::read(game.folder.join(&file))?, &linux.picture(scene, &file)?)
            });
        }
    }
    tally.finish()
}

/// A Wine server with a prefix of its own.
struct Wine<'a> {
    sandbox: Sandbox,
    prefix: PathBuf,
    backend: &'a str,
}

impl<'a> Wine<'a> {
    fn start(backend: &'a str) -> Result<Self> {
        let wine = Self { sandbox: Sandbox::start()?, prefix: folder("wine-prefix")?, backend };
        fs::create_dir_all(&wine.prefix)?;
        // What these start lives on, and must not hold a pipe of ours open.
        let started = wine.command(&wine.prefix, "wineserver").arg("--persistent").status()?.success()
            && wine.command(&wine.prefix, "wineboot").status()?.success();
        ensure!(started, "Wine does not start");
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

    fn run(&self, folder: &Path, program: &str) -> Command {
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

/// A folder of programs, with the DLL among them.
struct Game {
    target: Target,
    folder: PathBuf,
}

impl Game {
    fn new(target: Target, driver: &Path) -> Result<Self> {
        let folder = folder(&target.name())?;
        fs::create_dir_all(&folder)?;
        fs::copy(driver, folder.join("opengl32.dll")).with_context(|| format!("no driver at {}", driver.display()))?;
        Ok(Self { target, folder })
    }

    fn tool(&self, name: &str, arguments: &[&str]) -> Result<String> {
        output(self.target.tool(name).current_dir(&self.folder).args(arguments))
    }

    /// The DLL has each name in MinGW's import library for the system's, and needs no DLL of MinGW's or of that name.
    fn check_exports(&self) -> Result<()> {
        let library = self.tool("gcc", &["-print-file-name=libopengl32.a"])?;
        let symbols = self.tool("nm", &["--just-symbols", "--defined-only", library.trim()])?;
        let names = symbols.lines().filter_map(|symbol| symbol.strip_prefix("__imp_"));
        let wanted = BTreeSet::from_iter(names.filter_map(|name| name.trim_start_matches('_').split('@').next()));
        let headers = self.tool("objdump", &["--private-headers", "opengl32.dll"])?;
        let table = headers.split_once("[Ordinal/Name Pointer] Table").context("it exports nothing")?.1;
        let exported = BTreeSet::from_iter(table.lines().filter_map(|line| Some(line.rsplit_once("] ")?.1)));
        let missing = &wanted - &exported;
        ensure!(wanted.len() >= 360 && missing.is_empty(), "of {} names it lacks {missing:?}", wanted.len());
        let mut imports = headers.lines().filter_map(|line| Some(line.split_once("DLL Name: ")?.1.to_lowercase()));
        let needless = imports.find(|name| name.starts_with("lib") || name == "opengl32.dll");
        ensure!(needless.is_none(), "it imports {needless:?}");
        Ok(())
    }

    /// Returns each client's source and program.
    fn compile_clients(&self) -> Result<Vec<(&'static str, &'static str)>> {
        let glfw = folder("glfw")?;
        succeed(script("unpack_release").arg(&glfw).arg("glfw3"))?;
        if !self.folder.join("glfw3.dll").exists() {
            let other_systems = ["cocoa", "glx", "linux", "null", "posix", "wl", "x11", "xkb"];
            let sources = fs::read_dir(glfw.join("src"))?.flatten().filter(|file| {
                let name = file.file_name().to_string_lossy().into_owned();
                name.ends_with(".c") && !other_systems.iter().any(|system| name.starts_with(system))
            });
            let mut gcc = self.target.tool("gcc");
            gcc.current_dir(&self.folder).args(sources.map(|file| file.path()));
            succeed(gcc.args(["-D_GLFW_WIN32", "-D_GLFW_BUILD_DLL", "-shared", "-static", "-oglfw3.dll", "-lgdi32"]))?;
        }
        let compile = |source, program: &str, arguments: &[&str]| {
            let mut compiler = self.target.compiler(&self.folder);
            compiler.arg(client(source)).arg("-I").arg(glfw.join("include"));
            succeed(compiler.args(["-o", program, "-lopengl32", "-lgdi32"]).args(arguments))
        };
        compile("windows/late.c", "late.dll", &["-shared"])?;
        let mut clients = vec![("windows/wgl.c", "wgl.exe"), ("windows/glfw.c", "glfw.exe")];
        clients.extend((self.target == Target::Win32).then_some(("x86.c", "x86.exe")));
        clients.iter().try_for_each(|(source, program)| compile(source, program, &["glfw3.dll"]))?;
        Ok(clients)
    }

    /// The scenes link to functions later than OpenGL 1.1, which Afterglow's DLL exports and the system's does not.
    fn compile_scenes(&self) -> Result<()> {
        let mut gcc = self.target.tool("gcc");
        gcc.current_dir(&self.folder).args(["-O1", "-msse2", "-mfpmath=sse", "-c", "-I"]).arg(client("windows"));
        succeed(gcc.arg(crate::workspace().join(SCENES)))?;
        let symbols = self.tool("nm", &["--just-symbols", "--undefined-only", "scenes.o"])?;
        let names = symbols.lines().map(|name| name.trim_start_matches('_')).filter(|name| name.starts_with("gl"));
        fs::write(self.folder.join("later.def"), format!("EXPORTS\n{}\n", Vec::from_iter(names).join("\n")))?;
        self.tool(
            "dlltool",
            &["--kill-at", "--dllname=opengl32.dll", "--input-def=later.def", "--output-lib=later.a"],
        )?;
        self.tool("gcc", &["scenes.o", "-oscenes.exe", "-static", "-lopengl32", "later.a", "-lgdi32", "-lpthread"])
            .map(drop)
    }
}

/// The same scenes on the Linux driver.
struct Linux<'a> {
    afterglow: PathBuf,
    sandbox: &'a Sandbox,
    folder: PathBuf,
}

impl<'a> Linux<'a> {
    fn new(afterglow: PathBuf, sandbox: &'a Sandbox) -> Result<Self> {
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
    fn scenes(&self) -> Result<String> {
        output(&mut Command::new(self.folder.join("scenes")))
    }

    fn picture(&self, scene: &str, file: &str) -> Result<Vec<u8>> {
        if !self.folder.join(file).exists() {
            let mut command = self.sandbox.command(&self.folder, &self.afterglow);
            let report = output(command.args(["run", "--", "./scenes", scene, "0", file]))?;
            ensure!(report.contains(" on Afterglow"), "Afterglow did not load: {report}");
        }
        Ok(fs::read(self.folder.join(file))?)
    }
}

/// Compares two PPM files.
fn compare(windows: &[u8], linux: &[u8]) -> Result<()> {
    let pixels = || windows.rchunks_exact(3).zip(linux.rchunks_exact(3));
    let lit = pixels().filter(|(_, linux)| *linux != [0; 3]).count();
    let different = pixels().filter(|(windows, linux)| windows != linux).count();
    let agree = windows.len() == linux.len() && lit > 1000 && different as f64 <= MOST_DIFFERENT * lit as f64;
    ensure!(agree, "{different} of {lit} lit pixels differ from Linux's; see target/platforms");
    Ok(())
}

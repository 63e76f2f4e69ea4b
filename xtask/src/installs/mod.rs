//! `cargo xtask installs`: installs Afterglow in each way that the README gives, and uses it as a new user would.

mod rebuild;
mod routes;

use std::env;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::dist;
use crate::process::{cargo, output, renderers, succeed};
use crate::xvfb::Xvfb;

/// The name of the repository that Cargo installs from, and so of the copies that it keeps.
const CLONE: &str = "afterglow-under-test";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Way {
    /// Unpack the archive, and move it
    Archive,
    /// Unpack the .deb in a temporary folder
    Deb,
    /// `cargo install --git` from a clone of the last commit, which is then removed. It compiles everything
    Cargo,
    /// `cargo package`, which builds each crate from its package unless --no-build is given
    Crates,
    /// Build Debian's source of Neverball against the archive, and compare its picture with llvmpipe's
    Rebuild,
    /// Install the .deb on this machine with dpkg, and remove it. It needs root
    System,
}

#[derive(clap::Args)]
pub struct Options {
    #[arg(default_values = ["archive", "deb", "cargo", "crates", "rebuild"])]
    ways: Vec<Way>,
    #[command(flatten)]
    build: dist::Options,
    /// Have `cargo install` build in this folder, and keep it
    #[arg(long, value_name = "FOLDER")]
    target_dir: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    crate::install_packages(&["git", "libsdl2-dev", "man-db", "mesa-utils", "pkgconf", "xvfb"])?;
    routes::install_packages()?;
    let packed = options.ways.iter().any(|way| matches!(way, Way::Archive | Way::Deb | Way::Rebuild | Way::System));
    let packages = packed.then(|| dist::make(&options.build)).transpose()?;
    let xvfb = Xvfb::start()?;
    for way in &options.ways {
        let user = User { home: TempDir::new()?, display: xvfb.display() };
        match (way, &packages) {
            (Way::Archive, Some(packages)) => user.archive(&packages.archive),
            (Way::Deb, Some(packages)) => user.deb(&packages.deb),
            (Way::Rebuild, Some(packages)) => rebuild::run(&user, &user.unpack(&packages.archive)?),
            (Way::System, Some(packages)) => user.system(&packages.deb),
            (Way::Cargo, _) => user.cargo(options),
            _ => crates(options),
        }
        .with_context(|| format!("{way:?}"))?;
        println!("{way:?}: ok");
    }
    Ok(())
}

fn crates(options: &Options) -> Result<()> {
    let mut package = cargo("package");
    // These two are not published.
    package.args(["--workspace", "--exclude", "xtask", "--exclude", "afterglow-web", "--allow-dirty"]);
    succeed(package.args(options.build.no_build.then_some("--no-verify")))
}

/// Someone with an empty home, who has never seen the checkout.
struct User<'a> {
    home: TempDir,
    display: &'a str,
}

impl User<'_> {
    fn path(&self, path: &str) -> PathBuf {
        self.home.path().join(path)
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.home).env_clear();
        command.envs(["HOME", "TMPDIR", "XDG_RUNTIME_DIR"].map(|folder| (folder, self.home.path())));
        command.envs([("PATH", "/usr/bin:/bin"), ("DISPLAY", self.display), ("AFTERGLOW_STRICT", "1")]);
        // Or each of the many programs would warn of a machine that has no GPU.
        command.env("AFTERGLOW_LOG", "error");
        command
    }

    /// Returns the archive's prefix.
    fn unpack(&self, archive: &Path) -> Result<PathBuf> {
        let prefix = self.path("moved");
        fs::create_dir(&prefix)?;
        succeed(Command::new("tar").arg("-xf").arg(archive).arg("--strip-components=1").current_dir(&prefix))?;
        Ok(prefix)
    }

    fn archive(&self, archive: &Path) -> Result<()> {
        let prefix = self.unpack(archive)?;
        self.uses_package(&prefix)?;
        self.ports(&prefix, &[("PKG_CONFIG_PATH", &prefix.join("lib/pkgconfig"))])?;
        routes::try_all(self, &prefix, &prefix.join("lib"))
    }

    fn deb(&self, deb: &Path) -> Result<()> {
        let root = self.path("root");
        succeed(Command::new("dpkg-deb").arg("--raw-extract").arg(deb).arg(&root))?;
        // No script, and nothing under a name that glvnd, the loader or a shell would pick up by itself.
        for file in output(Command::new("find").current_dir(&root).args(["-not", "-type", "d"]))?.lines() {
            let (folder, name) = file.rsplit_once('/').context("find prints paths")?;
            let harmless = match folder {
                "./DEBIAN" => ["control", "shlibs", "triggers"].contains(&name),
                _ if folder.starts_with("./usr/") && folder.to_lowercase().contains("/afterglow") => true,
                _ => {
                    let is_ours = ["afterglow", "_afterglow", "libafterglow"].iter().any(|ours| name.starts_with(ours));
                    is_ours && folder.starts_with("./usr/") && !name.ends_with(".json")
                }
            };
            ensure!(harmless, "the package has {file}");
        }
        let lib = root.join("usr/lib/afterglow/libafterglow_driver.so").canonicalize()?.with_file_name("");
        let seen = self.renderer(self.command("glxinfo").env("LD_LIBRARY_PATH", &lib))?;
        ensure!(seen == self.renderer(&mut self.command("glxinfo"))?, "another program's OpenGL is now {seen}");
        self.uses_package(&root.join("usr"))?;
        // The pkg-config file names /usr, but the CMake package goes by where it is.
        routes::try_cmake(self, &root.join("usr"), &lib)
    }

    fn system(&self, deb: &Path) -> Result<()> {
        ensure!(!Path::new("/usr/bin/afterglow").exists(), "Afterglow is installed already, and this would remove it");
        let others = || anyhow::Ok((self.renderer(&mut self.command("glxinfo"))?, self.command("eglinfo").output()?));
        let before = others()?;
        let used = succeed(Command::new("dpkg").arg("--install").arg(deb)).and_then(|()| {
            ensure!(others()? == before, "other programs' OpenGL has changed");
            self.uses_package(Path::new("/usr"))?;
            self.ports(Path::new("/usr"), &[])?;
            let library = Path::new("/usr/lib/afterglow/libafterglow_driver.so").canonicalize()?;
            routes::try_all(self, Path::new("/usr"), &library.with_file_name(""))
        });
        succeed(Command::new("dpkg").args(["--purge", "afterglow"])).and(used)
    }

    fn cargo(&self, options: &Options) -> Result<()> {
        let clone = self.path(CLONE);
        let prefix = self.path(".cargo");
        succeed(Command::new("git").args(["clone", "--quiet"]).arg(crate::workspace()).arg(&clone))?;
        let mut install = cargo("install");
        install.args(["--git", &format!("file://{}", clone.display())]).arg("--root").arg(&prefix);
        install.args(options.build.debug.then_some("--debug")).env_remove("CARGO_TARGET_DIR");
        if let Some(folder) = &options.target_dir {
            install.arg("--target-dir").arg(std::path::absolute(folder)?);
        }
        let installed = succeed(&mut install);

        // Cargo removes its build folder, but not its copies of the source.
        fs::remove_dir_all(clone)?;
        let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
        let copies = ["git/checkouts", "git/db"].map(|folder| fs::read_dir(home.as_ref()?.join(folder)).ok());
        for copy in copies.into_iter().flatten().flatten().flatten() {
            if copy.file_name().to_string_lossy().starts_with(CLONE) {
                fs::remove_dir_all(copy.path())?;
            }
        }
        installed?;
        self.plays(&prefix)?;
        ensure!(self.has_unpacked_a_driver(), "the driver did not come from the command");
        Ok(())
    }

    fn has_unpacked_a_driver(&self) -> bool {
        let libraries = fs::read_dir(self.path(".cache/afterglow/libraries")).into_iter().flatten().flatten();
        libraries.map(|library| library.file_name()).any(|name| name.to_string_lossy().ends_with("driver.so"))
    }

    /// The renderer that `glxinfo` reports.
    fn renderer(&self, glxinfo: &mut Command) -> Result<String> {
        let report = output(glxinfo.arg("-B"))?;
        Ok(renderers(&report).next().context("glxinfo names no renderer")?.to_owned())
    }

    /// Runs a program on Afterglow, by itself and through a launcher.
    fn plays(&self, prefix: &Path) -> Result<()> {
        for program in [&["glxinfo"][..], &["sh", "-c", "LD_LIBRARY_PATH=lib glxinfo $0"]] {
            let renderer =
                self.renderer(self.command(prefix.join("bin/afterglow")).args(["run", "--"]).args(program))?;
            ensure!(renderer.starts_with("Afterglow"), "{program:?} ran on {renderer}");
        }
        Ok(())
    }

    fn uses_package(&self, prefix: &Path) -> Result<()> {
        self.plays(prefix)?;
        ensure!(!self.has_unpacked_a_driver(), "the command did not use the package's driver");
        let page = output(self.command("man").env("MANPATH", prefix.join("share/man")).args(["afterglow", "run"]))?;
        ensure!(page.contains("--driver"), "the manual page lacks a flag:\n{page}");
        let page = output(self.command("man").env("MANPATH", prefix.join("share/man")).args(["afterglow", "check"]))?;
        ensure!(page.contains("--pictures"), "the manual page lacks a flag:\n{page}");
        succeed(self.command(prefix.join("bin/afterglow")).args(["check", "primitives"]))?;
        let shared =
            ["bash-completion/completions/afterglow", "doc/afterglow/LICENSE-MIT", "doc/afterglow/THIRD-PARTY"];
        for (file, word) in shared.into_iter().zip(["--driver", "MIT", "wgpu-core"]) {
            ensure!(fs::read_to_string(prefix.join("share").join(file))?.contains(word), "{file} lacks {word}");
        }
        Ok(())
    }

    /// Builds the package's SDL2 example as its first lines say, and looks at what it draws.
    fn ports(&self, prefix: &Path, variables: &[(&str, &Path)]) -> Result<()> {
        let build = r#"cc -Wall -Wextra -Werror "$0" -o sdl2 $(pkg-config --cflags --libs afterglow sdl2)"#;
        let source = prefix.join("share/doc/afterglow/examples/sdl2.c");
        succeed(self.command("sh").args(["-c", build]).arg(source).envs(variables.iter().copied()))?;
        let libraries = output(self.command("ldd").arg("sdl2"))?;
        ensure!(!libraries.contains("libGL"), "the port links the system's OpenGL:\n{libraries}");
        let renderer = output(self.command(self.path("sdl2")).arg("cube.ppm"))?;
        ensure!(renderer.starts_with("Afterglow"), "the port ran on {renderer}");

        let picture = fs::read(self.path("cube.ppm"))?;
        let pixels = picture.strip_prefix(b"P6 640 480 255\n").context("the picture has the wrong size")?;
        let faces = [([250, 280], [51, 255, 102]), ([390, 280], [255, 51, 51]), ([320, 130], [51, 102, 255])];
        for ([x, y], expected) in faces.into_iter().chain([([10, 10], [26, 26, 51])]) {
            let found = &pixels[3 * (640 * y + x)..][..3];
            let is_near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1);
            ensure!(is_near, "the pixel at {x}, {y} is {found:?}, not {expected:?}");
        }
        Ok(())
    }
}

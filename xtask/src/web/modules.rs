//! The two WebAssembly modules that Cargo builds: the driver for C programs, and the examples.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::emscripten::Emscripten;
use crate::cross::{self, cargo_for};
use crate::process::succeed;

const TARGET: &str = "wasm32-unknown-unknown";
const PACKAGES: [&str; 5] =
    ["--package=afterglow-web", "--package=afterglow-gl", "--no-default-features", "--lib", "--example=in_browser"];

/// Runs clippy on the code that only a page has, and ESLint and TypeScript on `libafterglow.js`.
pub fn lint() -> Result<()> {
    succeed(cargo_for("clippy", &[TARGET])?.args(PACKAGES).args(["--profile=cross", "--", "--deny=warnings"]))?;
    let emscripten = Emscripten::fetch()?;
    let web = crate::workspace().join("web");
    succeed(emscripten.tool("npm").current_dir(&web).args(["ci", "--silent"]))?;
    succeed(emscripten.tool("npm").current_dir(&web).args(["run", "--silent", "lint"]))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Debug,
    Optimised,
}

pub struct Modules {
    pub profile: Profile,
    /// Where Cargo has put them.
    built: PathBuf,
    wasm_bindgen: PathBuf,
}

impl Modules {
    /// One build makes both, so that they share their dependencies.
    pub fn build(profile: Profile) -> Result<Self> {
        let name = if profile == Profile::Debug { "cross" } else { "web" };
        succeed(cargo_for("build", &[TARGET])?.args(["--profile", name]).args(PACKAGES))?;

        let tool = cross::folder("bindgen")?;
        let mut build = Command::new(env!("CARGO"));
        build.current_dir(crate::workspace().join("xtask/bindgen")).args(["build", "--quiet", "--examples"]);
        succeed(build.arg("--target-dir").arg(&tool))?;
        let built = crate::target_folder()?.join(TARGET).join(name);
        Ok(Self { profile, built, wasm_bindgen: tool.join("debug/examples/bindgen") })
    }

    /// Writes `examples.js` and `examples_bg.wasm` in `folder`.
    pub fn write_examples(&self, folder: &Path) -> Result<()> {
        self.bind("examples/in_browser.wasm", "web", &folder.join("examples"))
    }

    /// Writes `afterglow.mjs` and `afterglow.wasm` in `folder`. `libafterglow.js` joins them, in a bundler's place.
    pub fn write_driver(&self, folder: &Path) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        self.bind("afterglow_web.wasm", "bundler", &scratch.path().join("afterglow"))?;
        fs::copy(scratch.path().join("afterglow_bg.js"), folder.join("afterglow.mjs"))?;
        fs::copy(scratch.path().join("afterglow_bg.wasm"), folder.join("afterglow.wasm"))?;
        Ok(())
    }

    /// Writes a module and its JavaScript, in files whose paths begin with `stem`.
    fn bind(&self, module: &str, target: &str, stem: &Path) -> Result<()> {
        let name = stem.file_name().context("the stem has no name")?;
        let mut bind = Command::new(&self.wasm_bindgen);
        succeed(bind.arg(self.built.join(module)).arg(target).arg(stem.with_file_name("")).arg(name))?;
        if self.profile == Profile::Optimised {
            let bound = stem.with_file_name(format!("{}_bg.wasm", name.display()));
            let mut optimise = Emscripten::fetch()?.tool("wasm-opt");
            succeed(optimise.args(["-O1", "--strip-debug"]).arg(&bound).arg("-o").arg(&bound))?;
        }
        Ok(())
    }
}

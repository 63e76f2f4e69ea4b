//! How to start one of Debian's games: in a fresh home, with no sound and no network.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Child, Command, Stdio};

use anyhow::Result;
use tempfile::TempDir;

use super::Bench;
use super::driver::Driver;

/// An entry of `recipes.toml`.
#[derive(serde::Deserialize)]
pub struct Recipe {
    packages: Vec<String>,
    command: String,
    pub seconds: u64,
    #[serde(default)]
    pub input: Vec<(f64, String)>,
    #[serde(default)]
    files: BTreeMap<String, String>,
}

impl Recipe {
    pub fn all() -> Result<BTreeMap<String, Self>> {
        Ok(toml::from_str(include_str!("recipes.toml"))?)
    }

    /// Installs the game, and makes a home for it.
    pub fn home(&self) -> Result<TempDir> {
        crate::install_packages(&Vec::from_iter(self.packages.iter().map(String::as_str).chain(["iproute2"])))?;
        let home = TempDir::new()?;
        for (name, contents) in &self.files {
            let path = home.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, contents)?;
        }
        Ok(home)
    }

    /// The game's command, after the words of `wrapper`.
    pub fn command(&self, bench: &Bench, driver: Driver, home: &TempDir, wrapper: &[&str]) -> Command {
        // Some games write to the home in the password file, whatever `HOME` says. The driver may be there, though.
        let cover = if driver == Driver::Afterglow { "" } else { r#"mount --bind "$HOME" ~root &&"# };
        let mut command = driver.command(bench, "unshare");
        command.args(["--map-root-user", "--net", "--mount", "sh", "-c"]);
        command.arg(format!(r#"ip link set lo up && {cover} exec "$@" {}"#, self.command)).arg("sh").args(wrapper);
        command.envs([("SDL_AUDIODRIVER", "dummy"), ("ALSOFT_DRIVERS", "null"), ("SDL_VIDEO_WINDOW_POS", "0,0")]);
        command.env("PATH", "/usr/games:/usr/bin:/bin:/usr/sbin:/sbin").env("HOME", home.path());
        command.current_dir(home).stdin(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
    }

    /// Ends a game and its children, first letting the tracer finish its file.
    pub fn stop(mut game: Child) -> Result<()> {
        let script = "kill -s TERM -- -$0; sleep 1.5; kill -s KILL -- -$0";
        Command::new("sh").args(["-c", script, &game.id().to_string()]).stderr(Stdio::null()).status()?;
        Ok(game.wait().map(drop)?)
    }
}

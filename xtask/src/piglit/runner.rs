//! Runs one test on the driver, and reads its verdict.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::process::{MESA_AS_GL_2_1, ZINK};
use crate::vulkan::Launcher;
use crate::xvfb::Xvfb;

/// How a test ended. Only `Pass` counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Pass,
    Fail,
    Skip,
    Crash,
    Timeout,
}

/// Whose OpenGL is tested.
pub enum Gl {
    /// By way of this `afterglow` command.
    Afterglow(PathBuf),
    Zink,
}

/// The driver, a display and the environment that piglit's tests need.
pub struct Runner {
    /// What goes before a test on its command line.
    prefix: Vec<String>,
    /// How the renderer's string must start.
    renderer: &'static str,
    environment: Vec<(&'static str, String)>,
    xvfb: Xvfb,
    timeout: Duration,
}

impl Runner {
    pub fn new(launcher: Launcher, gl: Gl, piglit: &Path, timeout: Duration, is_lenient: bool) -> Result<Self> {
        let mut prefix = launcher.words;
        let renderer = match gl {
            Gl::Afterglow(command) => {
                prefix.extend([command.display().to_string(), "run".into(), "--".into()]);
                "Afterglow"
            }
            Gl::Zink => {
                prefix.push("env".into());
                prefix.extend(MESA_AS_GL_2_1.into_iter().chain(ZINK).map(|(name, value)| format!("{name}={value}")));
                "zink"
            }
        };
        let environment = vec![
            ("AFTERGLOW_STRICT", "1".into()),
            ("AFTERGLOW_LENIENT_GLSL", is_lenient.to_string()),
            ("AFTERGLOW_CONFIG", "/dev/null".into()),
            ("PIGLIT_PLATFORM", "mixed_glx_egl".into()),
            ("PIGLIT_SOURCE_DIR", piglit.display().to_string()),
        ];
        Ok(Self { prefix, renderer, environment, xvfb: Xvfb::start()?, timeout })
    }

    /// The renderer string, which must be the chosen one's: glvnd falls back to another vendor without a word.
    pub fn renderer(&self) -> Result<String> {
        let output = self.command(&["glxinfo".into(), "-B".into()]).stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot run {}", self.prefix.join(" ")))?;
        let report = String::from_utf8_lossy(&output.stdout);
        let renderer = crate::process::renderers(&report).next();
        let renderer = renderer.context("glxinfo (Debian's package mesa-utils) names no renderer")?;
        ensure!(renderer.starts_with(self.renderer), "the driver did not load: the renderer is {renderer}");
        Ok(renderer.to_owned())
    }

    /// Runs a test. Unless it passes, `log` keeps a shell command that repeats it, and its output.
    pub fn run(&self, test: &[String], log: &Path) -> Result<Outcome> {
        let mut file = File::create(log)?;
        for (name, value) in &self.environment {
            write!(file, "{name}={} ", shlex::try_quote(value)?)?;
        }
        let words = self.prefix.iter().chain(test).map(String::as_str);
        writeln!(file, "{}\n", shlex::try_join(words)?)?;

        let mut child = self.command(test).stdout(file.try_clone()?).stderr(file).spawn()?;
        let deadline = Instant::now() + self.timeout;
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(5)),
                None => {
                    child.kill()?;
                    child.wait()?;
                    return Ok(Outcome::Timeout);
                }
            }
        };
        let outcome = verdict(status, &String::from_utf8_lossy(&fs::read(log)?));
        if outcome == Outcome::Pass {
            fs::remove_file(log)?;
        }
        Ok(outcome)
    }

    fn command(&self, program: &[String]) -> Command {
        let mut command = Command::new(&self.prefix[0]);
        command.args(&self.prefix[1..]).args(program).stdin(Stdio::null());
        command.envs(self.environment.iter().cloned()).env("DISPLAY", self.xvfb.display());
        command
    }
}

fn verdict(status: ExitStatus, output: &str) -> Outcome {
    let reports = || output.lines().filter_map(|line| Some(line.split_once("PIGLIT: ")?.1));
    let result = reports().filter_map(|report| report.strip_prefix("{\"result\": \"")?.split('"').next()).next_back();
    let subtest_failed = reports().any(|report| report.contains("\"fail\"") || report.contains("\"warn\""));
    match result {
        _ if status.code().is_none() => Outcome::Crash,
        Some("pass") if status.success() && !subtest_failed => Outcome::Pass,
        Some("skip") => Outcome::Skip,
        _ => Outcome::Fail,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_needs_a_result_and_no_failed_subtest() {
        let (success, pass) = (ExitStatus::default(), "PIGLIT: {\"result\": \"pass\" }\n");
        assert_eq!(verdict(success, pass), Outcome::Pass);
        assert_eq!(verdict(success, ""), Outcome::Fail);
        assert_eq!(verdict(success, &pass.replace("pass", "skip")), Outcome::Skip);
        assert_eq!(verdict(success, &format!("PIGLIT: {{\"subtest\": {{\"a\" : \"fail\"}}}}\n{pass}")), Outcome::Fail);
    }
}

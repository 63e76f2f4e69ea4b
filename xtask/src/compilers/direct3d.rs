//! FXC and DXC under Wine, by way of `compile.c`. Wine is slow to start, so one process compiles many shaders.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::checker::{Compiler, Verdict};
use super::{LONGEST_COMPILE, Shader};
use crate::cross;
use crate::process::succeed;

const SOURCE: &str = "xtask/src/compilers/compile.c";
const WINE: &str = "/usr/lib/wine/wine64";
const WINE_SERVER: &str = "/usr/lib/wine/wineserver64";

/// How long an answer may take, by the clock of a busy machine. The first includes making Wine's prefix.
const PATIENCE: Duration = Duration::from_secs(60);

/// One of the two compilers, fetched and ready to start.
pub struct Direct3d {
    /// `compile.exe`'s name for it.
    name: &'static str,
    shader_model: &'static str,
    library: PathBuf,
    program: PathBuf,
    prefix: PathBuf,
}

impl Direct3d {
    pub fn prepare(compiler: Compiler, folder: &Path) -> Result<Self> {
        let (name, shader_model, library) = match compiler {
            Compiler::Fxc => ("fxc", "5_1", "d3dcompiler_47.dll"),
            _ => ("dxc", "6_0", "dxcompiler.dll"),
        };
        crate::install_packages(&["wine", "wine64", "gcc-mingw-w64-x86-64-win32"])?;
        let fetched = cross::folder(name)?;
        succeed(cross::script(&format!("fetch_{name}")).arg(&fetched))?;
        // Windows looks for a DLL beside the program first.
        let program = fetched.join("compile.exe");
        let mut gcc = Command::new("x86_64-w64-mingw32-gcc");
        gcc.args(["-Wall", "-Wextra", "-Werror"]).arg(crate::workspace().join(SOURCE));
        succeed(gcc.arg("-o").arg(&program))?;

        let direct3d =
            Self { name, shader_model, library: fetched.join(library), program, prefix: folder.join("wine") };
        fs::create_dir_all(&direct3d.prefix)?;
        // Two processes would both try to make the prefix.
        Running::start(&direct3d, folder)?;
        Ok(direct3d)
    }

    /// Everything that a verdict depends on, but for the shader.
    pub fn version(&self) -> Result<Vec<u8>> {
        Ok([fs::read(&self.library)?, fs::read(crate::workspace().join(SOURCE))?].concat())
    }

    /// A compiler for the files in `written`, which starts when it is first needed.
    pub fn process<'a>(&'a self, written: &'a Path) -> Process<'a> {
        Process { direct3d: self, written, running: None }
    }

    fn wine(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all").env_remove("DISPLAY");
        // The first keeps Wine from taking its own compiler. The others would fetch installers and write menus.
        command.env("WINEDLLOVERRIDES", "d3dcompiler_47=n;mscoree,mshtml,winemenubuilder.exe=");
        command
    }
}

impl Drop for Direct3d {
    fn drop(&mut self) {
        // It fails if the prefix's server has ended by itself.
        let _ = self.wine(WINE_SERVER).arg("--kill").status();
    }
}

pub struct Process<'a> {
    direct3d: &'a Direct3d,
    written: &'a Path,
    running: Option<Running>,
}

impl Process<'_> {
    pub(super) fn compile(&mut self, shader: &Shader) -> Result<Verdict> {
        let mut running = self.running.take().map_or_else(|| Running::start(self.direct3d, self.written), Ok)?;
        let kind = match shader.stage.as_str() {
            "Vertex" => "vs",
            "Fragment" => "ps",
            _ => "cs",
        };
        let input = running.child.stdin.as_mut().expect("it is piped");
        writeln!(input, "{} {} {kind}_{}", shader.file, shader.entry_point, self.direct3d.shader_model)?;
        let failure = match running.lines.recv_timeout(PATIENCE) {
            Ok(answer) => {
                self.running = Some(running);
                return parse(&answer).with_context(|| format!("compile.exe answers {answer:?}"));
            }
            Err(RecvTimeoutError::Timeout) => "the compiler hangs",
            Err(RecvTimeoutError::Disconnected) => "the compiler crashes",
        };
        Ok(Verdict { refusal: Some(failure.into()), time: None })
    }
}

fn parse(answer: &str) -> Option<Verdict> {
    let (outcome, rest) = answer.split_once(' ')?;
    let (milliseconds, message) = rest.split_once(' ')?;
    let time = Duration::from_millis(milliseconds.parse().ok()?);
    let refusal = match outcome {
        "ok" => (time > LONGEST_COMPILE).then(|| format!("the compiler takes {time:?}")),
        _ => Some(message.replace('\t', "\n")),
    };
    Some(Verdict { refusal, time: Some(time) })
}

/// A `compile.exe`, which ends when this is dropped.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(direct3d: &Direct3d, folder: &Path) -> Result<Self> {
        let mut wine = direct3d.wine(WINE);
        wine.arg(&direct3d.program).arg(direct3d.name).current_dir(folder);
        let mut child = wine.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot run Wine")?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        // A thread does the reading, since a pipe has no timeout.
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let running = Self { child, lines };
        ensure!(running.lines.recv_timeout(PATIENCE).is_ok_and(|line| line == "ready"), "the compiler does not start");
        Ok(running)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_or_a_long_wait_is_a_refusal_and_a_warning_is_not() {
        let refusal = |answer| parse(answer).unwrap().refusal;
        assert_eq!(refusal("ok 30 "), None);
        assert_eq!(refusal("ok 30 warning X3571"), None);
        assert_eq!(refusal("ok 60000 ").unwrap(), "the compiler takes 60s");
        assert_eq!(refusal("refused 10 warning X3570\terror X3511").unwrap(), "warning X3570\nerror X3511");
    }
}

//! Running other programs.

use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The variables that put Afterglow on wgpu's `noop` back end. Its adapter claims every feature, and then has no
/// texture format.
pub const NOOP: [(&str, &str); 3] =
    [("WGPU_BACKEND", "noop"), ("WGPU_NOOP_BACKEND", "1"), ("AFTERGLOW_FEATURES", "baseline")];

/// The variable that keeps the developer's own settings out of a run.
pub const NO_SETTINGS: [(&str, &str); 1] = [("AFTERGLOW_CONFIG", "/dev/null")];

/// The variables that choose Mesa's software drivers and hold them to Afterglow's version, so that programs take the
/// same paths.
pub const MESA_AS_GL_2_1: [(&str, &str); 4] = [
    ("MESA_GL_VERSION_OVERRIDE", "2.1"),
    ("MESA_GLSL_VERSION_OVERRIDE", "120"),
    ("LIBGL_ALWAYS_SOFTWARE", "1"),
    ("__GLX_VENDOR_LIBRARY_NAME", "mesa"),
];

/// The variables that choose Zink from among those.
pub const ZINK: [(&str, &str); 2] = [("MESA_LOADER_DRIVER_OVERRIDE", "zink"), ("GALLIUM_DRIVER", "zink")];

/// One of Cargo's commands, on the workspace and its lock file.
pub fn cargo(command: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(crate::workspace()).args([command, "--locked"]);
    cargo
}

/// Runs a command that must succeed, and lets it print.
pub fn succeed(command: &mut Command) -> Result<()> {
    output(command.stdout(std::io::stderr())).map(drop)
}

/// Runs a command that must succeed, and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(std::io::stderr()).output();
    let output = output.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{command:?}: {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// The renderers that glxinfo has named.
pub fn renderers(report: &str) -> impl Iterator<Item = &str> {
    report.lines().filter_map(|line| line.strip_prefix("OpenGL renderer string: "))
}

//! The DLL's own check (docs/check.md), started by rundll32 as a player starts it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cross::target::Target;

/// `run` starts a Windows program in `folder`, which has the DLL. The report and the pictures are left there.
pub fn test(target: Target, folder: &Path, backend: &str, run: impl Fn(&str) -> Command) -> Result<()> {
    let system = if target == Target::Win64 { "system32" } else { "syswow64" };
    let check = |name: &str, arguments: &[&str]| {
        let file = folder.join(name);
        fs::write(&file, "")?;
        let mut rundll32 = run(&format!(r"C:\windows\{system}\rundll32.exe"));
        rundll32.arg(format!("Z:{}/opengl32.dll,AfterglowCheck", folder.display()));
        let status = rundll32.args(["--report", name]).args(arguments).output()?.status;
        anyhow::Ok((status.code(), fs::read_to_string(file).context("there is no report")?))
    };

    let (status, report) = check("check.txt", &["--pictures", "check"])?;
    let is_whole = report.contains(&format!("Back end:  {backend}")) && report.contains(" passed, 0 failed");
    ensure!(status == Some(0) && is_whole, "the status is {status:?}:\n{report}");
    ensure!(folder.join("check/primitives.png").exists(), "no picture was saved");

    let (status, report) = check("check-without-adapter.txt", &["--adapter", "Voodoo 2"])?;
    ensure!(status == Some(1) && report.contains("`voodoo 2`"), "with no adapter, the status is {status:?}:\n{report}");
    Ok(())
}

//! The operating system's name and version.

use std::env::consts::{ARCH, OS};

/// Such as "Debian GNU/Linux 12 (bookworm), x86_64". The architecture is the program's, so it tells the DLLs apart.
pub fn describe() -> String {
    format!("{}, {ARCH}", release().as_deref().unwrap_or(OS))
}

#[cfg(windows)]
fn release() -> Option<String> {
    let windows_version::OsVersion { major, minor, build, .. } = windows_version::OsVersion::current();
    Some(format!("Windows {major}.{minor}.{build}"))
}

#[cfg(target_os = "macos")]
fn release() -> Option<String> {
    let output = std::process::Command::new("sw_vers").arg("-productVersion").output().ok()?;
    Some(format!("macOS {}", String::from_utf8_lossy(&output.stdout).trim()))
}

#[cfg(not(any(windows, target_os = "macos")))]
fn release() -> Option<String> {
    let text = std::fs::read_to_string("/etc/os-release").ok()?;
    let name = text.lines().find_map(|line| line.strip_prefix("PRETTY_NAME="))?;
    Some(name.trim_matches('"').to_owned())
}

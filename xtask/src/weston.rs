//! A private Wayland compositor, for tests.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// A Wayland compositor, which ends when this is dropped.
pub struct Weston<'a> {
    process: Child,
    folder: &'a Path,
}

impl<'a> Weston<'a> {
    /// Starts it with no display and with its socket in `folder`, and waits until that is there.
    #[allow(dead_code, reason = "the tests and the tasks each use one way")]
    pub fn start(folder: &'a Path, size: [u32; 2]) -> Self {
        Self::spawn(Command::new("weston").arg("--backend=headless-backend.so"), folder, size)
    }

    /// [`Self::start`], in a window of an X server. It then has a keyboard and a pointer, without which SDL 2 crashes.
    #[allow(dead_code, reason = "the tests and the tasks each use one way")]
    pub fn in_window(display: &str, folder: &'a Path, size: [u32; 2]) -> Self {
        Self::spawn(Command::new("weston").arg("--backend=x11-backend.so").env("DISPLAY", display), folder, size)
    }

    fn spawn(weston: &mut Command, folder: &'a Path, [width, height]: [u32; 2]) -> Self {
        std::fs::write(folder.join("weston.ini"), "[shell]\nstartup-animation=none\n").unwrap();
        let process = weston
            .args(["--use-pixman", "--debug", "--idle-time=0", "--socket=socket"])
            .args([format!("--width={width}"), format!("--height={height}")])
            .envs([("XDG_RUNTIME_DIR", folder), ("XDG_CONFIG_HOME", folder)])
            .stderr(Stdio::null())
            .spawn()
            .expect("cannot run Weston (Debian's package weston)");
        let mut weston = Self { process, folder };
        while !folder.join("socket").exists() {
            assert_eq!(weston.process.try_wait().unwrap(), None, "Weston did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
        weston
    }

    /// Points a client at it.
    pub fn serve<'c>(&self, client: &'c mut Command) -> &'c mut Command {
        client.env("XDG_RUNTIME_DIR", self.folder).env("WAYLAND_DISPLAY", "socket")
    }
}

impl Drop for Weston<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

//! A private X server, so that tests need no display and disturb none.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// A running Xvfb, which ends when this is dropped.
pub struct Xvfb {
    server: Child,
    display: String,
}

impl Xvfb {
    /// Starts a server on a free display, and waits until it takes connections.
    pub fn start() -> io::Result<Self> {
        Self::with_depth(24)
    }

    /// [`Self::start`], with `depth` bits to each pixel of the first screen.
    pub fn with_depth(depth: u8) -> io::Result<Self> {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", &format!("1280x1024x{depth}"), "-nolisten", "tcp", "-noreset"])
            // For the tests of what GLX refuses across screens.
            .args(["-screen", "1", "64x64x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| io::Error::other(format!("cannot run Xvfb (Debian's package xvfb): {error}")))?;
        let output = server.stdout.take().expect("standard output is piped");
        let number = BufReader::new(output).lines().next().ok_or_else(|| io::Error::other("Xvfb did not start"))??;
        Ok(Self { server, display: format!(":{number}") })
    }

    /// The value for `DISPLAY`.
    pub fn display(&self) -> &str {
        &self.display
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // SIGTERM lets the server remove its socket, which `Child::kill` would not.
        let _ = Command::new("sh").args(["-c", "kill $0", &self.server.id().to_string()]).status();
        let _ = self.server.wait();
    }
}

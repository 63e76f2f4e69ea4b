//! Headless Chromium, and the pipe on which it takes the DevTools protocol.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tempfile::TempDir;

/// WebGPU and WebGL on SwiftShader, and nothing fetched from elsewhere.
const FLAGS: &str = "--headless --remote-debugging-pipe --enable-unsafe-webgpu --enable-unsafe-swiftshader \
    --use-angle=swiftshader --enable-features=Vulkan --use-vulkan=swiftshader --disable-gpu-watchdog --disable-quic \
    --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-extensions \
    --no-proxy-server --hide-scrollbars --mute-audio";

/// Chromium reads descriptor 3 and writes 4. Its sandbox refuses to run as root.
const LAUNCH: &str = r#"[ "$(id -u)" != 0 ] || set -- --no-sandbox "$@"; exec chromium "$@" 3<&0 4>&1 </dev/null >&2"#;

const PATIENCE: Duration = Duration::from_secs(120);

pub struct Pipe {
    chromium: Child,
    messages: Receiver<Value>,
    last_id: u64,
    /// How long anything may take.
    pub patience: Duration,
    /// The events that have come since they were last taken.
    pub events: Vec<Value>,
    _profile: TempDir,
}

impl Pipe {
    pub fn start() -> Result<Self> {
        crate::install_packages(&["chromium", "fonts-liberation"])?;
        let profile = tempfile::tempdir()?;
        let mut launch = Command::new("sh");
        launch.args(["-c", LAUNCH, "sh"]).args(FLAGS.split_whitespace());
        launch.arg(format!("--user-data-dir={}", profile.path().display()));
        launch.stderr(File::create(super::folder("")?.join("chromium.log"))?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut launch, 0);
        let mut chromium = launch.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;

        let output = BufReader::new(chromium.stdout.take().expect("it is piped"));
        let (sender, messages) = mpsc::channel();
        let mut parsed = output.split(0).map_while(|message| serde_json::from_slice(&message.ok()?).ok());
        thread::spawn(move || parsed.try_for_each(|message| sender.send(message)));
        Ok(Self { chromium, messages, last_id: 0, patience: PATIENCE, events: Vec::new(), _profile: profile })
    }

    /// Calls a method of the browser, or of the page that `session` is attached to, and waits for its result.
    pub fn call(&mut self, session: Option<&str>, method: &str, parameters: Value) -> Result<Value> {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": parameters });
        if let Some(session) = session {
            request["sessionId"] = session.into();
        }
        self.chromium.stdin.as_mut().expect("it is piped").write_all(format!("{request}\0").as_bytes())?;
        loop {
            let message = self.messages.recv_timeout(self.patience);
            let mut message = message.with_context(|| format!("no answer to {method}; see target/web/chromium.log"))?;
            if message["id"] != self.last_id {
                self.events.push(message);
            } else if let Some(error) = message.get("error") {
                bail!("{method}: {error}");
            } else {
                return Ok(message["result"].take());
            }
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        // Asked to close, it would first finish all that a page has queued for the GPU, which can take many minutes.
        let _ = Command::new("sh").args(["-c", "kill -s KILL -- -$0", &self.chromium.id().to_string()]).status();
        let _ = self.chromium.wait();
    }
}

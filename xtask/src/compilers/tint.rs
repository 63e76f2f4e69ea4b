//! Tint, as a page reaches it: through WebGPU in Chromium.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::checker::Verdict;
use crate::web::{Browser, Server};

const OPEN_DEVICE: &str = "navigator.gpu.requestAdapter()
    .then(adapter => adapter.requestDevice({ requiredFeatures: adapter.features }))
    .then(opened => { window.device = opened; })";

/// A function from WGSL to its errors.
const COMPILE: &str = "async code => (await device.createShaderModule({ code }).getCompilationInfo()).messages
    .filter(message => message.type == 'error')
    .map(error => `line ${error.lineNum}: ${error.message}`)";

pub struct Tint(Browser);

impl Tint {
    pub fn start() -> Result<Self> {
        // Only a page from a trusted address has WebGPU.
        let site = tempfile::tempdir()?;
        fs::write(site.path().join("index.html"), "<!doctype html><link rel=icon href=data:,>")?;
        let server = Server::start(site.path(), 0)?;
        let mut browser = Browser::start()?;
        browser.open(&server.address(""))?;
        browser.evaluate::<()>(OPEN_DEVICE)?;
        Ok(Self(browser))
    }

    pub fn version(&mut self) -> Result<String> {
        self.0.evaluate("navigator.userAgent")
    }

    pub fn compile(&mut self, file: &Path) -> Result<Verdict> {
        let errors: Vec<String> = self.0.evaluate(&format!("({COMPILE})({})", json!(fs::read_to_string(file)?)))?;
        Ok(Verdict { refusal: (!errors.is_empty()).then(|| errors.join("\n")), time: None })
    }
}

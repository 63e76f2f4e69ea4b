//! One tab of headless Chromium, used as a person would use it.

use std::fs;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::pipe::Pipe;
use crate::gallery::picture::Picture;

/// Counts the frames that WebGPU is asked to show, which nothing but Afterglow asks for in these pages. It also keeps more
/// of an error's stack.
const COUNT_FRAMES: &str = "window.framesShown = 0;
    Error.stackTraceLimit = 50;
    if (window.GPUCanvasContext) {
        const original = GPUCanvasContext.prototype.getCurrentTexture;
        GPUCanvasContext.prototype.getCurrentTexture = function () { framesShown++; return original.call(this); };
    }";

const CANVAS_BOX: &str = "(({ x, y, width, height }) => [x, y, width, height])(
    document.getElementById('canvas').getBoundingClientRect())";

/// A key, by the DOM's three names for it.
#[derive(Clone, Copy)]
pub struct Key {
    pub key: &'static str,
    pub code: &'static str,
    pub number: u8,
}

impl Key {
    pub const A: Self = Self { key: "a", code: "KeyA", number: 65 };
    pub const W: Self = Self { key: "w", code: "KeyW", number: 87 };
    pub const SPACE: Self = Self { key: " ", code: "Space", number: 32 };
    pub const LEFT: Self = Self { key: "ArrowLeft", code: "ArrowLeft", number: 37 };
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    None,
    Left,
    Right,
}

pub struct Browser {
    pipe: Pipe,
    tab: Option<Tab>,
    /// What the page has written in the console, but for its errors and warnings.
    pub lines: Vec<String>,
    pub complaints: Vec<String>,
}

struct Tab {
    target: Value,
    session: String,
}

impl Browser {
    pub fn start() -> Result<Self> {
        Ok(Self { pipe: Pipe::start()?, tab: None, lines: Vec::new(), complaints: Vec::new() })
    }

    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.pipe.patience = patience;
        self
    }

    fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        let tab = self.tab.as_ref().context("no page is open")?;
        let result = self.pipe.call(Some(&tab.session), method, parameters);
        std::mem::take(&mut self.pipe.events).iter().for_each(|event| self.note(event));
        result
    }

    fn note(&mut self, event: &Value) {
        if self.tab.as_ref().is_none_or(|tab| event["sessionId"] != tab.session) {
            return;
        }
        let details = &event["params"];
        let text_of = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
        let is_complaint = |level: &Value| level == "error" || level == "warning";
        match event["method"].as_str().unwrap_or_default() {
            "Runtime.consoleAPICalled" => {
                let list = if is_complaint(&details["type"]) { &mut self.complaints } else { &mut self.lines };
                list.push(text_of(details["args"][0].get("value").unwrap_or(&details["args"])));
            }
            "Runtime.exceptionThrown" => {
                let exception = &details["exceptionDetails"]["exception"];
                self.complaints.push(text_of(exception.get("description").unwrap_or(exception)));
            }
            "Log.entryAdded" if is_complaint(&details["entry"]["level"]) => {
                self.complaints.push(text_of(&details["entry"]["text"]));
            }
            "Inspector.targetCrashed" => self.complaints.push("the page has crashed".into()),
            _ => {}
        }
    }

    /// Opens a page in a new tab, in place of the last.
    pub fn open(&mut self, address: &str) -> Result<()> {
        self.open_after("", address)
    }

    /// [`Self::open`], with a script that runs before the page's own.
    pub fn open_after(&mut self, script: &str, address: &str) -> Result<()> {
        if let Some(tab) = self.tab.take() {
            self.pipe.call(None, "Target.closeTarget", json!({ "targetId": tab.target }))?;
        }
        let target = self.pipe.call(None, "Target.createTarget", json!({ "url": "about:blank" }))?["targetId"].take();
        let attached = self.pipe.call(None, "Target.attachToTarget", json!({ "targetId": target, "flatten": true }))?;
        self.tab = Some(Tab { target, session: serde_json::from_value(attached["sessionId"].clone())? });
        for method in ["Runtime.enable", "Log.enable", "Page.enable", "Page.bringToFront"] {
            self.call(method, json!({}))?;
        }
        self.lines.clear();
        self.complaints.clear();
        self.resize([1400, 900])?;
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": format!("{COUNT_FRAMES}\n{script}") }))?;
        self.call("Page.navigate", json!({ "url": address })).map(drop)
    }

    /// The value of a JavaScript expression, which may be a promise.
    pub fn evaluate<T: DeserializeOwned>(&mut self, expression: &str) -> Result<T> {
        let parameters = json!({ "expression": expression, "awaitPromise": true, "returnByValue": true });
        let mut outcome = self.call("Runtime.evaluate", parameters)?;
        ensure!(outcome.get("exceptionDetails").is_none(), "{}", outcome["result"]["description"]);
        Ok(serde_json::from_value(outcome["result"]["value"].take())?)
    }

    /// Fails if the console has had an error or a warning.
    pub fn ensure_no_complaint(&mut self) -> Result<()> {
        self.evaluate::<u8>("0")?;
        ensure!(
            self.complaints.is_empty(),
            "the console has: {}",
            self.complaints[..self.complaints.len().min(3)].join("\n")
        );
        Ok(())
    }

    /// Waits until `look` finds something.
    pub fn wait_for<T>(&mut self, what: &str, mut look: impl FnMut(&mut Self) -> Result<Option<T>>) -> Result<T> {
        let start = Instant::now();
        loop {
            if let Some(found) = look(self)? {
                return Ok(found);
            }
            ensure!(start.elapsed() < self.pipe.patience, "{what} never came. The console has {:?}", self.lines);
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Waits for a line in the console that has `text`, and takes it.
    pub fn wait_for_line(&mut self, text: &str) -> Result<String> {
        self.wait_for(&format!("{text:?}"), |browser| {
            browser.ensure_no_complaint()?;
            Ok(browser.lines.iter().position(|line| line.contains(text)).map(|index| browser.lines.remove(index)))
        })
    }

    pub fn wait_for_frames(&mut self, count: u32) -> Result<()> {
        let last = self.evaluate::<u32>("window.framesShown ?? 0")? + count;
        self.wait_for("a frame", |browser| {
            browser.ensure_no_complaint()?;
            Ok((browser.evaluate::<u32>("window.framesShown ?? 0")? >= last).then_some(()))
        })
    }

    /// Sets the size of the browser's window.
    pub fn resize(&mut self, [width, height]: [u32; 2]) -> Result<()> {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics).map(drop)
    }

    fn use_key(&mut self, kind: &str, Key { key, code, number }: Key) -> Result<()> {
        let text = if key.len() == 1 { key } else { "" };
        let event = json!({ "type": kind, "key": key, "code": code, "windowsVirtualKeyCode": number, "text": text });
        self.call("Input.dispatchKeyEvent", event).map(drop)
    }

    pub fn press(&mut self, key: Key) -> Result<()> {
        self.press_for(key, Duration::ZERO)
    }

    pub fn press_for(&mut self, key: Key, time: Duration) -> Result<()> {
        self.use_key("keyDown", key)?;
        thread::sleep(time);
        self.use_key("keyUp", key)
    }

    /// `at` is measured from the canvas's top left corner.
    fn use_mouse(&mut self, kind: &str, button: Button, at: [f64; 2]) -> Result<()> {
        let [left, top, ..]: [f64; 4] = self.evaluate(CANVAS_BOX)?;
        let event = json!({ "type": kind, "button": button, "clickCount": 1, "x": left + at[0], "y": top + at[1] });
        self.call("Input.dispatchMouseEvent", event).map(drop)
    }

    pub fn hold(&mut self, button: Button, at: [f64; 2]) -> Result<()> {
        self.use_mouse("mouseMoved", Button::None, at)?;
        self.use_mouse("mousePressed", button, at)
    }

    pub fn drag(&mut self, button: Button, to: [f64; 2]) -> Result<()> {
        self.use_mouse("mouseMoved", button, to)
    }

    pub fn release(&mut self, button: Button, at: [f64; 2]) -> Result<()> {
        self.use_mouse("mouseReleased", button, at)
    }

    pub fn click(&mut self, button: Button, at: [f64; 2]) -> Result<()> {
        self.hold(button, at)?;
        self.release(button, at)
    }

    /// What the canvas shows. It is saved as `target/web/pictures/NAME.png`.
    pub fn picture(&mut self, name: &str) -> Result<Picture> {
        let [x, y, width, height]: [f64; 4] = self.evaluate(CANVAS_BOX)?;
        let clip = json!({ "x": x, "y": y, "width": width, "height": height, "scale": 1 });
        let screenshot = self.call("Page.captureScreenshot", json!({ "clip": clip }))?;
        let file = super::folder("pictures")?.join(format!("{name}.png"));
        fs::write(&file, BASE64_STANDARD.decode(screenshot["data"].as_str().context("there is no screenshot")?)?)?;
        Picture::open(&file)
    }
}

//! The driver's warnings, errors and panics, which go in the report under the check that caused them.

use std::sync::{Mutex, PoisonError};
use std::{mem, panic};

use log::{Level, LevelFilter, Log, Metadata, Record};

/// Something that was logged, or a panic.
#[derive(Debug, PartialEq)]
pub struct Message {
    /// An error of Afterglow's fails the check, even if the picture is right.
    pub is_fault: bool,
    pub text: String,
}

static MESSAGES: Mutex<Vec<Message>> = Mutex::new(Vec::new());

fn add(message: Message) {
    let mut messages = MESSAGES.lock().unwrap_or_else(PoisonError::into_inner);
    if !messages.contains(&message) {
        messages.push(message);
    }
}

/// The messages since the last call.
pub fn take() -> Vec<Message> {
    mem::take(&mut MESSAGES.lock().unwrap_or_else(PoisonError::into_inner))
}

struct Collector;

fn is_afterglows(metadata: &Metadata<'_>) -> bool {
    metadata.target().starts_with("afterglow")
}

impl Log for Collector {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        let least_grave = match metadata.target() {
            // Afterglow repeats its errors about shaders.
            "wgpu_core::device::resource" => return false,
            // It says how the device was opened, such as which of DX12's compilers it has.
            target if target.starts_with("afterglow_renderer::gpu") => Level::Info,
            _ if is_afterglows(metadata) => Level::Warn,
            // wgpu's warnings are about the machine's other drivers and layers.
            _ => Level::Error,
        };
        metadata.level() <= least_grave
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let is_fault = record.level() == Level::Error && is_afterglows(record.metadata());
            add(Message { is_fault, text: format!("{}: {}", record.level().as_str().to_lowercase(), record.args()) });
        }
    }

    fn flush(&self) {}
}

/// Takes over the process's log and panic hook, unless it already has a log.
pub fn collect() {
    if log::set_logger(&Collector).is_ok() {
        log::set_max_level(LevelFilter::Info);
        panic::set_hook(Box::new(|panic| add(Message { is_fault: true, text: panic.to_string() })));
    }
}

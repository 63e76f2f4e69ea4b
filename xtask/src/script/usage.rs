//! What a player's process has used, as a script's `usage()` observes it.

use std::ffi::c_long;
use std::fs;

use anyhow::{Context, Result};

use super::Observation;

// SAFETY: this is C's prototype, and the function asks nothing of its caller.
unsafe extern "C" {
    safe fn clock() -> c_long;
}

#[derive(Clone, Copy)]
pub struct Usage {
    pub resident_kib: u32,
    /// The most that has been resident since the sample before.
    pub peak_kib: u32,
    pub threads: u32,
    pub descriptors: u32,
    /// Of all threads. It wraps.
    pub cpu_microseconds: u32,
}

impl Usage {
    /// This process's, as the elements of an observation.
    pub(super) fn sample() -> Result<[u32; 5]> {
        let status = fs::read_to_string("/proc/self/status")?;
        let field = |name| {
            let value = status.split_whitespace().skip_while(|word| *word != name).nth(1);
            value.and_then(|value| value.parse().ok()).with_context(|| format!("/proc/self/status has no {name}"))
        };
        fs::write("/proc/self/clear_refs", "5").context("cannot reset the peak of resident memory")?;
        let descriptors = fs::read_dir("/proc/self/fd")?.count() as u32;
        Ok([field("VmRSS:")?, field("VmHWM:")?, field("Threads:")?, descriptors, clock() as u32])
    }

    /// `None` if the observation is of something else.
    pub fn observed(observation: &Observation) -> Option<Self> {
        let values: [f64; 5] =
            (observation.call == Observation::USAGE).then(|| observation.values())?.try_into().ok()?;
        let [resident_kib, peak_kib, threads, descriptors, cpu_microseconds] = values.map(|value| value as u32);
        Some(Self { resident_kib, peak_kib, threads, descriptors, cpu_microseconds })
    }
}

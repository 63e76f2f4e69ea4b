//! The runner's part of the command line.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{Result, platform};

const WITH_VALUES: [&str; 3] = ["--png", "--size", "--seconds"];
const STILL: &str = "--still";

pub struct Options {
    pub png: Option<PathBuf>,
    pub size: [u32; 2],
    /// The time of the first frame.
    pub seconds: f32,
    pub is_still: bool,
}

/// The command line, in two parts.
#[derive(Default)]
struct Split {
    /// Each of the runner's options, with its value if it has one.
    own: Vec<(String, Option<OsString>)>,
    others: Vec<OsString>,
}

impl Split {
    fn of_process() -> Self {
        let mut split = Self::default();
        let mut words = platform::words().into_iter();
        while let Some(word) = words.next() {
            let text = word.to_str().unwrap_or_default();
            match text.split_once('=') {
                Some((name, value)) if WITH_VALUES.contains(&name) => split.own.push((name.into(), Some(value.into()))),
                _ if WITH_VALUES.contains(&text) => split.own.push((text.into(), words.next())),
                _ if text == STILL => split.own.push((text.into(), None)),
                _ => split.others.push(word),
            }
        }
        split
    }
}

/// The program's arguments, without its name and without the runner's own options. In a browser they are from the
/// page's address, where `?level=2` stands for `--level=2`.
pub fn arguments() -> Vec<OsString> {
    Split::of_process().others
}

impl Options {
    /// Those of the command line. `size` holds unless they have another.
    pub fn read(size: [u32; 2]) -> Result<Self> {
        Self::parse(size).inspect_err(platform::show_error)
    }

    fn parse(size: [u32; 2]) -> Result<Self> {
        let mut options = Self { png: None, size, seconds: 0.0, is_still: false };
        for (name, value) in Split::of_process().own {
            let text = value.as_ref().and_then(|value| value.to_str()).unwrap_or_default();
            match name.as_str() {
                "--png" if cfg!(target_family = "wasm") => return Err("a page cannot save a file".into()),
                "--png" => options.png = Some(value.ok_or("--png takes the name of a file")?.into()),
                "--size" => {
                    options.size = parse_size(text).ok_or("--size takes a width and a height, such as 800x600")?
                }
                "--seconds" => options.seconds = parse_seconds(text).ok_or("--seconds takes a number, such as 2.5")?,
                _ => options.is_still = true,
            }
        }
        Ok(options)
    }
}

fn parse_size(text: &str) -> Option<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X'])?;
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
    Some([side(width)?, side(height)?])
}

fn parse_seconds(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|seconds: &f32| seconds.is_finite())
}

//! Running what Cargo built, and reading pictures.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A file in the folder that holds the command.
pub fn built(path: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_afterglow")).with_file_name(path)
}

/// The `afterglow` command, with the driver that was built for these tests.
pub fn afterglow() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_afterglow"));
    command.env("AFTERGLOW_DRIVER", built("deps/libafterglow_driver.so")).env("AFTERGLOW_STRICT", "1");
    // Not the developer's own settings.
    command.env("AFTERGLOW_CONFIG", if cfg!(windows) { "NUL" } else { "/dev/null" });
    command
}

/// Runs a command that must succeed, and returns its standard output.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error} (see scripts/test.sh)"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A PNG file's pixels.
pub struct Picture {
    info: png::OutputInfo,
    bytes: Vec<u8>,
}

impl Picture {
    pub fn open(path: &Path) -> Self {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        Self { info: reader.next_frame(&mut bytes).unwrap(), bytes }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.info.width, self.info.height]
    }

    /// Row 0 is the top one.
    pub fn rgb(&self, x: usize, y: usize) -> [u8; 3] {
        let start = y * self.info.line_size + x * self.info.color_type.samples();
        self.bytes[start..start + 3].try_into().unwrap()
    }
}

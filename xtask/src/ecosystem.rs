//! `cargo xtask ecosystem`: the examples that use Afterglow with egui, sdl2 and `gl_generator`, in a window.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::process::{output, succeed};
use crate::xvfb::Xvfb;
use crate::{install_packages, target_folder, workspace};

/// A program, and what has to be on the screen while it runs.
struct Example {
    name: &'static str,
    /// The x and y of a pixel, from the top left corner.
    place: [u32; 2],
    is_right: fn([u8; 3]) -> bool,
}

const EXAMPLES: [Example; 2] = [
    Example { name: "in_sdl2", place: [320, 300], is_right: |color| color == [255, 128, 0] },
    // The teapot's red body, inside egui's central panel.
    Example { name: "in_egui", place: [400, 220], is_right: |[red, green, _]| red > 150 && green < 100 },
];

pub fn run() -> Result<()> {
    install_packages(&["xvfb", "libsdl2-dev", "libxkbcommon-x11-0", "libxcursor1", "libxi6", "imagemagick"])?;
    let package = workspace().join("examples/ecosystem");
    let folder = target_folder()?.join("ecosystem");
    // The crates that it has in common with the workspace get the versions that are tested there.
    fs::copy(workspace().join("Cargo.lock"), package.join("Cargo.lock"))?;
    for arguments in [&["fmt", "--check"][..], &["build", "--quiet"]] {
        succeed(Command::new(env!("CARGO")).args(arguments).current_dir(&package).env("CARGO_TARGET_DIR", &folder))?;
    }
    EXAMPLES.iter().try_for_each(|example| example.check(&folder))
}

impl Example {
    fn check(&self, folder: &Path) -> Result<()> {
        let xvfb = Xvfb::start()?;
        let mut command = Command::new(folder.join("debug").join(self.name));
        let mut program = command.env("DISPLAY", xvfb.display()).env_remove("WAYLAND_DISPLAY").spawn()?;
        let picture = folder.join(self.name).with_extension("png");
        let deadline = Instant::now() + Duration::from_secs(60);
        let mut is_shown = Ok(false);
        while matches!(is_shown, Ok(false)) && Instant::now() < deadline && program.try_wait()?.is_none() {
            is_shown = self.pixel(&xvfb, &picture).map(self.is_right);
        }
        program.kill()?;
        program.wait()?;
        if !is_shown? {
            bail!("{} never showed its picture; see {}", self.name, picture.display());
        }
        println!("{} draws {}", self.name, picture.display());
        Ok(())
    }

    /// Saves the screen as `picture`, and reads the pixel that is checked.
    fn pixel(&self, xvfb: &Xvfb, picture: &Path) -> Result<[u8; 3]> {
        succeed(
            Command::new("import")
                .args(["-display", xvfb.display(), "-window", "root", "-crop", "640x480+0+0"])
                .arg(picture),
        )?;
        let [x, y] = self.place;
        let channels = ["r", "g", "b"].map(|channel| format!("%[fx:round(255*p{{{x},{y}}}.{channel})]"));
        let text = output(Command::new("identify").args(["-format", &channels.join(" ")]).arg(picture))?;
        let numbers: Vec<u8> = text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        Ok(numbers.as_slice().try_into()?)
    }
}

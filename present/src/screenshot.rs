//! A frame as a PNG. It is presented as for the window, but to a canvas that is a file.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use afterglow_renderer::{Canvas, Frame, Image, Recorder, Rect};
use afterglow_settings::{Executable, Settings};

use super::effects::Effects;

/// The file for a frame.
pub(super) struct Screenshot {
    path: PathBuf,
    frame: u64,
}

impl Screenshot {
    /// The one that the `screenshot-frame` setting asks for.
    pub fn of_setting(settings: &Settings, frame: u64) -> Self {
        let path = settings.screenshot_file.clone().unwrap_or_else(|| numbered(settings, frame));
        Self { path, frame }
    }

    /// One that a key asks for. It takes the place of no file, since an earlier run may have saved the same frame.
    pub fn of_key(settings: &Settings, frame: u64) -> Self {
        let path = (frame..).map(|number| numbered(settings, number)).find(|path| !path.exists()).unwrap_or_default();
        Self { path, frame }
    }

    /// Writes `picture` at `size`, and tells the log.
    pub fn save(self, recorder: &mut Recorder, picture: &Image, size: [u32; 2], effects: &Effects) {
        let post_process = effects.post_process(picture, size, Rect::sized(size));
        let canvas: Arc<dyn Canvas> = Arc::new(self);
        recorder.present_to_canvas(&canvas, &Frame { image: picture.clone(), size, post_process, counters: None });
        // The game may end before another frame.
        recorder.device().wait_idle();
    }
}

impl Canvas for Screenshot {
    fn show(&self, size: [u32; 2], rows: &mut dyn Iterator<Item = &[[u8; 4]]>) {
        let pixels = Vec::from_iter(rows.flatten().map(|&[red, green, blue, _]| [red, green, blue]));
        match write(&self.path, size, &pixels) {
            // A warning, so that the player sees it without asking for the log.
            Ok(()) => log::warn!("frame {} is saved as {}", self.frame, self.path.display()),
            Err(error) => log::error!("cannot save the screenshot {}: {error}", self.path.display()),
        }
    }
}

/// The `screenshot-file` setting, or else the executable's name in the working folder, with `number` added.
fn numbered(settings: &Settings, number: u64) -> PathBuf {
    let named = || std::env::current_dir().unwrap_or_default().join(Executable::current().name());
    let mut path =
        settings.screenshot_file.as_ref().map_or_else(named, |file| file.with_extension("")).into_os_string();
    path.push(format!("-{number}.png"));
    path.into()
}

fn write(path: &Path, [width, height]: [u32; 2], pixels: &[[u8; 3]]) -> Result<(), Box<dyn Error>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}

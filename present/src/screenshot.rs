//! A frame as a PNG: what the window shows, but with every texel that was rendered.

use std::error::Error;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use afterglow_renderer::{Aspect, Image, Recorder};
use afterglow_settings::Settings;

use super::effects::{Effects, Overlay};

/// Writes the file, and tells the log.
pub(super) fn save(recorder: &mut Recorder, image: &Image, effects: &Effects, settings: &Settings) {
    let path = settings.screenshot_file.clone().unwrap_or_else(|| {
        let executable = afterglow_settings::executable_names().into_iter().next().unwrap_or_default();
        let name = format!("{executable}-{}.png", settings.screenshot_frame);
        std::env::current_dir().unwrap_or_default().join(name)
    });
    match pixels(recorder, image, effects).and_then(|pixels| write(&path, image.size(), &pixels)) {
        // A warning, so that the player sees it without asking for the log.
        Ok(()) => log::warn!("frame {} is saved as {}", settings.screenshot_frame, path.display()),
        Err(error) => log::error!("cannot save the screenshot {}: {error}", path.display()),
    }
}

/// RGB, the top row first.
fn pixels(recorder: &mut Recorder, image: &Image, effects: &Effects) -> Result<Vec<[u8; 3]>, Box<dyn Error>> {
    let width = image.size()[0] as usize;
    let curve: [u8; 256] = std::array::from_fn(|level| {
        ((level as f32 / 255.0).powf(effects.exponent) * effects.brightness * 255.0).round() as u8
    });
    let texels = recorder.read_texture(image, Aspect::Color, image.rect())?;
    let texels = texels.as_chunks::<4>().0.rchunks(width).flatten();
    let mut pixels: Vec<_> = texels.map(|&[r, g, b, _]| [r, g, b].map(|level| curve[usize::from(level)])).collect();

    if let Some(Overlay { image, zoom, .. }) = &effects.overlay {
        let zoom = (zoom * effects.scale) as usize;
        let overlay = recorder.read_texture(image, Aspect::Color, image.rect())?;
        let overlay = overlay.as_chunks::<4>().0.chunks(image.size()[0] as usize);
        for (row, paints) in pixels.chunks_mut(width).zip(magnified(overlay, zoom)) {
            for (pixel, paint) in row.iter_mut().zip(magnified(paints.iter(), zoom)) {
                let alpha = f32::from(paint[3]) / 255.0;
                let mix = |at: usize| f32::from(pixel[at]) * (1.0 - alpha) + f32::from(paint[at]) * alpha;
                *pixel = [0, 1, 2].map(|channel| mix(channel).round() as u8);
            }
        }
    }
    Ok(pixels)
}

fn magnified<T: Clone>(items: impl Iterator<Item = T>, zoom: usize) -> impl Iterator<Item = T> {
    items.flat_map(move |item| std::iter::repeat_n(item, zoom))
}

fn write(path: &Path, [width, height]: [u32; 2], pixels: &[[u8; 3]]) -> Result<(), Box<dyn Error>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}

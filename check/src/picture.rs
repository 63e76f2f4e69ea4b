//! A check's PNG file: what was seen, below it what was expected, and below that which pixels are wrong.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use crate::sheet::{Pixel, SHEET};

/// Each pixel is drawn this many times as wide and as high.
const ZOOM: usize = 4;

/// The height of the black line under each of the three panels.
const GAP: usize = 8;

/// The colour that a panel shows for a pixel. Alpha is left out, since a viewer would mix it with its own background.
type Panel = fn(Pixel) -> [u8; 4];

const PANELS: [Panel; 3] = [
    |pixel| pixel.seen,
    |pixel| pixel.allowed.middle(),
    |pixel| if pixel.is_right() { [32, 32, 32, 255] } else { [255, 0, 0, 255] },
];

pub fn save(pixels: &[Pixel], path: &Path) -> io::Result<()> {
    let row_bytes = 3 * ZOOM * SHEET.width() as usize;
    let mut bytes = Vec::new();
    for panel in PANELS {
        for row in pixels.rchunks(SHEET.width() as usize) {
            let zoomed: Vec<u8> = row.iter().flat_map(|&pixel| panel(pixel)[..3].repeat(ZOOM)).collect();
            bytes.extend(zoomed.repeat(ZOOM));
        }
        bytes.resize(bytes.len() + GAP * row_bytes, 0);
    }

    let width = (row_bytes / 3) as u32;
    let height = (bytes.len() / row_bytes) as u32;
    let mut encoder = png::Encoder::new(BufWriter::new(File::create(path)?), width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    Ok(writer.finish()?)
}

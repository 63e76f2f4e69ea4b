//! Text of a fixed size in pixels, in the public-domain font of the `font8x8` crate.

use font8x8::legacy::{BASIC_LEGACY, LATIN_LEGACY};

use crate::{Context, Null};

/// The side of a glyph, and the distance between lines, before they are magnified.
const SIDE: u32 = 8;
const LINE_HEIGHT: u32 = 10;
/// The rows of a glyph that hang below the baseline.
const DESCENT: u32 = 1;
const MOST_SCALE: u32 = 64;

impl Context {
    /// Draws `text` in the raster colour, with its baseline starting at the [raster position](Self::window_pos), and
    /// moves that to its end. Each character is 8 pixels square, times `scale`, and `\n` starts a line below.
    ///
    /// The font has ASCII and Latin-1, and shows any other character as `?`. Set the colour before the raster position.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([200, 50], Config::default())?;
    /// gl.color([1.0, 1.0, 0.0]);
    /// gl.window_pos([10.0, 10.0]);
    /// gl.bitmap_text("Score: 42", 2);
    /// assert_eq!(gl.get(StateName::CurrentRasterPosition).float(), 10.0 + 9.0 * 16.0);
    /// # Ok::<(), Error>(())
    /// ```
    #[doc(alias("glutBitmapCharacter", "glutBitmapString"))]
    pub fn bitmap_text(&self, text: &str, scale: u32) {
        if !(1..=MOST_SCALE).contains(&scale) {
            return self.refuse("glutBitmapString", &format!("the scale is not from 1 to {MOST_SCALE}"));
        }
        let side = SIDE * scale;
        let mut line_width = 0.0;
        self.with_tight_rows(|| {
            for character in text.chars().filter(|&character| character != '\r') {
                if character == '\n' {
                    self.bitmap([0, 0], [0.0; 2], [-line_width, -((LINE_HEIGHT * scale) as f32)], Null);
                    line_width = 0.0;
                } else {
                    let origin = [0.0, (DESCENT * scale) as f32];
                    self.bitmap([side; 2], origin, [side as f32, 0.0], &magnified(glyph(character), scale));
                    line_width += side as f32;
                }
            }
        });
    }
}

/// The width and the height in pixels that [`bitmap_text`](Context::bitmap_text) gives `text`.
#[doc(alias("glutBitmapLength", "glutBitmapWidth", "glutBitmapHeight"))]
pub fn bitmap_text_size(text: &str, scale: u32) -> [u32; 2] {
    let lengths = || text.split('\n').map(|line| line.chars().filter(|&character| character != '\r').count() as u32);
    let longest = lengths().max().unwrap_or(0);
    let line_breaks = lengths().count() as u32 - 1;
    [longest.saturating_mul(SIDE), line_breaks.saturating_mul(LINE_HEIGHT).saturating_add(SIDE)]
        .map(|side| side.saturating_mul(scale))
}

/// Its rows from the top down, each with its leftmost pixel in the lowest bit.
fn glyph(character: char) -> [u8; 8] {
    match character as usize {
        code @ ..0x80 => BASIC_LEGACY[code],
        code @ 0xa0..=0xff => LATIN_LEGACY[code - 0xa0],
        _ => glyph('?'),
    }
}

/// A glyph as OpenGL takes it: from the bottom up, with the leftmost pixel in the highest bit.
fn magnified(glyph: [u8; 8], scale: u32) -> Vec<u8> {
    let mut bits = Vec::new();
    for row in glyph.into_iter().rev() {
        let is_set = |x: u32| row >> (x / scale) & 1;
        let byte = |nth: u32| (0..8).fold(0, |byte, bit| byte << 1 | is_set(8 * nth + bit));
        bits.extend(Vec::from_iter((0..scale).map(byte)).repeat(scale as usize));
    }
    bits
}

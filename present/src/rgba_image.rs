//! A small picture in memory, of rectangles and text.

use font8x8::legacy::BASIC_LEGACY;

/// Red, green, blue and alpha.
pub(super) type Color = [u8; 4];

/// The side of a letter at size 1.
pub(super) const LETTER: usize = 8;

/// Its origin is at the top left. What falls outside is left out.
pub(super) struct RgbaImage {
    width: usize,
    pub pixels: Vec<Color>,
}

impl RgbaImage {
    /// A transparent one.
    pub fn new([width, height]: [usize; 2]) -> Self {
        Self { width, pixels: vec![[0; 4]; width * height] }
    }

    pub fn fill(&mut self, [x, y]: [usize; 2], [width, height]: [usize; 2], color: Color) {
        for row in self.pixels.chunks_mut(self.width).skip(y).take(height) {
            row[x.min(self.width)..(x + width).min(self.width)].fill(color);
        }
    }

    /// Writes ASCII, each dot a square of `size`.
    pub fn text(&mut self, [x, y]: [usize; 2], size: usize, color: Color, text: &str) {
        for (nth, letter) in text.bytes().enumerate() {
            for (row, dots) in BASIC_LEGACY.get(usize::from(letter)).into_iter().flatten().enumerate() {
                for column in (0..LETTER).filter(|column| dots >> column & 1 != 0) {
                    self.fill([x + (nth * LETTER + column) * size, y + row * size], [size; 2], color);
                }
            }
        }
    }

    /// Writes small text that ends at `x`.
    pub fn text_before(&mut self, [x, y]: [usize; 2], color: Color, text: &str) {
        self.text([x.saturating_sub(text.len() * LETTER), y], 1, color, text);
    }
}

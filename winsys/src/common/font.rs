//! A font's glyphs as display lists of `glBitmap`.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::ListMode;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};
use afterglow_state_tracker::{self as gl, Context as Gl};

/// A glyph in the terms of `glBitmap`.
pub struct Glyph {
    pub size: [u16; 2],
    pub origin: [f32; 2],
    pub advance: f32,
    /// Rows of whole bytes, the bottom one first, with the leftmost pixel in the highest bit.
    pub bits: Vec<u8>,
}

/// Each of `count` lists from `list_base` on, and its character. No font has more than 16 bits can number.
pub fn lists(first: i64, count: u32, list_base: u32) -> impl Iterator<Item = (u32, Option<u16>)> {
    let code = move |index| u16::try_from(first + i64::from(index)).ok();
    (0..count.min(1 << 16)).map(move |index| (list_base.wrapping_add(index), code(index)))
}

/// Makes each list, leaving the program's unpacking state as it was.
pub fn compile(gl: &mut Gl, lists: impl Iterator<Item = (u32, Option<Glyph>)>) -> gl::Result {
    for (name, glyph) in lists {
        gl.new_list(name, ListMode::Compile)?;
        let drawn = glyph.map(|glyph| bitmap(gl, &glyph)).transpose();
        gl.end_list().and(drawn)?;
    }
    gl.flush()
}

fn bitmap(gl: &mut Gl, glyph: &Glyph) -> gl::Result<gl::Listed> {
    let [width, height] = glyph.size.map(u32::from);
    let pixels = Pixels::tight(Encoding::BITMAP, Extent::new(width, height, 1), Source::new(&glyph.bits))?;
    gl.bitmap(&pixels, glyph.origin, [glyph.advance, 0.0])
}

//! A font's glyphs as display lists of `glBitmap`.

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::list::ListMode;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};
use afterglow_state_tracker::state::ClientAttribMask;
use afterglow_state_tracker::{self as gl, Context as Gl, Enumerant, Params, consts};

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
pub fn compile(gl: &mut Gl, mut lists: impl Iterator<Item = (u32, Option<Glyph>)>) -> gl::Result {
    gl.push_client_attrib(ClientAttribMask::PIXEL_STORE)?;
    let result = unpack_tightly(gl).and_then(|()| {
        lists.try_for_each(|(name, glyph)| {
            gl.new_list(name, ListMode::Compile)?;
            let drawn = glyph.map(|glyph| bitmap(gl, &glyph)).transpose();
            gl.end_list().and(drawn.map(drop))
        })
    });
    gl.pop_client_attrib().and(result)?;
    gl.flush()
}

fn unpack_tightly(gl: &mut Gl) -> gl::Result {
    use consts::*;
    gl.bind_buffer(gl::buffer::BufferTarget::PixelUnpack, 0)?;
    for name in [UNPACK_LSB_FIRST, UNPACK_ROW_LENGTH, UNPACK_SKIP_ROWS, UNPACK_SKIP_PIXELS, UNPACK_ALIGNMENT] {
        gl.pixel_store(Enumerant::parse(name)?, Params::new([u32::from(name == UNPACK_ALIGNMENT)]))?;
    }
    Ok(())
}

fn bitmap(gl: &mut Gl, glyph: &Glyph) -> gl::Result<gl::Listed> {
    let [width, height] = glyph.size.map(u32::from);
    let pixels = Pixels::new(Encoding::BITMAP, Extent::new(width, height, 1), Source::new(&glyph.bits));
    gl.bitmap(&pixels, glyph.origin, [glyph.advance, 0.0])
}

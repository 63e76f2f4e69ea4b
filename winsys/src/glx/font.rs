//! `glXUseXFont` (GLX 1.4, section 3.3.11).

use std::ffi::c_int;

use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::list::ListMode;
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels};
use afterglow_state_tracker::state::ClientAttribMask;
use afterglow_state_tracker::{self as gl, Context as Gl, Enumerant, Params, consts};
use x11_dl::xlib::XID;

use super::context::current_display;
use super::error::{self, Request, call, server};
use crate::common::context;
use crate::x11::font::{Font, Glyph};

pub extern "C" fn use_x_font(font: XID, first: c_int, count: c_int, list_base: c_int) {
    let Some(display) = current_display() else { return };
    call(display, Request::UseXFont, || {
        if context::integer(consts::LIST_INDEX) != Some(0) {
            return Err(error::GLX_BAD_CONTEXT_STATE.because("a display list or a primitive is open"));
        }
        display.sync();
        let font = Font::new(server(display)?, font as u32).ok_or(error::BAD_FONT.because("no such font").on(font))?;
        // No font has more characters than 16 bits can number.
        let lists = (0..count.min(1 << 16)).map(|index| {
            let code = u16::try_from(first.saturating_add(index)).ok();
            (list_base.wrapping_add(index).cast_unsigned(), code.and_then(|code| font.glyph(code)))
        });
        context::with_current(|gl| compile(gl, lists).inspect_err(|error| gl.report("glXUseXFont", error)));
        Ok(())
    })
}

/// Makes each list, leaving the program's unpacking state as it was.
fn compile(gl: &mut Gl, mut lists: impl Iterator<Item = (u32, Option<Glyph>)>) -> gl::Result {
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

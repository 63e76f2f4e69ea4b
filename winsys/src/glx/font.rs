//! `glXUseXFont` (GLX 1.4, section 3.3.11).

use std::ffi::c_int;

use afterglow_state_tracker::consts;
use x11_dl::xlib::XID;

use super::context::current_display;
use super::error::{self, Request, call, connection};
use crate::common::{context, font};
use crate::x11::font::Font;

pub extern "C-unwind" fn use_x_font(font: XID, first: c_int, count: c_int, list_base: c_int) {
    let Some(display) = current_display() else { return };
    call(display, Request::UseXFont, || {
        if context::integer(consts::LIST_INDEX) != Some(0) {
            return Err(error::GLX_BAD_CONTEXT_STATE.because("a display list or a primitive is open"));
        }
        display.sync();
        let font =
            Font::new(connection(display)?, font as u32).ok_or(error::BAD_FONT.because("no such font").on(font))?;
        let lists = font::lists(first.into(), count.try_into().unwrap_or(0), list_base.cast_unsigned());
        let lists = lists.map(|(name, code)| (name, code.and_then(|code| font.glyph(code))));
        context::with_current(|gl| font::compile(gl, lists).inspect_err(|error| gl.report("glXUseXFont", error)));
        Ok(())
    })
}

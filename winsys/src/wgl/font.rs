//! GDI's fonts, as bitmaps and outlines both need them.

use afterglow_state_tracker::{self as gl, Context as Gl, consts};
use windows_sys::Win32::Foundation::{ERROR_INVALID_HANDLE, ERROR_INVALID_OPERATION};
use windows_sys::Win32::Graphics::Gdi::*;

use super::error::{Error, Result};
use crate::common::context;

pub const NO_FONT: Error = Error(ERROR_INVALID_HANDLE, "the device context has no font of that kind");

/// How a call numbers characters: in the font's code page, or in UTF-16.
#[derive(Clone, Copy)]
pub enum Encoding {
    Ansi,
    Wide,
}

/// A run of characters, and the lists that they go in.
#[derive(Clone, Copy)]
pub struct Run {
    pub encoding: Encoding,
    pub first: u32,
    pub count: u32,
    pub list_base: u32,
}

impl Run {
    /// Each list, and its character.
    pub fn lists(self) -> impl Iterator<Item = (u32, Option<u16>)> {
        crate::common::font::lists(self.first.into(), self.count, self.list_base)
    }
}

/// A copy of a program's font in a device context of its own, which leaves the program's as it is.
pub struct Font {
    pub dc: HDC,
    font: HFONT,
}

impl Font {
    /// The font that is selected in `original`, after `adjust`.
    pub fn new(original: HDC, adjust: impl FnOnce(&mut LOGFONTW)) -> Result<Self> {
        let mut description = LOGFONTW::default();
        // SAFETY: GDI checks its handles, and `description` has the size that is claimed.
        unsafe {
            let font = GetCurrentObject(original, OBJ_FONT.cast_unsigned());
            if GetObjectW(font, size_of::<LOGFONTW>() as i32, (&raw mut description).cast()) == 0 {
                return Err(NO_FONT);
            }
            description.lfEscapement = 0;
            description.lfOrientation = 0;
            adjust(&mut description);
            let font = Self { dc: CreateCompatibleDC(original), font: CreateFontIndirectW(&description) };
            if SelectObject(font.dc, font.font).is_null() { Err(NO_FONT) } else { Ok(font) }
        }
    }
}

impl Drop for Font {
    fn drop(&mut self) {
        // SAFETY: both are this value's own.
        unsafe {
            DeleteDC(self.dc);
            DeleteObject(self.font);
        }
    }
}

/// Has the current context make lists.
pub fn compile(name: &'static str, make: impl FnOnce(&mut Gl) -> gl::Result) -> Result {
    if context::integer(consts::LIST_INDEX) != Some(0) {
        return Err(Error(ERROR_INVALID_OPERATION, "no context is current, or a display list or a primitive is open"));
    }
    let made = context::with_current(|gl| make(gl).inspect_err(|error| gl.report(name, error)).ok());
    made.flatten().ok_or(Error(ERROR_INVALID_OPERATION, "the lists cannot be made"))
}

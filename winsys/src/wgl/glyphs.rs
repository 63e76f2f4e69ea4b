//! `wglUseFontBitmaps`: glyphs as GDI draws them.

use std::ops::Range;

use windows_sys::Win32::Foundation::SIZE;
use windows_sys::Win32::Graphics::Gdi::*;
use windows_sys::core::BOOL;

use super::error::attempt;
use super::font::{Encoding, Font, Run, compile};
use crate::common::font::{self, Glyph};

const WHITE: u32 = 0xff_ff_ff;

impl Font {
    /// Has GDI draw the character, which serves raster fonts as well as outlines.
    fn glyph(&self, encoding: Encoding, code: u16) -> Option<Glyph> {
        let pair = code.to_be_bytes();
        let bytes = &pair[usize::from(code < 0x100)..];
        let mut font = TEXTMETRICW::default();
        let mut cell = SIZE::default();
        // SAFETY: GDI checks its handles, and each text has the length that is claimed.
        unsafe {
            GetTextMetricsW(self.dc, &mut font);
            match encoding {
                Encoding::Ansi => GetTextExtentPoint32A(self.dc, bytes.as_ptr(), bytes.len() as i32, &mut cell),
                Encoding::Wide => GetTextExtentPoint32W(self.dc, &code, 1, &mut cell),
            };
        }
        // Italics and accents reach out of the cell.
        let margin = font.tmHeight / 2 + 1;
        let [width, height] = [cell.cx, font.tmHeight].map(|side| u16::try_from(side + 2 * margin).ok());
        // SAFETY: as above.
        let rows = self.paint([width?, height?], || unsafe {
            match encoding {
                Encoding::Ansi => TextOutA(self.dc, margin, margin, bytes.as_ptr(), bytes.len() as i32),
                Encoding::Wide => TextOutW(self.dc, margin, margin, &code, 1),
            };
        });
        let ys = inked(rows.len(), |y| rows[y].iter().any(|&byte| byte != 0));
        let xs = inked(rows.first()?.len(), |x| rows.iter().any(|row| row[x] != 0));
        Some(Glyph {
            size: [8 * xs.len() as u16, ys.len() as u16],
            origin: [margin - 8 * xs.start as i32, margin + font.tmDescent - ys.start as i32].map(|side| side as f32),
            advance: (cell.cx - font.tmOverhang) as f32,
            bits: rows[ys].iter().flat_map(|row| &row[xs.clone()]).copied().collect(),
        })
    }

    /// The pixels that `draw` sets in a bitmap of `size`: rows of bytes, the bottom one first.
    fn paint(&self, [width, height]: [u16; 2], draw: impl FnOnce()) -> Vec<Vec<u8>> {
        // GDI's rows are whole 16-bit words, the top one first.
        let stride = usize::from(width).div_ceil(16).max(1) * 2;
        let mut rows = vec![0u8; stride * usize::from(height)];
        // SAFETY: GDI checks its handles, and `rows` is as large as the bitmap.
        unsafe {
            let bitmap = CreateBitmap(width.into(), height.into(), 1, 1, rows.as_ptr().cast());
            let previous = SelectObject(self.dc, bitmap);
            SetTextColor(self.dc, WHITE);
            SetBkMode(self.dc, TRANSPARENT.cast_signed());
            draw();
            SelectObject(self.dc, previous);
            GetBitmapBits(bitmap, rows.len() as i32, rows.as_mut_ptr().cast());
            DeleteObject(bitmap);
        }
        rows.chunks(stride).rev().map(<[u8]>::to_vec).collect()
    }
}

/// From the first to the last of `count` places that have ink.
fn inked(count: usize, has_ink: impl Fn(usize) -> bool) -> Range<usize> {
    let end = (0..count).rfind(|&place| has_ink(place)).map_or(0, |last| last + 1);
    (0..end).find(|&place| has_ink(place)).unwrap_or(0)..end
}

fn use_bitmaps(dc: HDC, run: Run) -> BOOL {
    const NAME: &str = "wglUseFontBitmaps";
    attempt(NAME, || {
        let font = Font::new(dc, |_| ())?;
        let lists = run.lists().map(|(list, code)| (list, code.and_then(|code| font.glyph(run.encoding, code))));
        compile(NAME, |gl| font::compile(gl, lists))
    })
}

#[unsafe(no_mangle)]
extern "system" fn wglUseFontBitmapsA(dc: HDC, first: u32, count: u32, list_base: u32) -> BOOL {
    use_bitmaps(dc, Run { encoding: Encoding::Ansi, first, count, list_base })
}

#[unsafe(no_mangle)]
extern "system" fn wglUseFontBitmapsW(dc: HDC, first: u32, count: u32, list_base: u32) -> BOOL {
    use_bitmaps(dc, Run { encoding: Encoding::Wide, first, count, list_base })
}

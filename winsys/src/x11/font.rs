//! The glyphs of the server's core fonts, as bitmaps.

use std::sync::Arc;

use x11rb::connection::Connection as _;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::xproto::{
    Char2b, Charinfo, ConnectionExt, CreateGCAux, ImageFormat, ImageOrder, QueryFontReply, Rectangle,
};
use x11rb::xcb_ffi::XCBConnection;

use super::Connection;
use crate::common::font::Glyph;

/// A font that the program has opened.
pub struct Font {
    connection: Arc<Connection>,
    id: u32,
    info: QueryFontReply,
}

impl Font {
    /// `None` if `id` is not a font.
    pub fn new(connection: Arc<Connection>, id: u32) -> Option<Self> {
        let info = connection.with(|xcb| xcb.query_font(id).ok()?.reply().ok())?;
        Some(Self { connection, id, info })
    }

    /// `None` if the font has no such character.
    pub fn glyph(&self, code: u16) -> Option<Glyph> {
        let metrics = self.metrics(code)?;
        let side = |from: i16, to: i16| u16::try_from(i32::from(from) + i32::from(to)).unwrap_or(0);
        let size =
            [side(-metrics.left_side_bearing, metrics.right_side_bearing), side(metrics.ascent, metrics.descent)];
        let bits = if size.contains(&0) {
            Vec::new()
        } else {
            self.connection.with(|xcb| self.draw(xcb, code, metrics, size).ok())?
        };
        let origin = [-metrics.left_side_bearing, metrics.descent].map(f32::from);
        Some(Glyph { size, origin, advance: metrics.character_width.into(), bits })
    }

    /// The layout of `char_infos` is that of the X protocol's `QueryFont`.
    fn metrics(&self, code: u16) -> Option<&Charinfo> {
        let info = &self.info;
        let (row, column) = if info.max_byte1 == 0 { (0, code) } else { (code >> 8, code & 0xff) };
        let rows = u16::from(info.min_byte1)..=info.max_byte1.into();
        let columns = info.min_char_or_byte2..=info.max_char_or_byte2;
        if !rows.contains(&row) || !columns.contains(&column) {
            return None;
        }
        let index = usize::from(row - rows.start()) * columns.len() + usize::from(column - columns.start());
        let metrics = info.char_infos.get(index).unwrap_or(&info.max_bounds);
        let Charinfo { left_side_bearing, right_side_bearing, character_width, ascent, descent, .. } = *metrics;
        ([left_side_bearing, right_side_bearing, character_width, ascent, descent] != [0; 5]).then_some(metrics)
    }

    /// Has the server draw the glyph on a bitmap, and reads that back.
    fn draw(
        &self,
        xcb: &XCBConnection,
        code: u16,
        metrics: &Charinfo,
        [width, height]: [u16; 2],
    ) -> Result<Vec<u8>, ReplyOrIdError> {
        let setup = xcb.setup();
        let pixmap = xcb.generate_id()?;
        let ink = xcb.generate_id()?;
        let eraser = xcb.generate_id()?;
        let values = CreateGCAux::new().font(self.id).background(0);
        let [byte1, byte2] = code.to_be_bytes();
        let x = -metrics.left_side_bearing;
        let y = metrics.ascent;

        xcb.create_pixmap(1, pixmap, setup.roots[0].root, width, height)?.ignore_error();
        xcb.create_gc(ink, pixmap, &values.foreground(1))?.ignore_error();
        xcb.create_gc(eraser, pixmap, &values.foreground(0))?.ignore_error();
        xcb.poly_fill_rectangle(pixmap, eraser, &[Rectangle { x: 0, y: 0, width, height }])?.ignore_error();
        xcb.image_text16(pixmap, ink, x, y, &[Char2b { byte1, byte2 }])?.ignore_error();
        let image = xcb.get_image(ImageFormat::XY_PIXMAP, pixmap, 0, 0, width, height, 1)?;
        xcb.free_gc(eraser)?.ignore_error();
        xcb.free_gc(ink)?.ignore_error();
        xcb.free_pixmap(pixmap)?.ignore_error();
        let image = image.reply()?.data;

        let rows = image.rchunks_exact(image.len() / usize::from(height));
        let bytes = rows.flat_map(|row| &row[..usize::from(width).div_ceil(8)]);
        let lowest_first = setup.bitmap_format_bit_order == ImageOrder::LSB_FIRST;
        Ok(bytes.map(|byte| if lowest_first { byte.reverse_bits() } else { *byte }).collect())
    }
}

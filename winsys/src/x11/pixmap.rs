//! X pixmaps, which Vulkan cannot draw to: their pixels are copied each way.

use std::sync::Arc;

use afterglow_present::x11::{PixelFormat, Transfer};
use afterglow_renderer::{Aspect, Image, Recorder};
use afterglow_state_tracker::objects::framebuffer::{Update, Window};
use x11rb::connection::Connection as _;
use x11rb::protocol::xproto::ConnectionExt;

use super::Connection;

/// A pixmap of colours.
#[derive(Clone)]
pub struct Pixmap {
    connection: Arc<Connection>,
    id: u32,
    size: [u32; 2],
    format: PixelFormat,
    screen: i32,
}

impl Pixmap {
    /// `None` if `id` is not a pixmap, or has too few bits for red, green and blue.
    pub fn new(connection: &Arc<Connection>, id: u32) -> Option<Self> {
        connection.with(|xcb| {
            let geometry = xcb.get_geometry(id).ok()?;
            let is_window = xcb.get_window_attributes(id).ok()?.reply().is_ok();
            let geometry = geometry.reply().ok().filter(|_| !is_window)?;
            let screen = connection.server.screen_of_root(geometry.root)?;
            let format = PixelFormat::of_depth(xcb.setup(), connection.server.screen(screen)?, geometry.depth)?;
            let size = [geometry.width, geometry.height].map(u32::from);
            Some(Self { connection: connection.clone(), id, size, format, screen })
        })
    }

    pub fn screen(&self) -> i32 {
        self.screen
    }

    pub fn dimensions(&self) -> [u32; 2] {
        self.size
    }

    /// Whether it was found on `connection`.
    pub fn is_on(&self, connection: &Connection) -> bool {
        std::ptr::eq(&*self.connection, connection)
    }

    /// Whether the display that it was found on has closed.
    pub fn is_closed(&self) -> bool {
        self.connection.is_closed()
    }

    /// Replaces the contents with RGBA rows of the pixmap's size, the bottom one first.
    pub fn write(&self, rgba: &[u8]) {
        self.connection.with(|xcb| {
            let mut rows = rgba.as_chunks().0.rchunks_exact(self.size[0] as usize);
            let mut transfer = Transfer::default();
            let put = transfer.put(xcb, self.id, &self.format, self.size, &mut rows);
            transfer.release(xcb);
            put.inspect_err(|error| log::debug!("cannot draw to the pixmap {:#x}: {error}", self.id)).ok()
        });
    }

    /// The contents as RGBA rows. `None` if the pixmap is freed.
    pub fn read(&self, order: RowOrder) -> Option<Vec<u8>> {
        let [width, height] = self.size.map(|side| side as usize);
        let mut rgba = Vec::new();
        rgba.try_reserve_exact(width.checked_mul(height)?).ok()?;
        rgba.resize(width * height, [0; 4]);
        self.connection.with(|xcb| {
            let got = self.connection.reader.lock().get(xcb, self.id, &self.format, self.size, |rows| {
                let decode = |(from, to)| self.format.decode(from, to);
                match order {
                    RowOrder::TopFirst => rows.zip(rgba.chunks_exact_mut(width)).for_each(decode),
                    RowOrder::BottomFirst => rows.zip(rgba.rchunks_exact_mut(width)).for_each(decode),
                }
            });
            got.inspect_err(|error| log::debug!("cannot read the pixmap {:#x}: {error}", self.id)).ok()
        })?;
        Some(rgba.into_flattened())
    }
}

/// Which row of a picture comes first in memory.
#[derive(Clone, Copy)]
pub enum RowOrder {
    TopFirst,
    BottomFirst,
}

impl Window for Pixmap {
    fn size(&mut self) -> [u32; 2] {
        self.size
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image, _: Update) {
        match recorder.read_texture(image, Aspect::Color, image.rect()) {
            Ok(rgba) => self.write(&rgba),
            Err(error) => log::error!("cannot read a pixmap's picture: {error}"),
        }
    }

    fn load(&mut self) -> Option<Vec<u8>> {
        self.read(RowOrder::BottomFirst)
    }
}

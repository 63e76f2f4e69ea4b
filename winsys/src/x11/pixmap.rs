//! X pixmaps, which Vulkan cannot draw to: their pixels are copied each way.

use afterglow_process::thread::Uncancellable;
use afterglow_renderer::{Aspect, Image, Recorder};
use afterglow_state_tracker::objects::framebuffer::{Update, Window};
use x11rb::connection::RequestConnection;
use x11rb::errors::{ConnectionError, ReplyOrIdError};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, GcontextWrapper, ImageFormat};

use super::{Server, swap_red_and_blue};

/// A pixmap with 8 bits a channel, which the server keeps as B, G, R and then A or padding.
pub struct Pixmap {
    server: &'static Server,
    id: u32,
    size: [u16; 2],
    depth: u8,
    screen: i32,
}

impl Pixmap {
    /// `None` if `id` is not a pixmap, or not 24 or 32 bits deep.
    pub fn new(server: &'static Server, id: u32) -> Option<Self> {
        let geometry = server.connection()?.get_geometry(id).ok()?.reply().ok()?;
        let is_window = server.connection()?.get_window_attributes(id).ok()?.reply().is_ok();
        let depth = geometry.depth;
        let screen = server.screen_of_root(geometry.root)?;
        let pixmap = Self { server, id, size: [geometry.width, geometry.height], depth, screen };
        (matches!(depth, 24 | 32) && !is_window).then_some(pixmap)
    }

    pub fn screen(&self) -> i32 {
        self.screen
    }

    pub fn dimensions(&self) -> [u32; 2] {
        self.size.map(u32::from)
    }

    /// Replaces the contents with RGBA rows of the pixmap's size, the bottom one first.
    pub fn write(&self, rgba: &[u8]) {
        let _uncancellable = Uncancellable::begin();
        if let Err(error) = self.put_image(&self.convert(rgba)) {
            log::debug!("cannot draw to the pixmap {:#x}: {error}", self.id);
        }
    }

    fn put_image(&self, pixels: &[u8]) -> Result<(), ReplyOrIdError> {
        let connection = self.server.connection().ok_or(ConnectionError::UnknownError)?;
        let gc = GcontextWrapper::create_gc(connection, self.id, &CreateGCAux::new())?;
        let row = self.row_bytes();
        let rows_per_request = (connection.maximum_request_bytes() / 2 / row).max(1);
        for (band, y) in pixels.chunks(rows_per_request * row).zip((0..).step_by(rows_per_request)) {
            let format = ImageFormat::Z_PIXMAP;
            let height = (band.len() / row) as u16;
            connection
                .put_image(format, self.id, gc.gcontext(), self.size[0], height, 0, y, 0, self.depth, band)?
                .check()?;
        }
        Ok(())
    }

    /// Turns GL's rows into X's, or back: the order of the rows is reversed, and red and blue change places.
    fn convert(&self, pixels: &[u8]) -> Vec<u8> {
        let pixels = pixels.rchunks_exact(self.row_bytes()).flat_map(|row| row.as_chunks().0);
        pixels.flat_map(|&pixel| swap_red_and_blue(pixel, self.depth != 32)).collect()
    }

    fn row_bytes(&self) -> usize {
        4 * usize::from(self.size[0])
    }
}

impl Window for Pixmap {
    fn size(&mut self) -> [u32; 2] {
        self.dimensions()
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image, _: Update) {
        match recorder.read_texture(image, Aspect::Color, image.rect()) {
            Ok(rgba) => self.write(&rgba),
            Err(error) => log::error!("cannot read a pixmap's picture: {error}"),
        }
    }

    fn load(&mut self) -> Option<Vec<u8>> {
        let [width, height] = self.size;
        let image = self.server.connection()?.get_image(ImageFormat::Z_PIXMAP, self.id, 0, 0, width, height, !0);
        Some(self.convert(&image.ok()?.reply().ok()?.data))
    }
}

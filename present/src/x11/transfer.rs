//! Moving pixels to and from a drawable: through shared memory where the server can, and else in the requests.

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::ConnectionExt as _;
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat};
use x11rb::xcb_ffi::XCBConnection;

use super::segment::Segment;
use super::{Error, PixelFormat};

/// The most pixel data in one `PutImage`. The server serves no other client while it works on a request.
const BAND_BYTES: usize = 1 << 20;
/// The length of a `PutImage` without its data, as a big request.
const PUT_IMAGE_HEADER_BYTES: usize = 28;
const ALL_PLANES: u32 = !0;

/// The server's resources for moving pixels, each made at its first use.
///
/// Every call must be given the same connection, and every `put` a drawable of the same depth and screen. The resources
/// last until [`Transfer::release`], or until that connection closes.
#[derive(Default)]
pub struct Transfer {
    gc: Option<Gcontext>,
    segment: Option<Segment>,
    cannot_share: bool,
}

impl Transfer {
    /// Draws rows of RGBA, the top one first, at the drawable's top left corner. It returns once the server has.
    pub fn put(
        &mut self,
        connection: &XCBConnection,
        drawable: u32,
        format: &PixelFormat,
        size: [u32; 2],
        rows: &mut dyn Iterator<Item = &[[u8; 4]]>,
    ) -> Result<(), Error> {
        let [width, height] = protocol_size(size)?;
        if width == 0 || height == 0 {
            return Ok(());
        }
        let gc = self.gc(connection, drawable)?;
        let row_bytes = format.row_bytes(width);
        let depth = format.depth();

        if let Some(segment) = self.segment(connection, row_bytes * usize::from(height)) {
            format.encode(rows, &mut segment.memory, row_bytes);
            let layout = ImageFormat::Z_PIXMAP.into();
            let request = connection.shm_put_image(
                drawable, gc, width, height, 0, 0, width, height, 0, 0, depth, layout, false, segment.id, 0,
            )?;
            // Checking waits for the server, after which the segment is free again.
            return Ok(request.check()?);
        }

        let band_bytes = BAND_BYTES.min(connection.maximum_request_bytes().saturating_sub(PUT_IMAGE_HEADER_BYTES));
        let band_height = (band_bytes / row_bytes).clamp(1, height.into());
        let mut band = Vec::new();
        for top in (0..height).step_by(band_height) {
            let rows_here = (height - top).min(band_height as u16);
            band.resize(row_bytes * usize::from(rows_here), 0);
            format.encode(rows, &mut band, row_bytes);
            let y = top.cast_signed();
            let request =
                connection.put_image(ImageFormat::Z_PIXMAP, drawable, gc, width, rows_here, 0, y, 0, depth, &band)?;
            // A round trip may be slow here, and the last band's tells as much as one for each would.
            if top + rows_here == height {
                request.check()?;
            } else {
                request.ignore_error();
            }
        }
        Ok(())
    }

    /// Reads the drawable's top left corner. `receive` is given the rows in the server's format, the top one first.
    pub fn get<T>(
        &mut self,
        connection: &XCBConnection,
        drawable: u32,
        format: &PixelFormat,
        size: [u32; 2],
        receive: impl FnOnce(std::slice::ChunksExact<'_, u8>) -> T,
    ) -> Result<T, Error> {
        let [width, height] = protocol_size(size)?;
        let row_bytes = format.row_bytes(width).max(1);
        let bytes = row_bytes * usize::from(height);
        if let Some(segment) = self.segment(connection, bytes) {
            let layout = ImageFormat::Z_PIXMAP.into();
            connection.shm_get_image(drawable, 0, 0, width, height, ALL_PLANES, layout, segment.id, 0)?.reply()?;
            return Ok(receive(segment.memory[..bytes].chunks_exact(row_bytes)));
        }
        let image = connection.get_image(ImageFormat::Z_PIXMAP, drawable, 0, 0, width, height, ALL_PLANES)?.reply()?;
        Ok(receive(image.data.chunks_exact(row_bytes)))
    }

    /// Frees the server's resources.
    pub fn release(&mut self, connection: &XCBConnection) {
        if let Some(segment) = self.segment.take() {
            segment.detach(connection);
        }
        if let Some(Ok(request)) = self.gc.take().map(|gc| connection.free_gc(gc)) {
            request.ignore_error();
        }
        // If the connection has failed, the server has freed them already.
        let _ = connection.flush();
    }

    fn gc(&mut self, connection: &XCBConnection, drawable: u32) -> Result<Gcontext, Error> {
        if let Some(gc) = self.gc {
            return Ok(gc);
        }
        let gc = connection.generate_id()?;
        connection.create_gc(gc, drawable, &CreateGCAux::new().graphics_exposures(0))?.check()?;
        Ok(*self.gc.insert(gc))
    }

    /// A segment of at least `bytes`. `None` if memory cannot be shared.
    fn segment(&mut self, connection: &XCBConnection, bytes: usize) -> Option<&mut Segment> {
        if let Some(small) = self.segment.take_if(|segment| segment.memory.len() < bytes) {
            small.detach(connection);
        }
        if self.segment.is_none() && !self.cannot_share {
            // Pages that are never touched cost nothing, and a window that grows by steps then needs few segments.
            match Segment::attach(connection, bytes.next_power_of_two()) {
                Ok(segment) => self.segment = Some(segment),
                Err(error) => {
                    log::info!("pictures travel over the X connection, since no memory can be shared: {error}");
                    self.cannot_share = true;
                }
            }
        }
        self.segment.as_mut()
    }
}

/// The protocol's coordinates are signed, and have 16 bits.
fn protocol_size([width, height]: [u32; 2]) -> Result<[u16; 2], Error> {
    let side = |length| i16::try_from(length).map(i16::cast_unsigned).map_err(|_| Error::TooLarge);
    Ok([side(width)?, side(height)?])
}

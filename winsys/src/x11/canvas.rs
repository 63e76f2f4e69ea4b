//! A window's pictures, handed to the server in shared memory.

use afterglow_renderer as renderer;
use memmap2::MmapMut;
use parking_lot::Mutex;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{CreateGCAux, GcontextWrapper, ImageFormat, ImageOrder};
use x11rb::xcb_ffi::XCBConnection;

use super::{Window, swap_red_and_blue};

type Failure = Box<dyn std::error::Error>;

pub struct Canvas {
    connection: &'static XCBConnection,
    window: Window,
    gc: GcontextWrapper<&'static XCBConnection>,
    depth: u8,
    segment: Mutex<Segment>,
}

/// Memory that the server reads.
struct Segment {
    connection: &'static XCBConnection,
    id: shm::Seg,
    memory: MmapMut,
}

impl Segment {
    fn new(connection: &'static XCBConnection, pixels: usize) -> Result<Self, Failure> {
        let id = connection.generate_id()?;
        let reply = connection.shm_create_segment(id, u32::try_from(4 * pixels)?, true)?.reply()?;
        // SAFETY: only the server has the file too, and it was asked for one that it reads and never changes.
        let memory = unsafe { MmapMut::map_mut(&reply.shm_fd) }?;
        Ok(Self { connection, id, memory })
    }
}

impl Drop for Segment {
    fn drop(&mut self) {
        let _ = self.connection.shm_detach(self.id).map(|cookie| cookie.ignore_error());
    }
}

impl Canvas {
    /// `None` if the server cannot share memory, or has a GPU, with which a swapchain keeps time with the display.
    pub fn new(window: &Window) -> Option<Self> {
        let connection = window.server.connection()?;
        let setup = connection.setup();
        let depths = setup.roots.iter().flat_map(|screen| &screen.allowed_depths);
        let mut visuals = depths.flat_map(|depth| depth.visuals.iter().map(|visual| (depth.depth, visual)));
        let (depth, visual) = visuals.find(|(_, visual)| visual.visual_id == window.visual())?;
        let is_bgr = visual.red_mask == 0xff_0000 && setup.image_byte_order == ImageOrder::LSB_FIRST;
        let lacks = |extension| matches!(connection.extension_information(extension), Ok(None));
        if !(is_bgr && lacks("DRI3") && lacks("NV-GLX")) {
            return None;
        }
        let segment = Segment::new(connection, 1).ok()?.into();
        let gc = GcontextWrapper::create_gc(connection, window.id(), &CreateGCAux::new().graphics_exposures(0)).ok()?;
        Some(Self { connection, window: window.clone(), gc, depth, segment })
    }

    fn put(&self, size: [u32; 2], rows: &mut dyn Iterator<Item = &[[u8; 4]]>) -> Result<(), Failure> {
        let (width, height, mut segment) = (u16::try_from(size[0])?, u16::try_from(size[1])?, self.segment.lock());
        let pixels = usize::from(width) * usize::from(height);
        if segment.memory.len() != 4 * pixels {
            *segment = Segment::new(self.connection, pixels)?;
        }
        for (to, from) in segment.memory.as_chunks_mut().0.chunks_mut(width.into()).zip(rows) {
            to.iter_mut().zip(from).for_each(|(to, &from)| *to = swap_red_and_blue(from, true));
        }
        let window = self.window.id();
        let gc = self.gc.gcontext();
        let format = ImageFormat::Z_PIXMAP.into();
        let request = self.connection.shm_put_image(
            window, gc, width, height, 0, 0, width, height, 0, 0, self.depth, format, false, segment.id, 0,
        );
        // Checking waits for the server, after which the segment is free again.
        Ok(request?.check()?)
    }
}

impl renderer::Canvas for Canvas {
    fn show(&self, size: [u32; 2], rows: &mut dyn Iterator<Item = &[[u8; 4]]>) {
        if let Err(error) = self.put(size, rows) {
            log::debug!("a frame is not shown: {error}");
        }
    }
}

//! The program's memory as a front buffer. The picture is copied to it at each flush, and from it at the first draw after
//! one, so the program may write there in between.

use std::ffi::c_void;
use std::sync::Arc;
use std::{ptr, slice};

use afterglow_renderer::{Aspect, Image, Recorder};
use afterglow_state_tracker::objects::framebuffer::{Update, Window};
use parking_lot::{Mutex, MutexGuard};

use super::pixel::Encoding;

/// What `OSMesaMakeCurrent` was given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Buffer {
    address: usize,
    pub size: [u32; 2],
    pub encoding: Encoding,
}

impl Buffer {
    /// # Safety
    /// Whenever GL draws or flushes while this is attached, the memory must have room for the picture, with rows as far
    /// apart as the layout says. Nothing else may use it during those calls.
    pub unsafe fn new(memory: *mut c_void, size: [u32; 2], encoding: Encoding) -> Self {
        Self { address: memory.expose_provenance(), size, encoding }
    }

    pub fn pointer(&self) -> *mut c_void {
        ptr::with_exposed_provenance_mut(self.address)
    }

    fn row_size(&self) -> usize {
        self.size[0] as usize * self.encoding.pixel_size()
    }

    /// Where each row starts, from the bottom one up.
    fn rows(&self, layout: Layout) -> impl Iterator<Item = *mut u8> {
        let [width, height] = self.size.map(|side| side as usize);
        let row_length = if layout.row_length == 0 { width } else { layout.row_length as usize };
        let stride = row_length * self.encoding.pixel_size();
        let places = (0..height).map(move |y| if layout.is_top_first { height - 1 - y } else { y });
        places.map(move |place| self.pointer().cast::<u8>().wrapping_add(place * stride))
    }
}

/// What `OSMesaPixelStore` sets.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// The pixels from the start of one row to that of the next, or 0 for the picture's width.
    pub row_length: u32,
    pub is_top_first: bool,
}

#[derive(Default)]
pub struct State {
    pub buffer: Option<Buffer>,
    pub layout: Layout,
    /// Whether the buffer is not to be touched for now.
    is_detached: bool,
}

/// One context's buffer, which its entry points and its drawable share.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<State>>);

impl Memory {
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }

    /// Runs `action` without reading or writing the buffer, which the program may have freed or not yet described.
    pub fn while_detached<T>(&self, action: impl FnOnce() -> T) -> T {
        self.lock().is_detached = true;
        scopeguard::defer!(self.lock().is_detached = false);
        action()
    }
}

impl Window for Memory {
    fn size(&mut self) -> [u32; 2] {
        self.lock().buffer.map_or([1, 1], |buffer| buffer.size)
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image, _: Update) {
        let State { buffer: Some(buffer), layout, is_detached: false } = *self.lock() else { return };
        // A context that has been given another buffer may still owe a picture to the last one.
        if image.size() != buffer.size {
            return;
        }
        let rgba = match recorder.read_texture(image, Aspect::Color, image.rect()) {
            Ok(rgba) => rgba,
            Err(error) => return log::error!("cannot read OSMesa's picture: {error}"),
        };
        for (pixels, row) in rgba.as_chunks().0.chunks_exact(buffer.size[0] as usize).zip(buffer.rows(layout)) {
            // SAFETY: the row is writable during a flush, by the contract of `Buffer::new`.
            buffer.encoding.encode(pixels, unsafe { slice::from_raw_parts_mut(row, buffer.row_size()) });
        }
    }

    fn load(&mut self) -> Option<Vec<u8>> {
        let State { buffer: Some(buffer), layout, is_detached: false } = *self.lock() else { return None };
        let [width, height] = buffer.size.map(|side| side as usize);
        let mut rgba = Vec::new();
        rgba.try_reserve_exact(width * height).ok()?;
        rgba.resize(width * height, [u8::MAX; 4]);
        for (pixels, row) in rgba.chunks_exact_mut(width).zip(buffer.rows(layout)) {
            // SAFETY: the row is readable during a draw, by the contract of `Buffer::new`.
            buffer.encoding.decode(unsafe { slice::from_raw_parts(row, buffer.row_size()) }, pixels);
        }
        Some(rgba.into_flattened())
    }

    fn is_drawn_to_between_flushes(&self) -> bool {
        true
    }
}

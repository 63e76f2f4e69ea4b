//! Drawing to the bitmap of a memory device context, as programs do to print or to save a picture.
//!
//! The picture is copied to the bitmap at each flush, and from it at the first draw after one. So GDI may draw in between.

use std::sync::Arc;
use std::{mem, ptr};

use afterglow_renderer::{Aspect, Image, Recorder};
use afterglow_state_tracker::objects::framebuffer::{DrawableConfig, Update, Window};
use parking_lot::Mutex;
use windows_sys::Win32::Graphics::Gdi::*;

use crate::common::config::Config;
use crate::common::surface::Surface;

/// The device contexts that have a pixel format. GDI has no way to say that one is deleted.
static FORMATTED: Mutex<Vec<(MemoryDc, Arc<Surface>)>> = Mutex::new(Vec::new());

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MemoryDc(usize);

impl MemoryDc {
    pub fn new(dc: HDC) -> Option<Self> {
        Some(Self(dc as usize)).filter(|dc| dc.exists())
    }

    fn handle(self) -> HDC {
        self.0 as HDC
    }

    fn exists(self) -> bool {
        // SAFETY: GDI checks its handles.
        unsafe { GetObjectType(self.handle()) == OBJ_MEMDC.cast_unsigned() }
    }

    pub fn surface(self) -> Option<Arc<Surface>> {
        FORMATTED.lock().iter().find(|(dc, _)| *dc == self).map(|(_, surface)| surface.clone())
    }

    /// A later format takes the place of an earlier one, since the handle may be that of a new device context by now.
    pub fn set_format(self, config: Config) {
        // A bitmap is its own front buffer. Programs that print use their window's format, and never swap.
        let config = Config { buffers: DrawableConfig { double_buffered: false, ..config.buffers }, ..config };
        let surface = Surface::pixmap(config, self.0, self);
        let mut formatted = FORMATTED.lock();
        formatted.retain(|(dc, _)| *dc != self && dc.exists());
        formatted.push((self, surface));
    }

    /// Runs `action` on a device context whose bitmap has four bytes of BGRA for each pixel of `size`, the bottom row first.
    fn with_staging<T>(self, [width, height]: [u32; 2], action: impl FnOnce(HDC, *mut [u8; 4]) -> T) -> Option<T> {
        let header = BITMAPINFOHEADER {
            biSize: size_of::<BITMAPINFOHEADER>() as u32,
            biWidth: width.cast_signed(),
            biHeight: height.cast_signed(),
            biPlanes: 1,
            biBitCount: 32,
            ..Default::default()
        };
        let info = BITMAPINFO { bmiHeader: header, ..Default::default() };
        let mut pixels = ptr::null_mut();
        // SAFETY: GDI checks its handles. The program's coordinates are put back as they were.
        unsafe {
            let bitmap = CreateDIBSection(self.handle(), &info, DIB_RGB_COLORS, &mut pixels, ptr::null_mut(), 0);
            let staging = CreateCompatibleDC(self.handle());
            SelectObject(staging, bitmap);
            let saved = SaveDC(self.handle());
            SetMapMode(self.handle(), MM_TEXT);
            SetWindowOrgEx(self.handle(), 0, 0, ptr::null_mut());
            SetViewportOrgEx(self.handle(), 0, 0, ptr::null_mut());
            let result = (!pixels.is_null()).then(|| action(staging, pixels.cast()));
            RestoreDC(self.handle(), saved);
            DeleteDC(staging);
            DeleteObject(bitmap);
            result
        }
    }
}

/// Copies all of a bitmap of `size`, and waits until GDI has done so.
fn copy(from: HDC, to: HDC, [width, height]: [u32; 2]) {
    // SAFETY: GDI checks its handles.
    unsafe {
        BitBlt(to, 0, 0, width.cast_signed(), height.cast_signed(), from, 0, 0, SRCCOPY);
        GdiFlush();
    }
}

impl Window for MemoryDc {
    /// That of the bitmap which is selected now.
    fn size(&mut self) -> [u32; 2] {
        // SAFETY: zeros are a valid `BITMAP`, GDI checks its handles, and the size is the structure's.
        let bitmap = unsafe {
            let mut bitmap: BITMAP = mem::zeroed();
            let selected = GetCurrentObject(self.handle(), OBJ_BITMAP.cast_unsigned());
            GetObjectW(selected, size_of::<BITMAP>() as i32, ptr::from_mut(&mut bitmap).cast());
            bitmap
        };
        [bitmap.bmWidth, bitmap.bmHeight].map(i32::unsigned_abs)
    }

    fn present(&mut self, recorder: &mut Recorder, image: &Image, _: Update) {
        let rgba = match recorder.read_texture(image, Aspect::Color, image.rect()) {
            Ok(rgba) => rgba,
            Err(error) => return log::error!("cannot read a bitmap's picture: {error}"),
        };
        self.with_staging(image.size(), |staging, pixels| {
            for (index, &[red, green, blue, alpha]) in rgba.as_chunks().0.iter().enumerate() {
                // SAFETY: the staging bitmap has as many pixels as the image.
                unsafe { pixels.add(index).write([blue, green, red, alpha]) };
            }
            copy(staging, self.handle(), image.size());
        });
    }

    fn load(&mut self) -> Option<Vec<u8>> {
        let size = self.size();
        self.with_staging(size, |staging, pixels| {
            copy(self.handle(), staging, size);
            // SAFETY: the staging bitmap has that many pixels, and GDI has finished with them.
            let bgra = unsafe { std::slice::from_raw_parts(pixels, size[0] as usize * size[1] as usize) };
            bgra.iter().flat_map(|&[blue, green, red, alpha]| [red, green, blue, alpha]).collect()
        })
    }

    fn is_drawn_to_between_flushes(&self) -> bool {
        true
    }
}

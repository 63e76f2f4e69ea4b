//! Rectangles of pixels, to and from the framebuffer.

use afterglow_state_tracker::consts::*;
use glam::Vec4;

use super::Gl;
use crate::expected::Area;

/// A number that OpenGL has a type for.
pub(crate) trait Component: Copy + Default {
    const TYPE: u32;
}

macro_rules! components {
    ($($rust:ty = $gl:ident),*) => {
        $(impl Component for $rust { const TYPE: u32 = $gl; })*
    };
}

components!(u8 = UNSIGNED_BYTE, i16 = SHORT, u16 = UNSIGNED_SHORT, u32 = UNSIGNED_INT, f32 = FLOAT, f64 = DOUBLE);

/// How many numbers each pixel of a format has.
pub(super) fn components_of(format: u32) -> usize {
    match format {
        RGBA => 4,
        DEPTH_COMPONENT | STENCIL_INDEX => 1,
        _ => panic!("the checks do not use the format {format:#x}"),
    }
}

impl Gl {
    /// Rows of any length then have no padding, which the other methods rely on.
    pub(crate) fn pack_rows_tightly(&self) {
        self.PixelStorei(PACK_ALIGNMENT, 1);
        self.PixelStorei(UNPACK_ALIGNMENT, 1);
    }

    /// The components of the pixels in `area`, which is measured from the viewport's corner.
    pub(crate) fn read<T: Component>(&self, area: Area, format: u32) -> Vec<T> {
        let [left, bottom] = self.tile_origin();
        let mut pixels = vec![T::default(); area.pixels().count() * components_of(format)];
        let room = pixels.as_mut_ptr().cast();
        // SAFETY: there is room for each component of each pixel, and rows have no padding.
        unsafe {
            self.ReadPixels(left + area.left, bottom + area.bottom, area.width(), area.height(), format, T::TYPE, room);
        }
        pixels
    }

    pub(crate) fn depth_at(&self, x: i32, y: i32) -> f32 {
        self.read(Area::pixel(x, y), DEPTH_COMPONENT)[0]
    }

    pub(crate) fn stencil_at(&self, x: i32, y: i32) -> u8 {
        self.read(Area::pixel(x, y), STENCIL_INDEX)[0]
    }

    pub(crate) fn color_at(&self, x: i32, y: i32) -> Vec4 {
        Vec4::from_slice(&self.read(Area::pixel(x, y), RGBA))
    }

    /// `glDrawPixels` over `area`, with the components that `pixel` gives for each x and y of the tile.
    pub(crate) fn write<T: Component, const N: usize>(
        &self,
        area: Area,
        format: u32,
        pixel: impl Fn(i32, i32) -> [T; N],
    ) {
        assert_eq!(N, components_of(format));
        let pixels: Vec<_> = area.pixels().map(|[x, y]| pixel(x, y)).collect();
        self.raster_at(area.left, area.bottom);
        // SAFETY: each pixel has all of its components, and rows have no padding.
        unsafe { self.DrawPixels(area.width(), area.height(), format, T::TYPE, pixels.as_ptr().cast()) };
    }

    /// `glCopyPixels` from `area` to the same size at `x` and `y`.
    pub(crate) fn copy(&self, area: Area, [x, y]: [i32; 2], kind: u32) {
        let [left, bottom] = self.tile_origin();
        self.raster_at(x, y);
        self.CopyPixels(left + area.left, bottom + area.bottom, area.width(), area.height(), kind);
    }

    /// A bitmap that is eight pixels wide, with its bottom row first.
    pub(crate) fn bitmap(&self, rows: &[u8]) {
        // SAFETY: each row is one byte, with no padding.
        unsafe { self.Bitmap(8, rows.len() as i32, 0.0, 0.0, 0.0, 0.0, rows.as_ptr()) };
    }
}

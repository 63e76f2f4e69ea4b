//! Images on their way in and out, and rectangles of pixels.

use afterglow_state_tracker::{Context as Gl, Result};
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::pixel::{PixelTransferParameter, PixelStoreParameter, Encoding, Extent, Pixels, PixelsMut};

use super::{Pack, Unpack};
use super::table::sized;
pub use afterglow_state_tracker::commands::CopyType;
pub use afterglow_state_tracker::pixel::PixelMap;
pub use afterglow_state_tracker::pixel::{PixelFormat, PixelType};


enums! {
    /// The type of a pixel map's entries in memory.
    pub enum PixelMapType { Float = FLOAT, UnsignedInt = UNSIGNED_INT, UnsignedShort = UNSIGNED_SHORT }
}

parameters! {
    /// A parameter of the layout of images in memory. Rows start at multiples of 4 bytes by default.
    pub enum PixelStore for PixelStoreParameter {
        PackAlignment(u32) = PACK_ALIGNMENT, PackRowLength(u32) = PACK_ROW_LENGTH,
        UnpackAlignment(u32) = UNPACK_ALIGNMENT, UnpackRowLength(u32) = UNPACK_ROW_LENGTH,
        PackImageHeight(u32) = PACK_IMAGE_HEIGHT, UnpackImageHeight(u32) = UNPACK_IMAGE_HEIGHT,
        PackSkipPixels(u32) = PACK_SKIP_PIXELS, UnpackSkipPixels(u32) = UNPACK_SKIP_PIXELS,
        PackSkipRows(u32) = PACK_SKIP_ROWS, UnpackSkipRows(u32) = UNPACK_SKIP_ROWS,
        PackSkipImages(u32) = PACK_SKIP_IMAGES, UnpackSkipImages(u32) = UNPACK_SKIP_IMAGES,
        PackSwapBytes(bool) = PACK_SWAP_BYTES, UnpackSwapBytes(bool) = UNPACK_SWAP_BYTES,
        PackLsbFirst(bool) = PACK_LSB_FIRST, UnpackLsbFirst(bool) = UNPACK_LSB_FIRST,
    }

    /// A parameter of the arithmetic that pixels pass through.
    pub enum PixelTransfer for PixelTransferParameter {
        MapColor(bool) = MAP_COLOR, MapStencil(bool) = MAP_STENCIL,
        IndexShift(i32) = INDEX_SHIFT, IndexOffset(i32) = INDEX_OFFSET,
        RedScale(f32) = RED_SCALE, GreenScale(f32) = GREEN_SCALE, BlueScale(f32) = BLUE_SCALE,
        AlphaScale(f32) = ALPHA_SCALE, DepthScale(f32) = DEPTH_SCALE,
        RedBias(f32) = RED_BIAS, GreenBias(f32) = GREEN_BIAS, BlueBias(f32) = BLUE_BIAS, AlphaBias(f32) = ALPHA_BIAS,
        DepthBias(f32) = DEPTH_BIAS,
    }
}

pub(super) fn extent<const N: usize>(size: [u32; N]) -> Result<Extent> {
    const { assert!(N >= 1 && N <= 3, "an image has one to three dimensions") };
    size.iter().try_for_each(|&side| sized(side).map(drop))?;
    Extent::from_signed(size.map(u32::cast_signed))
}

pub(super) fn pixels<const N: usize>(
    size: [u32; N],
    format: PixelFormat,
    ty: PixelType,
    data: Source,
) -> Result<Pixels> {
    Ok(Pixels::new(Encoding::new(format, ty)?, extent(size)?, data).with_dimensions(N))
}

fn read(gl: &mut Gl, [x, y]: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType, data: impl Pack) -> Result {
gl.read_pixels(x, y, PixelsMut::new(Encoding::new(format, ty)?, extent(size)?, data.sink()))
}

commands! {
    "glPixelStore" fn pixel_store(parameter: PixelStore) = |gl| gl.pixel_store(parameter.name()?, parameter.value());
    "glPixelTransfer" fn pixel_transfer(parameter: PixelTransfer)
        = |gl| gl.pixel_transfer(parameter.name()?, parameter.value());
    /// `entries` holds `size` numbers of type `ty`.
    "glPixelMap" fn pixel_map(map: PixelMap, size: usize, ty: PixelMapType, entries: impl Unpack)
        = |gl| match ty {
            PixelMapType::Float => gl.pixel_map::<f32>(map, size, entries.source()),
            PixelMapType::UnsignedInt => gl.pixel_map::<u32>(map, size, entries.source()),
            PixelMapType::UnsignedShort => gl.pixel_map::<u16>(map, size, entries.source()),
        };
    "glGetPixelMap" fn get_pixel_map(map: PixelMap, ty: PixelMapType, entries: impl Pack)
        = |gl| match ty {
            PixelMapType::Float => gl.get_pixel_map::<f32>(map, entries.sink()),
            PixelMapType::UnsignedInt => gl.get_pixel_map::<u32>(map, entries.sink()),
            PixelMapType::UnsignedShort => gl.get_pixel_map::<u16>(map, entries.sink()),
        };
    "glPixelZoom" fn pixel_zoom(x: f32, y: f32);

    /// The bottom row comes first.
    "glDrawPixels" fn draw_pixels(size: [u32; 2], format: PixelFormat, ty: PixelType, data: impl Unpack)
        = |gl| gl.draw_pixels(&pixels(size, format, ty, data.source())?);
    /// The bottom row comes first.
    "glBitmap" fn bitmap(size: [u32; 2], origin: [f32; 2], advance: [f32; 2], bits: impl Unpack)
        = |gl| gl.bitmap(&Pixels::new(Encoding::BITMAP, extent(size)?, bits.source()), origin, advance);
    "glCopyPixels" fn copy_pixels(corner: [i32; 2], size: [u32; 2], ty: CopyType)
        = |gl| gl.copy_pixels(corner[0], corner[1], sized(size[0])?, sized(size[1])?, ty);
    /// The bottom row comes first. Too little room in `data` is `GL_INVALID_OPERATION`.
    "glReadPixels" fn read_pixels(corner: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType, data: &mut [u8])
        = |gl| read(gl, corner, size, format, ty, data);
    /// It is [`read_pixels`](Self::read_pixels) for numbers other than bytes, or for a pixel buffer.
    "glReadPixels"
    fn read_pixels_into(corner: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType, data: impl Pack)
        = |gl| read(gl, corner, size, format, ty, data);

    /// The pattern is a bitmap of 32 rows of 32.
    "glPolygonStipple" fn polygon_stipple(pattern: impl Unpack) = |gl| gl.polygon_stipple(pattern.source());
    "glGetPolygonStipple" fn get_polygon_stipple(pattern: impl Pack) = |gl| gl.get_polygon_stipple(pattern.sink());
}

//! Images on their way in and out, and rectangles of pixels.

pub use afterglow_state_tracker::commands::CopyType;
pub use afterglow_state_tracker::pixel::PixelMap;
use afterglow_state_tracker::pixel::{Encoding, Extent, PixelStoreParameter, PixelTransferParameter, Pixels, PixelsMut};
use afterglow_state_tracker::{Context as Gl, Enumerant, Result};

use super::table::{Argument, sized};
use super::{Pack, Unpack};

enums! {
    /// What the numbers of a pixel in memory mean, and in which order they come.
    pub enum PixelFormat {
        ColorIndex = COLOR_INDEX, StencilIndex = STENCIL_INDEX, DepthComponent = DEPTH_COMPONENT,
        DepthStencil = DEPTH_STENCIL, Red = RED, Green = GREEN, Blue = BLUE, Alpha = ALPHA, Rg = RG, Rgb = RGB,
        Rgba = RGBA, Bgr = BGR, Bgra = BGRA, Abgr = ABGR_EXT, Luminance = LUMINANCE, LuminanceAlpha = LUMINANCE_ALPHA,
        Dudv = DUDV_ATI, Du8dv8 = DU8DV8_ATI, Hilo = HILO_NV, Dsdt = DSDT_NV, DsdtMag = DSDT_MAG_NV,
        DsdtMagVib = DSDT_MAG_VIB_NV,
    }

    /// How a pixel's numbers are stored: each in a datum of its own, or all packed into one.
    pub enum PixelType {
        Bitmap = BITMAP, UnsignedByte = UNSIGNED_BYTE, Byte = BYTE, UnsignedShort = UNSIGNED_SHORT, Short = SHORT,
        UnsignedInt = UNSIGNED_INT, Int = INT, HalfFloat = HALF_FLOAT, Float = FLOAT,
        UnsignedByte332 = UNSIGNED_BYTE_3_3_2, UnsignedByte233Rev = UNSIGNED_BYTE_2_3_3_REV,
        UnsignedShort565 = UNSIGNED_SHORT_5_6_5, UnsignedShort565Rev = UNSIGNED_SHORT_5_6_5_REV,
        UnsignedShort4444 = UNSIGNED_SHORT_4_4_4_4, UnsignedShort4444Rev = UNSIGNED_SHORT_4_4_4_4_REV,
        UnsignedShort5551 = UNSIGNED_SHORT_5_5_5_1, UnsignedShort1555Rev = UNSIGNED_SHORT_1_5_5_5_REV,
        UnsignedInt8888 = UNSIGNED_INT_8_8_8_8, UnsignedInt8888Rev = UNSIGNED_INT_8_8_8_8_REV,
        UnsignedInt1010102 = UNSIGNED_INT_10_10_10_2, UnsignedInt2101010Rev = UNSIGNED_INT_2_10_10_10_REV,
        UnsignedInt248 = UNSIGNED_INT_24_8, Float32UnsignedInt248Rev = FLOAT_32_UNSIGNED_INT_24_8_REV,
        UnsignedIntS8S888 = UNSIGNED_INT_S8_S8_8_8_NV, UnsignedInt88S8S8Rev = UNSIGNED_INT_8_8_S8_S8_REV_NV,
    }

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
        PackInvert(bool) = PACK_INVERT_MESA,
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
        HiScale(f32) = HI_SCALE_NV, LoScale(f32) = LO_SCALE_NV, HiBias(f32) = HI_BIAS_NV, LoBias(f32) = LO_BIAS_NV,
        DsScale(f32) = DS_SCALE_NV, DtScale(f32) = DT_SCALE_NV, DsBias(f32) = DS_BIAS_NV, DtBias(f32) = DT_BIAS_NV,
        MagnitudeScale(f32) = MAGNITUDE_SCALE_NV, MagnitudeBias(f32) = MAGNITUDE_BIAS_NV,
        VibranceScale(f32) = VIBRANCE_SCALE_NV, VibranceBias(f32) = VIBRANCE_BIAS_NV,
    }
}

pub(super) fn extent<const N: usize>(size: [u32; N]) -> Result<Extent> {
    const { assert!(N >= 1 && N <= 3, "an image has one to three dimensions") };
    size.iter().try_for_each(|&side| sized(side).map(drop))?;
    Extent::from_signed(size.map(u32::cast_signed))
}

pub(super) fn encoding(format: PixelFormat, ty: PixelType) -> Result<Encoding> {
    Encoding::new(format.convert()?, ty.convert()?)
}

pub(super) fn pixels<const N: usize>(
    size: [u32; N],
    format: PixelFormat,
    ty: PixelType,
    data: &impl Unpack,
) -> Result<Pixels<'_>> {
    let encoding = encoding(format, ty)?;
    Ok(Pixels::new(encoding, extent(size)?, data.source(encoding)?).with_dimensions(N))
}

fn read(gl: &mut Gl, [x, y]: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType, data: impl Pack) -> Result {
    let encoding = encoding(format, ty)?;
    gl.read_pixels(x, y, PixelsMut::new(encoding, extent(size)?, data.sink(encoding)?))
}

impl PixelMapType {
    /// The encoding of a pixel that is one entry.
    fn encoding(self) -> Result<Encoding> {
        Encoding::new(PixelFormat::Red.convert()?, Enumerant::parse(self.to_gl())?)
    }
}

commands! {
    /// Sets how images lie in the program's memory. At first each row starts at a multiple of 4 bytes, so tightly
    /// packed RGB needs `PixelStore::UnpackAlignment(1)`.
    "glPixelStore" fn pixel_store(parameter: PixelStore) = |gl| gl.pixel_store(parameter.name()?, parameter.value());
    /// Sets a scale, a bias or a lookup that applies to pixels as they are drawn, read, copied or made into textures.
    "glPixelTransfer" fn pixel_transfer(parameter: PixelTransfer)
        = |gl| gl.pixel_transfer(parameter.name()?, parameter.value());
    /// Fills one of the lookup tables that [`PixelTransfer::MapColor`] turns on. `entries` holds `size` numbers of type
    /// `ty`.
    "glPixelMap" fn pixel_map(map: PixelMap, size: usize, ty: PixelMapType, entries: impl Unpack)
        = |gl| match ty {
            PixelMapType::Float => gl.pixel_map::<f32>(map, size, entries.source(ty.encoding()?)?),
            PixelMapType::UnsignedInt => gl.pixel_map::<u32>(map, size, entries.source(ty.encoding()?)?),
            PixelMapType::UnsignedShort => gl.pixel_map::<u16>(map, size, entries.source(ty.encoding()?)?),
        };
    /// Reads a lookup table into `entries`, as numbers of type `ty`.
    "glGetPixelMap" fn get_pixel_map(map: PixelMap, ty: PixelMapType, entries: impl Pack)
        = |gl| match ty {
            PixelMapType::Float => gl.get_pixel_map::<f32>(map, entries.sink(ty.encoding()?)?),
            PixelMapType::UnsignedInt => gl.get_pixel_map::<u32>(map, entries.sink(ty.encoding()?)?),
            PixelMapType::UnsignedShort => gl.get_pixel_map::<u16>(map, entries.sink(ty.encoding()?)?),
        };
    /// Magnifies what [`draw_pixels`](Self::draw_pixels) and [`copy_pixels`](Self::copy_pixels) draw. A negative factor
    /// mirrors it.
    "glPixelZoom" fn pixel_zoom(x: f32, y: f32);

    /// Draws an image with its lower left corner at the [raster position](Self::window_pos). The bottom row comes
    /// first.
    "glDrawPixels" fn draw_pixels(size: [u32; 2], format: PixelFormat, ty: PixelType, data: impl Unpack)
        = |gl| gl.draw_pixels(&pixels(size, format, ty, &data)?);
    /// Draws the set bits of an image in the raster colour, with its `origin` at the raster position, and then moves
    /// that by `advance`. The bottom row comes first.
    "glBitmap" fn bitmap(size: [u32; 2], origin: [f32; 2], advance: [f32; 2], bits: impl Unpack) = |gl| {
        let bits = bits.source(Encoding::BITMAP)?;
        gl.bitmap(&Pixels::new(Encoding::BITMAP, extent(size)?, bits), origin, advance)
    };
    /// Draws a rectangle of the framebuffer again, at the raster position.
    "glCopyPixels" fn copy_pixels(corner: [i32; 2], size: [u32; 2], ty: CopyType)
        = |gl| gl.copy_pixels(corner[0], corner[1], sized(size[0])?, sized(size[1])?, ty);
    /// Reads a rectangle of the framebuffer, which waits for the GPU. `corner` is its lower left one, and the bottom
    /// row comes first. Too little room in `data` is an error.
    "glReadPixels" fn read_pixels(corner: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType, data: &mut [u8])
        = |gl| read(gl, corner, size, format, ty, data);
    /// [`read_pixels`](Self::read_pixels), for numbers other than bytes, or into a pixel buffer, which does not wait.
    "glReadPixels"
    fn read_pixels_into(corner: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType, data: impl Pack)
        = |gl| read(gl, corner, size, format, ty, data);

    /// Sets the pattern that masks filled polygons while [`PolygonStipple`](crate::Capability::PolygonStipple) is
    /// enabled: 32 rows of 32 bits, repeated across the window.
    "glPolygonStipple" fn polygon_stipple(pattern: impl Unpack)
        = |gl| gl.polygon_stipple(pattern.source(Encoding::BITMAP)?);
    /// Reads the polygon stipple's 32 rows of 32 bits.
    "glGetPolygonStipple" fn get_polygon_stipple(pattern: impl Pack)
        = |gl| gl.get_polygon_stipple(pattern.sink(Encoding::BITMAP)?);
}

//! Texture images and pixel maps.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::commands::CompressedPixels;
use afterglow_state_tracker::objects::texture::ImageTarget;
use afterglow_state_tracker::pixel::{Extent, InternalFormat, PixelMap, Pixels};
use afterglow_state_tracker::{AnyEnum, Listed, Number, Result};
use bytemuck::Pod;

use crate::convert::{FromC, room, slice};
use crate::current::CContext;

impl FromC<i32> for InternalFormat {
    unsafe fn from_c(_: &'static str, value: i32) -> Result<Self> {
        Self::parse_integer(value)
    }
}

impl CContext {
    pub(crate) fn color_table(
        &mut self,
        target: AnyEnum,
        internal_format: InternalFormat,
        width: i32,
        format: AnyEnum,
        ty: AnyEnum,
        source: Source,
    ) -> Result<Listed> {
        self.0.color_table(target, internal_format, &Pixels::from_gl(format.0, ty.0, [width], source)?)
    }

    pub(crate) fn color_sub_table(
        &mut self,
        target: AnyEnum,
        first: usize,
        count: i32,
        format: AnyEnum,
        ty: AnyEnum,
        source: Source,
    ) -> Result<Listed> {
        self.0.color_sub_table(target, first, &Pixels::from_gl(format.0, ty.0, [count], source)?)
    }
}

/// The four image commands for each number of dimensions, whose sizes and offsets become arrays.
macro_rules! image_commands {
    ($($image:ident, $sub:ident, $compressed:ident, $compressed_sub:ident: [$($size:ident),+] at [$($at:ident),+];)*) => {$(
        pub(crate) fn $image(
            &mut self,
            target: ImageTarget,
            level: i32,
            internal_format: InternalFormat,
            $($size: i32,)+
            border: i32,
            format: AnyEnum,
            ty: AnyEnum,
            source: Source,
        ) -> Result<Listed> {
            let pixels = Pixels::from_gl(format.0, ty.0, [$($size),+], source)?;
            self.tex_image(target, level, internal_format, border, &pixels)
        }

        pub(crate) fn $sub(
            &mut self,
            target: ImageTarget,
            level: i32,
            $($at: i32,)+
            $($size: i32,)+
            format: AnyEnum,
            ty: AnyEnum,
            source: Source,
        ) -> Result<Listed> {
            let pixels = Pixels::from_gl(format.0, ty.0, [$($size),+], source)?;
            self.tex_sub_image(target, level, offset(&[$($at),+]), &pixels)
        }

        pub(crate) fn $compressed(
            &mut self,
            target: ImageTarget,
            level: i32,
            format: InternalFormat,
            $($size: i32,)+
            border: i32,
            len: usize,
            source: Source,
        ) -> Result<Listed> {
            self.compressed_tex_image(target, level, border, blocks(format, [$($size),+], len, source)?)
        }

        pub(crate) fn $compressed_sub(
            &mut self,
            target: ImageTarget,
            level: i32,
            $($at: i32,)+
            $($size: i32,)+
            format: InternalFormat,
            len: usize,
            source: Source,
        ) -> Result<Listed> {
            let pixels = blocks(format, [$($size),+], len, source)?;
            self.compressed_tex_sub_image(target, level, offset(&[$($at),+]), pixels)
        }
    )*};
}

fn offset(given: &[i32]) -> [i32; 3] {
    std::array::from_fn(|axis| given.get(axis).copied().unwrap_or(0))
}

fn blocks<const N: usize>(
    format: InternalFormat,
    size: [i32; N],
    len: usize,
    source: Source,
) -> Result<CompressedPixels> {
    Ok(CompressedPixels { format, dimensions: N, extent: Extent::from_signed(size)?, len, source })
}

impl CContext {
    image_commands! {
        tex_image_1d, tex_sub_image_1d, compressed_tex_image_1d, compressed_tex_sub_image_1d: [width] at [x];
        tex_image_2d, tex_sub_image_2d, compressed_tex_image_2d, compressed_tex_sub_image_2d: [width, height] at [x, y];
        tex_image_3d, tex_sub_image_3d, compressed_tex_image_3d, compressed_tex_sub_image_3d:
            [width, height, depth] at [x, y, z];
    }

    pub(crate) fn tex_storage_1d(
        &mut self,
        target: AnyEnum,
        levels: u32,
        format: InternalFormat,
        width: i32,
    ) -> Result {
        self.tex_storage(target, levels, format, [width])
    }

    pub(crate) fn tex_storage_2d(
        &mut self,
        target: AnyEnum,
        levels: u32,
        format: InternalFormat,
        width: i32,
        height: i32,
    ) -> Result {
        self.tex_storage(target, levels, format, [width, height])
    }

    pub(crate) fn tex_storage_3d(
        &mut self,
        target: AnyEnum,
        levels: u32,
        format: InternalFormat,
        width: i32,
        height: i32,
        depth: i32,
    ) -> Result {
        self.tex_storage(target, levels, format, [width, height, depth])
    }

    pub(crate) unsafe fn gen_samplers(&mut self, count: i32, names: *mut u32) -> Result {
        // SAFETY: the module's condition.
        self.0.gen_samplers(&mut unsafe { room(names, count) }?.elements)
    }

    pub(crate) unsafe fn delete_samplers(&mut self, count: i32, names: *const u32) -> Result {
        // SAFETY: the module's condition.
        self.0.delete_samplers(&unsafe { slice(names, count) }?)
    }

    pub(crate) unsafe fn pixel_map<T: Number + Pod>(
        &mut self,
        map: PixelMap,
        size: usize,
        values: *const T,
    ) -> Result<Listed> {
        // SAFETY: the module's condition.
        self.0.pixel_map::<T>(map, size, unsafe { Source::from_raw(values) })
    }

    pub(crate) unsafe fn get_pixel_map<T: Number + Pod>(&mut self, map: PixelMap, values: *mut T) -> Result {
        // SAFETY: the module's condition.
        self.0.get_pixel_map::<T>(map, unsafe { Sink::from_raw(values) })
    }
}

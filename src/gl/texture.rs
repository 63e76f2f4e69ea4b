//! Texture objects and their images.

use afterglow_state_tracker::objects::texture::TexParam;
pub use afterglow_state_tracker::commands::TexLevelParameterName;
pub use afterglow_state_tracker::objects::texture::CompareMode;
pub use afterglow_state_tracker::objects::texture::WrapMode as Wrap;
pub use afterglow_state_tracker::objects::texture::TextureFilter as Filter;
use afterglow_state_tracker::{Context as Gl, Listed, Result};
use afterglow_state_tracker::client::Source;
use afterglow_state_tracker::commands::CompressedPixels;

use super::pixel::{extent, pixels};
use super::table::{Argument, sized};
use super::{Compare, InternalFormat, Pack, PixelFormat, PixelType, Unpack, Value};

enums! {
    /// The kinds of texture.
    pub enum TextureTarget {
        Texture1d = TEXTURE_1D, Texture2d = TEXTURE_2D, Texture3d = TEXTURE_3D, CubeMap = TEXTURE_CUBE_MAP,
        Rectangle = TEXTURE_RECTANGLE, Texture1dArray = TEXTURE_1D_ARRAY, Texture2dArray = TEXTURE_2D_ARRAY,
    }

    /// Where an image goes in the bound textures. A proxy only finds out whether it would fit.
    pub enum ImageTarget {
        Texture2d = TEXTURE_2D, Rectangle = TEXTURE_RECTANGLE,
        CubeMapPositiveX = TEXTURE_CUBE_MAP_POSITIVE_X, CubeMapNegativeX = TEXTURE_CUBE_MAP_NEGATIVE_X,
        CubeMapPositiveY = TEXTURE_CUBE_MAP_POSITIVE_Y, CubeMapNegativeY = TEXTURE_CUBE_MAP_NEGATIVE_Y,
        CubeMapPositiveZ = TEXTURE_CUBE_MAP_POSITIVE_Z, CubeMapNegativeZ = TEXTURE_CUBE_MAP_NEGATIVE_Z,
        Texture1d = TEXTURE_1D, Texture3d = TEXTURE_3D, Texture1dArray = TEXTURE_1D_ARRAY,
        Texture2dArray = TEXTURE_2D_ARRAY,
        Proxy1d = PROXY_TEXTURE_1D, Proxy2d = PROXY_TEXTURE_2D, Proxy3d = PROXY_TEXTURE_3D,
        ProxyCubeMap = PROXY_TEXTURE_CUBE_MAP, ProxyRectangle = PROXY_TEXTURE_RECTANGLE,
        Proxy1dArray = PROXY_TEXTURE_1D_ARRAY, Proxy2dArray = PROXY_TEXTURE_2D_ARRAY,
    }

    /// The channels that a depth texture's value goes to.
    pub enum DepthTextureMode { Luminance = LUMINANCE, Intensity = INTENSITY, Alpha = ALPHA, Red = RED }
}

parameters! {
    /// A parameter of a texture.
    pub enum TexParameter for TexParam queried by TexParameterName [Resident = TEXTURE_RESIDENT] {
        MinFilter(Filter) = TEXTURE_MIN_FILTER, MagFilter(Filter) = TEXTURE_MAG_FILTER,
        WrapS(Wrap) = TEXTURE_WRAP_S, WrapT(Wrap) = TEXTURE_WRAP_T, WrapR(Wrap) = TEXTURE_WRAP_R,
        BorderColor([f32; 4]) = TEXTURE_BORDER_COLOR, BaseLevel(u32) = TEXTURE_BASE_LEVEL,
        MaxLevel(u32) = TEXTURE_MAX_LEVEL, LodBias(f32) = TEXTURE_LOD_BIAS, GenerateMipmap(bool) = GENERATE_MIPMAP,
        MaxAnisotropy(f32) = TEXTURE_MAX_ANISOTROPY_EXT, MinLod(f32) = TEXTURE_MIN_LOD, MaxLod(f32) = TEXTURE_MAX_LOD,
        Priority(f32) = TEXTURE_PRIORITY, DepthTextureMode(DepthTextureMode) = DEPTH_TEXTURE_MODE,
        CompareMode(CompareMode) = TEXTURE_COMPARE_MODE, CompareFunc(Compare) = TEXTURE_COMPARE_FUNC,
    }
}

fn in_three<const N: usize>(offset: [i32; N]) -> [i32; 3] {
    std::array::from_fn(|axis| offset.get(axis).copied().unwrap_or(0))
}

fn blocks<const N: usize>(
    format: InternalFormat,
    size: [u32; N],
    len: usize,
    source: Source,
) -> Result<CompressedPixels> {
    Ok(CompressedPixels { format: format.convert()?, dimensions: N, extent: extent(size)?, len, source })
}

fn image<const N: usize>(
    gl: &mut Gl,
    (target, level): (ImageTarget, u8),
    (internal, size, border): (InternalFormat, [u32; N], u8),
    (format, ty, data): (PixelFormat, PixelType, impl Unpack),
) -> Result<Listed> {
let pixels = pixels(size, format, ty, data.source())?;
gl.tex_image(target.convert()?, level.into(), internal.convert()?, border.into(), &pixels)
}

fn sub_image<const N: usize>(
    gl: &mut Gl,
    (target, level): (ImageTarget, u8),
    (offset, size): ([i32; N], [u32; N]),
    (format, ty, data): (PixelFormat, PixelType, impl Unpack),
) -> Result<Listed> {
gl.tex_sub_image(target.convert()?, level.into(), in_three(offset), &pixels(size, format, ty, data.source())?)
}

commands! {
    /// It fills `names`.
    "glGenTextures" fn gen_textures(names: &mut [u32]);
    "glDeleteTextures" fn delete_textures(names: &[u32]);
    "glIsTexture" fn is_texture(name: u32) -> bool;
    "glBindTexture" fn bind_texture(target: TextureTarget, name: u32);
    /// Each is a texture's name and its priority.
    "glPrioritizeTextures" fn prioritize_textures(textures: &[(u32, f32)]) = |gl| {
        let (names, priorities): (Vec<_>, Vec<_>) = textures.iter().copied().unzip();
        gl.prioritize_textures(&names, &priorities)
    };
    /// Every texture is.
    "glAreTexturesResident" fn are_textures_resident(names: &[u32]) -> bool
        = |gl| gl.are_textures_resident(names, &mut vec![0; names.len()]);
    "glTexParameter" fn tex_parameter(target: TextureTarget, parameter: TexParameter)
        = |gl| gl.tex_parameter(target.convert()?, parameter.name()?, parameter.value());
    "glGetTexParameter" fn get_tex_parameter(target: TextureTarget, name: TexParameterName) -> Value;
    "glGetTexLevelParameter" fn get_tex_level_parameter(target: ImageTarget, level: u8, name: TexLevelParameterName) -> Value;
    "glGenerateMipmap" fn generate_mipmap(target: TextureTarget);

    /// `size` has a number for each dimension. The bottom row comes first.
    ///
    /// ```
    /// # use afterglow::*;
    /// # let gl = Context::offscreen([1, 1], Config::default())?;
    /// let (volume, density) = (ImageTarget::Texture3d, vec![0.5f32; 8 * 8 * 8]);
    /// gl.tex_image(volume, 0, InternalFormat::Alpha8, [8, 8, 8], 0, PixelFormat::Alpha, PixelType::Float, &density);
    /// gl.get_error()?;
    /// # Ok::<(), Error>(())
    /// ```
    "glTexImage" | "glTexImage1D" | "glTexImage2D" | "glTexImage3D" fn tex_image<const N>(
        target: ImageTarget, level: u8, internal: InternalFormat, size: [u32; N], border: u8, format: PixelFormat,
        ty: PixelType, data: impl Unpack
    ) = |gl| image(gl, (target, level), (internal, size, border), (format, ty, data));
    /// It is [`tex_image`](Self::tex_image) for the usual case: bytes, in two dimensions, with no border.
    "glTexImage2D" fn tex_image_2d(
        target: ImageTarget, level: u8, internal: InternalFormat, size: [u32; 2], format: PixelFormat, ty: PixelType,
        data: &[u8]
    ) = |gl| image(gl, (target, level), (internal, size, 0), (format, ty, data));
    "glTexSubImage" | "glTexSubImage1D" | "glTexSubImage2D" | "glTexSubImage3D" fn tex_sub_image<const N>(
        target: ImageTarget, level: u8, offset: [i32; N], size: [u32; N], format: PixelFormat, ty: PixelType,
        data: impl Unpack
    ) = |gl| sub_image(gl, (target, level), (offset, size), (format, ty, data));
    "glTexSubImage2D" fn tex_sub_image_2d(
        target: ImageTarget, level: u8, offset: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType,
        data: &[u8]
    ) = |gl| sub_image(gl, (target, level), (offset, size), (format, ty, data));
    "glGetTexImage" fn get_tex_image(target: ImageTarget, level: u8, format: PixelFormat, ty: PixelType, data: impl Pack)
        = |gl| gl.get_tex_image(target.convert()?, level.into(), format, ty, data.sink());

    /// `data` holds `len` bytes of blocks.
    "glCompressedTexImage" | "glCompressedTexImage1D" | "glCompressedTexImage2D" | "glCompressedTexImage3D"
    fn compressed_tex_image<const N>(
        target: ImageTarget, level: u8, format: InternalFormat, size: [u32; N], len: usize, data: impl Unpack
    ) = |gl| {
        let blocks = blocks(format, size, len, data.source())?;
        gl.compressed_tex_image(target.convert()?, level.into(), 0, blocks)
    };
    "glCompressedTexSubImage" | "glCompressedTexSubImage1D" | "glCompressedTexSubImage2D" | "glCompressedTexSubImage3D"
    fn compressed_tex_sub_image<const N>(
        target: ImageTarget, level: u8, offset: [i32; N], size: [u32; N], format: InternalFormat, len: usize,
        data: impl Unpack
    ) = |gl| {
        let blocks = blocks(format, size, len, data.source())?;
        gl.compressed_tex_sub_image(target.convert()?, level.into(), in_three(offset), blocks)
    };
    "glGetCompressedTexImage" fn get_compressed_tex_image(target: ImageTarget, level: u8, data: impl Pack)
        = |gl| gl.get_compressed_tex_image(target.convert()?, level.into(), data.sink());

    "glCopyTexImage1D" fn copy_tex_image_1d(
        target: ImageTarget, level: u8, internal: InternalFormat, corner: [i32; 2], width: u32, border: u8
    ) = |gl| {
        let [x, y] = corner;
        gl.copy_tex_image_1d(target.convert()?, level.into(), internal.convert()?, x, y, sized(width)?, border.into())
    };
    "glCopyTexImage2D" fn copy_tex_image_2d(
        target: ImageTarget, level: u8, internal: InternalFormat, corner: [i32; 2], size: [u32; 2], border: u8
    ) = |gl| {
        let [x, y] = corner;
        let width = sized(size[0])?;
        let height = sized(size[1])?;
        gl.copy_tex_image_2d(target.convert()?, level.into(), internal.convert()?, x, y, width, height, border.into())
    };
    "glCopyTexSubImage1D" fn copy_tex_sub_image_1d(target: ImageTarget, level: u8, offset: i32, corner: [i32; 2], width: u32)
        = |gl| gl.copy_tex_sub_image_1d(target.convert()?, level.into(), offset, corner[0], corner[1], sized(width)?);
    "glCopyTexSubImage2D" fn copy_tex_sub_image_2d(
        target: ImageTarget, level: u8, offset: [i32; 2], corner: [i32; 2], size: [u32; 2]
    ) = |gl| {
        let [to_x, to_y] = offset;
        let [x, y] = corner;
        let width = sized(size[0])?;
        let height = sized(size[1])?;
        gl.copy_tex_sub_image_2d(target.convert()?, level.into(), to_x, to_y, x, y, width, height)
    };
    "glCopyTexSubImage3D" fn copy_tex_sub_image_3d(
        target: ImageTarget, level: u8, offset: [i32; 3], corner: [i32; 2], size: [u32; 2]
    ) = |gl| {
        let [to_x, to_y, to_z] = offset;
        let [x, y] = corner;
        let width = sized(size[0])?;
        let height = sized(size[1])?;
        gl.copy_tex_sub_image_3d(target.convert()?, level.into(), to_x, to_y, to_z, x, y, width, height)
    };
}

//! Texture objects and their images.

use afterglow_state_tracker::commands::CompressedPixels;
pub use afterglow_state_tracker::commands::TexLevelParameterName;
use afterglow_state_tracker::objects::texture::TexParam;
pub use afterglow_state_tracker::objects::texture::{CompareMode, TextureFilter as Filter, WrapMode as Wrap};
use afterglow_state_tracker::pixel::Encoding;
use afterglow_state_tracker::{AnyEnum, Context as Gl, Listed, Params, Result};

use super::pixel::{encoding, extent, pixels};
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

    /// Whether an sRGB texture is made linear when it is read.
    pub enum SrgbDecode { Decode = DECODE_EXT, SkipDecode = SKIP_DECODE_EXT }

    /// What a channel of a texture reads as.
    pub enum Channel { Red = RED, Green = GREEN, Blue = BLUE, Alpha = ALPHA, Zero = ZERO, One = ONE }
}

impl ImageTarget {
    /// The kind of texture that has such images. A proxy belongs to none.
    pub fn texture(self) -> Option<TextureTarget> {
        let is_face = (Self::CubeMapPositiveX..=Self::CubeMapNegativeZ).contains(&self);
        if is_face { Some(TextureTarget::CubeMap) } else { TextureTarget::from_gl(self.to_gl()) }
    }
}

parameters! {
    /// A parameter of a texture.
    pub enum TexParameter for TexParam queried by TexParameterName 
    [Resident = TEXTURE_RESIDENT, ImmutableFormat = TEXTURE_IMMUTABLE_FORMAT] {
        MinFilter(Filter) = TEXTURE_MIN_FILTER, MagFilter(Filter) = TEXTURE_MAG_FILTER,
        WrapS(Wrap) = TEXTURE_WRAP_S, WrapT(Wrap) = TEXTURE_WRAP_T, WrapR(Wrap) = TEXTURE_WRAP_R,
                BorderValues([f32; 4]) = TEXTURE_BORDER_VALUES_NV,
BorderColor([f32; 4]) = TEXTURE_BORDER_COLOR, BaseLevel(u32) = TEXTURE_BASE_LEVEL,
        MaxLevel(u32) = TEXTURE_MAX_LEVEL, LodBias(f32) = TEXTURE_LOD_BIAS, GenerateMipmap(bool) = GENERATE_MIPMAP,
        MaxAnisotropy(f32) = TEXTURE_MAX_ANISOTROPY_EXT, MinLod(f32) = TEXTURE_MIN_LOD, MaxLod(f32) = TEXTURE_MAX_LOD,
        Priority(f32) = TEXTURE_PRIORITY, DepthTextureMode(DepthTextureMode) = DEPTH_TEXTURE_MODE,
        CompareMode(CompareMode) = TEXTURE_COMPARE_MODE, CompareFunc(Compare) = TEXTURE_COMPARE_FUNC,
        SrgbDecode(SrgbDecode) = TEXTURE_SRGB_DECODE_EXT, Swizzle([Channel; 4]) = TEXTURE_SWIZZLE_RGBA,
        SwizzleR(Channel) = TEXTURE_SWIZZLE_R, SwizzleG(Channel) = TEXTURE_SWIZZLE_G,
        SwizzleB(Channel) = TEXTURE_SWIZZLE_B, SwizzleA(Channel) = TEXTURE_SWIZZLE_A,
    }
}

fn in_three<const N: usize>(offset: [i32; N]) -> [i32; 3] {
    std::array::from_fn(|axis| offset.get(axis).copied().unwrap_or(0))
}

fn blocks<const N: usize>(
    format: InternalFormat,
    size: [u32; N],
    len: usize,
    data: &impl Unpack,
) -> Result<CompressedPixels<'_>> {
    // Like a bitmap, blocks are only bits.
    let source = data.source(Encoding::BITMAP)?;
    Ok(CompressedPixels { format: format.convert()?, dimensions: N, extent: extent(size)?, len, source })
}

fn image<const N: usize>(
    gl: &mut Gl,
    (target, level): (ImageTarget, u8),
    (internal, size, border): (InternalFormat, [u32; N], u8),
    (format, ty, data): (PixelFormat, PixelType, impl Unpack),
) -> Result<Listed> {
    let pixels = pixels(size, format, ty, &data)?;
    gl.tex_image(target.convert()?, level.into(), internal.convert()?, border.into(), &pixels)
}

fn sub_image<const N: usize>(
    gl: &mut Gl,
    (target, level): (ImageTarget, u8),
    (offset, size): ([i32; N], [u32; N]),
    (format, ty, data): (PixelFormat, PixelType, impl Unpack),
) -> Result<Listed> {
    gl.tex_sub_image(target.convert()?, level.into(), in_three(offset), &pixels(size, format, ty, &data)?)
}

impl super::table::IntoParams for [Channel; 4] {
    fn into_params(self) -> Params {
        Params::new(self.map(Channel::to_gl))
    }
}

commands! {
    /// Fills `names` with unused names for textures.
    "glGenTextures" fn gen_textures(names: &mut [u32]);
    /// Deletes textures. Where one is bound, texture 0 takes its place.
    "glDeleteTextures" fn delete_textures(names: &[u32]);
    /// Whether `name` is that of a texture which has been bound.
    "glIsTexture" fn is_texture(name: u32) -> bool;
    /// Chooses the active unit's texture, which draws sample and the other methods change. It makes the texture if it
    /// is new. Fixed function also needs [`Texture2d`](crate::Capability::Texture2d) or its like enabled.
    "glBindTexture" fn bind_texture(target: TextureTarget, name: u32);
    /// Says how much each texture, by name, deserves to stay in the GPU's memory. All of them stay there.
    "glPrioritizeTextures" fn prioritize_textures(textures: &[(u32, f32)]) = |gl| {
        let (names, priorities): (Vec<_>, Vec<_>) = textures.iter().copied().unzip();
        gl.prioritize_textures(&names, &priorities)
    };
    /// Whether the textures are all in the GPU's memory, which they always are.
    "glAreTexturesResident" fn are_textures_resident(names: &[u32]) -> bool
        = |gl| gl.are_textures_resident(names, &mut vec![0; names.len()]);
    /// Sets how the bound texture is filtered, or what lies beyond its edges.
    ///
    /// The minification filter starts as one that needs mipmaps. A texture that has only level 0 is not applied at all
    /// until that filter is `Nearest` or `Linear`.
    "glTexParameter" fn tex_parameter(target: TextureTarget, parameter: TexParameter)
        = |gl| gl.tex_parameter(target.convert()?, parameter.name()?, parameter.value());
    /// Reads a parameter of the bound texture.
    "glGetTexParameter" fn get_tex_parameter(target: TextureTarget, name: TexParameterName) -> Value;

    /// Defines all the images of the bound texture, with unspecified texels. Their format and sizes cannot change again.
    "glTexStorage1D" | "glTexStorage2D" | "glTexStorage3D"
    fn tex_storage<const N>(target: TextureTarget, levels: u32, format: InternalFormat, size: [u32; N]) = |gl| {
        let size = size.map(|side| i32::try_from(side).unwrap_or(i32::MAX));
        gl.tex_storage(AnyEnum(target.to_gl()), levels, format.convert()?, size)
    };

    /// Makes sampler objects, and fills `names` with their names. Each holds filters, wrap modes and the like.
    "glGenSamplers" fn gen_samplers(names: &mut [u32]);
    /// Deletes sampler objects, and unbinds them.
    "glDeleteSamplers" fn delete_samplers(names: &[u32]);
    /// Whether `name` is that of a sampler object.
    "glIsSampler" fn is_sampler(name: u32) -> bool;
    /// Makes a unit, counted from 0, look up any texture with a sampler's parameters. With 0 it uses the texture's own.
    "glBindSampler" fn bind_sampler(unit: u32, sampler: u32);
    /// Sets a sampler's parameter. It lacks those that say which texels there are, such as the base level.
    "glSamplerParameter" | "glSamplerParameterI" fn sampler_parameter(sampler: u32, parameter: TexParameter)
        = |gl| gl.sampler_parameter(sampler, parameter.name()?, parameter.value());
    /// Reads a sampler's parameter.
    "glGetSamplerParameter" | "glGetSamplerParameterI" fn get_sampler_parameter(sampler: u32, name: TexParameterName) -> Value;
    /// Reads the size or the format of one image of the bound texture.
    "glGetTexLevelParameter" fn get_tex_level_parameter(target: ImageTarget, level: u8, name: TexLevelParameterName) -> Value;
    /// Makes all the smaller levels of the bound texture from its base level, on the GPU.
    "glGenerateMipmap" fn generate_mipmap(target: TextureTarget);

    /// Gives one level of the bound texture its size, its format and its texels. `size` has a number for each
    /// dimension, and the bottom row comes first.
    ///
    /// With the first [filter](Self::tex_parameter), a texture is applied only once it has every level.
    /// [`build_mipmaps`](Self::build_mipmaps) makes them all.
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
    /// [`tex_image`](Self::tex_image) for the usual case: bytes, in two dimensions, with no border.
    "glTexImage2D" fn tex_image_2d(
        target: ImageTarget, level: u8, internal: InternalFormat, size: [u32; 2], format: PixelFormat, ty: PixelType,
        data: &[u8]
    ) = |gl| image(gl, (target, level), (internal, size, 0), (format, ty, data));
    /// Overwrites a box of texels, from `offset` on, in one level of the bound texture.
    "glTexSubImage" | "glTexSubImage1D" | "glTexSubImage2D" | "glTexSubImage3D" fn tex_sub_image<const N>(
        target: ImageTarget, level: u8, offset: [i32; N], size: [u32; N], format: PixelFormat, ty: PixelType,
        data: impl Unpack
    ) = |gl| sub_image(gl, (target, level), (offset, size), (format, ty, data));
    /// [`tex_sub_image`](Self::tex_sub_image) for the usual case: bytes, in two dimensions.
    "glTexSubImage2D" fn tex_sub_image_2d(
        target: ImageTarget, level: u8, offset: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType,
        data: &[u8]
    ) = |gl| sub_image(gl, (target, level), (offset, size), (format, ty, data));
    /// Reads all of one level of the bound texture, bottom row first.
    "glGetTexImage"
    fn get_tex_image(target: ImageTarget, level: u8, format: PixelFormat, ty: PixelType, data: impl Pack) = |gl| {
        let sink = data.sink(encoding(format, ty)?)?;
        gl.get_tex_image(target.convert()?, level.into(), format.convert()?, ty.convert()?, sink)
    };

    /// Gives one level of the bound texture texels that are compressed already. `data` holds `len` bytes of blocks.
    "glCompressedTexImage" | "glCompressedTexImage1D" | "glCompressedTexImage2D" | "glCompressedTexImage3D"
    fn compressed_tex_image<const N>(
        target: ImageTarget, level: u8, format: InternalFormat, size: [u32; N], len: usize, data: impl Unpack
    ) = |gl| {
        let blocks = blocks(format, size, len, &data)?;
        gl.compressed_tex_image(target.convert()?, level.into(), 0, blocks)
    };
    /// Overwrites whole blocks of one level of a compressed texture.
    "glCompressedTexSubImage" | "glCompressedTexSubImage1D" | "glCompressedTexSubImage2D" | "glCompressedTexSubImage3D"
    fn compressed_tex_sub_image<const N>(
        target: ImageTarget, level: u8, offset: [i32; N], size: [u32; N], format: InternalFormat, len: usize,
        data: impl Unpack
    ) = |gl| {
        let blocks = blocks(format, size, len, &data)?;
        gl.compressed_tex_sub_image(target.convert()?, level.into(), in_three(offset), blocks)
    };
    /// Reads the blocks of one level of a compressed texture.
    "glGetCompressedTexImage" fn get_compressed_tex_image(target: ImageTarget, level: u8, data: impl Pack)
        = |gl| gl.get_compressed_tex_image(target.convert()?, level.into(), data.sink(Encoding::BITMAP)?);

    /// Makes a row of the framebuffer one level of the bound one-dimensional texture.
    "glCopyTexImage1D" fn copy_tex_image_1d(
        target: ImageTarget, level: u8, internal: InternalFormat, corner: [i32; 2], width: u32, border: u8
    ) = |gl| {
        let [x, y] = corner;
        gl.copy_tex_image_1d(target.convert()?, level.into(), internal.convert()?, x, y, sized(width)?, border.into())
    };
    /// Makes a rectangle of the framebuffer one level of the bound texture. `corner` is its lower left one.
    "glCopyTexImage2D" fn copy_tex_image_2d(
        target: ImageTarget, level: u8, internal: InternalFormat, corner: [i32; 2], size: [u32; 2], border: u8
    ) = |gl| {
        let [x, y] = corner;
        let width = sized(size[0])?;
        let height = sized(size[1])?;
        gl.copy_tex_image_2d(target.convert()?, level.into(), internal.convert()?, x, y, width, height, border.into())
    };
    /// Overwrites part of a one-dimensional texture with a row of the framebuffer.
    "glCopyTexSubImage1D" fn copy_tex_sub_image_1d(target: ImageTarget, level: u8, offset: i32, corner: [i32; 2], width: u32)
        = |gl| gl.copy_tex_sub_image_1d(target.convert()?, level.into(), offset, corner[0], corner[1], sized(width)?);
    /// Overwrites the bound texture from `offset` on with a rectangle of the framebuffer.
    "glCopyTexSubImage2D" fn copy_tex_sub_image_2d(
        target: ImageTarget, level: u8, offset: [i32; 2], corner: [i32; 2], size: [u32; 2]
    ) = |gl| {
        let [to_x, to_y] = offset;
        let [x, y] = corner;
        let width = sized(size[0])?;
        let height = sized(size[1])?;
        gl.copy_tex_sub_image_2d(target.convert()?, level.into(), to_x, to_y, x, y, width, height)
    };
    /// Overwrites part of one slice or layer of the bound texture with a rectangle of the framebuffer.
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

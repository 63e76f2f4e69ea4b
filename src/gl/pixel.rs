//! Textures, and images on their way in and out.

use afterglow_state_tracker::client::{Sink, Source};
use afterglow_state_tracker::pixel::{Encoding, Extent, Pixels, PixelsMut};
pub use afterglow_state_tracker::pixel::{PixelFormat, PixelType};
use afterglow_state_tracker::state::TexEnvTarget;
use afterglow_state_tracker::{Enumerant, Result, consts};

use super::table::nth;

enums! {
    /// The kinds of texture.
    pub enum TextureTarget {
        Texture1d = TEXTURE_1D, Texture2d = TEXTURE_2D, Texture3d = TEXTURE_3D, CubeMap = TEXTURE_CUBE_MAP,
        Rectangle = TEXTURE_RECTANGLE,
    }

    /// Where a two-dimensional image goes in the bound textures.
    pub enum ImageTarget {
        Texture2d = TEXTURE_2D, Rectangle = TEXTURE_RECTANGLE,
        CubeMapPositiveX = TEXTURE_CUBE_MAP_POSITIVE_X, CubeMapNegativeX = TEXTURE_CUBE_MAP_NEGATIVE_X,
        CubeMapPositiveY = TEXTURE_CUBE_MAP_POSITIVE_Y, CubeMapNegativeY = TEXTURE_CUBE_MAP_NEGATIVE_Y,
        CubeMapPositiveZ = TEXTURE_CUBE_MAP_POSITIVE_Z, CubeMapNegativeZ = TEXTURE_CUBE_MAP_NEGATIVE_Z,
    }

    /// What a texture keeps of its images.
    pub enum InternalFormat {
        Alpha = ALPHA, Luminance = LUMINANCE, LuminanceAlpha = LUMINANCE_ALPHA, Intensity = INTENSITY, Rgb = RGB,
        Rgba = RGBA, DepthComponent = DEPTH_COMPONENT, Srgb = SRGB, SrgbAlpha = SRGB_ALPHA, Rgba16f = RGBA16F,
        Rgba32f = RGBA32F,
    }

    /// How texels are blended. Magnification takes only the first two.
    pub enum Filter {
        Nearest = NEAREST, Linear = LINEAR,
        NearestMipmapNearest = NEAREST_MIPMAP_NEAREST, LinearMipmapNearest = LINEAR_MIPMAP_NEAREST,
        NearestMipmapLinear = NEAREST_MIPMAP_LINEAR, LinearMipmapLinear = LINEAR_MIPMAP_LINEAR,
    }

    /// What lies outside a texture.
    pub enum Wrap {
        Repeat = REPEAT, MirroredRepeat = MIRRORED_REPEAT, Clamp = CLAMP, ClampToEdge = CLAMP_TO_EDGE,
        ClampToBorder = CLAMP_TO_BORDER,
    }

    /// How a texture's colour changes a fragment's.
    pub enum TexEnvMode { Replace = REPLACE, Modulate = MODULATE, Decal = DECAL, Blend = BLEND, Add = ADD }
}

parameters! {
    /// A parameter of a texture.
    pub enum TexParameter {
        MinFilter(Filter) = TEXTURE_MIN_FILTER, MagFilter(Filter) = TEXTURE_MAG_FILTER,
        WrapS(Wrap) = TEXTURE_WRAP_S, WrapT(Wrap) = TEXTURE_WRAP_T, WrapR(Wrap) = TEXTURE_WRAP_R,
        BorderColor([f32; 4]) = TEXTURE_BORDER_COLOR, BaseLevel(u32) = TEXTURE_BASE_LEVEL,
        MaxLevel(u32) = TEXTURE_MAX_LEVEL, LodBias(f32) = TEXTURE_LOD_BIAS, GenerateMipmap(bool) = GENERATE_MIPMAP,
        MaxAnisotropy(f32) = TEXTURE_MAX_ANISOTROPY_EXT,
    }

    /// A parameter of the active texture unit. It implies the target of `glTexEnv`.
    pub enum TexEnv {
        Mode(TexEnvMode) = TEXTURE_ENV_MODE, Color([f32; 4]) = TEXTURE_ENV_COLOR, LodBias(f32) = TEXTURE_LOD_BIAS,
        CoordReplace(bool) = COORD_REPLACE,
    }

    /// A parameter of the layout of images in memory. Rows start at multiples of 4 bytes by default.
    pub enum PixelStore {
        PackAlignment(u32) = PACK_ALIGNMENT, PackRowLength(u32) = PACK_ROW_LENGTH,
        UnpackAlignment(u32) = UNPACK_ALIGNMENT, UnpackRowLength(u32) = UNPACK_ROW_LENGTH,
    }
}

impl TexEnv {
    fn target(self) -> TexEnvTarget {
        match self {
            Self::Mode(_) | Self::Color(_) => TexEnvTarget::TextureEnv,
            Self::LodBias(_) => TexEnvTarget::TextureFilterControl,
            Self::CoordReplace(_) => TexEnvTarget::PointSprite,
        }
    }
}

fn extent(size: [u32; 2]) -> Result<Extent> {
    Extent::from_signed(size.map(u32::cast_signed))
}

fn pixels(size: [u32; 2], format: PixelFormat, ty: PixelType, data: &[u8]) -> Result<Pixels<'_>> {
    Ok(Pixels::new(Encoding::new(format, ty)?, extent(size)?, Source::new(data)))
}

commands! {
    /// It fills `names`.
    "glGenTextures" fn gen_textures(names: &mut [u32]);
    "glDeleteTextures" fn delete_textures(names: &[u32]);
    /// Units count from 0.
    "glActiveTexture" fn active_texture(unit: u32) = |gl| gl.active_texture(nth(consts::TEXTURE0, unit)?);
    "glBindTexture" fn bind_texture(target: TextureTarget, name: u32)
        = |gl| gl.bind_texture(Enumerant::parse(target as u32)?, name);
    "glTexParameter" fn tex_parameter(target: TextureTarget, parameter: TexParameter)
        = |gl| gl.tex_parameter(Enumerant::parse(target as u32)?, parameter.name()?, parameter.value());
    "glTexEnv" fn tex_env(parameter: TexEnv)
        = |gl| gl.tex_env(parameter.target(), parameter.name()?, parameter.value());
    "glGenerateMipmap" fn generate_mipmap(target: TextureTarget)
        = |gl| gl.generate_mipmap(Enumerant::parse(target as u32)?);

    "glPixelStore" fn pixel_store(parameter: PixelStore) = |gl| gl.pixel_store(parameter.name()?, parameter.value());
    /// The bottom row comes first. Too little `data` is `GL_INVALID_OPERATION`.
    "glTexImage2D" fn tex_image_2d(
        target: ImageTarget, level: u8, internal: InternalFormat, size: [u32; 2], format: PixelFormat, ty: PixelType,
        data: &[u8]
    ) = |gl| {
        let (target, internal) = (Enumerant::parse(target as u32)?, Enumerant::parse(internal as u32)?);
        gl.tex_image(target, level.into(), internal, 0, &pixels(size, format, ty, data)?)
    };
    "glTexSubImage2D" fn tex_sub_image_2d(
        target: ImageTarget, level: u8, offset: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType,
        data: &[u8]
    ) = |gl| {
        let target = Enumerant::parse(target as u32)?;
        gl.tex_sub_image(target, level.into(), [offset[0], offset[1], 0], &pixels(size, format, ty, data)?)
    };
    "glCopyTexSubImage2D" fn copy_tex_sub_image_2d(
        target: ImageTarget, level: u8, offset: [i32; 2], corner: [i32; 2], size: [u32; 2]
    ) = |gl| {
        let ([to_x, to_y], [x, y], [width, height]) = (offset, corner, size);
        gl.copy_tex_sub_image_2d(Enumerant::parse(target as u32)?, level.into(), to_x, to_y, x, y, width, height)
    };
    /// The bottom row comes first. Too little room in `data` is `GL_INVALID_OPERATION`.
    "glReadPixels" fn read_pixels(
        corner: [i32; 2], size: [u32; 2], format: PixelFormat, ty: PixelType, data: &mut [u8]
    ) = |gl| {
        let room = PixelsMut::new(Encoding::new(format, ty)?, extent(size)?, Sink::new(data));
        gl.read_pixels(corner[0], corner[1], room)
    };
}

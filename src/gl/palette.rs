//! The palettes of textures that hold colour indices.

use afterglow_state_tracker::AnyEnum;
pub use afterglow_state_tracker::commands::ColorTableName;

use super::pixel::{encoding, pixels};
use super::table::Argument;
use super::{InternalFormat, Pack, PixelFormat, PixelType, Unpack, Value};

enums! {
    /// A palette: that of a bound texture, or the one that all textures use while
    /// [`SharedTexturePalette`](crate::Capability::SharedTexturePalette) is enabled.
    pub enum PaletteTarget {
        Texture1d = TEXTURE_1D, Texture2d = TEXTURE_2D, Texture3d = TEXTURE_3D, TextureCubeMap = TEXTURE_CUBE_MAP,
        Shared = SHARED_TEXTURE_PALETTE_EXT, ProxyTexture1d = PROXY_TEXTURE_1D, ProxyTexture2d = PROXY_TEXTURE_2D,
        ProxyTexture3d = PROXY_TEXTURE_3D, ProxyTextureCubeMap = PROXY_TEXTURE_CUBE_MAP,
    }
}

conversions! {
    PaletteTarget => AnyEnum;
}

commands! {
    /// Defines a palette of `width` colours, which is a power of two. It colours the images whose internal format is one
    /// such as [`InternalFormat::ColorIndex8`].
    "glColorTableEXT" fn color_table(
        target: PaletteTarget, internal: InternalFormat, width: u32, format: PixelFormat, ty: PixelType, data: impl Unpack
    ) = |gl| gl.color_table(target.convert()?, internal.convert()?, &pixels([width], format, ty, &data)?);
    /// Replaces `count` of a palette's colours, from `first` on.
    "glColorSubTableEXT" fn color_sub_table(
        target: PaletteTarget, first: usize, count: u32, format: PixelFormat, ty: PixelType, data: impl Unpack
    ) = |gl| gl.color_sub_table(target.convert()?, first, &pixels([count], format, ty, &data)?);
    /// Reads all of a palette's colours.
    "glGetColorTableEXT" fn get_color_table(target: PaletteTarget, format: PixelFormat, ty: PixelType, data: impl Pack)
        = |gl| gl.get_color_table(target.convert()?, format.convert()?, ty.convert()?, data.sink(encoding(format, ty)?)?);
    /// Reads a property of a palette.
    "glGetColorTableParameterfvEXT" | "glGetColorTableParameterivEXT"
    fn get_color_table_parameter(target: PaletteTarget, name: ColorTableName) -> Value
        = |gl| gl.get_color_table_parameter(target.convert()?, name);
}

//! The one table of internal formats, for textures and renderbuffers (tables 3.15 to 3.17).

use afterglow_renderer::{Device, Format};
use afterglow_shader::fixed::texture_shaders::TexelType;

use super::blocks::BlockFormat;
use super::swizzle::{A, B, G, One, R, Swizzle, Zero};
use super::{PixelClass, PixelFormat};
use crate::base::{AnyEnum, Enumerant, Result, consts as gl};

gl_enum! {
    /// Which components an image has.
    pub enum BaseFormat {
        Alpha = ALPHA,
        Luminance = LUMINANCE,
        LuminanceAlpha = LUMINANCE_ALPHA,
        Intensity = INTENSITY,
        Red = RED,
        Rg = RG,
        Rgb = RGB,
        Rgba = RGBA,
        Depth = DEPTH_COMPONENT,
        DepthStencil = DEPTH_STENCIL,
        Stencil = STENCIL_INDEX,
    }
}

impl BaseFormat {
    /// The kind of pixel that the format holds.
    pub fn class(self) -> PixelClass {
        match self {
            Self::Depth => PixelClass::Depth,
            Self::DepthStencil => PixelClass::DepthStencil,
            Self::Stencil => PixelClass::Stencil,
            _ => PixelClass::Color,
        }
    }

    /// Whether there is a depth component.
    pub fn has_depth(self) -> bool {
        matches!(self, Self::Depth | Self::DepthStencil)
    }

    /// Whether there is a stencil index.
    pub fn has_stencil(self) -> bool {
        matches!(self, Self::Stencil | Self::DepthStencil)
    }

    /// Turns a colour into a stored texel, which is RGBA as a shader sees it (tables 3.15 and 3.20).
    pub(crate) fn expansion(self) -> Swizzle {
        Swizzle(match self {
            Self::Alpha => [Zero, Zero, Zero, A],
            Self::Luminance => [R, R, R, One],
            Self::LuminanceAlpha => [R, R, R, A],
            Self::Intensity => [R, R, R, R],
            _ => return self.read_back(),
        })
    }

    /// Turns a stored texel into the colour that a query returns (table 6.1).
    pub(crate) fn read_back(self) -> Swizzle {
        Swizzle(match self {
            Self::Alpha => [Zero, Zero, Zero, A],
            Self::Luminance | Self::Intensity | Self::Red => [R, Zero, Zero, One],
            Self::LuminanceAlpha => [R, Zero, Zero, A],
            Self::Rg => [R, G, Zero, One],
            Self::Rgb => [R, G, B, One],
            Self::Rgba | Self::Depth | Self::DepthStencil | Self::Stencil => [R, G, B, A],
        })
    }
}

/// How a format's components are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// In this format of the renderer's, or the nearest that the device has.
    Fixed(Format),
    /// Likewise, and not clamped.
    Float(Format),
    /// Components that are signed or are not colours, in this format or the nearest. Nothing can be drawn to them.
    Special(TexelType, Format),
    /// Indices of this many bits. The GPU holds the colours that a palette gives them.
    Indices(u8),
    /// A generic compressed format. It stays uncompressed, which loads faster and loses nothing.
    Generic(Format),
    /// Another name for a specific format, as a rule an older one for a compressed format.
    Alias(u32),
    Blocks(BlockFormat),
    SrgbBlocks(BlockFormat),
}

#[rustfmt::skip]
const TABLE: &[(BaseFormat, Kind, &[u32])] = {
    use BaseFormat::*;
    use Format::*;
    use Kind::*;
    use BlockFormat::*;
    use TexelType::{Hilo, MixedColor, Offsets, OffsetsMagnitude, OffsetsMagnitudeIntensity};
    use TexelType::{SignedAlpha, SignedColor, SignedHilo};
    &[
        (Rgba, Fixed(Rgba8), &[4, gl::RGBA, gl::RGBA2, gl::RGBA4, gl::RGB5_A1, gl::RGBA8]),
        (Rgba, Fixed(Rgba16), &[gl::RGB10_A2, gl::RGBA12, gl::RGBA16]),
                    (Rgb, Fixed(Rgba8), &[3, gl::RGB, gl::R3_G3_B2, gl::RGB4, gl::RGB5, gl::RGB565, gl::RGB8]),
        (Rgb, Fixed(Rgba16), &[gl::RGB10, gl::RGB12, gl::RGB16]),
        (Alpha, Fixed(Rgba8), &[gl::ALPHA, gl::ALPHA4, gl::ALPHA8]),
        (Alpha, Fixed(Rgba16), &[gl::ALPHA12, gl::ALPHA16]),
        (Luminance, Fixed(Rgba8), &[1, gl::LUMINANCE, gl::LUMINANCE4, gl::LUMINANCE8]),
        (Luminance, Fixed(Rgba16), &[gl::LUMINANCE12, gl::LUMINANCE16]),
        (LuminanceAlpha, Fixed(Rgba8), &[2, gl::LUMINANCE_ALPHA]),
        (LuminanceAlpha, Fixed(Rgba8), &[gl::LUMINANCE4_ALPHA4, gl::LUMINANCE6_ALPHA2, gl::LUMINANCE8_ALPHA8]),
        (LuminanceAlpha, Fixed(Rgba16), &[gl::LUMINANCE12_ALPHA4, gl::LUMINANCE12_ALPHA12, gl::LUMINANCE16_ALPHA16]),
        (Intensity, Fixed(Rgba8), &[gl::INTENSITY, gl::INTENSITY4, gl::INTENSITY8]),
        (Intensity, Fixed(Rgba16), &[gl::INTENSITY12, gl::INTENSITY16]),
        (Red, Fixed(R8), &[gl::RED, gl::R8]),
        (Red, Fixed(R16), &[gl::R16]),
        (Rg, Fixed(Rg8), &[gl::RG, gl::RG8]),
        (Rg, Fixed(Rg16), &[gl::RG16]),

        (Rgba, Fixed(Rgba8Srgb), &[gl::SRGB_ALPHA, gl::SRGB8_ALPHA8]),
        (Rgb, Fixed(Rgba8Srgb), &[gl::SRGB, gl::SRGB8]),
        (Luminance, Fixed(Rgba8Srgb), &[gl::SLUMINANCE, gl::SLUMINANCE8]),
        (LuminanceAlpha, Fixed(Rgba8Srgb), &[gl::SLUMINANCE_ALPHA, gl::SLUMINANCE8_ALPHA8]),

        (Rgba, Float(Rgba16Float), &[gl::RGBA16F]),
        (Rgba, Float(Rgba32Float), &[gl::RGBA32F]),
        (Rgb, Float(Rgba16Float), &[gl::RGB16F]),
        (Rgb, Float(Rgba32Float), &[gl::RGB32F]),
        (Alpha, Float(Rgba16Float), &[gl::ALPHA16F_ARB]),
        (Alpha, Float(Rgba32Float), &[gl::ALPHA32F_ARB]),
        (Luminance, Float(Rgba16Float), &[gl::LUMINANCE16F_ARB]),
        (Luminance, Float(Rgba32Float), &[gl::LUMINANCE32F_ARB]),
        (LuminanceAlpha, Float(Rgba16Float), &[gl::LUMINANCE_ALPHA16F_ARB]),
        (LuminanceAlpha, Float(Rgba32Float), &[gl::LUMINANCE_ALPHA32F_ARB]),
        (Intensity, Float(Rgba16Float), &[gl::INTENSITY16F_ARB]),
        (Intensity, Float(Rgba32Float), &[gl::INTENSITY32F_ARB]),
        (Red, Float(R16Float), &[gl::R16F]),
        (Red, Float(R32Float), &[gl::R32F]),
        (Rg, Float(Rg16Float), &[gl::RG16F]),
        (Rg, Float(Rg32Float), &[gl::RG32F]),

                (Rg, Special(SignedColor, Rg16Float), &[gl::DUDV_ATI, gl::DU8DV8_ATI]),
        (Rgba, Special(SignedColor, Rgba16Float), &[gl::SIGNED_RGBA_NV, gl::SIGNED_RGBA8_NV]),
        (Rgb, Special(SignedColor, Rgba16Float), &[gl::SIGNED_RGB_NV, gl::SIGNED_RGB8_NV]),
        (Alpha, Special(SignedAlpha, Rgba16Float), &[gl::SIGNED_ALPHA_NV, gl::SIGNED_ALPHA8_NV]),
        (Luminance, Special(SignedColor, Rgba16Float), &[gl::SIGNED_LUMINANCE_NV, gl::SIGNED_LUMINANCE8_NV]),
        (LuminanceAlpha, Special(SignedColor, Rgba16Float), &[gl::SIGNED_LUMINANCE_ALPHA_NV]),
        (LuminanceAlpha, Special(SignedColor, Rgba16Float), &[gl::SIGNED_LUMINANCE8_ALPHA8_NV]),
        (Intensity, Special(SignedColor, Rgba16Float), &[gl::SIGNED_INTENSITY_NV, gl::SIGNED_INTENSITY8_NV]),
        (Rgba, Special(MixedColor, Rgba16Float), &[gl::SIGNED_RGB_UNSIGNED_ALPHA_NV]),
        (Rgba, Special(MixedColor, Rgba16Float), &[gl::SIGNED_RGB8_UNSIGNED_ALPHA8_NV]),
        (Rg, Special(Hilo, Rg16), &[gl::HILO_NV, gl::HILO16_NV]),
        (Rg, Special(SignedHilo, Rg32Float), &[gl::SIGNED_HILO_NV, gl::SIGNED_HILO16_NV]),
        (Rg, Special(Offsets, Rg16Float), &[gl::DSDT_NV, gl::DSDT8_NV]),
        (Rgb, Special(OffsetsMagnitude, Rgba16Float), &[gl::DSDT_MAG_NV, gl::DSDT8_MAG8_NV]),
        (Rgba, Special(OffsetsMagnitudeIntensity, Rgba16Float), &[gl::DSDT_MAG_INTENSITY_NV]),
        (Rgba, Special(OffsetsMagnitudeIntensity, Rgba16Float), &[gl::DSDT8_MAG8_INTENSITY8_NV]),

        (Rgba, Indices(1), &[gl::COLOR_INDEX1_EXT]),
        (Rgba, Indices(2), &[gl::COLOR_INDEX2_EXT]),
        (Rgba, Indices(4), &[gl::COLOR_INDEX4_EXT]),
        (Rgba, Indices(8), &[gl::COLOR_INDEX8_EXT]),
        (Rgba, Indices(12), &[gl::COLOR_INDEX12_EXT]),
        (Rgba, Indices(16), &[gl::COLOR_INDEX16_EXT]),
        (Rgba, Alias(gl::COLOR_INDEX8_EXT), &[gl::COLOR_INDEX]),

        (Depth, Fixed(Depth16), &[gl::DEPTH_COMPONENT16]),
        (Depth, Fixed(Depth24), &[gl::DEPTH_COMPONENT, gl::DEPTH_COMPONENT24]),
        (Depth, Fixed(Depth32Float), &[gl::DEPTH_COMPONENT32]),
        (Depth, Float(Depth32Float), &[gl::DEPTH_COMPONENT32F]),
        (DepthStencil, Fixed(Depth24Stencil8), &[gl::DEPTH_STENCIL, gl::DEPTH24_STENCIL8]),
        (DepthStencil, Float(Depth32FloatStencil8), &[gl::DEPTH32F_STENCIL8]),
        (Stencil, Fixed(Stencil8), &[gl::STENCIL_INDEX, gl::STENCIL_INDEX1, gl::STENCIL_INDEX4]),
        (Stencil, Fixed(Stencil8), &[gl::STENCIL_INDEX8, gl::STENCIL_INDEX16]),

        (Rgb, Blocks(Dxt1Rgb), &[gl::COMPRESSED_RGB_S3TC_DXT1_EXT]),
        (Rgba, Blocks(Dxt1Rgba), &[gl::COMPRESSED_RGBA_S3TC_DXT1_EXT]),
        (Rgba, Blocks(Dxt3), &[gl::COMPRESSED_RGBA_S3TC_DXT3_EXT]),
        (Rgba, Blocks(Dxt5), &[gl::COMPRESSED_RGBA_S3TC_DXT5_EXT]),
        (Rgb, SrgbBlocks(Dxt1Rgb), &[gl::COMPRESSED_SRGB_S3TC_DXT1_EXT]),
        (Rgba, SrgbBlocks(Dxt1Rgba), &[gl::COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT]),
        (Rgba, SrgbBlocks(Dxt3), &[gl::COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT]),
        (Rgba, SrgbBlocks(Dxt5), &[gl::COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT]),
        (Red, Blocks(Rgtc1), &[gl::COMPRESSED_RED_RGTC1]),
        (Red, Blocks(SignedRgtc1), &[gl::COMPRESSED_SIGNED_RED_RGTC1]),
        (Rg, Blocks(Rgtc2), &[gl::COMPRESSED_RG_RGTC2]),
        (Rg, Blocks(SignedRgtc2), &[gl::COMPRESSED_SIGNED_RG_RGTC2]),
        (Rgb, Alias(gl::COMPRESSED_RGB_S3TC_DXT1_EXT), &[gl::RGB_S3TC, gl::RGB4_S3TC]),
        (Rgba, Alias(gl::COMPRESSED_RGBA_S3TC_DXT3_EXT), &[gl::RGBA_S3TC, gl::RGBA4_S3TC]),
        (Rgba, Alias(gl::COMPRESSED_RGBA_S3TC_DXT5_EXT), &[gl::RGBA_DXT5_S3TC, gl::RGBA4_DXT5_S3TC]),

        (Rgba, Generic(Rgba8), &[gl::COMPRESSED_RGBA]),
        (Rgb, Generic(Rgba8), &[gl::COMPRESSED_RGB]),
        (Alpha, Generic(Rgba8), &[gl::COMPRESSED_ALPHA]),
        (Luminance, Generic(Rgba8), &[gl::COMPRESSED_LUMINANCE]),
        (LuminanceAlpha, Generic(Rgba8), &[gl::COMPRESSED_LUMINANCE_ALPHA]),
        (Intensity, Generic(Rgba8), &[gl::COMPRESSED_INTENSITY]),
        (Red, Generic(R8), &[gl::COMPRESSED_RED]),
        (Rg, Generic(Rg8), &[gl::COMPRESSED_RG]),
        (Rgba, Generic(Rgba8Srgb), &[gl::COMPRESSED_SRGB_ALPHA]),
        (Rgb, Generic(Rgba8Srgb), &[gl::COMPRESSED_SRGB]),
        (Luminance, Generic(Rgba8Srgb), &[gl::COMPRESSED_SLUMINANCE]),
        (LuminanceAlpha, Generic(Rgba8Srgb), &[gl::COMPRESSED_SLUMINANCE_ALPHA]),
    ]
};

/// The bits in each component that an image has, and 0 for the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct ComponentSizes {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
    pub alpha: u8,
    pub luminance: u8,
    pub intensity: u8,
    pub depth: u8,
    pub stencil: u8,
    pub index: u8,
    /// Of `HI`, and of `LO`.
    pub hilo: u8,
    /// Of `DS`, and of `DT`.
    pub offset: u8,
    pub magnitude: u8,
}

/// The `internalformat` of a texture image or a renderbuffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InternalFormat {
    name: u32,
    base: BaseFormat,
    kind: Kind,
}

impl Enumerant for InternalFormat {
    fn from_gl(name: u32) -> Option<Self> {
        Self::find(name)
    }

    fn to_gl(self) -> u32 {
        self.name
    }
}

impl InternalFormat {
    /// `GL_RGBA8`
    pub const RGBA8: Self = Self::find(gl::RGBA8).unwrap();
    /// `GL_RGB8`
    pub const RGB8: Self = Self::find(gl::RGB8).unwrap();
    /// `GL_SRGB8_ALPHA8`
    pub const SRGB8_ALPHA8: Self = Self::find(gl::SRGB8_ALPHA8).unwrap();
    /// `GL_SRGB8`
    pub const SRGB8: Self = Self::find(gl::SRGB8).unwrap();
    /// `GL_RGB565`, as on a 16-bit screen. wgpu has no such format, so its images keep more bits than they report.
    pub const RGB565: Self = Self::find(gl::RGB565).unwrap();
    /// The colour buffers of a 30-bit screen. A texture of the same name has 16 bits a channel instead.
    pub const WINDOW_RGB10: Self = Self { name: gl::RGB10, base: BaseFormat::Rgb, kind: Kind::Fixed(Format::Rgb10A2) };
    /// The same, with two bits of alpha.
    pub const WINDOW_RGB10_A2: Self = Self { name: gl::RGB10_A2, base: BaseFormat::Rgba, ..Self::WINDOW_RGB10 };
    /// `GL_RGBA32F`
    pub const RGBA32F: Self = Self::find(gl::RGBA32F).unwrap();
    /// `GL_RGBA16F`
    pub const RGBA16F: Self = Self::find(gl::RGBA16F).unwrap();
    /// `GL_STENCIL_INDEX8`
    pub const STENCIL8: Self = Self::find(gl::STENCIL_INDEX8).unwrap();
    /// `GL_DEPTH_COMPONENT32`
    pub const DEPTH32: Self = Self::find(gl::DEPTH_COMPONENT32).unwrap();
    /// `GL_DEPTH_COMPONENT24`
    pub const DEPTH24: Self = Self::find(gl::DEPTH_COMPONENT24).unwrap();
    /// `GL_DEPTH_COMPONENT16`
    pub const DEPTH16: Self = Self::find(gl::DEPTH_COMPONENT16).unwrap();
    /// `GL_DEPTH24_STENCIL8`
    pub const DEPTH24_STENCIL8: Self = Self::find(gl::DEPTH24_STENCIL8).unwrap();

    /// The format that an enumerant names.
    pub const fn find(name: u32) -> Option<Self> {
        // A `const fn` cannot use iterators, so the loops take the slices apart.
        let mut rows = TABLE;
        while let [(base, kind, names), later_rows @ ..] = rows {
            let mut names = *names;
            while let [first, later_names @ ..] = names {
                if *first == name {
                    return Some(Self { name, base: *base, kind: *kind });
                }
                names = later_names;
            }
            rows = later_rows;
        }
        None
    }

    /// Parses the argument of `glTexImage`. It is an integer there, so a bad one is `GL_INVALID_VALUE`.
    pub fn parse_integer(value: i32) -> Result<Self> {
        let name = value as u32;
        Self::find(name).ok_or_else(|| invalid_value!("{} is not an internal format", AnyEnum(name)))
    }

    /// Which components the format has.
    pub fn base(self) -> BaseFormat {
        self.base
    }

    /// Whether components are floats, which are not clamped.
    pub fn is_float(self) -> bool {
        matches!(self.kind, Kind::Float(_))
    }

    /// Whether components are fixed-point numbers from -1 to 1.
    pub fn is_signed(self) -> bool {
        self.least_values().is_some_and(|least| least[0] < 0.0)
    }

    /// What its components mean to the texture environment and to texture shaders.
    pub(crate) fn texel_type(self) -> TexelType {
        match self.kind {
            Kind::Special(ty, _) => ty,
            _ if self.block_format().is_some_and(BlockFormat::is_signed) => TexelType::SignedColor,
            _ if self.base == BaseFormat::Alpha => TexelType::Alpha,
            _ => TexelType::Color,
        }
    }

    /// The least value of each channel, unless it is a float. The greatest is 1.
    pub(crate) fn least_values(self) -> Option<[f32; 4]> {
        use TexelType::*;
        Some(match self.texel_type() {
            _ if self.is_float() => return None,
            Color | Alpha | Hilo => [0.0; 4],
            SignedColor | SignedAlpha | SignedHilo => [-1.0; 4],
            MixedColor => [-1.0, -1.0, -1.0, 0.0],
            Offsets | OffsetsMagnitude | OffsetsMagnitudeIntensity => [-1.0, -1.0, 0.0, 0.0],
        })
    }

    /// The only format in which pixels can be given for it, if it holds something other than colours.
    pub(crate) fn own_pixel_format(self) -> Option<PixelFormat> {
        match self.texel_type() {
            TexelType::Hilo | TexelType::SignedHilo => Some(PixelFormat::Hilo),
            TexelType::Offsets => Some(PixelFormat::Dsdt),
            TexelType::OffsetsMagnitude => Some(PixelFormat::DsdtMag),
            TexelType::OffsetsMagnitudeIntensity => Some(PixelFormat::DsdtMagVib),
            _ => self.index_bits().map(|_| PixelFormat::ColorIndex),
        }
    }

    /// How many bits an index has, if it is a paletted format.
    pub(crate) fn index_bits(self) -> Option<u8> {
        match self.resolved().kind {
            Kind::Indices(bits) => Some(bits),
            _ => None,
        }
    }

    /// Whether a framebuffer can have an image of it.
    pub(crate) fn is_renderable(self) -> bool {
        matches!(self.kind, Kind::Fixed(_) | Kind::Float(_))
    }

    /// Whether colours are decoded from sRGB when they are sampled.
    pub fn is_srgb(self) -> bool {
        self.uncompressed().kind == Kind::Fixed(Format::Rgba8Srgb)
    }

    /// Whether the name is that of a specific or a generic compressed format.
    pub fn is_compressed(self) -> bool {
        self.resolved().block_format().is_some() || matches!(self.kind, Kind::Generic(_))
    }

    /// Whether it is one of OpenGL 1.0's names, 1 to 4, which only `glTexImage` takes.
    pub fn is_component_count(self) -> bool {
        self.name <= 4
    }

    /// Whether its name says how much room a texel takes.
    pub(crate) fn is_sized(self) -> bool {
        let is_unsized_srgb = [gl::SRGB, gl::SRGB_ALPHA, gl::SLUMINANCE, gl::SLUMINANCE_ALPHA].contains(&self.name);
        let is_base_format = self.name == self.base.to_gl() || self.is_component_count();
        !is_base_format && !is_unsized_srgb && !matches!(self.kind, Kind::Generic(_))
    }

    /// The renderer's format for its texels, uncompressed.
    pub fn gpu_format(self, device: &Device) -> Format {
        match self.kind {
            Kind::Fixed(format) | Kind::Float(format) | Kind::Special(_, format) => device.nearest_format(format),
            Kind::Indices(_) => Format::Rgba8,
            _ => self.uncompressed().gpu_format(device),
        }
    }

    /// The resolution that queries report.
    pub fn sizes(self, device: &Device) -> ComponentSizes {
        use BaseFormat::*;
        let none = ComponentSizes::default();
        let bits = match self.gpu_format(device) {
            _ if let Some(index) = self.index_bits() => return ComponentSizes { index, ..none },
            _ if let Some(own) = self.own_pixel_format() => {
                return match own {
                    PixelFormat::Hilo => ComponentSizes { hilo: 16, ..none },
                    PixelFormat::Dsdt => ComponentSizes { offset: 8, ..none },
                    PixelFormat::DsdtMag => ComponentSizes { offset: 8, magnitude: 8, ..none },
                    _ => ComponentSizes { offset: 8, magnitude: 8, intensity: 8, ..none },
                };
            }
            _ if self.is_signed() => 8,
            Format::R16 | Format::Rg16 | Format::Rgba16 | Format::Depth16 => 16,
            Format::R16Float | Format::Rg16Float | Format::Rgba16Float if self.is_float() => 16,
            // A half float that stands in for a fixed-point value has the bits of its significand.
            Format::R16Float | Format::Rg16Float | Format::Rgba16Float => 11,
            Format::R32Float | Format::Rg32Float | Format::Rgba32Float if !self.is_float() => 16,
            Format::R32Float | Format::Rg32Float | Format::Rgba32Float => 32,
            Format::Depth32Float | Format::Depth32FloatStencil8 => 32,
            Format::Depth24 | Format::Depth24Stencil8 => 24,
            _ => 8,
        };
        let [red, green, blue, alpha] = match self.block_format() {
            None if self == Self::RGB565 => [5, 6, 5, 0],
            None if self.kind == Kind::Fixed(Format::Rgb10A2) => [10, 10, 10, 2],
            None => [bits; 4],
            Some(BlockFormat::Dxt1Rgb | BlockFormat::Dxt1Rgba) => [4, 4, 4, 1],
            Some(BlockFormat::Dxt3 | BlockFormat::Dxt5) => [4; 4],
            Some(_) => [8; 4],
        };
        let size = |bits, bases: &[BaseFormat]| if bases.contains(&self.base) { bits } else { 0 };
        ComponentSizes {
            red: size(red, &[Red, Rg, Rgb, Rgba]),
            green: size(green, &[Rg, Rgb, Rgba]),
            blue: size(blue, &[Rgb, Rgba]),
            alpha: size(alpha, &[Alpha, LuminanceAlpha, Rgba]),
            luminance: size(bits, &[Luminance, LuminanceAlpha]),
            intensity: size(bits, &[Intensity]),
            depth: size(bits, &[Depth, DepthStencil]),
            stencil: size(8, &[Stencil, DepthStencil]),
            ..none
        }
    }

    /// The blocks that a specific compressed format has.
    pub(crate) fn block_format(self) -> Option<BlockFormat> {
        match self.kind {
            Kind::Blocks(blocks) | Kind::SrgbBlocks(blocks) => Some(blocks),
            _ => None,
        }
    }

    /// The format that an image gets when this one is asked for.
    pub(crate) fn resolved(self) -> Self {
        match self.kind {
            Kind::Alias(name) => Self::find(name).unwrap_or(self),
            Kind::Generic(_) => self.uncompressed(),
            _ => self,
        }
    }

    /// What replaces a compressed format in an image that is not compressed. It goes by the name of its base
    /// format (section 3.8.1), even if it is sRGB.
    pub(crate) fn uncompressed(self) -> Self {
        let storage = match self.kind {
            Kind::Generic(storage) => storage,
            Kind::Blocks(blocks) => blocks.native_format(false).stand_in(),
            Kind::SrgbBlocks(_) => Format::Rgba8Srgb,
            Kind::Alias(_) => return self.resolved().uncompressed(),
            Kind::Fixed(_) | Kind::Float(_) | Kind::Special(..) | Kind::Indices(_) => return self,
        };
        Self { name: self.base.to_gl(), base: self.base, kind: Kind::Fixed(storage) }
    }

    /// Whether images of the two formats can be levels of one mipmap. They must have been given the same name, except
    /// that the component counts 1 to 4 stand for their base formats (section 3.8.1).
    pub(crate) fn matches(self, other: Self) -> bool {
        let name = |format: Self| if format.is_component_count() { format.base.to_gl() } else { format.name };
        (name(self), self.kind) == (name(other), other.kind)
    }

    /// The same format, stored in a way that the GPU can blend. A multisampled image needs that, because blending in a
    /// shader does not work on one.
    pub(crate) fn blendable(self, device: &Device) -> Self {
        let kind = match self.kind {
            Kind::Fixed(format) => Kind::Fixed(device.nearest_blendable(format)),
            Kind::Float(format) => Kind::Float(device.nearest_blendable(format)),
            other => other,
        };
        Self { kind, ..self }
    }
}

//! The `format` and `type` arguments of the pixel commands (tables 3.5, 3.6 and 3.8 to 3.11).

use afterglow_renderer::{Aspect, Channel, Format};

use super::swizzle::{A, B, G, One, R, Swizzle, Zero};
use crate::base::{Enumerant, Result};

gl_enum! {
    /// What the elements of a pixel in client memory mean.
    pub enum PixelFormat {
        ColorIndex = COLOR_INDEX,
        StencilIndex = STENCIL_INDEX,
        DepthComponent = DEPTH_COMPONENT,
        DepthStencil = DEPTH_STENCIL,
        Red = RED,
        Green = GREEN,
        Blue = BLUE,
        Alpha = ALPHA,
        Rg = RG,
        Rgb = RGB,
        Rgba = RGBA,
        Bgr = BGR,
        Bgra = BGRA,
        Abgr = ABGR_EXT,
        Luminance = LUMINANCE,
        LuminanceAlpha = LUMINANCE_ALPHA,
        Dudv = DUDV_ATI,
        Du8dv8 = DU8DV8_ATI,
        Hilo = HILO_NV,
        Dsdt = DSDT_NV,
        DsdtMag = DSDT_MAG_NV,
        DsdtMagVib = DSDT_MAG_VIB_NV,
    }
}

gl_enum! {
    /// How the elements of a pixel in client memory are stored.
    pub enum PixelType {
        Bitmap = BITMAP,
        UnsignedByte = UNSIGNED_BYTE,
        Byte = BYTE,
        UnsignedShort = UNSIGNED_SHORT,
        Short = SHORT,
        UnsignedInt = UNSIGNED_INT,
        Int = INT,
        HalfFloat = HALF_FLOAT,
        Float = FLOAT,
        UnsignedByte332 = UNSIGNED_BYTE_3_3_2,
        UnsignedByte233Rev = UNSIGNED_BYTE_2_3_3_REV,
        UnsignedShort565 = UNSIGNED_SHORT_5_6_5,
        UnsignedShort565Rev = UNSIGNED_SHORT_5_6_5_REV,
        UnsignedShort4444 = UNSIGNED_SHORT_4_4_4_4,
        UnsignedShort4444Rev = UNSIGNED_SHORT_4_4_4_4_REV,
        UnsignedShort5551 = UNSIGNED_SHORT_5_5_5_1,
        UnsignedShort1555Rev = UNSIGNED_SHORT_1_5_5_5_REV,
        UnsignedInt8888 = UNSIGNED_INT_8_8_8_8,
        UnsignedInt8888Rev = UNSIGNED_INT_8_8_8_8_REV,
        UnsignedInt1010102 = UNSIGNED_INT_10_10_10_2,
        UnsignedInt2101010Rev = UNSIGNED_INT_2_10_10_10_REV,
        UnsignedInt248 = UNSIGNED_INT_24_8,
        Float32UnsignedInt248Rev = FLOAT_32_UNSIGNED_INT_24_8_REV,
        UnsignedIntS8S888 = UNSIGNED_INT_S8_S8_8_8_NV,
        UnsignedInt88S8S8Rev = UNSIGNED_INT_8_8_S8_S8_REV_NV,
    }
}

/// The kinds of pixel group of section 3.6.5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelClass {
    /// Red, green, blue and alpha components.
    Color,
    /// An index into the colour maps.
    ColorIndex,
    /// A depth component.
    Depth,
    /// A stencil index.
    Stencil,
    /// A depth component and a stencil index.
    DepthStencil,
}

impl PixelClass {
    /// The aspects of a stored image that hold such pixels.
    pub fn aspects(self) -> &'static [Aspect] {
        match self {
            Self::Color | Self::ColorIndex => &[Aspect::Color],
            Self::Depth => &[Aspect::Depth],
            Self::Stencil => &[Aspect::Stencil],
            Self::DepthStencil => &[Aspect::Depth, Aspect::Stencil],
        }
    }
}

impl PixelFormat {
    /// The kind of group that the format yields.
    pub fn class(self) -> PixelClass {
        match self {
            Self::ColorIndex => PixelClass::ColorIndex,
            Self::StencilIndex => PixelClass::Stencil,
            Self::DepthComponent => PixelClass::Depth,
            Self::DepthStencil => PixelClass::DepthStencil,
            _ => PixelClass::Color,
        }
    }

    /// Whether it holds the inputs of texture shaders, which are not colours.
    pub(crate) fn is_for_texture_shaders(self) -> bool {
        matches!(self, Self::Hilo | Self::Dsdt | Self::DsdtMag | Self::DsdtMagVib)
    }

    /// Refuses it in a command whose pixels are not a texture's, if only a texture can have it.
    pub(crate) fn require_outside_textures(self) -> Result {
        if self.is_for_texture_shaders() { Err(invalid_enum!("{} is only for textures", self.name())) } else { Ok(()) }
    }

    /// The channel that each element is taken from, in memory order. Depth and indices count as red.
    pub(super) fn channels(self) -> &'static [Channel] {
        match self {
            Self::ColorIndex | Self::StencilIndex | Self::DepthComponent | Self::Red | Self::Luminance => &[R],
            Self::Green => &[G],
            Self::Blue => &[B],
            Self::Alpha => &[A],
            Self::Rg | Self::Dudv | Self::Du8dv8 | Self::Hilo | Self::Dsdt | Self::DepthStencil => &[R, G],
            Self::LuminanceAlpha => &[R, A],
            Self::Rgb | Self::DsdtMag => &[R, G, B],
            Self::Bgr => &[B, G, R],
            Self::Rgba | Self::DsdtMagVib => &[R, G, B, A],
            Self::Bgra => &[B, G, R, A],
            Self::Abgr => &[A, B, G, R],
        }
    }

    /// Makes RGBA of a group whose elements are in memory order: "conversion to RGB" and "final expansion".
    pub(super) fn expansion(self) -> Swizzle {
        let mut rgba = [Zero, Zero, Zero, One];
        for (&channel, element) in self.channels().iter().zip(Swizzle::IDENTITY.0) {
            rgba[channel as usize] = element;
        }
        if self.is_luminance() {
            rgba[..3].fill(R);
        }
        Swizzle(rgba)
    }

    pub(super) fn is_luminance(self) -> bool {
        matches!(self, Self::Luminance | Self::LuminanceAlpha)
    }
}

/// One element of a packed pixel.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub shift: u32,
    pub max: u32,
}

/// The fields of a word whose elements have `widths`. The first is in the highest bits, or if `reversed` in the lowest.
const fn fields<const N: usize>(widths: [u32; N], reversed: bool) -> [Field; N] {
    let mut fields = [Field { shift: 0, max: 0 }; N];
    let mut count = 0;
    let mut shift = 0;
    while count < N {
        let element = if reversed { count } else { N - 1 - count };
        fields[element] = Field { shift, max: (1 << widths[element]) - 1 };
        shift += widths[element];
        count += 1;
    }
    fields
}

impl PixelType {
    /// The bytes in one datum: an element, or a whole packed pixel.
    pub fn size(self) -> usize {
        match self {
            Self::Bitmap | Self::UnsignedByte | Self::Byte | Self::UnsignedByte332 | Self::UnsignedByte233Rev => 1,
            Self::UnsignedShort
            | Self::Short
            | Self::HalfFloat
            | Self::UnsignedShort565
            | Self::UnsignedShort565Rev
            | Self::UnsignedShort4444
            | Self::UnsignedShort4444Rev
            | Self::UnsignedShort5551
            | Self::UnsignedShort1555Rev => 2,
            _ => 4,
        }
    }

    /// Whether it is a packed type whose first two elements are signed.
    pub(super) fn has_signed_offsets(self) -> bool {
        matches!(self, Self::UnsignedIntS8S888 | Self::UnsignedInt88S8S8Rev)
    }

    /// The elements of a packed type.
    pub(super) fn fields(self) -> Option<&'static [Field]> {
        Some(match self {
            Self::UnsignedByte332 => const { &fields([3, 3, 2], false) },
            Self::UnsignedByte233Rev => const { &fields([3, 3, 2], true) },
            Self::UnsignedShort565 => const { &fields([5, 6, 5], false) },
            Self::UnsignedShort565Rev => const { &fields([5, 6, 5], true) },
            Self::UnsignedShort4444 => const { &fields([4, 4, 4, 4], false) },
            Self::UnsignedShort4444Rev => const { &fields([4, 4, 4, 4], true) },
            Self::UnsignedShort5551 => const { &fields([5, 5, 5, 1], false) },
            Self::UnsignedShort1555Rev => const { &fields([5, 5, 5, 1], true) },
            Self::UnsignedInt8888 | Self::UnsignedIntS8S888 => const { &fields([8, 8, 8, 8], false) },
            Self::UnsignedInt8888Rev | Self::UnsignedInt88S8S8Rev => const { &fields([8, 8, 8, 8], true) },
            Self::UnsignedInt1010102 => const { &fields([10, 10, 10, 2], false) },
            Self::UnsignedInt2101010Rev => const { &fields([10, 10, 10, 2], true) },
            Self::UnsignedInt248 => const { &fields([24, 8], false) },
            _ => return None,
        })
    }
}

/// A format and a type that go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    format: PixelFormat,
    ty: PixelType,
}

impl Encoding {
    /// Four bytes of colour.
    pub const RGBA8: Self = Self { format: PixelFormat::Rgba, ty: PixelType::UnsignedByte };
    /// Four floats of colour.
    pub const RGBA_FLOAT: Self = Self { format: PixelFormat::Rgba, ty: PixelType::Float };
    /// Depth as the renderer takes and gives it.
    pub const DEPTH_FLOAT: Self = Self { format: PixelFormat::DepthComponent, ty: PixelType::Float };
    /// Stencil as the renderer takes and gives it.
    pub const STENCIL8: Self = Self { format: PixelFormat::StencilIndex, ty: PixelType::UnsignedByte };
    /// Depth and stencil in one word.
    pub const DEPTH24_STENCIL8: Self = Self { format: PixelFormat::DepthStencil, ty: PixelType::UnsignedInt248 };
    /// A float of depth, and a word whose low byte is the stencil index.
    pub const DEPTH_STENCIL: Self = Self { format: PixelFormat::DepthStencil, ty: PixelType::Float32UnsignedInt248Rev };
    /// A byte for each colour index, whose low bit a bitmap takes.
    pub const INDEX8: Self = Self { format: PixelFormat::ColorIndex, ty: PixelType::UnsignedByte };
    /// The indices of a paletted texture.
    pub const INDEX16: Self = Self { format: PixelFormat::ColorIndex, ty: PixelType::UnsignedShort };
    /// The data of `glBitmap` and `glPolygonStipple`.
    pub const BITMAP: Self = Self { format: PixelFormat::ColorIndex, ty: PixelType::Bitmap };

    /// Checks that `ty` can hold `format`.
    pub fn new(format: PixelFormat, ty: PixelType) -> Result<Self> {
        use PixelFormat::{Abgr, Bgra, ColorIndex, DepthStencil, Rgb, Rgba, StencilIndex};
        if ty == PixelType::Bitmap && !matches!(format, ColorIndex | StencilIndex) {
            return Err(invalid_enum!("GL_BITMAP data holds indices, not {}", format.name()));
        }
        let holds_both = matches!(ty, PixelType::UnsignedInt248 | PixelType::Float32UnsignedInt248Rev);
        if format == DepthStencil && !holds_both {
            return Err(invalid_enum!("GL_DEPTH_STENCIL data needs a type that holds both, not {}", ty.name()));
        }
        let elements = if holds_both { Some(2) } else { ty.fields().map(<[_]>::len) };
        match (elements, format) {
            (None, _) | (Some(2), DepthStencil) | (Some(3), Rgb) => Ok(Self { format, ty }),
            (Some(4), Rgba | Bgra | Abgr) if !ty.has_signed_offsets() => Ok(Self { format, ty }),
            (_, PixelFormat::DsdtMagVib) if ty.has_signed_offsets() => Ok(Self { format, ty }),
            _ => Err(invalid_operation!("the packed type {} does not match {}", ty.name(), format.name())),
        }
    }

    /// The encoding in which texels of a renderer's format are written and read. For a depth-stencil format it is that
    /// of the depth, and for a block format that of the decoded texels.
    pub fn of_gpu_format(storage: Format) -> Self {
        use PixelFormat::{Red, Rg, Rgba};
        use PixelType::{Float, HalfFloat, UnsignedByte, UnsignedShort};
        let (format, ty) = match storage {
            Format::R8 => (Red, UnsignedByte),
            Format::Rg8 => (Rg, UnsignedByte),
            Format::R16 => (Red, UnsignedShort),
            Format::Rg16 => (Rg, UnsignedShort),
            Format::Rgba16 => (Rgba, UnsignedShort),
            Format::Rgb10A2 => (Rgba, PixelType::UnsignedInt2101010Rev),
            Format::R16Float => (Red, HalfFloat),
            Format::Rg16Float => (Rg, HalfFloat),
            Format::Rgba16Float => (Rgba, HalfFloat),
            Format::R32Float => (Red, Float),
            Format::Rg32Float => (Rg, Float),
            Format::Rgba32Float => (Rgba, Float),
            _ if storage.has(Aspect::Depth) => return Self::DEPTH_FLOAT,
            _ if storage.is_compressed() => return Self::of_gpu_format(storage.stand_in()),
            Format::Stencil8 => return Self::STENCIL8,
            _ => return Self::RGBA8,
        };
        Self { format, ty }
    }

    /// An encoding that loses nothing of a stored pixel of `class`.
    pub fn widest(class: PixelClass) -> Self {
        match class {
            PixelClass::Color | PixelClass::ColorIndex => Self::RGBA_FLOAT,
            PixelClass::Depth => Self::DEPTH_FLOAT,
            PixelClass::Stencil => Self::STENCIL8,
            PixelClass::DepthStencil => Self::DEPTH_STENCIL,
        }
    }

    /// The encoding in which one aspect of a renderer's format is written and read.
    pub fn of_aspect(storage: Format, aspect: Aspect) -> Self {
        if aspect == Aspect::Stencil { Self::STENCIL8 } else { Self::of_gpu_format(storage) }
    }

    /// The format.
    pub fn format(self) -> PixelFormat {
        self.format
    }

    /// The type.
    pub fn ty(self) -> PixelType {
        self.ty
    }

    /// The kind of group that the format yields.
    pub fn class(self) -> PixelClass {
        self.format.class()
    }

    /// The bits in one pixel.
    pub fn bits(self) -> usize {
        match self.ty {
            PixelType::Bitmap => 1,
            packed if packed.fields().is_some() => 8 * packed.size(),
            plain => 8 * plain.size() * self.format.channels().len(),
        }
    }
}

//! A texture's parameters (section 3.8.4).

use std::ops::Range;

use afterglow_renderer::{Compare, Light};
use afterglow_shader::{Channel, DepthMode};
use glam::Vec4;

use super::{ImageShape, TargetRules, TextureTarget};
use crate::base::{Enumerant, ParamName, Params, Result, Value};
use crate::state::saturate;

/// The greatest degree of anisotropy.
pub const MAX_ANISOTROPY: f32 = 16.0;

gl_enum! {
    /// A parameter of a texture (table 3.18).
    pub enum TexParam {
        WrapS = TEXTURE_WRAP_S,
        WrapT = TEXTURE_WRAP_T,
        WrapR = TEXTURE_WRAP_R,
        MinFilter = TEXTURE_MIN_FILTER,
        MagFilter = TEXTURE_MAG_FILTER,
        BorderColor = TEXTURE_BORDER_COLOR,
        BorderValues = TEXTURE_BORDER_VALUES_NV,
        Priority = TEXTURE_PRIORITY,
        MinLod = TEXTURE_MIN_LOD,
        MaxLod = TEXTURE_MAX_LOD,
        BaseLevel = TEXTURE_BASE_LEVEL,
        MaxLevel = TEXTURE_MAX_LEVEL,
        LodBias = TEXTURE_LOD_BIAS,
        DepthMode = DEPTH_TEXTURE_MODE,
        CompareMode = TEXTURE_COMPARE_MODE,
        CompareFunc = TEXTURE_COMPARE_FUNC,
        GenerateMipmap = GENERATE_MIPMAP,
        MaxAnisotropy = TEXTURE_MAX_ANISOTROPY_EXT,
        Resident = TEXTURE_RESIDENT,
        ImmutableFormat = TEXTURE_IMMUTABLE_FORMAT,
        SrgbDecode = TEXTURE_SRGB_DECODE_EXT,
        SwizzleR = TEXTURE_SWIZZLE_R,
        SwizzleG = TEXTURE_SWIZZLE_G,
        SwizzleB = TEXTURE_SWIZZLE_B,
        SwizzleA = TEXTURE_SWIZZLE_A,
        SwizzleRgba = TEXTURE_SWIZZLE_RGBA,
        CropRectangle = TEXTURE_CROP_RECT_OES,
    }
}

numbered_gl_enum! {
    /// How texels are blended. Magnification and blits take only the first two.
    pub enum TextureFilter {
        Nearest = NEAREST,
        Linear = LINEAR,
        NearestMipmapNearest = NEAREST_MIPMAP_NEAREST,
        LinearMipmapNearest = LINEAR_MIPMAP_NEAREST,
        NearestMipmapLinear = NEAREST_MIPMAP_LINEAR,
        LinearMipmapLinear = LINEAR_MIPMAP_LINEAR,
    }

    /// What lies outside a texture.
    pub enum WrapMode {
        Repeat = REPEAT,
        MirroredRepeat = MIRRORED_REPEAT,
        Clamp = CLAMP,
        ClampToEdge = CLAMP_TO_EDGE,
        ClampToBorder = CLAMP_TO_BORDER,
    }

    /// Whether a depth texture gives its depths, or compares with them.
    pub enum CompareMode {
        None = NONE,
        CompareRToTexture = COMPARE_R_TO_TEXTURE,
    }

    /// Whether an sRGB texture is decoded when it is sampled and when its mipmaps are made.
    pub enum SrgbDecode {
        Decode = DECODE_EXT,
        SkipDecode = SKIP_DECODE_EXT,
    }
}

gl_enum! {
    impl DepthMode { Luminance = LUMINANCE, Intensity = INTENSITY, Alpha = ALPHA, Red = RED }
}

gl_enum! {
    impl Channel { Red = RED, Green = GREEN, Blue = BLUE, Alpha = ALPHA, Zero = ZERO, One = ONE }
}

impl SrgbDecode {
    pub(super) fn light(self) -> Light {
        if self == Self::Decode { Light::Linear } else { Light::AsStored }
    }
}

impl ParamName for TexParam {
    fn count(self) -> usize {
        if matches!(self, Self::BorderColor | Self::BorderValues | Self::SwizzleRgba | Self::CropRectangle) {
            4
        } else {
            1
        }
    }

    fn takes_lone_value(self) -> bool {
        self.count() == 1
    }
}

impl TextureFilter {
    pub(super) fn uses_mipmaps(self) -> bool {
        !matches!(self, Self::Nearest | Self::Linear)
    }
}

/// A texture's parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextureParameters {
    pub wrap: [WrapMode; 3],
    pub min_filter: TextureFilter,
    pub mag_filter: TextureFilter,
    /// Kept as it was given, because a float texture uses it unclamped.
    pub border_color: Vec4,
    pub priority: f32,
    pub min_lod: f32,
    pub max_lod: f32,
    pub base_level: u32,
    pub max_level: u32,
    pub lod_bias: f32,
    pub depth_mode: DepthMode,
    pub compare_mode: CompareMode,
    pub compare_func: Compare,
    pub generate_mipmap: bool,
    pub max_anisotropy: f32,
    pub srgb_decode: SrgbDecode,
    pub swizzle: [Channel; 4],
    /// The x, y, width and height of the texels that `glDrawTexOES` draws.
    pub crop_rectangle: [i32; 4],
}

impl TextureParameters {
    pub fn new(target: TextureTarget) -> Self {
        let rectangle = target == TextureTarget::Rectangle;
        Self {
            wrap: [if rectangle { WrapMode::ClampToEdge } else { WrapMode::Repeat }; 3],
            min_filter: if rectangle { TextureFilter::Linear } else { TextureFilter::NearestMipmapLinear },
            mag_filter: TextureFilter::Linear,
            border_color: Vec4::ZERO,
            priority: 1.0,
            min_lod: -1000.0,
            max_lod: 1000.0,
            base_level: 0,
            max_level: 1000,
            lod_bias: 0.0,
            depth_mode: DepthMode::Luminance,
            compare_mode: CompareMode::None,
            compare_func: Compare::LessEqual,
            generate_mipmap: false,
            max_anisotropy: 1.0,
            srgb_decode: SrgbDecode::Decode,
            swizzle: Channel::IDENTITY,
            crop_rectangle: [0; 4],
        }
    }

    /// The levels of a full mipmap whose base has the shape `base`: level_base to q of section 3.8.8.
    pub fn mipmap_levels(&self, target: TextureTarget, base: ImageShape) -> Range<u32> {
        self.base_level..(self.base_level + target.mipmap_levels(base.extent)).min(self.max_level + 1)
    }

    pub fn set(&mut self, target: TextureTarget, name: TexParam, value: Params) -> Result {
        let rectangle = target == TextureTarget::Rectangle;
        let level = || u32::try_from(value.int()).map_err(|_| invalid_value!("{} is negative", name.name()));
        let wrap = || match value.enumerant()? {
            WrapMode::Repeat | WrapMode::MirroredRepeat if rectangle => {
                Err(invalid_enum!("a rectangle texture cannot repeat"))
            }
            mode => Ok(mode),
        };
        let filter = |mipmaps_allowed: bool| match value.enumerant::<TextureFilter>()? {
            filter if filter.uses_mipmaps() && !mipmaps_allowed => {
                Err(invalid_enum!("the {} of {} cannot be {}", name.name(), target.name(), filter.name()))
            }
            filter => Ok(filter),
        };
        match name {
            TexParam::WrapS => self.wrap[0] = wrap()?,
            TexParam::WrapT => self.wrap[1] = wrap()?,
            TexParam::WrapR => self.wrap[2] = wrap()?,
            TexParam::MinFilter => self.min_filter = filter(!rectangle)?,
            TexParam::MagFilter => self.mag_filter = filter(false)?,
            TexParam::BorderColor | TexParam::BorderValues => self.border_color = value.color(),
            TexParam::Priority => self.priority = saturate(value.color().x),
            TexParam::MinLod => self.min_lod = value.float(),
            TexParam::MaxLod => self.max_lod = value.float(),
            TexParam::BaseLevel => match level()? {
                // The extension's text has GL_INVALID_VALUE, which OpenGL 4.5 corrects.
                1.. if rectangle => return Err(invalid_operation!("a rectangle texture has only level 0")),
                level => self.base_level = level,
            },
            TexParam::MaxLevel => self.max_level = level()?,
            TexParam::LodBias => self.lod_bias = value.float(),
            TexParam::DepthMode => self.depth_mode = value.enumerant()?,
            TexParam::CompareMode => self.compare_mode = value.enumerant()?,
            TexParam::CompareFunc => self.compare_func = value.enumerant()?,
            TexParam::GenerateMipmap => self.generate_mipmap = value.boolean(),
            TexParam::MaxAnisotropy => match value.float() {
                degree @ 1.0.. => self.max_anisotropy = degree.min(MAX_ANISOTROPY),
                degree => return Err(invalid_value!("the degree of anisotropy is {degree}, which is below 1")),
            },
            TexParam::CropRectangle => self.crop_rectangle = value.vector().round().as_ivec4().into(),
            TexParam::SrgbDecode => self.srgb_decode = value.enumerant()?,
            TexParam::SwizzleR => self.swizzle[0] = value.enumerant()?,
            TexParam::SwizzleG => self.swizzle[1] = value.enumerant()?,
            TexParam::SwizzleB => self.swizzle[2] = value.enumerant()?,
            TexParam::SwizzleA => self.swizzle[3] = value.enumerant()?,
            TexParam::SwizzleRgba => {
                let [red, green, blue, alpha] = value.vector().to_array().map(|name| Channel::parse(name as u32));
                self.swizzle = [red?, green?, blue?, alpha?];
            }
            TexParam::Resident | TexParam::ImmutableFormat => {
                return Err(invalid_enum!("{} cannot be set", name.name()));
            }
        }
        Ok(())
    }

    pub fn get(&self, name: TexParam) -> Value {
        match name {
            TexParam::WrapS => self.wrap[0].into(),
            TexParam::WrapT => self.wrap[1].into(),
            TexParam::WrapR => self.wrap[2].into(),
            TexParam::MinFilter => self.min_filter.into(),
            TexParam::MagFilter => self.mag_filter.into(),
            TexParam::BorderColor | TexParam::BorderValues => Value::normalized(self.border_color),
            TexParam::Priority => Value::normalized(self.priority),
            TexParam::MinLod => self.min_lod.into(),
            TexParam::MaxLod => self.max_lod.into(),
            TexParam::BaseLevel => self.base_level.into(),
            TexParam::MaxLevel => self.max_level.into(),
            TexParam::LodBias => self.lod_bias.into(),
            TexParam::DepthMode => self.depth_mode.into(),
            TexParam::CompareMode => self.compare_mode.into(),
            TexParam::CompareFunc => self.compare_func.into(),
            TexParam::GenerateMipmap => self.generate_mipmap.into(),
            TexParam::MaxAnisotropy => self.max_anisotropy.into(),
            TexParam::Resident => true.into(),
            // The images decide this, and the command asks them first.
            TexParam::ImmutableFormat => false.into(),
            TexParam::CropRectangle => self.crop_rectangle.into(),
            TexParam::SrgbDecode => self.srgb_decode.into(),
            TexParam::SwizzleR => self.swizzle[0].into(),
            TexParam::SwizzleG => self.swizzle[1].into(),
            TexParam::SwizzleB => self.swizzle[2].into(),
            TexParam::SwizzleA => self.swizzle[3].into(),
            TexParam::SwizzleRgba => self.swizzle.map(Channel::to_gl).into(),
        }
    }
}

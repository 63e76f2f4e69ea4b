//! The state of a texture shader stage that decides its program.

use crate::SamplerTarget;

/// What a texture's components mean, and which of them are signed (NV_texture_shader, tables 3.15 and 3.16).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TexelType {
    /// A colour, as in any ordinary texture.
    #[default]
    Color,
    /// The same, of a texture that has only alpha.
    Alpha,
    /// A colour from -1 to 1.
    SignedColor,
    /// The same, of a texture that has only alpha.
    SignedAlpha,
    /// Signed red, green and blue, with an unsigned alpha.
    MixedColor,
    /// Two components of high precision, `HI` and `LO`.
    Hilo,
    /// The same, from -1 to 1. They are x and y of a unit vector.
    SignedHilo,
    /// Signed offsets for another stage's s and t, `DS` and `DT`.
    Offsets,
    /// The same, with a magnitude in z.
    OffsetsMagnitude,
    /// The same, with an intensity in w too.
    OffsetsMagnitudeIntensity,
}

impl TexelType {
    /// Whether it is a colour, and not only an input for another stage.
    pub fn is_color(self) -> bool {
        self.is_unsigned_color() || self.is_signed_color()
    }

    /// Whether it is a colour that has no negative components.
    pub fn is_unsigned_color(self) -> bool {
        matches!(self, Self::Color | Self::Alpha)
    }

    /// Whether it is a colour that may have some.
    pub fn is_signed_color(self) -> bool {
        matches!(self, Self::SignedColor | Self::SignedAlpha | Self::MixedColor)
    }

    /// Whether it gives the texture environment anything to apply.
    pub fn has_color(self) -> bool {
        self.is_color() || self == Self::OffsetsMagnitudeIntensity
    }
}

/// `SHADER_OPERATION_NV` (section 3.8.13.1). The input is the result of the stage that [`ShaderStage::input`] names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ShaderOperation {
    /// Nothing.
    #[default]
    None,
    /// An ordinary lookup in the 1D texture.
    Texture1d,
    /// The same in the 2D texture.
    Texture2d,
    /// The same in the 3D texture.
    Texture3d,
    /// The same in the rectangle texture.
    TextureRectangle,
    /// The same in the cube map.
    TextureCubeMap,
    /// The coordinates as a colour.
    PassThrough,
    /// Discards the fragment, by the signs of the coordinates.
    CullFragment,
    /// A lookup whose coordinates the input moves.
    Offset2d,
    /// The same, and the input's magnitude scales the colour.
    Offset2dScale,
    /// [`Self::Offset2d`], in the rectangle texture.
    OffsetRectangle,
    /// [`Self::Offset2dScale`], in the rectangle texture.
    OffsetRectangleScale,
    /// A lookup at the input's alpha and red.
    DependentAlphaRed,
    /// A lookup at the input's green and blue.
    DependentGreenBlue,
    /// The dot product of the coordinates and the input, for a later stage.
    Dot,
    /// The last stage's dot product, divided by this one's, becomes the fragment's depth.
    DotDepthReplace,
    /// A lookup at the last stage's dot product and this one's.
    Dot2d,
    /// The same in the rectangle texture.
    DotRectangle,
    /// A lookup at the dot products of the last two stages and of this one.
    Dot3d,
    /// The same in the cube map.
    DotCubeMap,
    /// A lookup in the cube map at the dot products of the last stage, this one and the next.
    DotDiffuseCubeMap,
    /// A lookup in the cube map, by reflection about the vector of three dot products. The three q give the eye.
    DotReflectCubeMap,
    /// The same with a constant eye.
    DotConstEyeReflectCubeMap,
}

impl ShaderOperation {
    /// The texture that it looks up.
    pub fn target(self) -> Option<SamplerTarget> {
        use ShaderOperation::*;
        Some(match self {
            None | PassThrough | CullFragment | Dot | DotDepthReplace => return Option::None,
            Texture1d => SamplerTarget::D1,
            Texture2d | Offset2d | Offset2dScale | DependentAlphaRed | DependentGreenBlue | Dot2d => SamplerTarget::D2,
            Texture3d | Dot3d => SamplerTarget::D3,
            TextureRectangle | OffsetRectangle | OffsetRectangleScale | DotRectangle => SamplerTarget::Rectangle,
            TextureCubeMap | DotCubeMap | DotDiffuseCubeMap | DotReflectCubeMap | DotConstEyeReflectCubeMap => {
                SamplerTarget::Cube
            }
        })
    }

    /// How many stages must come before it (section 3.8.13.2).
    pub fn earlier_stages(self) -> usize {
        use ShaderOperation::*;
        match self {
            None | Texture1d | Texture2d | Texture3d | TextureRectangle | TextureCubeMap | PassThrough
            | CullFragment => 0,
            Offset2d | Offset2dScale | OffsetRectangle | OffsetRectangleScale | DependentAlphaRed
            | DependentGreenBlue | Dot => 1,
            DotDepthReplace | Dot2d | DotRectangle | DotDiffuseCubeMap => 2,
            Dot3d | DotCubeMap | DotReflectCubeMap | DotConstEyeReflectCubeMap => 3,
        }
    }

    /// Whether another stage must come after it.
    pub fn needs_later_stage(self) -> bool {
        matches!(self, Self::Dot | Self::DotDiffuseCubeMap)
    }

    pub(super) fn is_reflection(self) -> bool {
        matches!(self, Self::DotReflectCubeMap | Self::DotConstEyeReflectCubeMap)
    }
}

/// One unit's texture shader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShaderStage {
    /// What it does.
    pub operation: ShaderOperation,
    /// `PREVIOUS_TEXTURE_INPUT_NV`: the earlier stage whose result it takes.
    pub input: u8,
    /// Whether a dot product takes an unsigned colour from 0..1 to -1..1 first.
    pub expands_colors: bool,
    /// For each coordinate, whether [`ShaderOperation::CullFragment`] keeps the fragments where it is negative, or the
    /// others.
    pub keeps_negative: [bool; 4],
}

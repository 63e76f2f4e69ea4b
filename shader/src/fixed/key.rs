//! The state that shapes the fixed-function programs.

use super::texture_shaders::{ShaderStages, TexelType};
use crate::{MAX_LIGHTS, MAX_TEXTURE_UNITS, SamplerTarget};

/// The state that shapes the fixed-function vertex program.
///
/// The program writes every varying and linking drops the unread ones, so unused units can keep their defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct VertexKey {
    /// Set while `LIGHTING` is enabled.
    pub lighting: Option<LightingKey>,
    /// What is done to the transformed normal.
    pub normals: NormalMode,
    /// How each set of texture coordinates is made.
    pub tex_coords: [TexCoordKey; MAX_TEXTURE_UNITS],
    /// Where the fog coordinate comes from.
    pub fog_source: FogSource,
    /// Write an attenuated point size. It goes with [`PointKey::program_size`](crate::PointKey::program_size).
    pub point_attenuation: bool,
    /// Write a point size too, which starts from [`Attribute::PointSize`](crate::Attribute::PointSize).
    pub point_size_array: bool,
}

/// The shape of the lighting equation (section 2.14.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LightingKey {
    /// The enabled lights.
    pub lights: [Option<LightKey>; MAX_LIGHTS],
    /// `LIGHT_MODEL_LOCAL_VIEWER`.
    pub local_viewer: bool,
    /// `LIGHT_MODEL_TWO_SIDE`. It goes with [`LinkKey::two_sided`](crate::LinkKey::two_sided).
    pub two_sided: bool,
    /// `LIGHT_MODEL_COLOR_CONTROL` is `SEPARATE_SPECULAR_COLOR`.
    pub separate_specular: bool,
    /// Indexed by [`Face`](crate::Face), then by [`MaterialProperty`](crate::MaterialProperty).
    pub materials: [[MaterialSource; 5]; 2],
}

/// The shape of one light's term.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LightKey {
    /// The position's w is not 0.
    pub positional: bool,
    /// The cutoff is not 180.
    pub spot: bool,
    /// The light is positional and its attenuation is not (1, 0, 0).
    pub attenuated: bool,
}

/// Where a property of a material comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MaterialSource {
    /// [`StateVar::Material`](crate::StateVar::Material).
    #[default]
    State,
    /// The vertex's colour, under `COLOR_MATERIAL`.
    Color,
    /// [`Attribute::material`](crate::Attribute::material), for `glMaterial` between `glBegin` and `glEnd`.
    Attribute,
}

/// What is done to a normal in eye coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NormalMode {
    /// Nothing.
    #[default]
    Plain,
    /// `RESCALE_NORMAL` alone.
    Rescale,
    /// `NORMALIZE`.
    Normalize,
}

/// How one set of texture coordinates is made (section 2.11.4).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TexCoordKey {
    /// The mode of each of s, t, r and q whose generation is enabled.
    pub generate: [Option<TexGenMode>; 4],
    /// The texture matrix is not the identity.
    pub matrix: bool,
}

/// `TEXTURE_GEN_MODE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TexGenMode {
    /// `OBJECT_LINEAR`.
    ObjectLinear,
    /// `EYE_LINEAR`.
    EyeLinear,
    /// `SPHERE_MAP`.
    SphereMap,
    /// `REFLECTION_MAP`.
    ReflectionMap,
    /// `NORMAL_MAP`.
    NormalMap,
}

/// `FOG_COORD_SRC`, and `FOG_DISTANCE_MODE_NV` where that is the fragment's depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FogSource {
    /// The absolute value of eye z.
    #[default]
    EyePlaneAbsolute,
    /// Eye z.
    EyePlane,
    /// The distance from the eye.
    EyeRadial,
    /// The fog coordinate attribute.
    Coordinate,
}

/// The state that shapes the fixed-function fragment program. Fog is [`LinkKey::fog`](crate::LinkKey::fog).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FragmentKey {
    /// The units that are enabled and whose texture is complete.
    pub units: [Option<UnitKey>; MAX_TEXTURE_UNITS],
    /// Add the secondary colour (section 3.9).
    pub color_sum: bool,
    /// `CLAMP_FRAGMENT_COLOR_ARB` is off, so that sums are not clamped.
    pub unclamped: bool,
    /// For each unit, the unit whose coordinates it looks up with, if they are not simply its own.
    pub coord_sets: [Option<u8>; MAX_TEXTURE_UNITS],
    /// For each unit that holds a bump map, the unit whose coordinates that moves (`ATI_envmap_bumpmap`).
    pub bump_targets: [Option<u8>; MAX_TEXTURE_UNITS],
    /// What each unit's texture holds.
    pub texel_types: [TexelType; MAX_TEXTURE_UNITS],
    /// The texture shaders, if they are on. A stage that is not consistent has no operation here.
    pub texture_shaders: Option<ShaderStages>,
}

/// One texture unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnitKey {
    /// The enabled target of highest priority.
    pub target: SamplerTarget,
    /// It holds a depth texture whose compare mode is not `NONE`.
    pub shadow: bool,
    /// The texture function.
    pub env: TexEnv,
}

/// `TEXTURE_ENV_MODE`, with the state that the mode reads (section 3.8.13).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TexEnv {
    /// `NONE`: the unit leaves the colour as it is.
    None,
    /// `REPLACE`.
    Replace(TexEnvFormat),
    /// `MODULATE`.
    Modulate(TexEnvFormat),
    /// `DECAL`.
    Decal(TexEnvFormat),
    /// `BLEND`.
    Blend(TexEnvFormat),
    /// `ADD`.
    Add(TexEnvFormat),
    /// `COMBINE` or `COMBINE4_NV`.
    Combine {
        /// The function of red, green and blue.
        rgb: Combiner,
        /// The function of alpha.
        alpha: Combiner,
    },
}

/// The base internal formats, as far as the texture functions tell them apart. A depth texture goes by its mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TexEnvFormat {
    /// `ALPHA`.
    Alpha,
    /// `LUMINANCE`.
    Luminance,
    /// `LUMINANCE_ALPHA`.
    LuminanceAlpha,
    /// `RED`, `RG` or `RGB`.
    Color,
    /// `RGBA`.
    ColorAlpha,
    /// `INTENSITY`.
    Intensity,
}

/// One half of a combiner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Combiner {
    /// `COMBINE_RGB` or `COMBINE_ALPHA`.
    pub function: CombineFunction,
    /// Arg0 to Arg3, of which the function reads the first [`CombineFunction::arguments`].
    pub arguments: [CombineArgument; 4],
    /// The base 2 logarithm of `RGB_SCALE` or `ALPHA_SCALE`.
    pub shift: u8,
}

impl Combiner {
    /// The combiner without the arguments that it does not read.
    pub fn canonical(mut self) -> Self {
        self.arguments[self.function.arguments()..].fill(CombineArgument::default());
        self
    }
}

/// A combiner's function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CombineFunction {
    /// Arg0.
    #[default]
    Replace,
    /// Arg0 × Arg1.
    Modulate,
    /// Arg0 + Arg1.
    Add,
    /// Arg0 + Arg1 − ½.
    AddSigned,
    /// Arg0 × Arg2 + Arg1 × (1 − Arg2).
    Interpolate,
    /// Arg0 − Arg1.
    Subtract,
    /// 4 × (Arg0 − ½) · (Arg1 − ½).
    Dot3Rgb,
    /// The same, in alpha too.
    Dot3Rgba,
    /// `DOT3_RGB_EXT`, which ignores the scale.
    Dot3RgbUnscaled,
    /// `DOT3_RGBA_EXT`, which ignores the scale.
    Dot3RgbaUnscaled,
    /// Arg0 × Arg2 + Arg1, from `ATI_texture_env_combine3`.
    ModulateAdd,
    /// Arg0 × Arg2 + Arg1 − ½.
    ModulateSignedAdd,
    /// Arg0 × Arg2 − Arg1.
    ModulateSubtract,
    /// Arg0 × Arg1 + Arg2 × Arg3: `ADD` under `COMBINE4_NV`.
    AddProducts,
    /// Arg0 × Arg1 + Arg2 × Arg3 − ½: `ADD_SIGNED` under `COMBINE4_NV`.
    AddProductsSigned,
}

impl CombineFunction {
    /// How many arguments it reads.
    pub const fn arguments(self) -> usize {
        match self {
            Self::Replace => 1,
            Self::Interpolate | Self::ModulateAdd | Self::ModulateSignedAdd | Self::ModulateSubtract => 3,
            Self::AddProducts | Self::AddProductsSigned => 4,
            _ => 2,
        }
    }
}

/// A combiner's `SRCn` and `OPERANDn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CombineArgument {
    /// The colour that is read.
    pub source: CombineSource,
    /// What is taken from it.
    pub operand: CombineOperand,
}

/// `SRCn_RGB` or `SRCn_ALPHA`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CombineSource {
    /// This unit's texture.
    #[default]
    Texture,
    /// The texture of any unit.
    Unit(u8),
    /// `TEXTURE_ENV_COLOR`.
    Constant,
    /// The fragment's primary colour.
    PrimaryColor,
    /// The result of the unit before.
    Previous,
    /// `ZERO`.
    Zero,
    /// `ONE`.
    One,
}

/// `OPERANDn_RGB` or `OPERANDn_ALPHA`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CombineOperand {
    /// `SRC_COLOR`.
    #[default]
    Color,
    /// `ONE_MINUS_SRC_COLOR`.
    OneMinusColor,
    /// `SRC_ALPHA`.
    Alpha,
    /// `ONE_MINUS_SRC_ALPHA`.
    OneMinusAlpha,
}

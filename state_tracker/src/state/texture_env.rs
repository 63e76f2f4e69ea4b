//! Texture units, and the function that each applies (section 3.8.13).

use afterglow_shader::SamplerTarget;
use afterglow_shader::fixed::{
    CombineArgument, CombineFunction, CombineOperand, CombineSource, Combiner, TexEnv, TexEnvFormat,
};
use glam::Vec4;

use super::texture_shader::{ShaderSetting, TextureShader};
use super::{Capability, Dirty, SgisUnit, State, TexGen, store};
use crate::base::limits::{TEXTURE_IMAGE_UNITS, TEXTURE_UNITS};
use crate::base::{Enumerant, Nth, ParamName, Params, Result, Value, consts};

/// `GL_TEXTUREi`, for any of the units that a texture can be bound to.
pub type ImageUnit = Nth<{ consts::TEXTURE0 }, TEXTURE_IMAGE_UNITS>;

/// `GL_TEXTUREi`, for one of fixed function's units, which are the ones that have texture coordinates.
pub type TextureUnit = Nth<{ consts::TEXTURE0 }, TEXTURE_UNITS>;

gl_enum! {
    /// The part of a unit that `glTexEnv` sets.
    pub enum TexEnvTarget {
        TextureEnv = TEXTURE_ENV,
        TextureFilterControl = TEXTURE_FILTER_CONTROL,
        PointSprite = POINT_SPRITE,
        TextureShader = TEXTURE_SHADER_NV,
    }

    /// A parameter of a texture unit.
    pub enum TexEnvParam {
        Source0Rgb = SRC0_RGB, Source0Alpha = SRC0_ALPHA,
        Source1Rgb = SRC1_RGB, Source1Alpha = SRC1_ALPHA,
        Source2Rgb = SRC2_RGB, Source2Alpha = SRC2_ALPHA,
        Source3Rgb = SOURCE3_RGB_NV, Source3Alpha = SOURCE3_ALPHA_NV,
        Operand0Rgb = OPERAND0_RGB, Operand0Alpha = OPERAND0_ALPHA,
        Operand1Rgb = OPERAND1_RGB, Operand1Alpha = OPERAND1_ALPHA,
        Operand2Rgb = OPERAND2_RGB, Operand2Alpha = OPERAND2_ALPHA,
        Operand3Rgb = OPERAND3_RGB_NV, Operand3Alpha = OPERAND3_ALPHA_NV,
        CombineRgb = COMBINE_RGB, CombineAlpha = COMBINE_ALPHA,
        RgbScale = RGB_SCALE, AlphaScale = ALPHA_SCALE,
        Mode = TEXTURE_ENV_MODE,
        Color = TEXTURE_ENV_COLOR,
        LodBias = TEXTURE_LOD_BIAS,
        CoordReplace = COORD_REPLACE,
        CoordSet = TEXTURE_ENV_COORD_SET_SGIS,
        BumpTarget = BUMP_TARGET_ATI,
        ShaderOperation = SHADER_OPERATION_NV,
        PreviousTextureInput = PREVIOUS_TEXTURE_INPUT_NV,
        DotProductMapping = RGBA_UNSIGNED_DOT_PRODUCT_MAPPING_NV,
        CullModes = CULL_MODES_NV,
        OffsetMatrix = OFFSET_TEXTURE_MATRIX_NV,
        OffsetScale = OFFSET_TEXTURE_SCALE_NV,
        OffsetBias = OFFSET_TEXTURE_BIAS_NV,
        ConstEye = CONST_EYE_NV,
        ShaderConsistent = SHADER_CONSISTENT_NV,
    }
}

numbered_gl_enum! {
    /// How a texture's colour changes a fragment's.
    pub enum TexEnvMode {
        Replace = REPLACE,
        Modulate = MODULATE,
        Decal = DECAL,
        Blend = BLEND,
        Add = ADD,
        Combine = COMBINE,
        Combine4 = COMBINE4_NV,
        None = NONE,
    }

    /// A combiner's function.
    pub enum CombineMode {
        Replace = REPLACE,
        Modulate = MODULATE,
        Add = ADD,
        AddSigned = ADD_SIGNED,
        Interpolate = INTERPOLATE,
        Subtract = SUBTRACT,
        ModulateAdd = MODULATE_ADD_ATI,
        ModulateSignedAdd = MODULATE_SIGNED_ADD_ATI,
        ModulateSubtract = MODULATE_SUBTRACT_ATI,
        Dot3Rgb = DOT3_RGB,
        Dot3Rgba = DOT3_RGBA,
        Dot3RgbExt = DOT3_RGB_EXT,
        Dot3RgbaExt = DOT3_RGBA_EXT,
        BumpEnvmap = BUMP_ENVMAP_ATI,
    }
}

gl_enum! {
    impl CombineOperand {
        Color = SRC_COLOR, OneMinusColor = ONE_MINUS_SRC_COLOR, Alpha = SRC_ALPHA, OneMinusAlpha = ONE_MINUS_SRC_ALPHA,
    }
}

impl Enumerant for CombineSource {
    fn from_gl(value: u32) -> Option<Self> {
        let named = [Self::Texture, Self::Constant, Self::PrimaryColor, Self::Previous, Self::Zero, Self::One];
        let unit = || TextureUnit::from_gl(value).map(|unit| Self::Unit(unit.index() as u8));
        named.into_iter().find(|source| source.to_gl() == value).or_else(unit)
    }

    fn to_gl(self) -> u32 {
        match self {
            Self::Texture => consts::TEXTURE,
            Self::Unit(unit) => consts::TEXTURE0 + u32::from(unit),
            Self::Constant => consts::CONSTANT,
            Self::PrimaryColor => consts::PRIMARY_COLOR,
            Self::Previous => consts::PREVIOUS,
            Self::Zero => consts::ZERO,
            Self::One => consts::ONE,
        }
    }
}

impl ParamName for TexEnvParam {
    fn count(self) -> usize {
        match self {
            Self::Color | Self::CullModes | Self::OffsetMatrix => 4,
            Self::ConstEye => 3,
            _ => 1,
        }
    }
}

impl CombineMode {
    fn needs_rgb(self) -> bool {
        matches!(self, Self::Dot3Rgb | Self::Dot3Rgba | Self::Dot3RgbExt | Self::Dot3RgbaExt | Self::BumpEnvmap)
    }
}

/// What a [`TexEnvParam`] stands for.
enum Setting {
    Mode,
    Color,
    LodBias,
    CoordReplace,
    CoordSet,
    BumpTarget,
    Combine(Portion, CombineSetting),
    Shader(ShaderSetting),
    /// It depends on the textures, so the command answers it.
    ShaderConsistent,
}

/// The part of a colour that a combiner works on.
#[derive(Clone, Copy, PartialEq)]
enum Portion {
    Rgb,
    Alpha,
}

/// A parameter of a combiner. A source or an operand has the number of its argument.
enum CombineSetting {
    Function,
    Scale,
    Source(usize),
    Operand(usize),
}

impl TexEnvParam {
    fn setting(self) -> Setting {
        use CombineSetting::{Function, Operand, Scale, Source};
        use Portion::{Alpha, Rgb};
        match self {
            Self::Mode => Setting::Mode,
            Self::Color => Setting::Color,
            Self::LodBias => Setting::LodBias,
            Self::CoordReplace => Setting::CoordReplace,
            Self::CoordSet => Setting::CoordSet,
            Self::BumpTarget => Setting::BumpTarget,
            Self::ShaderOperation => Setting::Shader(ShaderSetting::Operation),
            Self::PreviousTextureInput => Setting::Shader(ShaderSetting::Input),
            Self::DotProductMapping => Setting::Shader(ShaderSetting::Mapping),
            Self::CullModes => Setting::Shader(ShaderSetting::CullModes),
            Self::OffsetMatrix => Setting::Shader(ShaderSetting::OffsetMatrix),
            Self::OffsetScale => Setting::Shader(ShaderSetting::OffsetScale),
            Self::OffsetBias => Setting::Shader(ShaderSetting::OffsetBias),
            Self::ConstEye => Setting::Shader(ShaderSetting::ConstantEye),
            Self::ShaderConsistent => Setting::ShaderConsistent,
            Self::CombineRgb => Setting::Combine(Rgb, Function),
            Self::RgbScale => Setting::Combine(Rgb, Scale),
            Self::Source0Rgb => Setting::Combine(Rgb, Source(0)),
            Self::Source1Rgb => Setting::Combine(Rgb, Source(1)),
            Self::Source2Rgb => Setting::Combine(Rgb, Source(2)),
            Self::Source3Rgb => Setting::Combine(Rgb, Source(3)),
            Self::Operand0Rgb => Setting::Combine(Rgb, Operand(0)),
            Self::Operand1Rgb => Setting::Combine(Rgb, Operand(1)),
            Self::Operand2Rgb => Setting::Combine(Rgb, Operand(2)),
            Self::Operand3Rgb => Setting::Combine(Rgb, Operand(3)),
            Self::CombineAlpha => Setting::Combine(Alpha, Function),
            Self::AlphaScale => Setting::Combine(Alpha, Scale),
            Self::Source0Alpha => Setting::Combine(Alpha, Source(0)),
            Self::Source1Alpha => Setting::Combine(Alpha, Source(1)),
            Self::Source2Alpha => Setting::Combine(Alpha, Source(2)),
            Self::Source3Alpha => Setting::Combine(Alpha, Source(3)),
            Self::Operand0Alpha => Setting::Combine(Alpha, Operand(0)),
            Self::Operand1Alpha => Setting::Combine(Alpha, Operand(1)),
            Self::Operand2Alpha => Setting::Combine(Alpha, Operand(2)),
            Self::Operand3Alpha => Setting::Combine(Alpha, Operand(3)),
        }
    }

    /// The target that it belongs to.
    pub fn target(self) -> TexEnvTarget {
        match self.setting() {
            Setting::LodBias => TexEnvTarget::TextureFilterControl,
            Setting::CoordReplace => TexEnvTarget::PointSprite,
            Setting::Shader(_) | Setting::ShaderConsistent => TexEnvTarget::TextureShader,
            _ => TexEnvTarget::TextureEnv,
        }
    }

    fn check_target(self, target: TexEnvTarget) -> Result {
        let owner = self.target();
        if target == owner { Ok(()) } else { Err(invalid_enum!("{} belongs to {}", self.name(), owner.name())) }
    }
}

/// The combiner of one [`Portion`].
#[derive(Clone, Copy, PartialEq)]
struct Combine {
    mode: CombineMode,
    arguments: [CombineArgument; 4],
    /// The base 2 logarithm of the scale.
    shift: u8,
}

impl Combine {
    fn new(plain: CombineOperand, inverted: CombineOperand) -> Self {
        let arguments = [
            (CombineSource::Texture, plain),
            (CombineSource::Previous, plain),
            (CombineSource::Constant, CombineOperand::Alpha),
            (CombineSource::Zero, inverted),
        ];
        let arguments = arguments.map(|(source, operand)| CombineArgument { source, operand });
        Self { mode: CombineMode::Modulate, arguments, shift: 0 }
    }

    /// Sets a parameter, which errors call `name`.
    fn set(&mut self, portion: Portion, setting: CombineSetting, name: TexEnvParam, value: Params) -> Result<Dirty> {
        Ok(match setting {
            CombineSetting::Function => {
                let mode: CombineMode = value.enumerant()?;
                if portion == Portion::Alpha && mode.needs_rgb() {
                    return Err(invalid_enum!("{} cannot combine alpha", mode.name()));
                }
                store(&mut self.mode, mode, Dirty::TEXTURING)
            }
            CombineSetting::Scale => {
                let shift = match value.float() {
                    1.0 => 0,
                    2.0 => 1,
                    4.0 => 2,
                    _ => return Err(invalid_value!("{} must be 1, 2 or 4", name.name())),
                };
                store(&mut self.shift, shift, Dirty::TEXTURING)
            }
            CombineSetting::Source(argument) => {
                store(&mut self.arguments[argument].source, value.enumerant()?, Dirty::TEXTURING)
            }
            CombineSetting::Operand(argument) => {
                let operand: CombineOperand = value.enumerant()?;
                let is_color = matches!(operand, CombineOperand::Color | CombineOperand::OneMinusColor);
                if portion == Portion::Alpha && is_color {
                    return Err(invalid_enum!("{} is not an operand for alpha", operand.name()));
                }
                store(&mut self.arguments[argument].operand, operand, Dirty::TEXTURING)
            }
        })
    }

    fn get(&self, setting: CombineSetting) -> Value {
        match setting {
            CombineSetting::Function => self.mode.into(),
            CombineSetting::Scale => (1 << self.shift).into(),
            CombineSetting::Source(argument) => self.arguments[argument].source.into(),
            CombineSetting::Operand(argument) => self.arguments[argument].operand.into(),
        }
    }

    fn key(self, env: TexEnvMode) -> Combiner {
        let function = match self.mode {
            CombineMode::Add if env == TexEnvMode::Combine4 => CombineFunction::AddProducts,
            CombineMode::AddSigned if env == TexEnvMode::Combine4 => CombineFunction::AddProductsSigned,
            // A bump map's unit applies no function.
            CombineMode::Replace | CombineMode::BumpEnvmap => CombineFunction::Replace,
            CombineMode::Modulate => CombineFunction::Modulate,
            CombineMode::Add => CombineFunction::Add,
            CombineMode::AddSigned => CombineFunction::AddSigned,
            CombineMode::Interpolate => CombineFunction::Interpolate,
            CombineMode::Subtract => CombineFunction::Subtract,
            CombineMode::ModulateAdd => CombineFunction::ModulateAdd,
            CombineMode::ModulateSignedAdd => CombineFunction::ModulateSignedAdd,
            CombineMode::ModulateSubtract => CombineFunction::ModulateSubtract,
            CombineMode::Dot3Rgb => CombineFunction::Dot3Rgb,
            CombineMode::Dot3Rgba => CombineFunction::Dot3Rgba,
            CombineMode::Dot3RgbExt => CombineFunction::Dot3RgbUnscaled,
            CombineMode::Dot3RgbaExt => CombineFunction::Dot3RgbaUnscaled,
        };
        Combiner { function, arguments: self.arguments, shift: self.shift }.canonical()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Environment {
    mode: TexEnvMode,
    rgb: Combine,
    alpha: Combine,
    pub color: Vec4,
    /// The unit whose coordinates its texture is looked up with, if it has been given one (`SGIS_multitexture`).
    pub coord_set: Option<TextureUnit>,
    /// The unit whose coordinates its texture moves, if that is a bump map (`ATI_envmap_bumpmap`).
    bump_target: TextureUnit,
    pub bump_matrix: Vec4,
}

impl Default for Environment {
    fn default() -> Self {
        let rgb = Combine::new(CombineOperand::Color, CombineOperand::OneMinusColor);
        let alpha = Combine::new(CombineOperand::Alpha, CombineOperand::OneMinusAlpha);
        Self {
            mode: TexEnvMode::Modulate,
            rgb,
            alpha,
            color: Vec4::ZERO,
            coord_set: None,
            bump_target: TextureUnit::default(),
            bump_matrix: Vec4::new(1.0, 0.0, 0.0, 1.0),
        }
    }
}

impl Environment {
    /// The unit whose coordinates it moves, if it treats its texture as a bump map.
    pub fn bumped_unit(&self) -> Option<TextureUnit> {
        let combines = matches!(self.mode, TexEnvMode::Combine | TexEnvMode::Combine4);
        (combines && self.rgb.mode == CombineMode::BumpEnvmap).then_some(self.bump_target)
    }

    /// The function that it applies to a texture of this format.
    pub fn key(&self, format: TexEnvFormat) -> TexEnv {
        match self.mode {
            TexEnvMode::None => TexEnv::None,
            TexEnvMode::Replace => TexEnv::Replace(format),
            TexEnvMode::Modulate => TexEnv::Modulate(format),
            TexEnvMode::Decal => TexEnv::Decal(format),
            TexEnvMode::Blend => TexEnv::Blend(format),
            TexEnvMode::Add => TexEnv::Add(format),
            mode => TexEnv::Combine { rgb: self.rgb.key(mode), alpha: self.alpha.key(mode) },
        }
    }
}

/// The texture group, less the bindings and the objects.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Texturing {
    pub active: ImageUnit,
    /// The unit whose matrix and coordinate generation are selected, where `SGIS_multitexture` has set that apart.
    pub selected_transform: Option<TextureUnit>,
    pub environments: [Environment; TEXTURE_IMAGE_UNITS],
    pub lod_bias: [f32; TEXTURE_IMAGE_UNITS],
    pub generate: [TexGen; TEXTURE_UNITS],
    pub shaders: [TextureShader; TEXTURE_UNITS],
}

impl Texturing {
    /// The active unit, for a command that needs it to have a texture shader stage.
    pub fn shader_unit(&self) -> Result<usize> {
        match self.active.index() {
            unit @ ..TEXTURE_UNITS => Ok(unit),
            unit => Err(invalid_operation!("unit {unit} is active, and only {TEXTURE_UNITS} have texture shaders")),
        }
    }

    /// The active unit, for a command that needs it to be one of fixed function's.
    #[inline]
    pub fn fixed_unit(&self) -> Result<usize> {
        match self.selected_transform.map_or(self.active.index(), TextureUnit::index) {
            unit @ ..TEXTURE_UNITS => Ok(unit),
            unit => Err(invalid_operation!("unit {unit} is active, and only {TEXTURE_UNITS} have coordinates")),
        }
    }
}

impl State {
    /// The texture that one of fixed function's units looks up. Texture shaders take no notice of the enables.
    #[inline]
    pub fn fixed_target(&self, unit: usize) -> Option<SamplerTarget> {
        if self.enables.has(Capability::TextureShader) {
            self.texturing.shaders[unit].stage.operation.target()
        } else {
            self.enables.texture_target(unit)
        }
    }

    /// Sets a parameter of the active unit.
    pub fn set_tex_env(&mut self, target: TexEnvTarget, name: TexEnvParam, value: Params) -> Result<Dirty> {
        name.check_target(target)?;
        let texturing = &mut self.texturing;
        let unit = texturing.active.index();
        let environment = &mut texturing.environments[unit];
        Ok(match name.setting() {
            Setting::Mode => {
                // `EXT_texture` gave `GL_REPLACE` a number of its own.
                let is_replace_ext = value.int() == consts::REPLACE_EXT as i32;
                let mode = if is_replace_ext { TexEnvMode::Replace } else { value.enumerant()? };
                store(&mut environment.mode, mode, Dirty::TEXTURING)
            }
            Setting::Color => store(&mut environment.color, value.color(), Dirty::CONSTANTS),
            Setting::Combine(Portion::Rgb, setting) => environment.rgb.set(Portion::Rgb, setting, name, value)?,
            Setting::Combine(Portion::Alpha, setting) => environment.alpha.set(Portion::Alpha, setting, name, value)?,
            Setting::CoordSet => {
                store(&mut environment.coord_set, Some(value.enumerant::<SgisUnit>()?.unit), Dirty::TEXTURING)
            }
            Setting::BumpTarget => store(&mut environment.bump_target, value.enumerant()?, Dirty::TEXTURING),
            Setting::Shader(setting) => texturing.shaders[texturing.shader_unit()?].set(unit, setting, value)?,
            Setting::ShaderConsistent => return Err(invalid_enum!("{} cannot be set", name.name())),
            Setting::LodBias => store(&mut texturing.lod_bias[unit], value.float(), Dirty::TEXTURES),
            Setting::CoordReplace => {
                let replace = &mut self.point.coord_replace[texturing.fixed_unit()?];
                if !matches!(value.int(), 0 | 1) {
                    return Err(invalid_value!("GL_COORD_REPLACE must be GL_TRUE or GL_FALSE"));
                }
                store(replace, value.boolean(), Dirty::POINT)
            }
        })
    }

    /// A parameter of the active unit, if the state alone decides it. `clamp` is applied to its colour.
    pub fn get_tex_env(
        &self,
        target: TexEnvTarget,
        name: TexEnvParam,
        clamp: impl Fn(Vec4) -> Vec4,
    ) -> Result<Option<Value>> {
        name.check_target(target)?;
        let texturing = &self.texturing;
        let unit = texturing.active.index();
        let environment = &texturing.environments[unit];
        Ok(Some(match name.setting() {
            Setting::Shader(setting) => texturing.shaders[texturing.shader_unit()?].get(setting),
            Setting::ShaderConsistent => return Ok(None),
            Setting::Mode => environment.mode.into(),
            Setting::Color => Value::normalized(clamp(environment.color)),
            Setting::Combine(Portion::Rgb, setting) => environment.rgb.get(setting),
            Setting::Combine(Portion::Alpha, setting) => environment.alpha.get(setting),
            Setting::CoordSet => SgisUnit::name_of(environment.coord_set.map_or(unit, TextureUnit::index)).into(),
            Setting::BumpTarget => environment.bump_target.into(),
            Setting::LodBias => texturing.lod_bias[unit].into(),
            Setting::CoordReplace => self.point.coord_replace[texturing.fixed_unit()?].into(),
        }))
    }
}

//! A unit's texture shader stage (NV_texture_shader, 3.8.13).

use afterglow_shader::fixed::texture_shaders::{ShaderOperation, ShaderStage};
use glam::{Vec3, Vec4};

use super::{Dirty, TextureUnit, store};
use crate::base::limits::TEXTURE_UNITS;
use crate::base::{Enumerant, Params, Result, Value, consts};

gl_enum! {
    impl ShaderOperation {
        None = NONE, Texture1d = TEXTURE_1D, Texture2d = TEXTURE_2D, Texture3d = TEXTURE_3D,
        TextureRectangle = TEXTURE_RECTANGLE, TextureCubeMap = TEXTURE_CUBE_MAP,
        PassThrough = PASS_THROUGH_NV, CullFragment = CULL_FRAGMENT_NV,
        Offset2d = OFFSET_TEXTURE_2D_NV, Offset2dScale = OFFSET_TEXTURE_2D_SCALE_NV,
        OffsetRectangle = OFFSET_TEXTURE_RECTANGLE_NV, OffsetRectangleScale = OFFSET_TEXTURE_RECTANGLE_SCALE_NV,
        DependentAlphaRed = DEPENDENT_AR_TEXTURE_2D_NV, DependentGreenBlue = DEPENDENT_GB_TEXTURE_2D_NV,
        Dot = DOT_PRODUCT_NV, DotDepthReplace = DOT_PRODUCT_DEPTH_REPLACE_NV,
        Dot2d = DOT_PRODUCT_TEXTURE_2D_NV, DotRectangle = DOT_PRODUCT_TEXTURE_RECTANGLE_NV,
        Dot3d = DOT_PRODUCT_TEXTURE_3D_NV, DotCubeMap = DOT_PRODUCT_TEXTURE_CUBE_MAP_NV,
        DotDiffuseCubeMap = DOT_PRODUCT_DIFFUSE_CUBE_MAP_NV, DotReflectCubeMap = DOT_PRODUCT_REFLECT_CUBE_MAP_NV,
        DotConstEyeReflectCubeMap = DOT_PRODUCT_CONST_EYE_REFLECT_CUBE_MAP_NV,
    }
}

gl_enum! {
    /// What a dot product does to an unsigned colour first.
    enum DotMapping { Identity = UNSIGNED_IDENTITY_NV, Expand = EXPAND_NORMAL_NV }

    /// How a coordinate has to compare with zero for the fragment to be kept.
    enum CullMode { Less = LESS, GreaterEqual = GEQUAL }
}

/// A parameter of a stage that can be set.
#[derive(Clone, Copy)]
pub(super) enum ShaderSetting {
    Operation,
    Input,
    Mapping,
    CullModes,
    OffsetMatrix,
    OffsetScale,
    OffsetBias,
    ConstantEye,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TextureShader {
    pub stage: ShaderStage,
    /// Column by column.
    pub offset_matrix: Vec4,
    pub offset_scale: f32,
    pub offset_bias: f32,
    pub constant_eye: Vec3,
}

impl Default for TextureShader {
    fn default() -> Self {
        Self {
            stage: ShaderStage::default(),
            offset_matrix: Vec4::new(1.0, 0.0, 0.0, 1.0),
            offset_scale: 1.0,
            offset_bias: 0.0,
            constant_eye: Vec3::NEG_Z,
        }
    }
}

impl TextureShader {
    /// Sets a parameter of the stage of `unit`.
    pub(super) fn set(&mut self, unit: usize, setting: ShaderSetting, value: Params) -> Result<Dirty> {
        let stage = &mut self.stage;
        Ok(match setting {
            ShaderSetting::Operation => {
                let operation: ShaderOperation = value.enumerant()?;
                if unit < operation.earlier_stages() || (operation.needs_later_stage() && unit + 1 == TEXTURE_UNITS) {
                    return Err(invalid_operation!("unit {unit} lacks the neighbours that {} needs", operation.name()));
                }
                store(&mut stage.operation, operation, Dirty::TEXTURING)
            }
            ShaderSetting::Input => {
                let input = value.enumerant::<TextureUnit>()?.index();
                if input >= unit {
                    return Err(invalid_operation!("unit {input} does not come before unit {unit}"));
                }
                store(&mut stage.input, input as u8, Dirty::TEXTURING)
            }
            ShaderSetting::Mapping => store(
                &mut stage.expands_colors,
                value.enumerant::<DotMapping>()? == DotMapping::Expand,
                Dirty::TEXTURING,
            ),
            ShaderSetting::CullModes => {
                let [s, t, r, q] = value.vector().to_array().map(|mode| CullMode::parse(mode as u32));
                store(&mut stage.keeps_negative, [s?, t?, r?, q?].map(|mode| mode == CullMode::Less), Dirty::TEXTURING)
            }
            ShaderSetting::OffsetMatrix => store(&mut self.offset_matrix, value.vector(), Dirty::CONSTANTS),
            ShaderSetting::OffsetScale => store(&mut self.offset_scale, value.float(), Dirty::CONSTANTS),
            ShaderSetting::OffsetBias => store(&mut self.offset_bias, value.float(), Dirty::CONSTANTS),
            ShaderSetting::ConstantEye => store(&mut self.constant_eye, value.vector().truncate(), Dirty::CONSTANTS),
        })
    }

    pub(super) fn get(&self, setting: ShaderSetting) -> Value {
        let stage = self.stage;
        let cull_mode = |keeps_negative| if keeps_negative { CullMode::Less } else { CullMode::GreaterEqual }.to_gl();
        match setting {
            ShaderSetting::Operation => stage.operation.into(),
            ShaderSetting::Input => (consts::TEXTURE0 + u32::from(stage.input)).into(),
            ShaderSetting::Mapping => {
                if stage.expands_colors { DotMapping::Expand } else { DotMapping::Identity }.into()
            }
            ShaderSetting::CullModes => Value::bits(stage.keeps_negative.map(cull_mode)),
            ShaderSetting::OffsetMatrix => self.offset_matrix.into(),
            ShaderSetting::OffsetScale => self.offset_scale.into(),
            ShaderSetting::OffsetBias => self.offset_bias.into(),
            ShaderSetting::ConstantEye => self.constant_eye.into(),
        }
    }
}

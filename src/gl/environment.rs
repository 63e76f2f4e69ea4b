//! Texture units, and how each changes a fragment's colour.

pub use afterglow_state_tracker::state::CombineMode;
pub use afterglow_state_tracker::state::TexEnvMode;
use afterglow_state_tracker::consts;
use afterglow_state_tracker::state::TexEnvParam;

use super::Value;
use super::table::{Argument, nth};

enums! {
    /// Where a combiner's argument comes from.
    pub enum CombineSource {
        Texture = TEXTURE, Constant = CONSTANT, PrimaryColor = PRIMARY_COLOR, Previous = PREVIOUS, Zero = ZERO, One = ONE,
        Texture0 = TEXTURE0, Texture1 = TEXTURE1, Texture2 = TEXTURE2, Texture3 = TEXTURE3, Texture4 = TEXTURE4,
        Texture5 = TEXTURE5, Texture6 = TEXTURE6, Texture7 = TEXTURE7,
    }

    /// What a combiner takes of its source.
    pub enum CombineOperand {
        SrcColor = SRC_COLOR, OneMinusSrcColor = ONE_MINUS_SRC_COLOR, SrcAlpha = SRC_ALPHA,
        OneMinusSrcAlpha = ONE_MINUS_SRC_ALPHA,
    }
}

parameters! {
    /// A parameter of the active texture unit. It implies the target of `glTexEnv`.
    pub enum TexEnv for TexEnvParam queried by TexEnvName [ShaderConsistent = SHADER_CONSISTENT_NV] {
        Mode(TexEnvMode) = TEXTURE_ENV_MODE, Color([f32; 4]) = TEXTURE_ENV_COLOR, LodBias(f32) = TEXTURE_LOD_BIAS,
        CoordReplace(bool) = COORD_REPLACE,
        CombineRgb(CombineMode) = COMBINE_RGB, CombineAlpha(CombineMode) = COMBINE_ALPHA,
        RgbScale(f32) = RGB_SCALE, AlphaScale(f32) = ALPHA_SCALE,
        Src0Rgb(CombineSource) = SRC0_RGB, Src0Alpha(CombineSource) = SRC0_ALPHA,
        Src1Rgb(CombineSource) = SRC1_RGB, Src1Alpha(CombineSource) = SRC1_ALPHA,
        Src2Rgb(CombineSource) = SRC2_RGB, Src2Alpha(CombineSource) = SRC2_ALPHA,
        Src3Rgb(CombineSource) = SOURCE3_RGB_NV, Src3Alpha(CombineSource) = SOURCE3_ALPHA_NV,
        Operand0Rgb(CombineOperand) = OPERAND0_RGB, Operand0Alpha(CombineOperand) = OPERAND0_ALPHA,
        Operand1Rgb(CombineOperand) = OPERAND1_RGB, Operand1Alpha(CombineOperand) = OPERAND1_ALPHA,
        Operand2Rgb(CombineOperand) = OPERAND2_RGB, Operand2Alpha(CombineOperand) = OPERAND2_ALPHA,
        Operand3Rgb(CombineOperand) = OPERAND3_RGB_NV, Operand3Alpha(CombineOperand) = OPERAND3_ALPHA_NV,
        CoordSet(super::CoordSet) = TEXTURE_ENV_COORD_SET_SGIS, BumpTarget(super::BumpTarget) = BUMP_TARGET_ATI,
        ShaderOperation(super::ShaderOperation) = SHADER_OPERATION_NV,
        PreviousTextureInput(super::InputUnit) = PREVIOUS_TEXTURE_INPUT_NV,
        DotProductMapping(super::CombinerMapping) = RGBA_UNSIGNED_DOT_PRODUCT_MAPPING_NV,
        CullModes([super::Compare; 4]) = CULL_MODES_NV, OffsetTextureMatrix([f32; 4]) = OFFSET_TEXTURE_MATRIX_NV,
        OffsetTextureScale(f32) = OFFSET_TEXTURE_SCALE_NV, OffsetTextureBias(f32) = OFFSET_TEXTURE_BIAS_NV,
        ConstEye([f32; 3]) = CONST_EYE_NV,
    }
}



commands! {
    /// Chooses the unit, counted from 0, whose textures, enables, environment and matrix the other methods change.
    "glActiveTexture" fn active_texture(unit: u32) = |gl| gl.active_texture(nth(consts::TEXTURE0, unit)?);
    /// Sets how the active unit combines its texture with the colour that reaches it. At first it multiplies them.
    "glTexEnv" fn tex_env(parameter: TexEnv)
        = |gl| parameter.name().and_then(|name| gl.tex_env(name.target(), name, parameter.value()));
    /// Reads a parameter of the active unit's texture environment.
    "glGetTexEnv" fn get_tex_env(name: TexEnvName) -> Value
        = |gl| name.convert().and_then(|name: TexEnvParam| gl.get_tex_env(name.target(), name));
}

//! NVIDIA's register combiners, and ATI's bump maps.

use afterglow_shader::fixed::combiners;
pub use afterglow_state_tracker::commands::BumpParameterName;
use afterglow_state_tracker::state::{self, CombinerParam};
pub use afterglow_state_tracker::state::{CombinerInputName, CombinerOutputName};
use afterglow_state_tracker::{Enumerant, Params, Result, consts};

use super::Value;
use super::table::{Argument, nth};

enums! {
    /// One half of a general combiner.
    pub enum CombinerPortion { Rgb = RGB, Alpha = ALPHA }

    /// An input of a combiner. A general one has A to D, and computes A×B, C×D and their sum. The final one gives
    /// A×B + (1 − A)×C + D, with G as its alpha.
    pub enum CombinerVariable {
        A = VARIABLE_A_NV, B = VARIABLE_B_NV, C = VARIABLE_C_NV, D = VARIABLE_D_NV, E = VARIABLE_E_NV,
        F = VARIABLE_F_NV, G = VARIABLE_G_NV,
    }

    /// What a combiner reads or writes.
    pub enum CombinerRegister {
        Texture0 = TEXTURE0, Texture1 = TEXTURE1, Texture2 = TEXTURE2, Texture3 = TEXTURE3, Texture4 = TEXTURE4,
        Texture5 = TEXTURE5, Texture6 = TEXTURE6, Texture7 = TEXTURE7, PrimaryColor = PRIMARY_COLOR_NV,
        SecondaryColor = SECONDARY_COLOR_NV, Spare0 = SPARE0_NV, Spare1 = SPARE1_NV, Discard = DISCARD_NV, Zero = ZERO,
        Constant0 = CONSTANT_COLOR0_NV, Constant1 = CONSTANT_COLOR1_NV, Fog = FOG, ETimesF = E_TIMES_F_NV,
        Spare0PlusSecondaryColor = SPARE0_PLUS_SECONDARY_COLOR_NV,
    }

    /// What is done to a register's value as a combiner reads it. `ExpandNormal` turns 0 to 1 into -1 to 1.
    pub enum CombinerMapping {
        UnsignedIdentity = UNSIGNED_IDENTITY_NV, UnsignedInvert = UNSIGNED_INVERT_NV, ExpandNormal = EXPAND_NORMAL_NV,
        ExpandNegate = EXPAND_NEGATE_NV, HalfBiasNormal = HALF_BIAS_NORMAL_NV, HalfBiasNegate = HALF_BIAS_NEGATE_NV,
        SignedIdentity = SIGNED_IDENTITY_NV, SignedNegate = SIGNED_NEGATE_NV,
    }

    /// Which of a register's components a combiner reads.
    pub enum CombinerUsage { Rgb = RGB, Blue = BLUE, Alpha = ALPHA }

    /// What a general combiner's results are multiplied by.
    pub enum CombinerScale { One = NONE, Two = SCALE_BY_TWO_NV, Four = SCALE_BY_FOUR_NV, Half = SCALE_BY_ONE_HALF_NV }
}

conversions! {
    CombinerMapping => combiners::Mapping;
    CombinerPortion => state::CombinerPortion;
    CombinerRegister => combiners::Register;
    CombinerScale => combiners::Scale;
    CombinerUsage => combiners::Usage;
    CombinerVariable => state::CombinerVariable;
    CombinerVariable => state::FinalVariable;
}

parameters! {
    /// A parameter of the register combiners, with its value.
    pub enum CombinerParameter for CombinerParam {
        ConstantColor0([f32; 4]) = CONSTANT_COLOR0_NV, ConstantColor1([f32; 4]) = CONSTANT_COLOR1_NV,
        NumGeneralCombiners(u32) = NUM_GENERAL_COMBINERS_NV, ColorSumClamp(bool) = COLOR_SUM_CLAMP_NV,
    }
}

/// Where one half of a general combiner puts its three results. By default it discards them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CombinerOutput {
    /// The register for A×B.
    pub ab: CombinerRegister,
    /// The register for C×D.
    pub cd: CombinerRegister,
    /// The register for their sum.
    pub sum: CombinerRegister,
    /// What each result is multiplied by.
    pub scale: CombinerScale,
    /// Whether ½ is taken from each result first.
    pub is_biased: bool,
    /// Whether A×B is a dot product.
    pub ab_is_dot: bool,
    /// Whether C×D is a dot product.
    pub cd_is_dot: bool,
    /// Whether `sum` gets A×B where the alpha of `Spare0` is below ½, and C×D elsewhere.
    pub is_mux: bool,
}

impl Default for CombinerOutput {
    fn default() -> Self {
        let nowhere = CombinerRegister::Discard;
        let scale = CombinerScale::One;
        Self { ab: nowhere, cd: nowhere, sum: nowhere, scale, is_biased: false, ab_is_dot: false, cd_is_dot: false, is_mux: false }
    }
}

fn general(stage: u32) -> Result<state::CombinerStage> {
    nth(consts::COMBINER0_NV, stage)
}

commands! {
    /// Sets a parameter of the register combiners. While `Capability::RegisterCombiners` is on, they replace the texture
    /// environment, the colour sum and fog.
    "glCombinerParameterfNV" | "glCombinerParameterfvNV" | "glCombinerParameteriNV" | "glCombinerParameterivNV"
    fn combiner_parameter(parameter: CombinerParameter) = |gl| gl.combiner_parameter(parameter.name()?, parameter.value());
    /// Sets a constant colour of one general combiner, which it reads while `Capability::PerStageConstants` is on.
    "glCombinerStageParameterfvNV" fn combiner_stage_parameter(stage: u32, parameter: CombinerParameter)
        = |gl| gl.combiner_stage_parameter(general(stage)?, parameter.name()?, parameter.value());
    /// Sets a variable of one half of a general combiner, counted from 0.
    "glCombinerInputNV" fn combiner_input(
        stage: u32, portion: CombinerPortion, variable: CombinerVariable, register: CombinerRegister,
        mapping: CombinerMapping, usage: CombinerUsage
    ) = |gl| {
        let (register, mapping, usage) = (register.convert()?, mapping.convert()?, usage.convert()?);
        gl.combiner_input_nv(general(stage)?, portion.convert()?, variable.convert()?, register, mapping, usage)
    };
    /// Says what one half of a general combiner does with its results.
    "glCombinerOutputNV" fn combiner_output(stage: u32, portion: CombinerPortion, output: CombinerOutput) = |gl| {
        let CombinerOutput { ab, cd, sum, scale, is_biased, ab_is_dot, cd_is_dot, is_mux } = output;
        let (ab, cd, sum, scale) = (ab.convert()?, cd.convert()?, sum.convert()?, scale.convert()?);
        let bias = if is_biased { combiners::Bias::MinusHalf } else { combiners::Bias::Zero };
        gl.combiner_output_nv(general(stage)?, portion.convert()?, ab, cd, sum, scale, bias, ab_is_dot, cd_is_dot, is_mux)
    };
    /// Sets a variable of the final combiner.
    "glFinalCombinerInputNV"
    fn final_combiner_input(variable: CombinerVariable, register: CombinerRegister, mapping: CombinerMapping, usage: CombinerUsage)
        = |gl| gl.final_combiner_input_nv(variable.convert()?, register.convert()?, mapping.convert()?, usage.convert()?);
    /// Reads a part of a general combiner's variable.
    "glGetCombinerInputParameterfvNV" | "glGetCombinerInputParameterivNV"
    fn get_combiner_input(stage: u32, portion: CombinerPortion, variable: CombinerVariable, name: CombinerInputName) -> Value
        = |gl| gl.get_combiner_input_parameter(general(stage)?, portion.convert()?, variable.convert()?, name);
    /// Reads a part of a general combiner's output.
    "glGetCombinerOutputParameterfvNV" | "glGetCombinerOutputParameterivNV"
    fn get_combiner_output(stage: u32, portion: CombinerPortion, name: CombinerOutputName) -> Value
        = |gl| gl.get_combiner_output_parameter(general(stage)?, portion.convert()?, name);
    /// Reads a part of the final combiner's variable.
    "glGetFinalCombinerInputParameterfvNV" | "glGetFinalCombinerInputParameterivNV"
    fn get_final_combiner_input(variable: CombinerVariable, name: CombinerInputName) -> Value
        = |gl| gl.get_final_combiner_input_parameter(variable.convert()?, name);
    /// Reads a general combiner's own `Constant0` or `Constant1`.
    "glGetCombinerStageParameterfvNV" fn get_combiner_stage_constant(stage: u32, constant: CombinerRegister) -> Value
        = |gl| gl.get_combiner_stage_parameter(general(stage)?, Enumerant::parse(constant.to_gl())?);

    /// Sets the rows of the matrix that turns the active unit's bump map into offsets for another unit's coordinates.
    "glTexBumpParameterfvATI" | "glTexBumpParameterivATI" fn tex_bump_matrix(rows: [[f32; 2]; 2])
        = |gl| gl.tex_bump_parameter(BumpParameterName::RotMatrix, Params::new(rows.as_flattened().iter().copied()));
    /// Reads that matrix, or a limit on bump maps.
    "glGetTexBumpParameterfvATI" | "glGetTexBumpParameterivATI" fn get_tex_bump_parameter(name: BumpParameterName) -> Value;
}

/// The texture unit, counted from 0, whose coordinates a bump map moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BumpTarget(pub u32);

impl super::table::IntoParams for BumpTarget {
    fn into_params(self) -> Params {
        Params::new([consts::TEXTURE0.saturating_add(self.0)])
    }
}

//! The register combiners (`NV_register_combiners` and `NV_register_combiners2`).

use afterglow_shader::fixed::combiners::{
    Bias, GENERAL_COMBINERS, GeneralCombiner, Input, Mapping, Output, Portion, Register, Scale, Usage,
};
use glam::Vec4;

use super::{Dirty, saturate, store};
use crate::base::{Enumerant, Nth, ParamName, Params, Result, Value, consts};

/// A general combiner.
pub type CombinerStage = Nth<{ consts::COMBINER0_NV }, GENERAL_COMBINERS>;
/// One of a general combiner's variables, A to D.
pub type CombinerVariable = Nth<{ consts::VARIABLE_A_NV }, 4>;
/// One of the final combiner's variables, A to G.
pub type FinalVariable = Nth<{ consts::VARIABLE_A_NV }, 7>;

/// The places of some of the final combiner's variables.
const A: usize = 0;
const E: usize = 4;
const G: usize = 6;

gl_enum! {
    /// One half of a general combiner.
    pub enum CombinerPortion { Rgb = RGB, Alpha = ALPHA }

    /// A parameter of all the combiners. Each general one has its own constant colours too.
    pub enum CombinerParam {
        ConstantColor0 = CONSTANT_COLOR0_NV,
        ConstantColor1 = CONSTANT_COLOR1_NV,
        NumGeneralCombiners = NUM_GENERAL_COMBINERS_NV,
        ColorSumClamp = COLOR_SUM_CLAMP_NV,
    }
}

numbered_gl_enum! {
    /// A part of a combiner's input.
    pub enum CombinerInputName {
        Input = COMBINER_INPUT_NV,
        Mapping = COMBINER_MAPPING_NV,
        ComponentUsage = COMBINER_COMPONENT_USAGE_NV,
    }

    /// A part of a general combiner's output.
    pub enum CombinerOutputName {
        AbOutput = COMBINER_AB_OUTPUT_NV,
        CdOutput = COMBINER_CD_OUTPUT_NV,
        SumOutput = COMBINER_SUM_OUTPUT_NV,
        Scale = COMBINER_SCALE_NV,
        Bias = COMBINER_BIAS_NV,
        AbDotProduct = COMBINER_AB_DOT_PRODUCT_NV,
        CdDotProduct = COMBINER_CD_DOT_PRODUCT_NV,
        MuxSum = COMBINER_MUX_SUM_NV,
    }
}

gl_enum! {
    impl Register {
        Texture0 = TEXTURE0, Texture1 = TEXTURE1, Texture2 = TEXTURE2, Texture3 = TEXTURE3, Texture4 = TEXTURE4,
        Texture5 = TEXTURE5, Texture6 = TEXTURE6, Texture7 = TEXTURE7, PrimaryColor = PRIMARY_COLOR_NV,
        SecondaryColor = SECONDARY_COLOR_NV, Spare0 = SPARE0_NV, Spare1 = SPARE1_NV, Discard = DISCARD_NV, Zero = ZERO,
        Constant0 = CONSTANT_COLOR0_NV, Constant1 = CONSTANT_COLOR1_NV, Fog = FOG, ETimesF = E_TIMES_F_NV,
        Spare0PlusSecondaryColor = SPARE0_PLUS_SECONDARY_COLOR_NV
    }
    impl Mapping {
        UnsignedIdentity = UNSIGNED_IDENTITY_NV, UnsignedInvert = UNSIGNED_INVERT_NV, ExpandNormal = EXPAND_NORMAL_NV,
        ExpandNegate = EXPAND_NEGATE_NV, HalfBiasNormal = HALF_BIAS_NORMAL_NV, HalfBiasNegate = HALF_BIAS_NEGATE_NV,
        SignedIdentity = SIGNED_IDENTITY_NV, SignedNegate = SIGNED_NEGATE_NV
    }
    impl Usage { Rgb = RGB, Blue = BLUE, Alpha = ALPHA }
    impl Scale { Half = SCALE_BY_ONE_HALF_NV, One = NONE, Two = SCALE_BY_TWO_NV, Four = SCALE_BY_FOUR_NV }
    impl Bias { Zero = NONE, MinusHalf = BIAS_BY_NEGATIVE_ONE_HALF_NV }
}

impl ParamName for CombinerParam {
    fn count(self) -> usize {
        if matches!(self, Self::ConstantColor0 | Self::ConstantColor1) { 4 } else { 1 }
    }

    fn takes_lone_value(self) -> bool {
        self.count() == 1
    }
}

impl CombinerParam {
    /// Which constant colour it is.
    fn constant(self) -> Result<usize> {
        match self {
            Self::ConstantColor0 => Ok(0),
            Self::ConstantColor1 => Ok(1),
            _ => Err(invalid_enum!("a general combiner has no {} of its own", self.name())),
        }
    }
}

impl CombinerInputName {
    pub(crate) fn of(self, input: Input) -> Value {
        match self {
            Self::Input => input.register.into(),
            Self::Mapping => input.mapping.into(),
            Self::ComponentUsage => input.usage.into(),
        }
    }
}

impl CombinerOutputName {
    pub(crate) fn of(self, output: Output) -> Value {
        match self {
            Self::AbOutput => output.ab.into(),
            Self::CdOutput => output.cd.into(),
            Self::SumOutput => output.sum.into(),
            Self::Scale => output.scale.into(),
            Self::Bias => output.bias.into(),
            Self::AbDotProduct => output.ab_is_dot.into(),
            Self::CdDotProduct => output.cd_is_dot.into(),
            Self::MuxSum => output.is_mux.into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Combiners {
    pub general: [GeneralCombiner; GENERAL_COMBINERS],
    /// How many of those are active.
    pub count: usize,
    pub last: [Input; 7],
    pub clamps_sum: bool,
    pub constants: [Vec4; 2],
    pub stage_constants: [[Vec4; 2]; GENERAL_COMBINERS],
}

impl Default for Combiners {
    /// Tables NV_register_combiners.5 and 6: the primary colour, with the colour sum and fog.
    fn default() -> Self {
        let plain = |register, usage| Input { register, usage, mapping: Mapping::UnsignedIdentity };
        let portion = |usage| {
            let zero = plain(Register::Zero, usage);
            let one = Input { mapping: Mapping::UnsignedInvert, ..zero };
            let output = Output {
                ab: Register::Discard,
                cd: Register::Discard,
                sum: Register::Spare0,
                scale: Scale::One,
                bias: Bias::Zero,
                ab_is_dot: false,
                cd_is_dot: false,
                is_mux: false,
            };
            Portion { inputs: [plain(Register::PrimaryColor, usage), one, zero, zero], output }
        };
        let zero = plain(Register::Zero, Usage::Rgb);
        let sum = plain(Register::Spare0PlusSecondaryColor, Usage::Rgb);
        let [fog, fog_factor] = [Usage::Rgb, Usage::Alpha].map(|usage| plain(Register::Fog, usage));
        Self {
            general: [GeneralCombiner { rgb: portion(Usage::Rgb), alpha: portion(Usage::Alpha) }; _],
            count: 1,
            last: [fog_factor, sum, fog, zero, zero, zero, plain(Register::Spare0, Usage::Alpha)],
            clamps_sum: true,
            constants: Default::default(),
            stage_constants: Default::default(),
        }
    }
}

impl Combiners {
    pub fn portion(&mut self, stage: CombinerStage, portion: CombinerPortion) -> &mut Portion {
        let combiner = &mut self.general[stage.index()];
        if portion == CombinerPortion::Rgb { &mut combiner.rgb } else { &mut combiner.alpha }
    }

    pub fn stage_constant(&mut self, stage: CombinerStage, name: CombinerParam) -> Result<&mut Vec4> {
        Ok(&mut self.stage_constants[stage.index()][name.constant()?])
    }

    pub fn set_parameter(&mut self, name: CombinerParam, value: Params) -> Result<Dirty> {
        Ok(match name {
            CombinerParam::ColorSumClamp => store(&mut self.clamps_sum, value.boolean(), Dirty::TEXTURING),
            CombinerParam::NumGeneralCombiners => match usize::try_from(value.int()) {
                Ok(count @ 1..=GENERAL_COMBINERS) => store(&mut self.count, count, Dirty::TEXTURING),
                _ => {
                    return Err(invalid_value!(
                        "1 to {GENERAL_COMBINERS} combiners can be active, not {}",
                        value.int()
                    ));
                }
            },
            color => store(&mut self.constants[color.constant()?], value.color().map(saturate), Dirty::CONSTANTS),
        })
    }

    pub fn set_input(
        &mut self,
        stage: CombinerStage,
        portion: CombinerPortion,
        variable: CombinerVariable,
        input: Input,
    ) -> Result<Dirty> {
        if input.register == Register::Discard || input.register.is_computed() {
            return Err(invalid_enum!("a general combiner cannot read {}", input.register.name()));
        }
        require_usage(input, portion)?;
        if (input.register, input.usage) == (Register::Fog, Usage::Alpha) {
            return Err(invalid_operation!("only the final combiner can read the fog factor"));
        }
        Ok(store(&mut self.portion(stage, portion).inputs[variable.index()], input, Dirty::TEXTURING))
    }

    pub fn set_output(&mut self, stage: CombinerStage, portion: CombinerPortion, output: Output) -> Result<Dirty> {
        let Output { ab, cd, sum, .. } = output;
        if let Some(register) = [ab, cd, sum].into_iter().find(|register| !register.is_output()) {
            return Err(invalid_enum!("a combiner cannot write {}", register.name()));
        }
        if portion == CombinerPortion::Alpha && (output.ab_is_dot || output.cd_is_dot) {
            return Err(invalid_value!("the alpha portion has no dot products"));
        }
        if output.bias == Bias::MinusHalf && matches!(output.scale, Scale::Half | Scale::Four) {
            return Err(invalid_operation!("a bias cannot go with {}", output.scale.name()));
        }
        if [[ab, cd], [ab, sum], [cd, sum]].iter().any(|&[first, second]| first == second && first != Register::Discard)
        {
            return Err(invalid_operation!("two outputs name the same register"));
        }
        Ok(store(&mut self.portion(stage, portion).output, output, Dirty::TEXTURING))
    }

    pub fn set_final_input(&mut self, variable: FinalVariable, input: Input) -> Result<Dirty> {
        let Input { register, mapping, usage } = input;
        if register == Register::Discard {
            return Err(invalid_enum!("the final combiner cannot read {}", register.name()));
        }
        if !matches!(mapping, Mapping::UnsignedIdentity | Mapping::UnsignedInvert) {
            return Err(invalid_enum!("the final combiner has no {}", mapping.name()));
        }
        require_usage(input, if variable.index() == G { CombinerPortion::Alpha } else { CombinerPortion::Rgb })?;
        let is_out_of_reach =
            variable.index() >= E || (variable.index(), register) == (A, Register::Spare0PlusSecondaryColor);
        if register.is_computed() && (is_out_of_reach || usage != Usage::Rgb) {
            return Err(invalid_operation!(
                "{} cannot take the {} of {}",
                variable.name(),
                usage.name(),
                register.name()
            ));
        }
        Ok(store(&mut self.last[variable.index()], input, Dirty::TEXTURING))
    }
}

fn require_usage(input: Input, portion: CombinerPortion) -> Result {
    match (portion, input.usage) {
        (CombinerPortion::Rgb, Usage::Blue) | (CombinerPortion::Alpha, Usage::Rgb) => {
            Err(invalid_operation!("a variable of {} cannot take {}", portion.name(), input.usage.name()))
        }
        _ => Ok(()),
    }
}

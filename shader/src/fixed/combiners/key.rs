//! The state of the register combiners that decides their program.

use crate::fixed::FragmentKey;
use crate::{DepthMode, FogMode, MAX_TEXTURE_UNITS};

/// How many general combiners there are.
pub const GENERAL_COMBINERS: usize = 8;

/// What the register combiners compute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CombinerKey {
    /// The texture lookups. Their environments play no part.
    pub lookups: FragmentKey,
    /// The mode of each unit that holds a depth texture.
    pub depth_modes: [Option<DepthMode>; MAX_TEXTURE_UNITS],
    /// The mode of fog, if that is on.
    pub fog: Option<FogMode>,
    /// The general combiners that are active.
    pub general: [Option<GeneralCombiner>; GENERAL_COMBINERS],
    /// Whether each has constants of its own (`NV_register_combiners2`).
    pub has_stage_constants: bool,
    /// The final combiner's variables, A to G.
    pub last: [Input; 7],
    /// Whether [`Register::Spare0PlusSecondaryColor`] is clamped to 1.
    pub clamps_sum: bool,
}

/// A general combiner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GeneralCombiner {
    /// What it does to red, green and blue.
    pub rgb: Portion,
    /// What it does to alpha.
    pub alpha: Portion,
}

/// One half of a general combiner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Portion {
    /// The variables A to D.
    pub inputs: [Input; 4],
    /// What it makes of them.
    pub output: Output,
}

/// The value of a variable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    /// Where it comes from.
    pub register: Register,
    /// What is done to it.
    pub mapping: Mapping,
    /// Which of the register's components it takes.
    pub usage: Usage,
}

/// The three results of a portion, and the registers that they go to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Output {
    /// The register for the product of A and B.
    pub ab: Register,
    /// The register for the product of C and D.
    pub cd: Register,
    /// The register for the sum of the two products.
    pub sum: Register,
    /// What each result is multiplied by, after its bias.
    pub scale: Scale,
    /// What is added to each result.
    pub bias: Bias,
    /// Whether the product of A and B is a dot product.
    pub ab_is_dot: bool,
    /// The same for C and D.
    pub cd_is_dot: bool,
    /// Whether the alpha of [`Register::Spare0`] picks one of the products, in place of their sum.
    pub is_mux: bool,
}

/// A register (table NV_register_combiners.1), or what can be named in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the specification names them")]
pub enum Register {
    Texture0,
    Texture1,
    Texture2,
    Texture3,
    Texture4,
    Texture5,
    Texture6,
    Texture7,
    PrimaryColor,
    SecondaryColor,
    Spare0,
    Spare1,
    /// An output that goes nowhere.
    Discard,
    #[default]
    Zero,
    Constant0,
    Constant1,
    /// The fog colour, with the fog factor as its alpha.
    Fog,
    /// Only the final combiner has this.
    ETimesF,
    /// Only the final combiner has this.
    Spare0PlusSecondaryColor,
}

impl Register {
    /// Whether a general combiner's output can name it.
    pub fn is_output(self) -> bool {
        self <= Self::Discard
    }

    /// Whether the final combiner computes it.
    pub fn is_computed(self) -> bool {
        self >= Self::ETimesF
    }
}

/// A function of a register's components (table NV_register_combiners.4).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mapping {
    /// max(e, 0)
    #[default]
    UnsignedIdentity,
    /// 1 − e, with e clamped to [0, 1].
    UnsignedInvert,
    /// 2 max(e, 0) − 1
    ExpandNormal,
    /// 1 − 2 max(e, 0)
    ExpandNegate,
    /// max(e, 0) − ½
    HalfBiasNormal,
    /// ½ − max(e, 0)
    HalfBiasNegate,
    /// e
    SignedIdentity,
    /// −e
    SignedNegate,
}

/// Some of a register's components.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Usage {
    #[default]
    Rgb,
    Blue,
    Alpha,
}

/// A factor for a portion's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Scale {
    Half,
    One,
    Two,
    Four,
}

/// A term for a portion's results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Bias {
    Zero,
    MinusHalf,
}

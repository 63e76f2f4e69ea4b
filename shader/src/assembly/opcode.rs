//! The instruction set: each operation's name, operands and language.

use crate::Stage;

/// The operands that an instruction takes after its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operands {
    /// This many swizzled vectors.
    Vectors(usize),
    /// This many single components.
    Scalars(usize),
    /// A register, then a signed component, 0 or 1 for each channel.
    ExtendedSwizzle,
    /// This many swizzled vectors, then a texture image unit and its target.
    Lookup(usize),
}

/// Which programs may spell an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Both,
    Vertex,
    Fragment,
    /// Only those with a vendor's option. The parser offers none, but an instruction list may hold these.
    Vendor,
}

macro_rules! opcodes {
    ($($variant:ident $name:literal $language:ident $operands:expr, $meaning:literal;)*) => {
        /// What an instruction does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opcode {
            $(#[doc = $meaning] $variant,)*
        }

        impl Opcode {
            /// Every operation.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            const fn row(self) -> (&'static str, Language, Operands) {
                use Operands::*;
                match self {
                    $(Self::$variant => ($name, Language::$language, $operands),)*
                }
            }
        }
    };
}

opcodes! {
    Abs "ABS" Both Vectors(1), "Absolute value.";
    Add "ADD" Both Vectors(2), "Sum.";
    Arl "ARL" Vertex Scalars(1), "Address register load.";
    Cmp "CMP" Fragment Vectors(3), "The second operand where the first is negative, else the third.";
    Cos "COS" Fragment Scalars(1), "Cosine.";
    Ddx "DDX" Vendor Vectors(1), "Derivative along the window's x axis.";
    Ddy "DDY" Vendor Vectors(1), "Derivative along the window's y axis.";
    Dp2 "DP2" Vendor Vectors(2), "Two-component dot product.";
    Dp3 "DP3" Both Vectors(2), "Three-component dot product.";
    Dp4 "DP4" Both Vectors(2), "Four-component dot product.";
    Dph "DPH" Both Vectors(2), "Dot product with the first operand's w taken as 1.";
    Dst "DST" Both Vectors(2), "Distance vector.";
    Ex2 "EX2" Both Scalars(1), "Power of two.";
    Exp "EXP" Vertex Scalars(1), "Power of two, with its whole and fractional parts.";
    Flr "FLR" Both Vectors(1), "Floor.";
    Frc "FRC" Both Vectors(1), "Fraction.";
    Kil "KIL" Fragment Vectors(1), "Discards the fragment if a component is negative.";
    Lg2 "LG2" Both Scalars(1), "Logarithm to base two.";
    Lit "LIT" Both Vectors(1), "Lighting coefficients.";
    Log "LOG" Vertex Scalars(1), "Logarithm to base two, with the exponent and mantissa.";
    Lrp "LRP" Fragment Vectors(3), "Linear interpolation.";
    Mad "MAD" Both Vectors(3), "Multiply and add.";
    Max "MAX" Both Vectors(2), "Maximum.";
    Min "MIN" Both Vectors(2), "Minimum.";
    Mov "MOV" Both Vectors(1), "Copy.";
    Mul "MUL" Both Vectors(2), "Product.";
    Pow "POW" Both Scalars(2), "Power.";
    Rcp "RCP" Both Scalars(1), "Reciprocal.";
    Rsq "RSQ" Both Scalars(1), "Reciprocal square root.";
    Scs "SCS" Fragment Scalars(1), "Cosine in x and sine in y.";
    Sge "SGE" Both Vectors(2), "1 where greater or equal, else 0.";
    Sin "SIN" Fragment Scalars(1), "Sine.";
    Slt "SLT" Both Vectors(2), "1 where less, else 0.";
    Ssg "SSG" Vendor Vectors(1), "Sign: -1, 0 or 1.";
    Sub "SUB" Both Vectors(2), "Difference.";
    Swz "SWZ" Both ExtendedSwizzle, "Copy through an extended swizzle.";
    Tex "TEX" Fragment Lookup(1), "Texture lookup.";
    Txb "TXB" Fragment Lookup(1), "Texture lookup with w added to the level of detail.";
    Txd "TXD" Vendor Lookup(3), "Texture lookup with explicit derivatives.";
    Txl "TXL" Vendor Lookup(1), "Texture lookup with w as the level of detail.";
    Txp "TXP" Fragment Lookup(1), "Texture lookup with the coordinates divided by w.";
    Xpd "XPD" Both Vectors(2), "Cross product.";
}

impl Opcode {
    /// The operation with this spelling, in any language.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|opcode| opcode.name() == name)
    }

    /// How programs spell it.
    pub const fn name(self) -> &'static str {
        self.row().0
    }

    /// The operands that it takes.
    pub const fn operands(self) -> Operands {
        self.row().2
    }

    /// Whether the ARB language of `stage` has it.
    pub fn is_in(self, stage: Stage) -> bool {
        matches!(
            (self.row().1, stage),
            (Language::Both, _) | (Language::Vertex, Stage::Vertex) | (Language::Fragment, Stage::Fragment)
        )
    }

    /// Whether it counts as a texture instruction, as `KIL` does too (ARB_fragment_program, 3.11.6).
    pub fn is_texture_instruction(self) -> bool {
        matches!(self.operands(), Operands::Lookup(_)) || self == Self::Kil
    }
}

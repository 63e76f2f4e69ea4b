//! The instruction set: each operation's name, operands and languages.

use crate::Stage;

/// How much of NVIDIA's additions to the ARB languages a program has asked for. Each has all that the one before has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Generation {
    /// None of them.
    #[default]
    Arb,
    /// `OPTION NV_vertex_program2` or `NV_fragment_program`, from the GeForce FX.
    Nv30,
    /// `OPTION NV_vertex_program3` or `NV_fragment_program2`, from the GeForce 6.
    Nv40,
}

/// The operands that an instruction takes after its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operands {
    /// This many swizzled vectors.
    Vectors(usize),
    /// This many single components.
    Scalars(usize),
    /// A swizzled vector and a single component.
    VectorAndScalar,
    /// A register, then a signed component, 0 or 1 for each channel.
    ExtendedSwizzle,
    /// This many swizzled vectors, then a texture image unit and its target.
    Lookup(usize),
    /// All of an address register.
    Address,
    /// The name of a place in the program.
    Label,
    /// None.
    Nothing,
}

/// What an instruction writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Writes {
    Nothing,
    Address,
    /// A temporary or a result.
    Vector,
}

/// The suffixes that an instruction's name can have, where the language has them. Each takes those before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Suffixes {
    Bare,
    /// `C`, `_SAT` and their like.
    Plain,
    /// The precisions `R` and `H`.
    Float,
    /// The precision `X`.
    All,
}

struct Row {
    name: &'static str,
    /// The first generation of vertex programs that has it.
    vertex: Option<Generation>,
    fragment: Option<Generation>,
    suffixes: Suffixes,
    operands: Operands,
}

macro_rules! since {
    (Never) => {
        None
    };
    ($generation:ident) => {
        Some(Generation::$generation)
    };
}

macro_rules! opcodes {
    ($($variant:ident $name:literal $vertex:ident $fragment:ident $suffixes:ident $operands:expr, $meaning:literal;)*) => {
        /// What an instruction does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Opcode {
            $(#[doc = $meaning] $variant,)*
        }

        impl Opcode {
            /// Every operation.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            const fn row(self) -> Row {
                use Operands::*;
                match self {
                    $(Self::$variant => Row {
                        name: $name,
                        vertex: since!($vertex),
                        fragment: since!($fragment),
                        suffixes: Suffixes::$suffixes,
                        operands: $operands,
                    },)*
                }
            }
        }
    };
}

opcodes! {
    Abs "ABS" Arb Arb All Vectors(1), "Absolute value.";
    Add "ADD" Arb Arb All Vectors(2), "Sum.";
    Ara "ARA" Nv30 Never Plain Address, "The sums of an address register's x and z, and of its y and w.";
    Arl "ARL" Arb Never Plain Scalars(1), "Address register load.";
    Arr "ARR" Nv30 Never Plain Vectors(1), "Address register load, rounded to the nearest.";
    Bra "BRA" Nv30 Never Bare Label, "Branches to a label.";
    Brk "BRK" Never Nv40 Bare Nothing, "Leaves the innermost loop.";
    Cal "CAL" Nv30 Nv40 Bare Label, "Calls the subroutine at a label.";
    Cmp "CMP" Never Arb Plain Vectors(3), "The second operand where the first is negative, else the third.";
    Cos "COS" Nv30 Arb Float Scalars(1), "Cosine.";
    Ddx "DDX" Never Nv30 Float Vectors(1), "Derivative along the window's x axis.";
    Ddy "DDY" Never Nv30 Float Vectors(1), "Derivative along the window's y axis.";
    Div "DIV" Never Nv40 Float VectorAndScalar, "Quotient.";
    Dp2 "DP2" Never Nv40 All Vectors(2), "Two-component dot product.";
    Dp2a "DP2A" Never Nv40 All Vectors(3), "Two-component dot product, plus the third operand's x.";
    Dp3 "DP3" Arb Arb All Vectors(2), "Three-component dot product.";
    Dp4 "DP4" Arb Arb All Vectors(2), "Four-component dot product.";
    Dph "DPH" Arb Arb All Vectors(2), "Dot product with the first operand's w taken as 1.";
    Dst "DST" Arb Arb Float Vectors(2), "Distance vector.";
    Else "ELSE" Never Nv40 Bare Nothing, "Begins the other half of an `IF`.";
    EndIf "ENDIF" Never Nv40 Bare Nothing, "Ends an `IF`.";
    EndLoop "ENDLOOP" Never Nv40 Bare Nothing, "Ends a `LOOP`.";
    EndRep "ENDREP" Never Nv40 Bare Nothing, "Ends a `REP`.";
    Ex2 "EX2" Arb Arb Float Scalars(1), "Power of two.";
    Exp "EXP" Arb Never Plain Scalars(1), "Power of two, with its whole and fractional parts.";
    Flr "FLR" Arb Arb All Vectors(1), "Floor.";
    Frc "FRC" Arb Arb All Vectors(1), "Fraction.";
    If "IF" Never Nv40 Bare Nothing, "Begins a block that runs if a condition holds.";
    Kil "KIL" Never Arb Bare Vectors(1), "Discards the fragment if a component is negative.";
    Lg2 "LG2" Arb Arb Float Scalars(1), "Logarithm to base two.";
    Lit "LIT" Arb Arb Float Vectors(1), "Lighting coefficients.";
    Log "LOG" Arb Never Plain Scalars(1), "Logarithm to base two, with the exponent and mantissa.";
    Loop "LOOP" Never Nv40 Bare Vectors(1), "Begins a loop with a count, a first index and a step.";
    Lrp "LRP" Never Arb All Vectors(3), "Linear interpolation.";
    Mad "MAD" Arb Arb All Vectors(3), "Multiply and add.";
    Max "MAX" Arb Arb All Vectors(2), "Maximum.";
    Min "MIN" Arb Arb All Vectors(2), "Minimum.";
    Mov "MOV" Arb Arb All Vectors(1), "Copy.";
    Mul "MUL" Arb Arb All Vectors(2), "Product.";
    Nrm "NRM" Never Nv40 Float Vectors(1), "Normalises three components.";
    Pk2h "PK2H" Never Nv30 Bare Vectors(1), "Packs two half floats.";
    Pk2us "PK2US" Never Nv30 Bare Vectors(1), "Packs two unsigned 16-bit numbers.";
    Pk4b "PK4B" Never Nv30 Bare Vectors(1), "Packs four signed bytes.";
    Pk4ub "PK4UB" Never Nv30 Bare Vectors(1), "Packs four unsigned bytes.";
    PopA "POPA" Nv40 Never Bare Nothing, "Takes an address register from the call stack.";
    Pow "POW" Arb Arb Float Scalars(2), "Power.";
    PushA "PUSHA" Nv40 Never Bare Address, "Puts an address register on the call stack.";
    Rcc "RCC" Nv30 Never Plain Scalars(1), "Reciprocal, with a magnitude from 2⁻⁶⁴ to 2⁶⁴.";
    Rcp "RCP" Arb Arb Float Scalars(1), "Reciprocal.";
    Rep "REP" Never Nv40 Bare Vectors(1), "Begins a loop with a count.";
    Ret "RET" Nv30 Nv40 Bare Nothing, "Returns from a subroutine, or ends the program.";
    Rfl "RFL" Never Nv30 Float Vectors(2), "The second operand, reflected about the first.";
    Rsq "RSQ" Arb Arb Float Scalars(1), "Reciprocal square root.";
    Scs "SCS" Never Arb Float Scalars(1), "Cosine in x and sine in y.";
    Seq "SEQ" Nv30 Nv30 All Vectors(2), "1 where equal, else 0.";
    Sfl "SFL" Nv30 Nv30 All Vectors(2), "0.";
    Sge "SGE" Arb Arb All Vectors(2), "1 where greater or equal, else 0.";
    Sgt "SGT" Nv30 Nv30 All Vectors(2), "1 where greater, else 0.";
    Sin "SIN" Nv30 Arb Float Scalars(1), "Sine.";
    Sle "SLE" Nv30 Nv30 All Vectors(2), "1 where less or equal, else 0.";
    Slt "SLT" Arb Arb All Vectors(2), "1 where less, else 0.";
    Sne "SNE" Nv30 Nv30 All Vectors(2), "1 where not equal, else 0.";
    Ssg "SSG" Nv30 Never Plain Vectors(1), "Sign: -1, 0 or 1.";
    Str "STR" Nv30 Nv30 All Vectors(2), "1.";
    Sub "SUB" Arb Arb All Vectors(2), "Difference.";
    Swz "SWZ" Arb Arb Float ExtendedSwizzle, "Copy through an extended swizzle.";
    Tex "TEX" Nv40 Arb Plain Lookup(1), "Texture lookup.";
    Txb "TXB" Nv40 Arb Plain Lookup(1), "Texture lookup with w added to the level of detail.";
    Txd "TXD" Never Nv30 Plain Lookup(3), "Texture lookup with explicit derivatives.";
    Txl "TXL" Nv40 Nv40 Plain Lookup(1), "Texture lookup with w as the level of detail.";
    Txp "TXP" Nv40 Arb Plain Lookup(1), "Texture lookup with the coordinates divided by w.";
    Up2h "UP2H" Never Nv30 Plain Scalars(1), "Unpacks two half floats.";
    Up2us "UP2US" Never Nv30 Plain Scalars(1), "Unpacks two unsigned 16-bit numbers.";
    Up4b "UP4B" Never Nv30 Plain Scalars(1), "Unpacks four signed bytes.";
    Up4ub "UP4UB" Never Nv30 Plain Scalars(1), "Unpacks four unsigned bytes.";
    X2d "X2D" Never Nv30 Float Vectors(3), "The first operand, plus the second under a 2×2 matrix.";
    Xpd "XPD" Arb Arb Float Vectors(2), "Cross product.";
}

impl Opcode {
    /// The operation with this spelling, in any language.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|opcode| opcode.name() == name)
    }

    /// How programs spell it.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// The operands that it takes.
    pub const fn operands(self) -> Operands {
        self.row().operands
    }

    /// Whether the ARB language of `stage` has it.
    pub fn is_in(self, stage: Stage) -> bool {
        self.since(stage) == Some(Generation::Arb)
    }

    /// The first generation in which programs of `stage` have it.
    pub fn since(self, stage: Stage) -> Option<Generation> {
        if stage == Stage::Vertex { self.row().vertex } else { self.row().fragment }
    }

    /// Whether it counts as a texture instruction, as `KIL` does too (ARB_fragment_program, 3.11.6).
    pub fn is_texture_instruction(self) -> bool {
        matches!(self.operands(), Operands::Lookup(_)) || self == Self::Kil
    }

    /// Whether it has a say in which instruction comes next, or uses the call stack.
    pub fn is_flow(self) -> bool {
        self == Self::PopA || (self.writes() == Writes::Nothing && self != Self::Kil)
    }

    pub(super) fn writes(self) -> Writes {
        use Opcode::*;
        match self {
            Ara | Arl | Arr | PopA => Writes::Address,
            Bra | Brk | Cal | Else | EndIf | EndLoop | EndRep | If | Kil | Loop | PushA | Rep | Ret => Writes::Nothing,
            _ => Writes::Vector,
        }
    }

    pub(super) fn suffixes(self) -> Suffixes {
        self.row().suffixes
    }
}

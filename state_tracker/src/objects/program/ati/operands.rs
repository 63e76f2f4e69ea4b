//! The enumerants and bit fields that spell an instruction.

use afterglow_shader::ati::{
    Argument, Arithmetic, Channel, Constant, Coordinates, Modifiers, Numbered, Op, Register, Source, Swizzle,
};

use crate::base::consts::*;
use crate::base::{AnyEnum, Enumerant, Result};

gl_enum! {
    impl Op {
        Mov = MOV_ATI, Add = ADD_ATI, Sub = SUB_ATI, Mul = MUL_ATI, Dot3 = DOT3_ATI, Dot4 = DOT4_ATI,
        Mad = MAD_ATI, Lerp = LERP_ATI, Cnd = CND_ATI, Cnd0 = CND0_ATI, Dot2Add = DOT2_ADD_ATI,
    }
    impl Swizzle { Str = SWIZZLE_STR_ATI, Stq = SWIZZLE_STQ_ATI, StrDr = SWIZZLE_STR_DR_ATI, StqDq = SWIZZLE_STQ_DQ_ATI }
    impl Channel { Red = RED, Green = GREEN, Blue = BLUE, Alpha = ALPHA }
}

/// Ties a numbered type to consecutive enumerants.
macro_rules! numbered {
    ($($name:ident from $first:ident;)*) => {$(
        impl Enumerant for $name {
            fn from_gl(value: u32) -> Option<Self> {
                Self::new(value.wrapping_sub($first))
            }

            fn to_gl(self) -> u32 {
                $first + self.index() as u32
            }

            fn parse(value: u32) -> Result<Self> {
                Self::from_gl(value).ok_or_else(|| invalid_enum!("{} is not a valid {}", AnyEnum(value), stringify!($name)))
            }
        }
    )*};
}

numbered! {
    Register from REG_0_ATI;
    Constant from CON_0_ATI;
}

impl Enumerant for Coordinates {
    fn from_gl(value: u32) -> Option<Self> {
        Numbered::new(value.wrapping_sub(TEXTURE0)).map(Self::Texture).or(Register::from_gl(value).map(Self::Register))
    }

    fn to_gl(self) -> u32 {
        match self {
            Self::Texture(set) => TEXTURE0 + set.index() as u32,
            Self::Register(register) => register.to_gl(),
        }
    }
}

/// The instruction that `glColorFragmentOp*ATI` or `glAlphaFragmentOp*ATI` spells. Each argument is a source, a
/// replication and modifier bits.
pub fn arithmetic(op: Op, destination: u32, modifier: u32, arguments: &[[u32; 3]]) -> Result<Arithmetic> {
    if op.arguments() != arguments.len() {
        return Err(invalid_enum!("{} takes {} arguments, not {}", op.name(), op.arguments(), arguments.len()));
    }
    let scale = match modifier & !SATURATE_BIT_ATI {
        NONE => 1.0,
        _2X_BIT_ATI => 2.0,
        _4X_BIT_ATI => 4.0,
        _8X_BIT_ATI => 8.0,
        HALF_BIT_ATI => 0.5,
        QUARTER_BIT_ATI => 0.25,
        EIGHTH_BIT_ATI => 0.125,
        _ => return Err(invalid_enum!("`dstMod` is {modifier:#x}, which is not one scale with or without saturation")),
    };
    Ok(Arithmetic {
        op,
        destination: Register::parse(destination)?,
        scale,
        saturate: modifier & SATURATE_BIT_ATI != 0,
        arguments: arguments.iter().copied().map(argument).collect::<Result<_>>()?,
    })
}

/// Which of red, green and blue a `dstMask` writes. With no bit set, it writes all three.
pub fn color_mask(bits: u32) -> [bool; 3] {
    [RED_BIT_ATI, GREEN_BIT_ATI, BLUE_BIT_ATI].map(|bit| bits == NONE || bits & bit != 0)
}

fn argument([source, replicate, bits]: [u32; 3]) -> Result<Argument> {
    const MODIFIERS: [(u32, Modifiers); 4] = [
        (COMP_BIT_ATI, Modifiers::COMPLEMENT),
        (BIAS_BIT_ATI, Modifiers::BIAS),
        (_2X_BIT_ATI, Modifiers::DOUBLE),
        (NEGATE_BIT_ATI, Modifiers::NEGATE),
    ];
    let source = match source {
        ZERO => Source::Zero,
        ONE => Source::One,
        PRIMARY_COLOR => Source::Primary,
        SECONDARY_INTERPOLATOR_ATI => Source::Secondary,
        _ => match (Register::from_gl(source), Constant::from_gl(source)) {
            (Some(register), _) => Source::Register(register),
            (_, Some(constant)) => Source::Constant(constant),
            _ => return Err(invalid_enum!("{} is not a register, a constant or an interpolator", AnyEnum(source))),
        },
    };
    let modifiers = MODIFIERS.into_iter().filter(|(bit, _)| bits & bit != 0).map(|(_, modifier)| modifier).collect();
    Ok(Argument { source, replicate: Enumerant::parse(replicate)?, modifiers })
}

//! `ATI_fragment_shader`.

use afterglow_state_tracker::{Result, consts};
use afterglow_state_tracker::objects::program::ati::{self, Arithmetic, Route};

use super::table::{Argument, nth};

enums! {
    /// An arithmetic instruction.
    pub enum OpAti {
        Mov = MOV_ATI, Add = ADD_ATI, Sub = SUB_ATI, Mul = MUL_ATI, Dot3 = DOT3_ATI, Dot4 = DOT4_ATI, Mad = MAD_ATI,
        Lerp = LERP_ATI, Cnd = CND_ATI, Cnd0 = CND0_ATI, Dot2Add = DOT2_ADD_ATI,
    }

    /// What an instruction reads.
    pub enum SourceAti {
        Reg0 = REG_0_ATI, Reg1 = REG_1_ATI, Reg2 = REG_2_ATI, Reg3 = REG_3_ATI, Reg4 = REG_4_ATI, Reg5 = REG_5_ATI,
        Con0 = CON_0_ATI, Con1 = CON_1_ATI, Con2 = CON_2_ATI, Con3 = CON_3_ATI, Con4 = CON_4_ATI, Con5 = CON_5_ATI,
        Con6 = CON_6_ATI, Con7 = CON_7_ATI,
        Zero = ZERO, One = ONE, PrimaryColor = PRIMARY_COLOR, SecondaryInterpolator = SECONDARY_INTERPOLATOR_ATI,
    }

    /// The channel that takes the place of all four.
    pub enum ReplicateAti { None = NONE, Red = RED, Green = GREEN, Blue = BLUE, Alpha = ALPHA }

    /// Where texture coordinates come from.
    pub enum CoordinatesAti {
        Texture0 = TEXTURE0, Texture1 = TEXTURE1, Texture2 = TEXTURE2, Texture3 = TEXTURE3, Texture4 = TEXTURE4,
        Texture5 = TEXTURE5, Texture6 = TEXTURE6, Texture7 = TEXTURE7,
        Reg0 = REG_0_ATI, Reg1 = REG_1_ATI, Reg2 = REG_2_ATI, Reg3 = REG_3_ATI, Reg4 = REG_4_ATI, Reg5 = REG_5_ATI,
    }

    /// Which coordinates are used, and which divides them.
    pub enum SwizzleAti {
        Str = SWIZZLE_STR_ATI, Stq = SWIZZLE_STQ_ATI, StrDr = SWIZZLE_STR_DR_ATI, StqDq = SWIZZLE_STQ_DQ_ATI,
    }
}

masks! {
    /// The channels that a colour instruction writes. An empty set is all three.
    pub struct ColorMaskAti { RED = RED_BIT_ATI, GREEN = GREEN_BIT_ATI, BLUE = BLUE_BIT_ATI }

    /// What is done to a result: at most one scale, and saturation.
    pub struct ResultModAti {
        TIMES_2 = _2X_BIT_ATI, TIMES_4 = _4X_BIT_ATI, TIMES_8 = _8X_BIT_ATI, HALF = HALF_BIT_ATI,
        QUARTER = QUARTER_BIT_ATI, EIGHTH = EIGHTH_BIT_ATI, SATURATE = SATURATE_BIT_ATI,
    }

    /// What is done to an argument.
    pub struct ArgumentModAti { TIMES_2 = _2X_BIT_ATI, COMP = COMP_BIT_ATI, NEGATE = NEGATE_BIT_ATI, BIAS = BIAS_BIT_ATI }
}

/// An argument of an instruction.
pub type ArgumentAti = (SourceAti, ReplicateAti, ArgumentModAti);

fn arithmetic(op: OpAti, register: u32, modifier: ResultModAti, arguments: &[ArgumentAti]) -> Result<Arithmetic> {
    let numbers = |&(source, replicate, modifier): &ArgumentAti| [source as u32, replicate as u32, modifier.bits()];
    let arguments = Vec::from_iter(arguments.iter().map(numbers));
    ati::arithmetic(op.convert()?, consts::REG_0_ATI.saturating_add(register), modifier.bits(), &arguments)
}

fn route(register: u32, sample: bool, coordinates: CoordinatesAti, swizzle: SwizzleAti) -> Result<Route> {
    let destination = nth(consts::REG_0_ATI, register)?;
    Ok(Route { destination, sample, coordinates: coordinates.convert()?, swizzle: swizzle.convert()? })
}

commands! {
    /// Reserves `count` consecutive names for ATI fragment shaders, and returns the first.
    "glGenFragmentShadersATI" fn gen_fragment_shaders_ati(count: u32) -> u32;
    /// Deletes an ATI fragment shader. If it is bound, shader 0 takes its place.
    "glDeleteFragmentShaderATI" fn delete_fragment_shader_ati(name: u32);
    /// Chooses the shader that is defined next, and that runs while
    /// [`FragmentShaderAti`](crate::Capability::FragmentShaderAti) is enabled.
    "glBindFragmentShaderATI" fn bind_fragment_shader_ati(name: u32);
    /// Empties the bound ATI fragment shader, and starts collecting its instructions.
    "glBeginFragmentShaderATI" fn begin_fragment_shader_ati();
    /// Finishes the bound ATI fragment shader, and checks it as a whole.
    "glEndFragmentShaderATI" fn end_fragment_shader_ati();
    /// Adds an instruction that copies texture coordinates into a register. Registers count from 0.
    "glPassTexCoordATI" fn pass_tex_coord_ati(register: u32, coordinates: CoordinatesAti, swizzle: SwizzleAti)
        = |gl| gl.route_ati(route(register, false, coordinates, swizzle)?);
    /// Adds an instruction that looks up the texture of the unit with the register's number, into that register.
    "glSampleMapATI" fn sample_map_ati(register: u32, coordinates: CoordinatesAti, swizzle: SwizzleAti)
        = |gl| gl.route_ati(route(register, true, coordinates, swizzle)?);
    /// Adds an arithmetic instruction that writes a register's red, green and blue, from one to three arguments.
    "glColorFragmentOp1ATI" | "glColorFragmentOp2ATI" | "glColorFragmentOp3ATI" fn color_fragment_op_ati(
        op: OpAti, register: u32, mask: ColorMaskAti, modifier: ResultModAti, arguments: &[ArgumentAti]
    ) = |gl| gl.color_fragment_op_ati(arithmetic(op, register, modifier, arguments)?, ati::color_mask(mask.bits()));
    /// Adds an arithmetic instruction that writes a register's alpha, from one to three arguments.
    "glAlphaFragmentOp1ATI" | "glAlphaFragmentOp2ATI" | "glAlphaFragmentOp3ATI"
    fn alpha_fragment_op_ati(op: OpAti, register: u32, modifier: ResultModAti, arguments: &[ArgumentAti])
        = |gl| gl.alpha_fragment_op_ati(arithmetic(op, register, modifier, arguments)?);
    /// Sets a constant, counted from 0: the shader's own while one is being defined, and otherwise the one that all
    /// share.
    "glSetFragmentShaderConstantATI" fn set_fragment_shader_constant_ati(constant: u32, value: [f32; 4])
        = |gl| gl.set_fragment_shader_constant_ati(nth(consts::CON_0_ATI, constant)?, value.into());
}

//! NVIDIA's register combiners (`NV_register_combiners`), which replace the texture environment, the colour sum and fog.

mod key;

pub use self::key::{
    Bias, CombinerKey, GENERAL_COMBINERS, GeneralCombiner, Input, Mapping, Output, Portion, Register, Scale, Usage,
};
use super::fog_factor;
use super::lookup::look_up;
use crate::ir::{self, Program};
use crate::{Builder, DepthMode, Stage, StateVar, Value, Varying};

const RGB: u8 = 0b0111;
const ALPHA: u8 = 0b1000;

/// The fragment program of the combiners.
pub fn program(key: &CombinerKey) -> Program {
    let b = Builder::new(Stage::Fragment);
    let mut registers = Registers::initial(&b, key);
    for (stage, combiner) in (0..).zip(key.general.iter().flatten()) {
        // Both portions read the registers as they were before the combiner.
        let before = Registers { stage: key.has_stage_constants.then_some(stage), ..registers };
        for (portion, mask) in [(combiner.rgb, RGB), (combiner.alpha, ALPHA)] {
            for (register, result) in before.combine(portion, mask) {
                if let Some(contents) = registers.writable.get_mut(register as usize) {
                    *contents = contents.with_masked(mask, result);
                }
            }
        }
    }
    b.store(ir::Output::Color, registers.final_color());
    b.finish()
}

#[derive(Clone, Copy)]
struct Registers<'b> {
    b: &'b Builder,
    key: &'b CombinerKey,
    /// Those that come before [`Register::Discard`].
    writable: [Value<'b>; Register::Discard as usize],
    /// The general combiner whose own constants are in force.
    stage: Option<u8>,
}

impl<'b> Registers<'b> {
    /// What the specification leaves undefined is zero.
    fn initial(b: &'b Builder, key: &'b CombinerKey) -> Self {
        let mut writable = [b.literal([0.0; 4]); Register::Discard as usize];
        for (unit, texel) in look_up(b, &key.lookups).into_iter().enumerate() {
            let (Some(texel), Some(unit_key)) = (texel, key.lookups.units[unit]) else { continue };
            // Table NV_register_combiners.2 takes no notice of a depth texture's mode.
            let depth = key.depth_modes[unit].map(|mode| if mode == DepthMode::Alpha { texel.w() } else { texel.x() });
            writable[unit] = match depth {
                None => texel,
                Some(result) if unit_key.shadow => result.splat(4),
                Some(depth) => b.literal([0.0; 3]).extend(depth),
            };
        }
        writable[Register::PrimaryColor as usize] = b.load(ir::Input::Varying(Varying::Color));
        writable[Register::SecondaryColor as usize] = b.load(ir::Input::Varying(Varying::SecondaryColor));
        writable[Register::Spare0 as usize] = b.literal([0.0; 3]).extend(writable[Register::Texture0 as usize].w());
        Self { b, key, writable, stage: None }
    }

    fn read(&self, register: Register) -> Value<'b> {
        let b = self.b;
        match register {
            Register::Zero | Register::Discard => b.literal([0.0; 4]),
            Register::Constant0 => b.load(StateVar::CombinerConstant(self.stage, 0)),
            Register::Constant1 => b.load(StateVar::CombinerConstant(self.stage, 1)),
            Register::Fog => {
                let factor = self.key.fog.map_or(b.literal(1.0), |mode| fog_factor(b, mode));
                b.load(StateVar::FogColor).xyz().extend(factor)
            }
            Register::ETimesF => (self.input(self.key.last[4]) * self.input(self.key.last[5])).splat(3).extend(0.0),
            Register::Spare0PlusSecondaryColor => {
                let sum =
                    self.read(Register::Spare0).xyz().max(0.0) + self.read(Register::SecondaryColor).xyz().max(0.0);
                if self.key.clamps_sum { sum.min(1.0) } else { sum }.extend(0.0)
            }
            writable => self.writable[writable as usize],
        }
    }

    /// A variable's value: three components, or one that stands for them all.
    fn input(&self, Input { register, mapping, usage }: Input) -> Value<'b> {
        let contents = self.read(register);
        let e = match usage {
            Usage::Rgb => contents.xyz(),
            Usage::Blue => contents.z(),
            Usage::Alpha => contents.w(),
        };
        match mapping {
            Mapping::UnsignedIdentity => e.max(0.0),
            Mapping::UnsignedInvert => 1.0 - e.saturate(),
            Mapping::ExpandNormal => 2.0 * e.max(0.0) - 1.0,
            Mapping::ExpandNegate => 1.0 - 2.0 * e.max(0.0),
            Mapping::HalfBiasNormal => e.max(0.0) - 0.5,
            Mapping::HalfBiasNegate => 0.5 - e.max(0.0),
            Mapping::SignedIdentity => e,
            Mapping::SignedNegate => -e,
        }
    }

    /// A portion's three results, as vectors of four, with their registers (section 3.8.12.2).
    fn combine(&self, Portion { inputs, output }: Portion, mask: u8) -> [(Register, Value<'b>); 3] {
        let [a, b, c, d] = inputs.map(|input| self.input(input).splat(3));
        let sum = match output.is_mux {
            true => self.read(Register::Spare0).w().less(0.5).select(a * b, c * d),
            false => a * b + c * d,
        };
        let ab = if output.ab_is_dot { a.dot(b).splat(3) } else { a * b };
        let cd = if output.cd_is_dot { c.dot(d).splat(3) } else { c * d };
        let bias = if output.bias == Bias::MinusHalf { -0.5 } else { 0.0 };
        let scale = match output.scale {
            Scale::Half => 0.5,
            Scale::One => 1.0,
            Scale::Two => 2.0,
            Scale::Four => 4.0,
        };
        [(output.ab, ab), (output.cd, cd), (output.sum, sum)].map(|(register, result)| {
            let result = ((result + bias) * scale).clamp(-1.0, 1.0);
            (register, if mask == ALPHA { result.x().splat(4) } else { result.extend(0.0) })
        })
    }

    /// Section 3.8.12.3.
    fn final_color(&self) -> Value<'b> {
        let [a, b, c, d, _, _, g] = self.key.last.map(|input| self.input(input));
        (a * b + (1.0 - a) * c + d).min(1.0).splat(3).extend(g.x())
    }
}

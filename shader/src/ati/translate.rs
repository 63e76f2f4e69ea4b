//! From passes to the IR.

use super::{Argument, Arithmetic, Coordinates, Modifiers, Op, Pair, REGISTERS, Route, Shader, Source, Swizzle};
use crate::ir::{Fog, Input, Lookup, Output, Program, Type, mask_of};
use crate::{Builder, SamplerId, SamplerTarget, Stage, StateVar, Value, Varying};

/// The enabled target of each register's texture unit, if it has one with a complete texture.
pub type Targets = [Option<SamplerTarget>; REGISTERS];

impl Shader {
    /// Whether it samples this texture unit, so that the unit's target matters.
    pub fn samples(&self, unit: usize) -> bool {
        self.passes.iter().flat_map(|pass| &pass.routes).any(|route| route.sample && route.destination.index() == unit)
    }

    /// The shader in the IR. Fog follows it, as it does fixed function.
    pub fn translate(&self, targets: &Targets) -> Program {
        let b = Builder::new(Stage::Fragment);
        b.options().fog = Fog::State;
        let mut machine = Machine { b: &b, shader: self, registers: [b.zero(Type::VEC4); REGISTERS] };
        for pass in &self.passes {
            // All of a pass's routes read what the pass before left.
            let before = machine;
            for route in &pass.routes {
                machine.registers[route.destination.index()] = before.route(route, targets);
            }
            for pair in &pass.pairs {
                machine.execute(pair);
            }
        }
        b.store(Output::Color, machine.registers[0].saturate());
        b.finish()
    }
}

#[derive(Clone, Copy)]
struct Machine<'b> {
    b: &'b Builder,
    shader: &'b Shader,
    registers: [Value<'b>; REGISTERS],
}

impl<'b> Machine<'b> {
    fn route(&self, route: &Route, targets: &Targets) -> Value<'b> {
        let source = match route.coordinates {
            Coordinates::Texture(set) => self.b.load(Input::Varying(Varying::TexCoord(set.index() as u8))),
            Coordinates::Register(register) => self.registers[register.index()],
        };
        let third = if route.swizzle.reads_q() { source.w() } else { source.z() };
        let coordinates = match route.swizzle {
            Swizzle::Str | Swizzle::Stq => source.xy().extend(third),
            Swizzle::StrDr | Swizzle::StqDq => source.xy().extend(1.0) / third,
        };
        let unit = route.destination.index();
        match (route.sample, targets[unit]) {
            (false, _) => coordinates.extend(source.w()),
            (true, None) => self.b.literal([0.0, 0.0, 0.0, 1.0]),
            (true, Some(target)) => {
                let coordinates = coordinates.truncate(target.coordinates());
                self.b.sample(Lookup::new(SamplerId::Unit(unit as u8), target, coordinates))
            }
        }
    }

    fn execute(&mut self, pair: &Pair) {
        let before = *self;
        if let Some((color, channels)) = &pair.color {
            self.write(color, mask_of(*channels), before.compute(color));
        }
        if let Some(alpha) = &pair.alpha {
            // An alpha dot product ignores its own arguments, and takes the colour instruction's result.
            let color = pair.color.as_ref().filter(|_| alpha.op.is_dot_product());
            self.write(alpha, 0b1000, before.compute(color.map_or(alpha, |(color, _)| color)));
        }
    }

    fn write(&mut self, instruction: &Arithmetic, mask: u8, result: Value<'b>) {
        let scaled = result * instruction.scale;
        let register = &mut self.registers[instruction.destination.index()];
        *register = register.with_masked(mask, if instruction.saturate { scaled.saturate() } else { scaled });
    }

    /// Table 3.21.
    fn compute(&self, instruction: &Arithmetic) -> Value<'b> {
        let argument = |n| instruction.arguments.get(n).map_or(self.b.zero(Type::VEC4), |each| self.argument(each));
        let [a, b, c] = [0, 1, 2].map(argument);
        match instruction.op {
            Op::Mov => a,
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a * b,
            Op::Mad => a * b + c,
            Op::Lerp => c.mix(b, a),
            Op::Cnd => c.greater(0.5).select(a, b),
            Op::Cnd0 => c.greater_equal(0.0).select(a, b),
            Op::Dot2Add => a.xy().dot(b.xy()) + c.z(),
            Op::Dot3 => a.xyz().dot(b.xyz()),
            Op::Dot4 => a.dot(b),
        }
    }

    fn argument(&self, argument: &Argument) -> Value<'b> {
        let source = match argument.source {
            Source::Register(register) => self.registers[register.index()],
            Source::Constant(constant) => match self.shader.constants[constant.index()] {
                Some(own) => self.b.literal(own),
                None => self.b.load(StateVar::AtiConstant(constant.index() as u8)),
            },
            Source::Zero => self.b.literal([0.0; 4]),
            Source::One => self.b.literal([1.0; 4]),
            Source::Primary => self.b.load(Input::Varying(Varying::Color)),
            Source::Secondary => self.b.load(Input::Varying(Varying::SecondaryColor)),
        };
        let mut value = argument.replicate.map_or(source, |channel| source.component(channel as u8).splat(4));
        if argument.modifiers.contains(Modifiers::COMPLEMENT) {
            value = 1.0 - value;
        }
        if argument.modifiers.contains(Modifiers::BIAS) {
            value -= 0.5;
        }
        if argument.modifiers.contains(Modifiers::DOUBLE) {
            value *= 2.0;
        }
        if argument.modifiers.contains(Modifiers::NEGATE) { -value } else { value }
    }
}

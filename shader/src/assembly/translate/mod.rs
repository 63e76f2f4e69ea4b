//! From the instruction list to the IR.
//!
//! Programs have no branches, so a register is just the value last written to it. An instruction reads all its
//! operands before it writes, and the results are stored once, at the end.

mod arithmetic;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use self::arithmetic::{Operand, can_be_infinite, compute};
use super::{
    Assembly, AttributeBinding, Instruction, Opcode, Parameter, Register, ResultBinding, Select, Source, Texture,
    Written,
};
use crate::ir::{Fog, Input, Lod, Lookup, Output, Place, Program, UNWRITTEN, mask_of};
use crate::{Attribute, Builder, SamplerId, StateVar, Value, Varying};

pub fn translate(assembly: &Assembly) -> Program {
    let b = Builder::new(assembly.stage);
    b.options().position_invariant = assembly.options.position_invariant;
    b.options().fog = assembly.options.fog.map_or(Fog::None, Fog::Mode);

    let mut registers = Registers {
        b: &b,
        conventions: assembly.options.conventions,
        arrays: &assembly.arrays,
        contents: BTreeMap::new(),
    };
    for instruction in &assembly.instructions {
        registers.execute(instruction);
    }
    registers.store_results();
    b.finish()
}

struct Registers<'b> {
    conventions: crate::FragCoordConventions,
    b: &'b Builder,
    arrays: &'b [Vec<Parameter>],
    contents: BTreeMap<Written, Contents<'b>>,
}

#[derive(Clone, Copy)]
struct Contents<'b> {
    value: Value<'b>,
    /// A bit for each component that has been written.
    written: u8,
    /// A bit for each component that may be infinite.
    infinite: u8,
}

impl<'b> Registers<'b> {
    fn execute(&mut self, instruction: &Instruction) {
        let operands: Vec<_> = instruction.sources.iter().map(|source| self.operand(source)).collect();
        let Some(destination) = instruction.destination else {
            // KIL: a NaN is not less than zero, so it keeps the fragment.
            return self.b.discard_if(operands[0].value.less(0.0).any());
        };
        let value = match instruction.texture {
            Some(texture) => self.b.sample(lookup(instruction.opcode, texture, &operands)),
            None => compute(instruction.opcode, &operands),
        };
        let value = if instruction.saturate { value.saturate() } else { value };
        let infinite = !instruction.saturate && can_be_infinite(instruction.opcode, &operands);

        let mask = mask_of(destination.mask);
        let old = self.contents(destination.register);
        let new = Contents {
            value: old.value.with_masked(mask, value),
            written: old.written | mask,
            infinite: if infinite { old.infinite | mask } else { old.infinite & !mask },
        };
        self.contents.insert(destination.register, new);
    }

    fn contents(&self, register: Written) -> Contents<'b> {
        self.contents.get(&register).copied().unwrap_or_else(|| {
            let initial = if matches!(register, Written::Result(_)) { UNWRITTEN } else { [0.0; 4] };
            Contents { value: self.b.literal(initial), written: 0, infinite: 0 }
        })
    }

    fn operand(&self, source: &Source) -> Operand<'b> {
        let (register, infinite) = match source.register {
            Register::Temporary(index) => {
                let Contents { value, infinite, .. } = self.contents(Written::Temporary(index));
                (value, infinite)
            }
            Register::Attribute(attribute) => (self.attribute(attribute), 0),
            Register::Parameter(parameter) => (self.b.load(state(parameter)), huge_components(parameter)),
            Register::Relative { array, address, offset } => {
                let table = self.b.table(self.arrays[array].iter().copied().map(state));
                let index = self.contents(Written::Address(address)).value.x().to_int() + offset;
                (self.b.load(Place::Table(table, index.id())), 0)
            }
        };
        let value = self.b.compose(source.swizzle.map(|select| match select {
            Select::Component(component) => register.component(component),
            Select::Zero => self.b.literal(0.0),
            Select::One => self.b.literal(1.0),
        }));
        let is_infinite = |select| matches!(select, Select::Component(component) if infinite >> component & 1 == 1);
        Operand {
            value: if source.negate.contains(&true) {
                value.with_masked(mask_of(source.negate), -value)
            } else {
                value
            },
            can_be_infinite: source.swizzle.into_iter().any(is_infinite),
        }
    }

    fn attribute(&self, binding: AttributeBinding) -> Value<'b> {
        let varying = |varying| self.b.load(Input::Varying(varying));
        match binding {
            AttributeBinding::Vertex(Attribute::Normal) => self.b.load(Attribute::Normal).xyz().extend(1.0),
            AttributeBinding::Vertex(Attribute::FogCoord) => {
                self.b.load(Attribute::FogCoord).x().extend([0.0, 0.0, 1.0])
            }
            AttributeBinding::Vertex(attribute) => self.b.load(attribute),
            AttributeBinding::Color => varying(Varying::Color),
            AttributeBinding::SecondaryColor => varying(Varying::SecondaryColor),
            AttributeBinding::TexCoord(set) => varying(Varying::TexCoord(set)),
            AttributeBinding::FogCoord => varying(Varying::Fog).extend([0.0, 0.0, 1.0]),
            AttributeBinding::WindowPosition => self.conventions.frag_coord(self.b),
        }
    }

    fn store_results(&self) {
        for (register, &Contents { value, written, .. }) in &self.contents {
            let Written::Result(result) = *register else { continue };
            // A write to any other component of a scalar result has no effect.
            let scalar = |component: u8| (written >> component & 1 == 1).then(|| value.component(component));
            let (output, value) = match result {
                ResultBinding::Position => (Output::Position, Some(value)),
                ResultBinding::VertexColor { back, secondary } => {
                    let varying = match (back, secondary) {
                        (false, false) => Varying::Color,
                        (false, true) => Varying::SecondaryColor,
                        (true, false) => Varying::BackColor,
                        (true, true) => Varying::BackSecondaryColor,
                    };
                    (Output::Varying(varying), Some(value))
                }
                ResultBinding::FogCoord => (Output::Varying(Varying::Fog), scalar(0)),
                ResultBinding::PointSize => (Output::PointSize, scalar(0)),
                ResultBinding::TexCoord(set) => (Output::Varying(Varying::TexCoord(set)), Some(value)),
                ResultBinding::FragmentColor => (Output::Color, Some(value)),
                ResultBinding::DrawBuffer(buffer) => (Output::Data(buffer), Some(value)),
                ResultBinding::Depth => (Output::Depth, scalar(2).map(Value::saturate)),
            };
            if let Some(value) = value {
                self.b.store(output, value);
            }
        }
    }
}

fn lookup<'b>(opcode: Opcode, texture: Texture, operands: &[Operand<'b>]) -> Lookup<Value<'b>> {
    let Texture { unit, target, shadow } = texture;
    let vector = operands[0].value;
    let gradient = |operand: usize| operands[operand].value.truncate(target.axes());
    Lookup {
        projector: (opcode == Opcode::Txp).then(|| vector.w()),
        reference: shadow.then(|| vector.component(target.reference_component())),
        lod: match opcode {
            Opcode::Txb => Lod::Bias(vector.w()),
            Opcode::Txl => Lod::Level(vector.w()),
            Opcode::Txd => Lod::Gradients(gradient(1), gradient(2)),
            _ => Lod::Implicit,
        },
        ..Lookup::new(SamplerId::Unit(unit), target, vector.truncate(target.coordinates()))
    }
}

fn state(parameter: Parameter) -> StateVar {
    match parameter {
        Parameter::Literal(value) => StateVar::literal(value),
        Parameter::State(state) => state,
    }
}

/// The components of a constant that are so large that their squares overflow.
fn huge_components(parameter: Parameter) -> u8 {
    match parameter {
        Parameter::Literal(value) => mask_of(value.map(|component| (component * component).is_infinite())),
        Parameter::State(_) => 0,
    }
}

//! A program's registers, and the instructions that only compute.
//!
//! In a program without branches, a register is just the value last written to it. With branches it is a variable. An
//! instruction reads all its operands before it writes, and the results are stored once, at the end.

use std::collections::BTreeMap;

use super::arithmetic::{Operand, can_be_infinite, compute};
use crate::assembly::{
    Assembly, AttributeArray, AttributeBinding, Clamp, Condition, Destination, GENERIC_ATTRIBUTES, Index, Instruction,
    Language, Opcode, Parameter, Register, ResultBinding, Select, Source, Texture, Written,
};
use crate::ir::{Input, LocalId, Lod, Lookup, Output, Place, Type, UNWRITTEN, mask_of};
use crate::{
    Attribute, Builder, MAX_CLIP_PLANES, MAX_TEXTURE_UNITS, SamplerId, SamplerTarget, Stage, StateVar, Value, Varying,
};

/// Clamps to the range of the precision `X`, which has twelve bits, ten of them after the point.
fn as_fixed_point(value: Value) -> Value {
    value.clamp(-2.0, 2047.0 / 1024.0)
}

pub struct Registers<'b> {
    b: &'b Builder,
    assembly: &'b Assembly,
    contents: BTreeMap<Written, Contents<'b>>,
    /// The registers whose values are in variables, and not in `contents`.
    variables: BTreeMap<Written, LocalId>,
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
    pub fn new(b: &'b Builder, assembly: &'b Assembly) -> Self {
        Self { b, assembly, contents: BTreeMap::new(), variables: BTreeMap::new() }
    }

    /// Gives a variable to every register that the program can write.
    pub fn keep_in_variables(&mut self) {
        let mut registers = vec![Written::Address(0), Written::Condition(0), Written::Condition(1)];
        for destination in self.assembly.instructions.iter().filter_map(|instruction| instruction.destination) {
            match destination.register {
                Written::RelativeTexCoord(_) => registers.extend(tex_coord_results()),
                register => registers.push(register),
            }
        }
        for register in registers {
            if !self.variables.contains_key(&register) {
                let variable = self.b.local(Type::VEC4);
                self.b.store(variable, self.contents(register).value);
                self.variables.insert(register, variable);
            }
        }
    }

    pub fn execute(&mut self, instruction: &Instruction) {
        let mut operands: Vec<_> = instruction.sources.iter().map(|source| self.operand(source)).collect();
        // `!!FP1.0` converts the operands to an instruction's precision. The options only ask for that precision or more.
        if instruction.is_fixed_point && self.assembly.options.language.is_nv() {
            operands.iter_mut().for_each(|operand| operand.value = as_fixed_point(operand.value));
        }
        let Some(destination) = instruction.destination else {
            // KIL: a NaN is not less than zero, so it keeps the fragment.
            let is_negative = operands.first().map(|operand| operand.value.less(0.0).any());
            return self.b.discard_if(is_negative.unwrap_or_else(|| self.holds(instruction.condition)));
        };
        let value = match instruction.texture {
            Some(texture) => {
                self.b.sample(lookup(self.assembly.options.language, instruction.opcode, texture, &operands))
            }
            None => compute(instruction.opcode, &operands),
        };
        let value = if instruction.is_fixed_point { as_fixed_point(value) } else { value };
        let value = match instruction.clamp {
            None => value,
            Some(Clamp::Unsigned) => value.saturate(),
            Some(Clamp::Signed) => value.clamp(-1.0, 1.0),
        };
        let result = Operand {
            value,
            can_be_infinite: instruction.clamp.is_none() && can_be_infinite(instruction.opcode, &operands),
        };
        let passes = instruction.condition.map(|condition| self.test(condition));
        self.write(destination, result, passes);
        if let Some(register) = instruction.sets_condition {
            self.write(Destination { register: Written::Condition(register), ..destination }, result, passes);
        }
    }

    /// Whether a condition holds for any component. Without one, it does.
    pub fn holds(&self, condition: Option<Condition>) -> Value<'b> {
        condition.map_or(self.b.literal(true), |condition| self.test(condition).any())
    }

    fn test(&self, Condition { register, test, swizzle }: Condition) -> Value<'b> {
        self.get(Written::Condition(register)).swizzle(&swizzle).compare(test, 0.0).splat(4)
    }

    pub fn get(&self, register: Written) -> Value<'b> {
        self.contents(register).value
    }

    pub fn set(&mut self, register: Written, value: Value<'b>) {
        self.write(Destination { register, mask: [true; 4] }, Operand { value, can_be_infinite: false }, None);
    }

    /// Writes the components in the destination's mask, or of those only the ones for which `passes` is true.
    fn write(&mut self, destination: Destination, result: Operand<'b>, passes: Option<Value<'b>>) {
        if let Written::RelativeTexCoord(index) = destination.register {
            for (set, register) in (0..).zip(tex_coord_results()) {
                let is_chosen = self.index(index).equal(set).splat(4);
                let passes = passes.map_or(is_chosen, |passes| passes & is_chosen);
                self.write(Destination { register, ..destination }, result, Some(passes));
            }
            return;
        }
        let mask = mask_of(destination.mask);
        let old = self.contents(destination.register);
        let value = passes.map_or(result.value, |passes| passes.select(result.value.splat(4), old.value));
        let value = old.value.with_masked(mask, value);
        let infinite = match self.variables.get(&destination.register) {
            // What may be infinite would depend on the way through the branches. The cards that had branches made zero
            // times infinity a NaN, so such a program does not count on a zero.
            Some(&variable) => {
                self.b.store(variable, value);
                0
            }
            None if result.can_be_infinite => old.infinite | mask,
            None if passes.is_some() => old.infinite,
            None => old.infinite & !mask,
        };
        self.contents.insert(destination.register, Contents { value, written: old.written | mask, infinite });
    }

    fn contents(&self, register: Written) -> Contents<'b> {
        let contents = self.contents.get(&register).copied().unwrap_or_else(|| {
            let initial = match register {
                Written::Result(_) => self.b.literal(UNWRITTEN),
                Written::Parameter(index) => self.b.load(StateVar::Env(Stage::Vertex, index)),
                _ => self.b.literal([0.0; 4]),
            };
            Contents { value: initial, written: 0, infinite: 0 }
        });
        self.variables
            .get(&register)
            .map_or(contents, |&variable| Contents { value: self.b.load(variable), ..contents })
    }

    fn index(&self, Index { address, component, offset }: Index) -> Value<'b> {
        self.get(Written::Address(address)).component(component).to_int() + offset
    }

    pub fn operand(&self, source: &Source) -> Operand<'b> {
        let (register, infinite) = match source.register {
            Register::Temporary(index) => {
                let Contents { value, infinite, .. } = self.contents(Written::Temporary(index));
                (value, infinite)
            }
            Register::Attribute(attribute) => (self.attribute(attribute), 0),
            // A state program may have written it.
            Register::Parameter(Parameter::State(StateVar::Env(Stage::Vertex, index))) => {
                (self.get(Written::Parameter(index)), 0)
            }
            Register::Parameter(parameter) => (self.b.load(state(parameter)), huge_components(parameter)),
            Register::Relative { array, index } => (self.element(array, self.index(index)), 0),
            Register::RelativeAttribute(array, index) => (self.chosen_attribute(array, self.index(index)), 0),
            Register::Address(index) => (self.get(Written::Address(index)), 0),
        };
        let value = self.b.compose(source.swizzle.map(|select| match select {
            Select::Component(component) => register.component(component),
            Select::Zero => self.b.literal(0.0),
            Select::One => self.b.literal(1.0),
        }));
        let value = if source.absolute { value.abs() } else { value };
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

    fn element(&self, array: usize, index: Value<'b>) -> Value<'b> {
        let elements = &self.assembly.arrays[array];
        let table = self.b.table(elements.iter().copied().map(state));
        let mut value = self.b.load(Place::Table(table, index.id()));
        if !self.assembly.options.language.is_nv() {
            return value;
        }
        // NVIDIA's one array is all of the parameters, so it has those that a state program has written.
        for (&register, contents) in &self.contents {
            if let Written::Parameter(written) = register {
                value = index.equal(i32::from(written)).select(contents.value, value);
            }
        }
        let is_in_range = index.greater_equal(0) & index.less(elements.len() as i32);
        is_in_range.select(value, self.b.literal([0.0; 4]))
    }

    fn attribute(&self, binding: AttributeBinding) -> Value<'b> {
        let varying = |varying| self.b.load(Input::Varying(varying));
        let is_nv = self.assembly.options.language.is_nv();
        match binding {
            // To NVIDIA's languages they are generic attributes, with four components.
            AttributeBinding::Vertex(attribute) if is_nv => self.b.load(attribute),
            AttributeBinding::FogCoord if is_nv => varying(Varying::Fog).extend([0.0; 3]),
            AttributeBinding::Vertex(Attribute::Normal) => self.b.load(Attribute::Normal).xyz().extend(1.0),
            AttributeBinding::Vertex(Attribute::FogCoord) => {
                self.b.load(Attribute::FogCoord).x().extend([0.0, 0.0, 1.0])
            }
            AttributeBinding::Vertex(attribute) => self.b.load(attribute),
            AttributeBinding::Color => varying(Varying::Color),
            AttributeBinding::SecondaryColor => varying(Varying::SecondaryColor),
            AttributeBinding::TexCoord(set) => varying(Varying::TexCoord(set)),
            AttributeBinding::FogCoord => varying(Varying::Fog).extend([0.0, 0.0, 1.0]),
            AttributeBinding::WindowPosition => self.assembly.options.conventions.frag_coord(self.b),
            AttributeBinding::Facing => self.b.load(Input::FrontFacing).select(1.0, -1.0).extend([0.0, 0.0, 1.0]),
        }
    }

    /// A GPU's inputs are not an array, so each is compared with the index.
    fn chosen_attribute(&self, array: AttributeArray, index: Value<'b>) -> Value<'b> {
        let count = if array == AttributeArray::Generic { GENERIC_ATTRIBUTES } else { MAX_TEXTURE_UNITS };
        let element = |nth: u8| {
            self.attribute(match (array, self.assembly.stage) {
                (AttributeArray::Generic, _) => AttributeBinding::Vertex(Attribute::generic(nth)),
                (AttributeArray::TexCoord, Stage::Vertex) => AttributeBinding::Vertex(Attribute::TexCoord(nth)),
                (AttributeArray::TexCoord, Stage::Fragment) => AttributeBinding::TexCoord(nth),
            })
        };
        (1..count as u8).fold(element(0), |others, nth| index.equal(i32::from(nth)).select(element(nth), others))
    }

    pub fn store_results(&self) {
        for &register in self.contents.keys() {
            let Written::Result(result) = register else { continue };
            let Contents { value, written, .. } = self.contents(register);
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
                ResultBinding::ClipDistance(_) => continue,
                ResultBinding::FragmentColor => (Output::Color, Some(value)),
                ResultBinding::DrawBuffer(buffer) => (Output::Data(buffer), Some(value)),
                ResultBinding::Depth => (Output::Depth, scalar(2).map(Value::saturate)),
            };
            if let Some(value) = value {
                self.b.store(output, value);
            }
        }
        self.store_clip_distances();
        self.store_initial_color();
    }

    /// The results of NVIDIA's vertex languages have initial values, so nothing else may stand in for a missing colour.
    fn store_initial_color(&self) {
        let color = Written::Result(ResultBinding::VertexColor { back: false, secondary: false });
        let has_initial_values = self.assembly.stage == Stage::Vertex && self.assembly.options.language.is_nv();
        if has_initial_values && !self.contents.contains_key(&color) {
            self.b.store(Output::Varying(Varying::Color), self.get(color));
        }
    }

    /// Stores all of them if there is any. One that is not written is 0, and so clips nothing.
    fn store_clip_distances(&self) {
        let register = |plane: u8| Written::Result(ResultBinding::ClipDistance(plane));
        let planes = MAX_CLIP_PLANES as u8;
        let has_any = (0..planes).any(|plane| self.contents.contains_key(&register(plane)));
        // Where fixed function computes the position, it clips as usual.
        if has_any && !self.assembly.options.position_invariant {
            for group in 0..planes / 4 {
                let distances = [0, 1, 2, 3].map(|nth| self.get(register(4 * group + nth)).x());
                self.b.store(Output::PlaneDistances(group), self.b.compose(distances));
            }
        }
    }
}

fn tex_coord_results() -> impl Iterator<Item = Written> {
    (0..MAX_TEXTURE_UNITS as u8).map(|set| Written::Result(ResultBinding::TexCoord(set)))
}

fn lookup<'b>(language: Language, opcode: Opcode, texture: Texture, operands: &[Operand<'b>]) -> Lookup<Value<'b>> {
    let Texture { unit, target, shadow } = texture;
    let vector = operands[0].value;
    let gradient = |operand: usize| operands[operand].value.truncate(target.axes());
    // NVIDIA's language has no targets for shadows. It compares if the texture is set to, which lowering finds out.
    let may_compare = shadow || language.is_nv() && !matches!(target, SamplerTarget::D3 | SamplerTarget::Cube);
    let is_projective = opcode == Opcode::Txp && !(language.is_nv() && target == SamplerTarget::Cube);
    Lookup {
        projector: is_projective.then(|| vector.w()),
        reference: may_compare.then(|| vector.component(target.reference_component())),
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

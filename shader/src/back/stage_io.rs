//! The entry point's arguments and result.

use naga::{BinaryOperator, Binding, BuiltIn, Expression, Handle, Interpolation, Sampling, TypeInner};

use super::function::{Operand, Translator};
use crate::ir::{Input, Output, Scalar, Type};
use crate::{Interface, Stage, Varying};

/// How a parameter passes between the stages. It may be an integer uniform, whose bits a GPU need not keep in a float.
const PARAMETER_BITS: Type = Type::new(Scalar::Int, 4);

/// A member of the result, before it has an offset.
struct Member {
    name: String,
    ty: Handle<naga::Type>,
    binding: Binding,
    value: Operand,
}

impl Translator<'_> {
    pub fn declare_inputs(&mut self) {
        let inputs = self.program.inputs();
        if self.program.stage() == Stage::Vertex {
            let ty = self.add_type(TypeInner::Scalar(naga::Scalar::U32));
            self.record = Some(self.argument("record", ty, location(Interface::RECORD_LOCATION, None)));
        } else if self.linkage.samplers.iter().any(|binding| binding.multisampled) {
            let ty = self.add_type(TypeInner::Scalar(naga::Scalar::U32));
            self.sample_index = Some(self.argument("sample_index", ty, Binding::BuiltIn(BuiltIn::SampleIndex)));
        }
        // Inputs sort with the attributes first and the next vertex's after them, in the order of their locations.
        for (attribute_location, input) in (Interface::FIRST_ATTRIBUTE_LOCATION..).zip(inputs) {
            let (name, binding) = match input {
                Input::Attribute(attribute) if self.linkage.pulled.contains(attribute) => continue,
                Input::Attribute(attribute) => (format!("{attribute:?}"), location(attribute_location, None)),
                Input::NextAttribute(attribute) => (format!("next_{attribute:?}"), location(attribute_location, None)),
                Input::Varying(varying) => (format!("{varying:?}"), self.varying(varying)),
                Input::FragCoord => ("frag_coord".into(), Binding::BuiltIn(BuiltIn::Position { invariant: false })),
                Input::FrontFacing => ("front_facing".into(), Binding::BuiltIn(BuiltIn::FrontFacing)),
                Input::Corner => {
                    self.declare_corner();
                    continue;
                }
                Input::PointCoord => continue,
            };
            let ty = self.value_type(input.ty());
            let value = if let Input::Varying(Varying::Parameter(_)) = input {
                let bits = self.value_type(PARAMETER_BITS);
                let expr = self.argument(&name, bits, binding);
                self.add(Expression::Bitcast { expr, ty })
            } else {
                self.argument(&name, ty, binding)
            };
            self.inputs.insert(input, value);
        }
        if self.program.stage() == Stage::Vertex {
            self.pull_attributes();
        }
    }

    /// The three lowest bits of the vertex's place among those of its point or segment.
    fn declare_corner(&mut self) {
        let mut place = self.vertex_index();
        if !self.linkage.figure_vertices.is_power_of_two() {
            let count = self.unsigned(self.linkage.figure_vertices);
            place = self.binary(BinaryOperator::Modulo, place, count);
        }
        let corner = [0, 1, 2].map(|bit| {
            let masked = self.masked(place, 1 << bit);
            let zero = self.unsigned(0);
            let expr = self.binary(BinaryOperator::NotEqual, masked, zero);
            self.add(Expression::As { expr, target: naga::Scalar::F32 })
        });
        let corner = self.compose(Type::VEC3, corner.into());
        self.inputs.insert(Input::Corner, corner);
    }

    pub fn vertex_index(&mut self) -> Operand {
        if let Some(declared) = self.vertex_index {
            return declared;
        }
        let ty = self.add_type(TypeInner::Scalar(naga::Scalar::U32));
        let declared = self.argument("vertex_index", ty, Binding::BuiltIn(BuiltIn::VertexIndex));
        *self.vertex_index.insert(declared)
    }

    fn masked(&mut self, word: Operand, mask: u32) -> Operand {
        let mask = self.unsigned(mask);
        self.binary(BinaryOperator::And, word, mask)
    }

    pub fn argument(&mut self, name: &str, ty: Handle<naga::Type>, binding: Binding) -> Operand {
        let index = self.function.arguments.len() as u32;
        self.function.arguments.push(naga::FunctionArgument {
            name: Some(identifier(name)),
            ty,
            binding: Some(binding),
        });
        self.add(Expression::FunctionArgument(index))
    }

    fn varying(&self, varying: Varying) -> Binding {
        let found = (0..).zip(self.linkage.varyings).find(|(_, linked)| linked.varying == varying);
        let (number, linked) = found.expect("lowering leaves both stages the same varyings");
        location(number, Some(linked.mode))
    }

    /// The struct of all the outputs, if there are any.
    pub fn result(&mut self) -> Option<Operand> {
        let members = self.members();
        if members.is_empty() {
            return None;
        }
        let mut span = 0;
        let mut declared = Vec::new();
        let mut components = Vec::new();
        for Member { name, ty, binding, value } in members {
            declared.push(naga::StructMember {
                name: Some(identifier(&name)),
                ty,
                binding: Some(binding),
                offset: span,
            });
            span += self.module.types[ty].inner.size(self.module.to_ctx()).next_multiple_of(16);
            components.push(value);
        }
        let inner = TypeInner::Struct { members: declared, span };
        let ty = self.module.types.insert(naga::Type { name: Some("Output".into()), inner }, naga::Span::UNDEFINED);
        self.function.result = Some(naga::FunctionResult { ty, binding: None });
        Some(self.add(Expression::Compose { ty, components }))
    }

    fn members(&mut self) -> Vec<Member> {
        let mut members = Vec::new();
        let mut distances = Vec::new();
        for (output, mut value) in std::mem::take(&mut self.outputs) {
            let mut name = format!("{output:?}");
            let mut ty = self.value_type(output.ty());
            let binding = match output {
                Output::Position => Binding::BuiltIn(BuiltIn::Position { invariant: true }),
                Output::Varying(varying) => {
                    name = format!("{varying:?}");
                    if let Varying::Parameter(_) = varying {
                        ty = self.value_type(PARAMETER_BITS);
                        value = self.add(Expression::Bitcast { expr: value, ty });
                    }
                    self.varying(varying)
                }
                Output::Data(buffer) => location(buffer.into(), None),
                Output::Depth => Binding::BuiltIn(BuiltIn::FragDepth),
                Output::SampleMask => {
                    ty = self.add_type(TypeInner::Scalar(naga::Scalar::U32));
                    value = self.add(Expression::As { expr: value, target: naga::Scalar::U32 });
                    Binding::BuiltIn(BuiltIn::SampleMask)
                }
                Output::ClipDistance(_) => {
                    distances.push(value);
                    continue;
                }
                Output::PointSize => Binding::BuiltIn(BuiltIn::PointSize),
                Output::ClipVertex | Output::PlaneDistances(_) | Output::Color => {
                    unreachable!("lowering removes {output:?}")
                }
            };
            members.push(Member { name, ty, binding, value });
        }
        if !distances.is_empty() {
            let ty = self.array_type(Type::FLOAT, distances.len() as u32);
            let value = self.add(Expression::Compose { ty, components: distances });
            let binding = Binding::BuiltIn(BuiltIn::ClipDistances);
            members.push(Member { name: "clip_distances".into(), ty, binding, value });
        }
        members
    }
}

fn location(location: u32, interpolation: Option<(Interpolation, Sampling)>) -> Binding {
    let (interpolation, sampling) = interpolation.unzip();
    Binding::Location { location, interpolation, sampling, blend_src: None, per_primitive: false }
}

/// A name such as `TexCoord(0)`, as `texcoord0`.
pub(super) fn identifier(name: &str) -> String {
    name.replace(['(', ')'], "").to_lowercase()
}

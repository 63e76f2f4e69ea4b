//! A stage's globals: its inputs, outputs and uniforms.

use super::place::{Place, Root};
use super::{Emitter, Result, Values};
use crate::glsl::builtin::{self, BuiltinVariable};
use crate::glsl::link::{Binding, Global, VaryingPlace};
use crate::glsl::syntax::Interpolation;
use crate::glsl::tree::{Initializer, Storage, Variable};
use crate::ir::{self, Input, Output, Scalar, UNWRITTEN};
use crate::{Attribute, Stage, Varying};

/// The slot and the component of a float, counted through the user's varyings.
fn packed(float: u32) -> (Varying, u8) {
    (Varying::User((float / 4) as u8), (float % 4) as u8)
}

impl<'b> Emitter<'b> {
    pub(super) fn declare_globals(&mut self) -> Result<()> {
        for (id, global) in self.stage.globals.active() {
            let mut root = self.global(global)?;
            let variable = &global.variable;
            let is_own_output = variable.storage == Storage::Varying && self.stage.stage == Stage::Vertex;
            if variable.usage.overwritten && !is_own_output {
                let values = self.load(&Place::whole(root, &variable.ty))?;
                root = self.declare(variable, Some(values))?;
            }
            self.globals.insert(id, root);
        }
        Ok(())
    }

    fn global(&mut self, Global { variable, binding, .. }: &Global) -> Result<Root<'b>> {
        let b = self.b;
        Ok(match (variable.builtin, *binding, self.stage.stage) {
            (Some(builtin), ..) => self.builtin(builtin, variable),
            (_, Some(Binding::Uniform(slot)), _) => Root::Uniforms(slot),
            (_, Some(Binding::Attribute(first)), _) => {
                let columns = (first..).zip(variable.ty.flatten());
                let read = |(at, ty): (u8, ir::Type)| {
                    let floats = b.load(Attribute::generic(at)).truncate(ty.width);
                    if variable.is_integer_attribute { floats.bitcast() } else { floats.convert(ty.scalar) }
                };
                Root::Values(columns.map(read).collect())
            }
            (_, Some(Binding::Varying(place)), Stage::Fragment) => {
                Root::Values(self.read_varying(variable, place).into())
            }
            _ => match &variable.initializer {
                Some(Initializer::Constant(constant)) => self.declare(variable, Some(self.constant(constant)))?,
                _ => self.declare(variable, None)?,
            },
        })
    }

    fn builtin(&self, builtin: BuiltinVariable, variable: &Variable) -> Root<'b> {
        let vectors = (0..).zip(variable.ty.flatten());
        let inputs = |first: Input| {
            Root::Values(vectors.clone().map(|(n, ty)| self.b.load(first.offset(n)).truncate(ty.width)).collect())
        };
        let outputs = |first: Output| Root::Places(vectors.clone().map(|(n, _)| first.offset(n).into()).collect());
        let varyings = |first| match self.stage.stage {
            Stage::Vertex => outputs(Output::Varying(first)),
            Stage::Fragment => inputs(Input::Varying(first)),
        };
        match builtin {
            BuiltinVariable::Attribute(attribute) => inputs(Input::Attribute(attribute)),
            BuiltinVariable::Varying(varying) => varyings(varying),
            BuiltinVariable::TexCoord => varyings(Varying::TexCoord(0)),
            BuiltinVariable::Position => outputs(Output::Position),
            BuiltinVariable::PointSize => outputs(Output::PointSize),
            BuiltinVariable::ClipVertex => outputs(Output::ClipVertex),
            BuiltinVariable::FragCoord => {
                Root::Values([variable.conventions.unwrap_or_default().frag_coord(self.b)].into())
            }
            BuiltinVariable::Id(attribute) => Root::Values([self.b.load(attribute).x().bitcast()].into()),
            BuiltinVariable::PrimitiveId => {
                let digits = self.b.load(Input::Varying(Varying::PRIMITIVE_ID)).xy().round().to_int();
                Root::Values([digits.x() + digits.y() * Varying::PRIMITIVE_ID_BASE.cast_signed()].into())
            }
            BuiltinVariable::FrontFacing => inputs(Input::FrontFacing),
            BuiltinVariable::PointCoord => inputs(Input::PointCoord),
            BuiltinVariable::FragColor if self.stage.writes_draw_buffers => outputs(Output::Data(0)),
            BuiltinVariable::FragColor => outputs(Output::Color),
            BuiltinVariable::FragData => outputs(Output::Data(0)),
            BuiltinVariable::FragDepth => outputs(Output::Depth),
            BuiltinVariable::State => {
                Root::State(builtin::state(&variable.name).expect("it was declared from this table").parts.into())
            }
        }
    }

    fn read_varying(&self, variable: &Variable, place: VaryingPlace) -> Values<'b> {
        let b = self.b;
        let mut floats = (place.first..).map(packed).map(|(slot, component)| {
            self.interpolate(slot, variable.interpolation);
            b.load(Input::Varying(slot)).component(component)
        });
        let read = |ty: &ir::Type| {
            let mut next_vector = || b.compose(floats.by_ref().take(ty.width.into()));
            let vector = next_vector();
            if place.in_halves {
                return vector.to_int() | (next_vector().to_int() << 16);
            }
            // Other ints travel as floats, and interpolation may leave one just short of its value.
            if ty.scalar == Scalar::Float { vector } else { vector.round().convert(ty.scalar) }
        };
        variable.ty.flatten().iter().map(read).collect()
    }

    fn interpolate(&self, slot: Varying, interpolation: Interpolation) {
        let mut options = self.b.options();
        let ir::Options { centroid, no_perspective, flat, .. } = &mut *options;
        let lists = match interpolation {
            Interpolation::Smooth => vec![],
            Interpolation::Centroid => vec![centroid],
            Interpolation::NoPerspective => vec![no_perspective],
            Interpolation::CentroidNoPerspective => vec![centroid, no_perspective],
            Interpolation::Flat => vec![flat],
        };
        lists.into_iter().filter(|slots| !slots.contains(&slot)).for_each(|slots| slots.push(slot));
    }

    /// The fragment stage keeps its own `out` variables as ordinary ones, and hands them on when `main` is done.
    pub(super) fn write_colors(&mut self) -> Result<()> {
        for (id, global) in self.stage.globals.active() {
            let Some(Binding::DrawBuffer(first)) = global.binding else { continue };
            let colors = self.load(&Place::whole(self.globals[&id].clone(), &global.variable.ty))?;
            for (buffer, color) in (first..).zip(colors) {
                let written: Vec<_> = (0..color.ty().width).collect();
                self.b.store(Output::Data(buffer), UNWRITTEN);
                self.b.store_components(Output::Data(buffer), &written, color.to_float());
            }
        }
        Ok(())
    }

    /// The vertex stage keeps its varyings as ordinary variables, and packs them when `main` is done.
    pub(super) fn write_varyings(&mut self) -> Result<()> {
        let mut slots = std::collections::BTreeMap::<Varying, (Vec<u8>, Values)>::new();
        for (id, global) in self.stage.globals.active() {
            let Some(Binding::Varying(place)) = global.binding else { continue };
            let mut vectors = self.load(&Place::whole(self.globals[&id].clone(), &global.variable.ty))?;
            if place.in_halves {
                vectors = vectors.into_iter().flat_map(|ints| [ints & 0xffff, ints >> 16]).collect();
            }
            for ((slot, component), float) in
                (place.first..).map(packed).zip(vectors.iter().flat_map(|v| v.components()))
            {
                self.interpolate(slot, global.variable.interpolation);
                let (components, floats) = slots.entry(slot).or_default();
                components.push(component);
                floats.push(float.to_float());
            }
        }
        for (slot, (components, floats)) in slots {
            self.b.store_components(Output::Varying(slot), &components, self.b.compose(floats));
        }
        Ok(())
    }
}

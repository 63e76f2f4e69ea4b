//! Takes the derivatives out of loops in which fragments part ways, since FXC refuses them there.
//!
//! A blur of varying width or a parallax search needs the right mipmap all the same. So each fragment works out what
//! its two neighbours would have computed, had they gone its way. Outside such a loop, a real derivative gives it their
//! values. Inside, it repeats each operation on those, and a derivative is the difference from its own result.
//! Dead-code removal then leaves only the operations that lead to a derivative, which are usually a few additions.

use super::divergence::{Divergence, Site};
use super::texture::{level, projection};
use crate::ir::{Expr, Id, Input, Instruction, LocalId, Lod, Lookup, Place, Program, Scalar, Unary};
use crate::{Builder, LinkKey, Value};

/// The direction in which a neighbour lies.
#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
}

const AXES: [Axis; 2] = [Axis::X, Axis::Y];

pub(super) fn lower(fragment: &mut Program, key: &LinkKey) {
    if key.capabilities.compiler.derivatives_in_any_loop || !has_derivative_in_loop(fragment) {
        return;
    }
    // Gradients are those of the projected coordinates.
    projection::lower(fragment);
    let divergence = Divergence::of(fragment);
    let original = fragment.clone();
    if !std::iter::zip(original.instructions(), &divergence.sites).any(|(it, &site)| is_refused(it, site)) {
        return;
    }

    let mut locals = Vec::new();
    for (&local, differs) in original.locals().iter().zip(divergence.locals) {
        locals.push(differs.then(|| AXES.map(|_| fragment.add_local(local))));
    }
    fragment.instructions.clear();
    fragment.append(|b| {
        let mut rewriter = Rewriter { b, locals, values: Vec::new() };
        // An input may first be read inside a loop. The builder will then find these, and take no derivative there.
        for input in original.inputs().into_iter().filter(|input| input.ty().scalar == Scalar::Float) {
            ask_neighbour(b.load(input), Axis::X);
            ask_neighbour(b.load(input), Axis::Y);
        }
        for (instruction, &site) in original.instructions().iter().zip(&divergence.sites) {
            rewriter.instruction(instruction, site);
        }
    });
    super::simplify(fragment);
}

/// Whether any loop takes a derivative, which FXC allows only if the loop's course is the same for all fragments.
pub(super) fn has_derivative_in_loop(fragment: &Program) -> bool {
    let mut open = Vec::new();
    fragment.instructions().iter().any(|instruction| {
        match instruction {
            Instruction::If(_) | Instruction::Loop => open.push(*instruction == Instruction::Loop),
            Instruction::End => drop(open.pop()),
            _ => {}
        }
        instruction.takes_derivatives() && open.contains(&true)
    })
}

fn is_refused(instruction: &Instruction, site: Site) -> bool {
    instruction.takes_derivatives() && site.in_loop && site.path_differs
}

/// 1 if the other fragment of the 2×2 lies further along an axis, and -1 if it lies before.
fn direction(b: &Builder, axis: Axis) -> Value<'_> {
    (b.load(Input::FragCoord).component(axis as u8) * 0.5).fract().less(0.5).select(1.0, -1.0)
}

/// The neighbour's value of some floats, by a real derivative.
fn ask_neighbour(own: Value<'_>, axis: Axis) -> Value<'_> {
    let derivative = match axis {
        Axis::X => own.ddx(),
        Axis::Y => own.ddy(),
    };
    own + derivative * direction(own.builder(), axis)
}

/// What stands for a value of the original program.
#[derive(Clone, Copy)]
struct Copies {
    own: Id,
    neighbours: [Id; 2],
}

struct Rewriter<'b> {
    b: &'b Builder,
    /// For each original local whose value can differ, the neighbours' copies.
    locals: Vec<Option<[LocalId; 2]>>,
    /// For each original instruction so far.
    values: Vec<Copies>,
}

impl<'b> Rewriter<'b> {
    fn instruction(&mut self, instruction: &Instruction, site: Site) {
        let own = match *instruction {
            Instruction::Value(_, Expr::Unary(Unary::Ddx, of)) if is_refused(instruction, site) => {
                self.derivative(of, Axis::X).id()
            }
            Instruction::Value(_, Expr::Unary(Unary::Ddy, of)) if is_refused(instruction, site) => {
                self.derivative(of, Axis::Y).id()
            }
            _ => self.repeat(instruction, site, None),
        };
        let neighbour = |axis| match *instruction {
            Instruction::Store { place: Place::Local(local) | Place::Element(local, _), .. }
                if self.locals[local.index()].is_some() =>
            {
                self.repeat(instruction, site, Some(axis))
            }
            // GL leaves the derivative of a derivative undefined.
            Instruction::Value(_, Expr::Unary(Unary::Ddx | Unary::Ddy, _)) => own,
            Instruction::Value(ty, ref expr) if site.value_differs => {
                let can_ask = !site.path_differs || matches!(expr, Expr::Load(Place::Input(_)));
                if can_ask && ty.scalar == Scalar::Float {
                    ask_neighbour(self.b.value(own), axis).id()
                } else {
                    self.repeat(instruction, site, Some(axis))
                }
            }
            _ => own,
        };
        let neighbours = AXES.map(neighbour);
        self.values.push(Copies { own, neighbours });
    }

    /// Emits an instruction on the fragment's own values, or on those of its neighbour along `axis`.
    fn repeat(&self, original: &Instruction, site: Site, axis: Option<Axis>) -> Id {
        let mut instruction = original.clone();
        instruction.operands_mut(|id| {
            let copies = self.values[id.index()];
            *id = axis.map_or(copies.own, |axis| copies.neighbours[axis as usize]);
        });
        if let Instruction::Value(_, Expr::Load(place)) | Instruction::Store { place, .. } = &mut instruction
            && let Place::Local(local) | Place::Element(local, _) = place
            && let Some((copies, axis)) = self.locals[local.index()].zip(axis)
        {
            *local = copies[axis as usize];
        }
        if is_refused(original, site)
            && let Instruction::Value(_, Expr::Sample(original)) = original
            && let Instruction::Value(_, Expr::Sample(lookup)) = instruction
        {
            return self.sample_with_gradients(original.coordinates, lookup.map(|id| self.b.value(id))).id();
        }
        self.b.emit(instruction)
    }

    /// `coordinates` names the lookup's coordinates in the original program.
    fn sample_with_gradients(&self, coordinates: Id, lookup: Lookup<Value<'b>>) -> Value<'b> {
        let [x, y] = AXES.map(|axis| self.derivative(coordinates, axis).truncate(lookup.target.axes()));
        let lod = match lookup.lod {
            Lod::Bias(bias) => level::biased(Lod::Gradients(x, y), bias),
            _ => Lod::Gradients(x, y),
        };
        self.b.sample(Lookup { lod, ..lookup })
    }

    /// The derivative of a value of the original program.
    fn derivative(&self, of: Id, axis: Axis) -> Value<'b> {
        let Copies { own, neighbours } = self.values[of.index()];
        (self.b.value(neighbours[axis as usize]) - self.b.value(own)) * direction(self.b, axis)
    }
}

//! Writes programs: values with operators, places, and structured control flow.

mod edit;
mod fold;
mod math;
mod operators;
mod value;

use std::cell::{Ref, RefCell, RefMut};

use rustc_hash::FxHashMap;
pub use value::{Operand, Value};

use crate::ir::{Expr, Id, Instruction, Literal, Local, LocalId, Lookup, Options, Place, Program, TableId, Type};
use crate::{Attribute, Matrix, MatrixForm, SamplerId, SamplerTarget, Stage, StateVar};

/// Makes a [`Program`].
///
/// An operation on literals gives a literal, and an expression that is already in scope is not made again. Inputs,
/// outputs, state and samplers need no declaration. The builder does not check types: [`Program::validate`] does.
pub struct Builder(RefCell<Inner>);

struct Inner {
    program: Program,
    /// Where each expression was last made.
    made: FxHashMap<Expr, Id>,
    /// The tables declared so far.
    tables: FxHashMap<Vec<StateVar>, TableId>,
    /// For each instruction, whether later ones can use it.
    in_scope: Vec<bool>,
    /// Where each open block starts.
    blocks: Vec<usize>,
}

impl Builder {
    /// Starts an empty program.
    pub fn new(stage: Stage) -> Self {
        Self::resume(Program::new(stage))
    }

    /// Goes on building after the end of `program`.
    fn resume(program: Program) -> Self {
        let (made, tables, blocks) = Default::default();
        let in_scope = vec![true; program.instructions.len()];
        Self(RefCell::new(Inner { program, made, tables, in_scope, blocks }))
    }

    /// The program.
    pub fn finish(self) -> Program {
        self.0.into_inner().program
    }

    /// The stage that the program is for.
    pub fn stage(&self) -> Stage {
        self.program().stage
    }

    /// How many instructions there are so far, for a front end that limits inlining.
    pub fn size(&self) -> usize {
        self.program().instructions.len()
    }

    /// The program's options. Let go of them before building on.
    pub fn options(&self) -> RefMut<'_, Options> {
        RefMut::map(self.0.borrow_mut(), |inner| &mut inner.program.options)
    }

    pub(crate) fn program(&self) -> Ref<'_, Program> {
        Ref::map(self.0.borrow(), |inner| &inner.program)
    }

    /// A constant: an `f32`, `i32`, `bool`, array of floats or [`Literal`].
    pub fn literal(&self, literal: impl Into<Literal>) -> Value<'_> {
        self.make(Expr::Literal(literal.into()))
    }

    /// Zero, or false, in every component.
    pub fn zero(&self, ty: Type) -> Value<'_> {
        self.literal(Literal::zero(ty))
    }

    /// The value with an id that this builder gave out.
    pub fn value(&self, id: Id) -> Value<'_> {
        Value::new(self, id)
    }

    /// The components of one to four values, end to end.
    pub fn compose<'b>(&'b self, parts: impl IntoIterator<Item = Value<'b>>) -> Value<'b> {
        self.make(Expr::Compose(parts.into_iter().take(4).map(Value::id).collect()))
    }

    /// Declares a variable.
    pub fn local(&self, ty: Type) -> LocalId {
        self.declare(Local { ty, len: None })
    }

    /// Declares an array variable, whose elements are [`Place::Element`]s.
    pub fn array(&self, ty: Type, len: u32) -> LocalId {
        self.declare(Local { ty, len: Some(len) })
    }

    fn declare(&self, local: Local) -> LocalId {
        let locals = &mut self.0.borrow_mut().program.locals;
        locals.push(local);
        LocalId(locals.len() as u32 - 1)
    }

    /// Declares a table of state and literals, whose entries are [`Place::Table`]s. Equal tables are one.
    pub fn table(&self, entries: impl IntoIterator<Item = StateVar>) -> TableId {
        let entries = Vec::from_iter(entries);
        let Inner { program, tables, .. } = &mut *self.0.borrow_mut();
        *tables.entry(entries).or_insert_with_key(|entries| {
            program.tables.push(entries.clone());
            TableId(program.tables.len() as u32 - 1)
        })
    }

    /// What a place holds now: a local, an input, an attribute, an output, state, or an element of any of them.
    pub fn load(&self, place: impl Into<Place>) -> Value<'_> {
        self.make(Expr::Load(place.into()))
    }

    /// Stores to every component of a local or an output. A scalar fills them all.
    pub fn store<'b>(&'b self, place: impl Into<Place>, value: impl Operand<'b>) {
        self.store_masked(place, 0b1111, value);
    }

    /// Stores the components of `value` whose bits are in `mask` to the same components of a place.
    pub fn store_masked<'b>(&'b self, place: impl Into<Place>, mask: u8, value: impl Operand<'b>) {
        let place = self.resolve(place.into());
        let ty = self.program().place_type(place);
        let mask = mask & ty.mask();
        let value = value.into_value(self).splat(ty.width).id();
        if mask != 0 {
            self.push(Instruction::Store { place, mask, value });
        }
    }

    /// Stores component n of `value` to component `components[n]` of a place, as GLSL's `v.zx = value` does.
    pub fn store_components<'b>(&'b self, place: impl Into<Place>, components: &[u8], value: Value<'b>) {
        let place = place.into();
        let width = self.program().place_type(place).width;
        let source = |n| components.iter().position(|&component| component == n).unwrap_or(0) as u8;
        let mask = components.iter().fold(0, |mask, component| mask | 1 << component);
        self.store_masked(place, mask, value.swizzle(&(0..width).map(source).collect::<Vec<_>>()));
    }

    /// A texture lookup.
    pub fn sample<'b>(&'b self, lookup: Lookup<Value<'b>>) -> Value<'b> {
        self.make(Expr::Sample(Box::new(lookup.map(Value::id))))
    }

    /// The texel of a 2D image that holds a position, given in texels as two floats that are not negative.
    pub(crate) fn fetch<'b>(&'b self, sampler: SamplerId, position: Value<'b>) -> Value<'b> {
        self.make(Expr::Fetch(sampler, position.to_int().id()))
    }

    /// A texture's extent along each axis, and then its number of layers. With no level, it is the base level's.
    pub(crate) fn level_size<'b>(
        &'b self,
        sampler: SamplerId,
        target: SamplerTarget,
        level: Option<Value<'b>>,
    ) -> Value<'b> {
        let base = self.load(StateVar::SamplerSize(sampler));
        let mut size = base.truncate(target.axes());
        if let Some(level) = level {
            size = (size.to_int() >> level.clamp(0.0, base.w()).to_int()).max(1).to_float();
        }
        if target.is_array() { size.extend(base.z()) } else { size }
    }

    /// A matrix times a vec4, or its upper left 3×3 times a vec3.
    pub fn transform<'b>(&'b self, matrix: Matrix, vector: Value<'b>) -> Value<'b> {
        let width = vector.ty().width;
        let row = |n| self.load(StateVar::Matrix(matrix, MatrixForm::Plain, n)).truncate(width);
        self.compose((0..width).map(|n| row(n).dot(vector)))
    }

    /// The clip position under fixed function. `ftransform()` and position invariance use it too, so all three agree.
    pub fn fixed_position(&self) -> Value<'_> {
        self.transform(Matrix::ModelViewProjection, self.load(Attribute::Position))
    }

    /// Opens a block that runs if a bool is true, up to [`begin_else`](Self::begin_else) or [`end`](Self::end).
    pub fn begin_if(&self, condition: Value<'_>) {
        self.push(Instruction::If(condition.id()));
    }

    /// Closes the block of an `if` and opens the one that runs otherwise.
    pub fn begin_else(&self) {
        self.push(Instruction::Else);
    }

    /// Opens a block that repeats until a break.
    pub fn begin_loop(&self) {
        self.push(Instruction::Loop);
    }

    /// Closes an `if` or a loop.
    pub fn end(&self) {
        self.push(Instruction::End);
    }

    /// Runs what `then` builds only if a bool is true.
    pub fn when(&self, condition: Value<'_>, then: impl FnOnce()) {
        self.begin_if(condition);
        then();
        self.end();
    }

    /// Leaves the innermost loop.
    pub fn break_loop(&self) {
        self.push(Instruction::Break);
    }

    /// Ends this turn of the innermost loop.
    pub fn continue_loop(&self) {
        self.push(Instruction::Continue);
    }

    /// Abandons the fragment.
    pub fn discard(&self) {
        self.push(Instruction::Discard);
    }

    /// Abandons the fragment if a bool is true.
    pub fn discard_if(&self, condition: Value<'_>) {
        self.when(condition, || self.discard());
    }

    /// The value of an expression: a simpler one that is equal, one made earlier, or a new one.
    pub(crate) fn make(&self, expr: Expr) -> Value<'_> {
        if let Some(simpler) = self.fold(&expr) {
            return simpler;
        }
        let repeatable = !matches!(expr, Expr::Load(place) if place.is_writable());
        let earlier = self.0.borrow().made.get(&expr).copied();
        if let Some(id) = earlier.filter(|&id| self.in_scope(id)) {
            return self.value(id);
        }
        let id = self.push(Instruction::Value(self.type_of(&expr), expr.clone()));
        if repeatable {
            self.0.borrow_mut().made.insert(expr, id);
        }
        self.value(id)
    }

    pub(crate) fn push(&self, instruction: Instruction) -> Id {
        let Inner { program, in_scope, blocks, .. } = &mut *self.0.borrow_mut();
        let index = program.instructions.len();
        if matches!(instruction, Instruction::Else | Instruction::End) {
            let start = blocks.pop().unwrap_or(index);
            for (visible, made) in in_scope[start..].iter_mut().zip(&program.instructions[start..]) {
                *visible = matches!(made, Instruction::Value(_, Expr::Literal(_)));
            }
        }
        if matches!(instruction, Instruction::If(_) | Instruction::Else | Instruction::Loop) {
            blocks.push(index);
        }
        in_scope.push(true);
        program.instructions.push(instruction);
        Id(index as u32)
    }

    fn type_of(&self, expr: &Expr) -> Type {
        let ty = |id| self.value(id).ty();
        match *expr {
            Expr::Literal(literal) => literal.ty(),
            Expr::Load(place) => self.program().place_type(place),
            Expr::Swizzle(vector, ref components) => Type::new(ty(vector).scalar, components.len() as u8),
            Expr::Compose(ref parts) => Type::new(ty(parts[0]).scalar, parts.iter().map(|&part| ty(part).width).sum()),
            Expr::Unary(op, a) => Type::new(op.result(ty(a).scalar).unwrap_or(ty(a).scalar), ty(a).width),
            Expr::Binary(op, a, _) => Type::new(op.result(ty(a).scalar).unwrap_or(ty(a).scalar), ty(a).width),
            Expr::Dot(..) => Type::FLOAT,
            Expr::Select(_, a, _) => ty(a),
            Expr::Sample(_) | Expr::Fetch(..) => Type::VEC4,
        }
    }
}

#[cfg(test)]
mod tests;

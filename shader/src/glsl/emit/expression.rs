//! Expressions.

use super::math::{self, SplitValues};
use super::operation::{Operand, apply, convert};
use super::place::{Place, Root};
use super::{Emitter, Result, Values};
use crate::Value;
use crate::glsl::builtin::{Operation, Split, TEXTURE_COORDINATES};
use crate::glsl::syntax::Arithmetic;
use crate::glsl::tree::{Constant, Expr, ExprKind, VariableId};
use crate::glsl::types::Type;

impl<'b> Emitter<'b> {
    pub(super) fn value(&mut self, expression: &'b Expr) -> Result<Values<'b>> {
        let place = self.place(expression)?;
        self.load(&place)
    }

    /// The value of a scalar or a vector.
    pub(super) fn vector(&mut self, expression: &'b Expr) -> Result<Value<'b>> {
        Ok(self.value(expression)?[0])
    }

    pub(super) fn constant(&self, constant: &Constant) -> Values<'b> {
        constant.iter().map(|&literal| self.b.literal(literal)).collect()
    }

    /// Evaluates an expression, but leaves unread whatever variable it is a part of.
    pub(super) fn place(&mut self, expression: &'b Expr) -> Result<Place<'b>> {
        self.nested(|emitter| emitter.evaluate(expression))
    }

    fn evaluate(&mut self, Expr { kind, ty }: &'b Expr) -> Result<Place<'b>> {
        let values = match kind {
            ExprKind::Variable(id) => return Ok(Place::whole(self.variable(*id), ty)),
            ExprKind::Field(base, offset) => return Ok(self.place(base)?.field(*offset, ty)),
            ExprKind::Index(operands) => return self.element(operands, ty),
            ExprKind::Swizzle(base, components) => {
                let place = self.place(base)?;
                match (place.has_lane(), components.len()) {
                    (false, _) => return Ok(place.swizzle(components)),
                    (true, 1) => return Ok(place),
                    (true, _) => vec![self.load(&place)?[0].swizzle(components)],
                }
            }
            ExprKind::Constant(constant) => self.constant(constant),
            ExprKind::Operation(operation, operands) => self.operation(operation, operands, ty)?,
            ExprKind::Lookup(lookup, arguments) => vec![self.lookup(*lookup, arguments)?],
            ExprKind::Split(function, arguments) => self.split(*function, arguments)?,
            ExprKind::Clip(operand) => {
                let is_negative = self.vector(operand)?.less(0.0);
                self.b.discard_if(is_negative.any());
                Vec::new()
            }
            ExprKind::Select(operands) => self.select(operands, ty)?,
            ExprKind::Sequence(operands) => {
                self.place(&operands[0])?;
                self.value(&operands[1])?
            }
            ExprKind::Assign { operator, yields_old, operands } => self.assign(*operator, *yields_old, operands)?,
            ExprKind::Call(function, arguments) => self.call(*function, arguments, ty)?,
        };
        self.spend(values.len())?;
        Ok(Place::whole(Root::Values(values.into()), ty))
    }

    fn variable(&self, id: VariableId) -> Root<'b> {
        match self.stage.globals.id(self.frame.unit, id) {
            Some(global) => self.globals[&global].clone(),
            None => self.frame.variables[&id].clone(),
        }
    }

    fn element(&mut self, [base, index]: &'b [Expr; 2], ty: &Type) -> Result<Place<'b>> {
        let whole = self.place(base)?;
        let position = self.vector(index)?;
        let length = match (base.ty.element(), index.integer()) {
            (Some((_, Some(length))), _) => length,
            // An array without a size reaches every constant index, and only `gl_TexCoord` has other ones.
            (_, Some(at)) => at as u32 + 1,
            _ => TEXTURE_COORDINATES,
        };
        Ok(whole.element(position, length, ty))
    }

    fn operation(&mut self, operation: &Operation, operands: &'b [Expr], ty: &Type) -> Result<Values<'b>> {
        if let (Operation::Arithmetic(Arithmetic::Multiply), [matrix, vector]) = (operation, operands)
            && matches!((&matrix.ty, &vector.ty), (Type::Matrix { .. }, Type::Vector(_, 2..)))
            && matrix.root().is_some_and(|id| self.is_state(id))
        {
            return self.transform(matrix, vector).map(|product| vec![product]);
        }
        let operands: Vec<_> = operands
            .iter()
            .map(|operand| Ok(Operand { ty: &operand.ty, values: self.value(operand)? }))
            .collect::<Result<_>>()?;
        Ok(apply(self.b, operation, &operands, ty))
    }

    fn split(&mut self, function: Split, arguments: &'b [Expr]) -> Result<Values<'b>> {
        let SplitValues { result, outputs } = math::split(function, self.vector(&arguments[0])?);
        for (target, output) in arguments[1..].iter().zip(outputs) {
            let place = self.place(target)?;
            self.store(&place, convert(self.b, vec![output], &arguments[0].ty, &target.ty))?;
        }
        Ok(result.into_iter().collect())
    }

    /// Whether a variable is read straight from GL's state, and not from a copy that the shader writes to.
    fn is_state(&self, id: VariableId) -> bool {
        matches!(self.variable(id), Root::State(_))
    }

    /// One of GL's matrices times a vector, by rows as [`Builder::transform`](crate::Builder::transform) does it.
    /// So `gl_ModelViewProjectionMatrix * gl_Vertex` reaches exactly the depth that fixed function does.
    fn transform(&mut self, matrix: &'b Expr, vector: &'b Expr) -> Result<Value<'b>> {
        let mut rows = self.place(matrix)?;
        if let Root::State(parts) = &rows.root {
            rows.root = Root::State(parts.iter().filter_map(|part| part.transposed()).collect());
        }
        let rows = self.load(&rows)?;
        let vector = self.vector(vector)?;
        Ok(self.b.compose(rows.into_iter().map(|row| row.dot(vector))))
    }

    fn select(&mut self, [condition, accept, reject]: &'b [Expr; 3], ty: &Type) -> Result<Values<'b>> {
        let condition = self.vector(condition)?;
        if let Some(known) = condition.literal() {
            return self.value(if known.bools()[0] { accept } else { reject });
        }
        if is_cheap(accept, CHEAP_DEPTH) && is_cheap(reject, CHEAP_DEPTH) {
            let pairs = self.value(accept)?.into_iter().zip(self.value(reject)?);
            return Ok(pairs.map(|(accept, reject)| condition.select(accept, reject)).collect());
        }
        let result = Place::whole(self.locals(&ty.flatten()), ty);
        self.b.begin_if(condition);
        self.block(|emitter| {
            let accept = emitter.value(accept)?;
            emitter.store(&result, accept)?;
            emitter.b.begin_else();
            let reject = emitter.value(reject)?;
            emitter.store(&result, reject)
        })?;
        self.load(&result)
    }

    fn assign(
        &mut self,
        operator: Option<Arithmetic>,
        yields_old: bool,
        operands: &'b [Expr; 2],
    ) -> Result<Values<'b>> {
        let [target, source] = operands;
        let place = self.place(target)?;
        let mut new = self.value(source)?;
        let mut old = Vec::new();
        if let Some(operator) = operator {
            old = self.load(&place)?;
            let working = match (&target.ty, source.ty.scalar()) {
                (&Type::Vector(_, size), Some(scalar)) => Type::Vector(scalar, size),
                _ => target.ty.clone(),
            };
            let left = Operand { ty: &working, values: convert(self.b, old.clone(), &target.ty, &working) };
            let right = Operand { ty: &source.ty, values: new };
            let result = apply(self.b, &Operation::Arithmetic(operator), &[left, right], &working);
            new = convert(self.b, result, &working, &target.ty);
        }
        self.store(&place, new.clone())?;
        Ok(if yields_old { old } else { new })
    }
}

const CHEAP_DEPTH: u32 = 5;

/// Whether an expression has no side effect, and costs less to evaluate needlessly than to branch around.
fn is_cheap(expression: &Expr, depth: u32) -> bool {
    let all = |operands: &[Expr]| depth > 0 && operands.iter().all(|operand| is_cheap(operand, depth - 1));
    match &expression.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) => true,
        ExprKind::Field(base, _) | ExprKind::Swizzle(base, _) => is_cheap(base, depth),
        ExprKind::Index(operands) => all(&operands[..]),
        ExprKind::Select(operands) => all(&operands[..]),
        ExprKind::Operation(operation, operands) => !matches!(operation, Operation::Noise) && all(operands),
        ExprKind::Lookup(..)
        | ExprKind::Split(..)
        | ExprKind::Clip(_)
        | ExprKind::Sequence(_)
        | ExprKind::Assign { .. }
        | ExprKind::Call(..) => false,
    }
}

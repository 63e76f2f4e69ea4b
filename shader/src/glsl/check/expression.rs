//! Operators, implicit conversions and constant expressions (sections 4.1.10, 4.3.3, 5.8 and 5.9).

use super::Checker;
use crate::glsl::builtin::Operation;
use crate::glsl::emit::fold;
use crate::glsl::limits::CONSTANT_VECTORS;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{self, Arithmetic, Binary, Comparison, Unary};
use crate::glsl::tree::{Expr, ExprKind};
use crate::glsl::types::Type;
use crate::ir::{Literal, Scalar};

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn expression(&mut self, expression: &syntax::Expr<'s>) -> Result<Expr> {
        use syntax::ExprKind as Syntax;
        let span = expression.span;
        match &expression.kind {
            Syntax::Bool(value) => Ok(Expr::literal((*value).into())),
            Syntax::Int(value) => Ok(Expr::literal((*value).into())),
            Syntax::Float(value) => Ok(Expr::literal((*value).into())),
            Syntax::Name(name) => self.resolve_variable(*name).map(|id| self.use_variable(id)),
            Syntax::Unary(operator, operand) => self.unary(*operator, operand, span),
            Syntax::Binary(operator, operands) => self.binary(*operator, operands, span),
            Syntax::Assign(operator, operands) => self.assignment(*operator, operands, span),
            Syntax::Step { operator, postfix, target } => self.step(*operator, *postfix, target),
            Syntax::Select(operands) => self.selection(operands, span),
            Syntax::Index(operands) => self.index(operands, span),
            Syntax::Field(base, name) => self.field(base, *name),
            Syntax::Length(array) => self.length(array),
            Syntax::Call(callee, arguments) => self.call(callee, arguments, span),
        }
    }

    pub(super) fn condition(&mut self, expression: &syntax::Expr<'s>) -> Result<Expr> {
        let condition = self.expression(expression)?;
        match &condition.ty {
            &Type::BOOL => Ok(condition),
            ty @ Type::Vector(Scalar::Bool, _) => {
                fail!(expression.span, "expected a `bool`, but this is `{ty}`; use `any`, `all` or `not`")
            }
            ty => fail!(expression.span, "expected a `bool`, but this is `{ty}`"),
        }
    }

    /// Checks an expression in a place where a constant is wanted.
    pub(super) fn maybe_constant(&mut self, expression: &syntax::Expr<'s>) -> Result<Expr> {
        self.folded_a_call = false;
        let value = self.expression(expression)?;
        if self.folded_a_call && value.constant().is_some() {
            self.language.require_120(self.report, expression.span, "a built-in function in a constant expression")?;
        }
        Ok(value)
    }

    pub(super) fn constant_expression(&mut self, expression: &syntax::Expr<'s>, what: &str) -> Result<Expr> {
        let value = self.maybe_constant(expression)?;
        if value.constant().is_none() {
            fail!(expression.span, "{what} must be a constant expression");
        }
        Ok(value)
    }

    /// Makes an operation, or its value if every operand is constant.
    pub(super) fn operation(
        &mut self,
        operation: Operation,
        operands: Vec<Expr>,
        ty: Type,
        span: Span,
    ) -> Result<Expr> {
        let constants: Option<Vec<_>> =
            operands.iter().map(|operand| Some((&operand.ty, operand.constant()?))).collect();
        let Some(constants) = constants.filter(|_| operation.makes_constants()) else {
            return Ok(Expr { kind: ExprKind::Operation(operation, operands), ty });
        };
        self.count_folded(constants.iter().map(|(_, constant)| constant.len()).sum(), span)?;
        Ok(Expr { kind: ExprKind::Constant(fold(&operation, &constants, &ty)), ty })
    }

    pub(super) fn count_folded(&mut self, vectors: usize, span: Span) -> Result<()> {
        self.vectors_folded += vectors;
        if self.vectors_folded > CONSTANT_VECTORS {
            fail!(span, "constant expressions compute more than the limit of {CONSTANT_VECTORS} vectors");
        }
        Ok(())
    }

    pub(super) fn check_conversion(&mut self, from: &Type, to: &Type, span: Span) -> Result<()> {
        self.language.require_120(self.report, span, format_args!("an implicit conversion from `{from}` to `{to}`"))
    }

    /// Gives `value` the type `ty`, by an implicit conversion if it needs one.
    pub(super) fn convert(&mut self, value: Expr, ty: &Type, span: Span) -> Result<Expr> {
        if value.ty == *ty {
            return Ok(value);
        }
        if value.ty.converts_to(ty) {
            self.check_conversion(&value.ty, ty, span)?;
        } else if ty.converts_to(&value.ty) {
            self.report
                .tolerate(span, format_args!("expected `{ty}`, but this is `{}`; write `{ty}(...)`", value.ty))?;
        } else {
            fail!(span, "expected `{ty}`, but this is `{}`", value.ty);
        }
        self.operation(Operation::Construct, vec![value], ty.clone(), span)
    }

    /// Converts an integer operand to floats if the other one is made of floats.
    fn balance(&mut self, value: Expr, other: &Type, span: Span) -> Result<Expr> {
        match (&value.ty, other.scalar()) {
            (&Type::Vector(Scalar::Int, size), Some(Scalar::Float)) => {
                self.convert(value, &Type::Vector(Scalar::Float, size), span)
            }
            _ => Ok(value),
        }
    }

    fn balanced(&mut self, left: &syntax::Expr<'s>, right: &syntax::Expr<'s>) -> Result<[Expr; 2]> {
        let (a, b) = (self.expression(left)?, self.expression(right)?);
        let a = self.balance(a, &b.ty, left.span)?;
        let b = self.balance(b, &a.ty, right.span)?;
        Ok([a, b])
    }

    /// Checks that a value of this type can be handled whole. `action` is what is done with it.
    pub(super) fn check_whole(&mut self, ty: &Type, span: Span, action: &str) -> Result<()> {
        match ty {
            Type::Array(_, None) => fail!(span, "{action} an array needs its size to have been declared"),
            _ if ty.has_sampler() => fail!(span, "{action} a sampler is not allowed"),
            Type::Array(..) => self.language.require_120(self.report, span, format_args!("{action} a whole array")),
            _ => Ok(()),
        }
    }

    fn unary(&mut self, operator: Unary, operand: &syntax::Expr<'s>, span: Span) -> Result<Expr> {
        let (operation, operand) = match operator {
            Unary::Not => (Operation::Not, self.condition(operand)?),
            Unary::Minus => (Operation::Negate, self.expression(operand)?),
            // Constructing a value from itself leaves it alone, but makes it no l-value.
            Unary::Plus => (Operation::Construct, self.expression(operand)?),
        };
        let ty = operand.ty.clone();
        if operator != Unary::Not && !ty.is_numeric() {
            fail!(span, "`{ty}` has no sign");
        }
        self.operation(operation, vec![operand], ty, span)
    }

    fn binary(&mut self, operator: Binary, [left, right]: &[syntax::Expr<'s>; 2], span: Span) -> Result<Expr> {
        match operator {
            Binary::Arithmetic(operator) => {
                let [a, b] = self.balanced(left, right)?;
                let ty = arithmetic_type(operator, &a.ty, &b.ty, span)?;
                self.operation(Operation::Arithmetic(operator), vec![a, b], ty, span)
            }
            Binary::Compare(comparison) => {
                let operands = self.balanced(left, right)?;
                self.comparison(comparison, operands, span)
            }
            Binary::Xor => {
                let operands = [self.condition(left)?, self.condition(right)?];
                self.comparison(Comparison::NotEqual, operands, span)
            }
            Binary::And => Ok(select(self.condition(left)?, self.condition(right)?, Expr::literal(false.into()))),
            Binary::Or => Ok(select(self.condition(left)?, Expr::literal(true.into()), self.condition(right)?)),
            Binary::Sequence => {
                let (a, b) = (self.expression(left)?, self.expression(right)?);
                if let Type::Array(_, None) = b.ty {
                    fail!(right.span, "an array needs a declared size to be the value of `,`");
                }
                if a.constant().is_some() && b.constant().is_some() {
                    return Ok(b);
                }
                Ok(Expr { ty: b.ty.clone(), kind: ExprKind::Sequence(Box::new([a, b])) })
            }
        }
    }

    fn comparison(&mut self, comparison: Comparison, [a, b]: [Expr; 2], span: Span) -> Result<Expr> {
        if a.ty != b.ty || a.ty == Type::Void {
            fail!(span, "`{}` cannot be compared with `{}`", a.ty, b.ty);
        }
        let operation = match comparison {
            Comparison::Equal => Operation::Equal,
            Comparison::NotEqual => Operation::NotEqual,
            _ if matches!(a.ty, Type::INT | Type::FLOAT) => Operation::Compare(comparison),
            _ => {
                fail!(span, "only `int` and `float` have an order, not `{}`; vectors use `lessThan` and its like", a.ty)
            }
        };
        self.check_whole(&a.ty, span, "comparing")?;
        self.operation(operation, vec![a, b], Type::BOOL, span)
    }

    fn selection(&mut self, [condition, accept, reject]: &[syntax::Expr<'s>; 3], span: Span) -> Result<Expr> {
        let condition = self.condition(condition)?;
        let [accept, reject] = self.balanced(accept, reject)?;
        if accept.ty != reject.ty {
            fail!(span, "the two results of `?:` need one type, but are `{}` and `{}`", accept.ty, reject.ty);
        }
        self.check_whole(&accept.ty, span, "selecting")?;
        Ok(select(condition, accept, reject))
    }

    fn assignment(
        &mut self,
        operator: Option<Arithmetic>,
        operands: &[syntax::Expr<'s>; 2],
        span: Span,
    ) -> Result<Expr> {
        let [left, right] = operands;
        let (target, value) = (self.expression(left)?, self.expression(right)?);
        self.assign_to(&target, left.span)?;
        let Some(arithmetic) = operator else {
            let value = self.convert(value, &target.ty, right.span)?;
            return Ok(Expr::assign(target, None, value));
        };
        let value = self.balance(value, &target.ty, right.span)?;
        let ty = arithmetic_type(arithmetic, &target.ty, &value.ty, span)?;
        if ty != target.ty {
            fail!(span, "the result is `{ty}`, which cannot be stored in `{}`", target.ty);
        }
        Ok(Expr::assign(target, operator, value))
    }

    fn step(&mut self, operator: Arithmetic, postfix: bool, operand: &syntax::Expr<'s>) -> Result<Expr> {
        let target = self.expression(operand)?;
        let one: Literal = match target.ty.scalar() {
            Some(Scalar::Int) => 1.into(),
            Some(Scalar::Float) => 1.0.into(),
            _ => fail!(operand.span, "`++` and `--` need numbers, not `{}`", target.ty),
        };
        self.assign_to(&target, operand.span)?;
        let (ty, operands) = (target.ty.clone(), Box::new([target, Expr::literal(one)]));
        Ok(Expr { kind: ExprKind::Assign { operator: Some(operator), yields_old: postfix, operands }, ty })
    }
}

fn select(condition: Expr, accept: Expr, reject: Expr) -> Expr {
    match (condition.constant(), accept.constant().and(reject.constant())) {
        (Some(condition), Some(_)) if condition[0] == true.into() => accept,
        (Some(_), Some(_)) => reject,
        _ => Expr { ty: accept.ty.clone(), kind: ExprKind::Select(Box::new([condition, accept, reject])) },
    }
}

/// The cases of section 5.9.
fn arithmetic_type(operator: Arithmetic, left: &Type, right: &Type, span: Span) -> Result<Type> {
    use Type::{Matrix, Vector};
    let multiplies = operator == Arithmetic::Multiply;
    let ty = match (left, right) {
        _ if !left.is_numeric() || left.scalar() != right.scalar() => None,
        (Vector(_, 1), other) | (other, Vector(_, 1)) => Some(other.clone()),
        (&Matrix { columns, rows }, &Vector(scalar, size)) if multiplies => {
            (columns == size).then_some(Vector(scalar, rows))
        }
        (&Vector(scalar, size), &Matrix { columns, rows }) if multiplies => {
            (rows == size).then_some(Vector(scalar, columns))
        }
        (&Matrix { columns: inner, rows }, &Matrix { columns, rows: other }) if multiplies => {
            (inner == other).then_some(Matrix { columns, rows })
        }
        _ => (left == right).then(|| left.clone()),
    };
    let Some(ty) = ty else {
        let symbol = match operator {
            Arithmetic::Add => '+',
            Arithmetic::Subtract => '-',
            Arithmetic::Multiply => '*',
            Arithmetic::Divide => '/',
        };
        fail!(span, "there is no `{left} {symbol} {right}`")
    };
    Ok(ty)
}

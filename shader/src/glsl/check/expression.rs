//! Expressions in general, and which of them are constant (section 4.3.3).

use super::Checker;
use crate::glsl::builtin::Operation;
use crate::glsl::emit::fold;
use crate::glsl::limits::CONSTANT_VECTORS;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax;
use crate::glsl::tree::{Expr, ExprKind};
use crate::glsl::types::Type;

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn expression(&mut self, expression: &syntax::Expr<'s>) -> Result<Expr> {
        use syntax::ExprKind as Syntax;
        let span = expression.span;
        match &expression.kind {
            Syntax::Bool(value) => Ok(Expr::literal((*value).into())),
            Syntax::Int(value) => Ok(Expr::literal((*value).into())),
            Syntax::Uint(value) => Ok(Expr { ty: Type::UINT, ..Expr::literal(value.cast_signed().into()) }),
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
            Syntax::Cast(ty, operand) => self.cast(ty, operand, span),
        }
    }

    pub(super) fn condition(&mut self, expression: &syntax::Expr<'s>) -> Result<Expr> {
        let condition = self.expression(expression)?;
        self.boolean(condition, expression.span)
    }

    /// Makes one `bool` of a value. As in Cg, a number is true unless it is zero, and a vector is cut to its first.
    pub(super) fn boolean(&mut self, value: Expr, span: Span) -> Result<Expr> {
        let message = format_args!("expected a `bool`, but this is `{}`", value.ty);
        match value.ty {
            Type::BOOL => {}
            Type::Vector(_, 1) => self.report.tolerate(span, message)?,
            Type::Vector(..) => self.report.tolerate(span, format_args!("{message}; use `any` or `all`"))?,
            _ => fail!(span, "{message}"),
        }
        self.coerce(value, &Type::BOOL, span)
    }

    /// Runs `check` on something that stands where a constant is wanted.
    pub(super) fn maybe_constant(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        self.folded_a_call = false;
        let value = check(self)?;
        if self.folded_a_call && value.constant().is_some() {
            self.language.require_120_or_es(self.report, span, "a built-in function in a constant expression")?;
        }
        Ok(value)
    }

    pub(super) fn constant_expression(&mut self, expression: &syntax::Expr<'s>, what: &str) -> Result<Expr> {
        let value = self.maybe_constant(expression.span, |checker| checker.expression(expression))?;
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

    /// [`Self::check_whole`], for an `out` parameter or its argument. Only there does GLSL ES copy a whole array.
    pub(super) fn check_passed_out(&mut self, ty: &Type, span: Span) -> Result<()> {
        match ty {
            Type::Array(_, Some(_)) if self.language.is_es() && !ty.has_sampler() => Ok(()),
            _ => self.check_whole(ty, span, "passing out"),
        }
    }

    /// Checks that a value of this type can be handled whole. `action` is what is done with it.
    pub(super) fn check_whole(&mut self, ty: &Type, span: Span, action: &str) -> Result<()> {
        match ty {
            Type::Array(_, None) => fail!(span, "{action} an array needs its size to have been declared"),
            _ if ty.has_sampler() => self.report.tolerate(span, format_args!("{action} a sampler is not allowed")),
            Type::Array(..) => self.language.require_120(self.report, span, format_args!("{action} a whole array")),
            _ => Ok(()),
        }
    }
}

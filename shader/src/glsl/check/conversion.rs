//! Implicit conversions and casts.
//!
//! Section 4.1.10 has only int to float. The lenient dialect has Cg's too: any kind of scalar becomes any other, a
//! scalar fills a vector or a matrix, and a vector or matrix is cut to a smaller one. Nothing is ever made longer.

use super::Checker;
use super::call::Argument;
use crate::glsl::builtin::Operation;
use crate::glsl::language::Extension;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{self, Arithmetic, TypeName};
use crate::glsl::tree::{Expr, ExprKind};
use crate::glsl::types::{Scalar, Type};
use crate::ir::Literal;

/// Dearer than changing the kind of scalar in every argument of a built-in function.
const WIDENING: u32 = 32;
/// Dearer than widening every argument, so that `pow(color, 2.0)` keeps the whole colour.
const TRUNCATION: u32 = 256;

/// How much a lenient conversion changes a value, if there is one. Overloads are ranked by it.
pub(super) fn conversion_cost(from: &Type, to: &Type) -> Option<u32> {
    match (from.by_columns(), to.by_columns()) {
        _ if from == to => Some(0),
        (Type::Vector(from_scalar, from_size), Type::Vector(to_scalar, to_size)) => {
            let reshaping = match from_size.checked_sub(to_size) {
                Some(0) => 0,
                Some(dropped) => TRUNCATION * u32::from(dropped),
                None if from_size == 1 => WIDENING,
                None => return None,
            };
            Some(reshaping + scalar_cost(from_scalar, to_scalar))
        }
        (Type::Matrix { columns, rows }, Type::Matrix { columns: to_columns, rows: to_rows }) => {
            let dropped = columns.checked_sub(to_columns)? + rows.checked_sub(to_rows)?;
            Some(1 + TRUNCATION * u32::from(dropped))
        }
        _ => None,
    }
}

/// A step towards `float` keeps the value, and a step away may not.
fn scalar_cost(from: Scalar, to: Scalar) -> u32 {
    let steps = (from as u32).abs_diff(to as u32);
    if from <= to { steps } else { 4 + steps }
}

/// The type at which two values meet, to be compared or chosen between.
pub(super) fn common_type(a: &Type, b: &Type) -> Option<Type> {
    match (a.by_columns(), b.by_columns()) {
        _ if a == b => Some(a.clone()),
        (Type::Vector(a_scalar, a_size), Type::Vector(b_scalar, b_size)) => {
            let size = if a_size == 1 || b_size == 1 { a_size.max(b_size) } else { a_size.min(b_size) };
            Some(Type::Vector(a_scalar.max(b_scalar), size))
        }
        (Type::Matrix { columns, rows }, Type::Matrix { columns: b_columns, rows: b_rows }) => {
            Some(Type::Matrix { columns: columns.min(b_columns), rows: rows.min(b_rows) })
        }
        _ => None,
    }
}

fn can_convert(from: &Type, to: &Type) -> bool {
    let fills_a_matrix = matches!((from, to.by_columns()), (Type::Vector(_, 1), Type::Matrix { .. }));
    fills_a_matrix || conversion_cost(from, to).is_some()
}

impl<'s> Checker<'s, '_, '_> {
    /// Checks that the dialect and the version have an implicit conversion.
    pub(super) fn check_conversion(&mut self, from: &Type, to: &Type, span: Span) -> Result<()> {
        if from.by_columns() == to.by_columns() {
            Ok(())
        } else if from.converts_to(to) {
            self.language.require_120(self.report, span, format_args!("an implicit conversion from `{from}` to `{to}`"))
        } else if can_convert(from, to) {
            self.report.tolerate(span, format_args!("expected `{to}`, but this is `{from}`; write `{to}(...)`"))
        } else {
            fail!(span, "expected `{to}`, but this is `{from}`")
        }
    }

    /// Gives `value` the type `ty`, by an implicit conversion if it needs one.
    pub(super) fn convert(&mut self, value: Expr, ty: &Type, span: Span) -> Result<Expr> {
        self.check_conversion(&value.ty, ty, span)?;
        self.coerce(value, ty, span)
    }

    /// Carries out a conversion that is known to exist, with no warning.
    pub(super) fn coerce(&mut self, value: Expr, ty: &Type, span: Span) -> Result<Expr> {
        match (&value.ty, ty) {
            (from, to) if from == to => Ok(value),
            (Type::RowMatrix { .. }, _) => {
                let by_columns = value.ty.by_columns();
                let transposed = self.operation(Operation::Transpose, vec![value], by_columns, span)?;
                self.coerce(transposed, ty, span)
            }
            (_, Type::RowMatrix { .. }) => {
                let by_columns = self.coerce(value, &ty.by_columns(), span)?;
                self.operation(Operation::Transpose, vec![by_columns], ty.clone(), span)
            }
            // A constructor would fill only the diagonal.
            (Type::Vector(_, 1), Type::Matrix { .. }) => {
                let operands = vec![self.zero(ty, span)?, self.coerce(value, &Type::FLOAT, span)?];
                self.operation(Operation::Arithmetic(Arithmetic::Add), operands, ty.clone(), span)
            }
            _ => self.operation(Operation::Construct, vec![value], ty.clone(), span),
        }
    }

    /// GLSL's form of a value that may be one of Cg's matrices.
    pub(super) fn by_columns(&mut self, value: Expr, span: Span) -> Result<Expr> {
        let ty = value.ty.by_columns();
        self.coerce(value, &ty, span)
    }

    pub(super) fn zero(&mut self, ty: &Type, span: Span) -> Result<Expr> {
        self.count_folded(ty.vectors() as usize, span)?;
        Ok(Expr { kind: ExprKind::Constant(ty.flatten().into_iter().map(Literal::zero).collect()), ty: ty.clone() })
    }

    /// Makes an `int` of an index or a size, which is `what`.
    pub(super) fn integer_operand(&mut self, value: Expr, what: &str, span: Span) -> Result<Expr> {
        let message = format_args!("{what} is an `int`, not `{}`", value.ty);
        match value.ty {
            Type::INT => {}
            Type::UINT => self.language.tolerate_without(Extension::GpuShader4, self.report, span, message)?,
            Type::Vector(_, 1) => self.report.tolerate(span, message)?,
            _ => fail!(span, "{message}"),
        }
        self.coerce(value, &Type::INT, span)
    }

    /// `(type) operand`. Where no conversion would do, it means the constructor.
    pub(super) fn cast(&mut self, ty: &TypeName<'s>, operand: &syntax::Expr<'s>, span: Span) -> Result<Expr> {
        let ty = self.type_name(ty)?;
        let value = self.expression(operand)?;
        if can_convert(&value.ty, &ty) {
            return self.coerce(value, &ty, span);
        }
        // `(Light) 0` is how Cg clears a structure.
        if matches!(ty, Type::Struct(_)) && value.integer() == Some(0) {
            return self.zero(&ty, span);
        }
        self.construct(ty, vec![Argument { value, span: operand.span }], span)
    }
}

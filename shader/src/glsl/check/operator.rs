//! Operators and assignments (sections 5.8 and 5.9).

use super::Checker;
use super::call::Argument;
use super::conversion::common_type;
use crate::glsl::builtin::{Math, Operation};
use crate::glsl::language::Extension;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{self, Arithmetic, Binary, Comparison, Unary};
use crate::glsl::tree::{Expr, ExprKind};
use crate::glsl::types::{Scalar, Type};

impl<'s> Checker<'s, '_, '_> {
    pub(super) fn unary(&mut self, operator: Unary, operand: &syntax::Expr<'s>, span: Span) -> Result<Expr> {
        let value = self.expression(operand)?;
        let (operation, value) = match (operator, &value.ty) {
            (Unary::Not, &Type::Vector(_, size @ 2..)) => {
                self.report.tolerate(span, format_args!("`!` takes a `bool`, not `{}`; use `not`", value.ty))?;
                (Operation::Not, self.coerce(value, &Type::Vector(Scalar::Bool, size), span)?)
            }
            (Unary::Not, _) => (Operation::Not, self.boolean(value, operand.span)?),
            (Unary::Complement, Type::Vector(Scalar::Int | Scalar::Uint, _)) => (Operation::Not, value),
            (Unary::Complement, ty) => fail!(span, "`~` needs integers, not `{ty}`"),
            (Unary::Minus, &Type::Vector(Scalar::Bool, size)) => {
                (Operation::Negate, self.convert(value, &Type::Vector(Scalar::Int, size), span)?)
            }
            (_, ty) if !ty.is_numeric() => fail!(span, "`{ty}` has no sign"),
            (Unary::Minus, _) => (Operation::Negate, value),
            // Constructing a value from itself leaves it alone, but makes it no l-value.
            (Unary::Plus, _) => (Operation::Construct, value),
        };
        let ty = value.ty.clone();
        self.operation(operation, vec![value], ty, span)
    }

    pub(super) fn binary(
        &mut self,
        operator: Binary,
        [left, right]: &[syntax::Expr<'s>; 2],
        span: Span,
    ) -> Result<Expr> {
        let operands = [self.argument(left)?, self.argument(right)?];
        match operator {
            Binary::Arithmetic(operator) => self.arithmetic(operator, operands, span),
            Binary::Compare(comparison) => self.comparison(comparison, operands, span),
            Binary::And => self.logical(Arithmetic::BitAnd, operands, span),
            Binary::Or => self.logical(Arithmetic::BitOr, operands, span),
            Binary::Xor => self.logical(Arithmetic::BitXor, operands, span),
            Binary::Sequence => sequence(operands),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Arithmetic,
        [left, right]: [Argument; 2],
        span: Span,
    ) -> Result<Expr> {
        self.check_reserved_operator(operator, &left.value.ty, &right.value.ty, span)?;
        let [left_type, right_type] = operand_types(operator, &left.value.ty, &right.value.ty);
        let Some(ty) = result_type(operator, &left_type, &right_type) else {
            fail!(span, "there is no `{} {} {}`", left.value.ty, operator.symbol(), right.value.ty)
        };
        let mixes_signs = may_mix_signs(operator, &left.value.ty, &right.value.ty);
        let left = self.operand(left, &left_type, mixes_signs)?;
        let right = self.operand(right, &right_type, mixes_signs)?;
        self.operation(Operation::Arithmetic(operator), vec![left, right], ty, span)
    }

    /// What `EXT_gpu_shader4` requires of the operands of `%`, the shifts and the bitwise operators.
    fn check_reserved_operator(&mut self, operator: Arithmetic, left: &Type, right: &Type, span: Span) -> Result<()> {
        if !operator.is_reserved() || !self.language.has(Extension::GpuShader4) {
            return Ok(());
        }
        let symbol = operator.symbol();
        if !is_integer(left) || !is_integer(right) {
            self.report.tolerate(span, format_args!("`{symbol}` takes integers, not `{left}` and `{right}`"))?;
        }
        if operator.is_shift() && left.components() < right.components() {
            self.report.tolerate(span, format_args!("`{left}` cannot be shifted by `{right}`"))?;
        }
        Ok(())
    }

    /// Gives an operand the type `ty`. With `mixes_signs` that needs no implicit conversion, unless its size changes.
    fn operand(&mut self, Argument { value, span }: Argument, ty: &Type, mixes_signs: bool) -> Result<Expr> {
        if mixes_signs && value.ty.components() == ty.components() {
            self.coerce(value, ty, span)
        } else {
            self.convert(value, ty, span)
        }
    }

    /// Converts both operands to `ty`.
    fn both_as(&mut self, ty: &Type, [left, right]: [Argument; 2]) -> Result<[Expr; 2]> {
        Ok([self.convert(left.value, ty, left.span)?, self.convert(right.value, ty, right.span)?])
    }

    fn comparison(&mut self, comparison: Comparison, operands: [Argument; 2], span: Span) -> Result<Expr> {
        let [left, right] = operands.each_ref().map(|operand| &operand.value.ty);
        let Some(common) = common_type(left, right).filter(|ty| *ty != Type::Void) else {
            fail!(span, "`{left}` cannot be compared with `{right}`")
        };
        self.check_whole(&common, span, "comparing")?;
        let unordered = format_args!("only `int` and `float` have an order, not `{common}`");
        let (operation, operand_type, ty) = match (comparison, &common) {
            (Comparison::Equal, _) => (Operation::Equal, common.clone(), Type::BOOL),
            (Comparison::NotEqual, _) => (Operation::NotEqual, common.clone(), Type::BOOL),
            (_, &Type::Vector(scalar, size)) => {
                // Cg compares vectors component by component.
                if size > 1 {
                    self.report.tolerate(span, format_args!("{unordered}; vectors use `lessThan` and its like"))?;
                }
                let numbers = Type::Vector(scalar.max(Scalar::Int), size);
                (Operation::Compare(comparison), numbers, Type::Vector(Scalar::Bool, size))
            }
            _ => fail!(span, "{unordered}"),
        };
        let operands = self.both_as(&operand_type, operands)?;
        self.operation(operation, operands.into(), ty, span)
    }

    /// `&&`, `||` or `^^`, given as the operator that does the same to each component.
    fn logical(&mut self, operator: Arithmetic, operands: [Argument; 2], span: Span) -> Result<Expr> {
        if let Some(Type::Vector(_, size @ 2..)) = common_type(&operands[0].value.ty, &operands[1].value.ty) {
            self.report.tolerate(span, "a logical operator takes a `bool` on each side, not a vector")?;
            let ty = Type::Vector(Scalar::Bool, size);
            let operands = self.both_as(&ty, operands)?;
            return self.operation(Operation::Arithmetic(operator), operands.into(), ty, span);
        }
        let [left, right] = operands;
        let left = self.boolean(left.value, left.span)?;
        let right = self.boolean(right.value, right.span)?;
        match operator {
            Arithmetic::BitAnd => Ok(select(left, right, Expr::literal(false.into()))),
            Arithmetic::BitOr => Ok(select(left, Expr::literal(true.into()), right)),
            _ => self.operation(Operation::NotEqual, vec![left, right], Type::BOOL, span),
        }
    }

    pub(super) fn selection(
        &mut self,
        [condition, accept, reject]: &[syntax::Expr<'s>; 3],
        span: Span,
    ) -> Result<Expr> {
        let condition = self.argument(condition)?;
        let results = [self.argument(accept)?, self.argument(reject)?];
        let [accept, reject] = results.each_ref().map(|result| &result.value.ty);
        let Some(ty) = common_type(accept, reject) else {
            fail!(span, "the two results of `?:` need one type, but are `{accept}` and `{reject}`")
        };
        // Cg chooses each component by its own condition.
        if let (&Type::Vector(_, conditions @ 2..), &Type::Vector(scalar, size)) = (&condition.value.ty, &ty) {
            self.report
                .tolerate(condition.span, format_args!("expected a `bool`, but this is `{}`", condition.value.ty))?;
            let size = if size == 1 { conditions } else { size.min(conditions) };
            let ty = Type::Vector(scalar, size);
            let [accept, reject] = self.both_as(&ty, results)?;
            let condition = self.coerce(condition.value, &Type::Vector(Scalar::Bool, size), span)?;
            return self.operation(Operation::Math(Math::Select), vec![reject, accept, condition], ty, span);
        }
        let condition = self.boolean(condition.value, condition.span)?;
        self.check_whole(&ty, span, "selecting")?;
        let [accept, reject] = self.both_as(&ty, results)?;
        Ok(select(condition, accept, reject))
    }

    pub(super) fn assignment(
        &mut self,
        operator: Option<Arithmetic>,
        [left, right]: &[syntax::Expr<'s>; 2],
        span: Span,
    ) -> Result<Expr> {
        let target = self.expression(left)?;
        let value = self.expression(right)?;
        self.assign_to(&target, left.span)?;
        self.check_whole(&target.ty, left.span, "assigning to")?;
        let mixes_signs = operator.is_some_and(|operator| may_mix_signs(operator, &target.ty, &value.ty));
        let value_type = match operator {
            Some(operator) => self.compound_operand(operator, &target.ty, &value.ty, span)?,
            None => target.ty.clone(),
        };
        let value = self.operand(Argument { value, span: right.span }, &value_type, mixes_signs)?;
        Ok(Expr::assign(target, operator, value))
    }

    /// The type that `value` must be given in `target += value` and its like.
    fn compound_operand(&mut self, operator: Arithmetic, target: &Type, value: &Type, span: Span) -> Result<Type> {
        self.check_reserved_operator(operator, target, value, span)?;
        let [left, right] = match operand_types(operator, target, value) {
            [left @ Type::Vector(_, 1), Type::Vector(scalar, _)] => [left, Type::Vector(scalar, 1)],
            types => types,
        };
        let Some(result) = result_type(operator, &left, &right) else {
            fail!(span, "there is no `{target} {} {value}`", operator.symbol())
        };
        let misfit = format_args!("the result is `{result}`, which cannot be stored in `{target}`");
        match (&result, target) {
            _ if result == *target => {}
            (Type::Vector(_, size), Type::Vector(_, wanted)) if size == wanted => self.report.tolerate(span, misfit)?,
            (_, Type::RowMatrix { .. }) if result == target.by_columns() && right == Type::FLOAT => {}
            (_, Type::RowMatrix { .. }) if result == target.by_columns() && operator != Arithmetic::Multiply => {
                return Ok(target.clone());
            }
            _ => fail!(span, "{misfit}"),
        }
        Ok(right)
    }

    pub(super) fn step(&mut self, operator: Arithmetic, postfix: bool, operand: &syntax::Expr<'s>) -> Result<Expr> {
        let target = self.expression(operand)?;
        let Some(scalar) = target.ty.scalar().filter(|_| target.ty.is_numeric()) else {
            fail!(operand.span, "`++` and `--` need numbers, not `{}`", target.ty)
        };
        self.assign_to(&target, operand.span)?;
        let one = self.coerce(Expr::literal(1.into()), &Type::Vector(scalar, 1), operand.span)?;
        let ty = target.ty.clone();
        let operands = Box::new([target, one]);
        Ok(Expr { kind: ExprKind::Assign { operator: Some(operator), yields_old: postfix, operands }, ty })
    }
}

fn sequence([first, last]: [Argument; 2]) -> Result<Expr> {
    if let Type::Array(_, None) = last.value.ty {
        fail!(last.span, "an array needs a declared size to be the value of `,`");
    }
    if first.value.constant().is_some() && last.value.constant().is_some() {
        return Ok(last.value);
    }
    Ok(Expr { ty: last.value.ty.clone(), kind: ExprKind::Sequence(Box::new([first.value, last.value])) })
}

fn select(condition: Expr, accept: Expr, reject: Expr) -> Expr {
    match (condition.constant(), accept.constant().and(reject.constant())) {
        (Some(condition), Some(_)) if condition[0] == true.into() => accept,
        (Some(_), Some(_)) => reject,
        _ => Expr { ty: accept.ty.clone(), kind: ExprKind::Select(Box::new([condition, accept, reject])) },
    }
}

fn is_integer(ty: &Type) -> bool {
    ty.scalar().is_some_and(Scalar::is_integer)
}

/// Whether one operand may be signed and the other unsigned: in any shift, and where a scalar meets a vector in `%` or
/// in a bitwise operator.
fn may_mix_signs(operator: Arithmetic, left: &Type, right: &Type) -> bool {
    let has_one_scalar = (left.components() == 1) != (right.components() == 1);
    is_integer(left) && is_integer(right) && (operator.is_shift() || (operator.is_reserved() && has_one_scalar))
}

/// The types to convert two operands to: one kind of scalar, and no vector longer than the other operand needs.
fn operand_types(operator: Arithmetic, left: &Type, right: &Type) -> [Type; 2] {
    use Type::{Matrix, Vector};
    let [left, right] = [left, right].map(Type::by_columns);
    let (Some(left_scalar), Some(right_scalar)) = (left.scalar(), right.scalar()) else { return [left, right] };
    let scalar = match left_scalar.max(right_scalar) {
        Scalar::Bool if operator.is_bitwise() => Scalar::Bool,
        Scalar::Bool => Scalar::Int,
        // The count has no say in whether a shift is signed.
        Scalar::Uint if operator.is_shift() => left_scalar.max(Scalar::Int),
        // Nor has a scalar in whether a vector is.
        Scalar::Uint if may_mix_signs(operator, &left, &right) => {
            if left.components() == 1 {
                right_scalar
            } else {
                left_scalar
            }
        }
        scalar => scalar,
    };
    let longest = match (&left, &right) {
        (&Vector(_, a @ 2..), &Vector(_, b @ 2..)) => a.min(b),
        (&Matrix { columns, .. }, Vector(..)) => columns,
        (Vector(..), &Matrix { rows, .. }) => rows,
        _ => 4,
    };
    [left, right].map(|ty| if let Vector(_, size) = ty { Vector(scalar, size.min(longest)) } else { ty })
}

/// The cases of section 5.9, for operands that [`operand_types`] gave.
fn result_type(operator: Arithmetic, left: &Type, right: &Type) -> Option<Type> {
    use Type::{Matrix, Vector};
    let multiplies = operator == Arithmetic::Multiply;
    let needs_integers = operator.is_bitwise() || operator.is_shift();
    match (left, right) {
        _ if left.scalar()? != right.scalar()? => None,
        _ if needs_integers && left.scalar()? == Scalar::Float => None,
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
    }
}

//! Operators, constructors and matrix functions on flat values. Constant expressions are folded through them too.

use super::{Values, math};
use crate::glsl::builtin::Operation;
use crate::glsl::syntax::{Arithmetic, Comparison};
use crate::glsl::tree::Constant;
use crate::glsl::types::Type;
use crate::ir::Binary;
use crate::{Builder, Stage, Value};

pub(super) struct Operand<'b, 't> {
    pub ty: &'t Type,
    pub values: Values<'b>,
}

/// The value of an operation on constants.
pub(in crate::glsl) fn fold(operation: &Operation, operands: &[(&Type, &Constant)], ty: &Type) -> Constant {
    let b = Builder::new(Stage::Fragment);
    let literals = |constant: &Constant| constant.iter().map(|&literal| b.literal(literal)).collect();
    let operands: Vec<_> = operands.iter().map(|&(ty, constant)| Operand { ty, values: literals(constant) }).collect();
    let values = apply(&b, operation, &operands, ty);
    values.into_iter().map(|value| value.literal().expect("the builder folds operations on literals")).collect()
}

/// `ty` is the type of the result.
pub(super) fn apply<'b>(b: &'b Builder, operation: &Operation, operands: &[Operand<'b, '_>], ty: &Type) -> Values<'b> {
    let vector = |at: usize| operands[at].values[0];
    let pairs = || operands[0].values.iter().copied().zip(operands[1].values.iter().copied());
    let equal = || pairs().fold(b.literal(true), |all, (x, y)| all & x.equal(y).all());
    match operation {
        Operation::Construct => construct(b, operands, ty),
        Operation::Swizzle(components) => vec![vector(0).swizzle(components)],
        Operation::Arithmetic(operator) => arithmetic(b, *operator, &operands[0], &operands[1]),
        Operation::Negate => operands[0].values.iter().map(|&value| -value).collect(),
        Operation::Not => vec![!vector(0)],
        Operation::Compare(comparison) => vec![compare(*comparison, vector(0), vector(1))],
        Operation::Equal => vec![equal()],
        Operation::NotEqual => vec![!equal()],
        Operation::Math(function) => vec![math::apply(*function, &(0..operands.len()).map(vector).collect::<Vec<_>>())],
        Operation::MatrixCompMult => pairs().map(|(x, y)| x * y).collect(),
        Operation::OuterProduct => vector(1).components().map(|factor| vector(0) * factor).collect(),
        Operation::Transpose => {
            let row = |at| b.compose(operands[0].values.iter().map(|column| column.component(at)));
            (0..vector(0).ty().width).map(row).collect()
        }
        Operation::Noise => vec![b.compose((0..ty.components()).map(|seed| math::noise(vector(0), seed as i32)))],
    }
}

fn compare<'b>(comparison: Comparison, x: Value<'b>, y: Value<'b>) -> Value<'b> {
    match comparison {
        Comparison::Less => x.less(y),
        Comparison::LessEqual => x.less_equal(y),
        Comparison::Greater => x.greater(y),
        Comparison::GreaterEqual => x.greater_equal(y),
        Comparison::Equal => x.equal(y),
        Comparison::NotEqual => x.not_equal(y),
    }
}

/// Section 5.10.
fn arithmetic<'b>(b: &'b Builder, operator: Arithmetic, left: &Operand<'b, '_>, right: &Operand<'b, '_>) -> Values<'b> {
    let (x, y) = (&left.values, &right.values);
    let operator = match (operator, left.ty, right.ty) {
        (Arithmetic::Multiply, Type::Matrix { .. }, Type::Matrix { .. } | Type::Vector(_, 2..)) => {
            let times = |vector: &Value<'b>| {
                (1..x.len()).fold(x[0] * vector.x(), |sum, column| sum + x[column] * vector.component(column as u8))
            };
            return y.iter().map(times).collect();
        }
        (Arithmetic::Multiply, Type::Vector(_, 2..), Type::Matrix { .. }) => {
            return vec![b.compose(y.iter().map(|&column| x[0].dot(column)))];
        }
        (Arithmetic::Add, ..) => Binary::Add,
        (Arithmetic::Subtract, ..) => Binary::Subtract,
        (Arithmetic::Multiply, ..) => Binary::Multiply,
        (Arithmetic::Divide, ..) => Binary::Divide,
    };
    // A scalar meets every column of a matrix.
    (0..x.len().max(y.len())).map(|column| x[column % x.len()].binary(operator, y[column % y.len()])).collect()
}

/// Section 5.4.
fn construct<'b>(b: &'b Builder, operands: &[Operand<'b, '_>], ty: &Type) -> Values<'b> {
    let values = operands.iter().flat_map(|operand| operand.values.iter().copied());
    let Some(scalar) = ty.scalar() else { return values.collect() };
    let first = &operands[0].values;
    let matrix = |columns: u8, rows: u8, entry: &dyn Fn(u8, u8) -> Value<'b>| {
        (0..columns).map(|column| b.compose((0..rows).map(|row| entry(column, row)))).collect()
    };
    match (ty, operands) {
        (&Type::Vector(_, size), [Operand { ty: Type::Vector(..), .. }]) => {
            vec![first[0].splat(size).truncate(size).convert(scalar)]
        }
        (&Type::Matrix { columns, rows }, [Operand { ty: Type::Vector(_, 1), .. }]) => {
            matrix(columns, rows, &|column, row| if column == row { first[0].to_float() } else { b.literal(0.0) })
        }
        (&Type::Matrix { columns, rows }, [Operand { ty: Type::Matrix { .. }, .. }]) => {
            matrix(columns, rows, &|column, row| match first.get(usize::from(column)) {
                Some(source) if row < source.ty().width => source.component(row),
                _ => b.literal(f32::from(column == row)),
            })
        }
        _ => {
            let mut components = values.flat_map(|value| value.convert(scalar).components());
            ty.flatten().iter().map(|vector| b.compose(components.by_ref().take(vector.width.into()))).collect()
        }
    }
}

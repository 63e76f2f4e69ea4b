//! Operators, constructors and matrix functions on flat values. Constant expressions are folded through them too.

use super::{Values, integer, math, matrix};
use crate::glsl::builtin::{Math, Operation};
use crate::glsl::syntax::{Arithmetic, Comparison};
use crate::glsl::tree::Constant;
use crate::glsl::types::{Scalar, Type};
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
    let vectors = || (0..operands.len()).map(vector);
    let is_unsigned = operands[0].ty.scalar() == Some(Scalar::Uint);
    match operation {
        Operation::Compare(comparison) if is_unsigned => {
            vec![compare(*comparison, integer::flip_top_bit(vector(0)), integer::flip_top_bit(vector(1)))]
        }
        Operation::Math(function @ (Math::Min | Math::Max | Math::Clamp)) if is_unsigned => {
            let ordered: Values = vectors().map(integer::flip_top_bit).collect();
            vec![integer::flip_top_bit(math::apply(*function, &ordered))]
        }
        Operation::Construct => construct(b, operands, ty),
        Operation::Swizzle(components) => vec![vector(0).swizzle(components)],
        Operation::MatrixSwizzle(elements) => {
            let vectors = &operands[0].values;
            vec![b.compose(
                elements.iter().map(|element| vectors[usize::from(element.vector)].component(element.component)),
            )]
        }
        Operation::Arithmetic(operator) => arithmetic(b, *operator, &operands[0], &operands[1]),
        Operation::Negate => operands[0].values.iter().map(|&value| -value).collect(),
        Operation::Not => vec![!vector(0)],
        Operation::Compare(comparison) => vec![compare(*comparison, vector(0), vector(1))],
        Operation::Equal => vec![equal()],
        Operation::NotEqual => vec![!equal()],
        Operation::Math(function) => vec![math::apply(*function, &vectors().collect::<Values>())],
        Operation::MatrixCompMult => pairs().map(|(x, y)| x * y).collect(),
        Operation::OuterProduct => vector(1).components().map(|factor| vector(0) * factor).collect(),
        Operation::Transpose => {
            let row = |at| b.compose(operands[0].values.iter().map(|column| column.component(at)));
            (0..vector(0).ty().width).map(row).collect()
        }
        Operation::Determinant => vec![matrix::determinant(&operands[0].values)],
        Operation::Inverse => matrix::inverse(&operands[0].values),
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
    let x = &left.values;
    let y = &right.values;
    match (operator, left.ty, right.ty) {
        (Arithmetic::Multiply, Type::Matrix { .. }, Type::Matrix { .. } | Type::Vector(_, 2..)) => {
            let times = |vector: &Value<'b>| {
                (1..x.len()).fold(x[0] * vector.x(), |sum, column| sum + x[column] * vector.component(column as u8))
            };
            return y.iter().map(times).collect();
        }
        (Arithmetic::Multiply, Type::Vector(_, 2..), Type::Matrix { .. }) => {
            return vec![b.compose(y.iter().map(|&column| x[0].dot(column)))];
        }
        _ => {}
    }
    let scalar = left.ty.scalar().expect("operators take scalars, vectors and matrices");
    // A scalar meets every column of a matrix.
    let column = |at: usize| componentwise(operator, scalar, x[at % x.len()], y[at % y.len()]);
    (0..x.len().max(y.len())).map(column).collect()
}

fn componentwise<'b>(operator: Arithmetic, scalar: Scalar, x: Value<'b>, y: Value<'b>) -> Value<'b> {
    match (operator, scalar) {
        (Arithmetic::Add, _) => x + y,
        (Arithmetic::Subtract, _) => x - y,
        (Arithmetic::Multiply, _) => x * y,
        (Arithmetic::Divide, Scalar::Uint) => integer::divide_unsigned(x, y),
        (Arithmetic::Divide, _) => x / y,
        (Arithmetic::Remainder, Scalar::Float) => math::apply(Math::Fmod, &[x, y]),
        (Arithmetic::Remainder, _) => x - componentwise(Arithmetic::Divide, scalar, x, y) * y,
        (Arithmetic::BitAnd, _) => x & y,
        (Arithmetic::BitOr, _) => x | y,
        (Arithmetic::BitXor, _) => x ^ y,
        (Arithmetic::ShiftLeft, _) => x << y,
        (Arithmetic::ShiftRight, Scalar::Uint) => integer::shift_right_unsigned(x, y),
        (Arithmetic::ShiftRight, _) => x >> y,
    }
}

/// Converts a value of one type to another, if they differ.
pub(super) fn convert<'b>(b: &'b Builder, values: Values<'b>, from: &Type, to: &Type) -> Values<'b> {
    if from == to { values } else { construct(b, &[Operand { ty: from, values }], to) }
}

/// Section 5.4.
fn construct<'b>(b: &'b Builder, operands: &[Operand<'b, '_>], ty: &Type) -> Values<'b> {
    let values = operands.iter().flat_map(|operand| operand.values.iter().copied());
    let Some(scalar) = ty.scalar() else { return values.collect() };
    let first = &operands[0].values;
    let converted = |operand: &Operand, value| integer::convert(value, operand.ty.scalar().unwrap_or(scalar), scalar);
    let matrix = |columns: u8, rows: u8, entry: &dyn Fn(u8, u8) -> Value<'b>| {
        (0..columns).map(|column| b.compose((0..rows).map(|row| entry(column, row)))).collect()
    };
    match (ty, operands) {
        (&Type::Vector(_, size), [Operand { ty: Type::Vector(..), .. }]) => {
            vec![converted(&operands[0], first[0].splat(size).truncate(size))]
        }
        (&Type::Matrix { columns, rows }, [Operand { ty: Type::Vector(_, 1), .. }]) => {
            matrix(columns, rows, &|column, row| {
                if column == row { converted(&operands[0], first[0]) } else { b.literal(0.0) }
            })
        }
        (&Type::Matrix { columns, rows }, [Operand { ty: Type::Matrix { .. }, .. }]) => {
            matrix(columns, rows, &|column, row| match first.get(usize::from(column)) {
                Some(source) if row < source.ty().width => source.component(row),
                _ => b.literal(f32::from(column == row)),
            })
        }
        _ => {
            let vectors =
                operands.iter().flat_map(|operand| operand.values.iter().map(|&value| converted(operand, value)));
            let mut components = vectors.flat_map(Value::components);
            ty.flatten().iter().map(|vector| b.compose(components.by_ref().take(vector.width.into()))).collect()
        }
    }
}

//! Arithmetic, as naga's expressions.

use naga::{BinaryOperator, DerivativeAxis, DerivativeControl, Expression, MathFunction, UnaryOperator};

use super::function::{Operand, Translator, scalar, vector_size};
use crate::ir::{Binary, Expr, Id, Literal, Place, Scalar, Type, Unary};

impl Translator<'_> {
    pub fn expr(&mut self, ty: Type, expr: &Expr) -> Operand {
        match *expr {
            Expr::Literal(literal) => self.literal(literal),
            Expr::Load(Place::Input(input)) => self.inputs[&input],
            Expr::Load(Place::Table(table, index)) => self.table_entry(table, index),
            Expr::Load(place) => {
                let pointer = self.pointer(place);
                self.add(Expression::Load { pointer })
            }
            Expr::Swizzle(vector, ref components) => self.swizzle(vector, components),
            Expr::Compose(ref parts) => self.compose(ty, parts.iter().map(|&part| self.value(part)).collect()),
            Expr::Unary(op, a) => self.unary(op, ty, self.value(a)),
            Expr::Binary(op, a, b) => self.binary_op(op, ty, a, b),
            Expr::Dot(a, b) => self.math(MathFunction::Dot, &[self.value(a), self.value(b)]),
            Expr::Select(condition, a, b) => {
                let [condition, accept, reject] = [condition, a, b].map(|id| self.value(id));
                self.add(Expression::Select { condition, accept, reject })
            }
            Expr::Sample(ref lookup) => self.sample(lookup),
            Expr::Fetch(sampler, position) => self.fetch(sampler, position),
        }
    }

    pub fn literal(&mut self, literal: Literal) -> Operand {
        let component = |&bits: &u32| match literal.ty().scalar {
            Scalar::Bool => self.add(Expression::Literal(naga::Literal::Bool(bits != 0))),
            Scalar::Int => self.add(Expression::Literal(naga::Literal::I32(bits.cast_signed()))),
            Scalar::Float if f32::from_bits(bits).is_finite() => {
                self.add(Expression::Literal(naga::Literal::F32(f32::from_bits(bits))))
            }
            // naga refuses infinity and NaN as literals.
            Scalar::Float => {
                let expr = self.unsigned(bits);
                let ty = self.value_type(Type::FLOAT);
                self.add(Expression::Bitcast { expr, ty })
            }
        };
        let components = literal.bits().iter().map(component).collect();
        self.compose(literal.ty(), components)
    }

    pub fn unsigned(&mut self, value: u32) -> Operand {
        self.add(Expression::Literal(naga::Literal::U32(value)))
    }

    pub fn compose(&mut self, ty: Type, components: Vec<Operand>) -> Operand {
        if let [only] = *components {
            return only;
        }
        let ty = self.value_type(ty);
        self.add(Expression::Compose { ty, components })
    }

    pub fn swizzle(&mut self, id: Id, components: &[u8]) -> Operand {
        let vector = self.value(id);
        let is_scalar = self.program.type_of(id).is_some_and(|ty| ty.width == 1);
        let component = |n: usize| naga::SwizzleComponent::XYZW[usize::from(components.get(n).copied().unwrap_or(0))];
        self.add(match vector_size(components.len() as u8) {
            Some(size) if is_scalar => Expression::Splat { size, value: vector },
            Some(size) => Expression::Swizzle { size, vector, pattern: std::array::from_fn(component) },
            None => Expression::AccessIndex { base: vector, index: components[0].into() },
        })
    }

    pub fn math(&mut self, fun: MathFunction, args: &[Operand]) -> Operand {
        let arg1 = args.get(1).copied();
        let arg2 = args.get(2).copied();
        self.add(Expression::Math { fun, arg: args[0], arg1, arg2, arg3: None })
    }

    pub fn binary(&mut self, op: BinaryOperator, left: Operand, right: Operand) -> Operand {
        self.add(Expression::Binary { op, left, right })
    }

    fn unary(&mut self, op: Unary, ty: Type, expr: Operand) -> Operand {
        // Left to choose, many GPUs give all four pixels of a quad one derivative. `GL_NICEST` asks for more, and that
        // costs too little to be worth a second shader.
        let derivative = |axis| Expression::Derivative { axis, ctrl: DerivativeControl::Fine, expr };
        let math = |fun| Expression::Math { fun, arg: expr, arg1: None, arg2: None, arg3: None };
        let expression = match op {
            Unary::Negate => Expression::Unary { op: UnaryOperator::Negate, expr },
            Unary::Not if ty.scalar == Scalar::Bool => Expression::Unary { op: UnaryOperator::LogicalNot, expr },
            Unary::Not => Expression::Unary { op: UnaryOperator::BitwiseNot, expr },
            Unary::Convert(to) => Expression::As { expr, target: scalar(to) },
            Unary::Bitcast => Expression::Bitcast { expr, ty: self.value_type(ty) },
            Unary::Ddx => derivative(DerivativeAxis::X),
            Unary::Ddy => derivative(DerivativeAxis::Y),
            Unary::Abs => math(MathFunction::Abs),
            Unary::Sign => math(MathFunction::Sign),
            Unary::Floor => math(MathFunction::Floor),
            Unary::Fract => math(MathFunction::Fract),
            Unary::Saturate => math(MathFunction::Saturate),
            Unary::Sqrt => math(MathFunction::Sqrt),
            Unary::InverseSqrt => math(MathFunction::InverseSqrt),
            Unary::Exp2 => math(MathFunction::Exp2),
            Unary::Log2 => math(MathFunction::Log2),
            Unary::Sin => math(MathFunction::Sin),
            Unary::Cos => math(MathFunction::Cos),
            Unary::Tan => math(MathFunction::Tan),
            Unary::Asin => math(MathFunction::Asin),
            Unary::Acos => math(MathFunction::Acos),
            Unary::Atan => math(MathFunction::Atan),
        };
        self.add(expression)
    }

    /// naga wants the count of a shift to be unsigned, and SPIR-V leaves a count above 31 undefined.
    fn shift_count(&mut self, ty: Type, count: Operand) -> Operand {
        let low_bits = self.literal(Literal::new(Scalar::Int, (0..ty.width).map(|_| 31)));
        let expr = self.binary(BinaryOperator::And, count, low_bits);
        self.add(Expression::As { expr, target: naga::Scalar::U32 })
    }

    fn binary_op(&mut self, op: Binary, ty: Type, a: Id, b: Id) -> Operand {
        let left = self.value(a);
        let mut right = self.value(b);
        if (op, ty.scalar) == (Binary::Divide, Scalar::Int) {
            // naga refuses a literal 0, even as one component. At run time it leaves the dividend as it is.
            right = match self.program.literal(b) {
                Some(divisor) => {
                    self.literal(Literal::new(Scalar::Int, divisor.bits().iter().map(|&bits| bits.max(1))))
                }
                None => {
                    let zero = self.literal(Literal::zero(ty));
                    self.add(Expression::Binary { op: BinaryOperator::Add, left: right, right: zero })
                }
            };
        }
        if matches!(op, Binary::ShiftLeft | Binary::ShiftRight) {
            right = self.shift_count(ty, right);
        }
        let operator = |op| Expression::Binary { op, left, right };
        let math = |fun| Expression::Math { fun, arg: left, arg1: Some(right), arg2: None, arg3: None };
        self.add(match op {
            Binary::Add => operator(BinaryOperator::Add),
            Binary::Subtract => operator(BinaryOperator::Subtract),
            Binary::Multiply => operator(BinaryOperator::Multiply),
            Binary::Divide => operator(BinaryOperator::Divide),
            Binary::Min => math(MathFunction::Min),
            Binary::Max => math(MathFunction::Max),
            Binary::Pow => math(MathFunction::Pow),
            Binary::Atan2 => math(MathFunction::Atan2),
            Binary::Less => operator(BinaryOperator::Less),
            Binary::LessEqual => operator(BinaryOperator::LessEqual),
            Binary::Equal => operator(BinaryOperator::Equal),
            Binary::NotEqual => operator(BinaryOperator::NotEqual),
            Binary::And => operator(BinaryOperator::And),
            Binary::Or => operator(BinaryOperator::InclusiveOr),
            Binary::Xor if ty.scalar == Scalar::Bool => operator(BinaryOperator::NotEqual),
            Binary::Xor => operator(BinaryOperator::ExclusiveOr),
            Binary::ShiftLeft => operator(BinaryOperator::ShiftLeft),
            Binary::ShiftRight => operator(BinaryOperator::ShiftRight),
        })
    }
}

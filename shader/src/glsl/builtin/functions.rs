//! The signatures of the built-in functions, but for texture lookups. `emit::math` says what they compute.

use super::lookups::{self, Lookup};
use crate::Stage;
use crate::glsl::language::Extension;
use crate::glsl::syntax::{Arithmetic, Comparison, Passing};
use crate::glsl::tree::{Signature, Swizzle};
use crate::glsl::types::{Scalar, Type};

/// A function of its operands' values, with no other effect.
#[derive(Clone, Debug)]
pub(in crate::glsl) enum Operation {
    /// Any constructor or conversion.
    Construct,
    Swizzle(Swizzle),
    MatrixSwizzle(Vec<MatrixElement>),
    Arithmetic(Arithmetic),
    Negate,
    /// Component by component, as is `Compare`.
    Not,
    Compare(Comparison),
    /// Of two whole values, as is `NotEqual`.
    Equal,
    NotEqual,
    Math(Math),
    MatrixCompMult,
    OuterProduct,
    Transpose,
    Determinant,
    Inverse,
    Noise,
}

/// A place in the flat form of a matrix.
#[derive(Clone, Copy, Debug)]
pub(in crate::glsl) struct MatrixElement {
    pub vector: u8,
    pub component: u8,
}

impl Operation {
    /// Whether constant operands make a constant expression (section 4.3.3).
    pub fn makes_constants(&self) -> bool {
        !matches!(self, Self::Noise)
    }
}

/// A built-in function from vectors to a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::glsl) enum Math {
    Radians,
    Degrees,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Pow,
    Exp,
    Log,
    Exp2,
    Log2,
    Sqrt,
    InverseSqrt,
    Abs,
    Sign,
    Floor,
    Ceil,
    Fract,
    Mod,
    Min,
    Max,
    Clamp,
    Mix,
    Step,
    SmoothStep,
    Length,
    Distance,
    Dot,
    Cross,
    Normalize,
    FaceForward,
    Reflect,
    Refract,
    Any,
    All,
    DFdx,
    DFdy,
    FWidth,
    // The rest are borrowed from later versions and from Cg.
    Round,
    Trunc,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    IsNan,
    IsInf,
    IsFinite,
    Bitcast,
    Fma,
    Ldexp,
    /// `mix` with a weight of bools.
    Select,
    Saturate,
    Fmod,
    Log10,
    Lit,
}

/// A built-in function that gives two results for its operand, at least one of them through an `out` parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::glsl) enum Split {
    /// `fraction = modf(x, whole)`
    Modf,
    /// `sincos(x, sine, cosine)`
    SinCos,
}

pub(in crate::glsl) struct Overload {
    pub signature: Signature,
    pub implementation: Implementation,
    pub needs: Vec<Need>,
}

#[derive(Clone)]
pub(in crate::glsl) enum Implementation {
    Operation(Operation),
    Lookup(Lookup),
    Split(Split),
    /// `ftransform()`.
    FixedTransform,
    /// Cg's `clip(x)`.
    Clip,
}

/// A condition on a shader that calls an overload.
#[derive(Clone, Copy)]
pub(in crate::glsl) enum Need {
    Version120,
    Stage(Stage),
    Extension(Extension),
    /// The extension, in a fragment shader only.
    InFragments(Extension),
    /// A fragment shader, since only that has a level of detail to add a bias to.
    Bias,
}

pub(super) fn signature(result: Type, parameters: impl IntoIterator<Item = Type>) -> Signature {
    Signature { parameters: parameters.into_iter().map(|ty| (Passing::In, ty)).collect(), result }
}

/// Every overload that GLSL 1.20 and its extensions give a name, whatever it needs.
pub(in crate::glsl) fn overloads(name: &str) -> Vec<Overload> {
    let (implementation, signatures) = match name {
        "ftransform" => (Implementation::FixedTransform, vec![signature(Type::vec(4), [])]),
        _ => match math(name).or_else(|| relational(name)).or_else(|| matrix(name)).or_else(|| noise(name)) {
            Some((operation, signatures)) => (Implementation::Operation(operation), signatures),
            None => return lookups::overloads(name).unwrap_or_default(),
        },
    };
    let needs = match name {
        "ftransform" => vec![Need::Stage(Stage::Vertex)],
        "dFdx" | "dFdy" | "fwidth" => vec![Need::Stage(Stage::Fragment)],
        "outerProduct" | "transpose" => vec![Need::Version120],
        _ => Vec::new(),
    };
    let overload = |signature| Overload { signature, implementation: implementation.clone(), needs: needs.clone() };
    signatures.into_iter().map(overload).collect()
}

/// A place in a signature that holds for vectors of every size.
#[derive(Clone, Copy, PartialEq)]
enum GenericType {
    /// The specification's `genType`.
    Gen,
    Float,
}

fn math(name: &str) -> Option<(Operation, Vec<Signature>)> {
    use GenericType::{Float, Gen};
    // The result comes first.
    const ONE: &[GenericType] = &[Gen, Gen];
    const TWO: &[GenericType] = &[Gen, Gen, Gen];
    const THREE: &[GenericType] = &[Gen, Gen, Gen, Gen];
    let (function, forms): (_, &[&[GenericType]]) = match name {
        "radians" => (Math::Radians, &[ONE]),
        "degrees" => (Math::Degrees, &[ONE]),
        "sin" => (Math::Sin, &[ONE]),
        "cos" => (Math::Cos, &[ONE]),
        "tan" => (Math::Tan, &[ONE]),
        "asin" => (Math::Asin, &[ONE]),
        "acos" => (Math::Acos, &[ONE]),
        "atan" => (Math::Atan, &[ONE, TWO]),
        "pow" => (Math::Pow, &[TWO]),
        "exp" => (Math::Exp, &[ONE]),
        "log" => (Math::Log, &[ONE]),
        "exp2" => (Math::Exp2, &[ONE]),
        "log2" => (Math::Log2, &[ONE]),
        "sqrt" => (Math::Sqrt, &[ONE]),
        "inversesqrt" => (Math::InverseSqrt, &[ONE]),
        "abs" => (Math::Abs, &[ONE]),
        "sign" => (Math::Sign, &[ONE]),
        "floor" => (Math::Floor, &[ONE]),
        "ceil" => (Math::Ceil, &[ONE]),
        "fract" => (Math::Fract, &[ONE]),
        "mod" => (Math::Mod, &[TWO, &[Gen, Gen, Float]]),
        "min" => (Math::Min, &[TWO, &[Gen, Gen, Float]]),
        "max" => (Math::Max, &[TWO, &[Gen, Gen, Float]]),
        "clamp" => (Math::Clamp, &[THREE, &[Gen, Gen, Float, Float]]),
        "mix" => (Math::Mix, &[THREE, &[Gen, Gen, Gen, Float]]),
        "step" => (Math::Step, &[TWO, &[Gen, Float, Gen]]),
        "smoothstep" => (Math::SmoothStep, &[THREE, &[Gen, Float, Float, Gen]]),
        "length" => (Math::Length, &[&[Float, Gen]]),
        "distance" => (Math::Distance, &[&[Float, Gen, Gen]]),
        "dot" => (Math::Dot, &[&[Float, Gen, Gen]]),
        "cross" => (Math::Cross, &[TWO]),
        "normalize" => (Math::Normalize, &[ONE]),
        "faceforward" => (Math::FaceForward, &[THREE]),
        "reflect" => (Math::Reflect, &[TWO]),
        "refract" => (Math::Refract, &[&[Gen, Gen, Gen, Float]]),
        "dFdx" => (Math::DFdx, &[ONE]),
        "dFdy" => (Math::DFdy, &[ONE]),
        "fwidth" => (Math::FWidth, &[ONE]),
        _ => return None,
    };
    let mut signatures = Vec::new();
    for size in if function == Math::Cross { 3..=3 } else { 1..=4 } {
        let ty = |slot: &GenericType| Type::vec(if *slot == Gen { size } else { 1 });
        signatures.extend(forms.iter().map(|form| signature(ty(&form[0]), form[1..].iter().map(ty))));
    }
    // The two forms of a function are one where `genType` is `float`.
    signatures.dedup_by(|a, b| a.parameters == b.parameters);
    Some((Operation::Math(function), signatures))
}

fn relational(name: &str) -> Option<(Operation, Vec<Signature>)> {
    const ORDERED: &[Scalar] = &[Scalar::Float, Scalar::Int];
    const ALL: &[Scalar] = &[Scalar::Float, Scalar::Int, Scalar::Bool];
    let (operation, scalars): (_, &[Scalar]) = match name {
        "lessThan" => (Operation::Compare(Comparison::Less), ORDERED),
        "lessThanEqual" => (Operation::Compare(Comparison::LessEqual), ORDERED),
        "greaterThan" => (Operation::Compare(Comparison::Greater), ORDERED),
        "greaterThanEqual" => (Operation::Compare(Comparison::GreaterEqual), ORDERED),
        "equal" => (Operation::Compare(Comparison::Equal), ALL),
        "notEqual" => (Operation::Compare(Comparison::NotEqual), ALL),
        "any" => (Operation::Math(Math::Any), &[Scalar::Bool]),
        "all" => (Operation::Math(Math::All), &[Scalar::Bool]),
        "not" => (Operation::Not, &[Scalar::Bool]),
        _ => return None,
    };
    let form = |(scalar, size)| {
        let operand = Type::Vector(scalar, size);
        let booleans = Type::Vector(Scalar::Bool, size);
        match operation {
            Operation::Compare(_) => signature(booleans, [operand.clone(), operand]),
            Operation::Not => signature(booleans, [operand]),
            _ => signature(Type::BOOL, [operand]),
        }
    };
    let signatures = scalars.iter().flat_map(|&scalar| (2..=4).map(move |size| (scalar, size))).map(form).collect();
    Some((operation, signatures))
}

fn matrix(name: &str) -> Option<(Operation, Vec<Signature>)> {
    fn mat(columns: u8, rows: u8) -> Type {
        Type::Matrix { columns, rows }
    }
    let (operation, form): (_, fn(u8, u8) -> Signature) = match name {
        "matrixCompMult" => (Operation::MatrixCompMult, |c, r| signature(mat(c, r), [mat(c, r), mat(c, r)])),
        "outerProduct" => (Operation::OuterProduct, |c, r| signature(mat(c, r), [Type::vec(r), Type::vec(c)])),
        "transpose" => (Operation::Transpose, |c, r| signature(mat(r, c), [mat(c, r)])),
        _ => return None,
    };
    Some((operation, (2..=4).flat_map(|columns| (2..=4).map(move |rows| form(columns, rows))).collect()))
}

fn noise(name: &str) -> Option<(Operation, Vec<Signature>)> {
    let [results @ b'1'..=b'4'] = name.strip_prefix("noise")?.as_bytes() else { return None };
    Some((Operation::Noise, (1..=4).map(|size| signature(Type::vec(results - b'0'), [Type::vec(size)])).collect()))
}

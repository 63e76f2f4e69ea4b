//! The signatures of the functions, but for texture lookups. Cg's `mul` is an operator, and the checker has it.

use crate::Stage;
use crate::glsl::builtin::functions::signature;
use crate::glsl::builtin::{self, Implementation, Math, Need, Operation, Overload, Split};
use crate::glsl::syntax::Passing;
use crate::glsl::tree::Signature;
use crate::glsl::types::Scalar::{self, Bool, Float, Int, Uint};
use crate::glsl::types::Type;

/// A place in a signature that holds for vectors of every size.
#[derive(Clone, Copy)]
enum GenericType {
    /// A vector of that size.
    Gen(Scalar),
    /// A scalar, whatever the size.
    One(Scalar),
}

pub(super) fn overloads(name: &str) -> Option<Vec<Overload>> {
    if let Some(original) = synonym(name) {
        return Some(builtin::overloads(original));
    }
    if name == "clip" {
        return Some((1..=4).map(clip).collect());
    }
    let (implementation, signatures) =
        math(name).or_else(|| matrix(name)).or_else(|| split(name)).or_else(|| unsigned_comparison(name))?;
    let overload = |signature| Overload { signature, implementation: implementation.clone(), needs: Vec::new() };
    Some(signatures.into_iter().map(overload).collect())
}

/// GLSL's own name for a function.
fn synonym(name: &str) -> Option<&'static str> {
    Some(match name {
        "lerp" => "mix",
        "frac" => "fract",
        "rsqrt" => "inversesqrt",
        "atan2" => "atan",
        "ddx" | "dFdxFine" | "dFdxCoarse" => "dFdx",
        "ddy" | "dFdyFine" | "dFdyCoarse" => "dFdy",
        "fwidthFine" | "fwidthCoarse" => "fwidth",
        "noise" => "noise1",
        _ => return None,
    })
}

fn math(name: &str) -> Option<(Implementation, Vec<Signature>)> {
    use GenericType::{Gen, One};
    // The result comes first.
    const ONE: &[&[GenericType]] = &[&[Gen(Float); 2]];
    const TWO: &[&[GenericType]] = &[&[Gen(Float); 3]];
    const TEST: &[&[GenericType]] = &[&[Gen(Bool), Gen(Float)]];
    const SIGNED: &[&[GenericType]] = &[&[Gen(Int); 2]];
    const BOUND: &[&[GenericType]] =
        &[&[Gen(Int); 3], &[Gen(Int), Gen(Int), One(Int)], &[Gen(Uint); 3], &[Gen(Uint), Gen(Uint), One(Uint)]];
    const CLAMP: &[&[GenericType]] = &[
        &[Gen(Int); 4],
        &[Gen(Int), Gen(Int), One(Int), One(Int)],
        &[Gen(Uint); 4],
        &[Gen(Uint), Gen(Uint), One(Uint), One(Uint)],
    ];
    let (function, forms): (_, &[&[GenericType]]) = match name {
        "abs" => (Math::Abs, SIGNED),
        "sign" => (Math::Sign, SIGNED),
        "min" => (Math::Min, BOUND),
        "max" => (Math::Max, BOUND),
        "clamp" => (Math::Clamp, CLAMP),
        "mix" => (Math::Select, &[&[Gen(Float), Gen(Float), Gen(Float), Gen(Bool)]]),
        "round" | "roundEven" => (Math::Round, ONE),
        "trunc" | "truncate" => (Math::Trunc, ONE),
        "sinh" => (Math::Sinh, ONE),
        "cosh" => (Math::Cosh, ONE),
        "tanh" => (Math::Tanh, ONE),
        "asinh" => (Math::Asinh, ONE),
        "acosh" => (Math::Acosh, ONE),
        "atanh" => (Math::Atanh, ONE),
        "isnan" => (Math::IsNan, TEST),
        "isinf" => (Math::IsInf, TEST),
        "isfinite" => (Math::IsFinite, TEST),
        "floatBitsToInt" => (Math::Bitcast, &[&[Gen(Int), Gen(Float)]]),
        "floatBitsToUint" => (Math::Bitcast, &[&[Gen(Uint), Gen(Float)]]),
        "intBitsToFloat" => (Math::Bitcast, &[&[Gen(Float), Gen(Int)]]),
        "uintBitsToFloat" => (Math::Bitcast, &[&[Gen(Float), Gen(Uint)]]),
        "fma" => (Math::Fma, &[&[Gen(Float); 4]]),
        "ldexp" => (Math::Ldexp, TWO),
        "saturate" => (Math::Saturate, ONE),
        "fmod" => (Math::Fmod, TWO),
        "log10" => (Math::Log10, ONE),
        "lit" => {
            let only = signature(Type::vec(4), [Type::FLOAT; 3]);
            return Some((Implementation::Operation(Operation::Math(Math::Lit)), vec![only]));
        }
        _ => return None,
    };
    let mut signatures = Vec::new();
    for size in 1..=4 {
        let ty = |slot: &GenericType| match *slot {
            Gen(scalar) => Type::Vector(scalar, size),
            One(scalar) => Type::Vector(scalar, 1),
        };
        signatures.extend(forms.iter().map(|form| signature(ty(&form[0]), form[1..].iter().map(ty))));
    }
    Some((Implementation::Operation(Operation::Math(function)), signatures))
}

fn matrix(name: &str) -> Option<(Implementation, Vec<Signature>)> {
    let (operation, form): (_, fn(Type) -> Signature) = match name {
        "determinant" => (Operation::Determinant, |matrix| signature(Type::FLOAT, [matrix])),
        "inverse" => (Operation::Inverse, |matrix| signature(matrix.clone(), [matrix])),
        _ => return None,
    };
    let signatures = (2..=4).map(|size| form(Type::Matrix { columns: size, rows: size }));
    Some((Implementation::Operation(operation), signatures.collect()))
}

fn split(name: &str) -> Option<(Implementation, Vec<Signature>)> {
    let (function, passings): (_, &[Passing]) = match name {
        "modf" => (Split::Modf, &[Passing::In, Passing::Out]),
        "sincos" => (Split::SinCos, &[Passing::In, Passing::Out, Passing::Out]),
        _ => return None,
    };
    let form = |size| Signature {
        parameters: passings.iter().map(|&passing| (passing, Type::vec(size))).collect(),
        result: if function == Split::Modf { Type::vec(size) } else { Type::Void },
    };
    Some((Implementation::Split(function), (1..=4).map(form).collect()))
}

/// `lessThan` and its like, for vectors of `uint`.
fn unsigned_comparison(name: &str) -> Option<(Implementation, Vec<Signature>)> {
    let implementation = builtin::overloads(name).pop()?.implementation;
    let form = |size| signature(Type::Vector(Bool, size), [Type::Vector(Uint, size), Type::Vector(Uint, size)]);
    matches!(implementation, Implementation::Operation(Operation::Compare(_)))
        .then(|| (implementation, (2..=4).map(form).collect()))
}

fn clip(size: u8) -> Overload {
    Overload {
        signature: signature(Type::Void, [Type::vec(size)]),
        implementation: Implementation::Clip,
        needs: vec![Need::Stage(Stage::Fragment)],
    }
}

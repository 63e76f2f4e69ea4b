//! The names of types.

use crate::glsl::types::{SamplerType, Scalar, Type};

/// Cg's scalars, each of which also has vectors such as `half3`. Every precision is 32 bits here.
const CG_SCALARS: [(&str, Scalar); 10] = [
    ("float", Scalar::Float),
    ("half", Scalar::Float),
    ("fixed", Scalar::Float),
    ("double", Scalar::Float),
    ("int", Scalar::Int),
    ("short", Scalar::Int),
    ("long", Scalar::Int),
    ("uint", Scalar::Uint),
    ("unsigned", Scalar::Uint),
    ("bool", Scalar::Bool),
];

/// The type that Cg, a later version or an extension calls `name`.
pub(in crate::glsl) fn borrowed_type(name: &str) -> Option<Type> {
    glsl_type(name).or_else(|| cg_type(name)).or_else(|| sampler(name).map(Type::Sampler))
}

fn glsl_type(name: &str) -> Option<Type> {
    let digit = |byte: &u8| byte - b'0';
    Some(match name.as_bytes() {
        [b'u', b'v', b'e', b'c', size @ b'2'..=b'4'] => Type::Vector(Scalar::Uint, digit(size)),
        [b'h' | b'f' | b'd', b'v', b'e', b'c', size @ b'2'..=b'4'] => Type::vec(digit(size)),
        [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] => {
            Type::Matrix { columns: digit(columns), rows: digit(rows) }
        }
        _ => return None,
    })
}

fn cg_type(name: &str) -> Option<Type> {
    let (shape, scalar) = CG_SCALARS.iter().find_map(|&(word, scalar)| Some((name.strip_prefix(word)?, scalar)))?;
    let digit = |byte: &u8| byte - b'0';
    Some(match shape.as_bytes() {
        [] => Type::Vector(scalar, 1),
        [size @ b'1'..=b'4'] => Type::Vector(scalar, digit(size)),
        [rows @ b'2'..=b'4', b'x', columns @ b'2'..=b'4'] if scalar == Scalar::Float => {
            Type::RowMatrix { rows: digit(rows), columns: digit(columns) }
        }
        _ => return None,
    })
}

fn sampler(name: &str) -> Option<SamplerType> {
    SamplerType::named(match name {
        "samplerCUBE" => "samplerCube",
        "samplerRECT" | "samplerRect" => "sampler2DRect",
        _ => name,
    })
}

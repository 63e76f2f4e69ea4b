//! Which words are keywords (section 3.6). That depends on the version and the extensions.

use crate::glsl::language::{Extension, Language, Version};
use crate::glsl::types::Scalar::{Bool, Float, Int, Uint};
use crate::glsl::types::{SamplerType, Type};

pub(super) enum Word {
    Identifier,
    Type(Type),
    /// A word that only a declaration starts with.
    Declarative,
    Keyword,
    /// The lenient dialect lets a shader declare one as a name.
    Reserved,
}

impl Word {
    pub fn classify(text: &str, language: &Language) -> Self {
        let is_120 = language.version == Version::V120;
        let has_integers = language.has(Extension::GpuShader4);
        let digit = |byte: &u8| byte - b'0';
        match text.as_bytes() {
            b"lowp" | b"mediump" | b"highp" | b"precision" | b"invariant" if language.is_es() => Self::Declarative,
            b"flat" | b"superp" if language.is_es() => Self::Reserved,
            // The `int` that follows is part of the type's name.
            b"unsigned" if has_integers => Self::Type(Type::UINT),
            [b'u', b'v', b'e', b'c', n @ b'2'..=b'4'] if has_integers => Self::Type(Type::Vector(Uint, digit(n))),
            b"void" => Self::Type(Type::Void),
            b"float" => Self::Type(Type::FLOAT),
            b"int" => Self::Type(Type::INT),
            b"bool" => Self::Type(Type::BOOL),
            [b'v', b'e', b'c', n @ b'2'..=b'4'] => Self::Type(Type::Vector(Float, digit(n))),
            [b'i', b'v', b'e', b'c', n @ b'2'..=b'4'] => Self::Type(Type::Vector(Int, digit(n))),
            [b'b', b'v', b'e', b'c', n @ b'2'..=b'4'] => Self::Type(Type::Vector(Bool, digit(n))),
            [b'm', b'a', b't', n @ b'2'..=b'4'] => Self::Type(Type::Matrix { columns: digit(n), rows: digit(n) }),
            [b'm', b'a', b't', columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4'] if is_120 => {
                Self::Type(Type::Matrix { columns: digit(columns), rows: digit(rows) })
            }
            [b'h' | b'd' | b'f', b'v', b'e', b'c', b'2'..=b'4'] => Self::Reserved,
            b"attribute" | b"const" | b"uniform" | b"varying" | b"struct" => Self::Declarative,
            b"centroid" | b"invariant" if is_120 => Self::Declarative,
            b"break" | b"continue" | b"do" | b"for" | b"while" | b"if" | b"else" | b"in" | b"out" | b"inout"
            | b"true" | b"false" | b"discard" | b"return" => Self::Keyword,
            b"asm" | b"class" | b"union" | b"enum" | b"typedef" | b"template" | b"this" | b"packed" | b"goto"
            | b"switch" | b"default" | b"inline" | b"noinline" | b"volatile" | b"public" | b"static" | b"extern"
            | b"external" | b"interface" | b"long" | b"short" | b"double" | b"half" | b"fixed" | b"unsigned"
            | b"input" | b"output" | b"sampler3DRect" | b"sizeof" | b"cast" | b"namespace" | b"using" => Self::Reserved,
            b"lowp" | b"mediump" | b"highp" | b"precision" if is_120 => Self::Reserved,
            _ => match SamplerType::named(text) {
                Some(sampler) => Self::of_sampler(sampler, language),
                None => Self::Identifier,
            },
        }
    }

    fn of_sampler(sampler: SamplerType, language: &Language) -> Self {
        match sampler.extension(language) {
            _ if language.is_es() && !sampler.is_in_es() => match sampler.extension(language) {
                None | Some(Extension::TextureRectangle) => Self::Reserved,
                _ => Self::Identifier,
            },
            Some(extension @ (Extension::TextureArray | Extension::GpuShader4)) if !language.has(extension) => {
                Self::Identifier
            }
            _ => Self::Type(Type::Sampler(sampler)),
        }
    }
}

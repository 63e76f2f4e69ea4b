//! Numeric literals (sections 4.1.3 and 4.1.4).

use super::Parser;
use crate::glsl::language::{Extension, Version};
use crate::glsl::lexer::Token;
use crate::glsl::report::{Result, fail};
use crate::glsl::syntax::ExprKind;

/// Beside GLSL's `f` are Cg's suffixes for `half`, `fixed` and `double`, and GLSL 4.00's for `double`.
const FLOAT_SUFFIXES: [&str; 10] = ["lf", "LF", "f", "F", "h", "H", "x", "X", "d", "D"];

impl<'s> Parser<'s, '_, '_> {
    pub(super) fn number(&mut self) -> Result<ExprKind<'s>> {
        let token = self.next();
        if let Some(value) = token.integer() {
            return Ok(ExprKind::Int(self.low_bits(token, value).cast_signed()));
        }
        if let Some(digits) = token.text.strip_suffix(['u', 'U', 'l', 'L'])
            && let Some(value) = (Token { text: digits, ..token }).integer()
        {
            let suffix = &token.text[digits.len()..];
            self.tolerate_suffix(token, suffix)?;
            let bits = self.low_bits(token, value);
            return Ok(if matches!(suffix, "u" | "U") {
                ExprKind::Uint(bits)
            } else {
                ExprKind::Int(bits.cast_signed())
            });
        }
        self.float(token).map(ExprKind::Float)
    }

    fn low_bits(&mut self, token: Token, value: u64) -> u32 {
        if value > u32::MAX.into() {
            self.report.warn(token.span, format_args!("{token} does not fit in 32 bits"));
        }
        value as u32
    }

    fn float(&mut self, token: Token) -> Result<f32> {
        let digits = FLOAT_SUFFIXES.iter().find_map(|suffix| token.text.strip_suffix(suffix)).unwrap_or(token.text);
        let suffix = &token.text[digits.len()..];
        let looks_like_float = digits.contains(['.', 'e', 'E']);
        let value = match digits.parse() {
            Ok(value) if looks_like_float || !suffix.is_empty() => value,
            _ => fail!(token.span, "{token} is not a valid number"),
        };
        match suffix {
            "" => {}
            "f" | "F" if !looks_like_float => {
                let message = format_args!("a float needs a point or an exponent, as in `{digits}.0`");
                self.report.tolerate(token.span, message)?;
            }
            // Drivers have always taken it, and its meaning is beyond doubt.
            "f" | "F" if self.language.version == Version::V110 => {
                self.report.warn(token.span, "the suffix `f` is not part of GLSL 1.10");
            }
            "f" | "F" if self.language.is_es() => {
                self.report.tolerate(token.span, "the suffix `f` is not part of GLSL ES 1.00")?;
            }
            "f" | "F" => {}
            _ => self.tolerate_suffix(token, suffix)?,
        }
        Ok(value)
    }

    fn tolerate_suffix(&mut self, token: Token, suffix: &str) -> Result<()> {
        let message = format_args!("the suffix `{suffix}` is not part of this version of GLSL");
        match suffix {
            "u" | "U" => self.language.tolerate_without(Extension::GpuShader4, self.report, token.span, message),
            _ => self.report.tolerate(token.span, message),
        }
    }
}

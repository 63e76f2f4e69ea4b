//! The integer expressions of `#if`, `#elif` and `#line`.

use crate::glsl::lexer::{Kind, Token};
use crate::glsl::limits::NESTING;
use crate::glsl::report::{Result, fail};

pub(super) struct Arithmetic<'a, 's> {
    tokens: &'a [Token<'s>],
    end: Token<'s>,
    depth: u32,
}

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "&&" => 2,
        "|" => 3,
        "^" => 4,
        "&" => 5,
        "==" | "!=" => 6,
        "<" | ">" | "<=" | ">=" => 7,
        "<<" | ">>" => 8,
        "+" | "-" => 9,
        "*" | "/" | "%" => 10,
        _ => return None,
    })
}

impl<'a, 's> Arithmetic<'a, 's> {
    /// `tokens` have had their macros expanded, and `end` follows them.
    pub fn new(tokens: &'a [Token<'s>], end: Token<'s>) -> Self {
        Self { tokens, end, depth: 0 }
    }

    pub fn expression(&mut self) -> Result<i64> {
        self.binary(0, true)
    }

    /// What no expression has taken.
    pub fn rest(&self) -> &'a [Token<'s>] {
        self.tokens
    }

    fn next(&mut self) -> Token<'s> {
        self.tokens.split_off_first().copied().unwrap_or(self.end)
    }

    /// An operand that `&&` or `||` passes over is not `live`, and may divide by zero.
    fn binary(&mut self, above: u8, live: bool) -> Result<i64> {
        let mut left = self.unary(live)?;
        while let Some(level) = self.tokens.first().and_then(|token| precedence(token.text)).filter(|&l| l > above) {
            let operator = self.next();
            let decided = matches!((operator.text, left != 0), ("||", true) | ("&&", false));
            let right = self.binary(level, live && !decided)?;
            left = match operator.text {
                "||" => (left != 0 || right != 0).into(),
                "&&" => (left != 0 && right != 0).into(),
                "|" => left | right,
                "^" => left ^ right,
                "&" => left & right,
                "==" => (left == right).into(),
                "!=" => (left != right).into(),
                "<" => (left < right).into(),
                ">" => (left > right).into(),
                "<=" => (left <= right).into(),
                ">=" => (left >= right).into(),
                "<<" => left.wrapping_shl(right as u32),
                ">>" => left.wrapping_shr(right as u32),
                "+" => left.wrapping_add(right),
                "-" => left.wrapping_sub(right),
                "*" => left.wrapping_mul(right),
                _ if right == 0 && live => fail!(operator.span, "this divides by zero"),
                _ if right == 0 => 0,
                "/" => left.wrapping_div(right),
                _ => left.wrapping_rem(right),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Result<i64> {
        let token = self.next();
        self.depth += 1;
        if self.depth > NESTING {
            fail!(token.span, "this expression nests deeper than the limit of {NESTING}");
        }
        let value = match token.text {
            "+" => self.unary(live)?,
            "-" => self.unary(live)?.wrapping_neg(),
            "~" => !self.unary(live)?,
            "!" => (self.unary(live)? == 0).into(),
            "(" => {
                let value = self.binary(0, live)?;
                match self.next() {
                    Token { text: ")", .. } => value,
                    other => fail!(other.span, "expected `)`, but found {other}"),
                }
            }
            // As in C++, a name that is no macro counts as 0.
            _ if token.kind == Kind::Word => 0,
            _ => match token.integer() {
                Some(value) => value as i64,
                None => fail!(token.span, "expected an integer, but found {token}"),
            },
        };
        self.depth -= 1;
        Ok(value)
    }
}

//! Expressions and literals.

use super::Parser;
use super::keywords::Word;
use crate::glsl::language::Version;
use crate::glsl::lexer::Kind;
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{Arithmetic, Binary, Comparison, Expr, ExprKind, Unary};

/// Section 5.1. A higher level binds tighter.
fn binary_operator(text: &str) -> Option<(u8, Binary)> {
    Some(match text {
        "||" => (1, Binary::Or),
        "^^" => (2, Binary::Xor),
        "&&" => (3, Binary::And),
        "==" => (4, Binary::Compare(Comparison::Equal)),
        "!=" => (4, Binary::Compare(Comparison::NotEqual)),
        "<" => (5, Binary::Compare(Comparison::Less)),
        ">" => (5, Binary::Compare(Comparison::Greater)),
        "<=" => (5, Binary::Compare(Comparison::LessEqual)),
        ">=" => (5, Binary::Compare(Comparison::GreaterEqual)),
        "+" => (6, Binary::Arithmetic(Arithmetic::Add)),
        "-" => (6, Binary::Arithmetic(Arithmetic::Subtract)),
        "*" => (7, Binary::Arithmetic(Arithmetic::Multiply)),
        "/" => (7, Binary::Arithmetic(Arithmetic::Divide)),
        _ => return None,
    })
}

fn step_operator(text: &str) -> Option<Arithmetic> {
    match text {
        "++" => Some(Arithmetic::Add),
        "--" => Some(Arithmetic::Subtract),
        _ => None,
    }
}

impl<'s> Parser<'s, '_, '_> {
    /// A chain such as `a + b + c` makes the tree higher with no recursion here, so its height is checked too.
    fn finish(&self, start: Span, kind: ExprKind<'s>) -> Result<Expr<'s>> {
        let expression = Expr::new(kind, self.span_from(start));
        self.check_depth(expression.height)?;
        Ok(expression)
    }

    pub(super) fn expression(&mut self) -> Result<Expr<'s>> {
        let mut left = self.assignment()?;
        while self.eat(",") {
            let (start, right) = (left.span, self.assignment()?);
            left = self.finish(start, ExprKind::Binary(Binary::Sequence, Box::new([left, right])))?;
        }
        Ok(left)
    }

    pub(super) fn assignment(&mut self) -> Result<Expr<'s>> {
        self.nested(|parser| {
            let target = parser.conditional()?;
            let operator = match parser.peek().text {
                "=" => None,
                "+=" => Some(Arithmetic::Add),
                "-=" => Some(Arithmetic::Subtract),
                "*=" => Some(Arithmetic::Multiply),
                "/=" => Some(Arithmetic::Divide),
                _ => return Ok(target),
            };
            parser.next();
            let (start, value) = (target.span, parser.assignment()?);
            parser.finish(start, ExprKind::Assign(operator, Box::new([target, value])))
        })
    }

    pub(super) fn conditional(&mut self) -> Result<Expr<'s>> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let accept = self.expression()?;
        self.expect(":")?;
        let (start, reject) = (condition.span, self.assignment()?);
        self.finish(start, ExprKind::Select(Box::new([condition, accept, reject])))
    }

    fn binary(&mut self, above: u8) -> Result<Expr<'s>> {
        let mut left = self.unary()?;
        while let Some((level, operator)) = binary_operator(self.peek().text).filter(|&(level, _)| level > above) {
            self.next();
            let (start, right) = (left.span, self.binary(level)?);
            left = self.finish(start, ExprKind::Binary(operator, Box::new([left, right])))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr<'s>> {
        let token = self.peek();
        if !matches!(token.text, "+" | "-" | "!" | "++" | "--") {
            return self.postfix();
        }
        self.next();
        let operand = Box::new(self.nested(Self::unary)?);
        let kind = match (token.text, step_operator(token.text)) {
            (_, Some(operator)) => ExprKind::Step { operator, postfix: false, target: operand },
            ("+", _) => ExprKind::Unary(Unary::Plus, operand),
            ("-", _) => ExprKind::Unary(Unary::Minus, operand),
            _ => ExprKind::Unary(Unary::Not, operand),
        };
        self.finish(token.span, kind)
    }

    fn postfix(&mut self) -> Result<Expr<'s>> {
        let mut base = self.primary()?;
        while matches!(self.peek().text, "[" | "." | "++" | "--") {
            let (start, token) = (base.span, self.next());
            let kind = if let Some(operator) = step_operator(token.text) {
                ExprKind::Step { operator, postfix: true, target: Box::new(base) }
            } else if token.text == "[" {
                let index = self.expression()?;
                self.expect("]")?;
                ExprKind::Index(Box::new([base, index]))
            } else {
                self.selection(base)?
            };
            base = self.finish(start, kind)?;
        }
        Ok(base)
    }

    /// What follows a period.
    fn selection(&mut self, base: Expr<'s>) -> Result<ExprKind<'s>> {
        let name = self.name()?;
        if self.peek().text != "(" {
            return Ok(ExprKind::Field(Box::new(base), name));
        }
        if name.text != "length" || !self.parenthesized(Self::assignment)?.is_empty() {
            fail!(name.span, "the only method is an array's `length()`, without arguments");
        }
        self.language.require_120(self.report, name.span, "`length()`")?;
        Ok(ExprKind::Length(Box::new(base)))
    }

    fn primary(&mut self) -> Result<Expr<'s>> {
        let token = self.peek();
        let kind = match self.word(token) {
            Some(Word::Identifier) if self.peek_at(self.past_brackets(1)).text != "(" => ExprKind::Name(self.name()?),
            Some(Word::Identifier | Word::Type(_)) => {
                ExprKind::Call(Box::new(self.type_name()?), self.parenthesized(Self::assignment)?)
            }
            _ if matches!(token.text, "true" | "false") => ExprKind::Bool(self.next().text == "true"),
            _ if matches!(token.kind, Kind::Number | Kind::Computed(_)) => self.number()?,
            _ if self.eat("(") => {
                if matches!(self.word(self.peek()), Some(Word::Type(_))) && self.peek_at(1).text == ")" {
                    fail!(self.peek().span, "GLSL has no casts; write `{}(value)`", self.peek().text);
                }
                let inner = self.expression()?;
                self.expect(")")?;
                inner.kind
            }
            _ => return self.unexpected("an expression"),
        };
        self.finish(token.span, kind)
    }

    fn number(&mut self) -> Result<ExprKind<'s>> {
        let token = self.next();
        if let Some(value) = token.integer() {
            if value > u32::MAX.into() {
                self.report.warn(token.span, format_args!("{token} does not fit in 32 bits"));
            }
            return Ok(ExprKind::Int(value as i32));
        }
        let digits = token.text.strip_suffix(['f', 'F']).unwrap_or(token.text);
        let has_suffix = digits.len() < token.text.len();
        let is_float = digits.contains(['.', 'e', 'E']);
        let (Ok(value), true) = (digits.parse(), is_float || has_suffix) else {
            fail!(token.span, "{token} is not a valid number")
        };
        if !is_float {
            self.report
                .tolerate(token.span, format_args!("a float needs a point or an exponent, as in `{digits}.0`"))?;
        } else if has_suffix && self.language.version == Version::V110 {
            // Drivers have always taken it, and its meaning is beyond doubt.
            self.report.warn(token.span, "the suffix `f` is not part of GLSL 1.10");
        }
        Ok(ExprKind::Float(value))
    }
}

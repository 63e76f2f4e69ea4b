//! Expressions.

use super::Parser;
use super::keywords::Word;
use crate::glsl::builtin::borrowed_type;
use crate::glsl::language::Extension;
use crate::glsl::lexer::{Kind, Token};
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Span;
use crate::glsl::syntax::{Arithmetic, Binary, Comparison, Expr, ExprKind, Unary};

/// Section 5.1. A higher level binds tighter.
fn binary_operator(text: &str) -> Option<(u8, Binary)> {
    Some(match text {
        "||" => (1, Binary::Or),
        "^^" => (2, Binary::Xor),
        "&&" => (3, Binary::And),
        "|" => (4, Binary::Arithmetic(Arithmetic::BitOr)),
        "^" => (5, Binary::Arithmetic(Arithmetic::BitXor)),
        "&" => (6, Binary::Arithmetic(Arithmetic::BitAnd)),
        "==" => (7, Binary::Compare(Comparison::Equal)),
        "!=" => (7, Binary::Compare(Comparison::NotEqual)),
        "<" => (8, Binary::Compare(Comparison::Less)),
        ">" => (8, Binary::Compare(Comparison::Greater)),
        "<=" => (8, Binary::Compare(Comparison::LessEqual)),
        ">=" => (8, Binary::Compare(Comparison::GreaterEqual)),
        "<<" => (9, Binary::Arithmetic(Arithmetic::ShiftLeft)),
        ">>" => (9, Binary::Arithmetic(Arithmetic::ShiftRight)),
        "+" => (10, Binary::Arithmetic(Arithmetic::Add)),
        "-" => (10, Binary::Arithmetic(Arithmetic::Subtract)),
        "*" => (11, Binary::Arithmetic(Arithmetic::Multiply)),
        "/" => (11, Binary::Arithmetic(Arithmetic::Divide)),
        "%" => (11, Binary::Arithmetic(Arithmetic::Remainder)),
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
            let start = left.span;
            let right = self.assignment()?;
            left = self.finish(start, ExprKind::Binary(Binary::Sequence, Box::new([left, right])))?;
        }
        Ok(left)
    }

    pub(super) fn assignment(&mut self) -> Result<Expr<'s>> {
        self.nested(|parser| {
            let target = parser.conditional()?;
            let token = parser.peek();
            let Some(symbol) = token.text.strip_suffix('=') else { return Ok(target) };
            let operator = Arithmetic::ALL.into_iter().find(|operator| operator.symbol() == symbol);
            if operator.is_none() && !symbol.is_empty() {
                return Ok(target);
            }
            if operator.is_some_and(Arithmetic::is_reserved) {
                parser.tolerate_operator(token)?;
            }
            parser.next();
            let start = target.span;
            let value = parser.assignment()?;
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
        let start = condition.span;
        let reject = self.assignment()?;
        self.finish(start, ExprKind::Select(Box::new([condition, accept, reject])))
    }

    fn binary(&mut self, above: u8) -> Result<Expr<'s>> {
        let mut left = self.unary()?;
        while let Some((level, operator)) = binary_operator(self.peek().text).filter(|&(level, _)| level > above) {
            let token = self.next();
            if matches!(operator, Binary::Arithmetic(arithmetic) if arithmetic.is_reserved()) {
                self.tolerate_operator(token)?;
            }
            let start = left.span;
            let right = self.binary(level)?;
            left = self.finish(start, ExprKind::Binary(operator, Box::new([left, right])))?;
        }
        Ok(left)
    }

    fn tolerate_operator(&mut self, token: Token) -> Result<()> {
        let message = format_args!("the operator {token} is reserved in this version of GLSL");
        self.language.tolerate_without(Extension::GpuShader4, self.report, token.span, message)
    }

    /// `(name) - x` is a subtraction if the name is a variable, so the shader's own names come first.
    fn at_cast(&self) -> bool {
        let word = self.peek_at(1);
        let is_two_words = word.text == "unsigned" && self.peek_at(2).text == "int";
        let close = if is_two_words { 3 } else { 2 };
        if self.peek().text != "(" || self.peek_at(close).text != ")" {
            return false;
        }
        let after = self.peek_at(close + 1);
        let only_starts_operands = matches!(after.kind, Kind::Word | Kind::Number | Kind::Computed(_))
            || matches!(after.text, "(" | "!" | "~");
        match self.word(word) {
            Some(Word::Type(_)) => true,
            _ if self.declared.contains(word.text) => {
                only_starts_operands && (self.type_names.contains(word.text) || borrowed_type(word.text).is_some())
            }
            _ => borrowed_type(word.text).is_some(),
        }
    }

    fn cast(&mut self) -> Result<Expr<'s>> {
        let start = self.next().span;
        let word = self.peek();
        self.report.tolerate(word.span, format_args!("GLSL has no casts; write `{}(value)`", word.text))?;
        let ty = self.type_name()?;
        self.expect(")")?;
        let operand = self.nested(Self::unary)?;
        self.finish(start, ExprKind::Cast(Box::new(ty), Box::new(operand)))
    }

    fn unary(&mut self) -> Result<Expr<'s>> {
        let token = self.peek();
        match token.text {
            "+" | "-" | "!" | "++" | "--" => {}
            "~" => self.tolerate_operator(token)?,
            _ if self.at_cast() => return self.cast(),
            _ => return self.postfix(),
        }
        self.next();
        let operand = Box::new(self.nested(Self::unary)?);
        let kind = match (token.text, step_operator(token.text)) {
            (_, Some(operator)) => ExprKind::Step { operator, postfix: false, target: operand },
            ("+", _) => ExprKind::Unary(Unary::Plus, operand),
            ("-", _) => ExprKind::Unary(Unary::Minus, operand),
            ("~", _) => ExprKind::Unary(Unary::Complement, operand),
            _ => ExprKind::Unary(Unary::Not, operand),
        };
        self.finish(token.span, kind)
    }

    fn postfix(&mut self) -> Result<Expr<'s>> {
        let mut base = self.primary()?;
        while matches!(self.peek().text, "[" | "." | "++" | "--") {
            let start = base.span;
            let token = self.next();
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
        let is_name = self.is_name(token);
        let is_called = || self.peek_at(self.past_brackets(1)).text == "(" || self.at_borrowed("unsigned");
        let kind = match self.word(token) {
            _ if is_name && !is_called() => ExprKind::Name(self.name()?),
            word if is_name || matches!(word, Some(Word::Type(_))) => {
                ExprKind::Call(Box::new(self.type_name()?), self.parenthesized(Self::assignment)?)
            }
            _ if matches!(token.text, "true" | "false") => ExprKind::Bool(self.next().text == "true"),
            _ if matches!(token.kind, Kind::Number | Kind::Computed(_)) => self.number()?,
            _ if self.eat("(") => {
                let inner = self.expression()?;
                self.expect(")")?;
                inner.kind
            }
            _ => return self.unexpected("an expression"),
        };
        self.finish(token.span, kind)
    }
}

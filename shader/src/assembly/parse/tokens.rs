//! Splits a program's text into tokens, and walks them.

use std::fmt;
use std::ops::Range;

use super::Result;
use super::binding::Arity;
use crate::assembly::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword, `2D` included.
    Word,
    Number,
    Punctuation,
    /// A byte that starts no token.
    Stray(u8),
    EndOfText,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    start: usize,
}

impl Token<'_> {
    fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether it starts where `other` ends.
    pub fn touches(&self, other: Token<'_>) -> bool {
        self.start == other.span().end
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(self.span(), message)
    }

    pub fn unexpected(&self, expected: impl fmt::Display) -> Error {
        self.error(format!("expected {expected}, found {self}"))
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::EndOfText => f.write_str("the end of the text"),
            Kind::Stray(byte) if byte.is_ascii_graphic() => write!(f, "`{}`", char::from(byte)),
            Kind::Stray(byte) if byte.is_ascii() => write!(f, "the control character {byte:#04x}"),
            Kind::Stray(byte) => write!(f, "the byte {byte:#04x}, which is not ASCII"),
            _ => write!(f, "`{}`", self.text),
        }
    }
}

/// A place in the text. Tokens are read on demand, so whatever follows `END` is never looked at.
#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    source: &'a [u8],
    next: Token<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a [u8], start: usize) -> Self {
        Self { source, next: scan(source, start) }
    }

    pub fn peek(&self) -> Token<'a> {
        self.next
    }

    pub fn peek_second(&self) -> Token<'a> {
        scan(self.source, self.next.span().end)
    }

    pub fn take(&mut self) -> Token<'a> {
        let following = self.peek_second();
        std::mem::replace(&mut self.next, following)
    }

    /// Takes the next token if it is `text`.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.next.text == text;
        if found {
            self.take();
        }
        found
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.next.unexpected(format_args!("`{text}`"))) }
    }

    /// Takes `.word` if it is one of `choices`. Any other dot is left, since it may start a swizzle.
    pub fn optional_member<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let mut ahead = *self;
        ahead.eat(".").then_some(())?;
        let word = ahead.take().text;
        let &(_, choice) = choices.iter().find(|(name, _)| *name == word)?;
        *self = ahead;
        Some(choice)
    }

    /// Takes `.word`, which must be one of `choices`.
    pub fn member<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        self.expect(".")?;
        self.one_of(choices)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        let token = self.take();
        let found = choices.iter().find(|(name, _)| *name == token.text);
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("`{name}`")).collect();
            token.unexpected(names.join(" or "))
        })
    }

    /// Takes an integer. One too big for 32 bits saturates, and so fails whichever limit it meets.
    pub fn integer(&mut self) -> Result<u32> {
        let token = self.take();
        if token.kind != Kind::Number || !token.text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(token.unexpected("an integer"));
        }
        Ok(token.text.parse().unwrap_or(u32::MAX))
    }

    /// Takes the number of one of `count` things.
    pub fn integer_below(&mut self, count: usize, things: &str) -> Result<usize> {
        let token = self.peek();
        match self.integer()? as usize {
            index if index < count => Ok(index),
            _ => Err(token.error(format!("{} is out of range: {things} are numbered 0 to {}", token.text, count - 1))),
        }
    }

    /// Takes `[n]`.
    pub fn index(&mut self, count: usize, things: &str) -> Result<usize> {
        self.expect("[")?;
        let index = self.integer_below(count, things)?;
        self.expect("]")?;
        Ok(index)
    }

    /// Takes `[n]`, which is 0 if it is left out.
    pub fn optional_index(&mut self, count: usize, things: &str) -> Result<usize> {
        if self.next.text == "[" { self.index(count, things) } else { Ok(0) }
    }

    /// Takes `[a]`, or `[a..b]` where that is allowed.
    pub fn indices(&mut self, arity: Arity, count: usize, things: &str) -> Result<Range<usize>> {
        self.expect("[")?;
        let token = self.peek();
        let first = self.integer_below(count, things)?;
        let last = match (self.eat(".."), arity) {
            (false, _) => first,
            (true, Arity::Multiple) => self.integer_below(count, things)?,
            (true, Arity::Single) => return Err(token.error("only an array can be bound to a range")),
        };
        if last < first {
            return Err(token.error(format!("the range {first}..{last} runs backwards")));
        }
        self.expect("]")?;
        Ok(first..last + 1)
    }

    /// Takes an optional sign, and says whether it is a minus.
    pub fn minus(&mut self) -> bool {
        !self.eat("+") && self.eat("-")
    }

    /// Takes a number with no sign. One too big for a float becomes the largest: naga has no infinite literal.
    pub fn magnitude(&mut self) -> Result<f32> {
        let token = self.take();
        match token.text.parse::<f32>() {
            Ok(value) if token.kind == Kind::Number => Ok(value.min(f32::MAX)),
            _ => Err(token.unexpected("a number")),
        }
    }
}

/// The first token at or after `start`.
fn scan(source: &[u8], mut start: usize) -> Token<'_> {
    loop {
        let rest = &source[start..];
        let (kind, length) = match *rest {
            [] => (Kind::EndOfText, 0),
            [b' ' | b'\t' | b'\n' | b'\r', ..] => {
                start += 1;
                continue;
            }
            [b'#', ..] => {
                start += run(rest, |byte| byte != b'\n' && byte != b'\r');
                continue;
            }
            [b'1'..=b'3', b'D', ..] | [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$', ..] => {
                (Kind::Word, run(rest, |byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'))
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_length(rest)),
            [b'.', b'.', ..] => (Kind::Punctuation, 2),
            [b'.' | b',' | b';' | b'=' | b'+' | b'-' | b'[' | b']' | b'{' | b'}', ..] => (Kind::Punctuation, 1),
            [b'|' | b'(' | b')' | b':', ..] => (Kind::Punctuation, 1),
            [byte, ..] => (Kind::Stray(byte), 0),
        };
        return Token { kind, text: str::from_utf8(&rest[..length]).unwrap_or_default(), start };
    }
}

fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}

fn number_length(text: &[u8]) -> usize {
    let digits_from = |start: usize| start + run(&text[start..], |byte| byte.is_ascii_digit());
    let whole = digits_from(0);
    let mantissa = match text[whole..] {
        // The dots of `0..3` and `1.x` are tokens of their own.
        [b'.', b'.' | b'x' | b'y' | b'z' | b'w' | b'r' | b'g' | b'b' | b'a', ..] => whole,
        [b'.', ..] => digits_from(whole + 1),
        _ => whole,
    };
    match text[mantissa..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits_from(mantissa + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits_from(mantissa + 2),
        _ => mantissa,
    }
}

//! Text to preprocessing tokens (sections 3.1, 3.4 and 3.5).

use super::report::{Result, fail};
use super::source::Span;

/// Longer ones come first, so that the first match is the longest.
const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=", "/=", "%=", "&=",
    "^=", "|=", "##",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An identifier or a keyword.
    Word,
    /// Anything that starts as a number does. It is validated where it is used, since `#if 0` may hide junk.
    Number,
    /// The value of `__LINE__` or its like.
    Computed(u32),
    /// An operator, a punctuator or a stray character.
    Symbol,
    NewLine,
    /// A backslash and the new-line after it, with any spaces between them.
    Continuation,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    /// Where to report it: for a token out of a macro, where the macro was used.
    pub span: Span,
    /// Whether white space precedes it.
    pub spaced: bool,
    /// Set on a macro's name within its own expansion, which is never expanded again.
    pub inert: bool,
}

impl Token<'_> {
    /// Whether it is a character outside section 3.1's set that cannot be meant as code: a no-break space, a second
    /// byte order mark, DOS's end-of-file mark, or whatever lay in memory after a string.
    pub fn is_stray(&self) -> bool {
        self.kind == Kind::Symbol && !self.text.bytes().all(|byte| byte.is_ascii_graphic())
    }

    /// The value of an integer constant (section 4.1.3), or `None` if the token is not one.
    pub fn integer(&self) -> Option<u64> {
        let (digits, radix) = match (self.kind, self.text.as_bytes()) {
            (Kind::Computed(value), _) => return Some(value.into()),
            (Kind::Number, [b'0', b'x' | b'X', ..]) => (&self.text[2..], 16),
            (Kind::Number, [b'0', ..]) => (self.text, 8),
            (Kind::Number, _) => (self.text, 10),
            _ => return None,
        };
        u64::from_str_radix(digits, radix).ok()
    }
}

impl std::fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.kind {
            Kind::NewLine => f.write_str("the end of the line"),
            Kind::End => f.write_str("the end of the shader"),
            _ if self.text.is_ascii() => write!(f, "`{}`", self.text.escape_debug()),
            _ => write!(f, "`{}` ({}), which is not ASCII", self.text, self.text.escape_unicode()),
        }
    }
}

pub(super) struct Lexer<'s> {
    text: &'s str,
    offset: usize,
}

impl<'s> Lexer<'s> {
    pub fn new(text: &'s str) -> Self {
        Self { text, offset: 0 }
    }

    pub fn token(&mut self) -> Result<Token<'s>> {
        let before = self.offset;
        self.skip_blanks()?;
        let start = self.offset;
        let rest = &self.text[start..];
        let (kind, length) = match rest.as_bytes() {
            [] => (Kind::End, 0),
            [b'\n', ..] => (Kind::NewLine, 1),
            [b'\\', ..] if ends_line(&rest[1..]) => (Kind::Continuation, rest.find('\n').map_or(1, |end| end + 1)),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Kind::Number, number_length(rest.as_bytes())),
            [first, ..] if is_word_byte(*first) => (Kind::Word, rest.bytes().take_while(|&b| is_word_byte(b)).count()),
            [b'(' | b')' | b',' | b';' | b'.', ..] => (Kind::Symbol, 1),
            _ => {
                let operator = OPERATORS.iter().find(|operator| rest.starts_with(**operator));
                (Kind::Symbol, operator.map_or(rest.ceil_char_boundary(1), |operator| operator.len()))
            }
        };
        self.offset += length;
        let span = Span::new(start..self.offset);
        Ok(Token { kind, text: &rest[..length], span, spaced: start > before, inert: false })
    }

    fn skip_blanks(&mut self) -> Result<()> {
        loop {
            let rest = &self.text[self.offset..];
            self.offset += match rest.as_bytes() {
                [b' ' | b'\t' | b'\x0b' | b'\x0c', ..] => 1,
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => match rest[2..].find("*/") {
                    Some(length) => length + 4,
                    None => fail!(Span::new(self.offset..self.offset + 2), "this comment has no closing `*/`"),
                },
                _ => return Ok(()),
            };
        }
    }
}

fn ends_line(text: &str) -> bool {
    text.trim_start_matches([' ', '\t']).starts_with('\n')
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Letters that run on are taken too, so that `1x` is one bad number and not two tokens.
fn number_length(bytes: &[u8]) -> usize {
    let hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let is_exponent_sign = |at: usize| !hexadecimal && matches!(bytes[at - 1..=at], [b'e' | b'E', b'+' | b'-']);
    // A second point starts a swizzle, as in Cg's `0.5.xxx`.
    let is_first_point = |at: usize| bytes[at] == b'.' && !bytes[..at].contains(&b'.');
    let continues = |at: usize| is_word_byte(bytes[at]) || is_first_point(at) || is_exponent_sign(at);
    (1..bytes.len()).find(|&at| !continues(at)).unwrap_or(bytes.len())
}

//! Tokens to a syntax tree, by recursive descent over the grammar of section 9.

mod declaration;
mod expression;
mod keywords;
mod statement;

use rustc_hash::FxHashMap;

use self::keywords::Word;
use super::language::Language;
use super::lexer::{Kind, Token};
use super::limits::NESTING;
use super::report::{Report, Result, fail};
use super::source::Span;
use super::syntax::{Declaration, Name};

/// `tokens` end with [`Kind::End`].
pub(super) fn parse<'s>(tokens: &[Token<'s>], language: Language, report: &mut Report) -> Result<Vec<Declaration<'s>>> {
    let mut parser = Parser { tokens, bracket_ends: bracket_ends(tokens), position: 0, language, report, depth: 0 };
    let mut declarations = Vec::new();
    while parser.peek().kind != Kind::End {
        // The grammar has no empty declaration, but compilers of the time all took `};` after a function.
        if !parser.eat(";") {
            declarations.push(parser.declaration()?);
        }
    }
    Ok(declarations)
}

struct Parser<'s, 'a, 'r> {
    tokens: &'a [Token<'s>],
    bracket_ends: FxHashMap<usize, usize>,
    position: usize,
    language: Language,
    report: &'a mut Report<'r>,
    /// How deep the parser has recursed.
    depth: u32,
}

impl<'s> Parser<'s, '_, '_> {
    fn peek_at(&self, ahead: usize) -> Token<'s> {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'s> {
        self.peek_at(0)
    }

    /// Given how far ahead a `[` may be, gives how far ahead the token after its `]` is.
    fn past_brackets(&self, ahead: usize) -> usize {
        self.bracket_ends.get(&(self.position + ahead)).map_or(ahead, |end| end - self.position)
    }

    fn next(&mut self) -> Token<'s> {
        let token = self.peek();
        self.position += usize::from(token.kind != Kind::End);
        token
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { self.unexpected(format_args!("`{text}`")) }
    }

    fn unexpected<T>(&self, expected: impl std::fmt::Display) -> Result<T> {
        let token = self.peek();
        match (self.word(token), token.text) {
            (Some(Word::Reserved), _) => fail!(token.span, "{token} is a reserved word"),
            (_, "%" | "~" | "&" | "|" | "^" | "<<" | ">>" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=") => {
                let hint = if token.text.starts_with('%') { "; use `mod` on floats" } else { "" };
                fail!(token.span, "the operator {token} is reserved in GLSL 1.10 and 1.20{hint}")
            }
            (_, "##") => fail!(token.span, "GLSL 1.10 and 1.20 cannot paste tokens with `##`"),
            _ => fail!(token.span, "expected {expected}, but found {token}"),
        }
    }

    /// From `start` to the last token taken.
    fn span_from(&self, start: Span) -> Span {
        start.to(self.tokens[self.position.saturating_sub(1)].span)
    }

    fn word(&self, token: Token) -> Option<Word> {
        (token.kind == Kind::Word).then(|| Word::classify(token.text, &self.language))
    }

    fn is_name(&self, token: Token) -> bool {
        matches!(self.word(token), Some(Word::Identifier))
    }

    fn optional_name(&mut self) -> Option<Name<'s>> {
        self.is_name(self.peek()).then(|| self.next()).map(|token| Name { text: token.text, span: token.span })
    }

    fn name(&mut self) -> Result<Name<'s>> {
        self.optional_name().map_or_else(|| self.unexpected("a name"), Ok)
    }

    /// One or more of `item`, with commas between them.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// `()`, `(void)`, or a list in parentheses.
    fn parenthesized<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect("(")?;
        if self.peek_at(1).text == ")" {
            self.eat("void");
        }
        let items = if self.peek().text == ")" { Vec::new() } else { self.list(item)? };
        self.expect(")")?;
        Ok(items)
    }

    fn check_depth(&self, levels: u32) -> Result<()> {
        if levels > NESTING {
            fail!(self.peek().span, "this nests deeper than the limit of {NESTING}");
        }
        Ok(())
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.check_depth(self.depth)?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}

/// For the position of each `[`, the position after its `]`, or the end if it has none.
fn bracket_ends(tokens: &[Token]) -> FxHashMap<usize, usize> {
    let (mut ends, mut open) = (FxHashMap::default(), Vec::new());
    for (position, token) in tokens.iter().enumerate() {
        match token.text {
            "[" => open.push(position),
            "]" => ends.extend(open.pop().zip(Some(position + 1))),
            _ => {}
        }
    }
    ends.extend(open.into_iter().map(|start| (start, tokens.len() - 1)));
    ends
}

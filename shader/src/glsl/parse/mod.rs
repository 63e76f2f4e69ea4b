//! Tokens to a syntax tree, by recursive descent over the grammar of section 9.

mod declaration;
mod expression;
mod keywords;
mod number;
mod qualifiers;
mod statement;

use rustc_hash::{FxHashMap, FxHashSet};

use self::keywords::Word;
use super::builtin::borrowed_type;
use super::language::Language;
use super::lexer::{Kind, Token};
use super::limits::NESTING;
use super::report::{Report, Result, fail};
use super::source::Span;
use super::syntax::{Declaration, Name};

/// `tokens` end with [`Kind::End`].
pub(super) fn parse<'s>(tokens: &[Token<'s>], language: Language, report: &mut Report) -> Result<Vec<Declaration<'s>>> {
    let mut parser = Parser {
        tokens,
        bracket_ends: bracket_ends(tokens),
        position: 0,
        language,
        report,
        declared: FxHashSet::default(),
        type_names: FxHashSet::default(),
        depth: 0,
    };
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
    /// The names declared so far, in any scope. A word of Cg's or of a later version's gives way to these.
    declared: FxHashSet<&'s str>,
    /// Those of them that are types.
    type_names: FxHashSet<&'s str>,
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

    /// Given how far ahead a `[` may be, gives how far ahead the token after the last `]` of the run is.
    fn past_brackets(&self, ahead: usize) -> usize {
        let mut position = self.position + ahead;
        while let Some(&end) = self.bracket_ends.get(&position) {
            position = end;
        }
        position - self.position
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
            (_, "##") => fail!(token.span, "`##` belongs in a macro, between two tokens"),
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

    /// Whether the token may refer to something. A reserved word may if it has been declared, or is one of Cg's types.
    fn is_name(&self, token: Token) -> bool {
        match self.word(token) {
            Some(Word::Identifier) => true,
            Some(Word::Reserved) => self.declared.contains(token.text) || borrowed_type(token.text).is_some(),
            _ => false,
        }
    }

    fn name(&mut self) -> Result<Name<'s>> {
        if !self.is_name(self.peek()) {
            return self.unexpected("a name");
        }
        let token = self.next();
        Ok(Name { text: token.text, span: token.span })
    }

    /// The name that a declaration introduces, if one comes next.
    fn optional_new_name(&mut self) -> Result<Option<Name<'s>>> {
        let token = self.peek();
        match self.word(token) {
            Some(Word::Identifier) => {}
            Some(Word::Reserved) => self.report.tolerate(token.span, format_args!("{token} is a reserved word"))?,
            _ => return Ok(None),
        }
        self.declared.insert(token.text);
        self.name().map(Some)
    }

    fn new_name(&mut self) -> Result<Name<'s>> {
        self.optional_new_name()?.map_or_else(|| self.unexpected("a name"), Ok)
    }

    /// Whether the next token is `word`, in the meaning that Cg or a later version gives it.
    fn at_borrowed(&self, word: &str) -> bool {
        self.peek().text == word && !self.declared.contains(word)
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
    let mut ends = FxHashMap::default();
    let mut open = Vec::new();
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

//! Macro definition and expansion, as in C++ but without `#` and `##`.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::glsl::language::{Extension, Version};
use crate::glsl::lexer::{Kind, Token};
use crate::glsl::limits::{MACRO_TOKENS, NESTING};
use crate::glsl::report::{Result, fail};
use crate::glsl::source::Numbering;

struct Macro<'s> {
    /// Each parameter's position, or `None` for a macro without parentheses.
    parameters: Option<FxHashMap<&'s str, usize>>,
    body: Vec<Token<'s>>,
}

impl Macro<'_> {
    fn is_same_as(&self, other: &Self) -> bool {
        self.parameters == other.parameters
            && self.body.iter().map(|token| token.text).eq(other.body.iter().map(|token| token.text))
    }
}

/// What is still to be scanned.
enum Pending<'s> {
    Token(Token<'s>),
    /// The end of a macro's replacement, after which the macro may expand again.
    EndOf(&'s str),
}

pub(super) struct Macros<'s> {
    defined: FxHashMap<&'s str, Rc<Macro<'s>>>,
    /// The macros whose replacements are being scanned.
    active: FxHashSet<&'s str>,
    tokens_produced: usize,
    depth: u32,
}

fn is_predefined(name: &str) -> bool {
    matches!(name, "__LINE__" | "__FILE__" | "__VERSION__") || Extension::ALL.iter().any(|known| known.name() == name)
}

fn check_not_reserved(name: Token) -> Result<()> {
    if is_predefined(name.text) || name.text == "defined" {
        fail!(name.span, "{name} is predefined, and cannot be changed");
    }
    if name.text.starts_with("GL_") {
        fail!(name.span, "macro names that start with `GL_` are reserved");
    }
    Ok(())
}

impl<'s> Macros<'s> {
    pub fn new() -> Self {
        Self { defined: FxHashMap::default(), active: FxHashSet::default(), tokens_produced: 0, depth: 0 }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        is_predefined(name) || self.defined.contains_key(name)
    }

    /// `rest` is what follows the name in a `#define`.
    pub fn define(&mut self, name: Token<'s>, rest: &[Token<'s>]) -> Result<()> {
        check_not_reserved(name)?;
        let definition = match rest {
            [Token { text: "(", spaced: false, .. }, rest @ ..] => {
                let Some(close) = rest.iter().position(|token| token.text == ")") else {
                    fail!(name.span, "the parameters of {name} have no closing `)`")
                };
                Macro { parameters: Some(parameters(name, &rest[..close])?), body: rest[close + 1..].to_vec() }
            }
            _ => Macro { parameters: None, body: rest.to_vec() },
        };
        if let Some(hash) = definition.body.iter().find(|token| token.text == "#") {
            fail!(hash.span, "GLSL has no strings, so macros have no `#` operator");
        }
        if self.defined.get(name.text).is_some_and(|earlier| !earlier.is_same_as(&definition)) {
            fail!(name.span, "the macro {name} is already defined differently; `#undef` it first");
        }
        self.defined.insert(name.text, Rc::new(definition));
        Ok(())
    }

    pub fn undefine(&mut self, name: Token) -> Result<()> {
        check_not_reserved(name)?;
        self.defined.remove(name.text);
        Ok(())
    }

    /// Replaces each `defined NAME` and `defined(NAME)` with 0 or 1.
    pub fn resolve_defined(&self, mut tokens: &[Token<'s>]) -> Result<Vec<Token<'s>>> {
        let mut output = Vec::new();
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            if token.text != "defined" || token.kind != Kind::Word {
                output.push(*token);
                continue;
            }
            let name;
            (name, tokens) = match rest {
                [Token { text: "(", .. }, name, Token { text: ")", .. }, rest @ ..] | [name, rest @ ..]
                    if name.kind == Kind::Word =>
                {
                    (name, rest)
                }
                _ => fail!(token.span, "`defined` needs a macro's name, alone or in parentheses"),
            };
            output.push(Token { kind: Kind::Computed(self.is_defined(name.text).into()), ..*token });
        }
        Ok(output)
    }

    pub fn expand(&mut self, input: &[Token<'s>], numbering: &Numbering, version: Version) -> Result<Vec<Token<'s>>> {
        let mut pending: Vec<_> = input.iter().rev().copied().map(Pending::Token).collect();
        let mut output: Vec<Token> = Vec::with_capacity(input.len());
        while let Some(mut token) = self.next(&mut pending) {
            if token.kind == Kind::Word && !token.inert && !is_operand_of_defined(&output) {
                if is_predefined(token.text) {
                    let place = numbering.place(token.span.range().start);
                    token.kind = Kind::Computed(match token.text {
                        "__LINE__" => place.line,
                        "__FILE__" => place.string,
                        "__VERSION__" => version as u32,
                        _ => 1,
                    });
                } else if let Some(definition) = self.defined.get(token.text).cloned()
                    && let Some(arguments) = self.arguments(token, &definition, &mut pending)?
                {
                    let replacement = self.substitute(token, &definition, &arguments, numbering, version)?;
                    self.active.insert(token.text);
                    pending.push(Pending::EndOf(token.text));
                    pending.extend(replacement.into_iter().rev().map(Pending::Token));
                    continue;
                }
            }
            output.push(token);
        }
        Ok(output)
    }

    fn next(&mut self, pending: &mut Vec<Pending<'s>>) -> Option<Token<'s>> {
        loop {
            match pending.pop()? {
                Pending::EndOf(name) => self.active.remove(name),
                Pending::Token(token) => {
                    return Some(Token { inert: token.inert || self.active.contains(token.text), ..token });
                }
            };
        }
    }

    /// Takes the arguments of a use of a macro. Gives `None` where a function-like macro's name stands alone.
    fn arguments(
        &mut self,
        name: Token<'s>,
        definition: &Macro,
        pending: &mut Vec<Pending<'s>>,
    ) -> Result<Option<Vec<Vec<Token<'s>>>>> {
        let Some(parameters) = &definition.parameters else { return Ok(Some(Vec::new())) };
        match self.next(pending) {
            Some(Token { text: "(", .. }) => {}
            other => {
                pending.extend(other.map(Pending::Token));
                return Ok(None);
            }
        }
        let (mut arguments, mut argument, mut open) = (Vec::new(), Vec::new(), 0);
        loop {
            let Some(token) = self.next(pending) else {
                fail!(name.span, "the arguments of {name} have no closing `)`")
            };
            self.spend(name, weight(&token))?;
            match (token.text, open) {
                (")", 0) => break,
                (",", 0) => arguments.push(std::mem::take(&mut argument)),
                (text, _) => {
                    open += i32::from(text == "(") - i32::from(text == ")");
                    argument.push(token);
                }
            }
        }
        if !(parameters.is_empty() && arguments.is_empty() && argument.is_empty()) {
            arguments.push(argument);
        }
        if arguments.len() != parameters.len() {
            fail!(name.span, "the macro {name} takes {} arguments, not {}", parameters.len(), arguments.len());
        }
        Ok(Some(arguments))
    }

    fn substitute(
        &mut self,
        name: Token<'s>,
        definition: &Macro<'s>,
        arguments: &[Vec<Token<'s>>],
        numbering: &Numbering,
        version: Version,
    ) -> Result<Vec<Token<'s>>> {
        self.depth += 1;
        if self.depth > NESTING {
            fail!(name.span, "macro arguments nest deeper than the limit of {NESTING}");
        }
        let arguments: Vec<_> =
            arguments.iter().map(|argument| self.expand(argument, numbering, version)).collect::<Result<_>>()?;
        self.depth -= 1;

        let mut replacement = Vec::new();
        for token in &definition.body {
            let own = [Token { span: name.span, ..*token }];
            let parameter = definition.parameters.as_ref().and_then(|parameters| parameters.get(token.text));
            let tokens = parameter.map_or(&own[..], |&position| &arguments[position]);
            self.spend(name, tokens.iter().map(weight).sum::<usize>().max(1))?;
            replacement.extend(tokens);
        }
        Ok(replacement)
    }

    fn spend(&mut self, name: Token, tokens: usize) -> Result<()> {
        self.tokens_produced += tokens;
        if self.tokens_produced > MACRO_TOKENS {
            fail!(name.span, "macros expand to more than the limit of {MACRO_TOKENS} tokens");
        }
        Ok(())
    }
}

/// How many tokens one counts as. Later passes hash and copy its text, so a long one costs more.
fn weight(token: &Token) -> usize {
    token.text.len().div_ceil(64)
}

fn is_operand_of_defined(before: &[Token]) -> bool {
    let ([.., operator, Token { text: "(", .. }] | [.., operator]) = before else { return false };
    operator.text == "defined" && operator.kind == Kind::Word
}

fn parameters<'s>(name: Token, list: &[Token<'s>]) -> Result<FxHashMap<&'s str, usize>> {
    let mut parameters = FxHashMap::default();
    if list.is_empty() {
        return Ok(parameters);
    }
    for (position, parameter) in list.split(|token| token.text == ",").enumerate() {
        let [parameter @ Token { kind: Kind::Word, .. }] = parameter else {
            fail!(name.span, "the parameters of {name} must be names with commas between them")
        };
        if parameters.insert(parameter.text, position).is_some() {
            fail!(parameter.span, "the macro {name} has two parameters called {parameter}");
        }
    }
    Ok(parameters)
}

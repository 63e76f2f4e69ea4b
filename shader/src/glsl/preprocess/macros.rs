//! Macro definition and expansion, as in C++ but without `#`. Only the lenient dialect has `##`.

use std::rc::Rc;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::glsl::language::{Extension, Version};
use crate::glsl::lexer::{Kind, Lexer, Token};
use crate::glsl::limits::{MACRO_TOKENS, NESTING};
use crate::glsl::report::{Report, Result, fail};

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
    /// It decides which macros are predefined.
    pub version: Version,
    defined: FxHashMap<&'s str, Rc<Macro<'s>>>,
    /// The macros whose replacements are being scanned.
    active: FxHashSet<&'s str>,
    pasted_text: &'s Bump,
    tokens_produced: usize,
    depth: u32,
}

fn is_predefined(name: &str, version: Version) -> bool {
    match name {
        "__LINE__" | "__FILE__" | "__VERSION__" => true,
        "GL_ES" | "GL_FRAGMENT_PRECISION_HIGH" => version == Version::Es100,
        _ => Extension::of(version).iter().any(|known| known.name() == name),
    }
}

/// A predefined macro keeps its value whatever the shader does to it.
fn check_not_reserved(name: Token, version: Version, report: &mut Report) -> Result<()> {
    match name.text {
        "defined" => fail!(name.span, "{name} is an operator, and cannot be a macro"),
        text if is_predefined(text, version) => {
            report.tolerate(name.span, format_args!("{name} is predefined, and stays as it is"))
        }
        text if text.starts_with("GL_") => report.tolerate(name.span, "macro names that start with `GL_` are reserved"),
        _ => Ok(()),
    }
}

impl<'s> Macros<'s> {
    pub fn new(pasted_text: &'s Bump, version: Version) -> Self {
        Self {
            version,
            defined: FxHashMap::default(),
            active: FxHashSet::default(),
            pasted_text,
            tokens_produced: 0,
            depth: 0,
        }
    }

    pub fn is_defined(&self, name: &str) -> bool {
        is_predefined(name, self.version) || self.defined.contains_key(name)
    }

    /// `rest` is what follows the name in a `#define`.
    pub fn define(&mut self, name: Token<'s>, rest: &[Token<'s>], report: &mut Report) -> Result<()> {
        check_not_reserved(name, self.version, report)?;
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
            report.tolerate(hash.span, "GLSL has no strings, so macros have no `#` operator")?;
        }
        if self.defined.get(name.text).is_some_and(|earlier| !earlier.is_same_as(&definition)) {
            report.tolerate(
                name.span,
                format_args!("the macro {name} is already defined differently; `#undef` it first"),
            )?;
        }
        self.defined.insert(name.text, Rc::new(definition));
        Ok(())
    }

    pub fn undefine(&mut self, name: Token, report: &mut Report) -> Result<()> {
        check_not_reserved(name, self.version, report)?;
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

    pub fn expand(&mut self, input: &[Token<'s>], report: &mut Report) -> Result<Vec<Token<'s>>> {
        let mut pending: Vec<_> = input.iter().rev().copied().map(Pending::Token).collect();
        let mut output: Vec<Token> = Vec::with_capacity(input.len());
        while let Some(mut token) = self.next(&mut pending) {
            if token.kind == Kind::Word && !token.inert && !is_operand_of_defined(&output) {
                if is_predefined(token.text, self.version) {
                    let place = report.numbering.place(token.span.range().start);
                    token.kind = Kind::Computed(match token.text {
                        "__LINE__" => place.line,
                        "__FILE__" => place.string,
                        "__VERSION__" => self.version as u32,
                        _ => 1,
                    });
                } else if let Some(definition) = self.defined.get(token.text).cloned()
                    && let Some(arguments) = self.arguments(token, &definition, &mut pending)?
                {
                    let replacement = self.substitute(token, &definition, &arguments, report)?;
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
        let mut arguments = Vec::new();
        let mut argument = Vec::new();
        let mut open = 0;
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
        report: &mut Report,
    ) -> Result<Vec<Token<'s>>> {
        self.depth += 1;
        if self.depth > NESTING {
            fail!(name.span, "macro arguments nest deeper than the limit of {NESTING}");
        }
        let expanded: Vec<_> = arguments.iter().map(|argument| self.expand(argument, report)).collect::<Result<_>>()?;
        self.depth -= 1;

        let body = &definition.body;
        // At either end of the body, `##` has nothing to join and is left for the parser to refuse.
        let is_paste = |at: usize| (1..body.len() - 1).contains(&at) && body[at].text == "##";
        let mut replacement: Vec<Token> = Vec::new();
        // Whether the left side of the next `##` has a token. An argument may be empty.
        let mut has_left = false;
        for (at, token) in body.iter().enumerate().filter(|&(at, _)| !is_paste(at)) {
            let follows_paste = at > 0 && is_paste(at - 1);
            let own = [Token { span: name.span, ..*token }];
            let mut tokens = match definition.parameters.as_ref().and_then(|parameters| parameters.get(token.text)) {
                // As in C, an operand of `##` is pasted as it was written.
                Some(&position) if follows_paste || is_paste(at + 1) => &arguments[position],
                Some(&position) => &expanded[position],
                None => &own[..],
            };
            self.spend(name, tokens.iter().map(weight).sum::<usize>().max(1))?;
            let joins = follows_paste && has_left;
            has_left = joins || !tokens.is_empty();
            if follows_paste {
                report.tolerate(name.span, "GLSL 1.10 and 1.20 cannot paste tokens with `##`")?;
            }
            if joins
                && let (Some(left), Some(right)) = (replacement.last_mut(), tokens.first())
                && let Some(pasted) = self.paste(name, *left, *right)?
            {
                *left = pasted;
                tokens = &tokens[1..];
            }
            replacement.extend(tokens);
        }
        Ok(replacement)
    }

    /// The token that two spell together. If they spell none, as in `a ## .x`, they stay apart.
    fn paste(&mut self, name: Token, left: Token, right: Token) -> Result<Option<Token<'s>>> {
        let spelling = |token: Token| match token.kind {
            Kind::Computed(value) => value.to_string(),
            _ => token.text.to_owned(),
        };
        self.spend(name, weight(&left) + weight(&right))?;
        let text: &'s str = self.pasted_text.alloc_str(&(spelling(left) + &spelling(right)));
        let whole = Lexer::new(text).token().ok().filter(|token| token.text == text);
        Ok(whole.map(|token| Token { span: name.span, spaced: left.spaced, ..token }))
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

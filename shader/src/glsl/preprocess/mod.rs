//! The preprocessor (section 3.3): directives here, macros and `#if` arithmetic beside.

mod arithmetic;
mod macros;

use bumpalo::Bump;

use self::arithmetic::Arithmetic;
use self::macros::Macros;
use super::language::{Api, Behavior, Extension, Language, Version};
use super::lexer::{Kind, Lexer, Token};
use super::report::{Report, Result, fail};
use super::source::{Place, Span};
use crate::Stage;

/// The tokens that the parser reads, of which the last is [`Kind::End`], and the language that they are in.
///
/// `pasted_text` keeps the text of the tokens that `##` makes.
pub(super) fn preprocess<'s>(
    text: &'s str,
    pasted_text: &'s Bump,
    api: Api,
    stage: Stage,
    report: &mut Report,
) -> Result<(Vec<Token<'s>>, Language)> {
    let version = if api == Api::OpenGlEs { Version::Es100 } else { Version::V110 };
    let mut preprocessor = Preprocessor {
        report,
        stage,
        api,
        language: Language::new(version),
        macros: Macros::new(pasted_text, version),
        groups: Vec::new(),
        unexpanded: Vec::new(),
        output: Vec::new(),
        open_braces: 0,
        started: false,
    };
    preprocessor.run(Lexer::new(text))?;
    Ok((preprocessor.output, preprocessor.language))
}

/// Extensions that shaders ask for although they add nothing to desktop GLSL.
const ALWAYS_PRESENT: [&str; 6] = [
    "GL_ARB_shading_language_100",
    "GL_ARB_shader_objects",
    "GL_ARB_vertex_shader",
    "GL_ARB_fragment_shader",
    "GL_OES_standard_derivatives",
    "GL_OES_texture_3D",
];

/// An open `#if`.
struct Group {
    span: Span,
    state: GroupState,
    has_else: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum GroupState {
    /// No branch has been chosen yet.
    Waiting,
    Taking,
    /// A branch was chosen earlier, or the whole group lies in skipped text.
    Done,
}

/// A line that starts with `#` and a name.
struct Directive<'a, 's> {
    name: Token<'s>,
    operands: &'a [Token<'s>],
    /// The token that ends the line.
    end: Token<'s>,
}

impl<'s> Directive<'_, 's> {
    fn operand(&self, index: usize) -> Token<'s> {
        self.operands.get(index).copied().unwrap_or(self.end)
    }

    fn word(&self, index: usize, meaning: &str) -> Result<Token<'s>> {
        match self.operand(index) {
            token if token.kind == Kind::Word => Ok(token),
            token => fail!(token.span, "`#{}` needs {meaning}, but found {token}", self.name.text),
        }
    }
}

struct Preprocessor<'s, 'a, 'r> {
    report: &'a mut Report<'r>,
    api: Api,
    stage: Stage,
    language: Language,
    macros: Macros<'s>,
    groups: Vec<Group>,
    /// The text since the last directive. It is expanded in one piece, because a macro's arguments may span lines.
    unexpanded: Vec<Token<'s>>,
    output: Vec<Token<'s>>,
    open_braces: isize,
    /// Whether anything but comments and white space has gone by.
    started: bool,
}

impl<'s> Preprocessor<'s, '_, '_> {
    fn run(&mut self, mut lexer: Lexer<'s>) -> Result<()> {
        let mut line = Vec::new();
        loop {
            let end = self.read_line(&mut lexer, &mut line)?;
            match line[..] {
                [Token { text: "#", .. }] => {}
                [Token { text: "#", .. }, name, ref operands @ ..] => {
                    self.flush()?;
                    self.directive(&Directive { name, operands, end })?;
                }
                _ if self.is_skipping() => {}
                _ => self.unexpanded.extend(&line),
            }
            self.started |= !line.is_empty();
            if end.kind == Kind::End {
                if let Some(group) = self.groups.last() {
                    self.report.tolerate(group.span, "this conditional has no `#endif`")?;
                }
                self.flush()?;
                self.output.push(end);
                return Ok(());
            }
        }
    }

    /// Fills `line`, and returns the token that ends it.
    fn read_line(&mut self, lexer: &mut Lexer<'s>, line: &mut Vec<Token<'s>>) -> Result<Token<'s>> {
        // The one directive whose operand counts in a skipped group.
        let is_elif = |line: &[Token]| matches!(line, [Token { text: "#", .. }, Token { text: "elif", .. }, ..]);
        line.clear();
        loop {
            let token = lexer.token()?;
            match token.kind {
                Kind::NewLine | Kind::End => return Ok(token),
                Kind::Continuation if self.is_skipping() && !is_elif(line) => return Ok(token),
                Kind::Continuation if token.text != "\\\n" => {
                    let backslash = token.span.range().start;
                    self.report.tolerate(Span::new(backslash..backslash + 1), "spaces follow this backslash")?;
                }
                // GLSL 1.10 defers to C++ here. 1.20 rules it out, but no driver ever did.
                Kind::Continuation if self.language.version == Version::V110 => {}
                Kind::Continuation => {
                    let backslash = token.span.range().start;
                    self.report
                        .warn(Span::new(backslash..backslash + 1), "line continuation is not part of this version");
                }
                // The strict dialect refuses one only if it reaches the parser.
                Kind::Symbol if token.is_stray() && self.report.is_lenient() => {
                    self.report.warn(token.span, format_args!("ignoring {token}"));
                }
                _ => line.push(token),
            }
        }
    }

    fn is_skipping(&self) -> bool {
        self.groups.last().is_some_and(|group| group.state != GroupState::Taking)
    }

    fn expand(&mut self, tokens: &[Token<'s>]) -> Result<Vec<Token<'s>>> {
        self.macros.expand(tokens, self.report)
    }

    fn flush(&mut self) -> Result<()> {
        let unexpanded = std::mem::take(&mut self.unexpanded);
        for token in self.expand(&unexpanded)? {
            self.open_braces += isize::from(token.text == "{") - isize::from(token.text == "}");
            self.output.push(token);
        }
        Ok(())
    }

    fn directive(&mut self, directive: &Directive<'_, 's>) -> Result<()> {
        let name = directive.name;
        match name.text {
            "if" | "ifdef" | "ifndef" => {
                let state = if self.is_skipping() { GroupState::Done } else { self.choose(directive)? };
                self.groups.push(Group { span: name.span, state, has_else: false });
                Ok(())
            }
            "elif" | "else" | "endif" => self.continue_group(directive),
            _ if self.is_skipping() => Ok(()),
            "define" => self.macros.define(directive.word(0, "a macro's name")?, &directive.operands[1..], self.report),
            "undef" => {
                self.macros.undefine(directive.word(0, "a macro's name")?, self.report)?;
                self.expect_end(directive, &directive.operands[1..])
            }
            "error" => {
                let spelt = |token: &Token<'s>| [if token.spaced { " " } else { "" }, token.text];
                fail!(name.span, "#error{}", directive.operands.iter().flat_map(spelt).collect::<String>())
            }
            "pragma" => self.pragma(directive),
            "extension" => self.extension(directive),
            "version" => self.version(directive),
            "line" => self.line(directive),
            _ => fail!(name.span, "{name} is not a preprocessor directive"),
        }
    }

    fn expect_end(&mut self, directive: &Directive, rest: &[Token]) -> Result<()> {
        let Some(junk) = rest.first() else { return Ok(()) };
        self.report.tolerate(junk.span, format_args!("{junk} follows a complete `#{}`", directive.name.text))
    }

    /// Evaluates the condition of a branch.
    fn choose(&mut self, directive: &Directive<'_, 's>) -> Result<GroupState> {
        let holds = if let wanted @ ("ifdef" | "ifndef") = directive.name.text {
            let name = directive.word(0, "a macro's name")?;
            self.expect_end(directive, &directive.operands[1..])?;
            self.macros.is_defined(name.text) == (wanted == "ifdef")
        } else {
            // A macro may itself expand to `defined`, so the operator is resolved before and after.
            let tokens = self.macros.resolve_defined(directive.operands)?;
            let tokens = self.expand(&tokens)?;
            let mut tokens = self.macros.resolve_defined(&tokens)?;
            self.drop_suffixes(&mut tokens)?;
            let mut arithmetic = Arithmetic::new(&tokens, directive.end);
            let value = arithmetic.expression()?;
            self.expect_end(directive, arithmetic.rest())?;
            value != 0
        };
        Ok(if holds { GroupState::Taking } else { GroupState::Waiting })
    }

    /// C's preprocessor takes `1u` and `1L`.
    fn drop_suffixes(&mut self, tokens: &mut [Token<'s>]) -> Result<()> {
        for token in tokens.iter_mut().filter(|token| token.kind == Kind::Number) {
            let digits = token.text.trim_end_matches(['u', 'U', 'l', 'L']);
            if digits != token.text {
                self.report.tolerate(token.span, "integers have no suffix in GLSL 1.10 and 1.20")?;
                token.text = digits;
            }
        }
        Ok(())
    }

    fn continue_group(&mut self, directive: &Directive<'_, 's>) -> Result<()> {
        let name = directive.name;
        let Some(mut group) = self.groups.pop() else { fail!(name.span, "this `#{}` has no `#if`", name.text) };
        if name.text != "elif" && !self.is_skipping() {
            self.expect_end(directive, directive.operands)?;
        }
        if name.text == "endif" {
            return Ok(());
        }
        if group.has_else {
            fail!(name.span, "`#{}` cannot follow `#else`", name.text);
        }
        group.has_else = name.text == "else";
        group.state = match group.state {
            GroupState::Waiting if group.has_else => GroupState::Taking,
            GroupState::Waiting => self.choose(directive)?,
            GroupState::Taking | GroupState::Done => GroupState::Done,
        };
        self.groups.push(group);
        Ok(())
    }

    fn pragma(&mut self, directive: &Directive) -> Result<()> {
        let span = directive.name.span;
        match directive.operands.iter().map(|token| token.text).collect::<Vec<_>>()[..] {
            [pragma @ ("optimize" | "debug"), "(", "on" | "off", ")"] if self.open_braces > 0 => {
                self.report.tolerate(span, format_args!("`#pragma {pragma}` belongs outside functions"))?;
            }
            ["STDGL", "invariant", "(", "all", ")"] if self.language.is_es() => self.language.all_invariant = true,
            ["STDGL", "invariant", "(", "all", ")"] if self.language.version == Version::V120 => match self.stage {
                Stage::Vertex => self.language.all_invariant = true,
                Stage::Fragment => self.report.tolerate(span, "`invariant(all)` is only for vertex shaders")?,
            },
            _ => {}
        }
        Ok(())
    }

    fn extension(&mut self, directive: &Directive) -> Result<()> {
        let name = directive.word(0, "an extension's name")?;
        let colon = directive.operand(1);
        if colon.text != ":" {
            fail!(colon.span, "expected `:` after the extension's name, but found {colon}");
        }
        let wish = directive.operand(2);
        let behavior = match wish.text {
            "require" | "enable" => Behavior::Enable,
            "warn" => Behavior::Warn,
            "disable" => Behavior::Disable,
            _ => fail!(wish.span, "expected `require`, `enable`, `warn` or `disable`, but found {wish}"),
        };
        self.expect_end(directive, &directive.operands[3..])?;
        if !self.output.is_empty() {
            self.report.tolerate(directive.name.span, "`#extension` must come before any code")?;
        }
        let offered = Extension::of(self.language.version);
        let mut known = offered.iter().copied().find(|extension| extension.name() == name.text);
        let stand_in = Extension::standing_in_for(name.text).filter(|stand_in| offered.contains(stand_in));
        if let Some(stand_in) = stand_in.filter(|_| self.report.is_lenient()) {
            self.report.warn(name.span, format_args!("{name} is taken to mean {}", stand_in.name()));
            known = Some(stand_in);
        }
        match known {
            Some(extension) => self.language.set(extension, behavior),
            None if name.text == "all" => {
                if behavior == Behavior::Enable {
                    self.report.tolerate(wish.span, "`all` takes only `warn` or `disable`")?;
                }
                offered.iter().for_each(|&extension| self.language.set(extension, behavior));
            }
            None if wish.text == "require" && ALWAYS_PRESENT.contains(&name.text) => {
                self.report.tolerate(name.span, format_args!("{name} is not an extension of this language"))?;
            }
            None if wish.text == "require" => fail!(name.span, "the extension {name} is not supported"),
            None => self.report.warn(name.span, format_args!("the extension {name} is not supported")),
        }
        Ok(())
    }

    fn version(&mut self, directive: &Directive) -> Result<()> {
        let number = directive.operand(0);
        let version = match (number.text, self.api) {
            ("100", _) => Version::Es100,
            ("110", Api::OpenGl) => Version::V110,
            ("120", Api::OpenGl) => Version::V120,
            (_, Api::OpenGl) => {
                fail!(number.span, "the supported versions are 110 and 120, and ES's 100, but found {number}")
            }
            (_, Api::OpenGlEs) => fail!(number.span, "the supported version is 100, but found {number}"),
        };
        // A late `#version` keeps the extensions that came before it, unless they are another language's.
        if (version == Version::Es100) != self.language.is_es() {
            self.language = Language::new(version);
        }
        self.language.version = version;
        self.macros.version = version;
        if self.started {
            self.report.tolerate(directive.name.span, "only comments and white space may precede `#version`")?;
        }
        self.expect_end(directive, &directive.operands[1..])
    }

    /// The number is that of the directive's own line, and in GLSL ES that of the next.
    fn line(&mut self, directive: &Directive<'_, 's>) -> Result<()> {
        let tokens = self.expand(directive.operands)?;
        let mut arithmetic = Arithmetic::new(&tokens, directive.end);
        let offset = directive.end.span.range().start;
        let line = arithmetic.expression()?;
        let string = match arithmetic.rest() {
            // C's form, with a file's name in quotes, is reported below as junk.
            [] | [Token { text: "\"", .. }, ..] => self.report.numbering.place(offset).string.into(),
            _ => arithmetic.expression()?,
        };
        let (Ok(line), Ok(string)) = (u32::try_from(line), string.try_into()) else {
            fail!(directive.name.span, "the numbers of `#line` must be between 0 and {}", u32::MAX)
        };
        self.expect_end(directive, arithmetic.rest())?;
        let line = line.saturating_sub(self.language.is_es().into());
        self.report.numbering.renumber(offset, Place { string, line });
        Ok(())
    }
}

//! Errors and warnings, and the info log that they become.

use std::fmt;

use codespan_reporting::diagnostic::{Diagnostic, Label, Severity};
use codespan_reporting::term::{self, Chars, Config, DisplayStyle};

use super::Dialect;
use super::source::{Numbering, Source, Span};

/// Later warnings would only repeat the earlier ones.
pub(super) const MAX_WARNINGS: usize = 32;
/// The most bytes of source that one message quotes. A whole shader may be on one line.
const MAX_QUOTED: usize = 4096;

/// The text that `glGetShaderInfoLog` or `glGetProgramInfoLog` returns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log(String);

impl Log {
    /// The log of an error that belongs to no one line.
    pub(super) fn error(message: impl fmt::Display) -> Self {
        Self(format!("error: {message}\n"))
    }

    /// Adds a warning that belongs to no one line.
    pub(super) fn warn(&mut self, message: impl fmt::Display) {
        self.0 += &format!("warning: {message}\n");
    }

    /// The text, which is empty if there was nothing to say.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

impl std::error::Error for Log {}

/// Something wrong at one place in a shader.
#[derive(Debug)]
pub(super) struct Problem {
    span: Span,
    message: String,
    /// Whether the lenient dialect lets it pass.
    tolerable: bool,
}

impl Problem {
    pub fn new(span: Span, message: String) -> Self {
        Self { span, message, tolerable: false }
    }

    pub fn message(&self) -> &str {
        &self.message
    }
}

pub(super) type Result<T, E = Problem> = std::result::Result<T, E>;

/// Ends compilation with a sentence about a span.
macro_rules! fail {
    ($span:expr, $($message:tt)+) => {
        return Err($crate::glsl::report::Problem::new($span, format!($($message)+)))
    };
}
pub(super) use fail;

/// Collects the warnings of one compilation, and decides what its dialect tolerates.
pub(super) struct Report<'s> {
    pub numbering: Numbering<'s>,
    dialect: Dialect,
    warnings: Vec<Problem>,
}

impl<'s> Report<'s> {
    pub fn new(source: &'s Source, dialect: Dialect) -> Self {
        Self { numbering: Numbering::new(source), dialect, warnings: Vec::new() }
    }

    pub fn warn(&mut self, span: Span, message: impl fmt::Display) {
        if self.warnings.len() == MAX_WARNINGS {
            return;
        }
        // The parts of a macro's expansion share one span, and the checker may go over a shader twice.
        let message = message.to_string();
        if !self.warnings.iter().any(|earlier| earlier.span == span && earlier.message == message) {
            self.warnings.push(Problem::new(span, message));
        }
    }

    pub fn is_lenient(&self) -> bool {
        self.dialect == Dialect::Lenient
    }

    /// Reports what the specification refuses but some drivers accept.
    pub fn tolerate(&mut self, span: Span, message: impl fmt::Display) -> Result<()> {
        if self.dialect == Dialect::Strict {
            return Err(Problem { span, message: message.to_string(), tolerable: true });
        }
        self.warn(span, message);
        Ok(())
    }

    /// The error, if there is one, and then the warnings.
    pub fn log(&self, error: Option<&Problem>) -> Log {
        let error = error.map(|problem| (Severity::Error, problem));
        let warnings = self.warnings.iter().map(|problem| (Severity::Warning, problem));
        let mut text = String::new();
        for (severity, problem) in error.into_iter().chain(warnings) {
            let range = problem.span.range();
            let is_quoted = self.numbering.whole_lines(problem.span).len() <= MAX_QUOTED;
            let display_style = if is_quoted { DisplayStyle::Rich } else { DisplayStyle::Medium };
            let config = Config { display_style, chars: Chars::ascii(), ..Config::default() };
            let label = Label::primary(self.numbering.place(range.start).string, range);
            let mut diagnostic = Diagnostic::new(severity).with_message(&problem.message).with_label(label);
            if problem.tolerable {
                diagnostic = diagnostic.with_note(Dialect::hint());
            }
            term::emit_to_string(&mut text, &config, &self.numbering, &diagnostic)
                .expect("spans lie in the source, and a string takes any text");
        }
        Log(text)
    }
}

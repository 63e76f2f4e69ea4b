//! Why a program did not load, or loaded only in the lenient dialect.

use std::ops::Range;

use codespan_reporting::diagnostic::{Diagnostic, Label, Severity};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term;

use crate::Dialect;

/// The first fault in a program's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    span: Range<usize>,
    message: String,
    /// Whether the lenient dialect lets it pass.
    tolerable: bool,
}

/// A fault that the lenient dialect has let pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(super) Error);

impl Warning {
    /// The message with the line of `source` that it is about, and carets under the fault.
    pub fn render(&self, name: &str, source: &[u8]) -> String {
        self.0.render_as(Severity::Warning, name, source)
    }
}

impl Error {
    pub(super) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), tolerable: false }
    }

    pub(super) fn tolerable(self) -> Self {
        Self { tolerable: true, ..self }
    }

    /// The byte offset of the fault, or the text's length if only the program as a whole is at fault.
    pub fn position(&self) -> usize {
        self.span.start
    }

    /// The message with the line of `source` that it is about, and carets under the fault.
    pub fn render(&self, name: &str, source: &[u8]) -> String {
        self.render_as(Severity::Error, name, source)
    }

    fn render_as(&self, severity: Severity, name: &str, source: &[u8]) -> String {
        let offset = |end: usize| String::from_utf8_lossy(&source[..end.min(source.len())]).len();
        let label = Label::primary((), offset(self.span.start)..offset(self.span.end));
        let mut diagnostic = Diagnostic::new(severity).with_message(&self.message).with_label(label);
        if self.tolerable {
            diagnostic = diagnostic.with_note(Dialect::hint());
        }
        let config = term::Config { chars: term::Chars::ascii(), ..Default::default() };
        let file = SimpleFile::new(name, String::from_utf8_lossy(source));
        term::emit_into_string(&config, &file, &diagnostic).unwrap_or_else(|_| self.message.clone())
    }
}

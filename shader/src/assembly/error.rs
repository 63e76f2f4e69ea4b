//! Why a program did not load.

use std::ops::Range;

use codespan_reporting::diagnostic::{Diagnostic, Label};
use codespan_reporting::files::SimpleFile;
use codespan_reporting::term;

/// The first fault in a program's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    span: Range<usize>,
    message: String,
}

impl Error {
    pub(super) fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    /// The byte offset of the fault, or the text's length if only the program as a whole is at fault.
    pub fn position(&self) -> usize {
        self.span.start
    }

    /// The message with the line of `source` that it is about, and carets under the fault.
    pub fn render(&self, name: &str, source: &[u8]) -> String {
        let offset = |end: usize| String::from_utf8_lossy(&source[..end.min(source.len())]).len();
        let label = Label::primary((), offset(self.span.start)..offset(self.span.end));
        let diagnostic = Diagnostic::error().with_message(&self.message).with_label(label);
        let config = term::Config { chars: term::Chars::ascii(), ..Default::default() };
        let file = SimpleFile::new(name, String::from_utf8_lossy(source));
        term::emit_into_string(&config, &file, &diagnostic).unwrap_or_else(|_| self.message.clone())
    }
}

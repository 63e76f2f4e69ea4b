//! A shader's text, and the string and line numbers that its places go by.

use std::ops::Range;

use codespan_reporting::files::{self, Files};

/// A run of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The limit on a source's length keeps every offset within 32 bits.
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// The smallest span that holds both.
    pub fn to(self, other: Span) -> Span {
        Span { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The values of `__FILE__` and `__LINE__` at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub string: u32,
    pub line: u32,
}

/// The source strings joined, with every kind of line ending made a line feed.
pub(super) struct Source {
    text: String,
    string_starts: Vec<usize>,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(strings: &[impl AsRef<str>]) -> Self {
        let mut text = String::new();
        let mut string_starts = Vec::new();
        for string in strings {
            string_starts.push(text.len());
            // Each string may be a file of its own, with its own byte order mark.
            text += &string.as_ref().trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        }
        let line_starts = files::line_starts(&text).collect();
        Self { text, string_starts, line_starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// Where a line starts. The one after the last starts at the end.
    fn start_of(&self, line: usize) -> usize {
        self.line_starts.get(line).copied().unwrap_or(self.text.len())
    }

    fn string_of(&self, offset: usize) -> usize {
        self.string_starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }
}

/// A source with the `#line` directives met so far.
pub(super) struct Numbering<'s> {
    source: &'s Source,
    /// Offsets in ascending order, each with the numbers that a directive gives it.
    overrides: Vec<(usize, Place)>,
}

impl<'s> Numbering<'s> {
    pub fn new(source: &'s Source) -> Self {
        Self { source, overrides: Vec::new() }
    }

    /// Gives the numbers `place` to the line that holds `offset`, and counts on from there.
    pub fn renumber(&mut self, offset: usize, place: Place) {
        self.overrides.push((offset, place));
    }

    /// The lines that `span` touches.
    pub fn whole_lines(&self, span: Span) -> Range<usize> {
        let source = self.source;
        let Range { start, end } = span.range();
        source.start_of(source.line_of(start))..source.start_of(source.line_of(end) + 1)
    }

    /// Section 3.2: lines are counted within each string, and strings in sequence.
    pub fn place(&self, offset: usize) -> Place {
        let source = self.source;
        let earlier = self.overrides.partition_point(|&(start, _)| start <= offset);
        let (mut start, mut place) = *self.overrides[..earlier].last().unwrap_or(&(0, Place { string: 0, line: 1 }));
        let string = source.string_of(offset);
        let strings_passed = string - if earlier == 0 { 0 } else { source.string_of(start) };
        if strings_passed > 0 {
            start = source.string_starts[string];
            place = Place { string: place.string.saturating_add(strings_passed as u32), line: 1 };
        }
        place.line = place.line.saturating_add((source.line_of(offset) - source.line_of(start)) as u32);
        place
    }
}

/// A file's identity is the number of a source string.
impl<'a> Files<'a> for Numbering<'_> {
    type FileId = u32;
    type Name = u32;
    type Source = &'a str;

    fn name(&'a self, string: u32) -> Result<u32, files::Error> {
        Ok(string)
    }

    fn source(&'a self, _: u32) -> Result<&'a str, files::Error> {
        Ok(&self.source.text)
    }

    fn line_index(&'a self, _: u32, offset: usize) -> Result<usize, files::Error> {
        Ok(self.source.line_of(offset))
    }

    fn line_number(&'a self, string: u32, index: usize) -> Result<usize, files::Error> {
        let line = self.line_range(string, index)?;
        Ok(self.place(line.end.saturating_sub(1).max(line.start)).line as usize)
    }

    fn line_range(&'a self, _: u32, index: usize) -> Result<Range<usize>, files::Error> {
        Ok(self.source.start_of(index)..self.source.start_of(index + 1))
    }
}

//! What the lenient dialect lets pass in the text as a whole, and the warnings that it gives in return.

use std::borrow::Cow;

use super::Result;
use crate::assembly::{Error, Language, Warning};
use crate::{Dialect, Stage};

/// Later warnings would only repeat the earlier ones, and each quotes a line that may be the whole program.
const MAX_WARNINGS: usize = 8;

pub struct Tolerance {
    dialect: Dialect,
    pub warnings: Vec<Warning>,
}

impl Tolerance {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, warnings: Vec::new() }
    }

    /// Reports what the specification refuses but some drivers accept.
    pub fn tolerate(&mut self, error: Error) -> Result<()> {
        if self.dialect == Dialect::Strict {
            return Err(error.tolerable());
        }
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Warning(error));
        }
        Ok(())
    }

    /// Checks the header, and gives its language and the offset of what follows it.
    pub fn header(&mut self, stage: Stage, source: &[u8]) -> Result<(Language, usize)> {
        let first_visible = outside_comments(source).find(|&(_, byte)| byte.is_ascii_graphic());
        let offset = first_visible.map_or(0, |(offset, _)| offset);
        let is_named = |language: &&Language| source[offset..].starts_with(language.header(stage).as_bytes());
        let language = Language::of(stage).iter().find(is_named).copied();
        let header = language.unwrap_or_default().header(stage);
        let instead = match source {
            [0xef, 0xbb, 0xbf, ..] => ", not with a byte order mark",
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'!', 0, ..] | [0, b'!', ..] => " in ASCII, not UTF-16",
            [b' ' | b'\t' | b'\r' | b'\n' | b'#', ..] => ", with no white space or comment before it",
            _ => "",
        };
        let error = Error::new(0..0, format!("the program must start with `{header}`{instead}"));
        let Some(language) = language else { return Err(error) };
        if offset > 0 {
            self.tolerate(error)?;
        }
        Ok((language, offset + header.len()))
    }

    /// In the lenient dialect, the text with a space for each byte after `start` that cannot be meant as code: a
    /// no-break space, a form feed, or the terminator of one of several strings that were joined.
    pub fn without_stray_bytes<'s>(&mut self, source: &'s [u8], start: usize) -> Result<Cow<'s, [u8]>> {
        let mut text = Cow::Borrowed(source);
        if self.dialect == Dialect::Strict {
            return Ok(text);
        }
        let is_stray = |byte: u8| !byte.is_ascii_graphic() && !matches!(byte, b' ' | b'\t' | b'\r' | b'\n');
        for (offset, byte) in outside_comments(source).filter(|&(offset, byte)| offset >= start && is_stray(byte)) {
            if matches!(text, Cow::Borrowed(_)) {
                self.tolerate(Error::new(
                    offset..offset,
                    format!("ignoring the byte {byte:#04x}, and any more like it"),
                ))?;
            }
            text.to_mut()[offset] = b' ';
        }
        Ok(text)
    }
}

/// Each byte that is not in a comment, with its offset.
fn outside_comments(source: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut in_comment = false;
    source.iter().copied().enumerate().filter(move |&(_, byte)| {
        in_comment = byte == b'#' || (in_comment && !matches!(byte, b'\n' | b'\r'));
        !in_comment
    })
}

//! The kinds of value, and what to say of one that is wrong.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::{self, Path};

use crate::Shortcut;

const LEVELS: [&str; 6] = ["off", "error", "warn", "info", "debug", "trace"];
const YES: [&str; 4] = ["true", "on", "yes", "1"];
const NO: [&str; 4] = ["false", "off", "no", "0"];

/// The values that a setting takes.
#[derive(Debug)]
pub enum Kind {
    /// On or off.
    Switch,
    /// A whole number in one of these ranges.
    Whole(&'static [RangeInclusive<u32>]),
    /// Any number in one of these ranges.
    Number(&'static [RangeInclusive<f32>]),
    /// One of these words.
    Word(&'static [&'static str]),
    /// One or more of these words.
    Words(&'static [&'static str]),
    /// Any number of names of extensions.
    Extensions,
    /// A key with its modifiers, or none.
    Shortcut,
    /// Any text.
    Text,
    /// A file or a folder, or nothing.
    Path,
    /// A level of the log, or levels for modules.
    Filter,
}

impl Kind {
    /// The plain spelling of a value as it was typed, or a sentence that gives the nearest valid one.
    /// A relative path starts at `folder`.
    pub fn check(&self, typed: &OsStr, folder: &Path) -> Result<OsString, String> {
        let text = typed.to_string_lossy();
        let (text, lower) = (text.trim(), text.trim().to_lowercase());
        let truth = YES.contains(&&*lower).then_some(true).or(NO.contains(&&*lower).then_some(false));
        let checked = match *self {
            Self::Switch => truth.map(|on| on.to_string()).ok_or_else(|| nearest(&lower, YES.into_iter().chain(NO))),
            Self::Whole(ranges) => number(&lower, ranges, f64::round),
            Self::Number(ranges) => number(&lower, ranges, |number| number),
            Self::Word(words) => match truth.map(|on| if on { "on" } else { "off" }).filter(|on| words.contains(on)) {
                Some(word) => Ok(word.to_owned()),
                None => word(&lower, words),
            },
            Self::Words(words) if items(&lower).next().is_none() => Err(words.join(" ")),
            Self::Words(words) => list(&lower, |item| word(item, words)),
            Self::Extensions => list(text, extension),
            Self::Shortcut if matches!(&*lower, "" | "none" | "off" | "false") => Ok("none".into()),
            Self::Shortcut => {
                Shortcut::parse(&lower).map(|keys| keys.to_string()).ok_or_else(|| "ctrl+shift+f12".into())
            }
            Self::Text => Ok(text.to_owned()),
            Self::Path => return place(typed.to_str().map_or(typed, |text| text.trim().as_ref()), folder),
            Self::Filter => filter(text),
        };
        checked.map(OsString::from).map_err(|nearest| format!("`{text}` is not {self}; did you mean `{nearest}`?"))
    }

    /// Whether its value has several items, which the file may give as a list.
    pub(crate) fn is_list(&self) -> bool {
        matches!(self, Self::Words(_) | Self::Extensions)
    }

    /// What stands for a value in the command's help.
    pub fn placeholder(&self) -> &'static str {
        match self {
            Self::Switch => "BOOL",
            Self::Whole(_) | Self::Number(_) => "N",
            Self::Word(_) => "WORD",
            Self::Words(_) | Self::Extensions => "LIST",
            Self::Shortcut => "KEYS",
            Self::Text => "TEXT",
            Self::Path => "PATH",
            Self::Filter => "FILTER",
        }
    }
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Switch => "true or false".into(),
            Self::Whole([range]) if *range.end() == u32::MAX => format!("a whole number from {}", range.start()),
            Self::Whole(ranges) => either(ranges.iter().map(|range| span("a whole number", range))),
            Self::Number(ranges) => either(ranges.iter().map(|range| span("a number", range))),
            Self::Word(words) => either(words.iter().map(|word| format!("\"{word}\""))),
            Self::Words(words) => format!("a list of {}", Self::Word(words)),
            Self::Extensions => "a list of extensions' names".into(),
            Self::Shortcut => "\"none\", or a letter, a digit or F1 to F12 after any of ctrl+, alt+ and shift+".into(),
            Self::Text => "any text".into(),
            Self::Path => "a path".into(),
            Self::Filter => "a level or a filter".into(),
        })
    }
}

fn span<T: Display + PartialEq>(what: &str, range: &RangeInclusive<T>) -> String {
    let low = range.start();
    let high = range.end();
    if low == high { low.to_string() } else { format!("{what} from {low} to {high}") }
}

fn either(items: impl Iterator<Item = String>) -> String {
    match items.collect::<Vec<_>>().as_slice() {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        only => only.concat(),
    }
}

/// The candidate that is spelled most like `typed`.
pub(crate) fn nearest<T: AsRef<str>>(typed: &str, candidates: impl Iterator<Item = T>) -> String {
    let likeness = |candidate: &T| strsim::jaro_winkler(typed, candidate.as_ref());
    let best = candidates.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.map_or_else(String::new, |best| best.as_ref().to_owned())
}

/// The candidate that `typed` is a slip of the fingers from, if there is one and it is not that.
pub(crate) fn slip_of<T: AsRef<str>>(typed: &str, candidates: impl Iterator<Item = T>) -> Option<String> {
    let meant = nearest(typed, candidates);
    (1..=2).contains(&strsim::damerau_levenshtein(typed, &meant)).then_some(meant)
}

/// `text` if it is one of `words`, or else the nearest that is.
fn word(text: &str, words: &[&str]) -> Result<String, String> {
    let text = text.replace(['_', ' '], "-");
    if words.contains(&&*text) { Ok(text) } else { Err(nearest(&text, words.iter())) }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// The plain spellings of the items of `text`. If any is wrong, the error is the same list with that one mended.
fn list(text: &str, check: impl Fn(&str) -> Result<String, String>) -> Result<String, String> {
    let is_right = items(text).all(|item| check(item).is_ok());
    let plain = Vec::from_iter(items(text).map(|item| check(item).unwrap_or_else(|meant| meant))).join(" ");
    if is_right { Ok(plain) } else { Err(plain) }
}

/// An extension's name, with the `GL_` that is often left out.
fn extension(text: &str) -> Result<String, String> {
    let stem = text.strip_suffix('*').unwrap_or(text);
    let name: String = stem.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
    let has_prefix = ["GL_", "WGL_"].iter().any(|prefix| name.to_uppercase().starts_with(prefix));
    let whole = format!("{}{name}{}", if has_prefix { "" } else { "GL_" }, &text[stem.len()..]);
    if name == stem { Ok(whole) } else { Err(whole) }
}

/// `text` if it is a number that `round` keeps and one of `ranges` holds, or else the nearest that is.
fn number<T: Display>(text: &str, ranges: &[RangeInclusive<T>], round: fn(f64) -> f64) -> Result<String, String> {
    let exact = if NO.contains(&text) { Some(0.0) } else { text.parse().ok().filter(|n: &f64| n.is_finite()) };
    let digits = text.trim_matches(|c: char| !c.is_ascii_digit()).replace(',', ".");
    let meant = exact.or(digits.parse().ok()).unwrap_or(0.0);
    // Through its decimal form, or 0.1 would lie below the f32 that stands for it.
    let bound = |bound: &T| bound.to_string().parse().unwrap_or(0.0);
    let valid = ranges.iter().map(|range| round(meant).clamp(bound(range.start()), bound(range.end())));
    let nearest = valid.rev().min_by(|a, b| (a - meant).abs().total_cmp(&(b - meant).abs())).unwrap_or(0.0);
    if exact == Some(nearest) { Ok(nearest.abs().to_string()) } else { Err(nearest.to_string()) }
}

/// Any other word is a module's name to env_logger, so a misspelt level would silence the log.
fn filter(text: &str) -> Result<String, String> {
    let words = text.split('/').take(1).flat_map(|directives| directives.split([',', '=']));
    let mut words = words.map(|word| word.trim().to_lowercase().replace("warning", "warn?"));
    words.find_map(|word| slip_of(&word, LEVELS.into_iter())).map_or_else(|| Ok(text.to_owned()), Err)
}

/// An absolute path, since games change their working folder.
fn place(typed: &OsStr, folder: &Path) -> Result<OsString, String> {
    if typed.is_empty() {
        return Ok(OsString::new());
    }
    if typed.to_string_lossy().contains(char::is_control) {
        return Err(format!("{typed:?} has a control character; put a path with backslashes in 'single quotes'"));
    }
    let path = match (Path::new(typed).strip_prefix("~"), dirs::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => folder.join(typed),
    };
    Ok(path::absolute(&path).unwrap_or(path).into())
}

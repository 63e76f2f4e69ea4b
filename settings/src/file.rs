//! The file: TOML in which every table is an executable's section, and every other value a setting.
//!
//! No setting's value is ever a table, so a later release's keys cannot take a section's name from it. No value spans
//! lines, and each line is parsed alone, so that a mistake costs only its own line.

use std::collections::BTreeMap;

use toml::{Table, Value};

use crate::Executable;

/// A key and its value.
pub(crate) struct Entry {
    pub line: usize,
    /// The parts of its section's name: to TOML, `[quake.x86_64]` is a table inside another. None at the top level.
    section: Vec<String>,
    pub key: String,
    /// A list's items are divided by spaces.
    pub value: String,
    pub is_list: bool,
}

impl Entry {
    pub fn holds_for(&self, executable: &Executable) -> bool {
        self.section.is_empty() || executable.is_called(&self.section.join("."))
    }
}

/// What a file holds.
#[derive(Default)]
pub(crate) struct Contents {
    /// The top level's first, then in the order of their lines.
    pub entries: Vec<Entry>,
    /// What is wrong with each line that cannot be parsed.
    pub faults: BTreeMap<usize, String>,
}

impl Contents {
    pub fn parse(text: &str) -> Self {
        let mut contents = Self::default();
        let mut section = Vec::new();
        for (line, text) in (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim)) {
            let is_heading = text.starts_with('[') || (text.ends_with(']') && !text.contains(['=', '#']));
            match text.parse().or_else(|error: toml::de::Error| with_quotes(text).ok_or(error)) {
                Ok(table) if is_heading && !text.starts_with("[[") => section = heading(&table),
                Ok(table) if !is_heading => contents.gather(line, &section, table),
                Err(error) if !is_heading => {
                    contents.faults.insert(line, format!("`{text}` is not TOML: {}", error.message()));
                }
                _ => {
                    // No executable has a slash in its name.
                    section = vec!["/".into()];
                    let meant = Value::from(text.trim_matches(['[', ']', '"', '\'', ' ']));
                    let fault =
                        format!("`{text}` is no heading, so its section is left out; did you mean `[{meant}]`?");
                    contents.faults.insert(line, fault);
                }
            }
        }
        contents.entries.sort_by_key(|entry| !entry.section.is_empty());
        contents
    }

    fn gather(&mut self, line: usize, section: &[String], table: Table) {
        for (key, value) in table {
            let is_list = value.is_array();
            let value = match value {
                Value::Table(inner) => {
                    self.gather(line, &[section, &[key]].concat(), inner);
                    continue;
                }
                Value::Array(items) => Vec::from_iter(items.into_iter().map(text_of)).join(" "),
                other => text_of(other),
            };
            self.entries.push(Entry { line, section: section.to_vec(), key, value, is_list });
        }
    }
}

fn text_of(value: Value) -> String {
    if let Value::String(text) = value { text } else { value.to_string() }
}

fn heading(table: &Table) -> Vec<String> {
    let inner = |value: &Value| value.as_table().map(heading).unwrap_or_default();
    table.iter().flat_map(|(part, value)| [vec![part.clone()], inner(value)].concat()).collect()
}

/// A line such as `vsync = off` or `hud = True`, which lacks only the quotes around a word.
fn with_quotes(line: &str) -> Option<Table> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let is_in_word = |c: char| c.is_alphanumeric() || "-+_*".contains(c);
    let word = Some(value.trim()).filter(|word| !word.is_empty() && word.chars().all(is_in_word))?;
    format!("{key} = '{word}'").parse().ok()
}

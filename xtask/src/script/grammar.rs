//! Random text from the grammars in `xtask/grammar/`.
//!
//! ```text
//! face = FRONT BACK            A rule whose alternatives are words. Indented lines continue it.
//! step:                        A rule with an alternative on each indented line. A `\` at the end joins the next.
//!     [3] glCullFace(GL_<face>)    `[3]` makes it three times as likely.
//! ```
//!
//! A second rule of the same name adds alternatives. In an alternative, `\n` is a line break, `<` before a space or
//! `=` is itself, and the rest of what is in angle brackets is replaced:
//!
//! | | |
//! |---|---|
//! | `<name>` | A variable's value, or one of a rule's alternatives. The name may have brackets in it. |
//! | `<a\|b\|c>` | One of these |
//! | `<1..6>`, `<0.0..1.0>` | An integer or a real number in that range |
//! | `<n=text>`, `<n:=text>` | Sets a variable. The first also gives its value. |
//! | `<3*text>` | So many times, each made afresh |
//! | `<x in rule: text>` | Once for each alternative of the rule |

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};
use fastrand::Rng;

/// Rules nested deeper than this take their first alternative, which must not be recursive.
const MOST_DEPTH: usize = 22;

/// Each rule's alternatives, as many times over as their weights.
#[derive(Default)]
pub struct Grammar(HashMap<String, Vec<String>>);

impl Grammar {
    /// The rules of several files together.
    pub fn load(names: &[&str]) -> Result<Self> {
        let mut grammar = Self::default();
        for name in names {
            let path = crate::workspace().join(format!("xtask/grammar/{name}.txt"));
            grammar.add(&fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?)?;
        }
        Ok(grammar)
    }

    fn add(&mut self, text: &str) -> Result<()> {
        let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("# "));
        let text = Vec::from_iter(lines).join("\n").replace("\\\n        ", "");
        let mut name = "";
        let mut is_words = false;
        for mut line in text.lines() {
            if !line.starts_with(' ') {
                is_words = !line.ends_with(':');
                let (before, after) = line.split_once(['=', ':']).with_context(|| format!("`{line}` is no rule"))?;
                name = before.trim();
                line = after;
            }
            let alternatives = self.0.entry(name.into()).or_default();
            let line = line.trim();
            if is_words {
                alternatives.extend(line.split_whitespace().map(String::from));
            } else if !line.is_empty() {
                let weighted = line.strip_prefix('[').and_then(|rest| rest.split_once("] "));
                let (weight, line) = weighted.unwrap_or(("1", line));
                alternatives.extend(std::iter::repeat_n(line.replace("\\n", "\n"), weight.parse()?));
            }
        }
        Ok(())
    }

    /// One of the texts that `rule` stands for.
    pub fn generate(&self, rule: &str, rng: &mut Rng) -> Result<String> {
        let mut expansion = Expansion { grammar: self, rng, variables: HashMap::new(), depth: 0 };
        Ok(expansion.form(rule)?.replace(", }", "}"))
    }

    pub fn alternatives(&self, rule: &str) -> Result<&[String]> {
        self.0.get(rule).map(Vec::as_slice).with_context(|| format!("the grammar has no rule `{rule}`"))
    }
}

struct Expansion<'a> {
    grammar: &'a Grammar,
    rng: &'a mut Rng,
    variables: HashMap<String, String>,
    depth: usize,
}

impl Expansion<'_> {
    fn text(&mut self, mut rest: &str) -> Result<String> {
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('<') {
            text += before;
            if after.starts_with([' ', '=']) {
                text.push('<');
                rest = after;
            } else {
                let (form, after) = split(after, b'>').with_context(|| format!("`<{after}` is not closed"))?;
                text += &self.form(form)?;
                rest = after;
            }
        }
        Ok(text + rest)
    }

    /// What is between two angle brackets.
    fn form(&mut self, form: &str) -> Result<String> {
        let name_length = form.bytes().take_while(|byte| byte.is_ascii_lowercase() || *byte == b'_').count();
        let (name, rest) = form.split_at(name_length);
        if rest.is_empty() {
            self.lookup(name)
        } else if let Some(value) = rest.strip_prefix(":=").or(rest.strip_prefix('=')) {
            let value = self.text(value)?;
            self.variables.insert(name.into(), value.clone());
            Ok(if rest.starts_with('=') { value } else { String::new() })
        } else if let Some((rule, body)) = rest.strip_prefix(" in ").and_then(|rest| rest.split_once(": ")) {
            let alternatives = self.grammar.alternatives(rule)?;
            let once = |alternative: &String| {
                self.variables.insert(name.into(), alternative.clone());
                self.text(body)
            };
            alternatives.iter().map(once).collect()
        } else if split(form, b'|').is_some() {
            let mut choices = Vec::new();
            let mut rest = form;
            while let Some((choice, after)) = split(rest, b'|') {
                choices.push(choice);
                rest = after;
            }
            let choice = choices.get(self.rng.usize(..=choices.len()));
            self.text(choice.unwrap_or(&rest))
        } else if let Some((count, body)) = split(form, b'*') {
            (0..self.text(count)?.parse().with_context(|| format!("`{count}` is no count"))?)
                .map(|_: usize| self.text(body))
                .collect()
        } else {
            let form = self.text(form)?;
            match form.split_once("..") {
                Some((least, most)) => self.number(least, most).with_context(|| format!("`{form}` is no range")),
                None => self.lookup(&form),
            }
        }
    }

    fn number(&mut self, least: &str, most: &str) -> Result<String> {
        if least.contains('.') {
            let least: f64 = least.parse()?;
            let most: f64 = most.parse()?;
            Ok(format!("{:.3}", least + (most - least) * self.rng.f64()))
        } else {
            Ok(self.rng.i64(least.parse::<i64>()?..=most.parse()?).to_string())
        }
    }

    fn lookup(&mut self, name: &str) -> Result<String> {
        if let Some(value) = self.variables.get(name) {
            return Ok(value.clone());
        }
        let alternatives = self.grammar.alternatives(name)?;
        let choice = if self.depth < MOST_DEPTH { self.rng.usize(..alternatives.len()) } else { 0 };
        self.depth += 1;
        let text = self.text(&alternatives[choice]);
        self.depth -= 1;
        text
    }
}

/// Splits at the first `mark` that is in no angle brackets.
fn split(text: &str, mark: u8) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let mut depth = 0;
    for at in 0..bytes.len() {
        match bytes[at] {
            byte if byte == mark && depth == 0 => return Some((&text[..at], &text[at + 1..])),
            b'<' if !matches!(bytes.get(at + 1), Some(b' ' | b'=')) => depth += 1,
            b'>' => depth -= 1,
            _ => {}
        }
    }
    None
}

#[test]
fn each_form_is_replaced() {
    let mut grammar = Grammar::default();
    grammar
        .add("side = L R\nrow_2 = two\ntop:\n    [2] <n=<2..2>> <<n>*a> <row_<n>> <s in side: <s>,> <b|b> 1 < 2")
        .unwrap();
    assert_eq!(grammar.generate("top", &mut Rng::with_seed(0)).unwrap(), "2 aa two L,R, b 1 < 2");
}

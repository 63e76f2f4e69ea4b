//! Keeps folders and the user's name out of a report, which is meant to be published.

use std::cmp::Reverse;
use std::env;

const FOLDER: &str = "<folder>";
const USER: &str = "<user>";

/// What a driver's or a compiler's message may give away.
pub struct Secrets {
    /// Folders that are known to be private, longest first. Unlike other paths, they are found even with spaces in them.
    folders: Vec<String>,
    user_names: Vec<String>,
}

impl Secrets {
    pub fn of_this_process() -> Self {
        let executables = env::current_exe().ok().and_then(|path| Some(path.parent()?.to_owned()));
        let folders = [env::home_dir(), env::current_dir().ok(), Some(env::temp_dir()), executables];
        // A root, such as `/`, is no secret, and is a part of every path.
        let folders = folders.into_iter().flatten().filter(|folder| folder.parent().is_some());
        let user_names = ["USER", "USERNAME", "LOGNAME"].into_iter().filter_map(|variable| env::var(variable).ok());
        Self::new(folders.map(|folder| folder.display().to_string()).collect(), user_names.collect())
    }

    fn new(mut folders: Vec<String>, mut user_names: Vec<String>) -> Self {
        folders.sort_by_key(|folder| Reverse(folder.len()));
        user_names.retain(|name| !name.is_empty());
        Self { folders, user_names }
    }

    /// `text` with only the last part of each absolute path, and without the user's name.
    pub fn remove_from(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for folder in &self.folders {
            text = replace_whole(&text, folder.trim_end_matches(['/', '\\']), FOLDER);
        }
        let ends_word = |letter: char| letter.is_whitespace() || "\"'`([=".contains(letter);
        text = text.split_inclusive(ends_word).map(without_folders).collect();
        for name in &self.user_names {
            text = replace_whole(&text, name, USER);
        }
        text
    }
}

/// Replaces `secret` wherever it is not a part of a longer word.
fn replace_whole(text: &str, secret: &str, replacement: &str) -> String {
    let mut result = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices(secret) {
        let end = start + secret.len();
        if !text[..start].ends_with(char::is_alphanumeric) && !text[end..].starts_with(char::is_alphanumeric) {
            result += &text[copied..start];
            result += replacement;
            copied = end;
        }
    }
    result + &text[copied..]
}

fn without_folders(word: &str) -> String {
    let has_drive = word.get(1..3).is_some_and(|after_letter| [":\\", ":/"].contains(&after_letter));
    let is_absolute = has_drive || word.starts_with(['/', '\\']) || word.starts_with(FOLDER);
    match word.rsplit_once(['/', '\\']) {
        Some((folders, file)) if is_absolute && !folders.is_empty() => format!("{FOLDER}/{file}"),
        _ => word.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_keep_only_their_last_part_and_names_go() {
        let folders = vec!["/home/ann".into(), r"C:\Users\Ann Lee\".into()];
        let secrets = Secrets::new(folders, vec!["ann".into(), String::new()]);
        for (text, expected) in [
            ("cannot open /home/ann/diary/icd.json: no", "cannot open <folder>/icd.json: no"),
            ("in \"/home/ann\" for ann", "in \"<folder>\" for <user>"),
            (r"C:\Users\Ann Lee\Games\shader(3,1): error X3511", "<folder>/shader(3,1): error X3511"),
            (r"layer=D:\secret\a.dll, \\server\share\b.dll", "layer=<folder>/a.dll, <folder>/b.dll"),
            ("panicked at /home/anna/.cargo/lib.rs:4:", "panicked at <folder>/lib.rs:4:"),
            ("a channel is 1 / 2, at renderer/src/lib.rs", "a channel is 1 / 2, at renderer/src/lib.rs"),
        ] {
            assert_eq!(secrets.remove_from(text), expected);
        }
    }
}

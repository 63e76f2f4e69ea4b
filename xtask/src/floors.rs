//! Checks the boundaries that `docs/architecture.md` draws, where Cargo's own dependencies cannot.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// The renderer's modules, from the bottom. Each may import those of its own floor and of the floors before it.
const RENDERER_FLOORS: &[&[&str]] = &[
    &["error"],
    &["describe", "format", "gpu", "resource"],
    &["precompile"],
    &["shader"],
    &["builtin"],
    &["submit"],
    &["device"],
    &["recorder"],
];

/// What belongs to the process, and so not in the crates that draw.
const PROCESS_WORK: &[&str] = &["thread::spawn", "thread::Builder", "thread::scope", "sleep(", "fs::"];

struct Source {
    /// From the root of the workspace.
    path: PathBuf,
    /// Without its comments and its tests.
    code: String,
}

fn sources(folder: &Path) -> Vec<Source> {
    let mut found = Vec::new();
    for entry in fs::read_dir(crate::workspace().join(folder)).unwrap() {
        let entry = entry.unwrap();
        let path = folder.join(entry.file_name());
        if path.file_stem().is_some_and(|stem| stem == "tests") {
            continue;
        }
        if entry.path().is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(entry.path()).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
            found.push(Source { path, code });
        }
    }
    found
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The names that `code` takes from the root of its crate.
fn imports(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.split_once('}').filter(|_| path.starts_with('{')) {
            Some((list, _)) => names.extend(list.split(',').filter_map(|item| words(item).next())),
            None => names.extend(words(path).next()),
        }
    }
    names
}

/// The module of each name that a crate's root re-exports, and of each module's own name.
fn homes(root: &str) -> BTreeMap<&str, &str> {
    let mut homes = BTreeMap::new();
    for statement in root.split(';').filter_map(|statement| statement.trim().strip_prefix("pub use ")) {
        let module = words(statement).next().unwrap();
        homes.extend(words(statement).map(|name| (name, module)));
    }
    homes.extend(RENDERER_FLOORS.concat().into_iter().map(|module| (module, module)));
    homes
}

fn floor_of(module: &str) -> usize {
    let floor = RENDERER_FLOORS.iter().position(|floor| floor.contains(&module));
    floor.unwrap_or_else(|| panic!("the renderer's module `{module}` is on no floor"))
}

#[test]
fn no_import_of_the_renderers_runs_upward() {
    let folder = Path::new("renderer/src");
    let (roots, modules): (Vec<_>, Vec<_>) =
        sources(folder).into_iter().partition(|file| file.path.ends_with("lib.rs"));
    let homes = homes(&roots[0].code);
    for Source { path, code } in &modules {
        let module = path.strip_prefix(folder).unwrap().with_extension("");
        let floor = floor_of(module.iter().next().unwrap().to_str().unwrap());
        for name in imports(code) {
            // Only `describe` is re-exported whole.
            let home = homes.get(name).unwrap_or(&"describe");
            assert!(floor_of(home) <= floor, "{} imports `{name}` from `{home}`, which is above it", path.display());
        }
    }
}

#[test]
fn the_crates_that_draw_start_no_thread_and_open_no_file() {
    for folder in ["shader/src", "renderer/src", "state_tracker/src"] {
        for Source { path, code } in sources(Path::new(folder)) {
            let found = PROCESS_WORK.iter().find(|call| code.contains(**call));
            assert_eq!(found, None, "in {}", path.display());
        }
    }
}

#[test]
fn imports_are_found_in_lists_and_in_paths() {
    let code = "use crate::{Error,\n gpu::Gpu}; use crate::submit::{Op, Step}; let x = crate::builtin::cover();";
    assert_eq!(imports(code), ["Error", "gpu", "submit", "builtin"]);
}

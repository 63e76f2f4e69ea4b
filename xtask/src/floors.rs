//! Checks the boundaries that `docs/architecture.md` draws, where Cargo's own dependencies cannot.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Modules, from the bottom. Each may import those of its own floor and of the floors before it.
type Floors = &'static [&'static [&'static str]];

const RENDERER_FLOORS: Floors = &[
    &["error"],
    &["describe", "format", "gpu", "resource"],
    &["handover"],
    &["precompile"],
    &["shader"],
    &["builtin"],
    &["submit"],
    &["device"],
    &["recorder"],
];

/// Each has a floor of its own, so no two can import each other.
const STATE_TRACKER_FLOORS: Floors = &[
    &["base"],
    &["pixel"],
    &["state"],
    &["vertices"],
    &["objects"],
    &["derive"],
    &["software"],
    &["draw"],
    &["commands"],
];

/// The same for the modules of the state tracker's `objects/`.
const OBJECTS_FLOORS: Floors = &[
    &["buffer"],
    &["pixel_buffer"],
    &["vertex_array"],
    &["geometry"],
    &["logical_buffer"],
    &["texture"],
    &["framebuffer"],
    &["program"],
    &["query"],
    &["samplers"],
    &["resolve"],
];

/// What belongs to the process, and so not in the crates that draw.
const PROCESS_WORK: &[&str] = &["thread::spawn", "thread::Builder", "thread::scope", "sleep(", "fs::"];

struct Source {
    /// From the root of the workspace.
    path: PathBuf,
    /// Without its comments and its tests.
    code: String,
}

impl Source {
    /// The module directly inside `folder` that it is part of.
    fn module_in(&self, folder: &Path) -> &str {
        let first = self.path.strip_prefix(folder).unwrap().iter().next().unwrap();
        first.to_str().unwrap().trim_end_matches(".rs")
    }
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

/// The module of each name that a crate's `root` re-exports, and of each module's own name.
fn homes(root: &str, floors: Floors) -> BTreeMap<&str, &str> {
    let mut homes = BTreeMap::new();
    for statement in root.split(';').filter_map(|statement| statement.trim().strip_prefix("pub use ")) {
        let module = words(statement).next().unwrap();
        homes.extend(words(statement).map(|name| (name, module)));
    }
    homes.extend(floors.concat().into_iter().map(|module| (module, module)));
    homes
}

fn floor_of(module: &str, floors: Floors) -> usize {
    let floor = floors.iter().position(|floor| floor.contains(&module));
    floor.unwrap_or_else(|| panic!("the module `{module}` is on no floor"))
}

fn assert_downward(importer: &Source, folder: &Path, name: &str, home: &str, floors: Floors) {
    let is_downward = floor_of(home, floors) <= floor_of(importer.module_in(folder), floors);
    assert!(is_downward, "{} imports `{name}` from `{home}`, which is above it", importer.path.display());
}

/// Checks every import in the crate at `folder`. A name that its root does not list is from the module `unlisted`.
fn assert_crate_imports_downward(folder: &str, floors: Floors, unlisted: &str) {
    let folder = Path::new(folder);
    let (roots, modules): (Vec<_>, Vec<_>) =
        sources(folder).into_iter().partition(|file| file.path.ends_with("lib.rs"));
    let homes = homes(&roots[0].code, floors);
    for source in &modules {
        // It would be a way round the check, from a file at the top of its module.
        assert!(!source.code.contains("super::super"), "{} imports by a relative path", source.path.display());
        for name in imports(&source.code) {
            let home = homes.get(name).copied().unwrap_or(unlisted);
            if !home.starts_with("afterglow_") {
                assert_downward(source, folder, name, home, floors);
            }
        }
    }
}

#[test]
fn no_import_of_the_renderers_runs_upward() {
    // Only `describe` is re-exported whole.
    assert_crate_imports_downward("renderer/src", RENDERER_FLOORS, "describe");
}

#[test]
fn no_import_of_the_state_trackers_runs_upward() {
    // The macros of `base` are exported at the root.
    assert_crate_imports_downward("state_tracker/src", STATE_TRACKER_FLOORS, "base");
    for Source { path, code } in sources(Path::new("state_tracker/src")) {
        let is_floors_root = path.ends_with("mod.rs") && path.iter().count() == 4;
        assert!(!(is_floors_root && code.contains("super::")), "{} imports by a relative path", path.display());
    }
}

/// These modules re-export one another's names, so each name is traced to the module that declares it.
#[test]
fn no_kind_of_object_imports_one_above_it() {
    let folder = Path::new("state_tracker/src/objects");
    let mut files = sources(folder);
    files.retain(|file| file.module_in(folder) != "mod");
    let mut homes = BTreeMap::new();
    for file in &files {
        let words: Vec<_> = words(&file.code).collect();
        let declarations = words.windows(2).filter(|pair| ["struct", "enum", "trait", "type"].contains(&pair[0]));
        homes.extend(declarations.map(|pair| (pair[1], file.module_in(folder))));
    }
    assert_eq!(homes["Drawable"], "framebuffer");
    for file in &files {
        let is_inward =
            |statement: &&str| statement.starts_with("use super::") || statement.starts_with("use crate::objects");
        for name in file.code.split(';').map(str::trim).filter(is_inward).flat_map(words) {
            if let Some(home) = homes.get(name) {
                assert_downward(file, folder, name, home, OBJECTS_FLOORS);
            }
        }
    }
}

#[test]
fn only_the_commands_name_the_context() {
    for Source { path, code } in sources(Path::new("state_tracker/src")) {
        let may_name_it = path.starts_with("state_tracker/src/commands") || path.ends_with("lib.rs");
        assert!(may_name_it || words(&code).all(|word| word != "Context"), "{} names it", path.display());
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

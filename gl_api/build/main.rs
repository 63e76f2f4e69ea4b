//! Writes every entry point of OpenGL 2.1 and of Afterglow's extensions from Khronos's `gl.xml`.
//!
//! Each calls a method by name, so a command that has no implementation does not compile.

mod entry;
mod harness;
mod registry;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use entry::Entry;

/// A macro, so that the symbols are in the library that asks for them and in no Rust program.
const EXPORTS: &str = "
/// Exports every entry point from the calling library, under each of its names.
#[macro_export]
macro_rules! export_entry_points {
    () => {
        use std::ffi::{c_char, c_void};
        use $crate::entry_points::DebugProc;
        FUNCTIONS
    };
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let document = roxmltree::Document::parse(str::from_utf8(khronos_api::GL_XML)?)?;
    let extensions = env::var("DEP_AFTERGLOW_STATE_TRACKER_EXTENSIONS")?;
    let registry = registry::Registry::new(&document);

    // The spellings of one command share one function.
    let mut spellings = BTreeMap::<_, Vec<_>>::new();
    for name in registry.required(&extensions.split(' ').collect::<Vec<_>>()) {
        spellings.entry(registry.canonical(name)).or_default().push(name);
    }
    let (mut functions, mut table, mut rows) = (String::new(), String::new(), String::new());
    let mut exports = String::new();
    for (name, spellings) in spellings {
        let entry = Entry::new(registry.command(name));
        exports.extend(spellings.iter().map(|spelling| entry.export(spelling)));
        rows += &harness::row(&registry.command(spellings[0]));
        let spellings: Vec<_> = spellings.iter().map(|spelling| format!("{spelling:?}")).collect();
        functions += &entry.function();
        writeln!(table, "        {} => {name} as *mut c_void,", spellings.join(" | "))?;
    }
    let table = format!(
        "pub(crate) fn lookup(name: &str) -> *mut c_void {{\n    match name {{\n{table}        _ => std::ptr::null_mut(),\n    }}\n}}\n"
    );
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("entry_points.rs"), functions + &table)?;
    fs::write(out.join("exports.rs"), EXPORTS.replace("FUNCTIONS", &exports))?;
    fs::write(out.join("harness.rs"), format!("&[{rows}]"))?;
    println!("cargo::rerun-if-changed=build");
    Ok(())
}

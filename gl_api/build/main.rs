//! Writes every entry point of OpenGL 2.1 and of Afterglow's extensions from Khronos's `gl.xml`.
//!
//! Each calls a method by name, so a command that has no implementation does not compile.

mod entry;
mod registry;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use entry::Entry;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let document = roxmltree::Document::parse(str::from_utf8(khronos_api::GL_XML)?)?;
    let extensions = env::var("DEP_AFTERGLOW_STATE_TRACKER_EXTENSIONS")?;
    let registry = registry::Registry::new(&document);

    // The spellings of one command share one function.
    let mut spellings = BTreeMap::<_, Vec<_>>::new();
    for name in registry.required(&extensions.split(' ').collect::<Vec<_>>()) {
        spellings.entry(registry.canonical(name)).or_default().push(format!("{name:?}"));
    }
    let (mut functions, mut table) = (String::new(), String::new());
    for (name, spellings) in spellings {
        functions += &Entry::new(registry.command(name)).function();
        writeln!(table, "        {} => {name} as *mut c_void,", spellings.join(" | "))?;
    }
    let table = format!(
        "pub(crate) fn lookup(name: &str) -> *mut c_void {{\n    match name {{\n{table}        _ => std::ptr::null_mut(),\n    }}\n}}\n"
    );
    fs::write(Path::new(&env::var("OUT_DIR")?).join("entry_points.rs"), functions + &table)?;
    println!("cargo::rerun-if-changed=build");
    Ok(())
}

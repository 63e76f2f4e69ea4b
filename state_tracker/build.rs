//! Writes the value of every enumerant in Khronos's registry, and a table from values back to names.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use afterglow_registry::{Enumerant, Registry};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut source = String::new();
    let mut names = BTreeMap::new();
    for Enumerant { name, value, is_bit } in Registry::load().enumerants {
        let short = name.trim_start_matches("GL_");
        let guard = if short.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        writeln!(source, "pub const {guard}{short}: u32 = {value:#x};")?;
        // Small values and bits mean many things, and the first name of any other is its plainest.
        if value >= 0x100 && !is_bit {
            names.entry(value).or_insert(name);
        }
    }
    // One string, because a table of thousands would need as many relocations when the driver loads.
    let mut text = String::new();
    let mut index = Vec::new();
    for (value, name) in names {
        index.push((value, text.len() as u32, name.len() as u32));
        text += name;
    }
    writeln!(source, "pub(crate) static NAMES: &str = {text:?};")?;
    writeln!(source, "pub(crate) static NAME_INDEX: &[(u32, u32, u32)] = &{index:?};")?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("consts.rs"), source)?;

    for (key, file) in [("gl", "extensions.txt"), ("es1", "extensions-es1.txt"), ("es2", "extensions-es2.txt")] {
        let list = fs::read_to_string(file)?;
        let extensions: Vec<_> = list.split_whitespace().filter(|line| line.starts_with("GL_")).collect();
        println!("cargo::metadata={key}_extensions={}", extensions.join(" "));
        println!("cargo::rerun-if-changed={file}");
    }
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

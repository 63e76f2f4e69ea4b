//! Generates the GLX, EGL and WGL constants, and the names of GLX's attributes, from the Khronos registry.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use khronos_api::{EGL_XML, GLX_XML, WGL_XML};
use roxmltree::{Document, Node};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        // Unloading would leak the device and pull the code from under its threads.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
        // The name that ports ask the loader for. Cargo would pass a `-cdylib` argument on to dependents' libraries.
        println!("cargo::rustc-link-arg=-Wl,-soname,libafterglow.so.0");
    }
    if env::var("CARGO_CFG_TARGET_OS")? == "macos" {
        // Otherwise a port would look for the library where it was built, and not in its own bundle.
        println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libafterglow_driver.dylib");
    }
    let parse = |registry| Ok::<_, Box<dyn Error>>(Document::parse(str::from_utf8(registry)?)?);
    let glx = parse(GLX_XML)?;
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(folder.join("glx.rs"), constants(&glx) + &attribute_names(&glx))?;
    fs::write(folder.join("egl.rs"), constants(&parse(EGL_XML)?))?;
    fs::write(folder.join("wgl.rs"), constants(&parse(WGL_XML)?))?;
    Ok(())
}

fn constants(registry: &Document) -> String {
    enums(registry.root()).map(|(name, value)| format!("pub const {name}: i32 = {value};\n")).collect()
}

/// The table of the enums that can be an attribute or its value. The masks and the errors reuse their numbers.
fn attribute_names(glx: &Document) -> String {
    let is_wanted = |block: &Node| {
        block.attribute("namespace") == Some("GLX") && block.attribute("group") != Some("SpecialNumbers")
    };
    let names = Vec::from_iter(glx.descendants().filter(is_wanted).flat_map(enums));
    format!("pub const NAMES: &[(&str, i32)] = &{names:?};\n")
}

/// Every enum under `node` whose value is a C `int`.
fn enums<'a>(node: Node<'a, '_>) -> impl Iterator<Item = (&'a str, i32)> {
    let enums = node.descendants().filter(|node| node.has_tag_name("enum"));
    enums.filter_map(|node| node.attribute("name").zip(node.attribute("value").and_then(int)))
}

fn int(text: &str) -> Option<i32> {
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(u32::cast_signed),
        None => text.trim_start_matches("EGL_CAST(EGLint,").trim_end_matches(')').parse().ok(),
    }
}

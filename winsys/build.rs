//! Generates the GLX, EGL and WGL constants from the Khronos registry.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use khronos_api::{EGL_XML, GLX_XML, WGL_XML};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_OS")? == "linux" {
        // Unloading would leak the device and pull the code from under its threads.
        println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
        // The name that ports ask the loader for. Cargo would pass a `-cdylib` argument on to dependents' libraries.
        println!("cargo::rustc-link-arg=-Wl,-soname,libafterglow.so.0");
    }
    for (file, registry) in [("glx.rs", GLX_XML), ("egl.rs", EGL_XML), ("wgl.rs", WGL_XML)] {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(file), constants(str::from_utf8(registry)?)?)?;
    }
    Ok(())
}

/// Every enum whose value is a C `int`.
fn constants(registry: &str) -> Result<String, Box<dyn Error>> {
    let mut code = String::new();
    for node in roxmltree::Document::parse(registry)?.descendants().filter(|node| node.has_tag_name("enum")) {
        if let Some((name, value)) = node.attribute("name").zip(node.attribute("value").and_then(int)) {
            writeln!(code, "pub const {name}: i32 = {value};")?;
        }
    }
    Ok(code)
}

fn int(text: &str) -> Option<i32> {
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(u32::cast_signed),
        None => text.trim_start_matches("EGL_CAST(EGLint,").trim_end_matches(')').parse().ok(),
    }
}

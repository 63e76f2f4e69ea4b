//! Writes bindings for OpenGL 1.1, as a program that uses `gl_generator` does.

use std::env;
use std::fs::File;
use std::path::Path;

use gl_generator::{Api, Fallbacks, GlobalGenerator, Profile, Registry};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut file = File::create(Path::new(&env::var("OUT_DIR")?).join("gl.rs"))?;
    let registry = Registry::new(Api::Gl, (1, 1), Profile::Compatibility, Fallbacks::All, []);
    Ok(registry.write_bindings(GlobalGenerator, &mut file)?)
}

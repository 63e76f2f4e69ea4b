//! Writes every entry point of OpenGL 2.1, of OpenGL ES 1.1 and 2.0, and of their extensions from Khronos's `gl.xml`.
//!
//! Each calls a method by name, so a command that has no implementation does not compile.

mod entry;
mod harness;
mod rust_type;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::{env, fs};

use afterglow_registry::{FeatureSet, Registry};
use entry::{Api, Entry};

/// Each command's spellings, which share one function.
type Spellings = BTreeMap<&'static str, Vec<&'static str>>;

/// The function that finds these commands by name.
///
/// An extension's command is also found by the name that a later version of OpenGL gave it. Programs check for the
/// extension and call that name, which works on every driver that has the version.
fn lookup(commands: &Spellings) -> String {
    let arm = |(name, spellings): (&&str, &Vec<&str>)| {
        let names = BTreeSet::from_iter(spellings.iter().chain([name]).map(|name| format!("{name:?}")));
        format!("        {} => crate::aligned_entry!({name}),\n", Vec::from_iter(names).join(" | "))
    };
    let arms: String = commands.iter().map(arm).collect();
    format!(
        "pub(crate) fn lookup(name: &str) -> *mut c_void {{\n    match name {{\n{arms}        _ => std::ptr::null_mut(),\n    }}\n}}\n"
    )
}

/// The function that says whether a profile has an enumerant.
fn is_listed(registry: &Registry, profile: FeatureSet) -> String {
    // No `GLenum` holds a bit of a mask, whose small value would let something else through.
    let is_argument = |name: &&str| !name.starts_with("GL_VERSION_ES") && !name.split('_').any(|word| word == "BIT");
    let names = registry.enumerants_of(profile).into_iter().filter(is_argument);
    let values: Vec<_> = names.map(|name| name.replacen("GL_", "consts::", 1)).collect();
    format!("pub(crate) fn is_listed(value: u32) -> bool {{\n    matches!(value, {})\n}}\n", values.join(" | "))
}

/// The table that `extension_functions` reads. It leaves out the functions that OpenGL 2.1 has under the same name.
fn extension_functions(registry: &Registry, profile: FeatureSet) -> String {
    let core = registry.spellings(FeatureSet { extensions: "", ..profile });
    let mut table = String::new();
    for requirement in &registry.requirements {
        let Some(extension) = requirement.extension() else { continue };
        for &name in &requirement.commands {
            let canonical = registry.canonical(name);
            let words: usize = registry.commands[name].params.iter().map(|param| param.ty.stack_words()).sum();
            if !core.get(canonical).is_some_and(|spellings| spellings.contains(&name)) {
                table += &format!("{name} {extension} {canonical} {words}\n");
            }
        }
    }
    table
}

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
    let registry = Registry::load();
    let extensions = |key| env::var(format!("DEP_AFTERGLOW_STATE_TRACKER_{key}"));
    let gl_profile = FeatureSet { api: "gl", version: "2.1", extensions: &extensions("GL_EXTENSIONS")? };
    let es1_profile = FeatureSet { api: "gles1", version: "1.1", extensions: &extensions("ES1_EXTENSIONS")? };
    let es2_profile = FeatureSet { api: "gles2", version: "2.0", extensions: &extensions("ES2_EXTENSIONS")? };
    let mut gl = registry.spellings(gl_profile);
    let es1 = registry.spellings(es1_profile);
    let es2 = registry.spellings(es2_profile);
    // Without the imaging subset, its commands are errors (section 3.6.2).
    let mut imaging = registry.spellings(FeatureSet { extensions: "GL_ARB_imaging", ..gl_profile });
    // Those of colour tables also set palettes, under either name.
    for (name, spellings) in imaging.extract_if(.., |name, _| gl.contains_key(name)).collect::<Vec<_>>() {
        let known = gl.entry(name).or_default();
        known.extend(spellings.into_iter().filter(|spelling| !known.contains(spelling)).collect::<Vec<_>>());
    }

    let entry = |name: &str| Entry::new(registry.commands[name].clone());
    let functions = |api: Api, commands: &Spellings| -> String {
        let next = |name: &str| {
            let later = [(Api::Es1, &es1), (Api::Es2, &es2)].into_iter().filter(|&(other, _)| other > api);
            later.filter(|(_, commands)| commands.contains_key(name)).map(|(other, _)| other).next()
        };
        commands.keys().map(|name| entry(name).function(api, next(name))).collect()
    };
    let mut gl_functions = functions(Api::Gl, &gl);
    let rows: String = gl.values().map(|spellings| harness::row(&registry.commands[spellings[0]])).collect();
    gl_functions.extend(imaging.keys().map(|name| entry(name).absent_function()));
    gl.append(&mut imaging);
    let names = gl.iter().flat_map(|(name, spellings)| spellings.iter().map(move |spelling| (*name, spelling)));
    let exports: String = names.map(|(name, spelling)| entry(name).export(spelling)).collect();

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("entry_points.rs"), gl_functions + &lookup(&gl))?;
    for (api, commands, profile) in [(Api::Es1, &es1, es1_profile), (Api::Es2, &es2, es2_profile)] {
        let source = functions(api, commands) + &lookup(commands) + &is_listed(&registry, profile);
        fs::write(out.join(format!("{}.rs", api.module())), source)?;
    }
    fs::write(out.join("exports.rs"), EXPORTS.replace("FUNCTIONS", &exports))?;
    fs::write(out.join("extension_functions.txt"), extension_functions(&registry, gl_profile))?;
    fs::write(out.join("harness.rs"), format!("&[{rows}]"))?;
    println!("cargo::rerun-if-changed=build");
    Ok(())
}

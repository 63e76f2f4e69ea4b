//! Links the module to live in the program's memory and function table, below where `flags` starts the program's own.

/// naga and the GLSL compiler recurse on it.
const STACK_SIZE: u32 = 6 << 20;

/// `GLOBAL_BASE` of `flags`. The link fails if the stack and the static data outgrow it.
const ROOM: u32 = 8 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        let stack = format!("-zstack-size={STACK_SIZE}");
        let room = format!("--initial-memory={ROOM}");
        for argument in ["--import-memory", "--import-table", &stack, &room] {
            println!("cargo::rustc-link-arg-cdylib={argument}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}

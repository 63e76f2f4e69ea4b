//! Writes a method of `Gl` for each C function that the checks may call, from Khronos's `gl.xml`.

use std::path::PathBuf;
use std::{env, fs};

use afterglow_registry::{Command, FeatureSet, Registry, Type};

const EXTENSIONS: &str = "GL_ARB_framebuffer_object GL_ARB_vertex_program GL_ATI_fragment_shader \
    GL_EXT_provoking_vertex";

fn rust_type(ty: &Type) -> String {
    let base = match ty.base {
        "void" if ty.pointers == 0 => "()",
        "void" => "c_void",
        "GLbyte" => "i8",
        "GLboolean" | "GLubyte" => "u8",
        "GLshort" => "i16",
        "GLushort" => "u16",
        "GLint" | "GLsizei" => "i32",
        "GLbitfield" | "GLenum" | "GLuint" => "u32",
        "GLintptr" | "GLsizeiptr" => "isize",
        "GLfloat" => "f32",
        "GLdouble" => "f64",
        "GLchar" => "c_char",
        unknown => panic!("no Rust type for {unknown}"),
    };
    (if ty.constant { "*const " } else { "*mut " }).repeat(ty.pointers) + base
}

/// The method is `unsafe` if the function takes a pointer.
fn method(Command { name, returns, params, .. }: &Command) -> String {
    let safety = if params.iter().any(|param| param.ty.pointers > 0) { "unsafe" } else { "" };
    let short_name = name.trim_start_matches("gl");
    let declared: String = params.iter().map(|param| format!("r#{}: {}, ", param.name, rust_type(&param.ty))).collect();
    let passed: String = params.iter().map(|param| format!("r#{}, ", param.name)).collect();
    let returns = rust_type(returns);
    format!(
        "pub(crate) {safety} fn {short_name}(&self, {declared}) -> {returns} {{
            type Function = unsafe extern \"system\" fn({declared}) -> {returns};
            unsafe {{ transmute::<NonNull<c_void>, Function>(self.address({name:?}))({passed}) }}
        }}\n"
    )
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::load();
    let names = registry.spellings(FeatureSet { api: "gl", version: "2.1", extensions: EXTENSIONS });
    let methods: String = names.values().flatten().map(|name| method(&registry.commands[name])).collect();
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("functions.rs"), format!("impl Gl {{\n{methods}}}\n"))?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

//! C's types in Rust.

use afterglow_registry::Type;

/// The type as the generated code spells it.
pub fn rust_type(ty: &Type) -> String {
    let base = match ty.base {
        "void" if ty.pointers == 0 => "()",
        "void" => "c_void",
        "GLbyte" => "i8",
        "GLboolean" | "GLubyte" => "u8",
        "GLshort" => "i16",
        "GLushort" => "u16",
        "GLint" | "GLsizei" => "i32",
        "GLbitfield" | "GLenum" | "GLhandleARB" | "GLuint" => "u32",
        "GLint64" => "i64",
        "GLuint64" => "u64",
        "GLsync" => "*const c_void",
        "GLintptr" | "GLsizeiptr" => "isize",
        "GLclampf" | "GLfloat" => "f32",
        "GLclampx" | "GLfixed" => "Fixed",
        "GLdouble" => "f64",
        "GLchar" | "GLcharARB" => "c_char",
        "GLDEBUGPROC" => "Option<DebugProc>",
        unknown => panic!("no Rust type for {unknown}"),
    };
    (if ty.constant { "*const " } else { "*mut " }).repeat(ty.pointers) + base
}

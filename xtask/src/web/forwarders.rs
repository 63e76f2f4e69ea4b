//! The `gl*` functions that a C program links, each of which calls the driver's.
//!
//! There is one for every command in Khronos's registry, as in a desktop's libGL. One that the driver lacks does nothing.
//! The linker keeps only those that the program uses.

use afterglow_registry::{Command, Registry, Type};

pub fn source() -> String {
    let functions: String = Registry::load().commands.values().map(function).collect();
    format!("#include \"driver.h\"\n{functions}")
}

/// The C type that is passed in WebAssembly as this one is.
fn c_type(ty: &Type) -> &'static str {
    match ty.base {
        _ if ty.pointers > 0 => "int",
        "void" => "void",
        "GLfloat" | "GLclampf" => "float",
        "GLdouble" | "GLclampd" => "double",
        _ if ty.stack_words() == 2 => "long long",
        _ => "int",
    }
}

fn function(command: &Command) -> String {
    let name = command.name;
    let returns = c_type(&command.returns);
    let numbered = || command.params.iter().enumerate();
    let parameters = Vec::from_iter(numbered().map(|(index, param)| format!("{} p{index}", c_type(&param.ty))));
    let parameters = if parameters.is_empty() { "void".into() } else { parameters.join(", ") };
    let arguments = Vec::from_iter(numbered().map(|(index, _)| format!("p{index}"))).join(", ");
    format!(
        "{returns} {name}({parameters}) {{ __auto_type it = DRIVER({name}); return it ? it({arguments}) : ({returns})0; }}\n"
    )
}

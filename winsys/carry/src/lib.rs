//! Puts a dependency's shared library inside an executable, which is all that `cargo install` installs.
//!
//! Cargo builds every crate type of a dependency, and finishes before it compiles an executable. Stable Cargo does not
//! say where a `cdylib` is, but it does tell the compiler where the `rlib` is, and the two are side by side. So nothing
//! is compiled twice, and nothing rests on the layout of the target folder.

use std::env;
use std::path::Path;

use proc_macro::TokenStream;

/// `library!(name)` is the `&'static [u8]` of the `.so` of the dependency `name`, whose crate types are `cdylib` and
/// `rlib`. It is empty under `cargo check` and in an editor, which build no libraries.
#[proc_macro]
pub fn library(name: TokenStream) -> TokenStream {
    // A macro runs in the compiler's process, so these are the compiler's arguments: `--extern name=PATH`.
    let prefix = format!("{name}=");
    let rlib = env::args().find_map(|argument| {
        let path = Path::new(argument.strip_prefix(&prefix)?);
        (path.extension()? == "rlib").then(|| std::path::absolute(path).ok())?
    });
    let code = rlib.map_or("&[]".to_owned(), |rlib| format!("include_bytes!({:?})", rlib.with_extension("so")));
    code.parse().expect("both are expressions")
}

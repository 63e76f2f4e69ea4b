//! The examples in one program for a web page, so that the gallery downloads Afterglow once. The `data-program` of the
//! page's body says which to run. `cargo xtask web` builds it.

#[cfg(target_family = "wasm")]
mod checks;
#[cfg(target_family = "wasm")]
mod examples;

#[cfg(target_family = "wasm")]
fn main() -> afterglow::runner::Result {
    let body = web_sys::window().and_then(|window| window.document()?.body());
    match body.and_then(|body| body.get_attribute("data-program")).ok_or("the page names no program")?.as_str() {
        "checks" => checks::main(),
        name => examples::run(name),
    }
}

#[cfg(not(target_family = "wasm"))]
fn main() {
    eprintln!("This is for a web page: cargo xtask web");
}

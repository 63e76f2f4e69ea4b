//! `cargo xtask web`: Afterglow in a web page (docs/web.md). What it builds goes in `target/web/`.

mod browser;
mod bundle;
mod emscripten;
mod forwarders;
mod game;
mod modules;
mod pipe;
mod scenes;
mod server;
mod site;
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

pub use browser::Browser;
use bundle::Bundle;
use modules::{Modules, Profile};
pub use server::Server;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    job: Option<Job>,
    /// Do not optimise Afterglow, which builds sooner
    #[arg(long, global = true)]
    debug: bool,
    /// The port to serve on, at 127.0.0.1
    #[arg(long, global = true, default_value_t = 8000)]
    port: u16,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Build the gallery of examples, and serve it. This is the default
    Serve,
    /// Only build the gallery, in target/web/site/
    Site,
    /// Build the archive for C and C++ programs, in target/dist/
    Bundle,
    /// Build BillardGL from Debian's source, and serve it
    Game,
    /// Run the examples, the toolkits, the scenes and the game in headless Chromium
    Test(tests::Options),
    /// Run the linters on the Rust and the JavaScript that only a page has
    Lint,
    /// Time the scenes beside Emscripten's own emulation of OpenGL
    Bench {
        /// The scenes, or else all of them
        names: Vec<String>,
    },
}

pub fn run(options: &Options) -> Result<()> {
    let modules = || Modules::build(if options.debug { Profile::Debug } else { Profile::Optimised });
    let bundle = || Bundle::build(&modules()?);
    match options.job.as_ref().unwrap_or(&Job::Serve) {
        Job::Serve => serve(&site::build(&modules()?)?, options.port),
        Job::Site => site::build(&modules()?).map(|site| println!("{}", site.display())),
        Job::Bundle => bundle()?.pack(),
        Job::Game => serve(&game::build(&bundle()?)?, options.port),
        Job::Test(options) => tests::run(options, &modules()?),
        Job::Lint => modules::lint(),
        Job::Bench { names } => scenes::time(&bundle()?, names),
    }
}

fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::start(site, port)?;
    println!("Serving at {} until you press Ctrl+C", server.address(""));
    loop {
        std::thread::park();
    }
}

/// A folder in `target/web/`, which is made if it is missing.
fn folder(name: &str) -> Result<PathBuf> {
    let folder = crate::target_folder()?.join("web").join(name);
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// The files with one of these extensions in `folder` and below it, in order.
fn sources(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(sources(&path, extensions)?);
        } else if extensions.iter().any(|&extension| path.extension() == Some(extension.as_ref())) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// The unpacked source of a Debian package, from the machine's own suite unless another is named.
fn debian_source(package: &str, suite: Option<&str>) -> Result<PathBuf> {
    let source = crate::cross::folder(&format!("{package}-source"))?;
    crate::process::succeed(crate::cross::script("unpack_release").arg(&source).arg(package).args(suite))?;
    Ok(source)
}

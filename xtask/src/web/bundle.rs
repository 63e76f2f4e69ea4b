//! What a C or C++ program needs to run on Afterglow in a page.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::emscripten::Emscripten;
use super::modules::{Modules, Profile};
use super::{debian_source, folder, forwarders, sources};
use crate::dist::notices;
use crate::process::succeed;
use crate::workspace;

const NAME: &str = concat!("afterglow-", env!("CARGO_PKG_VERSION"), "-web");

/// The files that have to be beside a program's page.
const DRIVER: [&str; 2] = ["afterglow.wasm", "afterglow.mjs"];

/// What the driver may take to download, after Brotli.
const MOST_BYTES: usize = 1_500_000;

pub struct Bundle {
    folder: PathBuf,
    profile: Profile,
    pub emscripten: Emscripten,
}

impl Bundle {
    pub fn build(modules: &Modules) -> Result<Self> {
        let bundle = Self { folder: folder(NAME)?, profile: modules.profile, emscripten: Emscripten::fetch()? };
        modules.write_driver(&bundle.folder)?;
        let files = ["flags", "libafterglow.js", "include"].map(|file| workspace().join("web").join(file));
        succeed(Command::new("cp").arg("-r").args(files).arg(&bundle.folder))?;

        let library = bundle.folder.join("libafterglow.a");
        let draft = tempfile::tempdir_in(folder("objects")?)?;
        let objects = [bundle.compile_own(draft.path())?, bundle.compile_glu()?].concat();
        let archive = draft.path().join("library.a");
        succeed(bundle.emscripten.tool("emar").arg("qcs").arg(&archive).args(objects))?;
        fs::rename(archive, library)?;
        Ok(bundle)
    }

    fn compile_own(&self, scratch: &Path) -> Result<Vec<PathBuf>> {
        let own = workspace().join("web/c");
        let generated = scratch.join("gl.c");
        fs::write(&generated, forwarders::source())?;
        let includes = [&own, &self.folder.join("include")].map(|folder| format!("-I{}", folder.display()));
        let warnings = ["-Wall", "-Wextra", "-Wno-unused-parameter", "-Werror", "-D_GNU_SOURCE"].map(String::from);
        let sources = [sources(&own, &["c"])?, vec![generated]].concat();
        self.emscripten.compile(&sources, &[&includes[..], &warnings].concat(), scratch)
    }

    /// SGI's GLU, which Emscripten lacks. It never changes, so it is compiled once.
    fn compile_glu(&self) -> Result<Vec<PathBuf>> {
        let objects = folder("objects")?.join("glu");
        if !objects.exists() {
            let source = debian_source("libglu", None)?;
            let mut files = sources(&source.join("src"), &["c", "cc"])?;
            // Another file includes it.
            files.retain(|file| !file.ends_with("priorityq-heap.c"));
            let includes =
                ["include", "src/include", "src/libnurbs/internals", "src/libnurbs/interface", "src/libnurbs/nurbtess"];
            let mut flags = Vec::from_iter(includes.map(|folder| format!("-I{}", source.join(folder).display())));
            flags.extend(["-DLIBRARYBUILD", "-DNDEBUG", "-w", "-Wno-register"].map(String::from));
            let draft = objects.with_extension("partial");
            self.emscripten.compile(&files, &flags, &draft)?;
            fs::rename(draft, &objects)?;
        }
        sources(&objects, &["o"])
    }

    /// `emcc` with the documented flags, to write `product`. The driver is put beside that.
    pub fn emcc(&self, product: &Path) -> Result<Command> {
        for file in DRIVER {
            fs::copy(self.folder.join(file), product.with_file_name(file))?;
        }
        let bundle = self.folder.display();
        let mut emcc = self.emscripten.tool("emcc");
        emcc.args([format!("-I{bundle}/include"), format!("-L{bundle}"), format!("@{bundle}/flags")]);
        emcc.arg("-o").arg(product);
        Ok(emcc)
    }

    /// Writes the archive, unless the driver has grown too large.
    pub fn pack(&self) -> Result<()> {
        ensure!(self.profile == Profile::Optimised, "an archive is always optimised");
        crate::install_packages(&["brotli"])?;
        let mut bytes = 0;
        for file in DRIVER {
            let compressed = Command::new("brotli").arg("--stdout").arg(self.folder.join(file)).output()?;
            ensure!(compressed.status.success(), "brotli has failed");
            bytes += compressed.stdout.len();
        }
        println!("The driver takes {bytes} bytes after Brotli.");
        ensure!(bytes <= MOST_BYTES, "that is more than {MOST_BYTES}");

        for (file, name) in
            [("LICENSE-APACHE", "LICENSE-APACHE"), ("LICENSE-MIT", "LICENSE-MIT"), ("docs/web.md", "README.md")]
        {
            fs::copy(workspace().join(file), self.folder.join(name))?;
        }
        let glu = fs::read_to_string(debian_source("libglu", None)?.join("include/GL/glu.h"))?;
        let glu_licence = glu.split_inclusive("*/").next().unwrap_or_default();
        let notices = format!("libafterglow.a holds SGI's GLU:\n\n{glu_licence}\n\n{}", notices::collect()?);
        fs::write(self.folder.join("THIRD-PARTY"), notices)?;

        let dist = crate::target_folder()?.join("dist");
        fs::create_dir_all(&dist)?;
        let archive = dist.join(format!("{NAME}.tar.gz"));
        let mut tar = Command::new("tar");
        succeed(tar.current_dir(folder("")?).args(["--owner=0", "--group=0", "-czf"]).arg(&archive).arg(NAME))?;
        println!("{}", archive.display());
        Ok(())
    }
}

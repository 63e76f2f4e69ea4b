//! The files of an installation, under its prefix.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::development;
use crate::process::{output, succeed};

/// The name in the library, which `winsys/build.rs` gives it.
pub const LIBRARY: &str = "libafterglow.so.0";
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/afterglow"),
    ("fish", "share/fish/vendor_completions.d/afterglow.fish"),
    ("zsh", "share/zsh/vendor-completions/_afterglow"),
];

pub enum Layout {
    /// No file names the prefix.
    Relocatable,
    /// In `/usr`, with the library in this multiarch folder.
    Debian(String),
}

impl Layout {
    /// Where the library is, under the prefix.
    pub fn library_folder(&self) -> String {
        match self {
            Self::Relocatable => "lib".to_owned(),
            Self::Debian(multiarch) => format!("lib/{multiarch}"),
        }
    }
}

/// What goes into a tree, besides the repository's own files.
pub struct Parts {
    pub command: PathBuf,
    pub driver: PathBuf,
    pub notices: String,
}

impl Parts {
    pub fn install(&self, prefix: &Path, layout: &Layout) -> Result<()> {
        let lib = layout.library_folder();
        let tree = Tree(prefix);
        tree.strip(&self.command, "bin/afterglow")?;
        tree.strip(&self.driver, &format!("{lib}/{LIBRARY}"))?;
        tree.link("lib/afterglow/libafterglow_driver.so", &format!("..{}/{LIBRARY}", &lib["lib".len()..]))?;
        development::install(&tree, layout)?;

        succeed(Command::new(&self.command).arg("man").arg(prefix.join("share/man/man1")))?;
        for (shell, file) in COMPLETIONS {
            tree.write(file, output(Command::new(&self.command).args(["completions", shell]))?)?;
        }
        for file in ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "examples/sdl2.c"] {
            tree.copy(file, &format!("share/doc/afterglow/{file}"))?;
        }
        succeed(
            Command::new("cp").arg("-R").arg(crate::workspace().join("docs")).arg(prefix.join("share/doc/afterglow")),
        )?;
        tree.write("share/doc/afterglow/THIRD-PARTY", &self.notices)?;

        // Whatever the umask was.
        succeed(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(prefix))?;
        succeed(Command::new("chmod").arg("644").arg(prefix.join(lib).join(LIBRARY)))
    }
}

/// A folder in which files are made along with their folders.
pub struct Tree<'a>(pub &'a Path);

impl Tree<'_> {
    pub fn place(&self, file: &str) -> Result<PathBuf> {
        let file = self.0.join(file);
        fs::create_dir_all(file.parent().unwrap_or(self.0))?;
        Ok(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs::write(self.place(file)?, contents)?)
    }

    pub fn copy(&self, source: &str, file: &str) -> Result<()> {
        self.write(file, fs::read(crate::workspace().join(source)).with_context(|| format!("cannot read {source}"))?)
    }

    fn link(&self, file: &str, target: &str) -> Result<()> {
        succeed(Command::new("ln").args(["-s", target]).arg(self.place(file)?))
    }

    fn strip(&self, binary: &Path, file: &str) -> Result<()> {
        succeed(Command::new("strip").arg("--strip-unneeded").arg(binary).arg("-o").arg(self.place(file)?))
    }
}

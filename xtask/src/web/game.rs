//! BillardGL, a GLUT game of 2002, built for a page with no change to its source.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::bundle::Bundle;
use super::{debian_source, folder, site, sources};
use crate::process::succeed;

/// Returns the folder of its page.
pub fn build(bundle: &Bundle) -> Result<PathBuf> {
    let source = debian_source("billard-gl", None)?.join("src");
    let page = folder("game")?;
    let mut emcc = bundle.emcc(&page.join("billard-gl.js"))?;
    emcc.current_dir(&source).args(sources(&source, &["cpp"])?).args(["-O2", "-w", "-std=c++98"]);
    emcc.arg("-I").arg(crate::workspace().join("xtask/src/web/include"));
    for data in ["Texturen", "lang"] {
        emcc.arg("--preload-file").arg(format!("{data}@/usr/share/BillardGL/{data}"));
    }
    succeed(&mut emcc)?;
    fs::write(page.join("index.html"), site::program_page("billard-gl", ""))?;
    Ok(page)
}

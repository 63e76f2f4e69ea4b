//! The licences of the crates that are compiled into the command and the driver.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use serde::Deserialize;

use crate::process::{cargo, output};

const PREFIXES: [&str; 4] = ["LICENSE", "LICENCE", "COPYING", "NOTICE"];

/// Of what `cargo metadata` prints.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    repository: Option<String>,
    /// `None` for the workspace's own.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// A list of the crates, and then each distinct text once, under the crates that have it.
pub fn collect() -> Result<String> {
    let tree = output(cargo("tree").args(["--edges=normal,no-proc-macro", "--prefix=none", "--target=all"]))?;
    let used: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let Metadata { packages } = serde_json::from_str(&output(cargo("metadata").arg("--format-version=1"))?)?;

    let mut notices = "Afterglow is built from these Rust crates, some of them only on other platforms.\n\n".to_owned();
    let mut texts = BTreeMap::<String, BTreeSet<&str>>::new();
    for Package { name, version, license, repository, source, manifest_path } in &packages {
        if source.is_none() || !used.contains(&*format!("{name} v{version}")) {
            continue;
        }
        let [license, repository] = [license, repository].map(|field| field.as_deref().unwrap_or_default());
        notices += &format!("{name} {version}: {license} {repository}\n");
        for entry in fs::read_dir(manifest_path.with_file_name(""))? {
            let entry = entry?;
            let file = entry.file_name().to_string_lossy().to_uppercase();
            if PREFIXES.iter().any(|prefix| file.starts_with(prefix)) && entry.path().is_file() {
                texts.entry(String::from_utf8_lossy(&fs::read(entry.path())?).trim().into()).or_default().insert(name);
            }
        }
    }
    for (text, crates) in texts {
        notices += &format!("\n{}\n{}\n\n{text}\n", "=".repeat(80), Vec::from_iter(crates).join(", "));
    }
    Ok(notices)
}

//! Usage: bindgen MODULE web|bundler FOLDER NAME

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, target, folder, name] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("usage: bindgen MODULE web|bundler FOLDER NAME");
    };
    let mut bindgen = Bindgen::new();
    bindgen.web(target == "web")?.bundler(target == "bundler")?;
    bindgen.input_path(module).out_name(name).omit_default_module_path(false).generate(folder)
}

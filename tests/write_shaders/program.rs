//! Writes a corpus of shaders, and the renderer's own, as wgpu would hand them to each compiler. `cargo xtask compilers`
//! runs it. It is no part of xtask, which would otherwise have to compile naga a second time.
//!
//! Usage: write_shaders CORPUS OUTPUT all|sample
//!
//! Each distinct text becomes a file in OUTPUT that is named by its hash, and a line on standard output:
//! "RECIPIENT STAGE ENTRY_POINT FILE ORIGIN".

mod sample;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use afterglow_renderer::handover::{Pipeline, Recipient};
use afterglow_shader::listing::SavedListing;
use afterglow_shader::naga::back::pipeline_constants::process_overrides;
use afterglow_shader::naga::{self, ShaderStage};
use afterglow_shader::{Capabilities, LinkError, LinkKey, Lowered, Stage, ir};
use anyhow::{Context, Result, anyhow, bail};

/// The shaders that are written in WGSL. A file with no vertex stage of its own is drawn with [`COVER`]'s.
const WGSL_FOLDERS: [&str; 2] = ["renderer/src/builtin", "present/src"];
const COVER: &str = "renderer/src/builtin/cover.wgsl";

/// The inter-stage variables that wgpu has natively.
const NATIVE_VARYINGS: u8 = 31;

/// naga's writers recurse with large frames.
const STACK: usize = 64 << 20;

fn main() -> Result<()> {
    let [corpus, folder, extent] = &Vec::from_iter(env::args().skip(1))[..] else {
        bail!("usage: write_shaders CORPUS OUTPUT all|sample");
    };
    let mut output = Output { folder: folder.into(), lowered: HashSet::new(), files: HashSet::new() };
    let mut files = files_in(Path::new(corpus), "ron")?;
    if extent == "sample" {
        files = sample::choose(files)?;
    }
    let write_all = move || {
        output.write_wgsl()?;
        files.iter().try_for_each(|file| output.write_saved(file).with_context(|| file.display().to_string()))
    };
    thread::Builder::new().stack_size(STACK).spawn(write_all)?.join().map_err(|_| anyhow!("writing panicked"))?
}

fn files_in(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|it| it == extension));
    files.sort();
    Ok(files)
}

fn read_saved(file: &Path) -> Result<SavedListing> {
    ron::from_str(&fs::read_to_string(file)?).with_context(|| format!("{} is no saved shader", file.display()))
}

/// A saved pair as a device of `recipient`'s back end lowers it. `None` if the device has too little room for it.
fn lower(saved: &SavedListing, recipient: Recipient) -> Result<Option<Lowered>> {
    // The oldest Vulkan device stands for `baseline`. A browser's has WebGPU's default limits. The others are a desktop
    // GPU, but for the limits beyond which a shader needs other constructs.
    let least = Capabilities { max_vertex_inputs: Some(16), max_textures: Some(16), ..Capabilities::default() };
    let capabilities = match recipient {
        Recipient::Vulkan10 => Capabilities { max_bound_constants: 1024, ..least },
        Recipient::WebGpu => recipient.adapt(Capabilities { clip_distances: true, ..least }),
        _ => recipient.adapt(Capabilities { clip_distances: true, max_varyings: NATIVE_VARYINGS, ..least }),
    };
    let mut key = LinkKey { capabilities, ..saved.key.clone() };
    for (_, sampler) in &mut key.samplers {
        // It is a workaround for one Vulkan driver.
        sampler.anisotropic &= recipient == Recipient::Vulkan13;
    }
    match Lowered::new(&saved.vertex, &saved.fragment, &key) {
        Ok(lowered) => Ok(Some(lowered)),
        Err(LinkError::TooManyVaryings { .. }) if capabilities.max_varyings < NATIVE_VARYINGS => Ok(None),
        Err(error) => Err(error).with_context(|| format!("it does not link for {recipient:?}")),
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

struct Output {
    folder: PathBuf,
    /// The hashes of the lowered pairs so far, each with its recipient.
    lowered: HashSet<u64>,
    files: HashSet<String>,
}

impl Output {
    fn write_saved(&mut self, file: &Path) -> Result<()> {
        let saved = read_saved(file)?;
        let origin = file.display().to_string();
        let mut latest = None;
        for recipient in Recipient::ALL {
            // DXC follows FXC, and gets the same modules.
            if recipient != Recipient::Dxc {
                latest = lower(&saved, recipient)?;
            }
            let Some(lowered) = latest.as_ref().filter(|it| self.lowered.insert(hash((it, recipient)))) else {
                continue;
            };
            let mut pipeline = Pipeline::linked(recipient, lowered.translate());
            for (stage, naga_stage) in [(Stage::Vertex, ShaderStage::Vertex), (Stage::Fragment, ShaderStage::Fragment)]
            {
                // The C library's loops are trusted, and the Rust API's are not.
                let has_loop = lowered.program(stage).instructions().contains(&ir::Instruction::Loop);
                for bounds_loops in [false, true].into_iter().filter(|&bounds| has_loop || !bounds) {
                    pipeline.bounds_loops = bounds_loops;
                    self.write(&pipeline, recipient, naga_stage, &origin)?;
                }
            }
        }
        Ok(())
    }

    fn write_wgsl(&mut self) -> Result<()> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let cover = stages_of(&root.join(COVER))?.remove(0);
        for folder in WGSL_FOLDERS {
            for file in files_in(&root.join(folder), "wgsl")? {
                let stages = stages_of(&file)?;
                let vertex = stages.iter().find(|it| it.entry_points[0].stage == ShaderStage::Vertex).unwrap_or(&cover);
                for module in &stages {
                    let naga::EntryPoint { stage, name, .. } = &module.entry_points[0];
                    let modules = match stage {
                        ShaderStage::Vertex => continue,
                        ShaderStage::Fragment => vec![vertex.clone(), module.clone()],
                        _ => vec![module.clone()],
                    };
                    self.write_stages(&modules, &format!("{}: {name}", file.display()))?;
                }
            }
        }
        Ok(())
    }

    fn write_stages(&mut self, modules: &[naga::Module], origin: &str) -> Result<()> {
        for recipient in Recipient::ALL {
            let pipeline = Pipeline::new(recipient, modules.to_vec());
            for module in modules {
                self.write(&pipeline, recipient, module.entry_points[0].stage, origin)?;
            }
        }
        Ok(())
    }

    fn write(&mut self, pipeline: &Pipeline, recipient: Recipient, stage: ShaderStage, origin: &str) -> Result<()> {
        let written = pipeline.write(stage).map_err(|error| anyhow!(error));
        let written = written.with_context(|| format!("{origin}: naga cannot write {stage:?} for {recipient:?}"))?;
        let extension = match recipient {
            Recipient::Vulkan10 | Recipient::Vulkan13 => "spv",
            Recipient::Fxc | Recipient::Dxc => "hlsl",
            Recipient::Metal => "metal",
            Recipient::WebGpu => "wgsl",
        };
        let file = format!("{recipient:?}-{:016x}.{extension}", hash(&written.code)).to_lowercase();
        if self.files.insert(file.clone()) {
            fs::write(self.folder.join(&file), &written.code)?;
            println!("{recipient:?} {stage:?} {} {file} {origin}", written.entry_point);
        }
        Ok(())
    }
}

/// A module for each entry point of a WGSL file, with its overrides at their defaults.
fn stages_of(file: &Path) -> Result<Vec<naga::Module>> {
    let module = naga::front::wgsl::parse_str(&fs::read_to_string(file)?)?;
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::all());
    let info = validator.validate(&module)?;
    let alone = |entry: &naga::EntryPoint| {
        let (alone, _) = process_overrides(&module, &info, Some((entry.stage, &entry.name)), &Default::default())?;
        Ok(alone.into_owned())
    };
    module.entry_points.iter().map(alone).collect()
}

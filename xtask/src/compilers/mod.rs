//! `cargo xtask compilers`: has FXC, DXC, Tint and spirv-val check the shaders that the tests and games make.

mod checker;
mod direct3d;
mod gather;
mod tint;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, output, succeed};
use checker::{Compiler, Verdict};

/// A player would take a longer wait for one stage as a hang.
const LONGEST_COMPILE: Duration = Duration::from_secs(20);

/// The one refusal that is expected. Vulkan wants the sample mask to be an array. naga 31 validates only a scalar, and
/// writes it to SPIR-V as it is, so no module can avoid this.
const NAGAS_SAMPLE_MASK: &str = "VUID-SampleMask-SampleMask-04359";

/// Which shaders to check, and with what.
#[derive(clap::Args)]
pub struct Options {
    /// What to run for its shaders
    #[arg(value_enum, default_values = ["tests", "piglit", "games"], conflicts_with = "corpus")]
    sources: Vec<gather::Source>,
    /// Run nothing, and check the shaders that the `corpus` setting has saved in this folder
    #[arg(long, value_name = "FOLDER")]
    corpus: Option<PathBuf>,
    /// Check only enough shaders to have every construct
    #[arg(long)]
    sample: bool,
    /// The compiler to check with; may be repeated
    #[arg(long, value_enum, default_values = ["spirv-val", "fxc", "dxc", "tint"])]
    compiler: Vec<Compiler>,
    /// Use the programs as they were last built
    #[arg(long)]
    no_build: bool,
}

/// One stage, as `tests/write_shaders/` has written it for one recipient.
struct Shader {
    /// As `afterglow_renderer::handover::Recipient` names it.
    recipient: String,
    /// As naga names it.
    stage: String,
    entry_point: String,
    /// Its name in the folder of written shaders, which is a hash of its contents.
    file: String,
    /// What it was made from.
    origin: String,
}

impl Shader {
    fn parse(line: &str) -> Result<Self> {
        let fields = Vec::from_iter(line.splitn(5, ' ').map(String::from));
        let [recipient, stage, entry_point, file, origin] = fields.try_into().ok().context("a line is cut short")?;
        Ok(Self { recipient, stage, entry_point, file, origin })
    }
}

/// Fails if a compiler refuses any shader.
pub fn run(options: &Options) -> Result<()> {
    let folder = crate::target_folder()?.join("compilers");
    let corpus = match &options.corpus {
        Some(corpus) => corpus.clone(),
        None => gather::run(&options.sources, &folder.join("corpus"), options.no_build)?,
    };
    let written = folder.join("written");
    let shaders = write(&corpus, &written, options)?;
    let mut refusals = 0;
    for &compiler in &options.compiler {
        let shaders = Vec::from_iter(shaders.iter().filter(|shader| compiler.takes(shader)));
        let verdicts = compiler.check(&shaders, &written, &folder)?;
        refusals += summarize(compiler, &shaders, &verdicts);
    }
    ensure!(refusals == 0, "{refusals} shaders were refused. Their files are in {}", written.display());
    Ok(())
}

/// Links the corpus for each back end, and writes it to `folder` in their languages.
fn write(corpus: &Path, folder: &Path, options: &Options) -> Result<Vec<Shader>> {
    if !options.no_build {
        succeed(cargo("build").args(["--quiet", "--workspace", "--example=write_shaders"]))?;
    }
    ensure!(fs::read_dir(corpus).is_ok_and(|mut files| files.next().is_some()), "{} has no shaders", corpus.display());
    renew(folder)?;
    let mut writer = Command::new(crate::target_folder()?.join("debug/examples/write_shaders"));
    writer.arg(corpus).arg(folder).arg(if options.sample { "sample" } else { "all" });
    output(&mut writer)?.lines().map(Shader::parse).collect()
}

/// Makes an empty folder, in place of any that is there.
fn renew(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(fs::create_dir_all(folder)?)
}

/// Prints a line about one compiler's verdicts, and returns the number of unexpected refusals.
fn summarize(compiler: Compiler, shaders: &[&Shader], verdicts: &[Verdict]) -> usize {
    let messages = Vec::from_iter(verdicts.iter().filter_map(|verdict| verdict.refusal.as_ref()));
    let expected = messages.iter().filter(|message| message.contains(NAGAS_SAMPLE_MASK)).count();
    let refusals = messages.len() - expected;
    print!("{compiler:?}: {} shaders, {} refused", shaders.len(), messages.len());
    if expected > 0 {
        print!(", {expected} of them as expected, for naga's sample mask");
    }
    let mut times =
        Vec::from_iter(verdicts.iter().zip(shaders).filter_map(|(it, shader)| Some((it.time?, &shader.file))));
    times.sort();
    if let Some((longest, file)) = times.last() {
        print!("; CPU time {:?} at the median, and {longest:?} at most, for {file}", times[times.len() / 2].0);
    }
    println!();
    refusals
}

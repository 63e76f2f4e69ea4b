//! `cargo xtask differ`: random sequences of calls, valid or not, compared with llvmpipe or with merging turned off.

mod compare;
mod expected;
mod lines;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use fastrand::Rng;

use crate::script::{self, Driver, Grammar, Worker};
use compare::{Pair, Verdict};
use expected::Expected;

/// A value on the very brink of a rounding stays on one side through this many nudges once in 65,536 times.
const NUDGES: u64 = 16;
/// Fewer serve while shrinking, since what is left is checked again.
const NUDGES_WHILE_SHRINKING: u64 = 3;

/// Which sequences to run.
#[derive(clap::Args)]
pub struct Options {
    /// [default: all of them]
    suites: Vec<Suite>,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Sequences of each suite
    #[arg(long, default_value_t = 100)]
    count: u64,
    /// Leave a suite after this many seconds
    #[arg(long)]
    seconds: Option<u64>,
    /// Shrink only this many mismatches of each suite
    #[arg(long, default_value_t = 3)]
    shrink: usize,
    /// Compare a script from a file, as the first suite would, and make none
    #[arg(long, value_name = "FILE")]
    replay: Vec<PathBuf>,
    #[command(flatten)]
    build: crate::Build,
}

/// Each is a rule of the grammars.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Suite {
    /// Setters, attribute stacks, display lists and objects, and then every getter
    State,
    /// Uploads, copies and read-backs of textures and buffers
    Pixels,
    /// Transformation and lighting, through the raster position, feedback and selection
    Vertices,
    /// Pictures by fixed function
    Drawing,
    /// Pictures by assembly programs and GLSL
    Programs,
    /// Pictures from depth, float and compressed textures, sprites, and NVIDIA's and ATI's fragment stages
    Sampling,
    /// Drawing to textures and to several buffers, blits, and rectangles of depth and stencil
    Targets,
    /// The extensions that came after 2.1: instances, integers, samplers, swizzles, clamps and conditions
    Later,
    /// Slanted, wide and smooth lines and outlines, from every source of vertices
    Lines,
    /// Many draws between pictures, compared with Afterglow's own with merging off
    Merging,
    /// Bad enumerants, values and names among setters and objects, and then every getter
    Refusals,
    /// Pictures after wrong calls, and from mapped buffers and incomplete textures and framebuffers
    Sloppy,
    /// Pictures from degenerate lights, matrices, normals, fog and texture coordinates
    Degenerate,
    /// Pictures by assembly programs and GLSL whose arithmetic is undefined
    Undefined,
}

impl Suite {
    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    fn grammar(self) -> Result<Grammar> {
        let shared = ["state", "pixels", "vertices", "drawing", "assembly", "glsl"];
        // These add alternatives to the shared rules, so other suites must not load them.
        let own: &[&str] = match self {
            Self::State | Self::Pixels | Self::Vertices | Self::Drawing | Self::Programs => &[],
            Self::Sampling => &["sampling"],
            Self::Targets => &["targets"],
            Self::Later => &["targets", "later"],
            Self::Lines => &["lines"],
            Self::Merging => &["merging"],
            Self::Refusals => &["refusals"],
            Self::Sloppy => &["refusals", "sloppy"],
            Self::Degenerate => &["degenerate"],
            Self::Undefined => &["undefined"],
        };
        Grammar::load(&[&shared, own].concat())
    }

    fn pair(self, afterglow: &Path) -> Result<Pair> {
        let is_exact = self == Self::Merging;
        let reference = Worker::start(if is_exact { Driver::Unmerged } else { Driver::Llvmpipe }, afterglow)?;
        Ok(Pair { ours: Worker::start(Driver::Afterglow, afterglow)?, reference, is_exact })
    }
}

/// Fails if a sequence mismatches that is not on the expected list, or one that is on it does not.
pub fn run(options: &Options) -> Result<()> {
    let afterglow = options.build.command()?;
    let suites = if options.suites.is_empty() { Suite::value_variants() } else { &options.suites };
    let mut surprises = 0;
    if options.replay.is_empty() {
        let expected = Expected::load()?;
        for &suite in suites {
            surprises += run_suite(suite, &mut suite.pair(&afterglow)?, &expected, options)?;
        }
    } else {
        let mut pair = suites[0].pair(&afterglow)?;
        for path in &options.replay {
            let verdict = pair.compare(&fs::read_to_string(path)?, NUDGES)?;
            surprises += usize::from(!matches!(verdict, Verdict::Same));
            report(path, &verdict);
        }
    }
    ensure!(surprises == 0, "{surprises} sequences are not as expected");
    Ok(())
}

/// Returns how many sequences were not as expected.
fn run_suite(suite: Suite, pair: &mut Pair, expected: &Expected, options: &Options) -> Result<usize> {
    let name = suite.name();
    let grammar = suite.grammar()?;
    let folder = crate::target_folder()?.join("differ");
    fs::create_dir_all(&folder)?;
    let start = Instant::now();
    let mut sequences = 0;
    let mut mismatches = 0;
    let mut known = 0;
    let mut mended = 0;
    while sequences < options.count && options.seconds.is_none_or(|most| start.elapsed().as_secs() < most) {
        let seed = options.seed + sequences;
        sequences += 1;
        let mut script = grammar.generate(&name, &mut Rng::with_seed(seed))?;
        let mut verdict = pair.compare(&script, NUDGES)?;
        match (&verdict, expected.contains(suite, seed)) {
            (Verdict::Same, false) => continue,
            (Verdict::Same, true) => {
                println!("{name} {seed} no longer mismatches: take it out of {}", Expected::PATH);
                mended += 1;
                continue;
            }
            // The list excuses a difference, but never a crash or a hang.
            (Verdict::Different(_), true) => {
                known += 1;
                continue;
            }
            _ => mismatches += 1,
        }
        if mismatches <= options.shrink {
            let shrunk = shrink(pair, &script, &verdict)?;
            let again = pair.compare(&shrunk, NUDGES)?;
            if !matches!(again, Verdict::Same) {
                println!("\n{shrunk}");
                script = shrunk;
                verdict = again;
            }
        }
        let path = folder.join(format!("{name}-{seed}.gl"));
        fs::write(&path, script)?;
        report(&path, &verdict);
    }
    let elapsed = start.elapsed();
    println!("{name}: {sequences} sequences in {elapsed:.0?}, {known} mismatch as expected and {mismatches} others");
    Ok(mismatches + mended)
}

/// The first step, and as few of the others as show the first mismatch.
fn shrink(pair: &mut Pair, script: &str, verdict: &Verdict) -> Result<String> {
    let steps = script::steps(script);
    let first = if let Verdict::Different(differences) = verdict { differences.first() } else { None };
    let end = first.map_or(steps.len(), |first| first.ours.step).max(1);
    let last = steps.get(end..=end).unwrap_or_default();
    let join = |middle: &[&str]| [&steps[..1], middle, last].concat().join("\n");
    let mut still_fails = |middle: &[&str]| {
        Ok(match (pair.compare(&join(middle), NUDGES_WHILE_SHRINKING)?, first) {
            (Verdict::Different(found), Some(first)) => {
                found.iter().any(|it| it.ours.call == first.ours.call && it.ours.step == middle.len() + 1)
            }
            (verdict, first) => matches!(verdict, Verdict::Failed(_)) && first.is_none(),
        })
    };
    // Each draw compiles shaders at each attempt, so first try without those whose pictures agreed.
    let mut middle = steps[1..end].to_vec();
    let undrawn = Vec::from_iter(middle.iter().copied().filter(|step| !step.contains("glReadPixels")));
    if still_fails(&undrawn)? {
        middle = undrawn;
    }
    Ok(join(&script::shrink(middle, still_fails)?))
}

fn report(path: &Path, verdict: &Verdict) {
    let path = path.display();
    match verdict {
        Verdict::Same => println!("{path}: the same"),
        Verdict::Failed(failure) => println!("{path}: {failure}"),
        Verdict::Different(differences) => {
            differences.iter().take(4).for_each(|it| println!("{path}: step {}: {it}", it.ours.step + 1));
        }
    }
}

//! `cargo xtask fuzz`: bad input for the two compilers and the entry points, on wgpu's `noop` back end.
//!
//! A find is a panic, a wgpu or naga validation error, a hang, the use of more memory than the cap, or a program that
//! is accepted and then cannot draw.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use fastrand::Rng;

use crate::process;
use crate::script::{self, Driver, Grammar, Observation, Worker};

/// What to fuzz, and for how long.
#[derive(clap::Args)]
pub struct Options {
    /// [default: all of them]
    targets: Vec<Target>,
    /// Seconds for each target. It runs at least one case, so 0 repeats the find of one seed
    #[arg(long, default_value_t = 1200)]
    seconds: u64,
    /// The first seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Leave a target after this many finds
    #[arg(long, default_value_t = 3)]
    finds: usize,
    #[command(flatten)]
    build: crate::Build,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    /// ARB vertex and fragment programs
    Assembly,
    /// Programs in NVIDIA's options and languages
    Vendors,
    /// GLSL shaders
    Glsl,
    /// Every entry point, with wrong enums, negative and huge sizes, NaNs and deleted names
    Calls,
}

enum Outcome {
    Refused,
    Accepted,
    Find(String),
}

/// Fails if there is a find.
pub fn run(options: &Options) -> Result<()> {
    let mut finds = 0;
    for &target in if options.targets.is_empty() { Target::value_variants() } else { &options.targets } {
        let name = format!("{target:?}").to_lowercase();
        finds += if let Target::Calls = target {
            let test = misuse_test()?;
            repeat(&name, options, |seed| misuse(&test, seed))?
        } else {
            let mut worker = Worker::start(Driver::Noop, &options.build.command()?)?;
            let grammar =
                Grammar::load(&["state", "pixels", "vertices", "drawing", "assembly", "glsl", "fuzz", "vendors"])?;
            repeat(&name, options, |seed| compile(&mut worker, &grammar, &name, seed))?
        };
    }
    ensure!(finds == 0, "{finds} finds");
    Ok(())
}

/// Runs one seed after another, and returns the number of finds.
fn repeat(name: &str, options: &Options, mut case: impl FnMut(u64) -> Result<Outcome>) -> Result<usize> {
    let start = Instant::now();
    let mut cases = 0;
    let mut accepted = 0;
    let mut finds = 0;
    while cases == 0 || start.elapsed().as_secs() < options.seconds && finds < options.finds {
        let seed = options.seed + cases;
        cases += 1;
        match case(seed)? {
            Outcome::Refused => {}
            Outcome::Accepted => accepted += 1,
            Outcome::Find(report) => {
                finds += 1;
                println!("{report}\nRepeat it with: cargo xtask fuzz {name} --seed {seed} --seconds 0\n");
            }
        }
    }
    println!("{name}: {cases} cases in {:.0?}, {accepted} accepted, {finds} finds", start.elapsed());
    Ok(finds)
}

/// Builds `gl_api/tests/misuse.rs`, with the features that `scripts/test.sh` has built everything with.
/// It is optimised, and keeps its checks for overflow, which a release build lacks.
fn misuse_test() -> Result<PathBuf> {
    let arguments = ["--quiet", "--workspace", "--test", "misuse", "--no-run", "--message-format=json"];
    let output = process::output(process::cargo("test").args(arguments).env("CARGO_PROFILE_TEST_OPT_LEVEL", "2"))?;
    let messages: Vec<serde_json::Value> = output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let mut executables = messages.iter().filter_map(|message| message["executable"].as_str());
    Ok(executables.find(|path| path.contains("/misuse-")).context("the test `misuse` does not build")?.into())
}

fn misuse(test: &Path, seed: u64) -> Result<Outcome> {
    let mut command = Command::new("prlimit");
    command.args([Worker::MEMORY, "--core=0", "timeout", &Worker::SECONDS.to_string()]).arg(test).arg("--nocapture");
    command.env("MISUSE_SEEDS", format!("{seed}..{}", seed + 1)).env("AFTERGLOW_STRICT", "1");
    let output = command.output().context("cannot run prlimit (Debian's package util-linux)")?;
    let log = String::from_utf8_lossy(&output.stderr);
    Ok(match output.status {
        status if status.success() => Outcome::Accepted,
        status => Outcome::Find(format!("{log}The test ended with {status}. MISUSE_TRACE=1 prints each call.")),
    })
}

/// Makes a script that loads programs and draws, damages the programs in half of the cases, and plays it.
fn compile(worker: &mut Worker, grammar: &Grammar, name: &str, seed: u64) -> Result<Outcome> {
    let rng = &mut Rng::with_seed(seed);
    let script = grammar.generate(&format!("fuzz_{name}"), rng)?;
    let junk = (0..4).map(|_| grammar.generate(&format!("{name}_junk"), rng)).collect::<Result<Vec<_>>>()?;
    // Every second piece is a string, and the long ones are programs.
    let mut pieces = Vec::from_iter(script.split('"').map(tokens));
    let programs = Vec::from_iter((1..pieces.len()).step_by(2).filter(|&at| pieces[at].len() > 1));
    let victim = rng.choice(programs.iter().copied()).context("the script has no program")?;
    for junk in &junk[..[0, 0, 0, 1, 1, 4][rng.usize(..6)]] {
        mutate(&mut pieces[victim], junk, rng);
    }
    let join = |pieces: &[Vec<&str>]| Vec::from_iter(pieces.iter().map(|piece| piece.concat())).join("\"");

    let outcome = judge(worker, &join(&pieces))?;
    let Outcome::Find(report) = &outcome else { return Ok(outcome) };
    // A hang would take its minute again at each attempt.
    for at in programs.into_iter().filter(|_| !report.contains("hung for")) {
        pieces[at] = script::shrink(pieces[at].clone(), |tokens| {
            pieces[at] = tokens.to_vec();
            Ok(matches!(judge(worker, &join(&pieces))?, Outcome::Find(_)))
        })?;
    }
    let script = join(&pieces);
    let folder = crate::target_folder()?.join("fuzz");
    let path = folder.join(format!("{name}-{seed}.gl"));
    fs::create_dir_all(&folder).and_then(|()| fs::write(&path, &script))?;
    Ok(Outcome::Find(format!("{script}\n{}: {report}", path.display())))
}

/// The last thing that the script asks is whether the program was accepted, and its last step draws.
fn judge(worker: &mut Worker, script: &str) -> Result<Outcome> {
    let observations = match worker.play(script, 0)? {
        Ok(observations) => observations,
        Err(failure) => return Ok(Outcome::Find(failure.to_string())),
    };
    let status = observations.iter().rfind(|it| it.call != Observation::ERROR).context("the script asks nothing")?;
    Ok(match observations.last() {
        _ if status.is_zero() => Outcome::Refused,
        Some(error) if !error.is_zero() => Outcome::Find(format!("drawing gives error {:?}", error.values())),
        _ => Outcome::Accepted,
    })
}

/// Words and single marks, each with the spaces after it.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let after = text.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == '_');
        let after = if after.len() < text.len() { after } else { &text[first.len_utf8()..] };
        let (token, rest) = text.split_at(text.len() - after.trim_start_matches(' ').len());
        tokens.push(token);
        text = rest;
    }
    tokens
}

fn mutate<'a>(tokens: &mut Vec<&'a str>, junk: &'a str, rng: &mut Rng) {
    let at = rng.usize(..tokens.len());
    let other = rng.usize(..tokens.len());
    let run = at..tokens.len().min(at + rng.usize(1..8));
    match rng.u8(..8) {
        0 if run.len() < tokens.len() => drop(tokens.drain(run)),
        1 => drop(tokens.splice(other..other, tokens[run].to_vec())),
        2 => drop(tokens.splice(at..at, tokens[run].repeat(1 << rng.u8(..12)))),
        3 => tokens.insert(at, junk),
        4 => tokens[at] = junk,
        // A token of the same class is the likeliest to get past the parser.
        _ => {
            let class = |token: &str| token.chars().next().map(|it| (it.is_alphabetic(), it.is_numeric()));
            let mut candidates = std::iter::once(junk).chain(tokens[other..].iter().copied());
            tokens[at] = candidates.find(|it| class(it) == class(tokens[at])).unwrap_or(junk);
        }
    }
}

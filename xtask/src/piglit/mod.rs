//! `cargo xtask piglit`: picks tests, runs them in parallel, and reports what differs from the expected.

mod catalogue;
pub mod lists;
mod runner;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use catalogue::Catalogue;
use lists::List;
use runner::{Gl, Outcome, Runner};

use crate::vulkan::Vulkan;

/// What to run, and how.
#[derive(clap::Parser)]
pub struct Options {
    /// Lists in tests/piglit/, such as `core` [default: all of them]
    lists: Vec<String>,
    /// Keep the names that contain this text; may be repeated
    #[arg(short, long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Run the test of exactly this name, listed or not; may be repeated
    #[arg(short, long, value_name = "NAME", conflicts_with_all = ["lists", "unlisted"])]
    test: Vec<String>,
    /// Pick from the tests that piglit knows and no list has
    #[arg(long, requires = "filter", conflicts_with = "lists")]
    unlisted: bool,
    /// Keep the tests that did not pass when they last ran
    #[arg(long)]
    failed: bool,
    /// Keep every Nth of the tests picked
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// Run with `lenient-glsl` on, as players do. A test that demands a refusal may then fail
    #[arg(long)]
    lenient: bool,
    /// The Vulkan driver. Its own expected failures are in tests/backends/
    #[arg(long, default_value = "own")]
    vulkan: Vulkan,
    /// Run Mesa's Zink in Afterglow's place, to see whether a failure is the Vulkan driver's
    #[arg(long)]
    zink: bool,
    /// Tests to run at once [default: the number of processors]
    #[arg(short, long)]
    jobs: Option<NonZeroUsize>,
    /// Seconds that one test may take
    #[arg(long, default_value_t = 120)]
    timeout: u64,
    /// Where piglit is installed
    #[arg(long, value_name = "DIR", default_value = "/usr/lib/x86_64-linux-gnu/piglit")]
    piglit: PathBuf,
    #[command(flatten)]
    build: crate::Build,
}

impl Options {
    fn pick<'a>(
        &'a self,
        catalogue: &'a Catalogue,
        lists: &'a BTreeMap<String, List>,
        failed: &BTreeSet<String>,
    ) -> Result<Vec<&'a str>> {
        for name in &self.lists {
            ensure!(lists.contains_key(name), "there is no list {name}, only {:?}", lists.keys());
        }
        let mut names: Vec<&String> = if !self.test.is_empty() {
            self.test.iter().collect()
        } else if self.unlisted {
            catalogue.keys().filter(|name| lists.values().all(|list| !list.tests.contains(*name))).collect()
        } else {
            let chosen = lists.iter().filter(|(name, _)| self.lists.is_empty() || self.lists.contains(name));
            chosen.flat_map(|(_, list)| &list.tests).collect()
        };
        names.retain(|name| self.filter.is_empty() || self.filter.iter().any(|text| name.contains(text)));
        names.retain(|name| !self.failed || failed.contains(*name));
        for name in &names {
            ensure!(catalogue.contains_key(*name), "piglit has no test \"{name}\"");
        }
        ensure!(!names.is_empty(), "no test matches");
        Ok(names.into_iter().step_by(self.every.get()).map(String::as_str).collect())
    }
}

/// Fails if any test's result is not the expected one.
pub fn run(options: &Options) -> Result<()> {
    let folder = crate::target_folder()?.join("piglit");
    fs::create_dir_all(&folder)?;
    let failed_file = folder.join("failed.txt");
    let mut failed = lists::names(&fs::read_to_string(&failed_file).unwrap_or_default());
    let catalogue = catalogue::load(&options.piglit)?;
    let lists = lists::load()?;
    let names = options.pick(&catalogue, &lists, &failed)?;
    let mode_failures = lists::mode_failures(options.lenient)?;
    let drivers_failures = options.vulkan.expected_failures()?;
    let fails_on_lavapipe = |name: &str| lists.values().any(|list| list.expected_failures.contains(name));
    let expected_to_fail =
        |name: &str| mode_failures.contains(name) || drivers_failures.contains(name) || fails_on_lavapipe(name);
    let is_excused = |name: &str, outcome| {
        options.lenient && outcome == Outcome::Fail && catalogue::demands_refusal(&catalogue[name])
    };
    // Some of those come from lavapipe's rounding, and another driver's may suit the test.
    let may_pass = |name: &str| options.vulkan != Vulkan::Own && fails_on_lavapipe(name);
    let as_expected = |name: &str, outcome| match outcome {
        Outcome::Pass => !expected_to_fail(name) || may_pass(name),
        _ => expected_to_fail(name) || is_excused(name, outcome),
    };

    let timeout = Duration::from_secs(options.timeout);
    let afterglow = options.build.command()?;
    let launcher = options.vulkan.prepare(&afterglow)?;
    let gl = if options.zink { Gl::Zink } else { Gl::Afterglow(afterglow) };
    let runner = Runner::new(launcher, gl, &options.piglit, timeout, options.lenient)?;
    println!("{} tests on {}; logs in {}", names.len(), runner.renderer()?, folder.display());
    let start = Instant::now();
    let jobs = options.jobs.map_or_else(std::thread::available_parallelism, Ok)?;
    let outcomes = in_parallel(&names, jobs, |name| {
        let outcome = runner.run(&catalogue[name], &log_path(&folder, name)).with_context(|| name.to_owned())?;
        match outcome {
            _ if as_expected(name, outcome) => {}
            Outcome::Pass => println!("Pass, but listed as an expected failure: {name}"),
            _ => println!("{outcome:?}: {name}"),
        }
        Ok(outcome)
    })?;

    failed.retain(|name| !outcomes.contains_key(name.as_str()));
    failed.extend(outcomes.iter().filter(|(_, outcome)| **outcome != Outcome::Pass).map(|(name, _)| name.to_string()));
    fs::write(failed_file, failed.iter().map(|name| format!("{name}\n")).collect::<String>())?;

    for (name, list) in &lists {
        print_score(name, list.tests.iter().filter_map(|test| outcomes.get(test.as_str()).copied()).collect());
    }
    print_score(&format!("all, in {:.0?}", start.elapsed()), outcomes.values().copied().collect());
    if options.lenient {
        let excused = outcomes.iter().filter(|(name, outcome)| is_excused(name, **outcome)).count();
        println!("{excused} of the failures say in their own files that they demand a refusal");
    }
    let surprises = outcomes.iter().filter(|(name, outcome)| !as_expected(name, **outcome)).count();
    ensure!(surprises == 0, "{surprises} results differ from the expected ones");
    Ok(())
}

fn in_parallel<'a>(
    names: &[&'a str],
    jobs: NonZeroUsize,
    run: impl Fn(&str) -> Result<Outcome> + Sync,
) -> Result<BTreeMap<&'a str, Outcome>> {
    let queue = Mutex::new(names.iter().copied());
    let next = || queue.lock().expect("taking a name does not panic").next();
    let work = || std::iter::from_fn(next).map(|name| Ok((name, run(name)?))).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
    })
}

fn log_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{}.log", name.replace([' ', '/'], "_")))
}

fn print_score(title: &str, outcomes: Vec<Outcome>) {
    use Outcome::*;
    if outcomes.is_empty() {
        return;
    }
    let [pass, fail, skip, crash, timeout] =
        [Pass, Fail, Skip, Crash, Timeout].map(|kind| outcomes.iter().filter(|outcome| **outcome == kind).count());
    let total = outcomes.len();
    let percent = 100.0 * pass as f64 / outcomes.len() as f64;
    println!(
        "{title}: {pass}/{total} pass ({percent:.1}%); {fail} fail, {skip} skip, {crash} crash, {timeout} timeout"
    );
}

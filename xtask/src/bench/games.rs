//! Replays of real games, recorded once on llvmpipe with apitrace.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::driver::Driver;
use super::recipe::Recipe;
use super::{Bench, Timed, text};

/// A recording stops at this size, which keeps a replay short.
const LONGEST_TRACE: u64 = 90_000_000;

const PACKAGES: [&str; 3] = ["apitrace", "apitrace-tracers", "xdotool"];

pub fn time(bench: &Bench) -> Result<()> {
    crate::install_packages(&PACKAGES)?;
    bench.drivers().into_iter().try_for_each(|driver| driver.check(bench))?;
    bench.compare(&bench.chosen(Recipe::all()?.into_keys()), "Seconds", |name| replay_of(bench, name))
}

/// Runs each replay once, for what the driver is set to gather from it.
pub fn replay(bench: &Bench) -> Result<()> {
    crate::install_packages(&PACKAGES)?;
    Driver::Afterglow.check(bench)?;
    for name in bench.chosen(Recipe::all()?.into_keys()) {
        let Timed { program, arguments, .. } = replay_of(bench, &name)?;
        Driver::Afterglow.run(bench, program, &arguments)?;
        println!("Replayed {name}");
    }
    Ok(())
}

/// The command that replays a game, which is recorded first if it has not been.
fn replay_of(bench: &Bench, name: &str) -> Result<Timed> {
    let folder = bench.options.traces.as_ref().unwrap_or(&bench.folder);
    let trace = folder.join(format!("{name}.trace"));
    if !trace.exists() {
        record(bench, Recipe::all()?.get(name).with_context(|| format!("there is no recipe for {name}"))?, &trace)?;
    }
    Ok(Timed {
        program: "glretrace".into(),
        arguments: vec!["-b".into(), text(&trace)],
        label: " secs",
        most_seconds: 300,
    })
}

fn record(bench: &Bench, recipe: &Recipe, trace: &Path) -> Result<()> {
    let xdotool = |arguments: &str| {
        let mut command = Command::new("timeout");
        command.args(["60", "xdotool"]).args(arguments.split(' ')).env("DISPLAY", bench.xvfb.display()).output()
    };
    let home = recipe.home()?;
    let recording = home.path().join("recording.trace");
    // Some games take no keys unless the pointer is over them.
    xdotool("mousemove 500 400")?;
    let mut command = recipe.command(bench, Driver::Llvmpipe, &home, &["apitrace", "trace", "-o", &text(&recording)]);
    // With no rasteriser, occlusion queries would see nothing and the game would draw less.
    let mut game = command.env_remove("LP_NO_RAST").stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    // There is no window manager to do this.
    let focus = || xdotool("search --sync --onlyvisible --name . windowfocus");
    focus()?;

    let end = Instant::now() + Duration::from_secs(recipe.seconds);
    let mut steps = recipe.input.iter();
    while game.try_wait()?.is_none()
        && Instant::now() < end
        && !recording.metadata().is_ok_and(|it| it.len() > LONGEST_TRACE)
    {
        let step = steps.next();
        sleep(Duration::from_secs_f64(step.map_or(0.05, |(wait, _)| *wait)));
        if let Some((_, input)) = step {
            focus()?;
            xdotool(input)?;
        }
    }
    Recipe::stop(game)?;
    for (_, input) in &recipe.input {
        let held = input.split("keydown ").skip(1).filter_map(|rest| rest.split(' ').next());
        held.map(|key| xdotool(&format!("keyup {key}"))).try_for_each(|result| result.map(drop))?;
    }
    fs::copy(recording, trace).map(drop).context("the game left no recording")
}

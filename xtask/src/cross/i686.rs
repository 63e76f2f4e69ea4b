//! `cargo xtask i686`: 32-bit programs, through `afterglow run`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::folder;
use super::sandbox::{Sandbox, i386_root};
use super::target::Target;
use crate::process::{output, renderers, succeed};
use crate::tally::{Tally, cases, client};

const GLXINFOS: &str = "glxinfo.i386-linux-gnu -B 2>&1; glxinfo.x86_64-linux-gnu -B 2>&1";

/// Which tests to run, and on which build.
#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests with this in their names
    #[arg(default_value = "")]
    filter: String,
    #[command(flatten)]
    build: crate::Build,
}

pub fn run(options: &Options) -> Result<()> {
    crate::install_packages(&[
        "xvfb",
        "xfonts-base",
        "libgl-dev",
        "libegl-dev",
        "libx11-dev",
        "mesa-utils-bin",
        "imagemagick",
    ])?;
    let afterglow = options.build.command()?;
    // Where `afterglow run` looks for it.
    Target::I686Linux.install(&options.build, &afterglow.with_file_name("i686"))?;

    let folder = folder("i686-linux")?;
    let sandbox = Sandbox::start()?;
    fs::create_dir_all(&folder)?;
    let run = |program: &[&str]| {
        let mut command = sandbox.command(&folder, &afterglow);
        command.args(["run", "--"]).args(program);
        command
    };
    let mut tally = Tally::new(&options.filter);
    tally.test("one run serves both widths", || both_widths(run(&["sh", "-ec", GLXINFOS])));
    tally.test("a launcher may replace the library path", || {
        both_widths(run(&["sh", "-ec", &format!("export LD_LIBRARY_PATH=$PWD; {GLXINFOS}")]))
    });
    tally.test("glxgears", || gears(run(&["glxgears.i386-linux-gnu", "-info"]), sandbox.command(&folder, "import")));
    let compile = |source| {
        let mut compiler = Target::I686Linux.compiler(&folder);
        compiler.arg(client(source)).args(["-mpreferred-stack-boundary=2", "-oclient", "-pthread", "-L"]);
        compiler.arg(i386_root()?.join("usr/lib/i386-linux-gnu"));
        succeed(compiler.args([
            "-l:libGL.so.1",
            "-l:libEGL.so.1",
            "-l:libX11.so.6",
            "-Wl,--allow-shlib-undefined,-rpath-link=/",
        ]))
    };
    for source in ["x86.c", "glx.c", "egl.c", "faults.c"] {
        compile(source)?;
        for case in cases(source)? {
            let setting = (case == "clamp_stops_at_the_edge").then_some(("AFTERGLOW_CLAMP_TO_EDGE", "1"));
            tally.test(&format!("{source} {case}"), || succeed(run(&["./client", &case]).envs(setting)));
        }
    }
    tally.finish()
}

/// Each glxinfo of the launcher's finds Afterglow, and neither's loader complains.
fn both_widths(mut launcher: Command) -> Result<()> {
    let report = output(&mut launcher)?;
    let renderers = Vec::from_iter(renderers(&report));
    let found = renderers.len() >= 2 && renderers.iter().all(|name| name.starts_with("Afterglow"));
    ensure!(found && !report.contains("ld.so"), "{report}");
    Ok(())
}

/// Photographs the screen once glxgears has reported a rate, and looks for its three gears.
fn gears(mut glxgears: Command, mut import: Command) -> Result<()> {
    let mut glxgears = glxgears.stdout(Stdio::piped()).spawn()?;
    let lines = BufReader::new(glxgears.stdout.as_mut().context("it is piped")?).lines().map_while(Result::ok);
    let report = Vec::from_iter(lines.take_while(|line| !line.contains("frames in")));
    let screen = import.args(["-window", "root", "-depth", "8", "rgb:-"]).output();
    // `timeout` passes this signal on, as it could not the one that `Child::kill` sends.
    succeed(Command::new("sh").args(["-c", "kill $0", &glxgears.id().to_string()]))?;
    glxgears.wait()?;

    ensure!(report.iter().any(|line| line.starts_with("GL_RENDERER") && line.contains("Afterglow")), "{report:?}");
    let screen = screen?.stdout;
    let is_mostly = |rgb: &[u8], channel: usize| (0..3).all(|at| (rgb[at] > 100) == (at == channel));
    let areas = [0, 1, 2].map(|channel| screen.chunks_exact(3).filter(|rgb| is_mostly(rgb, channel)).count());
    ensure!(areas.iter().all(|&area| area > 2000), "red, green and blue cover {areas:?} pixels");
    Ok(())
}

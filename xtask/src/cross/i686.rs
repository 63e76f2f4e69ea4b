//! `cargo xtask i686`: 32-bit programs, through `afterglow run`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::sandbox::{Sandbox, i386_root};
use super::{Tally, Target, cases, client, folder};
use crate::dist::{output, succeed};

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
    crate::install_packages(&["xvfb", "xfonts-base", "libgl-dev", "libx11-dev", "mesa-utils-bin", "imagemagick"])?;
    let afterglow = options.build.command()?;
    // Where `afterglow run` looks for it.
    let beside = afterglow.with_file_name("i686");
    fs::create_dir_all(&beside)?;
    fs::copy(Target::I686Linux.driver(&options.build)?, beside.join("libafterglow_driver.so"))?;

    let (folder, sandbox) = (folder("i686-linux")?, Sandbox::start()?);
    fs::create_dir_all(&folder)?;
    let run = |program: &[&str]| {
        let mut command = sandbox.command(&folder, &afterglow);
        command.args(["run", "--"]).args(program);
        command
    };
    let mut tally = Tally { filter: &options.filter, ..Default::default() };
    tally.test("one run serves both widths", || {
        let report = output(&mut run(&["sh", "-ec", "glxinfo.i386-linux-gnu -B; glxinfo.x86_64-linux-gnu -B"]))?;
        let renderers = Vec::from_iter(report.split("OpenGL renderer string: ").skip(1));
        ensure!(renderers.len() >= 2 && renderers.iter().all(|name| name.starts_with("Afterglow")), "{report}");
        Ok(())
    });
    tally.test("glxgears", || gears(run(&["glxgears.i386-linux-gnu", "-info"]), sandbox.command(&folder, "import")));
    for source in ["x86.c", "glx.c"] {
        let mut compiler = Target::I686Linux.compiler(&folder);
        compiler.arg(client(source)).args(["-mpreferred-stack-boundary=2", "-oclient", "-pthread", "-L"]);
        compiler.arg(i386_root()?.join("usr/lib/i386-linux-gnu"));
        succeed(compiler.args(["-l:libGL.so.1", "-l:libX11.so.6", "-Wl,--allow-shlib-undefined,-rpath-link=/"]))?;
        for case in cases(source)? {
            tally.test(&format!("{source} {case}"), || succeed(&mut run(&["./client", &case])));
        }
    }
    tally.finish()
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

//! The benchmarks of `scenes.c` and `cliffs.c`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::driver::{Driver, Run};
use super::{Bench, Timed, text};

/// The length of a timed run.
const SECONDS: &str = "0.7";
const LABEL: &str = " ms/frame";
/// The share of a picture's lit pixels that may differ from llvmpipe's.
const MOST_WRONG: f64 = 0.01;

/// Times the scenes of one of the C files.
pub fn time(bench: &Bench, source: &str) -> Result<()> {
    let (program, names) = build(bench, source, source.trim_end_matches(".c"), &[])?;
    bench.compare(&names, "ms a frame", |scene| {
        if !bench.options.no_raster {
            check_picture(bench, &program, scene)?;
        }
        Ok(Timed {
            program: program.clone(),
            arguments: vec![scene.into(), SECONDS.into()],
            label: LABEL,
            most_seconds: 20,
        })
    })
}

pub fn scale(bench: &Bench) -> Result<()> {
    let (program, names) = build(bench, "scenes.c", "scenes", &[])?;
    println!("| Time for ten times the draws | Afterglow | Zink |\n|---|--:|--:|");
    for scene in &names {
        let contenders =
            [(Driver::Afterglow, "1"), (Driver::Afterglow, "10"), (Driver::Zink, "1"), (Driver::Zink, "10")];
        let [[ours], [ours_tenfold], [zink], [zink_tenfold]] = bench.race(contenders, |(driver, repeats)| {
            Ok([driver.run(bench, &program, &["-r", repeats, scene, SECONDS])?.number_before(LABEL)?])
        })?;
        println!("| {scene} | {:.1}× | {:.1}× |", ours_tenfold / ours, zink_tenfold / zink);
    }
    Ok(())
}

/// The difference between a long run and a short one leaves out the start. The scene's own instructions stay in.
pub fn count_instructions(bench: &Bench) -> Result<()> {
    const FRAMES: u64 = 10;
    crate::install_packages(&["valgrind"])?;
    let (program, names) = build(bench, "scenes.c", "offscreen-scenes", &["-DOFFSCREEN"])?;
    println!("| Scene | Thousands of instructions a frame |\n|---|--:|");
    for scene in &names {
        let count = |frames: u64| -> Result<u64> {
            let mut command = Driver::Afterglow.command(bench, "valgrind");
            command.args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]).arg(&program);
            command.args(["-f", &frames.to_string(), scene, "0"]);
            let run = Run::of(command.envs(crate::process::NOOP))?;
            let total =
                run.log.lines().find_map(|line| line.split_once("refs:")).context("valgrind counted nothing")?;
            Ok(total.1.trim().replace(',', "").parse()?)
        };
        println!("| {scene} | {} |", (count(3 + FRAMES)? - count(3)?) / FRAMES / 1000);
    }
    Ok(())
}

/// The program, and the scenes to run.
fn build(bench: &Bench, source: &str, product: &str, flags: &[&str]) -> Result<(PathBuf, Vec<String>)> {
    bench.drivers().into_iter().try_for_each(|driver| driver.check(bench))?;
    let program = bench.compile(source, product, &[flags, &["-lGL", "-lX11"]].concat())?;
    let names = bench.chosen(Run::of(&mut Command::new(&program))?.report.lines().map(str::to_owned));
    Ok((program, names))
}

fn check_picture(bench: &Bench, program: &Path, scene: &str) -> Result<()> {
    let pixels = |driver: Driver| -> Result<Vec<u8>> {
        let path = bench.folder.join(format!("{scene}-{driver:?}.ppm"));
        driver.run(bench, program, &[scene, "0", &text(&path)])?;
        Ok(fs::read(path)?.splitn(2, |&byte| byte == b'\n').nth(1).context("the picture is not a PPM")?.to_vec())
    };
    let ours = pixels(Driver::Afterglow)?;
    let theirs = pixels(Driver::Llvmpipe)?;
    let pairs = || ours.chunks(3).zip(theirs.chunks(3));
    let lit = pairs().filter(|(a, b)| a.iter().chain(*b).any(|&channel| channel > 0)).count();
    let wrong = pairs().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8)).count();
    ensure!(
        lit > 0 && wrong as f64 <= MOST_WRONG * lit as f64,
        "{scene}: {wrong} of {lit} pixels differ; see {}",
        bench.folder.display()
    );
    Ok(())
}

//! `cargo xtask gallery`: the examples' reference pictures, beside what Afterglow and llvmpipe draw.

pub mod picture;

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::{install_packages, process, target_folder, workspace};
pub use picture::MESA_EGL;
use picture::{Difference, Driver, Picture};

#[derive(clap::Args)]
pub struct Options {
    /// Replace the references with what Afterglow draws
    #[arg(long)]
    update: bool,
    /// Use the examples as they were last built
    #[arg(long)]
    no_build: bool,
    /// The examples, or else all of them
    names: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    install_packages(&["libegl-mesa0", "libgl1-mesa-dri"])?;
    if !options.no_build {
        process::succeed(process::cargo("build").args(["--quiet", "--examples"]))?;
    }
    let built = target_folder()?.join("debug/examples");
    let saved = target_folder()?.join("gallery");
    fs::create_dir_all(&saved)?;
    let names = if options.names.is_empty() { picture::examples(workspace())? } else { options.names.clone() };

    println!("Each cell is the mean difference, and the share of pixels over {}, of 255.\n", Difference::VISIBLE);
    println!("| Example | Afterglow and reference | llvmpipe and reference | Afterglow and llvmpipe, at full size |");
    println!("|---|--:|--:|--:|");
    let mut all_match = true;
    for name in &names {
        let ours = Picture::draw(&built, name, Driver::Afterglow)?;

        save(&ours, &saved.join(format!("{name}.png")))?;

        let path = picture::reference(workspace(), name);
        if options.update {
            save(&ours.halved(), &path)?;
        }
        let reference = Picture::open(&path)?;
        let mut compare = |picture: &Picture| {
            let difference = picture.halved().difference(&reference);
            all_match &= difference.is_small();
            cell(difference)
        };
        let mut cells = [compare(&ours), String::new(), String::new()];
        if Driver::Llvmpipe.can_draw(name) {
            let mesa = Picture::draw(&built, name, Driver::Llvmpipe)?;
            save(&mesa, &saved.join(format!("{name}.llvmpipe.png")))?;
            cells[1] = compare(&mesa);
            cells[2] = cell(ours.difference(&mesa));
        }
        println!("| `{name}` | {} |", cells.join(" | "));
    }
    println!("\nThe pictures are in {}.", saved.display());
    ensure!(all_match, "some pictures are too far from their references");
    Ok(())
}

fn cell(Difference { mean, visible }: Difference) -> String {
    format!("{mean:.2}, {visible:.2}%")
}

pub fn save(picture: &Picture, path: &Path) -> Result<()> {
    let height = picture.pixels.len() / picture.width;
    let mut png = png::Encoder::new(File::create(path)?, picture.width as u32, height as u32);
    png.set_color(png::ColorType::Rgb);
    png.set_compression(png::Compression::High);
    Ok(png.write_header()?.write_image_data(picture.pixels.as_flattened())?)
}

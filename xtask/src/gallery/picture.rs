//! The examples' pictures, and how far two differ. The tests use this too.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The variable that keeps a GPU vendor's EGL from answering in place of Mesa's.
pub const MESA_EGL: (&str, &str) = ("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json");

/// What draws an example.
#[derive(Clone, Copy, Debug)]
pub enum Driver {
    Afterglow,
    Llvmpipe,
}

impl Driver {
    /// Mesa has neither NVIDIA's register combiners nor its texture shaders.
    pub fn can_draw(self, example: &str) -> bool {
        matches!(self, Self::Afterglow) || !["combiners", "water"].contains(&example)
    }
}

/// The names of the examples in a checkout.
pub fn examples(root: &Path) -> Result<Vec<String>> {
    let files = fs::read_dir(root.join("examples"))?.flatten();
    let mut names =
        Vec::from_iter(files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".rs")?.into())));
    names.sort();
    Ok(names)
}

/// An example's reference picture. It has half the example's width and height, and the README shows it.
pub fn reference(root: &Path, example: &str) -> PathBuf {
    root.join(format!("docs/images/gallery/{example}.png"))
}

/// Pixels, with the top row first.
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

/// How far two pictures differ, by each pixel's worst channel, in steps of 1/255.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub mean: f64,
    /// The percentage of pixels that are more than [`Self::VISIBLE`] off.
    pub visible: f64,
}

impl Difference {
    pub const VISIBLE: u8 = 16;

    /// OpenGL leaves room in filtering, and in which pixels an edge or a line covers.
    pub fn is_small(self) -> bool {
        self.mean < 1.0 && self.visible < 0.25
    }
}

impl Picture {
    /// Runs an example from the folder `built`, with no display.
    pub fn draw(built: &Path, example: &str, driver: Driver) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let file = folder.path().join("picture.png");
        let mut command = Command::new(built.join(if let Driver::Llvmpipe = driver { "on_llvmpipe" } else { example }));
        if let Driver::Llvmpipe = driver {
            command.envs([
                ("EXAMPLE", example),
                ("LIBGL_ALWAYS_SOFTWARE", "1"),
                ("GALLIUM_DRIVER", "llvmpipe"),
                MESA_EGL,
            ]);
        }
        command.arg("--png").arg(&file).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
        ensure!(output.status.success(), "{example} fails on {driver:?}: {}", String::from_utf8_lossy(&output.stderr));
        Self::open(&file)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let mut reader = png::Decoder::new(BufReader::new(file)).read_info()?;
        ensure!(reader.output_color_type() == (png::ColorType::Rgb, png::BitDepth::Eight), "it is not 8-bit RGB");
        let (width, height) = reader.info().size();
        let mut pixels = vec![[0; 3]; (width * height) as usize];
        reader.next_frame(pixels.as_flattened_mut())?;
        Ok(Self { width: width as usize, pixels })
    }

    /// The mean of each square of four pixels.
    pub fn halved(&self) -> Self {
        let width = self.width / 2;
        let pixel = |n: usize| {
            let corner = 2 * (n % width) + 2 * (n / width) * self.width;
            let four = [0, 1, self.width, self.width + 1].map(|step| self.pixels[corner + step]);
            [0, 1, 2].map(|channel| ((four.iter().map(|it| u16::from(it[channel])).sum::<u16>() + 2) / 4) as u8)
        };
        Self { width, pixels: (0..self.pixels.len() / 4).map(pixel).collect() }
    }

    pub fn difference(&self, other: &Self) -> Difference {
        assert_eq!((self.width, self.pixels.len()), (other.width, other.pixels.len()), "the sizes differ");
        let mut sum = 0.0;
        let mut visible = 0.0;
        for ([r, g, b], other) in self.pixels.iter().zip(&other.pixels) {
            let worst = r.abs_diff(other[0]).max(g.abs_diff(other[1])).max(b.abs_diff(other[2]));
            sum += f64::from(worst);
            visible += f64::from(worst > Difference::VISIBLE);
        }
        let count = self.pixels.len() as f64;
        Difference { mean: sum / count, visible: 100.0 * visible / count }
    }
}

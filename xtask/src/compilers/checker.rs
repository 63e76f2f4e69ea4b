//! Puts shaders through a compiler, on every processor, and remembers which it has accepted.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::Shader;
use super::direct3d::Direct3d;
use super::tint::Tint;
use crate::process::output;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Compiler {
    /// Khronos's validator of SPIR-V
    SpirvVal,
    /// The compiler that Windows comes with
    Fxc,
    /// Its successor
    Dxc,
    /// Chromium's compiler of WGSL
    Tint,
}

/// What a compiler has made of a shader.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Verdict {
    /// Its message, if it has refused.
    pub refusal: Option<String>,
    /// The CPU time that it took, if it is a compiler that players wait for.
    pub time: Option<Duration>,
}

impl Compiler {
    pub(super) fn takes(self, shader: &Shader) -> bool {
        match self {
            Self::SpirvVal => shader.recipient.starts_with("Vulkan"),
            Self::Fxc => shader.recipient == "Fxc",
            Self::Dxc => shader.recipient == "Dxc",
            Self::Tint => shader.recipient == "WebGpu",
        }
    }

    /// A verdict on each of `shaders`, whose files are in `written`. Its own files go in `folder`.
    pub(super) fn check(self, shaders: &[&Shader], written: &Path, folder: &Path) -> Result<Vec<Verdict>> {
        if self == Self::SpirvVal {
            crate::install_packages(&["spirv-tools"])?;
            let version = output(Command::new("spirv-val").arg("--version"))?;
            let cache = self.cache(folder, version.as_bytes())?;
            return check_all(shaders, &cache, || |shader: &Shader| validate_spirv(shader, written));
        }
        if self == Self::Tint {
            let tint = Mutex::new(Tint::start()?);
            let locked = || tint.lock().expect("no thread panics with the lock");
            let cache = self.cache(folder, locked().version()?.as_bytes())?;
            return check_all(shaders, &cache, || |shader: &Shader| locked().compile(&written.join(&shader.file)));
        }
        let direct3d = Direct3d::prepare(self, folder)?;
        check_all(shaders, &self.cache(folder, &direct3d.version()?)?, || {
            let mut process = direct3d.process(written);
            move |shader: &Shader| process.compile(shader)
        })
    }

    /// The folder for the verdicts of one version of the compiler.
    fn cache(self, folder: &Path, version: &[u8]) -> Result<std::path::PathBuf> {
        let version = BuildHasherDefault::<DefaultHasher>::new().hash_one(version);
        let cache = folder.join("accepted").join(format!("{self:?}-{version:016x}"));
        fs::create_dir_all(&cache)?;
        Ok(cache)
    }
}

/// `start` gives each thread its own way to check a shader.
fn check_all<F>(shaders: &[&Shader], cache: &Path, start: impl Fn() -> F + Sync) -> Result<Vec<Verdict>>
where
    F: FnMut(&Shader) -> Result<Verdict>,
{
    let mut verdicts = vec![Verdict::default(); shaders.len()];
    let queue = Mutex::new(shaders.iter().zip(&mut verdicts));
    let next = || queue.lock().expect("no thread panics with the lock").next();
    let work = || {
        let mut check = start();
        while let Some((shader, verdict)) = next() {
            let remembered = cache.join(&shader.file);
            if let Some(earlier) = fs::read(&remembered).ok().and_then(|json| serde_json::from_slice(&json).ok()) {
                *verdict = earlier;
                continue;
            }
            *verdict = check(shader)?;
            // A refusal is not remembered, since a busy machine can be its cause.
            match &verdict.refusal {
                None => fs::write(remembered, serde_json::to_vec(verdict)?)?,
                Some(message) => println!("{} is refused. It comes from {}.\n{message}", shader.file, shader.origin),
            }
        }
        anyhow::Ok(())
    };
    let processors = thread::available_parallelism()?.get();
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..processors).map(|_| scope.spawn(work)));
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker does not panic"))
    })?;
    Ok(verdicts)
}

fn validate_spirv(shader: &Shader, written: &Path) -> Result<Verdict> {
    let environment = if shader.recipient == "Vulkan10" { "vulkan1.0" } else { "vulkan1.3" };
    let output =
        Command::new("spirv-val").args(["--target-env", environment]).arg(written.join(&shader.file)).output()?;
    let refusal = (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into_owned());
    Ok(Verdict { refusal, time: None })
}

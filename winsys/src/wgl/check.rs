//! `afterglow check` for a player who has only the DLL: `rundll32 "%CD%\opengl32.dll",AfterglowCheck`.

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::os::windows::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{self, Command};

use afterglow_check::{DEVICE_SETTINGS, Request};
use afterglow_settings::{DEFINITIONS, Reading};
use windows_sys::Win32::Foundation::{HINSTANCE, HWND};
use windows_sys::Win32::System::LibraryLoader::LoadLibraryW;

use super::module;
use crate::common::process::{guard, without_device};

const ENTRY_POINT: &str = "AfterglowCheck";

/// The report's name in the temporary folder. A game's own folder is often read-only.
const REPORT: &str = "afterglow-check.txt";

/// The arguments, which are those of `afterglow check` and `--report`.
#[derive(Default)]
struct Options {
    request: Request,
    /// Where the report goes, if it is not to be shown.
    report: Option<PathBuf>,
    /// The settings that were given as flags: each one's variable, and its value.
    variables: Vec<(OsString, OsString)>,
    /// The first argument that makes no sense. The report is the only place to say so.
    mistake: Option<String>,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = OsString>) -> Self {
        let mut options = Self::default();
        while let Some(argument) = arguments.next() {
            let argument = argument.to_string_lossy();
            let Some(flag) = argument.strip_prefix("--") else {
                options.request.only.push(argument.into());
                continue;
            };
            let (flag, value) = match flag.split_once('=') {
                Some((flag, value)) => (flag, Some(value.into())),
                None => (flag, arguments.next()),
            };
            if let Err(mistake) = options.set(flag, value) {
                options.mistake.get_or_insert(mistake);
            }
        }
        options
    }

    fn set(&mut self, flag: &str, value: Option<OsString>) -> Result<(), String> {
        let value = value.ok_or_else(|| format!("--{flag} needs a value"));
        match flag {
            "report" => self.report = Some(value?.into()),
            "pictures" => self.request.pictures = Some(value?.into()),
            "skip" => self.request.skip.push(value?.to_string_lossy().into()),
            _ => {
                let setting = DEFINITIONS.iter().find(|it| it.key() == flag && DEVICE_SETTINGS.contains(&flag));
                let setting = setting.ok_or_else(|| format!("there is no flag --{flag}"))?;
                let value = setting.kind.check(&value?, Path::new("")).map_err(|why| format!("--{flag}: {why}"))?;
                self.variables.push((setting.variable().into(), value));
            }
        }
        Ok(())
    }

    fn check(&self, report: &mut File) -> Result<bool, Box<dyn Error>> {
        if let Some(mistake) = &self.mistake {
            return Err(mistake.as_str().into());
        }
        let library = module::pin();
        let folder = library.as_deref().and_then(Path::parent);
        if let Some(folder) = folder {
            load_compilers(folder);
        }
        let files = afterglow_settings::files(folder);
        let settings = Reading::new(&files, &Default::default(), env::vars_os().chain(self.variables.clone()));
        Ok(without_device(|| afterglow_check::run(&self.request, &settings, report))?)
    }
}

/// Loads those of DX12's shader compilers that are in the game's folder. Windows looks there first for a game, but not
/// for rundll32. Once they are loaded, wgpu gets them when it asks by name.
fn load_compilers(folder: &Path) {
    for name in ["d3dcompiler_47.dll", "dxil.dll", "dxcompiler.dll"] {
        let path = Vec::from_iter(folder.join(name).as_os_str().encode_wide().chain([0]));
        // SAFETY: the path is terminated, and the game would load the same library. One that is missing is no error.
        unsafe { LoadLibraryW(path.as_ptr()) };
    }
}

/// Returns whether every check passes.
fn run() -> bool {
    // rundll32 passes the arguments as one string. The process's own are the same ones, already split.
    let arguments = env::args_os().skip_while(|argument| !argument.to_string_lossy().ends_with(ENTRY_POINT)).skip(1);
    let options = Options::parse(arguments);
    let path = options.report.clone().unwrap_or_else(|| env::temp_dir().join(REPORT));
    let Ok(mut report) = File::create(&path) else { return false };
    let passes = options.check(&mut report).unwrap_or_else(|error| {
        // There is nowhere else to say that this failed too.
        let _ = writeln!(report, "afterglow: {error}");
        false
    });
    drop(report);
    if options.report.is_none() {
        let _ = Command::new("notepad.exe").arg(path).spawn();
    }
    passes
}

/// rundll32 adds the `W` to the name that it is given. It ignores a result, so this ends the process with the status.
#[unsafe(no_mangle)]
extern "system" fn AfterglowCheckW(_: HWND, _: HINSTANCE, _arguments: *const u16, _show: i32) {
    let passes = guard(run) == Some(true);
    process::exit(if passes { 0 } else { 1 });
}

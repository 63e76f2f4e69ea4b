//! The command as `cargo install` leaves it: alone, with the driver inside. `cargo xtask installs` tests the rest.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use tempfile::TempDir;

use crate::clients::client;
use crate::support::{afterglow, built, succeed};
use crate::xvfb::Xvfb;

const DRIVER: &str = "libafterglow_driver.so";

/// A user's machine: a home, a temporary folder, and the command in `bin/`.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        let machine = Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
        for folder in ["bin", "home", "tmp"] {
            fs::create_dir(machine.path(folder)).unwrap();
        }
        fs::hard_link(built("afterglow"), machine.path("bin/afterglow")).unwrap();
        machine
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(path)
    }

    fn write(&self, path: &str, contents: &str) -> PathBuf {
        let file = self.path(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, contents).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o755)).unwrap();
        file
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("")).env_clear().env("PATH", "/usr/bin:/bin").env("AFTERGLOW_STRICT", "1");
        command.env("HOME", self.path("home")).env("TMPDIR", self.path("tmp"));
        command
    }

    fn run(&self, program: &[&str]) -> Command {
        let mut command = self.command(self.path("bin/afterglow"));
        command.args(["run", "--"]).args(program);
        command
    }

    /// The files that glvnd would try, in order.
    fn drivers(&self) -> Vec<PathBuf> {
        let folders = succeed(&mut self.run(&["printenv", "LD_LIBRARY_PATH"]));
        let driver = |folder| Path::new(folder).join("libGLX_afterglow.so.0").canonicalize().unwrap();
        folders.trim_end().split(':').map(driver).collect()
    }
}

fn is_whole(driver: &Path) -> bool {
    fs::read(driver).unwrap() == fs::read(built("deps").join(DRIVER)).unwrap()
}

#[test]
fn the_command_alone_runs_programs_that_start_at_once() {
    let (machine, xvfb) = (Machine::new(), Xvfb::start().unwrap());
    client(&machine.path(""), "loaded.c", &[]);
    let draw = || succeed(machine.run(&["./client"]).env("DISPLAY", xvfb.display()));
    let drivers = std::thread::scope(|scope| [draw; 2].map(|draw| scope.spawn(draw)).map(|run| run.join().unwrap()));
    let libraries = machine.path("home/.cache/afterglow/libraries");
    assert!(drivers.iter().all(|driver| Path::new(driver).starts_with(&libraries)), "{drivers:?}");
    // The driver and the library that is preloaded, and no draft of either.
    assert_eq!(libraries.read_dir().unwrap().count(), 2);
    assert_eq!(libraries.metadata().unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_damaged_driver_is_replaced_and_a_disused_one_removed() {
    let machine = Machine::new();
    let driver = machine.drivers().remove(0);
    let mut damaged = fs::read(&driver).unwrap();
    damaged[100_000] ^= 1;
    fs::write(&driver, damaged).unwrap();
    let [recent, disused] = ["1", "2"].map(|key| driver.with_file_name(format!("{key}-{DRIVER}")));
    File::create(&recent).unwrap();
    File::create(&disused).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();

    assert_eq!(machine.drivers()[0], driver);
    assert!(is_whole(&driver) && recent.exists() && !disused.exists());
}

#[test]
fn without_a_writable_home_the_driver_goes_in_the_temporary_folder() {
    let machine = Machine::new();
    // Permissions would not stop root.
    machine.write("home/.cache", "");
    let driver = machine.drivers().remove(0);
    assert!(driver.starts_with(machine.path("tmp")) && is_whole(&driver));

    fs::set_permissions(driver.parent().unwrap(), fs::Permissions::from_mode(0o777)).unwrap();
    let output = machine.run(&["true"]).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    for cause in ["home/.cache/afterglow", "libraries is not a folder that only you can write to", "TMPDIR"] {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_driver_on_disk_comes_before_the_one_inside() {
    let machine = Machine::new();
    let installed = machine.write(&format!("lib/afterglow/{DRIVER}"), "");
    assert_eq!(machine.drivers(), std::slice::from_ref(&installed));
    let narrow = machine.write(&format!("lib/afterglow/i686/{DRIVER}"), "");
    assert_eq!(machine.drivers(), [installed, narrow]);
    let beside = machine.write(&format!("bin/{DRIVER}"), "");
    assert_eq!(machine.drivers()[0], beside);

    let output = machine.run(&["true"]).env("AFTERGLOW_DRIVER", "missing.so").output().unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "afterglow: no driver at missing.so\n");
}

#[test]
fn a_launcher_may_replace_the_library_path() {
    let (machine, xvfb) = (Machine::new(), Xvfb::start().unwrap());
    client(&machine.path(""), "loaded.c", &[]);
    machine.write("launcher", "#!/bin/sh\nexport LD_LIBRARY_PATH=\"$PWD/lib\"\nexec ./client\n");
    let driver = built("deps").join(DRIVER).canonicalize().unwrap();
    let mut launcher = machine.run(&["./launcher"]);
    launcher.env("DISPLAY", xvfb.display()).env("AFTERGLOW_DRIVER", &driver);
    assert_eq!(Path::new(succeed(&mut launcher).trim_end()), driver);

    // Under another `afterglow run`, only the inner one's library is preloaded, and the user's own libraries stay.
    let mut nested = machine.run(&["sh", "-c", "bin/afterglow run printenv LD_PRELOAD"]);
    let preloads = succeed(nested.env("AFTERGLOW_DRIVER", driver).env("LD_PRELOAD", "libm.so.6"));
    assert!(preloads.starts_with("libm.so.6:") && preloads.matches("finder").count() == 1, "{preloads}");
}

#[test]
fn completions_and_manual_pages_have_the_flags() {
    let machine = Machine::new();
    let script = machine.write("afterglow.bash", &succeed(afterglow().args(["completions", "bash"])));
    let complete =
        r#". "$0"; COMP_WORDS=(afterglow run --dri) COMP_CWORD=2; _afterglow afterglow --dri run; echo "$COMPREPLY""#;
    assert_eq!(succeed(machine.command("bash").args(["-c", complete]).arg(script)), "--driver\n");

    succeed(afterglow().arg("man").arg(machine.path("man1")));
    assert!(fs::read_to_string(machine.path("man1/afterglow-run.1")).unwrap().contains(r"\-\-driver"));
}
